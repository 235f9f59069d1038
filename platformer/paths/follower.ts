import type { PlatformerController } from "../character/controller.ts";
import type { PlatformerInput } from "../character/input.ts";
import { boxesOverlap, type Point } from "../rect.ts";
import type { Actor } from "../world/actor.ts";
import type { Pilot, PilotReader } from "../world/pilot.ts";
import type { Atlas } from "./atlas.ts";
import { atlasFor } from "./atlases.ts";
import { type Goal, standingAt, touching } from "./goals.ts";
import { type Script, stillWorks, writeRescue, writeScript } from "./script.ts";
import { costOf, search } from "./search.ts";
import { type Link, type Pose, SAME_PLACE } from "./spot.ts";
import { DOWN, giveInput, HOLD, PRESS, RECORD_SIZE, UP } from "./stand_in.ts";
import { stickFor, tiltToward } from "./steering.ts";
import { type JumpFollowerStatus, readTrip, type Trip } from "./trip.ts";

/** A character on its way. It has the controller's input until its status is final. */
export interface JumpFollower {
  /** `"blocked"` means that there is no way, or that something keeps it from getting any nearer. */
  readonly status: JumpFollowerStatus;
  /** Lets go of every button and ends the trip, unless that has ended. */
  cancel(): void;
}

/** Setbacks without getting any nearer after which it gives up: two seconds of pushing at a door. */
const MAX_SETBACKS = 120;

/** What a tick of braking counts as. On ice a stop may take many seconds. */
const BRAKING_SETBACK = 1 / 8;

/** Least ticks between two plans for a target that keeps moving. */
const CHASE_TICKS = 8;

/** Plays scripts on a controller, and writes a new one whenever the last ends or stops being true. */
export class PathPilot implements JumpFollower, Pilot {
  readonly target: Actor | undefined;
  readonly #actor: Actor;
  #trip: Trip;
  // The rest are caches and scratch.
  #atlas: Atlas | undefined;
  #feel: object | undefined;
  /** The last script that was seen to work, and the version of the map on which it did. */
  #checked: Script | undefined;
  #checkedVersion = 0;
  readonly #input: PlatformerInput = { x: 0, y: 0, jump: false };

  constructor(actor: Actor, trip: Trip, target?: Actor) {
    actor.stage.hasHadPilots = true;
    this.#actor = actor;
    this.#trip = trip;
    this.target = target;
  }

  get status(): JumpFollowerStatus {
    const { status } = this.#trip, actor = this.#actor;
    return status === "walking" && (actor.pilot !== this || actor.isRemoved) ? "cancelled" : status;
  }

  cancel(): void {
    if (this.status === "walking") this.#end("cancelled");
  }

