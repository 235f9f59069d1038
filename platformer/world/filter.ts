// Which actors meet, and which items a query or a cast sees.

import { checkInteger, checkKeys, checkType, refuse } from "../../core/check.ts";
import { SOLID } from "../kinds.ts";
import type { Actor } from "./actor.ts";
import { Item, NONE } from "./item.ts";
import type { WorldState } from "./state.ts";
import type { PlatformerCastFilter } from "./types.ts";

/** The mask that has every category. */
export const ALL_BITS = 0xffff_ffff;

/** Checks 32 bits, signed or not, and returns them unsigned. */
export function checkBits(action: string, name: string, bits: number): number {
  return checkInteger(action, name, bits, -0x8000_0000, ALL_BITS) >>> 0;
}

/** Returns an option that names an actor of this world, or `null` if it is left out. */
export function checkActor(
  action: string,
  name: string,
  actor: unknown,
  stage: WorldState,
): Actor | null {
  if (actor === undefined || actor === null) return null;
  if (actor instanceof Item && actor.role === "actor" && actor.stage === stage) {
    return actor as Actor;
  }
  return refuse(action, name, "an actor of this world", actor, "object");
}

/** Whether each of two actors has the other's category in its mask. */
export function meet(a: Actor, b: Actor): boolean {
  return (a.maskBits & b.categoryBits) !== 0 && (b.maskBits & a.categoryBits) !== 0;
}

/**
 * The kind of obstacle that `other` is to `actor`, or 0. If either is solid, each stops the other:
 * otherwise a crate could fall into a hero, who could not then get out.
 */
export function obstacleKind(actor: Actor, other: Actor): number {
  if (actor === other || !meet(actor, other)) return 0;
  return actor.blocking === SOLID ? SOLID : other.blocking;
}

/** A user's filter, checked. */
export class ItemFilter {
  class: string | undefined;
  maskBits: number = ALL_BITS;
  ignored: readonly unknown[] = NONE;
  seesActors = false;

  /** Takes a filter that may have these keys. */
  read(action: string, filter: PlatformerCastFilter, keys: readonly string[]): this {
    const { class: name, maskBits = ALL_BITS, ignore, actors = false } = checkKeys(
      action,
      "filter",
      filter,
      keys,
    );
    this.class = name === undefined ? name : checkType(action, "class", name, "string");
    this.maskBits = checkBits(action, "maskBits", maskBits);
    this.seesActors = checkType(action, "actors", actors, "boolean");
    this.ignored = Array.isArray(ignore)
      ? ignore
      : ignore === undefined || ignore === null
      ? NONE
      : [ignore];
    for (const item of this.ignored) {
      if (item instanceof Item) continue;
      refuse(action, "ignore", "an item of a world, or an array of them", item, "item");
    }
    return this;
  }

  /** Whether an item has the class and is not ignored. */
  admits(item: Item): boolean {
    return (this.class === undefined || item.class === this.class) && !this.ignored.includes(item);
  }

  /** Whether the mask has an item's category. All but actors are in category 1. */
  hasCategoryOf(item: Item): boolean {
    return (this.maskBits & (item.role === "actor" ? (item as Actor).categoryBits : 1)) !== 0;
  }
}
