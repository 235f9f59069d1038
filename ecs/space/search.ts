// The scene's spatial queries: areas, the nearest, rays, swept circles and lines of sight.

import { checkInteger, checkKeys, checkNonNegative } from "../../core/check.ts";
import { checkPoint2, checkType } from "../../core/check.ts";
import { length } from "../../core/math.ts";
import type { ComponentType } from "../kernel/component.ts";
import { Poses } from "../transform/poses.ts";
import { type Point2, TransformComponent } from "../transform/transform.ts";
import { Entity } from "../kernel/entity.ts";
import { ALL_BITS, bitsField } from "../kernel/field.ts";
import type { Registry } from "../kernel/registry.ts";
import { type Store, truncate } from "../kernel/store.ts";
import { CircleProbe } from "./circle_probe.ts";
import { overlaps } from "./overlap.ts";
import { SightLine } from "./sight.ts";
import { Solid } from "./solid.ts";
import { sortIds, Targets } from "./targets.ts";

/** Which heavy entities and crowd agents a spatial query may find. */
export interface SceneFilter {
  /**
   * The categories wanted.
   * @default {0xFFFF}
   */
  maskBits?: number;
  /** A component that they must have. `HealthComponent` leaves out walls. */
  having?: ComponentType;
  /** An entity to leave out, such as the one that is asking. */
  ignore?: Entity | null;
  /**
   * Whether sensors count.
   * @default {false}
   */
  includeSensors?: boolean;
  /**
   * How far a ray, a cast, a line of sight or a search for the nearest reaches. A circle or a box
   * has its size instead.
   * @default {Infinity}
   */
  maxDistance?: number;
}

/** Where a ray or a cast circle meets an entity: the point is on the entity's surface. */
export interface SceneRayHit extends Point2 {
  /** What it meets. */
  entity: Entity;
  /** How far the ray, or the circle's centre, has travelled. It is 0 for one that starts inside. */
  distance: number;
  /** The unit normal of the surface. From inside, it points the shortest way out. */
  normalX: number;
  /** See `normalX`. */
  normalY: number;
}

const FILTER_KEYS = ["maskBits", "having", "ignore", "includeSensors", "maxDistance"];
const ORIGIN = { x: 0, y: 0 };
const MASK = bitsField(ALL_BITS);
/** How far a search looks at first, in metres, and how many times further on each retry. */
const FIRST_REACH = 4, REACH_GROWTH = 3;
/** Past this many metres it looks at everything, since one more retry would cost about as much. */
const LAST_REACH = 100;
/** Up to this many of the nearest are kept by insertion. For more, a sort comes first. */
const FEW = 32;
/** Where a search without a limit gives up, in metres. */
const HORIZON = 1e9;

/** Answers queries, looking near before it looks far. */
export class SceneSearch {
  readonly #registry: Registry;
  readonly #targets: Targets;
  readonly #probe: CircleProbe;
  /** Stands for the box of `queryBox`, which rewrites its corners. */
  readonly #box = new Solid([0, 0, 1, 0, 1, 1, 0, 1]);
  #mask = ALL_BITS;
  #having: Store | undefined;
  #ignored: Entity | null = null;
  #sensors = false;
  #limit = NaN;
  /** The ids of the entities found, each once, and by id their distance and the pass that found them. */
  #found = new Int32Array(0);
  #count = 0;
  #distances = new Float64Array(0);
  #passes = new Float64Array(0);
  #pass = 0;

  constructor(registry: Registry) {
    this.#registry = registry;
    this.#targets = registry.part(Targets);
    this.#probe = new CircleProbe(registry.unitsPerMeter);
    this.#box.place({ ...ORIGIN, cosine: 1, sine: 0 });
  }

  circle(center: Point2, radius: number, filter: SceneFilter, out: Entity[]): Entity[] {
    checkNonNegative("query a circle", "radius", radius);
    this.#begin("query a circle", center, filter);
    this.#gather(radius);
    return this.#takeAll(out);
  }

