// Walks a scene graph and lists what is to be imported, with the settings that pass down to it.

import type { InstancedMesh, Mesh, Object3D } from "../../core/three.ts";
import { isMaterialPart, ownersOfUnnamedNodes } from "./gltf_nodes.ts";
import type { SceneImportOptions } from "./types.ts";

/** The instances of a BatchedMesh that show one of its geometries, and that geometry's corners. */
interface Batch {
  ids: number[];
  start: number;
  count: number;
}

/** What is read of a BatchedMesh. */
interface Batched {
  maxInstanceCount: number;
  instanceCount: number;
  getGeometryIdAt(instance: number): number;
  getGeometryRangeAt(geometry: number): { start: number; count: number } | null;
}

/** Meshes that are imported as one: a single mesh, or one for each material of a glTF node. */
export interface Model {
  meshes: Mesh[];
  instances: number;
  batch?: Batch;
  /** The named object that it is a part of, or else its own mesh. */
  owner: Object3D;
  /** Its `userData`, laid over that of its parents. */
  data: Record<string, unknown>;
  /** Why it is not to be imported, if it is not. */
  exclusion?: string;
}

/** Why a drawn object has no triangles that stay where they are, if that is so. */
function unsupported(object: Mesh, isExact: boolean): string | undefined {
  if (!object.isMesh) return "it is made of lines, points or a sprite";
  if ("isSkinnedMesh" in object) return "it is a skinned mesh";
  if ("isBatchedMesh" in object && !isExact) return "it is a BatchedMesh";
  return "isInstancedBufferGeometry" in object.geometry ? "a shader places its parts" : undefined;
}

/** The children that count. Of the levels of an LOD, only the finest does. */
function childrenOf(object: Object3D & { levels?: { object: Object3D }[] }): Object3D[] {
  const coarser = "isLOD" in object ? object.levels!.slice(1).map((level) => level.object) : [];
  return object.children.filter((child) => !coarser.includes(child));
}

function countInstances(mesh: Mesh): number {
  const { count, instanceMatrix } = mesh as InstancedMesh;
  return "isInstancedMesh" in mesh ? Math.min(count, instanceMatrix.count) : 1;
}

/** A model for each geometry that a BatchedMesh shows. */
function splitBatch(model: Model, mesh: Batched): Model[] {
  const batches = new Map<number, Batch>();
  for (let id = 0, left = mesh.instanceCount; left > 0 && id < mesh.maxInstanceCount; id++) {
    try {
      const geometry = mesh.getGeometryIdAt(id), range = mesh.getGeometryRangeAt(geometry);
      if (!range) continue;
      if (!batches.has(geometry)) batches.set(geometry, { ...range, ids: [] });
      batches.get(geometry)!.ids.push(id);
      left--;
    } catch {
      // Only by throwing does three say that an instance has been deleted.
    }
  }
  if (batches.size === 0) return [{ ...model, instances: 0 }];
  return Array.from(
    batches.values(),
    (batch) => ({ ...model, batch, instances: batch.ids.length }),
  );
}

/** Whether two parts of a node can be one model: they have one collider and the same instances. */
function belongTogether(a: Model, b: Model): boolean {
  const [first, second] = [a, b].map(({ meshes }) => (meshes[0] as InstancedMesh).instanceMatrix);
  const areAlike = first && second
    ? first.array.every((value, i) => value === second.array[i])
    : first === second;
  return a.data.collider === b.data.collider && a.instances === b.instances && areAlike;
}

/** An owner's name. That of an unnamed one holds its number for `getObjectById`. */
export function nameOf(owner: Object3D): string {
  return owner.name || `${owner.type} ${owner.id}`;
}

/**
 * Every drawn object at or under `root`, parents first. Only the exact import reads a BatchedMesh
 * and sees through what optimisers do, since the other keeps its results.
 */
export function listModels(
  root: Object3D,
  filter: SceneImportOptions["filter"],
  isExact: boolean,
): Model[] {
  const models: Model[] = [];
  /** `isWithin` marks a node with no name, and its meshes. A part is returned, and not listed. */
  const visit = (
    object: Object3D,
    above: Model["data"],
    named: Object3D | undefined,
    isWithin: boolean,
    isPart: boolean,
  ): Model | undefined => {
    const data = { ...above, ...object.userData };
    if (object.name && !((isPart || isWithin) && named)) named = object;
    if ("geometry" in object) {
      const mesh = object as Mesh, owner = named ?? object;
      const exclusion = data.collider === "none" ? 'its collider is "none"' : (
        unsupported(mesh, isExact) ??
          (filter && !filter(mesh, nameOf(owner)) ? "the filter left it out" : undefined)
      );
      const model = { meshes: [mesh], instances: countInstances(mesh), owner, data, exclusion };
      if (!exclusion && "isBatchedMesh" in mesh) {
        for (const each of splitBatch(model, mesh as unknown as Batched)) models.push(each);
      } else if (isPart && !exclusion && (isExact || !("isInstancedMesh" in mesh))) return model;
      else models.push(model);
    }
    const owners = isExact && !isWithin ? ownersOfUnnamedNodes(object) : undefined;
    let whole: Model | undefined;
    for (const child of childrenOf(object)) {
      const owner = owners?.get(child);
      const part = visit(child, data, owner ?? named, !!owner, isWithin || isMaterialPart(child));
      if (!part) continue;
      if (whole && belongTogether(whole, part)) whole.meshes.push(child as Mesh);
      else models.push(whole = part);
    }
    return undefined;
  };
  visit(root, {}, undefined, false, false);
  return models;
}
