// Walks a scene graph and lists what is to be imported, with the settings that pass down to it.

import { checkNonNegative, checkOneOf, checkRange } from "../../core/check.ts";
import type { Mesh, Object3D } from "../../core/three.ts";
import { type Collider, COLLIDERS } from "./prisms/colliders.ts";
import type { SceneImportOptions } from "./types.ts";

/** The least tolerance, in metres: ten times the lattice on which vertices are joined. */
export const LEAST_TOLERANCE = 1e-3;

/** Meshes that are fitted as one: a single mesh, or one for each material of a glTF node. */
export interface Model {
  meshes: Mesh[];
  /** The named object that it is a part of, or else its own mesh. */
  owner: Object3D;
  /** Its `userData`, laid over that of its parents. */
  data: Record<string, unknown>;
  /** Why it is not to be imported, if it is not. */
  exclusion?: string;
}

/** What a model's `userData` asks for. */
export interface Settings {
  collider: Collider;
  tolerance: number;
  interactionDistance?: number;
}

/** Reads a model's settings, and refuses bad ones. */
export function settingsOf({ data }: Model, name: string, fallback: number): Settings {
  const action = `import "${name}"`;
  const { collider = "auto", tolerance = fallback, interactionDistance }: Partial<Settings> = data;
  if (interactionDistance !== undefined) {
    checkNonNegative(action, "userData.interactionDistance", interactionDistance);
  }
  return {
    collider: checkOneOf(action, "userData.collider", collider, COLLIDERS),
    tolerance: checkRange(action, "userData.tolerance", tolerance, LEAST_TOLERANCE),
    interactionDistance,
  };
}

/**
 * Whether GLTFLoader made this object for one material of its parent. It makes up names for those,
 * and gives `userData.name` only to the nodes that the file names.
 */
function isMaterialPart(object: Object3D): boolean {
  const { parent, userData, matrix } = object;
  return "isMesh" in object && object.children.length === 0 && userData.name === undefined &&
    parent?.type === "Group" && parent.userData.name !== undefined &&
    matrix.elements.every((value, i) => value === (i % 5 === 0 ? 1 : 0));
}

/** Why a drawn object has no triangles that stay where they are, if that is so. */
function unsupported(object: Mesh): string | undefined {
  if (!object.isMesh) return "it is made of lines, points or a sprite";
  if ("isSkinnedMesh" in object) return "it is a skinned mesh";
  if ("isBatchedMesh" in object) return "it is a BatchedMesh";
  return "isInstancedBufferGeometry" in object.geometry ? "a shader places its parts" : undefined;
}

/** The children that count. Of the levels of an LOD, only the finest does. */
function childrenOf(object: Object3D & { levels?: { object: Object3D }[] }): Object3D[] {
  const coarser = "isLOD" in object ? object.levels!.slice(1).map((level) => level.object) : [];
  return object.children.filter((child) => !coarser.includes(child));
}

/** An owner's name. That of an unnamed one holds its number for `getObjectById`. */
export function nameOf(owner: Object3D): string {
  return owner.name || `${owner.type} ${owner.id}`;
}

/** Every drawn object at or under `root`, parents first. */
export function listModels(root: Object3D, filter: SceneImportOptions["filter"]): Model[] {
  const models: Model[] = [];
  const visit = (object: Object3D, above: Model["data"], named?: Object3D): Model | undefined => {
    const isPart = object !== root && isMaterialPart(object);
    const data = { ...above, ...object.userData };
    if (object.name && !(isPart && named)) named = object;
    if ("geometry" in object) {
      const mesh = object as Mesh, owner = named ?? object;
      const exclusion = data.collider === "none" ? 'its collider is "none"' : unsupported(mesh) ??
        (filter && !filter(mesh, nameOf(owner)) ? "the filter left it out" : undefined);
      const model = { meshes: [mesh], owner, data, exclusion };
      if (isPart && !exclusion && !("isInstancedMesh" in mesh)) return model;
      models.push(model);
    }
    let whole: Model | undefined;
    for (const child of childrenOf(object)) {
      const part = visit(child, data, named);
      if (!part) continue;
      if (whole && whole.data.collider === part.data.collider) whole.meshes.push(child as Mesh);
      else models.push(whole = part);
    }
    return undefined;
  };
  visit(root, {});
  return models;
}