  box(
    center: Point2,
    halfWidth: number,
    halfHeight: number,
    filter: SceneFilter,
    out: Entity[],
  ): Entity[] {
    const action = "query a box", box = this.#box;
    checkNonNegative(action, "halfWidth", halfWidth);
    checkNonNegative(action, "halfHeight", halfHeight);
    this.#begin(action, center, filter);
    const { x, y } = this.#probe, { points } = box;
    points[0] = points[6] = box.minX = x - halfWidth;
    points[1] = points[3] = box.minY = y - halfHeight;
    points[2] = points[4] = box.maxX = x + halfWidth;
    points[5] = points[7] = box.maxY = y + halfHeight;
    this.#nextPass();
    for (let i = 0, shapes = this.#targets.find(box); i < shapes; i++) {
      const shape = this.#targets.shapeAt(i), { entity } = shape;
      if (!this.#accepts(shape) || !overlaps(box, shape, this.#probe)) continue;
      if (this.#isNew(entity)) this.#found[this.#count++] = entity.id;
    }
    return this.#takeAll(out);
  }

  canSee(a: Entity | Point2, b: Entity | Point2, filter: SceneFilter): boolean {
    const action = "check a line of sight", line = this.#registry.part(SightLine);
    const from = this.#placeOf(action, "a", a), to = this.#placeOf(action, "b", b);
    this.#begin(action, from ?? ORIGIN, filter);
    if (!from || !to || length(to.x - from.x, to.y - from.y) > this.#limit) return false;
    [line.fromX, line.fromY, line.toX, line.toY] = [from.x, from.y, to.x, to.y];
    for (let i = 0, shapes = this.#targets.find(line.aim().bounds()); i < shapes; i++) {
      const shape = this.#targets.shapeAt(i), { entity } = shape;
      if (entity !== a && entity !== b && this.#accepts(shape) && line.isCutBy(shape)) return false;
    }
    return true;
  }

  /** A point, or where an entity is in the world. A destroyed entity is nowhere. */
  #placeOf(action: string, name: string, end: Entity | Point2): Point2 | undefined {
    if (!(end instanceof Entity)) return checkPoint2(action, name, end);
    if (!this.#registry.checkEntity(action, name, end).isValid) return undefined;
    if (end.hasComponent(TransformComponent)) {
      return { ...this.#registry.part(Poses).locate(end.id) };
    }
    throw new RangeError(`Cannot ${action}: ${name} has no TransformComponent`);
  }

  #takeAll(out: Entity[]): Entity[] {
    const found = this.#found, { entities } = this.#registry;
    sortIds(found, this.#count);
    for (let i = 0; i < this.#count; i++) out[i] = entities[found[i]]!;
    return truncate(out, this.#count);
  }

  nearest(point: Point2, count: number, filter: SceneFilter, out: Entity[]): Entity[] {
    if (count !== Infinity) checkInteger("find the nearest", "count", count, 0);
    this.#begin("find the nearest", point, filter);
    let reach = 0;
    do this.#gather(reach = this.#further(reach)); while (
      this.#count < count && reach < this.#limit
    );
    return this.#takeNearest(Math.min(count, this.#count), out);
  }

  /** The hits of a swept circle, or of a ray, nearest first: all of them, or at least the first. */
  cast(
    action: string,
    origin: Point2,
    radius: number,
    direction: Point2,
    filter: SceneFilter,
    all: boolean,
  ): SceneRayHit[] {
    const { x, y } = checkPoint2(action, "direction", direction), size = length(x, y);
    if (!(size > 0 && size < Infinity)) {
      throw new RangeError(`Cannot ${action}: direction must have a length, received (${x}, ${y})`);
    }
    checkNonNegative(action, "radius", radius);
    this.#begin(action, origin, filter);
    const probe = this.#probe, hits: SceneRayHit[] = [], { x: startX, y: startY } = probe;
    probe.radius = radius;
    let from = 0;
    do {
      const to = this.#further(from);
      probe.x = startX + from * x / size;
      probe.y = startY + from * y / size;
      probe.dx = (to - from) * x / size;
      probe.dy = (to - from) * y / size;
      this.#castStretch(from, to, hits);
      from = to;
    } while (from < this.#limit && (all || hits.length === 0));
    hits.sort((a, b) =>
      a.distance - b.distance || a.entity.id - b.entity.id || a.normalX - b.normalX ||
      a.normalY - b.normalY
    );
    this.#nextPass();
    return hits.filter(({ entity }) => this.#isNew(entity));
  }

  /** How far to look when nothing within `reach` will do. */
  #further(reach: number): number {
    const units = this.#registry.unitsPerMeter;
    if (reach > LAST_REACH * units) return this.#limit;
    return Math.min(Math.max(FIRST_REACH * units, reach * REACH_GROWTH), this.#limit);
  }

  #castStretch(from: number, to: number, hits: SceneRayHit[]): void {
    const probe = this.#probe, count = this.#targets.find(probe.bounds());
    for (let i = 0; i < count; i++) {
      const shape = this.#targets.shapeAt(i);
      if (!this.#accepts(shape) || !probe.cast(shape)) continue;
      const { time, normalX, normalY } = probe, distance = from + time * (to - from);
      // A circle that starts across a surface meets it short of its rim.
      const reach = Math.max(0, probe.radius + Math.min(0, probe.gap));
      const x = probe.x + time * probe.dx - reach * normalX;
      const y = probe.y + time * probe.dy - reach * normalY;
      hits.push({ entity: shape.entity, x, y, distance, normalX, normalY });
    }
  }

  #begin(action: string, point: Point2, filter: SceneFilter): void {
    const registry = this.#registry, probe = this.#probe;
    const { x, y } = checkPoint2(action, "point", point);
    checkKeys(action, "filter", filter, FILTER_KEYS);
    const { maskBits = ALL_BITS, having, ignore, includeSensors = false } = filter;
    const { maxDistance = Infinity } = filter;
    if (maxDistance !== Infinity) checkNonNegative(action, "maxDistance", maxDistance);
    this.#targets.refresh();
    this.#mask = MASK.check(action, "maskBits", maskBits) | 0;
    this.#having = having && registry.store(having);
    this.#ignored = ignore ? registry.checkEntity(action, "ignore", ignore) : null;
    this.#sensors = checkType(action, "includeSensors", includeSensors, "boolean");
    this.#limit = Math.min(maxDistance, HORIZON * registry.unitsPerMeter);
    probe.x = x;
    probe.y = y;
    probe.radius = probe.dx = probe.dy = 0;
  }

  #accepts({ entity, categoryBits, isSensor }: Solid): boolean {
    return (categoryBits & this.#mask) !== 0 && (this.#sensors || !isSensor) &&
      entity !== this.#ignored && (this.#having?.has(entity.id) ?? true);
  }

  /** Finds the entities within `radius`. */
  #gather(radius: number): void {
    const probe = this.#probe;
    const shapes = this.#targets.find(probe.bounds().around(probe.x, probe.y, radius));
    this.#nextPass();
    for (let i = 0; i < shapes; i++) {
      const shape = this.#targets.shapeAt(i), { entity } = shape;
      if (!this.#accepts(shape)) continue;
      probe.measureGap(shape);
      if (!(probe.gap <= radius)) continue;
      if (this.#isNew(entity)) this.#found[this.#count++] = entity.id;
      else if (this.#distances[entity.id] <= probe.gap) continue;
      this.#distances[entity.id] = probe.gap;
    }
  }

  #nextPass(): void {
    const { capacity } = this.#registry;
    if (this.#passes.length < capacity) {
      this.#found = new Int32Array(capacity);
      this.#passes = new Float64Array(capacity);
      this.#distances = new Float64Array(capacity);
    }
    this.#pass++;
    this.#count = 0;
  }

  #isNew({ id }: Entity): boolean {
    if (this.#passes[id] === this.#pass) return false;
    this.#passes[id] = this.#pass;
    return true;
  }

  /** Keeps the best `count` in order as it goes, by insertion. */
  #takeNearest(count: number, out: Entity[]): Entity[] {
    if (count > FEW) {
      this.#found.subarray(0, this.#count).sort((a, b) => this.#isNearer(a, b) ? -1 : 1);
    }
    let kept = 0;
    for (let i = 0; i < this.#count && count > 0; i++) {
      const id = this.#found[i];
      if (kept === count && !this.#isNearer(id, out[kept - 1].id)) continue;
      let at = kept < count ? kept++ : kept - 1;
      for (; at > 0 && this.#isNearer(id, out[at - 1].id); at--) out[at] = out[at - 1];
      out[at] = this.#registry.entities[id]!;
    }
    return truncate(out, count);
  }

  #isNearer(a: number, b: number): boolean {
    const lead = this.#distances[b] - this.#distances[a];
    return lead > 0 || (lead === 0 && a < b);
  }
}
