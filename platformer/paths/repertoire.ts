// The manoeuvres that are worth trying from one place.

import type { Atlas } from "./atlas.ts";
import type { Manoeuvre } from "./manoeuvre.ts";
import { type Place, type Pose, SAME_PLACE } from "./spot.ts";

/** Ticks after which a run-up is as long as it is allowed to get. */
const MAX_RUN_TICKS = 600;

/** Part of a jump's height that a character falls before an air jump that is meant to go far. */
const LATE_AIR_JUMP = 0.75;

/** What lies to one side of a place. */
interface Runway {
  readonly side: number;
  /** Each x at which a run that way might jump, nearest first. */
  readonly takeOffs: readonly number[];
  /** Some more, just short of a hazard, where a low ceiling may leave only a few ticks to choose from. */
  readonly earlyTakeOffs: readonly number[];
  /** Whether the run leaves the floor. */
  readonly hasEdge: boolean;
  /** Whether it gets to full speed and beyond with nothing in its way. */
  readonly isOpen: boolean;
}

/** The left and right ends of what a flight is aimed at, as the x of a character that stands there. */
export interface Span {
  readonly left: number;
  readonly right: number;
}

/** Lists manoeuvres from one pose, the plainest first. */
export class Repertoire {
  readonly #atlas: Atlas;
  readonly #from: Pose;
  readonly #runways: readonly Runway[];
  /** A full jump on the spot, from which the others differ. */
  readonly #plain: Manoeuvre;
  readonly #canDropThrough: boolean;

  constructor(atlas: Atlas, from: Pose) {
    this.#atlas = atlas;
    this.#from = from;
    this.#runways = [-1, 1].map((side) => this.#survey(side));
    this.#plain = jumpFrom(from, atlas.physique.feel.runSpeed);
    this.#canDropThrough = atlas.physique.feel.dropThrough && !from.isClimbing &&
      !atlas.terrain.hasSolidFloor(from);
  }

