// Recognises a mesh that is an upright box, prism or wedge. A closed surface whose triangles all lie
// on the faces of such a shape, and face the same way, is that shape.

import type { HitboxShape } from "../../../hitboxes/shape.ts";
import { traceTop } from "./concave.ts";
import { isClosed } from "./edges.ts";
import { cornersOf, rectangleAlong, smallestRectangle } from "./outline.ts";
import { boxOn, type Prism, prismOn, prismRound, rampOn } from "./shapes.ts";
import { along, areaVector, dot, type Plane, unit, UP, type Vec } from "./triangles.ts";

/** How far a vertex may be from a face, in metres. At a corner, three of these make under 1 mm. */
const SLACK = 5e-4;

/**
 * A prism that is wider than this many metres may have this many corners. Each step on it tests
 * them all, where a mesh tests only the triangles underfoot.
 */
const PROP_SIZE = 3, FLOOR_CORNERS = 12;

/** The cosine of the most that a triangle may lean away from its face: 8°. */
const ALIGNED = 0.99;

/** The faces of a flat-topped prism: its top, its bottom, and a side for each edge. */
export function facesOf({ outline, bottom, top }: Prism): Plane[] {
  const faces: Plane[] = [{ normal: UP, offset: top }, { normal: [0, -1, 0], offset: -bottom }];
  for (let at = 0; at < outline.length; at += 2) {
    const x = outline[at], z = outline[at + 1], next = (at + 2) % outline.length;
    const normal = unit([outline[next + 1] - z, 0, x - outline[next]]);
    faces.push({ normal, offset: normal[0] * x + normal[2] * z });
  }
  return faces;
}

/** Whether each triangle is within `slack` of one face, at an angle of at least that cosine. */
export function liesOn(
  triangles: readonly number[],
  faces: readonly Plane[],
  slack: number,
  leastCosine: number,
): boolean {
  for (let at = 0; at < triangles.length; at += 9) {
    const facing = unit(areaVector(triangles, at));
    const isOn = ({ normal, offset }: Plane): boolean =>
      dot(normal, facing) >= leastCosine &&
      [0, 3, 6].every((corner) =>
        Math.abs(along(normal, triangles, at + corner) - offset) <= slack
      );
    if (!faces.some(isOn)) return false;
  }
  return true;
}

/** The normal of the triangles that face up, unless there are none or some face another way. */
function topNormal(triangles: readonly number[]): Vec | undefined {
  let sum: Vec | undefined;
  for (let at = 0; at < triangles.length; at += 9) {
    const area = areaVector(triangles, at), facing = unit(area);
    if (Math.abs(facing[1]) < 1 - ALIGNED || facing[1] < -ALIGNED) continue;
    if (facing[1] < 0 || (sum && dot(unit(sum), facing) < ALIGNED)) return undefined;
    sum = area.map((part, axis) => part + (sum?.[axis] ?? 0)) as Vec;
  }
  return sum && unit(sum);
}

/** The one upright hitbox that some triangles are, if they are closed and face outward. */
export function recognise(triangles: readonly number[]): HitboxShape | undefined {
  const normal = topNormal(triangles);
  if (!normal || !isClosed(triangles)) return undefined;
  const hull = prismRound(triangles, SLACK / 10), { bottom, top } = hull;
  const fits = (faces: Plane[]): boolean => liesOn(triangles, faces, SLACK, ALIGNED);
  const facesOn = (outline: number[]): Plane[] => facesOf({ outline, bottom, top });

  const rectangle = smallestRectangle(hull.outline);
  if (fits(facesOn(cornersOf(rectangle)))) return boxOn(rectangle, hull);

  const outline = traceTop(triangles, SLACK / 10);
  const isProp = Math.max(rectangle.width, rectangle.depth) <= PROP_SIZE;
  const isQuick = outline && (isProp || outline.length <= 2 * FLOOR_CORNERS);
  if (isQuick && fits(facesOn(outline))) return prismOn(outline, hull);

  const { ux, uz } = rectangle, ways = [[ux, uz], [-ux, -uz], [uz, -ux], [-uz, ux]];
  const fall = ([x, z]: number[]): number => x * normal[0] + z * normal[2];
  const [upX, upZ] = ways.reduce((a, b) => fall(b) < fall(a) ? b : a);
  const base = rectangleAlong(hull.outline, upX, upZ);
  const slope = unit([(bottom - top) * base.ux, base.width, (bottom - top) * base.uz]);
  const face = { normal: slope, offset: dot(slope, [base.x, (bottom + top) / 2, base.z]) };
  // A wedge has no flat top, and no side at its low end, which is the last.
  return fits([face, ...facesOn(cornersOf(base)).slice(1, -1)]) ? rampOn(base, hull) : undefined;
}
