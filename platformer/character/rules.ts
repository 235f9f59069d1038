import { checkPoint2 } from "../../core/check.ts";
import type { Emitter } from "../../core/emitter.ts";
import { BOTTOM, LEFT, RIGHT } from "../move/move.ts";
import type { CollisionSide, Point } from "../rect.ts";
import type { Tile } from "../tile.ts";
import type { Actor, Driver } from "../world/actor.ts";
import { type Item, itemOf, NONE } from "../world/item.ts";
import type {
  PlatformerController,
  PlatformerControllerEvents,
  PlatformerState,
} from "./controller.ts";
import { updateCrouch } from "./crouch.ts";
import { Buttons } from "./input.ts";
import { climb, takeLadder } from "./ladder.ts";
import { endMoves, setMoves } from "./move_list.ts";
import type { MoveSlot } from "./moves.ts";
import { toTicks, type Tuning } from "./options.ts";
import { Surroundings } from "./surroundings.ts";

/** The age of what never happened, or has been used up. */
const NEVER = Infinity;

/** Downward speed with which a drop through a one-way floor begins, in pixels per tick. */
const DROP_SPEED = 1;

/** The rules behind `PlatformerController`: one tick of running, jumping, dashing or climbing. */
export class MovementRules implements Driver {
  /** From the same count as the ids of items. */
  id: number;
  readonly buttons: Buttons = new Buttons();
  tuning: Tuning;
  state: PlatformerState;
  facing: -1 | 1 = 1;
  isEnabled = true;
  isClimbing = false;
  airJumpsUsed = 0;
  dashesUsed = 0;
  /** Ticks since it was on a floor or a wall, and since a press of jump or dash that still waits. */
  groundAge = NEVER;
  wallAge = NEVER;
  jumpAge = NEVER;
  dashAge = NEVER;
  /** Ticks left of a dash, until the next one, and without steering. */
  dashTicks = 0;
  cooldownTicks = 0;
  lockTicks = 0;
  awayFromWall: -1 | 1 = 1;
  /** Whether it is in a jump that has not been cut short. */
  isJumping = false;
  /** Downward speed of the launch that it is in, which may be above the fastest fall. */
  launchSpeed = 0;
  /** The velocity of the dash. */
  dashX = 0;
  dashY = 0;
  /** The velocity of the last floor or ladder, and of the last wall. */
  floorX = 0;
  floorY = 0;
  wallX = 0;
  wallY = 0;
  /** The part of the actor's velocity that a jump took from one of those. */
  inheritedX = 0;
  inheritedY = 0;
  standingHeight = 0;
  /** Its moves, in the order they are asked. The list is replaced, never changed. */
  moves: readonly MoveSlot[] = NONE;
  /** The one under way, and how many ticks it has had. */
  move: MoveSlot | undefined;
  moveTicks = 0;
  /** The name that the last `move` event gave. */
  toldMove: string | null = null;
  readonly #controller: PlatformerController;
  readonly #actor: Actor;
  readonly #events: Emitter<PlatformerControllerEvents>;
  readonly surroundings: Surroundings;

  constructor(
    controller: PlatformerController,
    actor: Actor,
    events: Emitter<PlatformerControllerEvents>,
    tuning: Tuning,
  ) {
    this.id = actor.stage.nextId++;
    this.#controller = controller;
    this.#actor = actor;
    this.#events = events;
    this.surroundings = new Surroundings(actor);
    this.state = actor.body.onGround ? "idle" : "fall";
    this.tune(this.tuning = tuning);
  }

  get controller(): PlatformerController {
    return this.#controller;
  }

  get actor(): Actor {
    return this.#actor;
  }

  get moveName(): string | null {
    return this.move?.name ?? (this.standingHeight > 0 ? "crouch" : null);
  }

  /** Takes new options. */
  tune(tuning: Tuning): void {
    this.tuning = tuning;
    setMoves(this, this.moves);
  }

