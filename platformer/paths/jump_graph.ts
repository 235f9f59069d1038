import { checkKeys, checkPoint2, checkRange, checkType, refuse } from "../../core/check.ts";
import { MIN_BODY_SIZE } from "../../core/tolerances.ts";
import { PlatformerController } from "../character/controller.ts";
import {
  changeFeel,
  DEFAULT_FEEL,
  type PlatformerControllerOptions,
} from "../character/options.ts";
import type { TileMap } from "../map/tile_map.ts";
import { STORE_OF, type TileStore } from "../map/tile_store.ts";
import type { SlopeOptions } from "../move/collision_manager.ts";
import { checkMaxSlope, MAX_SLOPE } from "../move/move.ts";
import { checkRect, type Point, type Rect } from "../rect.ts";
import { Actor } from "../world/actor.ts";
import { pilots } from "../world/pilot.ts";
import type { PlatformerActor } from "../world/types.ts";
import { type Atlas, VAST_SPACINGS } from "./atlas.ts";
import { atlasFor } from "./atlases.ts";
import { FOLLOWER_READER, type JumpFollower, PathPilot } from "./follower.ts";
import { type Goal, standingAt, touching } from "./goals.ts";
import { search } from "./search.ts";
import {
  type JumpStepKind,
  type Link,
  type Place,
  type Pose,
  SAME_PLACE,
  type Spot,
} from "./spot.ts";
import { startTrip, type Trip } from "./trip.ts";

/** One part of a path. */
export interface JumpStep {
  /** A `"drop"` is off an edge or through a one-way floor. A `"jump"` includes its run-up. */
  kind: JumpStepKind;
  /** Where the middle of the feet is before it. */
  from: Point;
  /** Where the middle of the feet is after it. */
  to: Point;
  /** About how many ticks it takes. */
  ticks: number;
}

/** The answer of `JumpGraph.findPath`. */
export interface JumpPath {
  /** Whether there is a path. */
  status: "found" | "unreachable";
  /** Its parts, in order. There are none if it is unreachable, or if it ends where it begins. */
  steps: JumpStep[];
  /** About how many ticks a follower takes, as the sum of the steps. 0 if it is unreachable. */
  ticks: number;
}

/**
 * Where a character of one size and feel can go in a map, and how. It learns the map as it is asked,
 * by rehearsing moves on a real controller, and relearns only near edits. A question that takes it
 * very far along one vast shape, such as an endless ground, throws a `RangeError`.
 *
 * ```ts
 * import { PlatformerController, PlatformerWorld, TileMap } from "@sidle/physics/platformer";
 * import { JumpGraph } from "@sidle/physics/platformer/paths";
 *
 * const map = TileMap.fromText([
 *   "......##",
 *   "......##",
 *   "###..###",
 * ]);
 * const world = new PlatformerWorld(map);
 * const controller = new PlatformerController(world.addActor({ x: 2, y: 18, width: 12, height: 14 }));
 * const graph = new JumpGraph(map, controller.actor, controller.options);
 *
 * const trip = graph.follow(controller, { x: 112, y: 0 });
 * while (trip.status === "walking") world.update(1 / 60);
 * console.log(trip.status); // "arrived"
 * ```
 */
export class JumpGraph {
  readonly #store: TileStore;
  readonly #atlas: Atlas;
  /** All that can be reached from one start on one version of the map, since a search last saw it all. */
  #explored: { start: Spot; version: number; spots: Pose[] } | undefined;