  save(): Trip {
    return { ...this.#trip };
  }

  load(saved: unknown): void {
    this.#trip = { ...saved as Trip };
  }

  steer(): void {
    if (this.#trip.status !== "walking") return;
    if (this.target?.isRemoved) return this.#end("blocked");
    if (!this.#controller.enabled) return this.#setScript(null);
    this.#review();
    this.#play();
  }

  /** Ends the trip or replaces its script, if what has happened since the last tick calls for that. */
  #review(): void {
    const trip = this.#trip, actor = this.#actor;
    const atlas = this.#currentAtlas(), isInMove = this.#controller.move !== null;
    const isHeld = !isInMove &&
      (actor.body.onGround && actor.velocity.y >= 0 || actor.driver!.isClimbing);
    const isOnScript = this.#isOnScript(isHeld || isInMove ? SAME_PLACE : actor.width / 4);
    const isOver = !trip.script || trip.played * RECORD_SIZE === trip.script.records.length;
    const hasGoalMoved = (isHeld || isInMove && isOver) && (isOver || trip.played >= CHASE_TICKS) &&
      this.#track(atlas);
    if (this.#hasArrived(isHeld, isOnScript && isOver && !hasGoalMoved)) {
      return this.#end("arrived");
    }

    if (trip.script && !isOnScript) trip.setbacks++;
    if (isInMove) {
      if (isOver || !isOnScript) this.#improvise(atlas);
    } else if (!isHeld) {
      if (isOver || !isOnScript) this.#rescue(atlas, isOver);
    } else if (isOver || !isOnScript || !this.#stillWorks(atlas)) this.#plan(atlas);
    else if (hasGoalMoved || trip.played === trip.script!.landing) {
      this.#improve(atlas, hasGoalMoved);
    }
    if (trip.status === "walking" && trip.setbacks > MAX_SETBACKS) this.#end("blocked");
  }

  /** Gives the next input of the script, if there is one. */
  #play(): void {
    const trip = this.#trip;
    if (!trip.script) return;
    const { records } = trip.script, at = trip.played * RECORD_SIZE;
    if (at === records.length) return this.#give(0, 0);
    trip.played++;
    this.#give(records[at], records[at + 1]);
  }

  get #controller(): PlatformerController {
    return this.#actor.controller!;
  }

  get #pose(): Pose {
    const { x, y, velocity, driver } = this.#actor;
    return { x, y, isClimbing: driver!.isClimbing, speedX: velocity.x, speedY: velocity.y };
  }

