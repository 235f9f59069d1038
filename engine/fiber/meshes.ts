// Which meshes belong to a <Level> or a <Collider>, and when they have changed.

import type { Mesh, Object3D } from "../../core/three.ts";
import { useCommitEffect, useRef, useState } from "../react/react.ts";
import { type Stage, useStep } from "./stage.ts";

/** The groups of levels, colliders and characters. */
const owners = /* @__PURE__ */ new WeakSet<Object3D>();

/** A ref for a group whose meshes are its own, and no part of a level or collider round it. */
export function useOwnGroup(): { current: Object3D | null } {
  const group = useRef<Object3D | null>(null);
  useCommitEffect(() => void owners.add(group.current!), []);
  return group;
}

/** Whether `root` is the nearest owner above an object. */
export function belongsTo(root: Object3D, object: Object3D): boolean {
  let owner: Object3D | null = object;
  while (owner && !owners.has(owner)) owner = owner.parent;
  return owner === root;
}

const CHANGES = ["childadded", "childremoved"] as const;

/** Remembers the meshes of an owner with their geometries, and hears of children that come and go. */
class MeshWatcher {
  isStale = false;
  #watched: Object3D[] = [];
  #seen: unknown[] | undefined;
  readonly #note = (): void => void (this.isStale = true);

  /** Looks again, and tells whether anything differs from the last look. */
  scan(root: Object3D): boolean {
    this.stop();
    const before = this.#seen, seen: unknown[] = this.#seen = [];
    const visit = (object: Object3D): void => {
      if (object !== root && owners.has(object)) return;
      this.#watched.push(object);
      for (const type of CHANGES) object.addEventListener(type, this.#note);
      if ((object as Mesh).isMesh && object.userData.collider !== "none") {
        seen.push(object, (object as Mesh).geometry);
      }
      object.children.forEach(visit);
    };
    visit(root);
    this.isStale = false;
    return before !== undefined &&
      (before.length !== seen.length || before.some((item, i) => item !== seen[i]));
  }

  stop(): void {
    for (const object of this.#watched.splice(0)) {
      for (const type of CHANGES) object.removeEventListener(type, this.#note);
    }
  }
}

/**
 * A number that rises when a mesh of `group` comes, goes or gets another geometry. It looks after
 * each render, and on the frame after a child has changed by itself, as one that was loading does.
 */
export function useMeshRevision(stage: Stage, group: { current: Object3D | null }): number {
  const [watcher] = useState(() => new MeshWatcher()), [revision, setRevision] = useState(0);
  const look = (): void => {
    if (watcher.scan(group.current!)) setRevision((last) => last + 1);
  };
  useCommitEffect(() => {
    look();
    return () => watcher.stop();
  });
  useStep(stage, "colliders", () => watcher.isStale && look());
  return revision;
}
