import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import {
  AIComponent,
  ColliderComponent,
  CrowdAgentComponent,
  type Entity,
  RigidbodyComponent,
  TransformComponent,
} from "../../../ecs/mod.ts";
import { Random } from "../../support/random.ts";
import { agent, at, heavy, moving, placed, run, topDown, wall } from "../support.ts";
import { testEngines } from "../engines.ts";

/** For each agent, its distance to the nearest other as a part of their radii's sum. */
function clearances(agents: Entity[]): number[] {
  const circles = agents.map((each) => ({ ...at(each), ...radiusOf(each) }));
  return circles.map((a) =>
    circles.reduce((least, b) => {
      const apart = Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2) / (a.radius + b.radius);
      return a === b ? least : Math.min(least, apart);
    }, Infinity)
  );
}

function radiusOf(entity: Entity): { radius: number } {
  return { radius: entity.getComponent(CrowdAgentComponent).radius };
}

testEngines(
  "A horde packs round its target, keeps apart, comes to rest and never pushes it",
  () => {
    const scene = topDown(), target = heavy(scene, 0, 0), random = new Random(1);
    const horde = Array.from({ length: 600 }, () => {
      const member = agent(scene, random.range(-15, 15), random.range(-15, 15));
      return member.addComponent(AIComponent, { target }).entity;
    });
    run(scene, 600);
    const before = horde.map(at), apart = clearances(horde);
    run(scene, 1);
    const moves = horde.map(at).map(({ x, y }, i) => Math.hypot(x - before[i].x, y - before[i].y));
    assertAlmostEquals(apart.reduce((a, b) => a + b) / 600, 0.95, 0.05);
    assertGreater(Math.min(...apart), 0.75);
    assertLess(moves.reduce((a, b) => a + b) / 600, 0.005);
    assertAlmostEquals(Math.min(...before.map(({ x, y }) => Math.hypot(x, y))), 1, 1e-3);
    assertEquals(at(target), { x: 0, y: 0 });
  },
);

Deno.test("Agents of any size, anywhere, even on one spot, end up apart", () => {
  for (const [centre, spread] of [[0, 0], [-1e6, 4], [3e4, 12]]) {
    const scene = topDown(), random = new Random(spread);
    const near = (): number => centre + random.range(-spread, spread);
    const agents = Array.from({ length: 150 }, (_, i) => {
      const radius = i % 30 === 0 ? random.range(2, 5) : random.range(0.2, 0.6);
      return agent(scene, near(), near(), { radius });
    });
    run(scene, 300);
    assertGreater(Math.min(...clearances(agents)), 0.97);
  }
});

testEngines("The heavier agent gives way less, and filters let agents through", () => {
  const scene = topDown(), light = agent(scene, 0, 0), massive = agent(scene, 0.6, 0, { mass: 3 });
  const ghost = moving(agent(scene, -2, 0, { maskBits: 2 }), 6, 0);
  wall(scene, 3, 0, 0.5, 5);
  run(scene, 80);
  assertAlmostEquals(at(light).x, -0.3, 1e-9);
  assertAlmostEquals(at(massive).x, 0.7, 1e-9);
  assertAlmostEquals(at(ghost).x, 6, 1e-9);
});

testEngines("An agent keeps its speed along a wall of many boxes", () => {
  const scene = topDown(), walker = moving(agent(scene, 0, 0.5), 3, -3);
  for (let x = -1; x < 22; x++) wall(scene, x, -0.5, 0.5, 0.5);
  for (let step = 1; step <= 300; step++) {
    run(scene, 1);
    assertAlmostEquals(at(walker).x, step / 20, 1e-6);
    assertAlmostEquals(at(walker).y, 0.5, 1e-6);
  }
});

testEngines("No speed, knockback, pressure or ram takes an agent through a thin wall", () => {
  for (let seed = 0; seed < 6; seed++) {
    const scene = topDown(), random = new Random(seed), sides = 3 + seed;
    const vertices = Array.from({ length: sides }, (_, i) => seed + i * 2 * Math.PI / sides)
      .map((angle) => ({ x: 10 * Math.cos(angle), y: 10 * Math.sin(angle) }));
    heavy(scene, 0, 0, { shape: "chain", vertices, loop: true }, "static");
    const ram = moving(heavy(scene, 0, 0, { radius: 3 }, "kinematic"), 8, seed - 3);
    const target = placed(scene, 30, 0), within = (): number => random.range(-3, 3);
    const agents = Array.from({ length: 80 }, (_, i) => {
      const each = agent(scene, within(), within(), { radius: random.range(0.05, 0.6) });
      if (i % 2) return each.addComponent(AIComponent, { target, speed: 10 }).entity;
      return moving(each, 200 * within(), 200 * within());
    });
    for (let step = 0; step < 120; step++) {
      random.pick(agents).getComponent(CrowdAgentComponent).applyKnockback(1e3 * within(), 500);
      run(scene, 1);
      const outside = agents.filter((each) =>
        vertices.some((a, i) => {
          const b = vertices[(i + 1) % sides], { x, y } = at(each);
          const inward = (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
          return !(inward / Math.hypot(b.x - a.x, b.y - a.y) > radiusOf(each).radius - 1e-6);
        })
      );
      assertEquals(outside.map(at), [], `seed ${seed}, step ${step}`);
    }
    assertGreater(at(ram).x, 15);
  }
});

testEngines("An agent put inside a wall of many pieces leaves it in one step", () => {
  const scene = topDown(), buried = agent(scene, 0.45, 0.3);
  for (let x = -3; x <= 3; x++) for (let y = -3; y <= 3; y++) wall(scene, x, y, 0.5, 0.5);
  run(scene, 1);
  assertEquals(scene.queryCircle(at(buried), 0.499, { ignore: buried }), []);
});

Deno.test("Knockback carries an agent its speed over the drag, whatever its steering", () => {
  const scene = topDown(), victim = agent(scene, 0, 0, { mass: 2 });
  victim.addComponent(AIComponent);
  victim.getComponent(CrowdAgentComponent).applyKnockback(32, 0);
  run(scene, 240);
  assertAlmostEquals(at(victim).x, 2, 1e-6);
});

testEngines("A teleport crosses a wall, and a wall that moves or goes is followed", () => {
  const scene = topDown(),
    door = wall(scene, 2, 0, 0.1, 5),
    walker = moving(agent(scene, 0, 0), 6, 0);
  run(scene, 30);
  assertAlmostEquals(at(walker).x, 1.4, 1e-9);
  door.getComponent(RigidbodyComponent).teleport(3, 0);
  run(scene, 30);
  assertAlmostEquals(at(walker).x, 2.4, 1e-9);
  walker.getComponent(TransformComponent).teleport(4, 0);
  door.getComponent(RigidbodyComponent).teleport(6, 0);
  run(scene, 30);
  assertAlmostEquals(at(walker).x, 5.4, 1e-9);
  assert(door.removeComponent(ColliderComponent));
  run(scene, 30);
  assertAlmostEquals(at(walker).x, 8.4, 1e-9);
});