  /** Flights that hold one direction until they land. Between them they show what is in range. */
  *scouts(): Generator<Manoeuvre> {
    const { airJumps, feel } = this.#atlas.physique, from = this.#from;
    const plain: Manoeuvre = { ...this.#plain, turn: "fallen" };
    for (const { side, hasEdge } of this.#runways) {
      const viaX = side * Infinity;
      if (hasEdge) yield { ...plain, takeOff: "none", viaX };
      const brinkX = this.#brinkX(side);
      if (brinkX === undefined) continue;
      const drop: Manoeuvre = { ...plain, takeOff: "none", viaX: brinkX };
      yield drop;
      // To fall into a hole of its own width it must be slow enough to stop in the air.
      const speed = Math.max(feel.acceleration, feel.deceleration) * feel.airControl;
      if (speed > 0 && this.#atlas.terrain.isSnug(from, side)) yield { ...drop, speed };
    }
    if (this.#canDropThrough) yield { ...plain, takeOff: "dropThrough" };
    const late = from.y + LATE_AIR_JUMP * feel.jumpHeight;
    for (const airJumpY of airJumps > 0 ? [Infinity, -Infinity, late] : [Infinity]) {
      // On open floor one jump straight up stands for the two from rest that go sideways.
      if (this.#runways.some(({ isOpen }) => isOpen)) yield { ...plain, airJumpY };
      for (const { side, takeOffs, isOpen } of this.#runways) {
        for (const takeOffX of isOpen ? takeOffs : [...takeOffs, from.x]) {
          yield { ...plain, takeOffX, viaX: side * Infinity, airJumpY };
        }
      }
    }
  }

  /** Flights that steer for `target`, which is part of `span`. */
  *aimedAt(target: Place, span: Span): Generator<Manoeuvre> {
    const { airJumps, feel } = this.#atlas.physique, level = target.y + SAME_PLACE;
    const late = level + LATE_AIR_JUMP * feel.jumpHeight;
    if (target.y > this.#from.y) yield* this.#drops(target);
    for (const airJumpY of airJumps > 0 ? [level, late] : [Infinity]) {
      yield* this.#jumps(target, { ...this.#plain, airJumpY });
      yield* this.#detours(target, span, { ...this.#plain, airJumpY });
    }
  }

  /** Steps off an edge or through the floor, and steers at once or after half the fall. */
  *#drops(target: Place): Generator<Manoeuvre> {
    const from = this.#from, { height } = this.#atlas.physique, halfway = (from.y + target.y) / 2;
    for (const turnY of halfway > from.y + height ? [from.y, halfway] : [from.y]) {
      const drop: Manoeuvre = { ...this.#plain, takeOff: "none", turn: "fallen", turnY };
      if (this.#canDropThrough) yield { ...drop, takeOff: "dropThrough" };
      for (const { side, hasEdge } of this.#runways) {
        const viaX = this.#brinkX(side), isAhead = (target.x - from.x) * side > 0;
        if (viaX !== undefined) yield { ...drop, viaX };
        if (hasEdge && isAhead) yield { ...drop, viaX: side * Infinity };
      }
    }
  }

  /** Jumps straight at the target, from rest and on the run, high and low. */
  *#jumps(target: Place, plain: Manoeuvre): Generator<Manoeuvre> {
    const from = this.#from, { physique } = this.#atlas, { feel, tuning, width } = physique;
    const { takeOffs, earlyTakeOffs, side } = this.#runways[target.x < from.x ? 0 : 1];
    const drop = target.y - from.y;
    const ticks = physique.flightTicks(drop), riseTicks = tuning.jumpSpeed / tuning.gravity;
    const range = feel.runSpeed * (ticks + physique.airJumps * physique.flightTicks(0));
    const holds = [Infinity];
    if (feel.jumpCut < 1 && -drop < 0.7 * feel.jumpHeight) holds.push(Math.ceil(riseTicks / 4));
    if (feel.jumpCut < 1 && -drop < 0.4 * feel.jumpHeight) holds.push(1);
    const steersWell = feel.acceleration * feel.airControl * riseTicks >= feel.runSpeed;
    for (const takeOffX of [from.x, ...takeOffs, ...earlyTakeOffs]) {
      const distance = (target.x - takeOffX) * side;
      if (distance < 0 || distance > 1.25 * range + 3 * width) continue;
      for (const holdTicks of holds) yield { ...plain, takeOffX, holdTicks };
      if (steersWell || takeOffX === from.x) continue;
      // With little say in the air, the speed of the run-up has to decide where it lands.
      const speed = Math.min(feel.runSpeed, distance / ticks), viaX = side * Infinity;
      yield { ...plain, takeOffX, speed, viaX, turn: "fallen" };
    }
  }

  /** Rises clear of the target before steering onto it: on the spot, or round one of its ends. */
  *#detours(target: Place, { left, right }: Span, plain: Manoeuvre): Generator<Manoeuvre> {
    const from = this.#from, { toehold, spacing } = this.#atlas.physique;
    if (target.y >= from.y) return;
    yield { ...plain, turnY: target.y };
    for (const viaX of [left - 2 * toehold, right + 2 * toehold]) {
      if (Math.abs(viaX - from.x) <= 2 * spacing) yield { ...plain, viaX, turnY: target.y };
    }
  }

  /** The x just past the edge of the floor, if the place is at one. */
  #brinkX(side: number): number | undefined {
    const from = this.#from, { terrain, physique } = this.#atlas;
    if (from.isClimbing || !terrain.isBrink(from, side)) return undefined;
    return from.x + side * physique.toehold;
  }

  /** Runs to one side until a little past full speed, and notes where a jump could begin. */
  #survey(side: number): Runway {
    const { standIn, physique: { feel, tuning, spacing } } = this.#atlas, { actor } = standIn;
    if (this.#from.isClimbing) {
      return { side, takeOffs: [], earlyTakeOffs: [], hasEdge: true, isOpen: false };
    }
    standIn.start(this.#from);
    const track: number[] = [];
    let fullSpeedX: number | undefined, airTicks = 0, isOpen = false;
    while (standIn.ticks < MAX_RUN_TICKS && airTicks < Math.max(1, tuning.coyoteTicks)) {
      const { x } = actor;
      standIn.tick(side, 0);
      if (standIn.isHurt || (actor.x - x) * side <= SAME_PLACE) break;
      track.push(actor.x);
      airTicks = actor.body.onGround ? 0 : airTicks + 1;
      if (airTicks > 0) continue;
      if (Math.abs(actor.velocity.x) >= feel.runSpeed) fullSpeedX ??= actor.x;
      isOpen = fullSpeedX !== undefined && (actor.x - fullSpeedX) * side > spacing;
      if (isOpen) break;
    }
    const onGround = track.slice(0, track.length - airTicks), hasEdge = airTicks > 0;
    const takeOffs = [
      fullSpeedX ?? (hasEdge ? undefined : onGround[onGround.length >> 1]),
      hasEdge || standIn.isHurt ? onGround.at(-1) : undefined,
      hasEdge && tuning.coyoteTicks > 0 ? track.at(-1) : undefined,
    ];
    const early = standIn.isHurt ? [-3, -5, -8].map((ticks) => onGround.at(ticks)) : [];
    return { side, takeOffs: distinct(takeOffs), earlyTakeOffs: distinct(early), hasEdge, isOpen };
  }
}

function distinct(xs: readonly (number | undefined)[]): number[] {
  return [...new Set(xs)].filter((x) => x !== undefined);
}

/** A full jump from where it is, which steers for its target from the start. */
export function jumpFrom({ x }: Place, speed: number): Manoeuvre {
  return {
    takeOff: "jump",
    takeOffX: x,
    speed,
    holdTicks: Infinity,
    viaX: x,
    turn: "risen",
    turnY: Infinity,
    airJumpY: Infinity,
  };
}
