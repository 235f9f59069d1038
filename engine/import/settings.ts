// What an object's `userData` asks of an import.

import { checkNonNegative, checkOneOf, checkRange, refuse } from "../../core/check.ts";
import type { Obstacle } from "../../grid/types.ts";

const COLLIDERS = ["auto", "none", "trigger", "box", "cylinder", "hull", "hollow"] as const;

export type Collider = typeof COLLIDERS[number] | "mesh";

/** How far a fitted hitbox may stand out from its mesh unless the user says otherwise, in metres. */
export const TOLERANCE = 0.1;

/** The least tolerance, in metres: ten times the lattice on which vertices are joined. */
export const LEAST_TOLERANCE = 1e-3;

export interface Settings {
  collider: Collider;
  tolerance: number;
  /** What goes into each obstacle as it is. */
  fields: Pick<Obstacle, "interactionDistance" | "door" | "climbable">;
  /** What was asked for and cannot be had. */
  warning?: string;
}

/** Whether a switch is on. Blender's custom properties are often 0 or 1. */
function isOn(action: string, data: Record<string, unknown>, key: string): boolean {
  const value = data[key] ?? false;
  if (typeof value === "boolean" || value === 0 || value === 1) return Boolean(value);
  return refuse(action, `userData.${key}`, "true or false", value, "boolean");
}

/** Reads the settings of an object, and refuses bad ones. Only the exact import knows them all. */
export function settingsOf(
  data: Record<string, unknown>,
  name: string,
  importer: { tolerance: number; isExact: boolean },
): Settings {
  const action = `import "${name}"`, { isExact } = importer;
  const { collider = "auto", tolerance = importer.tolerance, interactionDistance }:
    & Partial<Settings>
    & Partial<Obstacle> = data;
  if (interactionDistance !== undefined) {
    checkNonNegative(action, "userData.interactionDistance", interactionDistance);
  }
  checkOneOf(action, "userData.collider", collider, isExact ? [...COLLIDERS, "mesh"] : COLLIDERS);
  checkRange(action, "userData.tolerance", tolerance, LEAST_TOLERANCE);
  const isTrigger = collider === "trigger";
  const door = isExact && isOn(action, data, "door");
  const climbable = isExact && isOn(action, data, "climbable");
  return {
    collider,
    tolerance,
    fields: {
      ...interactionDistance !== undefined && { interactionDistance },
      ...door && !isTrigger && { door },
      ...climbable && isTrigger && { climbable },
    },
    warning: climbable && !isTrigger
      ? 'it is solid, and only what has the collider "trigger" is climbable'
      : undefined,
  };
}
