import { PlatformerController } from "../character/controller.ts";
import type { PlatformerInput } from "../character/input.ts";
import type { Edges } from "../geometry/shape.ts";
import { nowhere, widen } from "../geometry/shape_grid.ts";
import type { TileMap } from "../map/tile_map.ts";
import { STORE_OF, type TileStore } from "../map/tile_store.ts";
import { boxesOverlap, type Rect } from "../rect.ts";
import type { Actor } from "../world/actor.ts";
import { NONE } from "../world/item.ts";
import { PlatformerWorld } from "../world/world.ts";
import type { Physique } from "./physique.ts";
import type { Pose } from "./spot.ts";

/** The buttons of one tick, as bits. `PRESS` is a new press of jump, and `HOLD` keeps it down. */
export const UP = 1, DOWN = 2, HOLD = 4, PRESS = 8;

/** Numbers in a recording for each tick: the stick, the buttons, and the x and y that they led to. */
export const RECORD_SIZE = 4;

/** Gives a controller the input of one tick. `input` is scratch. */
export function giveInput(
  controller: PlatformerController,
  stick: number,
  buttons: number,
  input: PlatformerInput,
): void {
  input.x = stick;
  input.y = buttons & UP ? -1 : buttons & DOWN ? 1 : 0;
  input.jump = false;
  if (buttons & PRESS) controller.setInput(input);
  input.jump = (buttons & (HOLD | PRESS)) !== 0;
  controller.setInput(input);
}

/**
 * A real controller and actor, alone in a world of their own on the game's map. Whatever a path
 * asks of a character, the stand-in has done first.
 */
export class StandIn {
  readonly physique: Physique;
  readonly actor: Actor;
  readonly controller: PlatformerController;
  /** Since `start`: the ticks run, and whether it has met a hazard or `watched`. */
  ticks = 0;
  isHurt = false;
  hasTouched = false;
  /** A box to look out for. */
  watched: Rect | undefined;
  /** If set, each tick is appended to it. */
  recording: number[] | undefined;
  /** Encloses every top-left corner that it has had. Its user replaces it to start afresh. */
  visited: Edges = nowhere();
  #mindsHazards = false;
  readonly #world: PlatformerWorld;
  readonly #input: PlatformerInput = { x: 0, y: 0, jump: false };

  constructor(store: TileStore, physique: Physique) {
    const { width, height, feel, maxSlope } = this.physique = physique;
    // A world uses a map only to look up its store, so any key to that store will do.
    const map = {} as TileMap;
    STORE_OF.set(map, store);
    this.#world = new PlatformerWorld(map, { maxSlope });
    this.actor = this.#world.addActor({ x: 0, y: 0, width, height }) as Actor;
    this.controller = new PlatformerController(this.actor, feel);
  }

  /** Looks out for hazards from now on. That takes time, which a map without any saves. */
  mindHazards(): void {
    if (!this.#mindsHazards) this.#world.on("hazard", () => this.isHurt = true);
    this.#mindsHazards = true;
  }

  get isClimbing(): boolean {
    return this.actor.driver!.isClimbing;
  }

  /** Puts it in a pose, with nothing held and no memory. */
  start(pose: Pose): void {
    const { actor, controller } = this;
    giveInput(controller, 0, 0, this.#input);
    actor.teleport(pose, { x: pose.speedX, y: pose.speedY });
    actor.sensed = NONE;
    controller.refill();
    (actor.driver as { isClimbing: boolean }).isClimbing = pose.isClimbing;
    this.ticks = 0;
    this.isHurt = this.hasTouched = false;
    widen(this.visited, actor.x, actor.y, actor.x, actor.y);
  }

  /** Runs one tick with this stick and these buttons. */
  tick(stick: number, buttons: number): void {
    const { actor, visited, watched } = this, fromX = actor.x, fromY = actor.y;
    giveInput(this.controller, stick, buttons, this.#input);
    this.#world.step();
    this.ticks++;
    const { x, y } = actor;
    if (x < visited.left) visited.left = x;
    if (x > visited.right) visited.right = x;
    if (y < visited.top) visited.top = y;
    if (y > visited.bottom) visited.bottom = y;
    this.recording?.push(stick, buttons, x, y);
    if (watched) this.hasTouched ||= this.#hasCrossed(watched, fromX, fromY);
  }

  /** Whether the last move met `box`. Only a level or upright move is known all along its length. */
  #hasCrossed(box: Rect, fromX: number, fromY: number): boolean {
    const { actor } = this, { x, y, width, height } = actor;
    if (x !== fromX && y !== fromY) return boxesOverlap(actor, box);
    return boxesOverlap(box, {
      x: Math.min(x, fromX),
      y: Math.min(y, fromY),
      width: width + Math.abs(x - fromX),
      height: height + Math.abs(y - fromY),
    });
  }
}
