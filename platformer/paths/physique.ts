import { type Feel, Tuning } from "../character/options.ts";

/** Most air jumps that a path uses in one flight. */
const MAX_AIR_JUMPS = 8;

/** The size and handling of a character, and the lengths that planning derives from them. */
export class Physique {
  readonly width: number = 0;
  readonly height: number = 0;
  readonly feel: Feel;
  readonly tuning: Tuning;
  /** Steepest floor, as rise over run. */
  readonly maxSlope: number = 0;
  /** Greatest distance between two neighbouring spots on a floor, in pixels. */
  readonly spacing: number = 0;
  /** How much of its width stays on the floor when it stands at the very edge, in pixels. */
  readonly toehold: number = 0;
  readonly airJumps: number;
  /** Height that its feet can gain in one flight, in pixels. */
  readonly rise: number = 0;
  /** How far its feet can be below a floor that it still gets onto, in pixels. */
  readonly reach: number = 0;
  /** Fastest that it moves sideways by its own means, in pixels per tick. Never 0. */
  readonly topSpeed: number = 0;

  constructor(width: number, height: number, feel: Feel, maxSlope: number) {
    this.width = width;
    this.height = height;
    this.feel = feel;
    this.tuning = new Tuning(feel);
    this.maxSlope = maxSlope;
    this.spacing = Math.max(width, height, 4 * feel.runSpeed, feel.jumpHeight / 16);
    this.toehold = width / 8;
    this.airJumps = Math.min(feel.airJumps, MAX_AIR_JUMPS);
    this.rise = feel.jumpHeight * (1 + this.airJumps);
    this.reach = Math.max(feel.stepHeight, feel.ledgeGrab ? 2 * height : 0);
    this.topSpeed = Math.max(feel.runSpeed, feel.climbSpeed) || 1;
  }

  /** Roughly how many ticks a full jump takes that ends `drop` pixels below where it began. */
  flightTicks(drop: number): number {
    const { jumpHeight, fallGravity, maxFallSpeed, apexGravity } = this.feel;
    const { gravity, jumpSpeed, apexSpeed } = this.tuning;
    const pull = gravity * fallGravity, fall = Math.max(0, jumpHeight + drop);
    const hang = apexSpeed / gravity * (1 / apexGravity - 1);
    const speed = Math.min(Math.sqrt(2 * pull * fall), maxFallSpeed);
    const fallTicks = speed > 0 ? speed / (2 * pull) + fall / speed : 0;
    return jumpSpeed / gravity + 1.5 * hang + fallTicks;
  }
}
