// What both imports do: list a scene's models, have each instance converted, and name the result.

import { checkFinite, checkType, refuse } from "../../core/check.ts";
import type { Object3D } from "../../core/three.ts";
import type { Obstacle } from "../../grid/types.ts";
import type { HitboxShape } from "../../hitboxes/shape.ts";
import { ACTION, checkTotal, countTriangles } from "./limits.ts";
import { type ImportedObject, ImportedObjects } from "./objects.ts";
import { faultOf, type Placement, placementOf } from "./placement.ts";
import { listModels, type Model } from "./scene.ts";
import { type Settings, settingsOf } from "./settings.ts";
import type { SceneImport, SceneImportOptions, SceneImportReport } from "./types.ts";

/** The y of a solid's lowest and highest points, and of the lowest point that faces up. */
export interface SolidHeights {
  bottom: number;
  top: number;
  lowestFloor: number;
}

/** What one instance of a model has become, in world coordinates. */
export interface Converted {
  hitboxes: HitboxShape[];
  heights: SolidHeights[];
  triangles: number;
  /** Why some or all of it was skipped, if it was. */
  fault?: string;
}

/** A way to turn models into hitboxes. */
export interface Converter {
  readonly isExact: boolean;
  /** For a model whose `userData` has none, in metres. */
  readonly tolerance: number;
  readonly mostTriangles: number;
  /** Refuses, before any triangle is read, a scene that is over a limit of its own. */
  check?(models: readonly Model[]): void;
  convert(placement: Placement, model: Model, settings: Settings, thing: ImportedObject): Converted;
}

export function checkRoot(root: Object3D): void {
  if (root?.isObject3D) return;
  refuse(ACTION, "root", "an Object3D, such as gltf.scene", root, "Object3D");
}

/** Notes solids that go below the floor. A slab whose top is the floor is meant to be there. */
function noteDepth(
  thing: ImportedObject,
  solids: SolidHeights[],
  floor: number,
  slack: number,
): void {
  for (const { bottom, top, lowestFloor } of solids) {
    const isSlab = Math.abs(top - floor) <= slack && lowestFloor >= floor - slack;
    if (bottom < floor - slack && !isSlab) thing.lowest = Math.min(thing.lowest, bottom);
  }
}

/** Adds every instance of a model to the object that it is a part of. */
function addModel(
  model: Model,
  thing: ImportedObject,
  converter: Converter,
  report: SceneImportReport,
  groundY: number,
): void {
  const { meshes, instances, owner, data } = model;
  const settings = settingsOf(data, thing.name, converter), { collider } = settings;
  const type: Obstacle["type"] = collider === "trigger" ? collider : "static";
  const fields = { type, ...owner.name && { name: owner.name }, ...settings.fields, data };
  const mayBeFlat = converter.isExact && ["auto", "hollow", "mesh"].includes(collider);
  if (settings.warning) thing.warnings.add(settings.warning);
  if (instances === 0) thing.faults.add("it has no instances");
  for (let instance = 0; instance < instances; instance++) {
    const placement = placementOf(model, instance), misplaced = faultOf(placement, mayBeFlat);
    if (misplaced) {
      thing.faults.add(`${instances > 1 || model.batch ? "an instance" : "it"} has ${misplaced}`);
      continue;
    }
    const converted = converter.convert(placement, model, settings, thing);
    if (converted.fault) thing.faults.add(converted.fault);
    if (converted.hitboxes.length > 0) report.meshes += meshes.length;
    report.triangles += converted.triangles;
    for (const hitbox of converted.hitboxes) thing.parts.push({ ...fields, hitbox });
    if (type === "static") noteDepth(thing, converted.heights, groundY, settings.tolerance);
  }
}

/** Imports a scene with a converter. */
export function readScene(
  root: Object3D,
  { filter, groundY = 0, prefix = "" }: SceneImportOptions,
  converter: Converter,
): SceneImport {
  checkType(ACTION, "prefix", prefix, "string");
  if (filter !== undefined) checkType(ACTION, "filter", filter, "function");
  if (groundY !== null) checkFinite(ACTION, "groundY", groundY);

  // Unlike `updateWorldMatrix` alone, this also sees a `matrix` that was written by hand.
  root.traverseAncestors((parent) => parent.matrixWorldNeedsUpdate = true);
  root.updateWorldMatrix(true, false);
  root.updateMatrixWorld(true);

  const models = listModels(root, filter, converter.isExact), things = new ImportedObjects(prefix);
  checkTotal(models, "triangles", converter.mostTriangles, countTriangles);
  converter.check?.(models);
  const report: SceneImportReport = {
    meshes: 0,
    triangles: 0,
    skipped: [],
    approximated: [],
    warnings: [],
  };
  for (const model of models) {
    const thing = things.of(model.owner);
    if (model.exclusion) thing.faults.add(model.exclusion);
    else addModel(model, thing, converter, report, groundY ?? -Infinity);
  }
  for (const thing of things.byOwner.values()) thing.addTo(report, groundY);
  report.approximated.sort((a, b) => b.obstacles - a.obstacles);
  return { obstacles: things.toObstacles(converter.isExact), report };
}