  /**
   * Makes the graph of `map` for a character of `size` with these controller options. `slopes` are
   * the options of its world, if that has a `maxSlope` of its own.
   */
  constructor(
    map: TileMap,
    size: { readonly width: number; readonly height: number },
    options: PlatformerControllerOptions = {},
    slopes: SlopeOptions = {},
  ) {
    const action = "create JumpGraph";
    this.#store = STORE_OF.get(map) ?? refuse(action, "map", "a TileMap", map, "TileMap");
    const { width, height } = checkType(action, "size", size, "object");
    checkRange(action, "size.width", width, MIN_BODY_SIZE);
    checkRange(action, "size.height", height, MIN_BODY_SIZE);
    const feel = changeFeel(action, DEFAULT_FEEL, options);
    const { maxSlope = MAX_SLOPE } = checkKeys(action, "slopes", slopes, ["maxSlope"]);
    checkMaxSlope(action, maxSlope);
    this.#atlas = atlasFor(this.#store, width, height, feel, maxSlope);
    pilots.reader = FOLLOWER_READER;
  }

  /** A quick way between two points. Each is the middle of the feet, and means the floor beneath. */
  findPath(from: Point, to: Point): JumpPath {
    const action = "find a path";
    checkPoint2(action, "from", from);
    checkPoint2(action, "to", to);
    const start = this.#floorBeneath(from), end = this.#floorBeneath(to);
    const links = start && end && this.#search(action, start, standingAt(this.#atlas, end));
    if (!links) return { status: "unreachable", steps: [], ticks: 0 };
    const steps = this.#toSteps(start, links);
    return { status: "found", steps, ticks: steps.reduce((sum, { ticks }) => sum + ticks, 0) };
  }

  /** Whether it can touch `box` from the floor beneath `from`, on foot or in the air, unhurt until then. */
  canReach(from: Point, box: Rect): boolean {
    const action = "test the reach";
    checkPoint2(action, "from", from);
    checkRect(action, "box", box);
    const start = this.#floorBeneath(from), goal = touching(this.#atlas, copyOf(box));
    if (!start) return false;
    const known = this.#recall(start);
    if (known) return known.some((spot) => goal.finishFrom(spot));
    const spots = this.#survey(action, start, goal);
    if (spots) this.#remember(start, spots);
    return !spots;
  }

  /**
   * Points along every floor and ladder that it can get to, as the middle of its feet. The first is
   * on the floor beneath `from`. It learns all of them, so later paths from there are quick. With
   * `within`, it keeps to the points in that box.
   */
  explore(from: Point, within?: Rect): Point[] {
    checkPoint2("explore", "from", from);
    if (within !== undefined) checkRect("explore", "within", within);
    const start = this.#floorBeneath(from);
    if (!start) return [];
    const isWithin = (place: Place): boolean => {
      const { x, y } = this.#feetAt(place), { x: left, y: top, width, height } = within!;
      return x >= left && x <= left + width && y >= top && y <= top + height;
    };
    const estimate = (place: Place): number => !within || isWithin(place) ? 0 : Infinity;
    const spots = this.#survey("explore", start, { estimate, finishFrom: () => undefined })!;
    if (!within) this.#remember(start, spots);
    return spots.map((spot) => this.#feetAt(spot));
  }

  /**
   * Gives a controller its input on each tick of its world, until it stands on the floor beneath a
   * point or has caught up with an actor. It replaces the controller's last follower.
   */
  follow(controller: PlatformerController, to: Point | PlatformerActor): JumpFollower {
    const action = "follow a path", actor = this.#actorOf(action, controller);
    if (!(to instanceof Actor)) {
      const { x, y } = checkPoint2(action, "to", to);
      return this.#send(actor, startTrip({ x, y }, null));
    }
    if (to === actor || to.stage !== actor.stage) {
      refuse(action, "to", "a point, or another actor of the same world", to, "object");
    }
    return this.#send(actor, startTrip(null, null), to);
  }

  /** As `follow`, until it touches `box`: it jumps for a coin in the air, and lets go as it gets there. */
  reach(controller: PlatformerController, box: Rect): JumpFollower {
    const action = "reach a box", actor = this.#actorOf(action, controller);
    return this.#send(actor, startTrip(null, copyOf(checkRect(action, "box", box))));
  }

  #actorOf(action: string, controller: PlatformerController): Actor {
    if (!(controller instanceof PlatformerController)) {
      refuse(action, "controller", "a PlatformerController", controller, "PlatformerController");
    }
    const actor = controller.actor as Actor;
    if (actor.stage.store !== this.#store) {
      throw new RangeError(`Cannot ${action}: the controller's world is not on this graph's map`);
    }
    if (actor.isRemoved || actor.controller !== controller) {
      throw new Error(`Cannot ${action}: the controller is disposed, or its actor is removed`);
    }
    return actor;
  }

