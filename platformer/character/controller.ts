import { checkKeys, checkNonNegative, checkPoint2, checkType, refuse } from "../../core/check.ts";
import { Emitter } from "../../core/emitter.ts";
import { Actor } from "../world/actor.ts";
import type { PlatformerInput } from "./input.ts";
import {
  changeFeel,
  DEFAULT_FEEL,
  type PlatformerControllerOptions,
  toTicks,
  Tuning,
} from "./options.ts";
import { standUp } from "./crouch.ts";
import { BUILT_IN_MOVES, setMoves } from "./move_list.ts";
import { MoveSlot, type PlatformerMove } from "./moves.ts";
import { MovementRules } from "./rules.ts";
import type { Point } from "../rect.ts";
import type { Tile } from "../tile.ts";
import type { PlatformerActor } from "../world/types.ts";

/** What a character is doing, for choosing its animation. `"jump"` is any rise through the air. */
export type PlatformerState = "idle" | "run" | "jump" | "fall" | "wallSlide" | "climb" | "dash";

/** The events of a `PlatformerController`. They come when the tick is over. */
export interface PlatformerControllerEvents {
  /** It jumped. A jump in coyote time is from the ground, or from the wall. */
  jump: { from: "ground" | "air" | "wall" | "ladder" };
  /** It landed, meeting the floor at `speed` pixels per tick. `tile` is the one under most of it. */
  land: { speed: number; tile: Tile };
  /** Its head met a ceiling at `speed` pixels per tick. `tile` is the one over most of it. */
  bump: { speed: number; tile: Tile };
  /** It began a dash, along one of eight unit vectors. */
  dash: { direction: Point };
  /** It dropped through a one-way floor. */
  drop: undefined;
  /** `state` changed. */
  state: { from: PlatformerState; to: PlatformerState };
  /** `move` changed. */
  move: { from: string | null; to: string | null };
}

/**
 * Turns buttons or a stick into an actor's movement, on each tick of the actor's world. It takes
 * over the body's gravity, `stickToSlopes` and `ignoreOneWay`.
 *
 * ```ts
 * import { PlatformerController, PlatformerWorld, TileMap } from "@sidle/physics/platformer";
 *
 * const world = new PlatformerWorld(TileMap.fromText(["........", "########"]));
 * const hero = world.addActor({ x: 2, y: 2, width: 12, height: 14 });
 * const controller = new PlatformerController(hero, { jumpHeight: 48, timeToApex: 0.35 });
 *
 * controller.setInput({ right: true, jump: true });
 * world.update(1 / 60);
 * console.log(controller.state); // "jump"
 * ```
 */
export class PlatformerController {
  readonly #actor: Actor;
  readonly #rules: MovementRules;
  readonly #events: Emitter<PlatformerControllerEvents>;

