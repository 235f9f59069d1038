import { checkPoint2, refuse } from "../../core/check.ts";
import type { Registry } from "../kernel/registry.ts";
import type { Point2 } from "../transform/transform.ts";
import type { HeavyTier } from "./heavy_tier.ts";

/** An engine for a scene's rigid bodies, from `rapierEngine`. Any number of scenes may share one. */
export interface RigidbodyEngine {
  /** Which engine it is. */
  readonly name: string;
}

/** Makes a scene's heavy tier. `gravity` is in metres a second squared. */
export type Connect = (registry: Registry, gravity: Point2) => HeavyTier;

/** What stands behind every `RigidbodyEngine`. */
export class EngineHandle implements RigidbodyEngine {
  readonly name: string;
  readonly connect: Connect;

  constructor(name: string, connect: Connect) {
    this.name = name;
    this.connect = connect;
  }
}

/** Returns the way to connect `engine` to a scene, or throws if it is no engine. */
export function checkEngine(action: string, engine: RigidbodyEngine): Connect {
  if (engine instanceof EngineHandle) return engine.connect;
  return refuse(action, "engine", "made by rapierEngine(RAPIER)", engine, "RigidbodyEngine");
}

/** Returns a copy of a gravity that may be left out. */
export function checkGravity(action: string, gravity: Point2 | undefined): Point2 | undefined {
  if (gravity === undefined) return undefined;
  return { x: checkPoint2(action, "gravity", gravity).x, y: gravity.y };
}

/** A gravity in scene units as metres a second squared. The default is the Earth's. */
export function gravityInMetres(gravity: Point2 | undefined, unitsPerMeter: number): Point2 {
  if (!gravity) return { x: 0, y: -9.81 };
  return { x: gravity.x / unitsPerMeter, y: gravity.y / unitsPerMeter };
}
