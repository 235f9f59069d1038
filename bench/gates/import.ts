// importScene beside three-mesh-bvh's build over the same triangles, and the memory that it keeps.
// Both need the levels of the data folder.

import { MeshBVH } from "three-mesh-bvh";
import { hasLevels, loadModel, ROUTED_LEVELS } from "../../tests/support/levels.ts";
import { importedEngine, mergedGeometry } from "../support/imports.ts";
import type { Gate } from "../support/gates.ts";
import { liveBytes } from "../support/memory.ts";

const APARTMENT = "dream-apartment.glb", TURNS = 9;

function milliseconds(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** The median ratio of turns. The peer is handed one finished geometry, and only builds its tree. */
async function timeRatio(): Promise<number> {
  const level = await loadModel(APARTMENT), geometry = mergedGeometry(level);
  const ratios = Array.from({ length: TURNS }, () => {
    const copy = geometry.clone();
    return milliseconds(() => importedEngine(level)) / milliseconds(() => new MeshBVH(copy));
  });
  return ratios.sort((a, b) => a - b)[TURNS >> 1];
}

/** What engines hold once a level is added, over enough copies that compiled code does not count. */
async function bytesPerTriangle(name: string): Promise<number> {
  const level = await loadModel(name), kept = [importedEngine(level)], [{ triangles }] = kept;
  const copies = Math.ceil(3e5 / triangles), before = liveBytes();
  for (let i = 0; i < copies; i++) kept.push(importedEngine(level));
  return (liveBytes() - before) / (triangles * (kept.length - 1));
}

export const GATES: Gate[] = !hasLevels ? [] : [
  {
    name: `importScene of ${APARTMENT} and adding it, three-mesh-bvh's build`,
    unit: "× its time",
    limit: 3,
    measure: timeRatio,
  },
  ...[APARTMENT, ...ROUTED_LEVELS].map((name) => ({
    name: `Memory kept for ${name}`,
    unit: "bytes a triangle",
    limit: 48,
    measure: () => bytesPerTriangle(name),
  })),
];
