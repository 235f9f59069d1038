// `deno task start FILE [--scale N]` for a .glb, .gltf or .obj file.

import { parseArgs } from "node:util";
import { loadModelFile } from "../models/load.ts";
import { millisecondsSince, showLine, showModelWalk } from "./model_walk.ts";

/** Walks across a model, and returns whether the character arrived. Bad input throws. */
export async function walkModelFile(path: string, args: string[]): Promise<boolean> {
  const { values } = parseArgs({ args, options: { scale: { type: "string", default: "1" } } });
  const scale = Number(values.scale);
  if (!(scale > 0 && scale < Infinity)) {
    throw new RangeError(`--scale must be a positive number such as 0.01, not "${values.scale}"`);
  }
  const start = performance.now(), level = await loadModelFile(path);
  level.scale.multiplyScalar(scale);
  console.log(`A walk through ${path}${scale === 1 ? "" : `, at a scale of ${scale}`}`);
  showLine("loading", millisecondsSince(start));
  return showModelWalk(level, path);
}
