// A character at rest between calls: one row of numbers, and a few references. That is all of its
// state. To move it, it is loaded into one of the two steps that the characters of a world share.
// What a step reads or writes only once stays in the row, behind an accessor.

import { cos, sin } from "../core/math.ts";
import type { Vector3 } from "../core/three.ts";
import { CONTACT_GAP } from "../core/tolerances.ts";
import type { Body, Part } from "../grid/body.ts";
import type { ObstacleFilter } from "../grid/types.ts";
import type { PhysicsProfile } from "../grid/walking/profiles.ts";
import type { World } from "../grid/world.ts";
import type { Pose } from "../hitboxes/kernel/piece.ts";
import { Announcer } from "./announcer.ts";
import type { CharacterController } from "./character_controller.ts";
import type { Feet } from "./feet.ts";
import type { Characters } from "./registry.ts";
import { liveState, type Vectors } from "./state.ts";
import type { Step } from "./step.ts";
import type { Follower } from "./trips/follower.ts";
import type { Settlement } from "./trips/settling.ts";
import type { KinematicState } from "./types.ts";

// The columns of a row. A vector takes three, and the accessors and the fields of `Slider` say what
// each means.
const POSITION = 0, VELOCITY = 3, HEIGHT = 6, FLAGS = 7, ROTATION = 8, HEADING = 9, DT = 10;
const MAX_GRADIENT = 11, SEEN = 12, ACCELERATION = 13, DRIFT = 16, NORMAL = 19, SINK = 22, LAG = 23;
const ANCHOR = 24, CARRIED = 30, LEAD = 34, UPDATED_AT = 37, FACE = 38;

const WIDTH = 40;

/** Numbers in a row. V8 fetches an exported constant at each use, so this file has its own. */
export const ROW: number = WIDTH;

// The bits of FLAGS.
const AIRBORNE = 1, WEDGED = 2, CARRIED_SINCE = 4, AFFECTED = 8, DRIFTING = 16, CRUSHED = 32;
const FALLEN = 64;
const SELDOM = AIRBORNE | CARRIED_SINCE | DRIFTING;

/**
 * What the bytes of a snapshot call each part of a row. The rest follows from these: the steepest
 * gradient from the profile, and the anchor's sine and cosine from its rotation.
 */
export function rowLayout() {
  return {
    vectors: {
      soles: [POSITION, 3],
      velocity: [VELOCITY, 3],
      acceleration: [ACCELERATION, 3],
      groundVelocity: [DRIFT, 3],
      groundNormal: [NORMAL, 3],
      groundPose: [ANCHOR, 4],
      carried: [CARRIED, 4],
      shoved: [LEAD, 3],
      ladderFace: [FACE, 2],
    },
    numbers: {
      height: HEIGHT,
      rotation: ROTATION,
      heading: HEADING,
      lastDt: DT,
      feetSink: SINK,
      feetLag: LAG,
    },
    clocks: { lookedAt: SEEN, updatedAt: UPDATED_AT },
    flags: {
      isAirborne: AIRBORNE,
      isWedged: WEDGED,
      wasCarried: CARRIED_SINCE,
      wasAffected: AFFECTED,
      isDrifting: DRIFTING,
      isCrushed: CRUSHED,
      hasFallen: FALLEN,
    },
    flagsAt: FLAGS,
  } as const;
}

const NO_VISITS: readonly Body[] = [];

/** The state behind a `CharacterController`. */
export class Character {
  /** The world's array, or its own while it is out of the world, and the number of its row there. */
  rows: Float64Array = new Float64Array(WIDTH);
  seat = 0;
  profile: PhysicsProfile;
  /** A profile whose size it has had no room to take yet. */
  wanted: PhysicsProfile | null = null;
  /** The ladder that it is on. */
  ladder: Body | null = null;
  /** What was last found under it. */
  floor: Part | null = null;
  /** A trigger of each thing that it is in. The array is replaced, never changed. */
  visits: readonly Body[] = NO_VISITS;
  trip: Follower | null = null;
  /** A trip that has left it to `onLink`. It may be on another trip meanwhile. */
  pausedTrip: Follower | null = null;
  /** Where it has arrived, until it is sent, steered or carried off. */
  settled: Settlement | null = null;
  readonly filter: ObstacleFilter;
  readonly isSolid: boolean;