  /** Takes charge of an actor that has no controller. */
  constructor(actor: PlatformerActor, options: PlatformerControllerOptions = {}) {
    const action = "create PlatformerController";
    if (!(actor instanceof Actor)) {
      refuse(action, "actor", "the result of world.addActor", actor, "object");
    }
    if (actor.driver) throw new Error(`Cannot ${action}: the actor has one; dispose of that first`);
    const tuning = new Tuning(changeFeel(action, DEFAULT_FEEL, options));
    this.#actor = actor;
    this.#events = new Emitter<PlatformerControllerEvents>(
      ["jump", "land", "bump", "dash", "drop", "state", "move"],
      actor.stage.queue,
    );
    this.#rules = actor.driver = new MovementRules(this, actor, this.#events, tuning);
  }

  /** The actor that it drives. */
  get actor(): PlatformerActor {
    return this.#actor;
  }

  /** What the actor did in the last tick. */
  get state(): PlatformerState {
    return this.#rules.state;
  }

  /** The move under way, or `null`: `"crouch"`, `"ledgeGrab"`, `"swim"` or one of the game's own. */
  get move(): string | null {
    return this.#rules.moveName;
  }

  /** The way it looks: −1 is left and 1 is right. */
  get facing(): -1 | 1 {
    return this.#rules.facing;
  }

  set facing(value: -1 | 1) {
    if (value !== 1 && value !== -1) refuse("turn", "facing", "-1 or 1", value);
    this.#rules.facing = value;
  }

  /** While false, input is ignored and presses are not kept. The actor still falls, slows or hangs on. */
  get enabled(): boolean {
    return this.#rules.isEnabled;
  }

  set enabled(value: boolean) {
    checkType("switch the controller", "enabled", value, "boolean");
    if (value !== this.enabled) this.#rules.buttons.forget();
    this.#rules.isEnabled = value;
  }

  /** Air jumps that are left before the next landing. */
  get airJumpsLeft(): number {
    return Math.max(0, this.options.airJumps - this.#rules.airJumpsUsed);
  }

  /** Dashes that are left before the next landing. */
  get dashesLeft(): number {
    return Math.max(0, this.options.dashes - this.#rules.dashesUsed);
  }

  /** Every option as it stands. The object is frozen: use `setOptions`. */
  get options(): Readonly<Required<PlatformerControllerOptions>> {
    return this.#rules.tuning.feel;
  }

  /** Changes the given options from the next tick, and keeps the others. */
  setOptions(options: PlatformerControllerOptions): void {
    this.#rules.tune(new Tuning(changeFeel("set the options", this.options, options)));
  }

  /**
   * Adds a move of the game's own, which takes over the velocity from the tick on which it `starts`
   * until its `tick` returns false. Earlier moves are asked first, and the built-in ones last.
   *
   * ```ts
   * import { PlatformerController, PlatformerWorld } from "@sidle/physics/platformer";
   *
   * const world = new PlatformerWorld([{ x: 0, y: 200, width: 99, height: 16 }]);
   * const controller = new PlatformerController(world.addActor({ x: 0, y: 0, width: 8, height: 8 }));
   * controller.addMove("pound", {
   *   starts: ({ actor, pressed }) => pressed.down && !actor.body.onGround,
   *   tick({ actor, velocity }) {
   *     velocity.x = 0;
   *     velocity.y = 12;
   *     return !actor.body.onGround;
   *   },
   * });
   * controller.setInput({ down: true });
   * world.step();
   * console.log(controller.move); // "pound"
   * ```
   */
  addMove<State = Record<string, unknown>>(name: string, move: PlatformerMove<State>): void {
    const action = "add a move", rules = this.#rules;
    checkType(action, "name", name, "string");
    checkKeys(action, "move", move, ["starts", "tick", "state"]);
    checkType(action, "starts", move.starts, "function");
    checkType(action, "tick", move.tick, "function");
    const slot = rules.moves.find((slot) => slot.name === name);
    if (name === "" || BUILT_IN_MOVES.includes(name) || slot?.move) {
      refuse(action, "name", "new, and neither empty nor that of a built-in move", name, "string");
    }
    if (slot) slot.move = move;
    else setMoves(rules, [...rules.moves, new MoveSlot<unknown>(rules, name, move)]);
  }

  /**
   * Says what is held now, until the next call. The controller finds the presses: each reaches
   * exactly one tick, however short it was.
   */
  setInput(input: PlatformerInput): void {
    this.#rules.buttons.set(input);
  }

  /**
   * Replaces the velocity, for a spring or a knockback. It ends a dash, a climb or a move, and letting go
   * of jump does not shorten it. For `lockTime` seconds the horizontal speed is left as it is.
   */
  launch(velocity: Point, lockTime: number = 0): void {
    checkPoint2("launch", "velocity", velocity);
    this.#rules.launch(velocity, toTicks(checkNonNegative("launch", "lockTime", lockTime)));
  }

  /** Gives back the air jumps and the dashes, as a landing does, and ends a dash's cooldown. */
  refill(): void {
    this.#rules.airJumpsUsed = this.#rules.dashesUsed = this.#rules.cooldownTicks = 0;
  }

  /** Adds a listener, and returns a function that removes it. */
  on<Name extends keyof PlatformerControllerEvents>(
    name: Name,
    listener: (event: PlatformerControllerEvents[Name]) => void,
  ): () => void {
    return this.#events.on(name, listener);
  }

  /** Lets go of the actor, which then falls by its body's own gravity. */
  dispose(): void {
    if (this.#actor.driver !== this.#rules) return;
    this.#rules.interrupt();
    standUp(this.#rules);
    this.#actor.driver = this.#actor.pilot = undefined;
  }
}
