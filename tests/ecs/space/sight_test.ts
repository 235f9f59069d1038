import { assert, assertAlmostEquals, assertEquals, assertFalse, assertThrows } from "@std/assert";
import { boxCollider, type Entity, type Point2, TransformComponent } from "../../../ecs/mod.ts";
import { Random } from "../../support/random.ts";
import { testEngines } from "../engines.ts";
import { agent, heavy, idsOf, placed, run, topDown, wall } from "../support.ts";

const ORIGIN = { x: 0, y: 0 }, RIGHT = { x: 1, y: 0 };

testEngines("canSee is stopped by what the filter lets a ray hit", () => {
  const scene = topDown(), guard = agent(scene, 0, 0), thief = heavy(scene, 10, 0);
  heavy(scene, 3, 0, { isSensor: true }, "static");
  assert(scene.canSee(guard, thief));
  assertFalse(scene.canSee(guard, thief, { includeSensors: true }));
  assertFalse(scene.canSee(guard, thief, { maxDistance: 9 }));
  const passer = agent(scene, 5, 0, { categoryBits: 2 });
  assertFalse(scene.canSee(thief, guard));
  assert(
    scene.canSee(guard, thief, { maskBits: 1 }) && scene.canSee(guard, thief, { ignore: passer }),
  );
  wall(scene, 0, 3, 1, 1);
  assert(scene.canSee(guard, { x: 0, y: 2 }) && scene.canSee({ x: 0, y: 2 }, guard));
  assertFalse(
    scene.canSee(guard, { x: 0, y: 2.01 }) || scene.canSee({ x: 0, y: 2 }, { x: 0, y: 5 }),
  );
  assert(scene.canSee(guard, guard) && scene.canSee(placed(scene, -5, 0), { x: -5, y: 9 }));
  scene.destroyEntity(thief);
  assertFalse(scene.canSee(passer, thief));
  assertThrows(() => scene.canSee(guard, scene.createEntity()), RangeError, "b has no Transform");
  assertThrows(() => scene.canSee({ x: NaN, y: 0 }, guard), RangeError, "a.x");
});

testEngines(
  "castCircle gives the travel of the centre and the point that is touched",
  () => {
    const scene = topDown(), crate = wall(scene, 201, 1.6, 1, 1), walker = agent(scene, -5, 0);
    assertEquals(scene.raycast(ORIGIN, RIGHT), null);
    const corner = scene.castCircle(ORIGIN, 1, RIGHT)!;
    assert(corner.entity === crate);
    [[corner.distance, 199.2], [corner.x, 200], [corner.y, 0.6], [corner.normalX, -0.8]]
      .forEach(([actual, expected]) => assertAlmostEquals(actual, expected, 1e-5));
    assertEquals(scene.castCircle(ORIGIN, 1, RIGHT, { maxDistance: 199 }), null);
    assertEquals(scene.castCircle(ORIGIN, 0.5, RIGHT), null);
    const { entity, distance, x } = scene.castCircle({ x: -4, y: 0 }, 1, RIGHT)!;
    assertEquals([entity.id, distance, x], [walker.id, 0, -4.5]);
    assertThrows(() => scene.castCircle(ORIGIN, -1, RIGHT), RangeError, "cast a circle: radius");
  },
);

testEngines("queryBox finds what a sampling of the shapes finds", () => {
  const scene = topDown(), random = new Random(4), samples = new Map<Entity, Point2[]>();
  const grid = Array.from({ length: 41 * 41 }, (_, i) => [i % 41 / 20 - 1, (i / 41 | 0) / 20 - 1]);
  for (let i = 0; i < 30; i++) {
    const [x, y, angle] = [random.range(-9, 9), random.range(-9, 9), random.range(0, 3)];
    const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
    const entity = i % 2
      ? agent(scene, x, y, { radius: 1 })
      : heavy(scene, x, y, boxCollider(1, 0.3, { angle }), "static");
    const local = i % 2
      ? grid.filter(([u, v]) => u * u + v * v <= 1)
      : grid.map(([u, v]) => [u, 0.3 * v]);
    samples.set(
      entity,
      local.map(([u, v]) => ({ x: x + cosine * u - sine * v, y: y + sine * u + cosine * v })),
    );
  }
  let found = 0;
  for (let i = 0; i < 60; i++) {
    const center = { x: random.range(-9, 9), y: random.range(-9, 9) };
    const [w, h] = [random.range(0.05, 3), random.range(0.05, 3)];
    const within = (slack: number): Entity[] =>
      [...samples].filter(([, points]) =>
        points.some(({ x, y }) =>
          Math.abs(x - center.x) <= w + slack && Math.abs(y - center.y) <= h + slack
        )
      ).map(([entity]) => entity);
    const result = scene.queryBox(center, w, h), possible = within(0.08);
    assert(
      within(0).every((each) => result.includes(each)) &&
        result.every((each) => possible.includes(each)),
    );
    found += result.length;
  }
  assert(found > 60);
  assertThrows(() => scene.queryBox(ORIGIN, 1, NaN), RangeError, "query a box: halfHeight");
});

testEngines("Queries list in order of id, whatever the scene's past", () => {
  const scene = topDown(), random = new Random(2), near = (): number => random.range(-9, 9);
  const all = Array.from(
    { length: 90 },
    (_, i) => i % 2 ? agent(scene, near(), near()) : wall(scene, near(), near(), 0.2, 0.2),
  );
  run(scene, 1);
  all[0].getComponent(TransformComponent).teleport(1, 1);
  assertEquals(scene.queryCircle(ORIGIN, 99).map(({ id }) => id), idsOf(all));
  assertEquals(scene.queryBox(ORIGIN, 99, 99).map(({ id }) => id), idsOf(all));
});
