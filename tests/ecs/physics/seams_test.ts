import { assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { boxCollider, circleCollider, type ColliderComponent } from "../../../ecs/mod.ts";
import { type ComponentValues, type Entity, RigidbodyComponent } from "../../../ecs/mod.ts";
import { type Scene, TransformComponent } from "../../../ecs/mod.ts";
import { Random } from "../../support/random.ts";
import { testEngines } from "../engines.ts";
import { at, heavy, moving, points, record, run, sideOn, topDown } from "../support.ts";

type Collider = ComponentValues<ColliderComponent>;

const SLICK = { friction: 0 }, TILES = Array.from({ length: 8 }, (_, i) => i - 1);

function player(scene: Scene, x: number, y: number, collider: Collider): Entity {
  const entity = heavy(scene, x, y, { ...collider, ...SLICK });
  return entity.addComponent(RigidbodyComponent, { fixedRotation: true }).entity;
}

function hold(entity: Entity, x: number, y: number, steps: number): void {
  for (let step = 0; step < steps; step++) run(moving(entity, x, y).scene, 1);
}

function fixed(scene: Scene, collider: Collider, type: "static" | "kinematic" = "static"): Entity {
  return heavy(scene, 0, 0, { ...SLICK, ...collider }, type);
}

/** Floors whose top is y = 0 from x = −1 to 7 metres, given the length of a metre. */
const FLOORS: Record<string, (scene: Scene, m: number) => void> = {
  "boxes": (scene, m) => TILES.forEach((i) => fixed(scene, tile(i, m))),
  "kinematic boxes": (scene, m) => TILES.forEach((i) => fixed(scene, tile(i, m), "kinematic")),
  "parts": (scene, m) => fixed(scene, { parts: TILES.map((i) => tile(i, m)) }),
  "overlapping boxes": (scene, m) =>
    TILES.forEach((i) => fixed(scene, { ...tile(i, m), halfWidth: 0.8 * m })),
  "boxes laid twice": (scene, m) => [...TILES, ...TILES].forEach((i) => fixed(scene, tile(i, m))),
  "triangles": (scene, m) =>
    TILES.forEach((i) => {
      for (const half of [[i, 0, i + 1, 0, i, -1], [i + 1, 0, i + 1, -1, i, -1]]) {
        fixed(scene, { shape: "polygon", vertices: points(...half.map((it) => it * m)) });
      }
    }),
  "one chain": (scene, m) =>
    fixed(scene, { shape: "chain", vertices: [...TILES, 7].map((i) => ({ x: i * m, y: 0 })) }),
  "chains end to end": (scene, m) =>
    TILES.forEach((i) =>
      fixed(scene, { shape: "chain", vertices: points(i * m, 0, i * m + m, 0) })
    ),
  "a comb": (scene, m) => {
    const teeth = TILES.flatMap((i) => [i, -2, i + 0.5, -2, i + 0.5, -0.3, i + 1, -0.3]);
    const vertices = points(...[...teeth, 7, 0, -1, 0].map((it) => it * m));
    fixed(scene, { shape: "polygon", vertices });
  },
  "the parts of a heavy raft": (scene, m) => {
    const raft = heavy(scene, 0, 0, {
      ...SLICK,
      density: 1e6,
      parts: TILES.map((i) => tile(i, m)),
    });
    raft.getComponent(RigidbodyComponent).fixedRotation = true;
  },
};

function tile(i: number, m = 1) {
  return boxCollider(m / 2, m / 2, { offsetX: (i + 0.5) * m, offsetY: -m / 2 });
}

testEngines("A box that holds a diagonal against flush shapes keeps its speed along them", () => {
  const random = new Random(14);
  for (const [name, build] of Object.entries(FLOORS)) {
    for (let trial = 0; trial < (["boxes", "parts"].includes(name) ? 20 : 4); trial++) {
      const m = trial % 4 === 3 ? 32 : 1, sign = trial % 2 ? -1 : 1, speed = 5 * Math.SQRT1_2 * m;
      const scene = topDown(m), x = (3 - sign * random.range(2, 3)) * m;
      build(scene, m);
      const hero = player(scene, x, random.range(0.5, 0.7) * m, boxCollider(0.4 * m, 0.4 * m));
      hold(hero, sign * speed, -speed, 60);
      assertAlmostEquals(at(hero).x, x + sign * speed, 0.06 * m, `${name}, run ${trial}`);
      assertAlmostEquals(at(hero).y, 0.4 * m, 0.02 * m, `${name}, run ${trial}`);
    }
  }
});

testEngines("Other shapes and speeds slide over seams too, on a wall at any angle", () => {
  const halves = [-0.2, 0.2].map((offsetX) => boxCollider(0.2, 0.4, { offsetX }));
  const shapes = [boxCollider(0.4, 0.4), circleCollider(0.4), { parts: halves }];
  const random = new Random(5);
  for (const [kind, shape] of shapes.entries()) {
    for (const speed of [1.5, 9, 45]) {
      const scene = topDown(), rotation = random.range(0, 6), x = random.range(0, 0.5);
      const cosine = Math.cos(rotation), sine = Math.sin(rotation);
      const turn = (x: number, y: number) =>
        [cosine * x - sine * y, sine * x + cosine * y] as const;
      for (const i of TILES) fixed(scene, tile(i)).addComponent(TransformComponent, { rotation });
      const hero = player(scene, ...turn(x, 0.41), shape), steps = Math.min(90, 270 / speed);
      hero.addComponent(TransformComponent, { rotation });
      hold(hero, ...turn(0, -3), 5);
      hold(hero, ...turn(speed, -3), steps);
      const along = cosine * at(hero).x + sine * at(hero).y;
      assertAlmostEquals(along, x + speed * steps / 60, 0.02, `shape ${kind} at ${speed}`);
    }
  }
});

testEngines("A box crosses the foot and the crest of a gentle ramp, both ways", () => {
  const random = new Random(2);
  for (let trial = 0; trial < 12; trial++) {
    const scene = topDown(), rise = random.range(0.02, 0.5), isUp = trial % 2 === 0;
    const outlines = [
      [-3, 0, 0, 0, 0, -1, -3, -1],
      [0, 0, 2, rise, 2, -1, 0, -1],
      [2, rise, 9, rise, 9, -1, 2, -1],
    ];
    if (trial < 8) {
      for (const outline of outlines) {
        fixed(scene, { shape: "polygon", vertices: points(...outline) });
      }
    } else fixed(scene, { shape: "chain", vertices: points(-3, 0, 0, 0, 2, rise, 9, rise) });
    const x = (isUp ? -1 : 3) + random.range(-0.3, 0.3), speed = random.range(2.5, 4);
    const hero = player(scene, x, isUp ? 0.42 : rise + 0.42, boxCollider(0.4, 0.4));
    hold(hero, isUp ? speed : -speed, -2, 80);
    assertGreater(Math.abs(at(hero).x - x), 0.8 * speed * 80 / 60, `run ${trial}`);
  }
});

testEngines("A real step, a wall and the end of a row still stop a box", () => {
  for (const height of [0.04, 0.3, 3]) {
    for (const bottom of [0, -1]) {
      const scene = topDown(), half = (height - bottom) / 2;
      FLOORS.boxes(scene, 1);
      fixed(scene, boxCollider(0.5, half, { offsetX: 3.5, offsetY: bottom + half }));
      const hero = player(scene, 0, 0.41, boxCollider(0.4, 0.4));
      hold(hero, 5, -5, 60);
      assertAlmostEquals(at(hero).x, 2.6, 0.03);
    }
  }
  const scene = topDown(), hero = player(scene, -3, 0.36, boxCollider(0.4, 0.4));
  FLOORS.boxes(scene, 1);
  hold(hero, 5, 0, 60);
  assertAlmostEquals(at(hero).x, -1.4, 0.03);
});

testEngines("A tile that a body passes through makes no seam, nor does a shelf above it", () => {
  for (const ghost of [{ isSensor: true }, { maskBits: 2 }]) {
    const scene = topDown(), hero = player(scene, 0, 0.36, boxCollider(0.4, 0.4));
    fixed(scene, { ...tile(1), ...ghost });
    fixed(scene, tile(2));
    hold(hero, 5, 0, 60);
    assertAlmostEquals(at(hero).x, 1.6, 0.03);
  }
  const scene = topDown(), pea = player(scene, 1.5, -0.03, circleCollider(0.015));
  fixed(scene, { shape: "chain", vertices: points(1, 0, 2, 0) });
  fixed(scene, tile(2));
  hold(pea, 1, 0, 60);
  assertLess(at(pea).x, 2);
});

testEngines("Bodies rest on a seam, and each tile under them reports its collision once", () => {
  for (const shape of [circleCollider(0.3), boxCollider(0.3, 0.3)]) {
    for (const x of [1, 1.0004, 0.998, 1.3]) {
      const scene = sideOn(),
        body = heavy(scene, x, 1, shape),
        ends = record(scene, "collisionEnd");
      FLOORS.boxes(scene, 1);
      run(scene, 40);
      ends.length = 0;
      run(scene, 40);
      assertAlmostEquals(at(body).y, 0.3, 0.02);
      assertEquals(ends, []);
    }
  }
});
