import type { Entity } from "../kernel/entity.ts";
import type { Registry } from "../kernel/registry.ts";
import { CircleProbe } from "./circle_probe.ts";
import { SightLine } from "./sight.ts";
import { Targets } from "./targets.ts";

/** A shape within a radius. These are reused from search to search. */
export class Reached {
  entity!: Entity;
  categoryBits = 0;
  /** From the centre to the shape's surface. It is 0 from inside. */
  distance = NaN;
  /** The unit normal of that surface, which points back at the centre. */
  normalX = NaN;
  normalY = NaN;
}

/** Finds the shapes that a radius reaches, for auras and explosions. Walls may give them cover. */
export class RadiusSearch {
  /** The centre and the radius, to be set before `find`. */
  readonly circle: CircleProbe;
  /** What the last `find` found, up to the count that it returned: bodies, then agents, by id. */
  readonly found: Reached[] = [];
  readonly #targets: Targets;
  readonly #line: SightLine;

  constructor(registry: Registry) {
    this.circle = new CircleProbe(registry.unitsPerMeter);
    this.#targets = registry.part(Targets);
    this.#line = registry.part(SightLine);
  }

  /** Lists the shapes in the circle, apart from sensors, and returns how many they are. */
  find(): number {
    const targets = this.#targets, { circle, found } = this;
    targets.refresh();
    let count = 0;
    for (let i = 0, shapes = targets.findInOrder(circle.bounds()); i < shapes; i++) {
      const shape = targets.shapeAt(i);
      circle.measure(shape);
      if (shape.isSensor || !(circle.gap <= 0)) continue;
      const reached = found[count++] ??= new Reached();
      reached.entity = shape.entity;
      reached.categoryBits = shape.categoryBits;
      reached.distance = Math.max(0, circle.gap + circle.radius);
      reached.normalX = circle.normalX;
      reached.normalY = circle.normalY;
    }
    return count;
  }

  /** Whether a body of the categories `blockedBy`, other than `source`, hides its nearest point. */
  isCovered(reached: Reached, blockedBy: number, source: Entity | null): boolean {
    const line = this.#line, { x, y } = this.circle;
    line.toX = (line.fromX = x) - reached.distance * reached.normalX;
    line.toY = (line.fromY = y) - reached.distance * reached.normalY;
    return line.isBlocked(blockedBy, reached.entity, source);
  }
}