  readonly characters: Characters;
  readonly controller: CharacterController;
  /** Names it in the bytes of a snapshot. */
  serial = 0;
  /** Its place in the broad phase of solid characters, or −1. */
  slot = -1;
  /** See `order`. */
  rank = 0;
  /** These are made on first use. */
  announcer: Announcer | null = null;
  vectors: Vectors | null = null;
  #state: KinematicState | null = null;

  constructor(
    characters: Characters,
    controller: CharacterController,
    profile: PhysicsProfile,
    filter: ObstacleFilter,
    isSolid: boolean,
  ) {
    this.characters = characters;
    this.controller = controller;
    this.profile = profile;
    this.filter = filter;
    this.isSolid = isSolid;
    const step = this.load();
    step.mover.setProfile(profile);
    this.save(step);
  }

  /** Where its row starts. The mask spares V8 a check for overflow at each column. */
  get at(): number {
    return (this.seat & 0xffffff) * WIDTH;
  }

  get world(): World {
    return this.characters.world;
  }

  /** False before it has entered its world, and once it is disposed. */
  get isPresent(): boolean {
    return this.rows === this.characters.rows;
  }

  /** How many of the characters now in its world entered that before it. This breaks ties. */
  get order(): number {
    this.characters.renumber();
    return this.rank;
  }

  /** Where its soles are. */
  get x(): number {
    return this.rows[this.at + POSITION];
  }
  get y(): number {
    return this.rows[this.at + POSITION + 1];
  }
  get z(): number {
    return this.rows[this.at + POSITION + 2];
  }

  get vx(): number {
    return this.rows[this.at + VELOCITY];
  }
  get vz(): number {
    return this.rows[this.at + VELOCITY + 2];
  }

  /** As a walker has it: with the gap that it keeps. */
  get radius(): number {
    return this.profile.character.radius + CONTACT_GAP;
  }
  get height(): number {
    return this.rows[this.at + HEIGHT];
  }

  get rotation(): number {
    return this.rows[this.at + ROTATION];
  }
  set rotation(angle: number) {
    this.rows[this.at + ROTATION] = angle;
  }
  get heading(): number {
    return this.rows[this.at + HEADING];
  }
  set heading(angle: number) {
    this.rows[this.at + HEADING] = angle;
  }

  /** The change of its velocity over the last update, in m/s². */
  set accelerationX(value: number) {
    this.rows[this.at + ACCELERATION] = value;
  }
  set accelerationY(value: number) {
    this.rows[this.at + ACCELERATION + 1] = value;
  }
  set accelerationZ(value: number) {
    this.rows[this.at + ACCELERATION + 2] = value;
  }

  /** The world's clock when it last looked at the world. */
  get seen(): number {
    return this.rows[this.at + SEEN];
  }
  /** The world's clock at the end of its last update. Later moves of obstacles are this frame's. */
  get updatedAt(): number {
    return this.rows[this.at + UPDATED_AT];
  }
  set updatedAt(clock: number) {
    this.rows[this.at + UPDATED_AT] = clock;
  }

  /** See `Feet`. */
  get sink(): number {
    return this.rows[this.at + SINK];
  }
  get lag(): number {
    return this.rows[this.at + LAG];
  }
  set lag(height: number) {
    this.rows[this.at + LAG] = height;
  }

  get isAirborne(): boolean {
    return (this.rows[this.at + FLAGS] & AIRBORNE) !== 0;
  }
  get isGrounded(): boolean {
    return (this.rows[this.at + FLAGS] & (AIRBORNE | WEDGED)) !== AIRBORNE;
  }
  get isCrouching(): boolean {
    return this.height < this.profile.character.height;
  }

  /** The body that carries it if it moves. */
  get ground(): Body | null {
    return this.ladder ?? (this.floor && !this.isAirborne ? this.floor.owner : null);
  }

  getState(): KinematicState {
    return this.#state ??= liveState(this);
  }

  /** Its announcer, for adding to. */
  listeners(): Announcer {
    return this.announcer ??= new Announcer();
  }

  /** Calls the user's code with what has happened to it. No step may be in use. */
  announce(): void {
    if (!this.announcer) return;
    this.characters.announcing++;
    try {
      this.announcer.announce(!this.isPresent);
    } finally {
      this.characters.announcing--;
    }
  }

