import { Area } from "../hitboxes/kernel/piece.ts";
import type { Probe } from "../hitboxes/kernel/probe.ts";
import type { Character } from "./character_data.ts";
import type { Characters } from "./registry.ts";

const area = /* @__PURE__ */ new Area();

/**
 * The first character, solid or not, that a probe enters before the fraction `limit` of its move.
 * One that it starts in does not count, so that a character can shoot. Leaves `enter` and the normal
 * in the probe.
 */
export function castAtCharacters(
  characters: Characters,
  probe: Probe,
  limit: number,
): Character | null {
  let first: Character | null = null;
  probe.cover(area);
  for (const character of characters.live) {
    const disc = characters.discOf(character);
    if (disc.minX > area.maxX || disc.maxX < area.minX) continue;
    if (disc.minZ > area.maxZ || disc.maxZ < area.minZ) continue;
    if (!probe.hits(disc) || probe.enter < 0 || probe.enter >= limit) continue;
    first = character;
    limit = probe.enter;
  }
  if (first) probe.sweep(characters.discOf(first));
  return first;
}
