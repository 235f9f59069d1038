import type { Registry } from "../kernel/registry.ts";
import type { Entity } from "../kernel/entity.ts";
import { truncate } from "../kernel/store.ts";
import { type Box, BoxIndex } from "./box_index.ts";
import { type Solid, sortSolids, STATIC } from "./solid.ts";

/** The widest cell worth having, in metres. A few long walls must not set the size for the rest. */
const WIDEST_CELL = 4;

const NO_SOLIDS: readonly Solid[] = [];

/** Solids that are indexed together. */
class Layer {
  readonly solids: Solid[] = [];
  /** Those of them that are sensors, sorted. */
  readonly sensors: Solid[] = [];
  readonly index = new BoxIndex(1);
  stale = false;
}

/**
 * The shapes of the heavy tier, by place. Static ones have an index of their own, which is rebuilt
 * only when one of them changes.
 */
export class Solids {
  /** What the last `find` found, up to the count that it returned. */
  readonly found: Solid[] = [];
  readonly #registry: Registry;
  readonly #fixed = new Layer();
  readonly #moving = new Layer();
  readonly #byEntity = new WeakMap<Entity, Solid[]>();
  #added = 0;

  constructor(registry: Registry) {
    this.#registry = registry;
  }

  /** Takes a solid in. It leaves when it is no longer active. */
  add(solid: Solid): void {
    const siblings = this.#byEntity.get(solid.entity);
    if (siblings?.[0].active) siblings.push(solid);
    else this.#byEntity.set(solid.entity, [solid]);
    solid.serial = this.#added++;
    this.#layerOf(solid).solids.push(solid);
    this.moved(solid);
  }

  /** Notes that a solid has been placed anew. */
  moved(solid: Solid): void {
    this.#layerOf(solid).stale = true;
  }

  /** Catches up with the bodies. Call it before `find`. */
  refresh(): void {
    this.#registry.heavy?.refreshSolids();
    if (this.#fixed.stale) this.#rebuild(this.#fixed);
    if (this.#moving.stale) this.#rebuild(this.#moving);
  }

  /** Lists in `found` the solids whose bounds meet `box`, and returns how many they are. */
  find(box: Box): number {
    return this.#collect(this.#moving, box, this.#collect(this.#fixed, box, 0));
  }

  /** The same, for static solids alone. */
  findStatic(box: Box): number {
    return this.#collect(this.#fixed, box, 0);
  }

  /** The solids of one entity, in the order of its collider. They come and go together. */
  of(entity: Entity): readonly Solid[] {
    const solids = this.#byEntity.get(entity);
    return solids?.[0].active ? solids : NO_SOLIDS;
  }

  /** The sensors of static bodies, or of the others, sorted. Some may no longer be active. */
  sensors(isStatic: boolean): readonly Solid[] {
    return (isStatic ? this.#fixed : this.#moving).sensors;
  }

  /** Every solid, in a new array. */
  toArray(): Solid[] {
    return [...this.#fixed.solids, ...this.#moving.solids].filter((solid) => solid.active);
  }

  #layerOf(solid: Solid): Layer {
    return solid.firmness === STATIC ? this.#fixed : this.#moving;
  }

  #collect({ index, solids }: Layer, box: Box, count: number): number {
    if (index.size === 0) return count;
    const slots = index.find(box);
    for (let i = 0; i < slots; i++) {
      const solid = solids[index.found[i]];
      if (solid.active) this.found[count++] = solid;
    }
    return count;
  }

  #rebuild(layer: Layer): void {
    const { solids, sensors, index } = layer;
    let kept = 0, extents = 0;
    truncate(sensors, 0);
    for (let i = 0; i < solids.length; i++) {
      const solid = solids[i];
      if (!solid.active) continue;
      solids[kept++] = solid;
      if (solid.isSensor) sensors.push(solid);
      extents += Math.max(solid.maxX - solid.minX, solid.maxY - solid.minY);
    }
    solids.length = kept;
    sortSolids(sensors, sensors.length);
    const widest = WIDEST_CELL * this.#registry.unitsPerMeter, cellSize = 2 * extents / kept;
    index.clear(cellSize < widest ? cellSize : widest);
    for (let i = 0; i < kept; i++) index.add(solids[i]);
    layer.stale = false;
  }
}
