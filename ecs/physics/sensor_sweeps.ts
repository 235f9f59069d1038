import type { Entity } from "../kernel/entity.ts";
import type { Registry } from "../kernel/registry.ts";
import { truncate } from "../kernel/store.ts";
import { Box } from "../space/box_index.ts";
import { safeTravelOf } from "../space/pieces.ts";
import { DYNAMIC, type Solid, sortSolids } from "../space/solid.ts";
import { Solids } from "../space/solids.ts";
import type { Point2 } from "../transform/transform.ts";
import type { BodyWorld } from "./body_world.ts";
import { type CollisionPair, Collisions } from "./collisions.ts";
import { shouldCollide } from "./filter.ts";
import type { TouchVisitor } from "./heavy_tier.ts";
import type { Joints } from "./joints/joints.ts";
import type { Link, Links } from "./link.ts";
import type { BodyPlacement } from "./placement.ts";
import { ConvexSweep } from "./convex_sweep.ts";

/** A shape went right through a sensor in the latest step. It counts as a touch until the next. */
export interface Crossing {
  readonly pair: CollisionPair;
  readonly sensor: Entity;
  readonly other: Entity;
  /** Of the other's shape, or 0 if that is a sensor too. */
  readonly categoryBits: number;
}

/** Gives the places of a body during a step, from where it is now, in scene units. */
type PathOf = (link: Link) => readonly Point2[];

/**
 * Finds the sensors that fast bodies cross within a step, and what fast sensors cross. An engine
 * looks for overlaps only where each step starts.
 */
export class SensorSweeps {
  readonly crossings: Crossing[] = [];
  /**
   * Those of two bodies of which neither is dynamic. They make no event, and only the contact damage
   * of the same step reads them, so a snapshot does not hold them.
   */
  readonly #silentCrossings: Omit<Crossing, "pair">[] = [];
  readonly #world: BodyWorld;
  readonly #links: Links;
  readonly #joints: Joints;
  readonly #placement: BodyPlacement;
  readonly #solids: Solids;
  readonly #collisions: Collisions;
  readonly #units: number;
  readonly #sweep: ConvexSweep;
  readonly #box = new Box();
  readonly #withSensors = new Set<Link>();
  /** The bodies that can move in the running step. */
  readonly #movers: Link[] = [];
  /** Where bodies were, in metres, as they met something in the running step. */
  readonly #bounces = new Map<Link, Point2[]>();

  constructor(
    registry: Registry,
    world: BodyWorld,
    links: Links,
    joints: Joints,
    placement: BodyPlacement,
  ) {
    this.#world = world;
    this.#links = links;
    this.#joints = joints;
    this.#placement = placement;
    this.#solids = registry.part(Solids);
    this.#collisions = registry.part(Collisions);
    this.#units = registry.unitsPerMeter;
    this.#sweep = new ConvexSweep(registry.unitsPerMeter);
  }

