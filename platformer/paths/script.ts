// Turns the beginning of a path into the inputs of each tick, by rehearsing it from where the
// character really is.

import type { Rect } from "../rect.ts";
import type { Atlas } from "./atlas.ts";
import type { Manoeuvre } from "./manoeuvre.ts";
import { jumpFrom } from "./repertoire.ts";
import { costOf } from "./search.ts";
import { type Link, type Place, type Pose, SAME_PLACE } from "./spot.ts";
import { RECORD_SIZE } from "./stand_in.ts";

/** Inputs that take a character from `start` to rest at `end`. It never changes. */
export interface Script {
  readonly start: Pose;
  readonly end: Place;
  /** `RECORD_SIZE` numbers for each tick. */
  readonly records: readonly number[];
  /** The tick on which its flight lands, or 0 if it has none. */
  readonly landing: number;
  /** What the rest of the path costs, from `end`. */
  readonly costLeft: number;
  /** Whether the path ends with it. */
  readonly isLast: boolean;
}

/**
 * The longest script for the beginning of a path that works from `start`. At best that is a walk
 * and the flight after it, with no stop between. At worst it is one link, which works from rest.
 * A path that ends by touching something needs that `box`.
 */
export function writeScript(
  atlas: Atlas,
  start: Pose,
  links: readonly Link[],
  box?: Rect,
): Script | undefined {
  const attempt = (count: number, manoeuvre?: Manoeuvre): Script | undefined => {
    const { to, kind, lowest } = links[count - 1], isLast = count === links.length;
    const depth = links.slice(0, count).reduce((y, link) => Math.max(y, link.lowest), lowest);
    const costLeft = links.slice(count).reduce((sum, link) => sum + costOf(link), 0);
    atlas.standIn.watched = isLast ? box : undefined;
    const records = record(
      atlas,
      () => atlas.rehearsal.reach(start, to, depth, manoeuvre, kind === "climb"),
    );
    atlas.standIn.watched = undefined;
    if (!records || (records.length === 0 && !isLast)) return undefined;
    // A manoeuvre that was made for a slow approach is slow all the way from further off.
    const ticks = links.slice(0, count).reduce((sum, link) => sum + link.ticks, 0);
    const isSlow = manoeuvre && manoeuvre.speed < atlas.physique.feel.runSpeed;
    if (isSlow && atlas.standIn.ticks > 2 * ticks) return undefined;
    const landing = manoeuvre ? atlas.rehearsal.landing : 0;
    return { start, end: placeOf(to), records, landing, costLeft, isLast };
  };

  const run = lengthOfRun(links), flight = links[run]?.manoeuvre;
  let script = flight && attempt(run + 1, flight);
  if (flight?.takeOff === "jump") {
    script ??= attempt(run + 1, { ...flight, turn: "risen", turnY: Infinity });
  }
  for (let count = run; count > 0; count = count > 2 ? Math.ceil(count / 2) : count - 1) {
    script ??= attempt(count);
  }
  return script;
}

/**
 * A script for a character that has been thrown into the air: to where it was going, or else to any
 * safe landing. It may use `airJumps` air jumps.
 */
export function writeRescue(
  atlas: Atlas,
  start: Pose,
  end: Place | undefined,
  airJumps: number,
): Script | undefined {
  const { rehearsal, physique, standIn: { actor } } = atlas;
  const fall: Manoeuvre = { ...jumpFrom(start, physique.feel.runSpeed), takeOff: "none" };
  rehearsal.airJumps = Math.min(airJumps, physique.airJumps);
  let records = end && record(
    atlas,
    () =>
      rehearsal.reach(start, end, end.y + physique.spacing, {
        ...fall,
        airJumpY: end.y + SAME_PLACE,
      }),
  );
  rehearsal.airJumps = physique.airJumps;
  for (const viaX of [end?.x ?? start.x, start.x, -Infinity, Infinity]) {
    records ??= record(
      atlas,
      () => rehearsal.scout(start, atlas.bottom, { ...fall, turn: "fallen", viaX }),
    );
  }
  if (!records) return undefined;
  const rest = { x: actor.x, y: actor.y, isClimbing: atlas.standIn.isClimbing };
  const { landing } = rehearsal;
  return { start, end: rest, records, landing, costLeft: Number.MAX_VALUE, isLast: false };
}

/** Whether a script still does on this map what it did when it was written. */
export function stillWorks({ standIn }: Atlas, { start, records }: Script): boolean {
  standIn.start(start);
  for (let at = 0; at < records.length; at += RECORD_SIZE) {
    standIn.tick(records[at], records[at + 1]);
    const { x, y } = standIn.actor;
    if (standIn.isHurt || x !== records[at + 2] || y !== records[at + 3]) return false;
  }
  return true;
}

/** How many links at the head of a path can be walked, or climbed, as one. */
function lengthOfRun(links: readonly Link[]): number {
  // The first link may be no more than the way to the spot at which it stands.
  const kind = (links[0].ticks <= SAME_PLACE && links[1] ? links[1] : links[0]).kind;
  const end = links.findIndex((link, i) =>
    link.manoeuvre ||
    (link.kind === "climb") !== (kind === "climb") && (i > 0 || link.ticks > SAME_PLACE)
  );
  return end < 0 ? links.length : end;
}

/** The inputs of a rehearsal, if it succeeds. */
function record({ standIn }: Atlas, rehearse: () => boolean): number[] | undefined {
  const records: number[] = standIn.recording = [], succeeds = rehearse();
  standIn.recording = undefined;
  return succeeds ? records : undefined;
}

function placeOf({ x, y, isClimbing }: Place): Place {
  return { x, y, isClimbing };
}
