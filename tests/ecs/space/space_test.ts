// Bullets, weapon queries and the spatial hash, against brute force that shares no code with them.

import { assert, assertAlmostEquals, assertEquals, assertGreater } from "@std/assert";
import {
  boxCollider,
  type Entity,
  HealthComponent,
  type Point2,
  type Scene,
  SpatialHash2D,
  TransformComponent,
} from "../../../ecs/mod.ts";
import { Random } from "../../support/random.ts";
import { agent, bullet, heavy, idsOf, mortal, moving, record, run, topDown } from "../support.ts";
import { testEngines } from "../engines.ts";

interface Target {
  entity: Entity;
  categoryBits: number;
  /** From a point to the shape; 0 or less inside. */
  distance(point: Point2): number;
}

/** Circles of both tiers, turned boxes and segments, none of which moves. Most are mortal. */
function populate(scene: Scene, random: Random): Target[] {
  return Array.from({ length: 60 }, (_, i) => {
    const x = random.range(-20, 20), y = random.range(-20, 20), angle = random.range(0, 7);
    const size = random.range(0.1, i % 10 === 0 ? 6 : 1), kind = i % 4;
    const filter = { categoryBits: random.pick([1, 2]), maskBits: 0 };
    const [width, height] = [[0, 0], [0, 0], [size, 0.3], [4 * size, 0]][kind];
    const vertices = [{ x: -width, y: 0 }, { x: width, y: 0 }];
    const entity = [
      () => agent(scene, x, y, { radius: size, ...filter }),
      () => heavy(scene, x, y, { radius: size, ...filter }),
      () => heavy(scene, x, y, boxCollider(width, height, filter), "kinematic"),
      () => heavy(scene, x, y, { shape: "chain", vertices, ...filter }, "static"),
    ][kind]();
    entity.getComponent(TransformComponent).rotation = angle;
    if (kind < 2 || random.chance(0.5)) mortal(entity, 1e9);
    const cos = Math.cos(angle), sin = Math.sin(angle);
    const distance = (point: Point2): number => {
      const along = Math.abs((point.x - x) * cos + (point.y - y) * sin) - width;
      const across = Math.abs((point.y - y) * cos - (point.x - x) * sin) - height;
      const outside = Math.sqrt(Math.max(along, 0) ** 2 + Math.max(across, 0) ** 2);
      return outside + Math.min(0, Math.max(along, across)) - (kind < 2 ? size : 0);
    };
    return { entity, categoryBits: filter.categoryBits, distance };
  });
}

/** When a circle on its way first touches a target. The gap is convex in time, so it bisects. */
function firstTouch(target: Target, from: Point2, travel: Point2, radius: number): number {
  const gap = (time: number): number =>
    target.distance({ x: from.x + time * travel.x, y: from.y + time * travel.y }) - radius;
  if (gap(0) <= 0) return 0;
  let low = 0, high = 1;
  for (let i = 0; i < 45; i++) {
    const middle = (low + high) / 2;
    if (gap(middle) <= 0 || gap(middle + 1e-11) > gap(middle)) high = middle;
    else low = middle;
  }
  return gap(high) < 1e-8 ? high : Infinity;
}

function inPath(targets: Target[], from: Point2, travel: Point2, radius: number, mask: number) {
  return targets.filter(({ categoryBits }) => categoryBits & mask)
    .map((target) => ({ entity: target.entity, time: firstTouch(target, from, travel, radius) }))
    .filter(({ time }) => time <= 1).sort((a, b) => a.time - b.time);
}

function pointIn(random: Random, half: number): Point2 {
  return { x: random.range(-half, half), y: random.range(-half, half) };
}

testEngines("Bullets hit what brute force says, in its order, in one step or in many", () => {
  let total = 0;
  for (let seed = 0; seed < 16; seed++) {
    const scene = topDown(), random = new Random(seed), targets = populate(scene, random);
    const hits = record(scene, "hit"), steps = seed % 2 ? 1 : 20;
    const shots = Array.from({ length: 50 }, () => {
      const from = pointIn(random, 22), travel = pointIn(random, 25), maxHits = random.int(1, 4);
      const radius = random.pick([0, 0.4]), maskBits = random.int(1, 3);
      const { entity: owner } = random.pick(targets), pierce = random.chance(0.7);
      const shot = bullet(scene, from.x, from.y, 0, { owner, radius, maskBits, pierce, maxHits });
      moving(shot, travel.x * 60 / steps, travel.y * 60 / steps);
      const path = inPath(targets, from, travel, radius, maskBits).filter((p) =>
        p.entity !== owner
      );
      const firstWall = path.findIndex(({ entity }) => !entity.hasComponent(HealthComponent));
      const count = Math.min(pierce ? maxHits : 1, firstWall < 0 ? Infinity : firstWall + 1);
      // Born inside two things at once, it may hit either first.
      return { shot, expected: path[1]?.time === 0 ? undefined : path.slice(0, count) };
    });
    run(scene, steps);
    for (const { shot, expected } of shots) {
      if (!expected) continue;
      const struck = hits.filter((hit) => hit.bullet === shot).map(({ entity }) => entity.id);
      assertEquals(struck, expected.map(({ entity }) => entity.id), `seed ${seed}`);
      total += struck.length;
    }
  }
  assertGreater(total, 400);
});

