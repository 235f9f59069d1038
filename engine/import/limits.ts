// The limits of one import, and the errors that say how to get under them.

import { drawnRange } from "./geometry.ts";
import { countInstances } from "./placement.ts";
import { type Model, nameOf } from "./scene.ts";

export const ACTION = "import the scene";

const MOST_TRIANGLES = 1_000_000;
export const MOST_OBSTACLES = 50_000;

function showCount(count: number): string {
  return count.toLocaleString("en-US");
}

/** Refuses a scene with too many triangles, before any is read. */
export function checkTriangles(models: readonly Model[]): void {
  let total = 0, most = 0, largest = "";
  for (const { meshes, owner, exclusion } of models) {
    if (exclusion) continue;
    // An empty instance takes some time too.
    const each = Math.max(1, meshes.reduce((sum, mesh) => sum + drawnRange(mesh)[1], 0));
    const count = each * countInstances(meshes[0]);
    total += count;
    if (count > most) [most, largest] = [count, nameOf(owner)];
  }
  if (total <= MOST_TRIANGLES) return;
  throw new RangeError(
    `Cannot ${ACTION}: it has ${showCount(total)} triangles and the limit is ` +
      `${showCount(MOST_TRIANGLES)}. The largest object is "${largest}", with ${
        showCount(most)
      }. ` +
      'Leave out decoration with filter or userData.collider = "none", or import a simpler copy',
  );
}

export function refuseIntricate(name: string, tolerance: number): never {
  throw new RangeError(
    `Cannot ${ACTION}: "${name}" is too large or too intricate to fit within the limit of ` +
      `${showCount(MOST_OBSTACLES)} obstacles in all. Raise tolerance above ${tolerance}, check ` +
      'that the scene is in metres, or set userData.collider to "hull", or to "none" on a sky',
  );
}
