import {
  checkAabbCollision,
  type PlatformerActor,
  PlatformerController,
  type PlatformerWorld,
  type Point,
  type Rect,
  type TileMap,
} from "@sidle/physics/platformer";
import { type JumpFollower, JumpGraph } from "@sidle/physics/platformer/paths";
import { feetOf } from "./guess.ts";

/** Slower than the hero, and as good a jumper. */
const FEEL = { runSpeed: 1.3, jumpHeight: 54, timeToApex: 0.45, climbSpeed: 0.8 };

/** Ticks for which it waits after a trip has ended. */
const PAUSE_TICKS = 20;

/** What an enemy remembers beside what its world does. */
export interface Errand {
  readonly trip: JumpFollower;
  readonly isHunt: boolean;
}

/** Chases whoever enters its lair, from platform to platform, and otherwise goes home. */
export class Enemy {
  readonly actor: PlatformerActor;
  readonly controller: PlatformerController;
  errand: Errand | undefined;
  readonly #graph: JumpGraph;
  readonly #home: Point;
  readonly #lair: Rect;

  constructor(world: PlatformerWorld, map: TileMap, box: Rect, lair: Rect) {
    this.actor = world.addActor(box, { class: "enemy" });
    this.controller = new PlatformerController(this.actor, FEEL);
    this.#graph = new JumpGraph(map, box, this.controller.options);
    this.#home = feetOf(box);
    this.#lair = lair;
    // Learning the lair now saves a slow frame when the chase begins.
    this.#graph.explore(this.#home, lair);
  }

  /** Call it on each tick, with the hero if that is alive. */
  think(tick: number, prey: PlatformerActor | undefined): void {
    const { errand } = this, isHunt = prey !== undefined && checkAabbCollision(prey, this.#lair);
    const isIdle = errand?.trip.status !== "walking" && tick % PAUSE_TICKS === 0;
    if (isHunt === errand?.isHunt && !(isHunt && isIdle)) return;
    this.errand = { isHunt, trip: this.#graph.follow(this.controller, isHunt ? prey : this.#home) };
  }

  /** Throws it back from a shot. Its follower finds a new way once it has landed. */
  knock(side: number): void {
    this.controller.launch({ x: 3 * side, y: -3 }, 0.4);
  }
}
