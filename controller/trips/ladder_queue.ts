// A ladder takes one direction at a time. Those who want to go the other way wait clear of its end.

import { length } from "../../core/math.ts";
import type { Character } from "../character_data.ts";
import type { Slider } from "../slide.ts";
import type { Follower } from "./follower.ts";
import { gatherAround } from "./narrows.ts";
import { canWalk } from "./right_of_way.ts";

/** How many radii from a ladder's end it stops, and from within how many it backs away. */
const WAITING = 6, BACKING = 5;

/**
 * The character that comes the other way on the ladder which a mover is about to take, if there is
 * one. Then the direction of the trip's claim is that in which to make room, or zero.
 */
export function findOncomingClimber(mover: Slider, trip: Follower): Character | null {
  const { course: { path, actions }, act } = trip.state, action = actions[act];
  if (action?.kind !== "climb" || action.link || action.index === 0) return null;
  const from = path[action.index - 1], to = path[action.index], { x, y, z, radius, height } = mover;
  const apart = length(x - from.x, z - from.z), { found } = mover.character.characters;
  if (apart > WAITING * radius || Math.abs(y - from.y) > height) return null;
  for (
    let i = gatherAround(mover, to.x, to.z, 2 * radius + length(to.x - from.x, to.z - from.z));
    i-- > 0;
  ) {
    const leap = found[i].trip?.state.leap;
    if (leap?.kind !== "climb") continue;
    if (
      length(length(leap.to[0] - from.x, leap.to[2] - from.z), leap.to[1] - from.y) > 2 * radius
    ) continue;
    const { claim } = trip.steering,
      awayX = x - (from.x + to.x) / 2,
      awayZ = z - (from.z + to.z) / 2;
    const away = length(awayX, awayZ) || 1, dx = awayX / away, dz = awayZ / away;
    const backs = apart < BACKING * radius && canWalk(mover, trip.scout, dx * radius, dz * radius);
    claim.x = backs ? dx : 0;
    claim.z = backs ? dz : 0;
    return found[i];
  }
  return null;
}
