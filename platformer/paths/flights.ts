// Finds the jumps and drops from one place: one to each other floor or ladder in range.

import type { Edges } from "../geometry/shape.ts";
import type { Atlas } from "./atlas.ts";
import { edgesOf, enclose } from "./edges.ts";
import type { Manoeuvre } from "./manoeuvre.ts";
import { Repertoire } from "./repertoire.ts";
import { least, type Link, type Pose, SAME_PLACE, Spot } from "./spot.ts";

/** Spots between which a character can walk, or climb, both ways. */
type Ledge = Spot[];

/** Where a scout came down, and about where it would stop. */
interface Landing {
  readonly manoeuvre: Manoeuvre;
  readonly x: number;
  readonly y: number;
  readonly stopX: number;
}

/**
 * Scouts mark out the range. Each ledge in it then gets the first manoeuvre that reaches it: that of
 * a scout that landed there, or one aimed at it. `area` must be the stand-in's `visited`, and ends
 * up enclosing all that the result depends on.
 */
export function findFlights(atlas: Atlas, from: Pose, area: Edges): Link[] {
  const { spacing, rise, height } = atlas.physique, repertoire = new Repertoire(atlas, from);
  const landings = [...repertoire.scouts()].flatMap((scout) => land(atlas, from, scout) ?? []);
  const range = edgesOf(
    area.left - 2 * spacing,
    Math.max(area.top - 2 * spacing, from.y - rise - height - spacing),
    area.right + 2 * spacing,
    area.bottom + 2 * spacing,
  );
  enclose(area, range);
  const spots = atlas.spotsIn(range), links: Link[] = [];
  const nearestTo = ({ x, y }: Landing): Spot =>
    least(
      spots,
      (spot) => spot.isClimbing ? Infinity : Math.abs(spot.x - x) + 2 * Math.abs(spot.y - y),
    );
  const landedOn = spots.length > 0 ? landings.map(nearestTo) : [];
  for (const ledge of groupIntoLedges(atlas, spots, area)) {
    if (from instanceof Spot && ledge.includes(from)) continue;
    const scouts = landings.filter((_, i) => ledge.includes(landedOn[i]));
    const link = flyTo(atlas, from, ledge, scouts, repertoire);
    if (link) links.push(link);
  }
  return links;
}

function land(atlas: Atlas, from: Pose, manoeuvre: Manoeuvre): Landing | undefined {
  if (!atlas.rehearsal.scout(from, atlas.bottom, manoeuvre)) return undefined;
  const { x, y, velocity } = atlas.standIn.actor,
    { acceleration, deceleration } = atlas.physique.feel;
  const skid = velocity.x * Math.abs(velocity.x) / (2 * Math.max(acceleration, deceleration));
  return { manoeuvre, x, y, stopX: x + (skid || 0) };
}

function groupIntoLedges(atlas: Atlas, spots: readonly Spot[], area: Edges): Ledge[] {
  const left = new Set(spots), ledges: Ledge[] = [];
  for (const first of left) {
    const ledge = [first];
    left.delete(first);
    for (const spot of ledge) {
      const { links, area: consulted } = atlas.stridesOf(spot);
      enclose(area, consulted);
      for (const { to } of links) {
        if (!left.has(to) || to.isClimbing !== spot.isClimbing) continue;
        if (!atlas.stridesOf(to).links.some((back) => back.to === spot)) continue;
        left.delete(to);
        ledge.push(to);
      }
    }
    ledges.push(ledge);
  }
  return ledges;
}

function flyTo(
  atlas: Atlas,
  from: Pose,
  ledge: Ledge,
  scouts: readonly Landing[],
  repertoire: Repertoire,
): Link | undefined {
  const { width, height, rise, spacing } = atlas.physique, { isClimbing } = ledge[0];
  const nearestX = (x: number): Spot => least(ledge, (spot) => Math.abs(spot.x - x));
  // A ladder can be caught by its last rung, with the feet well below it.
  const lowest = Math.max(...ledge.map(({ y }) => y)) +
    (isClimbing ? height + spacing : atlas.physique.reach + SAME_PLACE);
  for (const { manoeuvre, stopX } of scouts) {
    const link = verify(atlas, from, nearestX(stopX), lowest + spacing, manoeuvre);
    if (link) return link;
  }
  if (lowest < from.y - rise) return undefined;

  const nearest = least(
    ledge,
    ({ x, y }) =>
      Math.abs(x - from.x) + (isClimbing ? Math.abs(y - from.y) : Math.max(0, from.y - y)),
  );
  // Aiming a little way in from the edge leaves room to brake.
  const target = isClimbing ? nearest : nearestX(nearest.x + Math.sign(nearest.x - from.x) * width);
  const span = {
    left: Math.min(...ledge.map(({ x }) => x)),
    right: Math.max(...ledge.map(({ x }) => x)),
  };
  for (const manoeuvre of repertoire.aimedAt(target, span)) {
    const link = verify(atlas, from, target, lowest, manoeuvre);
    if (link) return link;
  }
}

/** A character stops up to half a step from a spot on a ladder, so both extremes are tried too. */
function verify(
  atlas: Atlas,
  from: Pose,
  to: Spot,
  lowest: number,
  manoeuvre: Manoeuvre,
): Link | undefined {
  const { rehearsal, standIn, physique: { feel, topSpeed } } = atlas;
  if (!rehearsal.reach(from, to, lowest, manoeuvre)) return undefined;
  const ticks = Math.max(standIn.ticks, Math.abs(to.x - from.x) / topSpeed);
  const shifts = from.isClimbing && from instanceof Spot ? [-0.5, 0.5] : [];
  const isSure = shifts.every((shift) =>
    rehearsal.reach(new Spot(from.x, from.y + shift * feel.climbSpeed, true), to, lowest, manoeuvre)
  );
  const kind = manoeuvre.takeOff === "jump" ? "jump" : "drop";
  return isSure ? { to, kind, manoeuvre, ticks, lowest } : undefined;
}
