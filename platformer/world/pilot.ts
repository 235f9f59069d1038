import type { Actor } from "./actor.ts";

/** What gives a controller its input in place of a player: the follower of a jump path. */
export interface Pilot {
  /** The actor that it chases. */
  readonly target: Actor | undefined;
  /** Sets the controller's input. It is called after the `tick` listeners, before any actor moves. */
  steer(): void;
  /** Its state, as JSON that is never changed afterwards. */
  save(): unknown;
  /** Returns to a state that `save` gave. */
  load(saved: unknown): void;
}

/** Makes pilots from stored bytes. */
export interface PilotReader {
  /** Throws unless `saved` could have come from `Pilot.save`. */
  check(saved: unknown): void;
  /** A pilot in that state. `actor.pilot` is still the old one, which it may reuse. */
  resume(actor: Actor, saved: unknown, target: Actor | undefined): Pilot;
}

/** A `JumpGraph` sets the reader, so that snapshots need not import the planner. */
export const pilots: { reader?: PilotReader } = {};