  #send(actor: Actor, trip: Trip, target?: Actor): JumpFollower {
    if (actor.pilot instanceof PathPilot) actor.pilot.cancel();
    return actor.pilot = new PathPilot(actor, trip, target);
  }

  #floorBeneath(feet: Point): Spot | undefined {
    this.#atlas.catchUp();
    return this.#atlas.floorBeneath(feet);
  }

  #search(action: string, start: Spot, goal: Goal): Link[] | undefined {
    const atlas = this.#atlas, strides = atlas.findStrides(start);
    const first = strides.length > 0 ? strides : atlas.findFlights(start);
    return search(atlas, start, first, goal, () => {
      const limit = Math.round(VAST_SPACINGS * atlas.physique.spacing);
      throw new RangeError(
        `Cannot ${action}: the search gave up on a floor or ladder of over ${limit} px; ` +
          "make that shape shorter, or cut it into several",
      );
    });
  }

  /** Searches for a goal. Without a way to it, returns every spot that it came to. */
  #survey(action: string, start: Spot, goal: Goal): Pose[] | undefined {
    const spots: Pose[] = [];
    const finishFrom = (spot: Pose): Link | undefined => {
      spots.push(spot);
      return goal.finishFrom(spot);
    };
    return this.#search(action, start, { ...goal, finishFrom }) ? undefined : spots;
  }

  #remember(start: Spot, spots: Pose[]): void {
    this.#explored = { start, version: this.#store.index.version, spots };
  }

  /** All that can be reached from `start`, if that is remembered. */
  #recall({ x, y }: Spot): Pose[] | undefined {
    const explored = this.#explored;
    if (explored?.version !== this.#store.index.version) return undefined;
    return explored.start.x === x && explored.start.y === y ? explored.spots : undefined;
  }

  #feetAt({ x, y }: Place): Point {
    const { width, height } = this.#atlas.physique;
    return { x: x + width / 2, y: y + height };
  }

  /** One step for each flight, and one for each stretch of walking or climbing. */
  #toSteps(start: Spot, links: readonly Link[]): JumpStep[] {
    const steps: JumpStep[] = [];
    let from = this.#feetAt(start);
    for (const { kind, ticks, to: spot } of links) {
      if (ticks <= SAME_PLACE) continue;
      const last = steps.at(-1), to = this.#feetAt(spot);
      if (last?.kind === kind && (kind === "walk" || kind === "climb")) {
        last.to = to;
        last.ticks += ticks;
      } else steps.push({ kind, from, to, ticks });
      from = { ...to };
    }
    const { runSpeed, acceleration, deceleration } = this.#atlas.physique.feel;
    const starting = runSpeed / acceleration,
      stopping = runSpeed / Math.max(acceleration, deceleration);
    steps.forEach((step, i) => {
      // A flight counts its own start and stop, which a walk before or after it then saves.
      const isAlone = (other?: JumpStep): boolean =>
        other?.kind !== "jump" && other?.kind !== "drop";
      if (step.kind === "walk" && isAlone(steps[i - 1]) && isAlone(steps[i + 1])) {
        step.ticks += Math.min(
          (starting + stopping) / 2,
          Math.sqrt(2 * step.ticks * (starting + stopping)),
        );
      }
      step.ticks = Math.ceil(step.ticks);
    });
    return steps;
  }
}

function copyOf({ x, y, width, height }: Rect): Rect {
  return { x, y, width, height };
}
