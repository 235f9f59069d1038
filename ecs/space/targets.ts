import { CrowdAgentComponent } from "../motion/components.ts";
import { TransformComponent } from "../transform/transform.ts";
import type { Registry } from "../kernel/registry.ts";
import { enlarged } from "../kernel/store.ts";
import { Box, BoxIndex } from "./box_index.ts";
import { Solid, sortSolids } from "./solid.ts";
import { Solids } from "./solids.ts";

/** A set of ids, as bits, that is empty between sorts. */
const MARKS = /* @__PURE__ */ new Int32Array(1024);

/** Sorts ids by marking them in a set, unless they are too far apart. Returns whether it did. */
function sortByMarks(ids: Int32Array, count: number): boolean {
  let least = ids[0], most = least;
  for (let i = 1; i < count; i++) {
    least = Math.min(least, ids[i]);
    most = Math.max(most, ids[i]);
  }
  const words = ((most - least) >> 5) + 1;
  if (words > Math.min(MARKS.length, 8 * count)) return false;
  for (let i = 0; i < count; i++) MARKS[(ids[i] - least) >> 5] |= 1 << (ids[i] - least);
  for (let word = 0, at = 0; word < words; word++) {
    for (let bits = MARKS[word]; bits !== 0; bits &= bits - 1) {
      ids[at++] = least + 32 * word + 31 - Math.clz32(bits & -bits);
    }
    MARKS[word] = 0;
  }
  return true;
}

/** Sorts the first `count` of `ids`, which all differ. Their own `sort` would need a new view. */
export function sortIds(ids: Int32Array, count: number): void {
  if (count >= 12 && sortByMarks(ids, count)) return;
  // Shell's method.
  for (let gap = count; gap > 1;) {
    gap = gap < 12 ? 1 : (gap * 0.3) | 1;
    for (let i = gap; i < count; i++) {
      const id = ids[i];
      let at = i;
      for (; at >= gap && ids[at - gap] > id; at -= gap) ids[at] = ids[at - gap];
      ids[at] = id;
    }
  }
}

/** Everything that can be hit, heavy or crowd, by place. */
export class Targets {
  readonly #registry: Registry;
  readonly #solids: Solids;
  readonly #agents;
  readonly #crowd;
  readonly #transform;
  readonly #index = new BoxIndex(1);
  readonly #box = new Box();
  /** Stands for whichever agent was asked for last. */
  readonly #circle = new Solid([0, 0]);
  /** The agent in each slot of the index. */
  #ids = new Int32Array(0);
  #indexedAt = -1;
  #solidsFound = 0;

  constructor(registry: Registry) {
    this.#registry = registry;
    this.#solids = registry.part(Solids);
    this.#agents = registry.crowd = registry.store(CrowdAgentComponent);
    this.#crowd = registry.query([CrowdAgentComponent]);
    this.#transform = registry.store(TransformComponent).columns;
  }

  /** Catches up with both tiers. Call it before `find`. */
  refresh(): void {
    this.#solids.refresh();
    if (this.#indexedAt !== this.#registry.moves) this.#indexCrowd();
  }

  /** Finds the shapes whose bounds meet `box`, and returns how many there are for `shapeAt`. */
  find(box: Box): number {
    const solids = this.#solidsFound = this.#solids.find(box), index = this.#index;
    if (index.size === 0) return solids;
    const slots = index.find(box), { found } = index;
    let agents = 0;
    for (let i = 0; i < slots; i++) {
      const id = this.#ids[found[i]];
      if (this.#agents.has(id)) found[agents++] = id;
    }
    return solids + agents;
  }

  /** The same, in an order that does not depend on the past: bodies, then agents, each by id. */
  findInOrder(box: Box): number {
    const count = this.find(box), solids = this.#solidsFound;
    sortSolids(this.#solids.found, solids);
    sortIds(this.#index.found, count - solids);
    return count;
  }

  /** One of the shapes found. That of an agent is overwritten by the next call. */
  shapeAt(i: number): Solid {
    const solids = this.#solidsFound;
    return i < solids ? this.#solids.found[i] : this.#shapeOfAgent(this.#index.found[i - solids]);
  }

  /** Visits every shape, the heavy ones first. `visit` must change nothing in the scene. */
  forEach(visit: (shape: Solid) => void): void {
    this.#solids.refresh();
    for (const solid of this.#solids.toArray()) visit(solid);
    for (const id of this.#crowd.ids) visit(this.#shapeOfAgent(id));
  }

  /** The circle of a crowd agent, without bounds. The next call overwrites it. */
  #shapeOfAgent(id: number): Solid {
    const circle = this.#circle, { radius, categoryBits } = this.#agents.columns;
    circle.entity = this.#registry.entities[id]!;
    circle.points[0] = this.#transform.x[id];
    circle.points[1] = this.#transform.y[id];
    circle.radius = radius[id];
    circle.categoryBits = categoryBits[id] | 0;
    return circle;
  }

  #indexCrowd(): void {
    const { ids } = this.#crowd, { x, y } = this.#transform, { radius } = this.#agents.columns;
    if (this.#ids.length < ids.length) this.#ids = enlarged(this.#ids, 2 * ids.length);
    this.#ids.set(ids);
    let radii = 0;
    for (let i = 0; i < ids.length; i++) radii += radius[ids[i]];
    this.#index.clear(radii > 0 ? 4 * radii / ids.length : 1);
    for (let i = 0; i < ids.length; i++) {
      this.#index.add(this.#box.around(x[ids[i]], y[ids[i]], radius[ids[i]]));
    }
    this.#indexedAt = this.#registry.moves;
  }
}
