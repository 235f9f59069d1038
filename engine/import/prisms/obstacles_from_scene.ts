import { checkFinite, checkRange, checkType, refuse } from "../../../core/check.ts";
import type { Object3D } from "../../../core/three.ts";
import type { Obstacle } from "../../../grid/types.ts";
import { ImportedObject, Importer } from "./importer.ts";
import { ACTION, checkTriangles } from "../limits.ts";
import { LEAST_TOLERANCE, listModels, nameOf } from "../scene.ts";
import type { SceneImport, SceneImportOptions, SceneImportReport } from "../types.ts";

/** Hands out names, each once. A name that is taken gets "#2", "#3" and so on. */
class Names {
  readonly #uses = new Map<string, number>();

  claim(wanted: string): string {
    let name = wanted, uses = this.#uses.get(wanted) ?? 0;
    while (this.#uses.has(name)) name = `${wanted}#${++uses}`;
    this.#uses.set(name, 1).set(wanted, Math.max(uses, 1));
    return name;
  }
}

function obstaclesOf({ name: group, parts }: ImportedObject, names: Names): Obstacle[] {
  return parts.map((part, i) => {
    return { id: parts.length > 1 ? names.claim(`${group}/${i + 1}`) : group, group, ...part };
  });
}

function addToReport(
  report: SceneImportReport,
  thing: ImportedObject,
  groundY: number | null,
): void {
  const { name, parts, faults, lowest } = thing;
  for (const reason of faults) report.skipped.push({ name, reason });
  if (thing.isApproximate) {
    const reason = `no single hitbox fits it, so it became ${parts.length} obstacles`;
    report.approximated.push({ name, reason, obstacles: parts.length });
  }
  if (lowest < Infinity) {
    const reason = `it reaches down to y = ${+lowest.toFixed(2)}, below the floor at ${groundY}; ` +
      "to walk down there, raise the scene or lower groundY";
    report.warnings.push({ name, reason });
  }
}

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
 */
export function obstaclesFromScene(root: Object3D, options: SceneImportOptions = {}): SceneImport {
  if (!root?.isObject3D) {
    refuse(ACTION, "root", "an Object3D, such as gltf.scene", root, "Object3D");
  }
  checkType(ACTION, "options", options, "object");
  const { tolerance = 0.1, filter, groundY = 0, prefix = "" } = options;
  checkRange(ACTION, "tolerance", tolerance, LEAST_TOLERANCE);
  checkType(ACTION, "prefix", prefix, "string");
  if (filter !== undefined) checkType(ACTION, "filter", filter, "function");
  if (groundY !== null) checkFinite(ACTION, "groundY", groundY);

  // Unlike `updateWorldMatrix` alone, this also sees a `matrix` that was written by hand.
  root.traverseAncestors((parent) => parent.matrixWorldNeedsUpdate = true);
  root.updateWorldMatrix(true, false);
  root.updateMatrixWorld(true);

  const models = listModels(root, filter);
  checkTriangles(models);
  const names = new Names(), importer = new Importer(tolerance, groundY ?? -Infinity);
  const things = new Map<Object3D, ImportedObject>();
  for (const model of models) {
    const thing = things.get(model.owner) ??
      new ImportedObject(names.claim(prefix + nameOf(model.owner)));
    things.set(model.owner, thing);
    importer.add(model, thing);
  }

  const { meshes, triangles } = importer;
  const report: SceneImportReport = {
    meshes,
    triangles,
    skipped: [],
    approximated: [],
    warnings: [],
  };
  for (const thing of things.values()) addToReport(report, thing, groundY);
  report.approximated.sort((a, b) => b.obstacles - a.obstacles);
  return { obstacles: [...things.values()].flatMap((thing) => obstaclesOf(thing, names)), report };
}
