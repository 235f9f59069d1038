import { checkFinite, checkKeys, checkPoint2 } from "../../core/check.ts";
import type { Point, Rect } from "../rect.ts";
import type { Actor } from "./actor.ts";
import type { BoxCaster, Flight } from "./sensing/box_caster.ts";
import { ALL_BITS, checkActor, checkBits, ItemFilter } from "./filter.ts";
import { Item } from "./item.ts";
import type { WorldState } from "./state.ts";
import type {
  PlatformerCastHit,
  PlatformerProjectile,
  PlatformerProjectileOptions,
} from "./types.ts";

const KEYS: readonly (keyof PlatformerProjectileOptions)[] = [
  "gravity",
  "owner",
  "maskBits",
  "class",
  "properties",
];

/** A box that flies along a straight line in each tick, until it hits something. */
export class Projectile extends Item implements PlatformerProjectile {
  readonly velocity: Point = { x: 0, y: 0 };
  readonly gravity: number;
  readonly owner: Actor | null;
  readonly #filter = new ItemFilter();

  constructor(stage: WorldState, box: Rect, velocity: Point, options: PlatformerProjectileOptions) {
    const action = "add a projectile";
    const { gravity = 0, owner, maskBits = ALL_BITS } = checkKeys(action, "options", options, KEYS);
    super(action, "projectile", stage, box, options);
    this.velocity.x = checkPoint2(action, "velocity", velocity).x;
    this.velocity.y = velocity.y;
    this.gravity = checkFinite(action, "gravity", gravity);
    this.owner = checkActor(action, "owner", owner, stage);
    this.#filter.maskBits = checkBits(action, "maskBits", maskBits);
    this.#filter.seesActors = true;
    if (this.owner) this.#filter.ignored = [this.owner];
  }

  get maskBits(): number {
    return this.#filter.maskBits;
  }

  /** Makes the tick's flight, among items that have made their moves. */
  fly(caster: BoxCaster, flight: Flight): void {
    const { velocity } = this;
    velocity.y += this.gravity;
    const hit = caster.cast(this, velocity, this.#filter, flight);
    this.x += velocity.x * (hit ? hit.time : 1);
    this.y += velocity.y * (hit ? hit.time : 1);
    if (hit) this.#post(hit);
  }

  /** If an earlier listener removes what it hit, it is not spent, and flies on in the next tick. */
  #post({ tile, item, normal }: PlatformerCastHit): void {
    const { stage } = this;
    stage.queue.later(() => {
      if (this.isRemoved || item?.isRemoved) return;
      stage.remove(this);
      stage.events.deliver("hit", { projectile: this, tile, item, normal });
    });
  }
}
