import { checkKeys } from "../../core/check.ts";
import type { Object3D } from "../../core/three.ts";
import { ExactConverter } from "./exact.ts";
import { ACTION } from "./limits.ts";
import { checkRoot, readScene } from "./read_scene.ts";
import { nameOf } from "./scene.ts";
import { looksLikeCentimetres } from "./survey.ts";
import type { SceneImport, SceneImportOptions } from "./types.ts";

/**
 * Turns the meshes at and under `root` into obstacles, exactly as they are drawn now. A closed mesh
 * that is an upright box, prism or wedge to within 1 mm may become that hitbox, and any other
 * becomes a `MeshHitbox`. The parts of a named object share its name as their `group`, and also
 * answer to the name that it has in a glTF file.
 *
 * `userData` passes down from parents and is kept as `data`. It may set `interactionDistance`,
 * `door`, `climbable` and `collider`: `"auto"`, `"mesh"`, `"hollow"`, `"none"`, `"trigger"`,
 * `"box"`, `"cylinder"` or `"hull"`.
 *
 * It brings the scene's world matrices up to date, and changes nothing else. It throws a RangeError
 * for a vertex that is NaN or missing, and past 4,000,000 triangles or 400,000 obstacles.
 */
export function importScene(
  root: Object3D,
  options: Omit<SceneImportOptions, "tolerance"> = {},
): SceneImport {
  checkRoot(root);
  checkKeys(ACTION, "options", options, ["filter", "groundY", "prefix"]);
  const converter = new ExactConverter(), result = readScene(root, options, converter);
  if (looksLikeCentimetres(converter.solids)) {
    const reason = "it is so large that it may be in centimetres; if so, scale it by 0.01 first";
    result.report.warnings.unshift({ name: (options.prefix ?? "") + nameOf(root), reason });
  }
  return result;
}