  /** The atlas for the character as it now is, which need not be as it was when it set out. */
  #currentAtlas(): Atlas {
    const { width, stage, driver } = this.#actor, feel = this.#controller.options;
    const height = driver!.standingHeight || this.#actor.height;
    const known = this.#atlas?.physique;
    if (feel !== this.#feel || known!.width !== width || known!.height !== height) {
      this.#atlas = atlasFor(stage.store, width, height, feel, stage.move.maxSlope);
      this.#feel = feel;
      this.#checked = undefined;
    }
    this.#atlas!.catchUp();
    return this.#atlas!;
  }

  /** Whether it is where the script said that it would be. */
  #isOnScript(tolerance: number): boolean {
    const { script, played } = this.#trip, { x, y } = this.#actor;
    if (!script) return false;
    const at = played * RECORD_SIZE;
    const wantedX = played > 0 ? script.records[at - 2] : script.start.x;
    const wantedY = played > 0 ? script.records[at - 1] : script.start.y;
    return Math.abs(x - wantedX) <= tolerance && Math.abs(y - wantedY) <= tolerance;
  }

  #stillWorks(atlas: Atlas): boolean {
    const script = this.#trip.script!, { version } = this.#actor.stage.level;
    if (script === this.#checked && version === this.#checkedVersion) return true;
    if (!stillWorks(atlas, script)) return false;
    this.#checked = script;
    this.#checkedVersion = version;
    return true;
  }

  #hasArrived(isHeld: boolean, hasFinishedScript: boolean): boolean {
    const { box, script, setbacks } = this.#trip, actor = this.#actor, { target } = this;
    // It stops properly at a target that stands still, which may be at the edge of a pit.
    if (target) {
      const isHurried = target.velocity.x !== 0 || Math.abs(actor.velocity.x) <= SAME_PLACE;
      return (box !== null || this.#controller.move === "swim" || isHeld && isHurried) &&
        boxesOverlap(actor, target);
    }
    if (box && boxesOverlap(actor, box)) return true;
    if (!script?.isLast) return false;
    // Wind or a conveyor may never let it come to rest.
    const miss = Math.abs(actor.x - script.end.x) + Math.abs(actor.y - script.end.y);
    return hasFinishedScript ||
      !box && isHeld && setbacks > MAX_SETBACKS / 4 && miss < actor.width / 2;
  }

  /** Moves the goal to the target, unless that is in flight or has hardly moved. Returns whether it did. */
  #track(atlas: Atlas): boolean {
    const trip = this.#trip, { target } = this;
    if (!target || isFalling(target)) return false;
    const { x, y, width, height } = target,
      feet = feetOf(target),
      old = trip.feet,
      { physique } = atlas;
    const floor = target.body.onGround ? atlas.floorBeneath(feet) : undefined;
    // One on a ladder, on a crate or over an edge has no floor to share, and has to be touched.
    const sharesFloor = floor !== undefined && floor.y + physique.height / 2 < feet.y;
    const shift = old ? Math.abs(feet.x - old.x) + Math.abs(feet.y - old.y) : Infinity;
    const slack = Math.min(physique.width, physique.height, width, height) / 4;
    if (shift < slack && sharesFloor === (trip.box === null)) return false;
    trip.feet = feet;
    // This much smaller, the box stays inside the target until the next such move.
    trip.box = sharesFloor
      ? null
      : { x: x + slack, y: y + slack, width: width - 2 * slack, height: height - 2 * slack };
    trip.leastCost = Number.MAX_VALUE;
    return true;
  }

  #goal(atlas: Atlas): Goal | undefined {
    const { feet, box } = this.#trip;
    if (box) return touching(atlas, box, this.target !== undefined);
    const place = feet && atlas.floorBeneath(feet);
    return place ? standingAt(atlas, place) : undefined;
  }

  /** Finds a new script, having none that is any good. */
  #plan(atlas: Atlas): void {
    const trip = this.#trip, pose = this.#pose;
    this.#setScript(null);
    // A target that has been in the air since the chase began is waited for.
    if (!trip.feet && !trip.box) return this.#give(0, 0);
    const goal = this.#goal(atlas);
    if (!goal) return this.#end("blocked");
    if (!pose.isClimbing && !atlas.terrain.canStand(pose.x, pose.y)) {
      return this.#improvise(atlas);
    }

    const strides = atlas.findStrides(pose),
      isStill = pose.isClimbing || Math.abs(pose.speedX) <= SAME_PLACE;
    if (this.#adopt(atlas, search(atlas, pose, strides, goal), Infinity)) return;
    if (!isStill) {
      trip.setbacks += BRAKING_SETBACK;
      return this.#head(atlas, pose.x, 0);
    }
    // What was learnt at the nearest spot does not hold here, so it looks for ways of its own.
    const own = [...atlas.findFlights(pose), ...strides.filter(({ ticks }) => ticks > SAME_PLACE)];
    trip.setbacks++;
    if (!this.#adopt(atlas, search(atlas, pose, own, goal), Infinity)) this.#end("blocked");
  }

  /** Changes to a script that does not stop first, if there is one that gets further. */
  #improve(atlas: Atlas, hasGoalMoved: boolean): void {
    const goal = this.#goal(atlas), pose = this.#pose, trip = this.#trip, script = trip.script!;
    const links = goal && search(atlas, pose, atlas.findStrides(pose), goal);
    if (this.#adopt(atlas, links, hasGoalMoved ? Infinity : script.costLeft) || !hasGoalMoved) {
      return;
    }
    trip.script = { ...script, isLast: false, costLeft: Number.MAX_VALUE };
  }

  /** Takes up the beginning of a path, if that can be done from here and leaves less than `limit`. */
  #adopt(atlas: Atlas, links: readonly Link[] | undefined, limit: number): boolean {
    const trip = this.#trip;
    const script = links && writeScript(atlas, this.#pose, links, trip.box ?? undefined);
    if (!script || script.costLeft >= limit && !script.isLast) return false;
    this.#noteProgress(links);
    this.#setScript(script);
    return true;
  }

  #noteProgress(links: readonly Link[]): void {
    const trip = this.#trip, cost = links.reduce((sum, link) => sum + costOf(link), 0);
    if (cost > trip.leastCost - 1) return;
    // The first plan for a goal is no progress, or a chaser at a shut door would never give up.
    if (trip.leastCost < Number.MAX_VALUE) trip.setbacks = 0;
    trip.leastCost = cost;
  }

  /** In the air and off its script: makes for a safe landing, or else keeps to the old inputs. */
  #rescue(atlas: Atlas, isOver: boolean): void {
    const trip = this.#trip, { script, played } = trip;
    const wasHeld = !isOver && played > 0 &&
      script!.records[played * RECORD_SIZE - 3] & (HOLD | PRESS);
    // Letting go of jump would cut the jump short, and the stand-in cannot be put into mid-jump.
    if (wasHeld && this.#actor.velocity.y < 0) return;
    const end = script?.end ?? this.#lookAhead(atlas)?.to;
    const rescue = writeRescue(atlas, this.#pose, end, this.#controller.airJumpsLeft);
    if (rescue || isOver) this.#setScript(rescue ?? null);
    if (trip.script) return;
    trip.setbacks++;
    this.#give(0, 0);
  }

  /**
   * Where no script can be written, as on a crate or in water: heads the way that the floor below
   * leads, one tick at a time.
   */
  #improvise(atlas: Atlas): void {
    const trip = this.#trip, { x, y, width, body } = this.#actor, { move } = this.#controller;
    this.#setScript(null);
    trip.setbacks++;
    if (move === "ledgeGrab") return this.#give(0, UP);
    const next = this.#lookAhead(atlas);
    if (!next || move !== "swim") return this.#head(atlas, next?.to.x ?? x, 0);
    // It cannot stand still under water, so near enough has to do.
    const isThere = Math.abs(next.to.x - x) + Math.abs(next.to.y - y) < width / 4;
    if (isThere && !this.target) return this.#end("arrived");
    const isStopped = body.onWallLeft || body.onWallRight;
    this.#head(atlas, next.to.x, next.to.y < y || isStopped ? HOLD : DOWN);
  }

  /** The first link that ends well to one side, or else the last, of the path from the floor below. */
  #lookAhead(atlas: Atlas): Link | undefined {
    const { x, width } = this.#actor, goal = this.#goal(atlas);
    const floor = goal && atlas.floorBeneath(feetOf(this.#actor));
    const links = floor && search(atlas, floor, atlas.findStrides(floor), goal);
    if (!links) return undefined;
    this.#noteProgress(links);
    return links.find(({ to }) => Math.abs(to.x - x) > width) ?? links.at(-1);
  }

  /** Steers for `x` on this tick, with no script. */
  #head({ physique: { feel } }: Atlas, x: number, buttons: number): void {
    const actor = this.#actor,
      tilt = tiltToward(x - actor.x, actor.velocity.x, feel.runSpeed, 1, feel);
    this.#give(stickFor(tilt, feel), buttons);
  }

  #setScript(script: Script | null): void {
    this.#trip.script = script;
    this.#trip.played = 0;
    this.#checked = script ?? undefined;
    this.#checkedVersion = this.#actor.stage.level.version;
  }

  #give(stick: number, buttons: number): void {
    giveInput(this.#controller, stick, buttons, this.#input);
  }

  #end(status: JumpFollowerStatus): void {
    this.#trip.status = status;
    this.#setScript(null);
    this.#give(0, 0);
  }
}

/** Brings followers back from stored bytes. */
export const FOLLOWER_READER: PilotReader = {
  check: readTrip,
  resume(actor, saved, target) {
    const { pilot } = actor, trip = readTrip(saved);
    if (!(pilot instanceof PathPilot && pilot.target === target)) {
      return new PathPilot(actor, trip, target);
    }
    pilot.load(trip);
    return pilot;
  },
};

/** Whether an actor is in the air and will come down, as one that climbs or flies will not. */
function isFalling({ body, driver }: Actor): boolean {
  if (body.onGround || !body.gravityEnabled) return false;
  return driver ? !driver.isClimbing : body.gravity > 0;
}

function feetOf({ x, y, width, height }: Actor): Point {
  return { x: x + width / 2, y: y + height };
}
