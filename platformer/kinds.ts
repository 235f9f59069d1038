import { checkOneOf, refuse } from "../core/check.ts";
import type { TileKind } from "./tile.ts";

/** Kinds of shape, as bits, so that a search can ask for several. */
export const SOLID = 1, ONE_WAY = 2, LADDER = 4, HAZARD = 8;

/** The bits of all kinds. */
export const EVERY_KIND = -1;

/** The name of each kind, in the order of the bits. */
export const KINDS: readonly TileKind[] = ["solid", "oneWay", "ladder", "hazard"];

/** Checks a list of kinds and returns their bits. */
export function kindBits(action: string, kinds: readonly TileKind[]): number {
  if (!Array.isArray(kinds)) refuse(action, "kinds", "an array", kinds, "object");
  let bits = 0;
  for (let i = 0; i < kinds.length; i++) {
    bits |= 1 << KINDS.indexOf(checkOneOf(action, "kind", kinds[i], KINDS));
  }
  return bits;
}
