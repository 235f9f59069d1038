// Covers a mesh with few solids. One solid is wrapped round a part of the mesh; if it takes in too
// much empty space, the part is cut in two and each half is tried. On the way back up, solids that
// meet across a cut are merged wherever the result still fits. Solids are hulls of the triangles
// themselves, so no surface is left uncovered, a wall keeps its angle, and size alone costs nothing.

import { CUT_SLOP, estimateSolids, proposeCuts, suitsTerraces } from "./cuts.ts";
import type { Fit } from "./fit.ts";
import type { Island } from "./islands.ts";
import { type Prism, prismRound } from "../upright/shapes.ts";
import { cornerPoints, slopeOf, wedgeRound } from "./solid.ts";
import {
  AXES,
  dot,
  halvingPlane,
  sampleOf,
  span,
  splitTriangles,
  type Vec,
} from "../upright/triangles.ts";

/** Part of the tolerance by which a hull may fall short of its points. */
const HULL_SLOP = 0.05;

/** Past this depth parts are only halved, which keeps the time near to linear on any mesh. */
const CHOOSY_DEPTH = 24;

/** Triangles that stand in for a larger part. */
const SAMPLE_SIZE = 400;

/** A solid with its range on each axis. */
interface Part {
  solid: Prism;
  ranges: number[][];
}

function toPart(solid: Prism): Part {
  const corners = cornerPoints(solid);
  return { solid, ranges: AXES.map((axis) => span(corners, axis)) };
}

function rangesOf(parts: readonly Part[]): number[][] {
  return AXES.map((_, axis) => [
    parts.reduce((min, { ranges }) => Math.min(min, ranges[axis][0]), Infinity),
    parts.reduce((max, { ranges }) => Math.max(max, ranges[axis][1]), -Infinity),
  ]);
}

function areNear(a: number[][], b: number[][], gap: number): boolean {
  for (let axis = 0; axis < 3; axis++) {
    if (a[axis][0] > b[axis][1] + gap || b[axis][0] > a[axis][1] + gap) return false;
  }
  return true;
}

class Decomposer {
  #terraces: boolean = false;
  readonly fit: Fit;
  readonly most: number;

  constructor(fit: Fit, most: number) {
    this.fit = fit;
    this.most = most;
  }

  /** Once this is true the work stops, and its result is void. */
  get hasFailed(): boolean {
    return this.fit.solids > this.most || this.fit.isSpent;
  }

  /** Separates whole islands before it cuts any. */
  coverIslands(islands: readonly Island[]): Part[] {
    if (this.hasFailed) return [];
    if (islands.length === 1) return this.#coverIsland(islands[0]);
    const firsts = islands.flatMap(({ triangles }) => triangles.slice(0, 9));
    const [solid] = this.#wrap(sampleOf(firsts, SAMPLE_SIZE))[0]
      ? this.#wrap(islands.flatMap(({ triangles }) => triangles))
      : [];
    if (solid) return this.#keep(solid);

    const { normal } = halvingPlane(firsts);
    const sorted = islands
      .map((island) => ({ island, range: island.bounds.map((end) => dot(end, normal)) }))
      .sort((a, b) => a.range[0] + a.range[1] - b.range[0] - b.range[1])
      .map(({ island }) => island);
    const half = sorted.length >> 1;
    return this.#join(
      this.coverIslands(sorted.slice(0, half)),
      this.coverIslands(sorted.slice(half)),
    );
  }

  #coverIsland({ triangles }: Island): Part[] {
    this.#terraces = suitsTerraces(triangles);
    return this.#cover(triangles, 0);
  }

  #cover(triangles: readonly number[], depth: number): Part[] {
    if (this.hasFailed) return [];
    this.fit.surface.work += triangles.length / 9;
    // What does not fit a sample will not fit the whole, which saves wrapping large parts.
    const sample = sampleOf(triangles, SAMPLE_SIZE);
    let [solid, stray] = this.#wrap(sample);
    if (solid && sample !== triangles) [solid, stray] = this.#wrap(triangles);
    if (solid) return this.#keep(solid);
    const [back, front] = this.#cut(triangles, depth < CHOOSY_DEPTH ? stray : undefined);
    if (back.length === 0 || front.length === 0) return this.#keep(prismRound(triangles, 0));
    return this.#join(this.#cover(back, depth + 1), this.#cover(front, depth + 1));
  }

  /** The prism or the wedge round some triangles; or, if neither fits, a point that is to blame. */
  #wrap(triangles: readonly number[]): [solid?: Prism, stray?: Vec] {
    const { fit } = this, prism = prismRound(triangles, HULL_SLOP * fit.tolerance);
    const stray = fit.strayPoint(prism, true);
    if (!stray) return [prism];
    const normal = slopeOf(triangles), wedge = normal && wedgeRound(triangles, prism, normal);
    return wedge && fit.accepts(wedge) ? [wedge] : [undefined, stray];
  }

  #keep(solid: Prism): Part[] {
    this.fit.solids++;
    return [toPart(solid)];
  }

  #cut(triangles: readonly number[], stray: Vec | undefined): number[][] {
    const slop = CUT_SLOP * this.fit.tolerance;
    for (const plane of stray ? proposeCuts(triangles, stray, this.fit, this.#terraces) : []) {
      const sides = splitTriangles(triangles, plane, slop);
      if (sides.every((side) => side.length > 0)) return sides;
    }
    return splitTriangles(triangles, halvingPlane(triangles), slop);
  }

  /** Both lists as one, with neighbours from opposite lists merged where they can be. */
  #join(first: Part[], second: Part[]): Part[] {
    if (this.hasFailed) return [];
    const gap = this.fit.tolerance, firstRanges = rangesOf(first), secondRanges = rangesOf(second);
    const settled = first.filter(({ ranges }) => !areNear(ranges, secondRanges, gap));
    const open = first.filter(({ ranges }) => areNear(ranges, secondRanges, gap));
    for (const original of second) {
      let part = original;
      const count = areNear(part.ranges, firstRanges, gap) ? open.length : 0;
      for (let i = count - 1; i >= 0 && !this.hasFailed; i--) {
        if (!areNear(open[i].ranges, part.ranges, gap)) continue;
        const merged = this.#merge(open[i].solid, part.solid);
        if (!merged) continue;
        part = toPart(merged);
        open.splice(i, 1);
        this.fit.solids--;
      }
      (part === original ? settled : open).push(part);
    }
    return settled.concat(open);
  }

  #merge(a: Prism, b: Prism): Prism | undefined {
    const normal = (a.slope ?? b.slope)?.normal;
    if (a.slope && b.slope && dot(a.slope.normal, b.slope.normal) < 0.999) return undefined;
    const points = [...cornerPoints(a), ...cornerPoints(b)];
    const prism = prismRound(points, 1e-3 * this.fit.tolerance);
    const merged = normal ? wedgeRound(points, prism, normal) : prism;
    return this.fit.accepts(merged) ? merged : undefined;
  }
}

/** Solids that cover the islands, or undefined if that takes more than `most` or too long. */
export function decompose(islands: readonly Island[], fit: Fit, most: number): Prism[] | undefined {
  if (estimateSolids(fit.surface.triangles, fit.tolerance) > most) return undefined;
  const decomposer = new Decomposer(fit, most), parts = decomposer.coverIslands(islands);
  return decomposer.hasFailed ? undefined : parts.map(({ solid }) => solid);
}
