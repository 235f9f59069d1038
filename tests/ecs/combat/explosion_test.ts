import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import {
  AIComponent,
  boxCollider,
  CrowdAgentComponent,
  DamageComponent,
  type Entity,
  type Scene,
  VelocityComponent,
  XPCollectorComponent,
  XPGemComponent,
} from "../../../ecs/mod.ts";
import { testEngines } from "../engines.ts";
import {
  agent,
  at,
  healthOf,
  heavy,
  idsOf,
  mortal,
  placed,
  record,
  run,
  topDown,
} from "../support.ts";

const ORIGIN = { x: 0, y: 0 }, WALL = 8;

/** A wall across the x axis, whose near face is at x = 1. */
function cover(scene: Scene): Entity {
  return heavy(scene, 1.1, 0, boxCollider(0.1, 2, { categoryBits: WALL }), "static");
}

testEngines("An explosion pushes and hurts both tiers once, less with distance", () => {
  for (const u of [1, 32]) {
    const scene = topDown(u), hits = record(scene, "hit"), source = placed(scene, 0, 0);
    const walker = mortal(agent(scene, -1.5 * u, 0, { mass: 2 })),
      beyond = mortal(agent(scene, 0, 4.6 * u));
    const halves = [-0.25, 0.25].map((y) => boxCollider(u / 2, u / 4, { offsetY: y * u }));
    const crate = mortal(heavy(scene, 2.5 * u, 0, { parts: halves }));
    const sensor = mortal(heavy(scene, 0, u, { isSensor: true }));
    crate.addComponent(VelocityComponent);
    const reached = scene.explode(ORIGIN, { radius: 4 * u, impulse: 8 * u, damage: 40, source });
    assertEquals(idsOf(reached), idsOf([walker, crate]));
    assertEquals([walker, crate, beyond, sensor].map(healthOf), [70, 80, 100, 100]);
    assertEquals(hits.map((hit) => hit.source === source), [true, true]);
    assertAlmostEquals(walker.getComponent(CrowdAgentComponent).knockbackX, -3 * u, 1e-9);
    run(scene, 1);
    assertAlmostEquals(crate.getComponent(VelocityComponent).x, 4 * u, 1e-4);
  }
});

testEngines("Walls give cover, also from a blast on their face", () => {
  for (const x of [0, 1]) {
    const scene = topDown(), wall = mortal(cover(scene));
    const hidden = mortal(agent(scene, 3, 0)), open = mortal(agent(scene, -2, 0));
    const reached = scene.explode({ x, y: 0 }, { radius: 5, damage: 10, blockedBy: WALL });
    assertEquals(idsOf(reached), idsOf([wall, open]));
    assertEquals(healthOf(hidden), 100);
    assertEquals(scene.explode({ x, y: 0 }, { radius: 5, blockedBy: 2 }).length, 3);
    assertEquals(
      scene.explode({ x: 1.1, y: 0 }, { radius: 5, blockedBy: WALL, source: wall }).length,
      3,
    );
  }
});

testEngines("Barrels set each other off from a death listener", () => {
  const scene = topDown(), barrels = [0, 2, 4, 6, 20].map((x) => mortal(heavy(scene, x, 0), 10));
  scene.on("death", ({ entity }) => {
    scene.explode(at(entity), { radius: 3, damage: 50, impulse: 1, source: entity });
  });
  scene.explode({ x: -1, y: 0 }, { radius: 1, damage: 50 });
  run(scene, 5);
  assertEquals(barrels.map(({ isValid }) => isValid), [false, false, false, false, true]);
});

testEngines("A bad explosion is refused, and does nothing", () => {
  const scene = topDown(), victim = mortal(agent(scene, 1, 0));
  const mistakes = {
    "radius must be a finite number": { radius: undefined },
    "impulse must be": { impulse: NaN },
    "damage must be at least 0": { damage: -1 },
    "blockedBy must be a whole number": { blockedBy: 0.5 },
    "source belongs to another scene": { source: topDown().createEntity() },
    'no field "force"': { force: 1 },
  };
  for (const [message, values] of Object.entries(mistakes)) {
    const options = { radius: 3, damage: 9, ...values } as never;
    assertThrows(() => scene.explode(ORIGIN, options), Error, message);
  }
  assertThrows(() => scene.explode(ORIGIN, null!), TypeError, "Cannot explode: options");
  assertEquals(healthOf(victim), 100);
});

testEngines("An aura and a magnet do not reach through the walls named", () => {
  for (const blockedBy of [0, WALL]) {
    const scene = topDown(), player = heavy(scene, 0, 0, { categoryBits: WALL });
    const victims = [2, -2].map((x) => mortal(agent(scene, x, 0)));
    const gems = [2, -2].map((x) => placed(scene, x, 0).addComponent(XPGemComponent).entity);
    cover(scene);
    player.addComponent(DamageComponent, { radius: 3, cooldown: 9, blockedBy });
    player.addComponent(XPCollectorComponent, { pickupRadius: 2.5, blockedBy });
    run(scene, 30);
    assertEquals(victims.map(healthOf), [blockedBy ? 100 : 90, 90]);
    assertEquals(gems.map(({ isValid }) => isValid), [blockedBy !== 0, false]);
  }
});

testEngines("An AI neither notices, attacks nor flees a target behind a wall", () => {
  const scene = topDown(), wall = cover(scene), target = heavy(scene, 3, 0, { categoryBits: WALL });
  const flowField = { directionAt: () => ({ x: 0, y: 1 }) };
  const minds = [{}, { attackRange: 9 }, { fleeRange: 9 }, { attackRange: 9, flowField }].map((
    values,
  ) => placed(scene, 0, 0).addComponent(AIComponent, { target, blockedBy: WALL, ...values }));
  run(scene, 2);
  assertEquals(minds.map(({ state }) => state), ["idle", "idle", "idle", "chase"]);
  assert(scene.destroyEntity(wall));
  run(scene, 1);
  assertEquals(minds.map(({ state }) => state), ["chase", "attack", "flee", "attack"]);
});
