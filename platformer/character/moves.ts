// Moves that take over a controller's velocity: the game's own, swimming and the ledge grab.

import { copyData } from "../plain_data.ts";
import type { Point } from "../rect.ts";
import type { Actor } from "../world/actor.ts";
import type { PlatformerActor } from "../world/types.ts";
import type { PlatformerController } from "./controller.ts";
import type { PlatformerInput } from "./input.ts";
import type { MovementRules } from "./rules.ts";

/** What a move sees and changes. Each controller has one for each of its moves. */
export interface PlatformerMoveContext<State = Record<string, unknown>> {
  /** The controller that has the move. */
  readonly controller: PlatformerController;
  /** Its actor. */
  readonly actor: PlatformerActor;
  /** The actor's velocity, in pixels per tick. While the move is under way nothing else sets it. */
  readonly velocity: Point;
  /** What is held in this tick. The directions and `x` and `y` each cover both keys and stick. */
  readonly held: Readonly<Required<PlatformerInput>>;
  /** What has been pressed since the last tick. */
  readonly pressed: Readonly<Required<Omit<PlatformerInput, "x" | "y">>>;
  /** How many ticks of the move have gone by: 0 in its first. */
  readonly ticks: number;
  /** The move's own memory, which lasts from one use to the next and which a snapshot keeps. */
  state: State;
}

/** A move of the game's own: a glide, a ground pound, a jet pack. */
export interface PlatformerMove<State = Record<string, unknown>> {
  /** What `state` starts as: arrays and plain objects, which are copied. By default it is `{}`. */
  state?: State;
  /** Whether the move begins now. It is asked on each tick on which no move is under way. */
  starts(context: PlatformerMoveContext<State>): boolean;
  /**
   * Sets the velocity for one tick, from that on which the move starts. No gravity is added. It
   * returns true to go on, or false if this tick is the last.
   */
  tick(context: PlatformerMoveContext<State>): boolean;
}

/** One move of one controller. */
export class MoveSlot<State = unknown> implements PlatformerMoveContext<State> {
  readonly name: string;
  /** It is missing after a restore from bytes, until the game adds the move again. */
  move: PlatformerMove<State> | undefined;
  state: State;
  /** Whether it was added before the world's first update, snapshot or restore. */
  readonly isSetUp: boolean;
  readonly #rules: MovementRules;

  constructor(rules: MovementRules, name: string, move?: PlatformerMove<State>) {
    this.#rules = rules;
    this.name = name;
    this.move = move;
    this.state = this.firstState();
    this.isSetUp = !rules.actor.stage.setUp;
  }

  get rules(): MovementRules {
    return this.#rules;
  }

  get controller(): PlatformerController {
    return this.#rules.controller;
  }

  get actor(): Actor {
    return this.#rules.actor;
  }

  get velocity(): Point {
    return this.actor.velocity;
  }

  get held(): PlatformerMoveContext["held"] {
    return this.#rules.buttons.describeHeld();
  }

  get pressed(): PlatformerMoveContext["pressed"] {
    return this.#rules.buttons.describePressed();
  }

  get ticks(): number {
    return this.#rules.move === this ? this.#rules.moveTicks : 0;
  }

  /** A fresh copy of what `state` starts as. */
  firstState(): State {
    return this.move?.state === undefined ? {} as State : copyData(this.move.state);
  }
}