  reshaped(link: Link): void {
    link.safeTravel = safeTravelOf(link.pieces, this.#units);
    if (link.pieces.some(({ part }) => part.isSensor)) this.#withSensors.add(link);
    else this.#withSensors.delete(link);
  }

  /** Ends the touches of the latest step's crossings. */
  release(): void {
    const { crossings } = this;
    for (let i = 0; i < crossings.length; i++) this.#collisions.count(crossings[i].pair, -1);
    truncate(crossings, 0);
    truncate(this.#silentCrossings, 0);
  }

  /** Notes where the bodies are as a step begins. */
  begin(ids: Int32Array): void {
    this.release();
    if (this.#withSensors.size === 0) return;
    for (let i = 0; i < ids.length; i++) {
      const link = this.#links[ids[i]];
      if (!link || this.#world.typeOf(ids[i]) === "static") continue;
      const { x, y } = this.#world.poseOf(ids[i]);
      link.startX = x;
      link.startY = y;
      this.#movers.push(link);
    }
  }

  /** Notes that two bodies have met, which may bend their paths. */
  bounce(a: Link, b: Link): void {
    if (this.#movers.length === 0) return;
    for (const link of [a, b]) {
      const { x, y } = this.#world.poseOf(link.entity.id);
      if (Number.isNaN(link.startX) || x === link.startX && y === link.startY) continue;
      this.#bounces.set(link, [...this.#bounces.get(link) ?? [], { x, y }]);
    }
  }

  /** Notes that a body has been put somewhere, and crossed nothing on the way. */
  jump(link: Link): void {
    link.startX = NaN;
  }

  /** Sweeps the bodies that have travelled far since `begin`. */
  end(): void {
    const movers = this.#movers, bounces = this.#bounces;
    for (let i = 0; i < movers.length; i++) {
      const link = movers[i], { id } = link.entity;
      if (this.#links[id] !== link || Number.isNaN(link.startX)) continue;
      const { x, y } = this.#world.poseOf(id), dx = x - link.startX, dy = y - link.startY;
      const isFast = dx * dx + dy * dy > link.safeTravel * link.safeTravel;
      if (isFast || bounces.size > 0 && bounces.has(link)) this.#follow(link, this.#pathOf);
    }
    for (let i = 0; i < movers.length; i++) movers[i].startX = NaN;
    truncate(movers, 0);
    if (bounces.size > 0) bounces.clear();
  }

  /** Sweeps the bodies that their parents take far, once everything has made the step's move. */
  followCarried(): void {
    if (this.#withSensors.size > 0) this.#placement.forEachFastCarried(this.#followCarried);
  }

  readonly #followCarried = (link: Link): void =>
    this.#follow(link, (each) => this.#placement.travelOf(each));

  /** Visits the solid shapes that went through an entity's sensors, or that those went through. */
  forEachCrossed(entity: Entity, visit: TouchVisitor): void {
    for (const list of [this.crossings, this.#silentCrossings]) {
      for (const { sensor, other, categoryBits } of list) {
        if (sensor === entity && other.isValid) visit(entity, other, categoryBits);
      }
    }
  }

  /** The path of a body in the engine's step. */
  readonly #pathOf: PathOf = (link) => {
    const now = this.#world.poseOf(link.entity.id), units = this.#units;
    const start = Number.isNaN(link.startX) ? now : { x: link.startX, y: link.startY };
    return [start, ...this.#bounces.get(link) ?? [], now]
      .map(({ x, y }) => ({ x: (x - now.x) * units, y: (y - now.y) * units }));
  };

  #follow(link: Link, pathOf: PathOf): void {
    const solids = this.#solids, box = this.#box, path = pathOf(link);
    solids.refresh();
    for (const shape of link.place()) {
      box.minX = box.minY = Infinity;
      box.maxX = box.maxY = -Infinity;
      for (const { x, y } of path) {
        box.minX = Math.min(box.minX, shape.minX + x);
        box.minY = Math.min(box.minY, shape.minY + y);
        box.maxX = Math.max(box.maxX, shape.maxX + x);
        box.maxY = Math.max(box.maxY, shape.maxY + y);
      }
      const count = solids.find(box);
      sortSolids(solids.found, count);
      for (let i = 0; i < count; i++) {
        const target = solids.found[i], other = this.#links[target.entity.id]!;
        if (!this.#senses(shape, target) || this.#travelTogether(link, other)) continue;
        this.#cross(shape, target, path, pathOf(other));
      }
    }
  }

  #senses(a: Solid, b: Solid): boolean {
    return (a.isSensor || b.isSensor) &&
      a.entity !== b.entity && shouldCollide(a, b) && !this.#joints.areJoined(a.entity, b.entity);
  }

  /** A carried body lags behind its parent within a step, which makes no crossing. */
  #travelTogether(a: Link, b: Link): boolean {
    return this.#placement.carries(a, b) || this.#placement.carries(b, a);
  }

  #cross(shape: Solid, target: Solid, own: readonly Point2[], theirs: readonly Point2[]): void {
    const path = own.map(({ x, y }, i) => {
      const frame = i === 0 ? theirs[0] : theirs.at(-1)!;
      return { x: x - frame.x, y: y - frame.y };
    });
    const sweep = this.#sweep, start = path[0], end = path.at(-1)!;
    // An overlap at either end is found without a sweep.
    if (sweep.meets(shape, target, start, start) || sweep.meets(shape, target, end, end)) return;
    for (let i = 1, from = start; i < path.length; from = path[i++]) {
      if (!sweep.meets(shape, target, from, path[i])) continue;
      const back = target.isSensor ? sweep.offset : { x: 0, y: 0 };
      return target.isSensor ? this.#note(target, shape, back) : this.#note(shape, target, back);
    }
  }

  /** `offset` leads from where the other is now to where it entered the sensor. */
  #note({ entity: sensor, firmness }: Solid, shape: Solid, offset: Point2): void {
    const categoryBits = shape.isSensor ? 0 : shape.categoryBits;
    if (firmness !== DYNAMIC && shape.firmness !== DYNAMIC) {
      return void this.#silentCrossings.push({ sensor, other: shape.entity, categoryBits });
    }
    const collisions = this.#collisions, other = shape.entity, { x, y } = this.#links[other.id]!;
    const pair = collisions.find(sensor, other, true) ?? collisions.open({
      entityA: sensor,
      entityB: other,
      isSensor: true,
      x: x + offset.x,
      y: y + offset.y,
      normalX: 0,
      normalY: 0,
      impactSpeed: 0,
    });
    collisions.count(pair, 1);
    this.crossings.push({ pair, sensor, other, categoryBits });
  }
}
