import { checkFinite, checkKeys, checkPoint2 } from "../../core/check.ts";
import type { Point, Rect } from "../rect.ts";
import type { Actor } from "./actor.ts";
import { ALL_BITS, checkActor, checkBits } from "./filter.ts";
import { Item } from "./item.ts";
import type { WorldState } from "./state.ts";
import type { PlatformerZone, PlatformerZoneOptions } from "./types.ts";

const KEYS: readonly (keyof PlatformerZoneOptions)[] = [
  "class",
  "properties",
  "maskBits",
  "follow",
];

/** An area that reports the actors that enter and leave it. */
export class Zone extends Item implements PlatformerZone {
  /** Its place as the game gives it: from the actor that it follows, or else from the origin. */
  offsetX = NaN;
  offsetY = NaN;
  /** That place when it last looked for actors. The next look covers the way from there. */
  sweptX = NaN;
  sweptY = NaN;
  readonly maskBits: number;
  readonly follow: Actor | null;

  constructor(stage: WorldState, box: Rect, options: PlatformerZoneOptions) {
    const action = "add a zone";
    const { maskBits = ALL_BITS, follow } = checkKeys(action, "options", options, KEYS);
    super(action, "zone", stage, box, options);
    this.maskBits = checkBits(action, "maskBits", maskBits);
    this.follow = checkActor(action, "follow", follow, stage);
    this.offsetX = this.sweptX = box.x;
    this.offsetY = this.sweptY = box.y;
    this.place();
    this.arrive();
  }

  /** Whether it stays put through this tick, so that actors can sense it along their own ways. */
  get isStill(): boolean {
    return !this.follow && this.offsetX === this.sweptX && this.offsetY === this.sweptY;
  }

  /** Whether it reports an actor. */
  admits(actor: Actor): boolean {
    return (this.maskBits & actor.categoryBits) !== 0 && actor !== this.follow;
  }

  /** Whether it would report an actor's entry now. */
  awaits(actor: Actor): boolean {
    return this.admits(actor) && !actor.zones.includes(this);
  }

  moveBy(x: number, y: number): void {
    const action = "move a zone";
    this.moveTo(
      this.offsetX + checkFinite(action, "x", x),
      this.offsetY + checkFinite(action, "y", y),
    );
  }

  moveTo(x: number, y: number): void {
    checkFinite("move a zone", "x", x);
    this.offsetY = checkFinite("move a zone", "y", y);
    this.offsetX = x;
    this.place();
    // A move between two updates belongs to no tick, so it is drawn at once.
    if (!this.stage.queue.isBusy) this.arrive();
  }

  teleport(position: Point): void {
    this.offsetX = this.sweptX = checkPoint2("teleport", "position", position).x;
    this.offsetY = this.sweptY = position.y;
    this.place();
    this.arrive();
  }

  /** Draws it where it is, or in step with the actor that it follows. */
  override arrive(): void {
    if (this.follow) this.stage.starts.markAll();
    this.fromX = this.follow ? this.follow.fromX + this.offsetX : this.x;
    this.fromY = this.follow ? this.follow.fromY + this.offsetY : this.y;
  }

  /** Puts it at its offset. */
  place(): void {
    this.x = this.follow ? this.follow.x + this.offsetX : this.offsetX;
    this.y = this.follow ? this.follow.y + this.offsetY : this.offsetY;
    if (this.slot >= 0) this.stage.zoneGrid.update(this);
  }
}
