// Loads a model file outside a browser, for its geometry: textures are left out, and nothing is
// fetched.

import { extname } from "node:path";
import type { Object3D } from "../../core/three.ts";

/** The file name endings that {@linkcode loadModelFile} reads. */
export const MODEL_EXTENSIONS: readonly string[] = [".glb", ".gltf", ".obj"];

/**
 * Reads a .glb, .gltf or .obj file. A file that is not what its name says gets a `SyntaxError` that
 * names it and the cause.
 */
export async function loadModelFile(path: string): Promise<Object3D> {
  const extension = extname(path).toLowerCase();
  if (!MODEL_EXTENSIONS.includes(extension)) {
    throw new SyntaxError(`${path} is not a model: it must end in ${MODEL_EXTENSIONS.join(", ")}`);
  }
  const bytes = await Deno.readFile(path);
  try {
    if (bytes.length === 0) throw new Error("the file is empty");
    const root = extension === ".obj"
      ? (await import("./obj.ts")).parseObj(bytes)
      : await (await import("./gltf.ts")).parseGltf(bytes, path);
    root.updateMatrixWorld(true);
    return root;
  } catch (cause) {
    throw new SyntaxError(`Cannot read ${path} as a model: ${(cause as Error).message}`, { cause });
  }
}
