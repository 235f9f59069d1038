// Finds the third-party maps, levels and models that some tests and benchmarks read. They are not
// in the repository, and a test that needs them is ignored without them. SIDLE_DATA names a folder
// that holds:
//
//   grids/   Moving AI's .map and .scen files, and Polyanya's any-angle lengths for arena.map
//   worlds/  scatter.json: 300 obstacles, and the shortest length of 200 routes among them
//   kit/     The .glb pieces of Kenney's Mini Arena
//   levels/  Tiled and LDtk files, and expected.json with their cells and object counts
//   meshes/  3D levels as .obj and .glb, routes.json with walkable routes on six of them, and in
//            optimised/ one small scene as exported and after three optimisers

import { fileURLToPath } from "node:url";
import { join } from "node:path";

/** The repository's folder. */
export const ROOT: string = fileURLToPath(new URL("../..", import.meta.url));

/** Whether this run has a permission. Plain `deno test` has none. */
export function may(name: "read" | "write" | "env" | "run"): boolean {
  return Deno.permissions.querySync({ name }).state === "granted";
}

/** Path of a file or folder in the data folder. */
export function dataPath(name: string): string {
  return join((may("env") && Deno.env.get("SIDLE_DATA")) || join(ROOT, "../shared/data"), name);
}

/** Whether that file or folder is there to read. */
export function hasData(name: string): boolean {
  if (!may("read")) return false;
  try {
    Deno.statSync(dataPath(name));
    return true;
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return false;
    throw error;
  }
}
