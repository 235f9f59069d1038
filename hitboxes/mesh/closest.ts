// The point of a tree's triangles that is nearest to another.

import { clamp } from "../../core/math.ts";
import { Vector3 } from "../../core/three.ts";
import type { Pose } from "../kernel/piece.ts";
import type { Point3 } from "../types.ts";
import type { TriangleTree } from "./tree.ts";
import * as layout from "./layout.ts";

const { COUNT, LINK, NODE, SHIFT } = layout;

/** The scratch of a search, which works in the tree's own frame. */
export class ClosestPoint {
  readonly #from = new Vector3();
  readonly #best = new Vector3();
  #least = 0;
  readonly #corners = [new Vector3(), new Vector3(), new Vector3()];
  readonly #normal = new Vector3();
  readonly #edge = new Vector3();
  readonly #trial = new Vector3();

  /** Writes the nearest point to `out`. For a tree without triangles that is its pose. */
  find(tree: TriangleTree, { x, y, z, sin, cos }: Pose, point: Point3, out: Vector3): Vector3 {
    const toX = point.x - x, toZ = point.z - z, best = this.#best.set(0, 0, 0);
    this.#from.set(toX * cos - toZ * sin, point.y - y, toX * sin + toZ * cos);
    this.#least = Infinity;
    if (tree.words.length > 0) this.#visit(tree, 0);
    return out.set(x + best.x * cos + best.z * sin, y + best.y, z + best.z * cos - best.x * sin);
  }

  #visit(tree: TriangleTree, node: number): void {
    const link = tree.words[NODE * node + LINK], index = link >>> SHIFT, count = link & COUNT;
    for (let i = index; i < index + count; i++) this.#tryTriangle(tree, i);
    if (count > 0) return;
    const first = this.#toBox(tree, index), second = this.#toBox(tree, index + 1);
    if (Math.min(first, second) < this.#least) {
      this.#visit(tree, first < second ? index : index + 1);
    }
    if (Math.max(first, second) < this.#least) {
      this.#visit(tree, first < second ? index + 1 : index);
    }
  }

  /** The squared distance to a node's box. */
  #toBox({ boxes }: TriangleTree, node: number): number {
    const { x, y, z } = this.#from, at = NODE * node;
    const dx = Math.max(0, boxes[at] - x, x - boxes[at + 3]);
    const dy = Math.max(0, boxes[at + 1] - y, y - boxes[at + 4]);
    const dz = Math.max(0, boxes[at + 2] - z, z - boxes[at + 5]);
    return dx * dx + dy * dy + dz * dz;
  }

  #tryTriangle({ vertices, indices }: TriangleTree, triangle: number): void {
    const from = this.#from, corners = this.#corners, edge = this.#edge, trial = this.#trial;
    for (let i = 0; i < 3; i++) corners[i].fromArray(vertices, 3 * indices[3 * triangle + i]);
    const normal = this.#normal.subVectors(corners[1], corners[0])
      .cross(edge.subVectors(corners[2], corners[0])).normalize();
    let isOverFace = true;
    for (let i = 0; i < 3; i++) {
      edge.subVectors(corners[(i + 1) % 3], corners[i]);
      const part = clamp(trial.subVectors(from, corners[i]).dot(edge) / edge.lengthSq(), 0, 1);
      if (trial.cross(edge).dot(normal) >= 0) isOverFace = false;
      this.#try(trial.copy(corners[i]).addScaledVector(edge, part));
    }
    if (!isOverFace) return;
    const above = trial.subVectors(from, corners[0]).dot(normal);
    this.#try(trial.copy(from).addScaledVector(normal, -above));
  }

  #try(point: Vector3): void {
    const squared = point.distanceToSquared(this.#from);
    if (!(squared < this.#least)) return;
    this.#least = squared;
    this.#best.copy(point);
  }
}
