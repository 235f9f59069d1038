import { checkRange } from "../../../core/check.ts";
import { warnOfKeys } from "../../../core/options.ts";
import type { Object3D } from "../../../core/three.ts";
import { ACTION } from "../limits.ts";
import { checkRoot, readScene } from "../read_scene.ts";
import { LEAST_TOLERANCE, TOLERANCE } from "../settings.ts";
import type { SceneImport, SceneImportOptions } from "../types.ts";
import { PrismConverter } from "./converter.ts";

/**
 * Turns the meshes at and under `root` into obstacles, as they stand now. A mesh that is a box, a
 * cylinder, a prism or a wedge within `tolerance` becomes that one hitbox, and any other becomes
 * several. The parts of a named object share its name as their `group`.
 *
 * `userData` passes down from parents and is kept as `data`. It may set `interactionDistance`,
 * `tolerance` and `collider`: `"auto"`, `"none"`, `"trigger"`, `"box"`, `"cylinder"`, `"hull"` or
 * `"hollow"`.
 *
 * It brings the scene's world matrices up to date, and changes nothing else. It throws a RangeError
 * past 1,000,000 triangles or 50,000 obstacles.
 *
 * @deprecated Use {@linkcode importScene}, which is exact and far quicker.
 */
export function obstaclesFromScene(root: Object3D, options: SceneImportOptions = {}): SceneImport {
  checkRoot(root);
  warnOfKeys(ACTION, "options", options, ["tolerance", "filter", "groundY", "prefix"]);
  const { tolerance = TOLERANCE } = options;
  checkRange(ACTION, "tolerance", tolerance, LEAST_TOLERANCE);
  return readScene(root, options, new PrismConverter(tolerance));
}
