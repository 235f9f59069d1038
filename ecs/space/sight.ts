import type { Entity } from "../kernel/entity.ts";
import type { Registry } from "../kernel/registry.ts";
import { CircleProbe } from "./circle_probe.ts";
import type { Solid } from "./solid.ts";
import { Solids } from "./solids.ts";

/** A straight line between two points, and what stands in it. Its ends may lie on a surface. */
export class SightLine {
  fromX = NaN;
  fromY = NaN;
  toX = NaN;
  toY = NaN;
  readonly #solids: Solids;
  readonly #probe: CircleProbe;

  constructor(registry: Registry) {
    this.#solids = registry.part(Solids);
    this.#probe = new CircleProbe(registry.unitsPerMeter);
  }

  /** The line as a probe, ready for `isCutBy`. */
  aim(): CircleProbe {
    const probe = this.#probe;
    probe.dx = this.toX - (probe.x = this.fromX);
    probe.dy = this.toY - (probe.y = this.fromY);
    return probe;
  }

  /** After `aim`: whether the line passes through a solid, or starts inside it. */
  isCutBy(solid: Solid): boolean {
    const probe = this.#probe, { dx, dy, touch } = probe;
    probe.measure(solid);
    if (probe.gap < -touch) return true;
    if (probe.gap <= touch) {
      const hasInside = solid.points.length !== 4;
      return hasInside && dx * probe.normalX + dy * probe.normalY < -touch;
    }
    return probe.enter(solid) && (1 - probe.time) * Math.sqrt(dx * dx + dy * dy) > touch;
  }

  /**
   * Whether a body of one of the categories `blockedBy` cuts the line, other than those of two
   * entities. Sensors cut nothing. It overwrites what `Solids` last found.
   */
  isBlocked(blockedBy: number, first: Entity | null, second: Entity | null): boolean {
    if (blockedBy === 0) return false;
    const solids = this.#solids;
    solids.refresh();
    for (let i = 0, count = solids.find(this.aim().bounds()); i < count; i++) {
      const solid = solids.found[i], { entity } = solid;
      if (solid.isSensor || !(solid.categoryBits & blockedBy)) continue;
      if (entity !== first && entity !== second && this.isCutBy(solid)) return true;
    }
    return false;
  }
}
