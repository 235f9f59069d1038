// Characters and rays on the real levels, for Sidle and its peers, timed in turns.

// @ts-types="@types/three"
import { Box3, DoubleSide, Ray, Vector3 } from "three";
import { importScene, PhysicsEngine } from "../../engine/mod.ts";
import type { Point3, PointXZ } from "../../hitboxes/mod.ts";
import { Oracle } from "../../tests/meshes/oracle.ts";
import { loadModel, routesOf, trianglesOf } from "../../tests/support/levels.ts";
import { Random } from "../../tests/support/random.ts";
import { bvhOf, bvhSpawner } from "../peers/bvh_character.ts";
import { joltMeshSpawner } from "../peers/jolt_character.ts";
import { rapierMeshSpawner } from "../peers/rapier_character.ts";
import { type Spawn, type Walker, walkerOf } from "./walkers.ts";

const RADIUS = 0.3;
/** Frames between two turns of a walker. */
const TURN_EVERY = 20;

/** A level, moved to the origin for the sake of the peers that work in float32. */
export async function openLevel(name: string) {
  const model = await loadModel(name);
  const { x, z } = new Box3().setFromObject(model).getCenter(new Vector3()).round();
  model.position.sub({ x, y: 0, z });
  const positions = trianglesOf(model);
  const places = routesOf(name).flatMap(({ from, to }) => [from, to])
    .map((place) => ({ x: place.x - x, y: place.y, z: place.z - z }));
  const { obstacles } = importScene(model, { groundY: null });
  return { obstacles, positions, places, oracle: new Oracle(positions) };
}

type Level = Awaited<ReturnType<typeof openLevel>>;

function engineOf({ obstacles }: Level, isMoving = false): PhysicsEngine {
  const engine = new PhysicsEngine({ groundY: null });
  for (const obstacle of obstacles) {
    engine.addObstacle(isMoving ? { ...obstacle, type: "dynamic", group: "level" } : obstacle);
  }
  return engine;
}

function sidleSpawner(engine: PhysicsEngine): Spawn {
  return (feet) => {
    const options = { profile: { character: { radius: RADIUS } }, solid: false };
    const controller = engine.createCharacterController({ ...feet, y: feet.y + RADIUS }, options);
    return walkerOf(controller);
  };
}

/** Walkers that turn three times a second, to any side that has floor ahead. They do meet walls. */
class Ramble {
  readonly #walkers: Walker[];
  readonly #directions: PointXZ[] = [];
  readonly #random = new Random(3);
  readonly #level: Level;
  readonly #moveLevel: ((frame: number) => void) | undefined;
  readonly times: number[] = [];

  constructor(level: Level, spawn: Spawn, count: number, moveLevel?: (frame: number) => void) {
    const { places } = this.#level = level;
    this.#walkers = Array.from({ length: count }, (_, i) => spawn(places[i % places.length]));
    this.#moveLevel = moveLevel;
  }

  /** Steps every walker once, and notes the microseconds that a step took. */
  frame(): void {
    const walkers = this.#walkers, directions = this.#directions, frame = this.times.length;
    walkers.forEach(({ feet }, i) => {
      if (frame === 0 || (frame + i) % TURN_EVERY === 0) directions[i] = this.#choose(feet);
    });
    const start = performance.now();
    this.#moveLevel?.(frame);
    for (let i = 0; i < walkers.length; i++) walkers[i].step(directions[i]);
    this.times.push((performance.now() - start) * 1000 / walkers.length);
  }

  /** The part of the walkers that have the level beneath them. */
  get kept(): number {
    return this.#walkers.filter(({ feet }) => this.#isOverFloor(feet)).length /
      this.#walkers.length;
  }

