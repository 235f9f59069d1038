// Tells the objects that an artist named from those that GLTFLoader and optimisers add. The loader
// gives `userData.name` only to the nodes that a file names, and makes up names for the rest.

import type { Mesh, Object3D } from "../../core/three.ts";

function isNamedNode(object: Object3D): boolean {
  return object.userData.name !== undefined;
}

function isUnnamedLeaf(object: Object3D): boolean {
  return "isMesh" in object && object.children.length === 0 && !isNamedNode(object);
}

function isUnmoved({ matrix }: Object3D): boolean {
  return matrix.elements.every((value, i) => value === (i % 5 === 0 ? 1 : 0));
}

/** Whether the loader made this object for one material of its parent, a named node. */
export function isMaterialPart(object: Object3D): boolean {
  const { parent } = object;
  return isUnnamedLeaf(object) && parent?.type === "Group" && isNamedNode(parent) &&
    isUnmoved(object);
}

/** The loader's name for a mesh that has none in the file. */
function hasMadeUpName({ name }: Object3D): boolean {
  return /^mesh_\d/.test(name);
}

/** Whether a mesh is the loader's, and not one that a program added. The loader sets bounds. */
function isLoaded(mesh: Object3D): boolean {
  const { geometry } = mesh as Mesh;
  return isUnnamedLeaf(mesh) &&
    (hasMadeUpName(mesh) || (geometry.type === "BufferGeometry" && geometry.boundingBox !== null));
}

/** A name without the numbers that the loader adds to tell the materials of one mesh apart. */
function stemOf({ name }: Object3D): string {
  return /^mesh_\d+/.exec(name)?.[0] ?? name.replace(/(_\d+){1,2}$/, "");
}

/** The meshes, one for each material, of a node that has no name. Anything else gives none. */
function meshesOfUnnamedNode(node: Object3D): Object3D[] {
  if ("isMesh" in node) return isLoaded(node) && !isMaterialPart(node) ? [node] : [];
  const { type, name, children } = node;
  const isOneMesh = type === "Group" && !isNamedNode(node) && /^(_instance_\d+)?$/.test(name) &&
    children.every((mesh) =>
      isLoaded(mesh) && isUnmoved(mesh) && stemOf(mesh) === stemOf(children[0])
    );
  return isOneMesh ? children : [];
}

/**
 * For each child that is a node with no name, the object that its meshes belong to. An optimiser
 * moves the mesh of a named node into such a child, to scale its quantised vertices there; those
 * belong to the parent. Other materials of one mesh belong to the first.
 */
export function ownersOfUnnamedNodes(parent: Object3D): Map<Object3D, Object3D> {
  const owners = new Map<Object3D, Object3D>();
  const unnamed = parent.children.filter((child) => !isNamedNode(child));
  const hasLostItsMesh = unnamed.length === 1 && !("isMesh" in parent);
  for (const node of unnamed) {
    const [first] = meshesOfUnnamedNode(node);
    if (!first?.name) continue;
    const isMoved = isNamedNode(parent) && (hasLostItsMesh || hasMadeUpName(first));
    owners.set(node, isMoved ? parent : first);
  }
  return owners;
}
