import { CrowdAgentComponent } from "../components/motion.ts";
import type { Entity } from "../entity.ts";
import type { Registry } from "../registry.ts";
import { MOTIONS, type Solid } from "./solid.ts";
import { Solids } from "./solids.ts";
import { Targets } from "./targets.ts";

/** One convex shape in world space, as of the latest step. */
export interface SceneShape {
  /** Whose it is. */
  readonly entity: Entity;
  /** The type of its rigid body, or `"crowd"`. */
  readonly type: "static" | "kinematic" | "dynamic" | "crowd";
  /** Whether it stops nothing. */
  readonly isSensor: boolean;
  /** `[x0, y0, x1, y1, …]`: a circle's centre, the ends of a chain's link, or a polygon's corners. */
  readonly points: ArrayLike<number>;
  /** Of a circle, and 0 for the others. */
  readonly radius: number;
}

/** Visits the shapes of both tiers with one object, which is overwritten for each. */
export function forEachShape(registry: Registry, visit: (shape: SceneShape) => void): void {
  const solids = registry.part(Solids), targets = registry.part(Targets);
  const shape = {} as { -readonly [Key in keyof SceneShape]: SceneShape[Key] };
  const show = (solid: Solid): void => {
    shape.entity = solid.entity;
    shape.type = MOTIONS[solid.firmness];
    shape.isSensor = solid.isSensor;
    shape.points = solid.points;
    shape.radius = solid.radius;
    visit(shape);
  };
  solids.refresh();
  for (const solid of solids.toArray()) if (solid.active) show(solid);
  registry.query([CrowdAgentComponent]).forEach(({ id }) => show(targets.shapeOfAgent(id)));
}