  #isOverFloor({ x, y, z }: Point3): boolean {
    return this.#level.oracle.cast({ x, y: y + 3, z }, { x, y: y - 5, z }) !== null;
  }

  #choose({ x, y, z }: Point3): PointXZ {
    for (let tries = 0; tries < 8; tries++) {
      const angle = this.#random.range(0, 2 * Math.PI),
        way = { x: Math.cos(angle), z: Math.sin(angle) };
      const isSafe = (far: number) =>
        this.#isOverFloor({ x: x + way.x * far, y, z: z + way.z * far });
      if (isSafe(1.2) && isSafe(2.4)) return way;
    }
    return { x: 0, z: 0 };
  }
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

const SIDES = {
  sidle: (level, count) => new Ramble(level, sidleSpawner(engineOf(level)), count),
  moving(level, count) {
    const engine = engineOf(level, true), box = new Box3();
    for (const { hitbox } of level.obstacles) box.union(hitbox.getBounds() as Box3);
    const center = box.getCenter(new Vector3()), at = new Vector3();
    // It sways by a few centimetres, so that the floor is still where the walkers look for it.
    return new Ramble(level, sidleSpawner(engine), count, (frame) => {
      const sway = Math.sin(frame / 10);
      engine.moveObstacle("level", at.copy(center).addScalar(sway / 10), sway / 1000);
    });
  },
  jolt: (level, count) => new Ramble(level, joltMeshSpawner(level.positions, RADIUS), count),
  rapier: (level, count) => new Ramble(level, rapierMeshSpawner(level.positions, RADIUS), count),
  bvh: (level, count) => new Ramble(level, bvhSpawner(bvhOf(level.positions), RADIUS), count),
} satisfies Record<string, (level: Level, count: number) => Ramble>;

export type Side = keyof typeof SIDES;

/** Microseconds for a step on each side: frames are taken in turns, and the median counts. */
export function timeSteps(
  level: Level,
  count: number,
  frames: number,
  sides: Side[] = Object.keys(SIDES) as Side[],
): Record<Side, number> {
  const rambles = sides.map((side) => SIDES[side](level, count));
  for (let frame = 0; frame < frames; frame++) for (const ramble of rambles) ramble.frame();
  return Object.fromEntries(rambles.map(({ kept, times }, i) => {
    if (kept < 0.9) throw new Error(`${sides[i]} lost ${100 - 100 * kept}% of its walkers`);
    return [sides[i], median(times.slice(frames / 3))];
  })) as Record<Side, number>;
}

/** Microseconds for a ray of 30 m from eye height in any direction, once both sides have agreed. */
export function timeRays(level: Level, count: number): { sidle: number; bvh: number } {
  const engine = engineOf(level), bvh = bvhOf(level.positions), random = new Random(4), far = 30;
  const rays = Array.from({ length: count }, () => {
    const { x, y, z } = random.pick(level.places), part = () => random.range(-1, 1);
    const ray = new Ray(
      new Vector3(x, y + 1.6, z),
      new Vector3(part(), part() / 2, part()).normalize(),
    );
    return { ray, end: ray.at(far, new Vector3()) };
  });
  const options = { out: engine.raycast(rays[0].ray.origin, rays[0].end) };
  const casts = [
    ({ ray, end }: typeof rays[0]) => engine.raycast(ray.origin, end, options).distance,
    ({ ray }: typeof rays[0]) => bvh.raycastFirst(ray, DoubleSide, 0, far)?.distance ?? far,
  ];
  const differ = rays.filter((ray) => Math.abs(casts[0](ray) - casts[1](ray)) > 2e-3);
  if (differ.length > count / 200) throw new Error(`${differ.length} of ${count} rays differ`);
  const times: number[][] = [[], []];
  for (let turn = 0; turn < 30; turn++) {
    casts.forEach((cast, side) => {
      const start = performance.now();
      for (const ray of rays) cast(ray);
      times[side].push((performance.now() - start) * 1000 / count);
    });
  }
  return { sidle: median(times[0].slice(10)), bvh: median(times[1].slice(10)) };
}