  /** Puts it into a step, in place of whoever was there. */
  load(step: Step = this.characters.step): Step {
    const { rows, at, profile, characters } = this, { mover, rider } = step, { near } = mover;
    const flags = rows[at + FLAGS];
    mover.character = this;
    mover.profile = profile;
    mover.floor = this.floor;
    mover.climber.ladder = this.ladder;
    near.filter = this.filter;
    mover.seat = rows === characters.rows ? this.seat : -1;
    characters.neighbours.recall(mover.seat, near);
    mover.radius = profile.character.radius + CONTACT_GAP;
    mover.stepHeight = profile.collision.stepHeight;
    mover.isAirborne = (flags & AIRBORNE) !== 0;
    mover.isWedged = (flags & WEDGED) !== 0;
    rider.wasCarried = (flags & CARRIED_SINCE) !== 0;
    rider.wasAffected = (flags & AFFECTED) !== 0;
    rider.isDrifting = (flags & DRIFTING) !== 0;
    rider.isCrushed = (flags & CRUSHED) !== 0;
    step.hasFallen = (flags & FALLEN) !== 0;
    mover.x = rows[at + POSITION];
    mover.y = rows[at + POSITION + 1];
    mover.z = rows[at + POSITION + 2];
    mover.vx = rows[at + VELOCITY];
    mover.vy = rows[at + VELOCITY + 1];
    mover.vz = rows[at + VELOCITY + 2];
    mover.height = rows[at + HEIGHT];
    mover.dt = rows[at + DT];
    mover.maxGradient = rows[at + MAX_GRADIENT];
    mover.driftX =
      mover.driftY =
      mover.driftZ =
      mover.leadX =
      mover.leadY =
      mover.leadZ =
        0;
    if ((flags & SELDOM) !== 0 || this.ladder !== null) this.#loadRest(step);
    mover.triggers.skip();
    return step;
  }

