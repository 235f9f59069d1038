// The character workload, which Sidle and its peers run through one interface.

import { CharacterController } from "../../controller/mod.ts";
import type { CollisionDetector } from "../../grid/mod.ts";
import type { PointXZ } from "../../hitboxes/mod.ts";
import { obstaclesOf, worldWith } from "../../tests/grid/support.ts";
import {
  distanceBetween,
  planDistance,
  type Point,
  type Solid,
} from "../../tests/hitboxes/brute_force.ts";
import { Random } from "../../tests/support/random.ts";
import { orbits, scatterPoint } from "./scatter.ts";

/** The default profile, in metres and seconds, for the peers to copy. */
export const WALKER = { radius: 0.5, height: 1.8, speed: 6, gravity: -20, stepHeight: 0.3 };

/** Length of a frame, in seconds. */
export const FRAME = 1 / 60;

/** The floor, for peers that have no endless one. */
export const FLOOR: Solid = {
  type: "box",
  center: { x: 0, y: -0.5, z: 0 },
  size: [120, 1, 120],
  rotation: 0,
};

export interface Walker {
  /** Where its soles are, after each step. */
  readonly feet: Point;
  /** Walks for a frame in a unit direction. */
  step(direction: PointXZ): void;
}

/** Creates a walker with its soles at a point. */
export type Spawn = (feet: Point) => Walker;

export function sidleSpawner(solids: Solid[], solid: boolean = false): Spawn {
  return spawnerIn(worldWith(obstaclesOf(solids)).detector, solid);
}

/** A world as a game has it: the floor is a box, and the first solid moves. */
export interface Game {
  readonly spawn: Spawn;
  /** Puts the first solid's centre at a point. */
  move(center: Point): void;
}

/** Its characters pass through each other unless `solid`, as the peers' do. */
export function sidleGame(solids: Solid[], solid: boolean = false): Game {
  const { grid, detector } = worldWith(obstaclesOf([...solids, FLOOR]), { groundY: null });
  grid.updateObstacle("0", { type: "dynamic" });
  return { spawn: spawnerIn(detector, solid), move: (center) => grid.moveObstacle("0", center) };
}

/** A stroll in a game, and a function that plays a frame: the solid circles at 6 m/s, and all step. */
export function play(solids: Solid[], game: Game, count: number): [Stroll, () => void] {
  const stroll = new Stroll(solids, game.spawn, count);
  const orbit = orbits(solids.slice(0, 1), (_, center) => game.move(center));
  return [stroll, () => (orbit(), stroll.frame())];
}

/** Drives a controller as a benchmark drives a walker of any library. */
export function walkerOf(controller: CharacterController): Walker {
  const input = { move: { x: 0, z: 0 } as PointXZ };
  return {
    feet: controller.getState().feet,
    step(direction) {
      input.move = direction;
      controller.update(input, FRAME);
    },
  };
}

function spawnerIn(detector: CollisionDetector, solid: boolean): Spawn {
  return (feet) => {
    const controller = new CharacterController(detector, feet, { solid });
    return walkerOf(controller);
  };
}

/** Walkers that start on free floor and turn twice a second, never further out near the edge. */
export class Stroll {
  readonly walkers: Walker[] = [];
  readonly #directions: PointXZ[] = [];
  readonly #compass = Array.from({ length: 64 }, (_, i) => (i + 0.5) * Math.PI / 32)
    .map((angle) => ({ x: Math.cos(angle), z: Math.sin(angle) }));
  readonly #turns: Uint8Array;
  #frame = 0;
  #turn = 0;

  constructor(solids: Solid[], spawn: Spawn, count: number) {
    const random = new Random(2), { detector } = worldWith(obstaclesOf(solids));
    this.#turns = Uint8Array.from({ length: 10_007 }, () => random.int(0, 63));
    while (this.walkers.length < count) {
      const feet = scatterPoint(random, 0);
      if (detector.checkCollision(feet, WALKER.radius + 0.1).collided) continue;
      this.walkers.push(spawn(feet));
      this.#directions.push(random.pick(this.#compass));
    }
  }

  /** Steps every walker once. */
  frame(): void {
    const walkers = this.walkers, directions = this.#directions;
    this.#frame = (this.#frame + 1) % 30;
    for (let i = this.#frame; i < walkers.length; i += 30) directions[i] = this.#choose(walkers[i]);
    for (let i = 0; i < walkers.length; i++) walkers[i].step(directions[i]);
  }

  #choose({ feet }: Walker): PointXZ {
    while (true) {
      this.#turn = (this.#turn + 1) % this.#turns.length;
      const direction = this.#compass[this.#turns[this.#turn]];
      if (feet.x * Math.sign(direction.x) < 47 && feet.z * Math.sign(direction.z) < 47) {
        return direction;
      }
    }
  }
}

const TRIAL_FRAMES = 40;

/** Walks for a while. Returns the mean speed, and how many end over `slack` into a wall or off the floor. */
export function trial(
  { walkers }: Stroll,
  frame: () => void,
  solids: Solid[],
  slack: number,
): { speed: number; astray: number } {
  const { grid } = worldWith(obstaclesOf(solids));
  let distance = 0;
  for (let i = 0; i < TRIAL_FRAMES; i++) {
    const before = walkers.map(({ feet }) => ({ ...feet }));
    frame();
    walkers.forEach(({ feet }, i) => distance += distanceBetween(feet, before[i]));
  }
  const astray = walkers.filter(({ feet }) =>
    !(Math.abs(feet.y) <= slack) ||
    grid.getNearbyObstacles(feet, 1)
      .some(({ id }) => planDistance(solids[Number(id)], feet) < WALKER.radius - slack)
  );
  return { speed: distance / (walkers.length * TRIAL_FRAMES * FRAME), astray: astray.length };
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
