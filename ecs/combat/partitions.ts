import type { Entity } from "../kernel/entity.ts";
import type { Registry } from "../kernel/registry.ts";
import { CrowdAgentComponent } from "../motion/components.ts";
import { CircleProbe } from "../space/circle_probe.ts";
import { SightLine } from "../space/sight.ts";
import { DYNAMIC, type Solid, STATIC } from "../space/solid.ts";
import { Solids } from "../space/solids.ts";
import { TransformComponent } from "../transform/transform.ts";

/** How far a body may be pressed into a wall, in metres, and still count as being on its own side. */
const SINKAGE = 0.1;

/** One of two entities that touch: a point well inside it, and its filter. */
class Side {
  x = NaN;
  y = NaN;
  categoryBits = 0;
  maskBits = 0;

  isStoppedBy(wall: Solid): boolean {
    return (wall.categoryBits & this.maskBits) !== 0 && (wall.maskBits & this.categoryBits) !== 0;
  }
}

/**
 * Tells when two entities touch only through a wall. A touch allows for a small gap, and a chain or
 * a very thin box fits into that gap.
 */
export class Partitions {
  readonly #solids: Solids;
  readonly #line: SightLine;
  readonly #agents;
  readonly #transform;
  readonly #probe: CircleProbe;
  readonly #sinkage: number;
  readonly #first = new Side();
  readonly #second = new Side();

  constructor(registry: Registry) {
    this.#solids = registry.part(Solids);
    this.#line = registry.part(SightLine);
    this.#agents = registry.store(CrowdAgentComponent);
    this.#transform = registry.store(TransformComponent).columns;
    this.#probe = new CircleProbe(registry.unitsPerMeter);
    this.#sinkage = SINKAGE * registry.unitsPerMeter;
  }

  /** Whether a body that stops both of them stands between `a` and `b`. */
  divide(a: Entity, b: Entity): boolean {
    const solids = this.#solids, line = this.#line, first = this.#first, second = this.#second;
    solids.refresh();
    this.#start(a, first);
    if (!this.#approach(b, first, second) || !this.#approach(a, second, first)) return false;
    line.fromX = first.x;
    line.fromY = first.y;
    line.toX = second.x;
    line.toY = second.y;
    for (let i = 0, count = solids.find(line.aim().bounds()); i < count; i++) {
      const wall = solids.found[i];
      if (wall.isSensor || wall.entity === a || wall.entity === b) continue;
      if (!first.isStoppedBy(wall) || !second.isStoppedBy(wall) || !line.isCutBy(wall)) continue;
      // A dynamic body that overlaps one of them, as a joined one may, is not between them.
      if (
        wall.firmness !== DYNAMIC || this.#isOutside(first, wall) && this.#isOutside(second, wall)
      ) {
        return true;
      }
    }
    return false;
  }

  #isOutside(side: Side, wall: Solid): boolean {
    const probe = this.#probe;
    probe.x = side.x;
    probe.y = side.y;
    probe.measure(wall);
    return probe.gap > 0;
  }

  /** Puts a side in the middle of an entity's first shape, or of an agent. */
  #start(entity: Entity, side: Side): void {
    const shape: Solid | undefined = this.#solids.of(entity)[0];
    side.x = shape ? (shape.minX + shape.maxX) / 2 : this.#transform.x[entity.id];
    side.y = shape ? (shape.minY + shape.maxY) / 2 : this.#transform.y[entity.id];
  }

  /**
   * Puts `side` just inside an entity, where that is nearest to `other`. Returns false if its
   * nearest shape is a sensor, which reaches through walls as it overlaps anything.
   */
  #approach(entity: Entity, other: Side, side: Side): boolean {
    const { id } = entity, probe = this.#probe, shapes = this.#solids.of(entity);
    if (this.#agents.has(id)) {
      this.#start(entity, side);
      side.categoryBits = this.#agents.columns.categoryBits[id] | 0;
      side.maskBits = this.#agents.columns.maskBits[id] | 0;
      return true;
    }
    probe.x = other.x;
    probe.y = other.y;
    let nearest: Solid | undefined;
    for (let i = 0, least = Infinity; i < shapes.length; i++) {
      probe.measure(shapes[i]);
      if (!(probe.gap < least)) continue;
      least = probe.gap;
      nearest = shapes[i];
    }
    if (!nearest || nearest.isSensor) return false;
    probe.measure(nearest);
    // A static body has not been pressed into anything, though it may be built flush with a wall.
    const thickness = Math.min(nearest.maxX - nearest.minX, nearest.maxY - nearest.minY);
    const inset = nearest.firmness === STATIC ? 0 : Math.min(this.#sinkage, thickness / 2);
    side.x = other.x - (probe.gap + inset) * probe.normalX;
    side.y = other.y - (probe.gap + inset) * probe.normalY;
    side.categoryBits = nearest.categoryBits;
    side.maskBits = nearest.maskBits;
    return true;
  }
}