  /** What matters only in the air, on a ride or on a ladder. */
  #loadRest({ mover, rider }: Step): void {
    const { rows, at } = this, { carried } = rider;
    mover.driftX = rows[at + DRIFT];
    mover.driftY = rows[at + DRIFT + 1];
    mover.driftZ = rows[at + DRIFT + 2];
    if (rider.wasCarried) {
      carried.x = rows[at + CARRIED];
      carried.y = rows[at + CARRIED + 1];
      carried.z = rows[at + CARRIED + 2];
      carried.rotation = rows[at + CARRIED + 3];
    }
    if (mover.isAirborne) {
      mover.leadX = rows[at + LEAD];
      mover.leadY = rows[at + LEAD + 1];
      mover.leadZ = rows[at + LEAD + 2];
    }
    if (this.ladder) {
      mover.climber.localX = rows[at + FACE];
      mover.climber.localZ = rows[at + FACE + 1];
    }
  }

  /** Reads the pose that its ground had when it last looked. */
  loadAnchor(anchor: Pose): void {
    const rows = this.rows, at = this.at + ANCHOR;
    anchor.x = rows[at];
    anchor.y = rows[at + 1];
    anchor.z = rows[at + 2];
    anchor.rotation = rows[at + 3];
    anchor.sin = rows[at + 4];
    anchor.cos = rows[at + 5];
  }

  /** Fills in the columns that the bytes of a snapshot leave out. */
  complete(): void {
    const { rows, at } = this, { mover } = this.load();
    mover.setProfile(this.profile);
    rows[at + MAX_GRADIENT] = mover.maxGradient;
    rows[at + ANCHOR + 4] = sin(rows[at + ANCHOR + 3]);
    rows[at + ANCHOR + 5] = cos(rows[at + ANCHOR + 3]);
  }

  /** Reads the `sink` and the rise per metre of the surface that it is drawn on. */
  loadSurface(out: { sink: number; gradient: number }): void {
    const { rows, at } = this, x = rows[at + NORMAL], z = rows[at + NORMAL + 2];
    out.sink = rows[at + SINK];
    out.gradient = Math.sqrt(x * x + z * z) / rows[at + NORMAL + 1];
  }

  /** Takes the surface that it is drawn on. */
  saveSurface({ sink, normalX, normalY, normalZ }: Feet): void {
    const { rows, at } = this;
    rows[at + SINK] = sink;
    rows[at + NORMAL] = normalX;
    rows[at + NORMAL + 1] = normalY;
    rows[at + NORMAL + 2] = normalZ;
  }

  /** Takes its state back from a step, and notes the world as it is now. */
  save(step: Step): void {
    const { rows, at } = this,
      { mover, rider } = step,
      { near, floor, climber: { ladder } } = mover;
    const flags = (mover.isAirborne ? AIRBORNE : 0) | (mover.isWedged ? WEDGED : 0) |
      (rider.wasCarried ? CARRIED_SINCE : 0) | (rider.wasAffected ? AFFECTED : 0) |
      (rider.isDrifting ? DRIFTING : 0) | (rider.isCrushed ? CRUSHED : 0) |
      (step.hasFallen ? FALLEN : 0);
    this.profile = mover.profile;
    this.floor = floor;
    this.ladder = ladder;
    if (((flags | rows[at + FLAGS]) & SELDOM) !== 0 || ladder !== null) this.#saveRest(step);
    rows[at + FLAGS] = flags;
    rows[at + POSITION] = mover.x;
    rows[at + POSITION + 1] = mover.y;
    rows[at + POSITION + 2] = mover.z;
    rows[at + VELOCITY] = mover.vx;
    rows[at + VELOCITY + 1] = mover.vy;
    rows[at + VELOCITY + 2] = mover.vz;
    rows[at + HEIGHT] = mover.height;
    rows[at + DT] = mover.dt;
    rows[at + MAX_GRADIENT] = mover.maxGradient;
    rows[at + SEEN] = near.world.feltAt = near.world.clock;
    const ground = ladder ?? (floor !== null && (flags & AIRBORNE) === 0 ? floor.owner : null);
    if (ground !== null) {
      const { pose } = ground;
      rows[at + ANCHOR] = pose.x;
      rows[at + ANCHOR + 1] = pose.y;
      rows[at + ANCHOR + 2] = pose.z;
      rows[at + ANCHOR + 3] = pose.rotation;
      rows[at + ANCHOR + 4] = pose.sin;
      rows[at + ANCHOR + 5] = pose.cos;
    }
    if (near.isFresh && mover.seat >= 0) this.characters.neighbours.keep(mover.seat, near);
    this.show();
  }

  #saveRest({ mover, rider }: Step): void {
    const { rows, at } = this, { carried } = rider;
    rows[at + DRIFT] = mover.driftX;
    rows[at + DRIFT + 1] = mover.driftY;
    rows[at + DRIFT + 2] = mover.driftZ;
    if (rider.wasCarried) {
      rows[at + CARRIED] = carried.x;
      rows[at + CARRIED + 1] = carried.y;
      rows[at + CARRIED + 2] = carried.z;
      rows[at + CARRIED + 3] = carried.rotation;
    }
    if (mover.isAirborne) {
      rows[at + LEAD] = mover.leadX;
      rows[at + LEAD + 1] = mover.leadY;
      rows[at + LEAD + 2] = mover.leadZ;
    }
    if (this.ladder) {
      rows[at + FACE] = mover.climber.localX;
      rows[at + FACE + 1] = mover.climber.localZ;
    }
  }

  /** Brings what the user and the other characters see of it up to date with its row. */
  show(): void {
    if (this.slot >= 0) this.characters.file(this);
    if (this.vectors) this.write(this.vectors);
  }

  /** Writes those of the public vectors that exist. */
  write(vectors: Vectors): void {
    const { rows, at } = this, { position, velocity, acceleration, feet } = vectors;
    const { groundNormal, groundVelocity } = vectors;
    if (position) {
      this.#copy(POSITION, position);
      position.y += this.profile.character.radius;
    }
    if (feet) {
      this.#copy(POSITION, feet);
      feet.y = feet.y - rows[at + SINK] + rows[at + LAG];
    }
    if (velocity) this.#copy(VELOCITY, velocity);
    if (acceleration) this.#copy(ACCELERATION, acceleration);
    if (groundNormal) this.#copy(NORMAL, groundNormal);
    if (groundVelocity) this.#copy(DRIFT, groundVelocity);
  }

  #copy(column: number, to: Vector3): void {
    const rows = this.rows, at = this.at + column;
    to.x = rows[at];
    to.y = rows[at + 1];
    to.z = rows[at + 2];
  }
}
