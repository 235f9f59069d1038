import { BLOCKED, type Tiles } from "./tiles.ts";

/**
 * Gives each connected region of free tiles its own number. No diagonal cuts a corner, so 4 ways
 * and 8 ways connect the same tiles. A scanline flood fill.
 */
export function labelRegions({ kinds, stride }: Tiles): Int32Array {
  const labels = new Int32Array(kinds.length), seeds: number[] = [];
  for (let first = 0; first < kinds.length; first++) {
    if (kinds[first] === BLOCKED || labels[first] !== 0) continue;
    for (let tile: number | undefined = first; tile !== undefined; tile = seeds.pop()) {
      if (labels[tile] !== 0) continue;
      while (kinds[tile - 1] !== BLOCKED) tile--;
      for (let wasAbove = false, wasBelow = false; kinds[tile] !== BLOCKED; tile++) {
        labels[tile] = first;
        const above = kinds[tile - stride] !== BLOCKED, below = kinds[tile + stride] !== BLOCKED;
        if (above && !wasAbove && labels[tile - stride] === 0) seeds.push(tile - stride);
        if (below && !wasBelow && labels[tile + stride] === 0) seeds.push(tile + stride);
        wasAbove = above;
        wasBelow = below;
      }
    }
  }
  return labels;
}