testEngines("Circle, nearest and ray queries agree with brute force", () => {
  for (let seed = 0; seed < 6; seed++) {
    const scene = topDown(), random = new Random(seed), all = populate(scene, random);
    for (let round = 0; round < 30; round++) {
      scene.destroyEntity(all.pop()!.entity);
      const point = pointIn(random, round % 5 ? 22 : 300), maskBits = random.int(1, 3);
      const ranked = all.filter(({ categoryBits }) => categoryBits & maskBits)
        .sort((a, b) => a.distance(point) - b.distance(point));
      const radius = random.range(0, 12), count = random.pick([1, 5, 100]);
      const within = ranked.filter((target) => target.distance(point) <= radius);
      assertEquals(
        idsOf(scene.queryCircle(point, radius, { maskBits })),
        idsOf(within.map(({ entity }) => entity)),
      );
      assertEquals(
        scene.queryNearest(point, count, { maskBits }).map(({ id }) => id),
        ranked.slice(0, count).map(({ entity }) => entity.id),
      );

      const travel = pointIn(random, 60), maxDistance = Math.hypot(travel.x, travel.y);
      const path = inPath(all, point, travel, 0, maskBits), filter = { maskBits, maxDistance };
      const found = scene.raycastAll(point, travel, filter);
      assertEquals(idsOf(found.map((hit) => hit.entity)), idsOf(path.map((hit) => hit.entity)));
      found.forEach(({ distance }, i) =>
        assertAlmostEquals(distance, path[i].time * maxDistance, 1e-6)
      );
      assertEquals(scene.raycast(point, travel, filter)?.distance, found[0]?.distance);
    }
  }
});

testEngines("Queries follow agents as they come and move, and obey their filter", () => {
  const scene = topDown(), origin = { x: 0, y: 0 }, me = mortal(agent(scene, 0, 0));
  const sensor = heavy(scene, 2, 0, { isSensor: true }, "static");
  assertEquals(scene.queryNearest(origin, 5, { ignore: me }), []);
  const other = agent(scene, 5000, 0);
  const { entity, ...hit } = scene.raycast(origin, { x: 2, y: 0 }, { ignore: me })!;
  assert(entity === other);
  assertEquals(hit, { x: 4999.5, y: 0, distance: 4999.5, normalX: -1, normalY: 0 });
  other.getComponent(TransformComponent).x = 3;
  assertEquals(
    idsOf(scene.queryCircle(origin, 3, { includeSensors: true })),
    idsOf([me, sensor, other]),
  );
  assertEquals(idsOf(scene.queryCircle(origin, 3, { having: HealthComponent })), [me.id]);
});

Deno.test("SpatialHash2D agrees with a list, at any scale and through any changes", () => {
  for (const [centre, half] of [[0, 30], [-1e9, 30], [0, 1e7], [5, 0.01]]) {
    const hash = new SpatialHash2D(2), random = new Random(half), out: number[] = [];
    const items = new Map<number, Point2 & { radius: number }>();
    const near = (): number => centre + random.range(-half, half);
    const matching = (test: (item: Point2 & { radius: number }) => boolean): number[] =>
      [...items].filter(([, item]) => test(item)).map(([id]) => id).sort();
    for (let round = 0; round < 1500; round++) {
      const id = random.int(0, 300), x = near(), y = near();
      const radius = random.pick([0, 0, 0.02, 0.3]) * random.range(0, half);
      if (round === 700) {
        hash.clear();
        items.clear();
      }
      if (random.chance(0.25)) assertEquals(hash.remove(id), items.delete(id));
      else hash.insert(id, x, y, items.set(id, { x, y, radius }).get(id)!.radius);
      if (round % 10 !== 0) continue;
      const atX = near(), atY = near(), reach = random.pick([0.1, 0.3, 3]) * half;
      assertEquals(hash.size, items.size);
      assertEquals(
        [...hash.queryCircle(atX, atY, reach, out)].sort(),
        matching((item) => Math.hypot(item.x - atX, item.y - atY) <= reach + item.radius),
      );
      const past = (offset: number): number => Math.max(0, Math.abs(offset) - reach);
      assertEquals(
        hash.queryBox(atX - reach, atY - reach, atX + reach, atY + reach).sort(),
        matching((item) => Math.hypot(past(item.x - atX), past(item.y - atY)) <= item.radius),
      );
    }
  }
});
