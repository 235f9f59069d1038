// Chooses where to cut a part of a mesh that no single solid fits. Every cut is level or upright.

import { length } from "../../../core/math.ts";
import type { Fit } from "./fit.ts";
import { areaOf } from "../upright/outline.ts";
import { prismRound } from "../upright/shapes.ts";
import { slopeOf, STEEPEST } from "./solid.ts";
import {
  along,
  appendTriangle,
  areaVector,
  AXES,
  dot,
  halvingPlane,
  magnitude,
  minus,
  PARALLEL,
  type Plane,
  sampleOf,
  span,
  splitTriangles,
  unit,
  UP,
  type Vec,
} from "../upright/triangles.ts";

/** The least upward part of the normal of a slope that somebody might walk on: about 53°. */
const WALKABLE = 0.6;

/** The ground that a mesh's slopes cover, in square metres, from which it is a landform. */
const LANDFORM_AREA = 16;

/** Triangles that are looked at to compare cuts. */
const SAMPLE_SIZE = 200;

/** Triangles in a part past which no ramp is sought in it. */
const MOST_ROUND_RAMP = 2000;

/** Part of the tolerance within which a vertex counts as lying on a cut. */
export const CUT_SLOP = 0.02;

/**
 * Whether level layers suit a mesh. They take a fraction of the solids, but wedges are smooth to
 * walk on, and a steep one cannot be climbed like stairs.
 */
export function suitsTerraces(triangles: readonly number[]): boolean {
  let covered = 0;
  for (let at = 0; at < triangles.length; at += 9) {
    const facing = areaVector(triangles, at), area = magnitude(facing);
    if (facing[1] > STEEPEST * area && facing[1] < PARALLEL * area) covered += facing[1];
  }
  return covered < LANDFORM_AREA;
}

/** Roughly how many solids the slanted faces need. Overhangs and steep faces need the most. */
export function estimateSolids(triangles: readonly number[], tolerance: number): number {
  let sum = 0;
  for (let at = 0; at < triangles.length; at += 9) {
    const facing = areaVector(triangles, at), [x, y, z] = facing, area = magnitude(facing);
    sum += Math.abs(y) * length(x, z) / area / (y > WALKABLE * area ? 50 : 20);
  }
  return sum / (tolerance * tolerance);
}

/** The level directions down a slope and across it. */
function slopeAxes([x, , z]: Vec): Vec[] {
  return [unit([x, 0, z]), unit([-z, 0, x])];
}

/** The upright planes round a large rectangular slope, which one wedge can then fit exactly. */
function roundSlope(triangles: readonly number[], face: Plane, tolerance: number): Plane[] {
  const slope: number[] = [];
  let area = 0;
  for (let at = 0; at < triangles.length; at += 9) {
    if (Math.abs(along(face.normal, triangles, at) - face.offset) > tolerance / 4) continue;
    const facing = areaVector(triangles, at);
    if (dot(unit(facing), face.normal) < PARALLEL) continue;
    appendTriangle(slope, triangles, at);
    area += facing[1];
  }
  const axes = slopeAxes(face.normal), spans = axes.map((axis) => span(slope, axis));
  const [run, width] = spans.map(([min, max]) => max - min);
  const isRamp = Math.min(run, width) > 5 * tolerance && area > 0.9 * run * width;
  return isRamp ? axes.flatMap((normal, i) => spans[i].map((offset) => ({ normal, offset }))) : [];
}

/** The planes in order of the volume that the prisms on both sides of each would fill. */
function tightestFirst(triangles: readonly number[], planes: Plane[], tolerance: number): Plane[] {
  const sample = sampleOf(triangles, SAMPLE_SIZE);
  const volumeOf = (side: number[]): number => {
    if (side.length === 0) return 0;
    const { outline, bottom, top } = prismRound(side, tolerance / 4);
    return areaOf(outline, tolerance / 8) * Math.max(top - bottom, tolerance / 4);
  };
  return planes
    .map((plane, rank) => {
      const [back, front] = splitTriangles(sample, plane, CUT_SLOP * tolerance);
      // A later plane must be clearly better to go first.
      return { plane, volume: (volumeOf(back) + volumeOf(front)) * (1 + 0.02 * rank) };
    })
    .sort((a, b) => a.volume - b.volume)
    .map(({ plane }) => plane);
}

/**
 * Cuts that may free the empty space at `stray`, best first. Some may miss the triangles. With
 * `terraces`, uneven slopes are cut into level layers, and otherwise into patches for wedges.
 */
export function proposeCuts(
  triangles: readonly number[],
  stray: Vec,
  { surface, tolerance }: Fit,
  terraces: boolean,
): Plane[] {
  surface.distance(stray);
  surface.squaredDistanceTo(surface.found, stray);
  const nearest: Vec = [...surface.closest], away = unit(minus(stray, nearest));
  const facing = unit(areaVector(surface.triangles, surface.found));
  const through = (normal: Vec): Plane => ({ normal, offset: dot(normal, nearest) });
  const isLevel = Math.abs(facing[1]) > 1 - 1e-7, isUpright = Math.abs(facing[1]) < 0.01;

  const planes: Plane[] = [];
  if (!isLevel && facing[1] > STEEPEST) {
    if (triangles.length <= 9 * MOST_ROUND_RAMP) {
      planes.push(...roundSlope(triangles, through(facing), tolerance));
    }
    if (!terraces) {
      const slope = slopeOf(sampleOf(triangles, SAMPLE_SIZE));
      return [...planes, halvingPlane(triangles, slope ? [...slopeAxes(slope), UP] : AXES)];
    }
  }

  // A cut along the nearest face leaves that face on the outside of its part.
  const choices: Plane[] = [], sideways = slopeAxes(away)[0], outward = slopeAxes(facing)[0];
  if (Math.abs(away[1]) > 0.01 && (isLevel || isUpright)) choices.push(through(UP));
  if (isUpright) choices.push(through(outward));
  const isNew = !isUpright || Math.abs(dot(sideways, outward)) < PARALLEL;
  if (!isLevel && !isUpright) {
    choices.push(halvingPlane(triangles, [UP]));
    const face = surface.triangles.slice(surface.found, surface.found + 9);
    for (const offset of span(face, UP)) choices.push({ normal: UP, offset });
  }
  if (length(away[0], away[2]) > 0.01 && isNew) choices.push(through(sideways));
  // Shaving off a sliver gains nothing, unless the sliver is that face.
  const useful = choices.filter(({ normal, offset }) => {
    const [min, max] = span(triangles, normal), slop = CUT_SLOP * tolerance;
    const margin = Math.abs(dot(normal, facing)) > PARALLEL ? -slop : tolerance / 4;
    return offset > min + margin && offset < max - margin && max - min > slop;
  });
  return [...planes, ...(useful.length > 1 ? tightestFirst(triangles, useful, tolerance) : useful)];
}