  /** One that presses on the wall keeps up with it from the start, if it can run that fast. */
  followWall(step: number): void {
    const { body } = this.#actor, { feel } = this.tuning;
    const wanted = this.isEnabled ? this.buttons.peekRun(feel) * feel.runSpeed : 0;
    if (body.onGround || this.lockTicks > 0 || wanted / step < 1) return;
    if (body.velocity.x / step >= 0 && body.velocity.x / step < 1) body.velocity.x = step;
  }

  interrupt(): void {
    endMoves(this);
    this.#dropRules();
  }

  /** Forgets the jump, the dash or the climb, and the presses and contacts that might begin one. */
  #dropRules(): void {
    this.groundAge = this.wallAge = NEVER;
    this.jumpAge = this.dashAge = NEVER;
    this.dashTicks = this.lockTicks = 0;
    this.isClimbing = this.#actor.body.ignoreOneWay = false;
    this.#endFlight();
  }

  /** Throws the actor, which then cannot be steered for `lockTicks`. */
  launch({ x, y }: Point, lockTicks: number): void {
    const { body } = this.#actor;
    this.interrupt();
    this.lockTicks = lockTicks;
    body.velocity.x = x;
    body.velocity.y = this.launchSpeed = y;
    if (y < 0) body.onGround = false;
  }

  tick(): void {
    const { body } = this.#actor, { feel } = this.tuning, wasOnGround = body.onGround;
    body.stickToSlopes = feel.stickToSlopes;
    body.ignoreOneWay = false;
    this.buttons.read(feel, this.isEnabled);
    this.#countTime();
    if (!this.move) takeLadder(this);
    const hasMove = this.moves.length > 0 && this.#tryMoves();
    // A game's own move may have ended the actor or the controller.
    if (hasMove && !this.#isDriving()) return;
    if (feel.crouchHeight > 0 || this.standingHeight > 0) updateCrouch(this, hasMove);
    if (!hasMove) this.#steer();
    this.#advance(hasMove);
    if (body.onGround && !wasOnGround) this.#land();
    this.#setState();
  }

  /** Sets the velocity by the ordinary rules. */
  #steer(): void {
    const { velocity } = this.#actor;
    this.#startDash();
    if (this.dashTicks > 0) {
      velocity.x = this.dashX;
      velocity.y = this.dashY + this.inheritedY;
    } else if (this.isClimbing) climb(this);
    else {
      this.#run();
      this.#fall();
    }
    if (this.jumpAge <= this.tuning.bufferTicks) this.#jump();
  }

  /** Lets a move start or go on, and returns whether it has set the velocity. An error ends it. */
  #tryMoves(): boolean {
    const { moves } = this, actor = this.#actor;
    try {
      for (let i = 0; i < moves.length && !this.move; i++) {
        if (!moves[i].move?.starts(moves[i])) continue;
        this.move = moves[i];
        this.moveTicks = 0;
        this.#tellMove();
      }
      const slot = this.move;
      if (!slot) return !this.#isDriving();
      this.#dropRules();
      if (!slot.move?.tick(slot) && this.move === slot) this.move = undefined;
      this.moveTicks++;
      checkPoint2("make a move", "velocity", actor.velocity);
    } catch (error) {
      this.move = undefined;
      actor.velocity.x = actor.velocity.y = 0;
      actor.stage.queue.report(error);
    }
    return true;
  }

  /** Advances the timers for coyote time, buffered presses and the cooldown. */
  #countTime(): void {
    const { buttons } = this, actor = this.#actor, { body } = actor;
    const isHeld = body.onGround && body.velocity.y >= 0 || this.isClimbing;
    this.groundAge = isHeld ? 0 : this.groundAge + 1;
    this.wallAge = !isHeld && (body.onWallLeft || body.onWallRight) ? 0 : this.wallAge + 1;
    this.jumpAge = buttons.pressesJump ? 0 : this.isEnabled ? this.jumpAge + 1 : NEVER;
    this.dashAge = buttons.pressesDash ? 0 : this.isEnabled ? this.dashAge + 1 : NEVER;
    if (this.wallAge === 0) {
      const wall = actor.surfaceOn(body.onWallLeft ? RIGHT : LEFT);
      this.awayFromWall = body.onWallLeft ? 1 : -1;
      this.wallX = wall ? wall.motionX : 0;
      this.wallY = wall ? wall.motionY : 0;
      // A solid tells of its move as it makes it. An actor's shows as a gap.
      if (wall?.role === "actor") this.#closeGap(wall);
    }
    if (this.cooldownTicks > 0) this.cooldownTicks--;
    if (this.dashTicks === 0 && this.lockTicks === 0 && !this.move && buttons.x !== 0) {
      this.facing = buttons.x < 0 ? -1 : 1;
    }
    if (!isHeld) return;
    const floor = this.#findFloor();
    this.floorX = floor ? floor.motionX : 0;
    this.floorY = floor ? floor.motionY : 0;
    this.wallAge = NEVER;
    this.#endFlight();
    this.airJumpsUsed = 0;
    if (this.dashTicks === 0) this.dashesUsed = 0;
  }

  #closeGap(wall: Item): void {
    const { x, width } = this.#actor;
    const gap = this.awayFromWall > 0 ? x - wall.x - wall.width : wall.x - x - width;
    if (gap > 0) this.followWall(-this.awayFromWall * gap);
  }

  /** The solid or actor that carries the actor, under its feet or as its ladder. */
  #findFloor(): Item | null | undefined {
    if (!this.#actor.stage.obstacles.hasItems) return;
    const ladder = this.isClimbing ? this.surroundings.findLadder() : undefined;
    return ladder ? itemOf(ladder) : this.#actor.standingOn;
  }

  /** Forgets the jump or launch that it was in, with the speed inherited from a moving floor. */
  #endFlight(): void {
    this.isJumping = false;
    this.inheritedX = this.inheritedY = this.launchSpeed = 0;
  }

  #run(): void {
    const { body } = this.#actor, { velocity } = body, { feel } = this.tuning;
    if (this.lockTicks > 0) return void this.lockTicks--;
    const top = this.standingHeight > 0 && body.onGround ? feel.crouchSpeed : feel.runSpeed;
    const speed = velocity.x - this.inheritedX, wanted = this.buttons.x * top;
    const gap = wanted - speed;
    const rate = gap * speed >= 0
      ? feel.acceleration
      : Math.max(feel.deceleration, wanted * speed < 0 ? feel.acceleration : 0);
    const step = body.onGround ? rate : rate * feel.airControl;
    velocity.x = Math.abs(gap) <= step
      ? wanted + this.inheritedX
      : velocity.x + (gap < 0 ? -step : step);
  }

  #fall(): void {
    const { body } = this.#actor, { velocity } = body, { feel, gravity, apexSpeed } = this.tuning;
    if (this.isJumping && !this.buttons.holdsJump && feel.jumpCut < 1) {
      const rise = this.inheritedY - velocity.y;
      if (rise > 0) velocity.y += rise * (1 - feel.jumpCut);
      this.isJumping = false;
    }
    if (body.onGround || !body.gravityEnabled) return;
    // A jump from a rising lift has the same arc, as seen from the lift, as one from the ground.
    const fall = velocity.y - this.inheritedY;
    const isAtApex = this.isJumping && feel.apexGravity < 1 && Math.abs(fall) < apexSpeed;
    const scale = isAtApex ? feel.apexGravity : fall >= 0 ? feel.fallGravity : 1;
    const limit = Math.max(this.launchSpeed, feel.maxFallSpeed);
    velocity.y = Math.min(velocity.y + gravity * scale, limit);
    if (!this.#pushesWall()) return;
    const wall = this.#pushedWall();
    velocity.y = Math.min(velocity.y, feel.wallSlideSpeed + (wall ? wall.motionY : 0));
  }

  /** The solid or actor that is the wall ahead. */
  #pushedWall(): Item | undefined {
    return this.#actor.surfaceOn(this.buttons.x < 0 ? RIGHT : LEFT);
  }

  /** Whether it pushes on a wall and, as seen from that wall, is not rising. */
  #slides(): boolean {
    if (!this.#pushesWall() || this.tuning.feel.wallSlideSpeed === Infinity) return false;
    const wall = this.#pushedWall();
    return this.#actor.velocity.y >= (wall ? Math.min(0, wall.motionY) : 0);
  }

  #pushesWall(): boolean {
    const { body } = this.#actor, { x } = this.buttons;
    return x < 0 && body.onWallLeft || x > 0 && body.onWallRight;
  }

  /** Answers a press of jump, if there is anything to jump from. */
  #jump(): void {
    const { body } = this.#actor, { velocity } = body;
    const { feel, coyoteTicks, jumpSpeed } = this.tuning;
    if (feel.dropThrough && this.buttons.y > 0 && body.onGround && this.surroundings.canDrop()) {
      this.interrupt();
      body.ignoreOneWay = true;
      velocity.y = DROP_SPEED + Math.max(0, this.floorY);
      return this.#post("drop", undefined);
    }
    let from: PlatformerControllerEvents["jump"]["from"];
    if (this.groundAge <= coyoteTicks) from = this.isClimbing ? "ladder" : "ground";
    else if (feel.wallJump && this.wallAge <= coyoteTicks) from = "wall";
    else if (this.airJumpsUsed < feel.airJumps) from = "air";
    else return;

    this.inheritedY = this.launchSpeed = 0;
    if (from === "air") this.airJumpsUsed++;
    else if (from === "wall") {
      this.inheritedX = this.wallX;
      this.inheritedY = Math.min(0, this.wallY);
      this.lockTicks = toTicks(feel.wallJumpLock);
      this.facing = this.awayFromWall;
      velocity.x = this.facing * feel.wallJumpSpeed + this.wallX;
    } else {
      velocity.x += this.inheritedX = this.floorX;
      this.inheritedY = Math.min(0, this.floorY);
      if (this.#actor.carrier) this.surroundings.carried = this.inheritedX;
    }
    velocity.y = this.inheritedY - jumpSpeed;
    this.groundAge = this.wallAge = this.jumpAge = NEVER;
    this.dashTicks = 0;
    this.isClimbing = body.ignoreOneWay = false;
    this.isJumping = true;
    if (this.#events.has("jump")) this.#post("jump", { from });
  }

  #startDash(): void {
    const { feel, bufferTicks } = this.tuning, { buttons } = this;
    if (this.dashAge > bufferTicks || this.cooldownTicks > 0 || this.dashTicks > 0) return;
    if (this.dashesUsed >= feel.dashes) return;
    const y = buttons.y > 0 && this.#actor.body.onGround ? 0 : buttons.y;
    const x = buttons.x < 0 ? -1 : buttons.x > 0 ? 1 : y === 0 ? this.facing : 0;
    const scale = x !== 0 && y !== 0 ? Math.SQRT1_2 : 1;
    this.dashX = x * scale * feel.dashSpeed;
    this.dashY = y * scale * feel.dashSpeed;
    if (x !== 0) this.facing = x;
    const lift = y < 0 && this.groundAge === 0 ? Math.min(0, this.floorY) : 0;
    if (y < 0) this.groundAge = NEVER;
    this.dashesUsed++;
    this.dashAge = NEVER;
    this.dashTicks = Math.max(1, toTicks(feel.dashTime));
    this.cooldownTicks = this.dashTicks + toTicks(feel.dashCooldown);
    this.lockTicks = 0;
    this.isClimbing = false;
    this.#endFlight();
    this.inheritedY = lift;
    if (this.#events.has("dash")) this.#post("dash", { direction: { x: x * scale, y: y * scale } });
  }

  /** Makes the move, and deals with what it ran into. */
  #advance(hasMove: boolean): void {
    const actor = this.#actor, { surroundings } = this, { body } = actor, { velocity } = body;
    const { feel } = this.tuning, walks = body.onGround && velocity.y === 0;
    if (this.inheritedX * actor.pushedX > 0 && velocity.x * actor.pushedX > 0) {
      // A wall that travels with its jump, as in a cabin, has made some of this move for it.
      surroundings.carried = Math.abs(velocity.x) < Math.abs(actor.pushedX)
        ? velocity.x
        : actor.pushedX;
    }
    surroundings.advance();
    if (walks && feel.stepHeight > 0 && !this.isClimbing) {
      surroundings.takeSteps(feel, !hasMove && this.dashTicks === 0);
    }
    if (body.onCeiling) this.#meetCeiling();
    if (this.dashTicks > 0 && surroundings.speedY === 0 && velocity.x !== surroundings.speedX) {
      surroundings.roundCorner(false, feel);
    }
    if (velocity.x !== surroundings.speedX) {
      // A wall has taken its speed, or all but the wall's own.
      const kept = Math.min(Math.abs(this.inheritedX), Math.abs(velocity.x));
      this.inheritedX = this.inheritedX * velocity.x > 0 ? Math.sign(velocity.x) * kept : 0;
    }
    if (this.dashTicks > 0 && --this.dashTicks === 0 && feel.dashSpeed > feel.runSpeed) {
      const part = feel.runSpeed / feel.dashSpeed, { inheritedY } = this;
      velocity.x *= part;
      if (velocity.y < inheritedY) velocity.y = inheritedY + (velocity.y - inheritedY) * part;
    }
    if (this.isClimbing && (body.onGround || !surroundings.findLadder())) {
      this.isClimbing = false;
      if (surroundings.speedY < 0) surroundings.stepOff(feel);
    }
  }

  /** Slips past the corner of a ceiling, or bumps if the two were closing. */
  #meetCeiling(): void {
    const actor = this.#actor, { surroundings } = this, { body } = actor, { speedY } = surroundings;
    if (speedY < 0) surroundings.roundCorner(true, this.tuning.feel);
    if (!body.onCeiling || this.isClimbing) return;
    const ceiling = actor.surfaceOn(BOTTOM), speed = (ceiling ? ceiling.motionY : 0) - speedY;
    if (speed <= 0 || speedY >= 0 && (body.onGround || ceiling?.role !== "solid")) return;
    this.isJumping = false;
    this.dashY = 0;
    if (this.dashTicks > 0) this.inheritedY = 0;
    if (this.#events.has("bump")) this.#post("bump", { speed, tile: this.#mainTile("bottom") });
  }

  #land(): void {
    const { velocity, standingOn: floor } = this.#actor;
    // Refilled now, since a `land` listener may launch it again before the next tick.
    this.airJumpsUsed = this.dashesUsed = 0;
    // From now on the floor does the carrying.
    if (floor && floor.motionX * this.inheritedX > 0) velocity.x -= this.inheritedX;
    if (!this.#events.has("land")) return;
    const speed = Math.max(0, this.surroundings.speedY - (floor ? floor.motionY : 0));
    this.#post("land", { speed, tile: this.#mainTile("top") });
  }

  /** Of the tiles touched on one face, that which shares the most width with the actor. */
  #mainTile(face: CollisionSide): Tile {
    const { x, width, hits } = this.#actor;
    const shared = (tile: Tile): number =>
      Math.min(x + width, tile.x + tile.width) - Math.max(x, tile.x);
    return hits.filter(({ side }) => side === face).map(({ tile }) => tile)
      .sort((a, b) => shared(b) - shared(a))[0];
  }

  #setState(): void {
    const { body } = this.#actor, from = this.state;
    if (this.dashTicks > 0) this.state = "dash";
    else if (this.isClimbing) this.state = "climb";
    else if (body.onGround) this.state = body.velocity.x === 0 ? "idle" : "run";
    else if (this.#slides()) this.state = "wallSlide";
    else this.state = body.velocity.y < 0 ? "jump" : "fall";
    this.#tellMove();
    if (this.state !== from && this.#events.has("state")) {
      this.#post("state", { from, to: this.state });
    }
  }

  /** Posts a `move` event if the move has changed. */
  #tellMove(): void {
    const from = this.toldMove, to = this.toldMove = this.moveName;
    if (to !== from) this.#post("move", { from, to });
  }

  readonly #isDriving = (): boolean => !this.#actor.isRemoved && this.#actor.driver === this;

  #post<Name extends keyof PlatformerControllerEvents>(
    name: Name,
    event: PlatformerControllerEvents[Name],
  ): void {
    this.#events.queue(name, event, this.#isDriving);
  }
}
