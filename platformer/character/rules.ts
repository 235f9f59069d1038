import type { Emitter } from "../../core/emitter.ts";
import type { Actor, Driver } from "../world/actor.ts";
import { Buttons } from "./input.ts";
import type { PlatformerControllerEvents, PlatformerState } from "./controller.ts";
import { toTicks, type Tuning } from "./options.ts";
import { Surroundings } from "./surroundings.ts";
import type { CollisionSide, Point } from "../rect.ts";
import type { Tile } from "../tile.ts";

/** The age of what never happened, or has been used up. */
const NEVER = Infinity;

/** Downward speed with which a drop through a one-way floor begins, in pixels per tick. */
const DROP_SPEED = 1;

/** The rules behind `PlatformerController`: one tick of running, jumping, dashing or climbing. */
export class MovementRules implements Driver {
  readonly buttons: Buttons = new Buttons();
  tuning: Tuning;
  state: PlatformerState;
  facing: -1 | 1 = 1;
  isEnabled = true;
  isClimbing = false;
  airJumpsUsed = 0;
  dashesUsed = 0;
  readonly #actor: Actor;
  readonly #events: Emitter<PlatformerControllerEvents>;
  readonly #feeler: Surroundings;
  /** Ticks since the last floor, wall and unanswered presses. */
  #groundAge = NEVER;
  #wallAge = NEVER;
  #jumpAge = NEVER;
  #dashAge = NEVER;
  /** Ticks left of a dash, until the next one, and without steering. */
  #dashTicks = 0;
  #cooldownTicks = 0;
  #lockTicks = 0;
  #awayFromWall: -1 | 1 = 1;
  /** Whether it is in a jump that has not been cut short. */
  #isJumping = false;
  /** Downward speed of the launch that it is in, which may be above the fastest fall. */
  #launchSpeed = 0;
  readonly #dash: Point = { x: 0, y: 0 };
  /** The velocity of the last floor, and the part of the actor's own that a jump took from it. */
  readonly #floor: Point = { x: 0, y: 0 };
  readonly #inherited: Point = { x: 0, y: 0 };

  constructor(actor: Actor, events: Emitter<PlatformerControllerEvents>, tuning: Tuning) {
    this.tuning = tuning;
    this.#actor = actor;
    this.#events = events;
    this.#feeler = new Surroundings(actor);
    this.state = actor.body.onGround ? "idle" : "fall";
  }

  interrupt(): void {
    this.#groundAge = this.#wallAge = NEVER;
    this.#jumpAge = this.#dashAge = NEVER;
    this.#dashTicks = this.#lockTicks = 0;
    this.isClimbing = this.#actor.body.ignoreOneWay = false;
    this.#endFlight();
  }

  /** Throws the actor, which then cannot be steered for `lockTicks`. */
  launch({ x, y }: Point, lockTicks: number): void {
    const { body } = this.#actor;
    this.interrupt();
    this.#lockTicks = lockTicks;
    body.velocity.x = x;
    body.velocity.y = this.#launchSpeed = y;
    if (y < 0) body.onGround = false;
  }

