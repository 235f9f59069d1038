// The limits of one import, and the errors that say how to get under them.

import { drawnRange } from "./geometry.ts";
import { type Model, nameOf } from "./scene.ts";

export const ACTION = "import the scene";

export function showCount(count: number): string {
  return count.toLocaleString("en-US");
}

/** Refuses a scene that has more than `limit` of something, and names the object with the most. */
export function checkTotal(
  models: readonly Model[],
  what: string,
  limit: number,
  countOf: (model: Model) => number,
): void {
  let total = 0, most = 0, largest = "";
  for (const model of models) {
    const count = model.exclusion ? 0 : countOf(model);
    total += count;
    if (count > most) [most, largest] = [count, nameOf(model.owner)];
  }
  if (total <= limit) return;
  throw new RangeError(
    `Cannot ${ACTION}: it has ${showCount(total)} ${what} and the limit is ${showCount(limit)}. ` +
      `The largest object is "${largest}", with ${showCount(most)}. ` +
      'Leave out decoration with filter or userData.collider = "none", or import a simpler copy',
  );
}

/** The triangles of all a model's instances, without reading any. An empty one counts as one. */
export function countTriangles(model: Model): number {
  const each = model.meshes.reduce((sum, mesh) => sum + drawnRange(model, mesh)[1], 0);
  return Math.max(1, each) * model.instances;
}
