// Covers a mesh with few solids. One solid is wrapped round a part of the mesh; if it takes in too
// much empty space, the part is cut in two and each half is tried. On the way back up, solids that
// meet across a cut are merged wherever the result still fits. Solids are hulls of the triangles
// themselves, so no surface is left uncovered, a wall keeps its angle, and size alone costs nothing.

import { CUT_SLOP, proposeCuts, suitsTerraces } from "./cuts.ts";
import type { Fit } from "./fit.ts";
import type { Island } from "./islands.ts";
import { cornerPoints, prismRound, slopeOf, type Solid, wedgeRound } from "./solid.ts";
import { append, AXES, dot, halvingPlane, span, splitTriangles, type Vec } from "./triangles.ts";

/** Part of the tolerance by which a hull may fall short of its points. */
const HULL_SLOP = 0.05;

/** Past this depth parts are only halved, which keeps the time near to linear on any mesh. */
const CHOOSY_DEPTH = 24;

/** A solid with its range on each axis. */
interface Part {
  solid: Solid;
  ranges: number[][];
}

function toPart(solid: Solid): Part {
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
  /** Solids that may still be made. Once it is negative the work stops, and its result is void. */
  allowance: number;
  #terraces: boolean = false;

  constructor(readonly fit: Fit, allowance: number) {
    this.allowance = allowance;
  }

  /** Separates whole islands before it cuts any. */
  coverIslands(islands: readonly Island[]): Part[] {
    if (this.allowance < 0) return [];
    if (islands.length === 1) return this.#coverIsland(islands[0]);
    const all: number[] = [];
    for (const island of islands) append(all, island.triangles);
    const prism = prismRound(all, HULL_SLOP * this.fit.tolerance);
    const solid = this.fit.accepts(prism) ? prism : this.#wedge(all, prism);
    if (solid) return this.#keep(solid);

    const { normal } = halvingPlane(islands.flatMap(({ triangles }) => triangles.slice(0, 3)));
    const sorted = islands
      .map((island) => ({ island, range: span(island.triangles, normal) }))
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
    if (this.allowance < 0) return [];
    const { fit } = this, prism = prismRound(triangles, HULL_SLOP * fit.tolerance);
    const stray = fit.strayPoint(prism, true);
    const solid = stray ? this.#wedge(triangles, prism) : prism;
    if (solid) return this.#keep(solid);
    const [back, front] = this.#cut(triangles, depth < CHOOSY_DEPTH ? stray : undefined);
    return this.#join(this.#cover(back, depth + 1), this.#cover(front, depth + 1));
  }

  #wedge(triangles: readonly number[], prism: Solid): Solid | undefined {
    const normal = slopeOf(triangles), wedge = normal && wedgeRound(triangles, prism, normal);
    return wedge && this.fit.accepts(wedge) ? wedge : undefined;
  }

  #keep(solid: Solid): Part[] {
    this.allowance--;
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
    if (this.allowance < 0) return [];
    const gap = this.fit.tolerance, firstRanges = rangesOf(first), secondRanges = rangesOf(second);
    const settled = first.filter(({ ranges }) => !areNear(ranges, secondRanges, gap));
    const open = first.filter(({ ranges }) => areNear(ranges, secondRanges, gap));
    for (const original of second) {
      let part = original;
      const count = areNear(part.ranges, firstRanges, gap) ? open.length : 0;
      for (let i = count - 1; i >= 0; i--) {
        if (!areNear(open[i].ranges, part.ranges, gap)) continue;
        const merged = this.#merge(open[i].solid, part.solid);
        if (!merged) continue;
        part = toPart(merged);
        open.splice(i, 1);
        this.allowance++;
      }
      (part === original ? settled : open).push(part);
    }
    return settled.concat(open);
  }

  #merge(a: Solid, b: Solid): Solid | undefined {
    const normal = (a.slope ?? b.slope)?.normal;
    if (a.slope && b.slope && dot(a.slope.normal, b.slope.normal) < 0.999) return undefined;
    const points = [...cornerPoints(a), ...cornerPoints(b)];
    const prism = prismRound(points, 1e-3 * this.fit.tolerance);
    const merged = normal ? wedgeRound(points, prism, normal) : prism;
    return this.fit.accepts(merged) ? merged : undefined;
  }
}

/** Solids that cover the islands, or undefined if that takes more than `most`. */
export function decompose(islands: readonly Island[], fit: Fit, most: number): Solid[] | undefined {
  const decomposer = new Decomposer(fit, most), parts = decomposer.coverIslands(islands);
  return decomposer.allowance < 0 ? undefined : parts.map(({ solid }) => solid);
}
