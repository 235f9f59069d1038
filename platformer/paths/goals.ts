// What a search is for: a place to stand, or a box to touch.

import { boxesOverlap, type Rect } from "../rect.ts";
import type { Atlas } from "./atlas.ts";
import { edgesOf, touches } from "./edges.ts";
import { Repertoire } from "./repertoire.ts";
import { type Link, type Pose, Spot } from "./spot.ts";

/** The end of a search. */
export interface Goal {
  /** Ticks that it takes at the least from a pose. Infinity keeps the search away from it. */
  estimate(from: Pose): number;
  /** The last link of a path that passes `from`, if it can end from there. */
  finishFrom(from: Pose): Link | undefined;
}

/** Standing still at `place`, which need not be a spot of the atlas. */
export function standingAt(atlas: Atlas, place: Spot): Goal {
  return {
    estimate: ({ x }) => Math.abs(x - place.x) / atlas.physique.topSpeed,
    finishFrom: (from) => from.isClimbing ? undefined : atlas.strideTo(from, place),
  };
}

/**
 * Touching `box`, before any hazard. Its last link is over at the touch. With `mustSurvive`, letting
 * go of everything there must also end on a safe floor.
 */
export function touching(atlas: Atlas, box: Rect, mustSurvive = false): Goal {
  const { width, height, topSpeed } = atlas.physique;
  // Where the top-left corner of a character that touches it can be.
  const zone = edgesOf(box.x - width, box.y - height, box.x + box.width, box.y + box.height);
  const isOn = ({ x, y }: Pose): boolean => boxesOverlap({ x, y, width, height }, box);
  return {
    estimate: ({ x }) => Math.max(0, zone.left - x, x - zone.right) / topSpeed,
    finishFrom(from) {
      if (isOn(from)) {
        const here = new Spot(from.x, from.y, from.isClimbing);
        return { to: here, kind: "walk", manoeuvre: undefined, ticks: 0, lowest: from.y };
      }
      if (!(from instanceof Spot)) return undefined;
      const strides = atlas.stridesOf(from), flights = atlas.flightsOf(from);
      const { standIn, rehearsal } = atlas;
      if (!touches(flights.area, zone) && !touches(strides.area, zone)) return undefined;
      for (const link of [...strides.links, ...flights.links, ...leapsAt(atlas, from, box)]) {
        const { to, lowest, manoeuvre, kind } = link;
        standIn.watched = box;
        const isTouched = rehearsal.reach(from, to, lowest, manoeuvre, kind === "climb");
        standIn.watched = undefined;
        // Where there is a choice, it walks up to a thing and does not leap at it.
        const reluctance = manoeuvre ? atlas.physique.flightTicks(0) : 0;
        const ticks = standIn.ticks + reluctance;
        if (!isTouched || mustSurvive && !rehearsal.coast(atlas.bottom)) continue;
        return { ...link, to: new Spot(to.x, to.y, to.isClimbing), ticks };
      }
    },
  };
}

/** Flights that are aimed at a box and need not end anywhere. */
function leapsAt(atlas: Atlas, from: Spot, box: Rect): Link[] {
  const { width, height, toehold } = atlas.physique, repertoire = new Repertoire(atlas, from);
  const left = box.x - width + toehold, right = box.x + box.width - toehold;
  const bottom = box.y + box.height - toehold;
  const to = new Spot(
    Math.min(Math.max(from.x, left + Math.min(width, box.width)), right),
    Math.min(Math.max(from.y, box.y - height + toehold), bottom),
    false,
  );
  return [...repertoire.aimedAt(to, { left, right }), ...repertoire.scouts()]
    .map((manoeuvre) => ({ to, kind: "jump", manoeuvre, ticks: 0, lowest: bottom + height }));
}