  tick(): void {
    const { body } = this.#actor, { feel } = this.tuning, wasOnGround = body.onGround;
    body.stickToSlopes = feel.stickToSlopes;
    body.ignoreOneWay = false;
    this.buttons.read(feel, this.isEnabled);
    this.#countTime();
    this.#takeLadder();
    this.#startDash();
    if (this.#dashTicks > 0) {
      body.velocity.x = this.#dash.x;
      body.velocity.y = this.#dash.y;
    } else if (this.isClimbing) this.#climb();
    else {
      this.#run();
      this.#fall();
    }
    if (this.#jumpAge <= this.tuning.bufferTicks) this.#jump();
    this.#move();
    if (body.onGround && !wasOnGround) this.#land();
    this.#setState();
  }

  /** Ages what is remembered, and notes the presses and contacts of this tick. */
  #countTime(): void {
    const { buttons } = this, { body, riding } = this.#actor;
    const isHeld = body.onGround && body.velocity.y >= 0 || this.isClimbing;
    this.#groundAge = isHeld ? 0 : this.#groundAge + 1;
    this.#wallAge = !isHeld && (body.onWallLeft || body.onWallRight) ? 0 : this.#wallAge + 1;
    this.#jumpAge = buttons.pressesJump ? 0 : this.isEnabled ? this.#jumpAge + 1 : NEVER;
    this.#dashAge = buttons.pressesDash ? 0 : this.isEnabled ? this.#dashAge + 1 : NEVER;
    if (this.#wallAge === 0) this.#awayFromWall = body.onWallLeft ? 1 : -1;
    if (this.#cooldownTicks > 0) this.#cooldownTicks--;
    if (this.#dashTicks === 0 && this.#lockTicks === 0 && buttons.x !== 0) {
      this.facing = buttons.x < 0 ? -1 : 1;
    }
    if (!isHeld) return;
    this.#floor.x = riding ? riding.velocity.x : 0;
    this.#floor.y = riding ? riding.velocity.y : 0;
    this.#wallAge = NEVER;
    this.#endFlight();
    this.airJumpsUsed = 0;
    if (this.#dashTicks === 0) this.dashesUsed = 0;
  }

  /** Forgets how the actor came to be in the air. */
  #endFlight(): void {
    this.#isJumping = false;
    this.#inherited.x = this.#inherited.y = this.#launchSpeed = 0;
  }

  #run(): void {
    const { body } = this.#actor, { velocity } = body, { feel } = this.tuning;
    if (this.#lockTicks > 0) return void this.#lockTicks--;
    const speed = velocity.x - this.#inherited.x, wanted = this.buttons.x * feel.runSpeed;
    const gap = wanted - speed;
    const rate = gap * speed >= 0
      ? feel.acceleration
      : Math.max(feel.deceleration, wanted * speed < 0 ? feel.acceleration : 0);
    const step = body.onGround ? rate : rate * feel.airControl;
    velocity.x = Math.abs(gap) <= step
      ? wanted + this.#inherited.x
      : velocity.x + (gap < 0 ? -step : step);
  }

  #fall(): void {
    const { body } = this.#actor, { velocity } = body, { feel, gravity, apexSpeed } = this.tuning;
    if (this.#isJumping && !this.buttons.holdsJump && feel.jumpCut < 1) {
      const rise = this.#inherited.y - velocity.y;
      if (rise > 0) velocity.y += rise * (1 - feel.jumpCut);
      this.#isJumping = false;
    }
    if (body.onGround || !body.gravityEnabled) return;
    const isAtApex = this.#isJumping && feel.apexGravity < 1 && Math.abs(velocity.y) < apexSpeed;
    const scale = isAtApex ? feel.apexGravity : velocity.y >= 0 ? feel.fallGravity : 1;
    const limit = Math.max(this.#launchSpeed, feel.maxFallSpeed);
    velocity.y = Math.min(velocity.y + gravity * scale, limit);
    if (this.#pushesWall()) velocity.y = Math.min(velocity.y, feel.wallSlideSpeed);
  }

  #pushesWall(): boolean {
    const { body } = this.#actor, { x } = this.buttons;
    return x < 0 && body.onWallLeft || x > 0 && body.onWallRight;
  }

  /** Answers a press of jump, if there is anything to jump from. */
  #jump(): void {
    const { body } = this.#actor, { velocity } = body, inherited = this.#inherited;
    const { feel, coyoteTicks, jumpSpeed } = this.tuning;
    if (feel.dropThrough && this.buttons.y > 0 && body.onGround && this.#feeler.canDrop()) {
      this.interrupt();
      body.ignoreOneWay = true;
      velocity.y = DROP_SPEED + Math.max(0, this.#floor.y);
      return this.#post("drop", undefined);
    }
    let from: PlatformerControllerEvents["jump"]["from"];
    if (this.#groundAge <= coyoteTicks) from = this.isClimbing ? "ladder" : "ground";
    else if (feel.wallJump && this.#wallAge <= coyoteTicks) from = "wall";
    else if (this.airJumpsUsed < feel.airJumps) from = "air";
    else return;

    inherited.y = this.#launchSpeed = 0;
    if (from === "air") this.airJumpsUsed++;
    else if (from === "wall") {
      inherited.x = 0;
      this.#lockTicks = toTicks(feel.wallJumpLock);
      this.facing = this.#awayFromWall;
      velocity.x = this.facing * feel.wallJumpSpeed;
    } else {
      velocity.x += inherited.x = this.#floor.x;
      inherited.y = Math.min(0, this.#floor.y);
      if (this.#actor.carrier) this.#feeler.carried = inherited.x;
    }
    velocity.y = inherited.y - jumpSpeed;
    this.#groundAge = this.#wallAge = this.#jumpAge = NEVER;
    this.#dashTicks = 0;
    this.isClimbing = body.ignoreOneWay = false;
    this.#isJumping = true;
    if (this.#events.has("jump")) this.#post("jump", { from });
  }

  #startDash(): void {
    const { feel, bufferTicks } = this.tuning, { buttons } = this, dash = this.#dash;
    if (this.#dashAge > bufferTicks || this.#cooldownTicks > 0) return;
    if (this.dashesUsed >= feel.dashes) return;
    const y = buttons.y > 0 && this.#actor.body.onGround ? 0 : buttons.y;
    const x = buttons.x < 0 ? -1 : buttons.x > 0 ? 1 : y === 0 ? this.facing : 0;
    const scale = x !== 0 && y !== 0 ? Math.SQRT1_2 : 1;
    dash.x = x * scale * feel.dashSpeed;
    dash.y = y * scale * feel.dashSpeed;
    if (x !== 0) this.facing = x;
    if (y < 0) this.#groundAge = NEVER;
    this.dashesUsed++;
    this.#dashAge = NEVER;
    this.#dashTicks = Math.max(1, toTicks(feel.dashTime));
    this.#cooldownTicks = this.#dashTicks + toTicks(feel.dashCooldown);
    this.#lockTicks = 0;
    this.isClimbing = false;
    this.#endFlight();
    if (this.#events.has("dash")) this.#post("dash", { direction: { x: x * scale, y: y * scale } });
  }

  #takeLadder(): void {
    const { body } = this.#actor, { feel } = this.tuning, { y } = this.buttons;
    if (feel.climbSpeed === 0) this.isClimbing = false;
    // Not on the way up, or a jump off a ladder with up held would end at once.
    if (this.isClimbing || y === 0 || feel.climbSpeed === 0 || body.velocity.y < 0) return;
    if (this.#dashTicks > 0 || this.#lockTicks > 0) return;
    this.isClimbing = y > 0 && body.onGround
      ? this.#feeler.findLadderBelow(feel) !== undefined && this.#canEnterLadder()
      : this.#feeler.findLadder() !== undefined;
  }

  /** Whether to go down a ladder underfoot. A runner who does not yet fit its hole runs on. */
  #canEnterLadder(): boolean {
    return this.buttons.x === 0 || this.#feeler.canDrop();
  }

  #climb(): void {
    const { body } = this.#actor, { feel } = this.tuning, { x, y } = this.buttons;
    const below = y > 0 ? this.#feeler.findLadderBelow(feel) : undefined;
    const ladder = below ?? this.#feeler.findLadder();
    body.ignoreOneWay = below !== undefined;
    body.velocity.x = x * feel.climbSpeed;
    body.velocity.y = y * feel.climbSpeed;
    if (ladder && x === 0 && y !== 0) this.#feeler.lineUp(ladder, feel);
  }

  /** Makes the move, and deals with what it ran into. */
  #move(): void {
    const { body } = this.#actor, { velocity } = body, { feel } = this.tuning;
    const feeler = this.#feeler;
    feeler.advance();
    if (feeler.speedY < 0 && body.onCeiling) {
      feeler.roundCorner(true, feel);
      if (body.onCeiling && !this.isClimbing) this.#bump();
    } else if (this.#dashTicks > 0 && feeler.speedY === 0 && velocity.x !== feeler.speedX) {
      feeler.roundCorner(false, feel);
    }
    if (velocity.x !== feeler.speedX) this.#inherited.x = 0;
    if (this.#dashTicks > 0 && --this.#dashTicks === 0 && feel.dashSpeed > feel.runSpeed) {
      velocity.x *= feel.runSpeed / feel.dashSpeed;
      if (velocity.y < 0) velocity.y *= feel.runSpeed / feel.dashSpeed;
    }
    if (this.isClimbing && (body.onGround || !feeler.findLadder())) {
      this.isClimbing = false;
      if (feeler.speedY < 0) feeler.stepOff(feel);
    }
  }

  #bump(): void {
    this.#isJumping = false;
    this.#dash.y = 0;
    if (!this.#events.has("bump")) return;
    this.#post("bump", { speed: -this.#feeler.speedY, tile: this.#mainTile("bottom") });
  }

  #land(): void {
    const { velocity, riding } = this.#actor, inherited = this.#inherited;
    // Not left to the next tick, by which a spring may have launched it again.
    this.airJumpsUsed = this.dashesUsed = 0;
    // From now on the solid does the carrying.
    if (riding && riding.velocity.x * inherited.x > 0) velocity.x -= inherited.x;
    if (!this.#events.has("land")) return;
    this.#post("land", { speed: Math.max(0, this.#feeler.speedY), tile: this.#mainTile("top") });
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
    const { body } = this.#actor, { feel } = this.tuning, from = this.state;
    if (this.#dashTicks > 0) this.state = "dash";
    else if (this.isClimbing) this.state = "climb";
    else if (body.onGround) this.state = body.velocity.x === 0 ? "idle" : "run";
    else if (body.velocity.y < 0) this.state = "jump";
    else if (this.#pushesWall() && feel.wallSlideSpeed < Infinity) this.state = "wallSlide";
    else this.state = "fall";
    if (this.state !== from && this.#events.has("state")) {
      this.#post("state", { from, to: this.state });
    }
  }

  readonly #isDriving = (): boolean => !this.#actor.isRemoved && this.#actor.driver === this;

  #post<Name extends keyof PlatformerControllerEvents>(
    name: Name,
    event: PlatformerControllerEvents[Name],
  ): void {
    this.#actor.stage.outbox.post(this.#events, name, event, this.#isDriving);
  }
}
