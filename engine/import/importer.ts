// Fits and places the models of one scene, within the limits.

import type { Obstacle } from "../../grid/types.ts";
import type { HitboxShape } from "../../hitboxes/shape.ts";
import { fitHitboxes, type Fitting } from "./colliders.ts";
import { drawnRange, geometryKey, readTriangles } from "./geometry.ts";
import { countInstances, faultOf, keyOf, place, type Placement, placementOf } from "./placement.ts";
import { type Model, nameOf, type Settings, settingsOf } from "./scene.ts";

export const ACTION = "import the scene";

const MOST_TRIANGLES = 1_000_000, MOST_OBSTACLES = 50_000;

/** How far from the origin collision works, in metres. */
const REACH = 1e5;

/** What has become of a named object so far. */
export interface Thing {
  name: string;
  parts: Omit<Obstacle, "id" | "group">[];
  /** Reasons for which some of it was skipped. */
  faults: Set<string>;
  isApproximate: boolean;
  /** The least y of its solids that go below the floor; infinite if none does. */
  lowest: number;
}

/** The hitboxes of a distorted model, and what was lost on the way to them. */
interface Outcome extends Fitting {
  triangles: number;
  fault?: string;
}

function showCount(count: number): string {
  return count.toLocaleString("en-US");
}

/** Refuses a scene with too many triangles, before any is read. */
export function checkTriangles(models: readonly Model[]): void {
  let total = 0, most = 0, largest = "";
  for (const { meshes, owner, exclusion } of models) {
    const each = meshes.reduce((sum, mesh) => sum + drawnRange(mesh)[1], 0);
    const count = exclusion ? 0 : each * countInstances(meshes[0]);
    total += count;
    if (count > most) [most, largest] = [count, nameOf(owner)];
  }
  if (total <= MOST_TRIANGLES) return;
  throw new RangeError(
    `Cannot ${ACTION}: it has ${showCount(total)} triangles and the limit is ` +
      `${showCount(MOST_TRIANGLES)}. The largest object is "${largest}", with ${
        showCount(most)
      }. ` +
      'Leave out decoration with filter or userData.collider = "none", or import a simpler copy',
  );
}

function refuseObstacles({ name }: Thing, tolerance: number): never {
  throw new RangeError(
    `Cannot ${ACTION}: it passed the limit of ${showCount(MOST_OBSTACLES)} obstacles at ` +
      `"${name}". Raise tolerance above ${tolerance}, check that the scene is in metres, or set ` +
      'userData.collider to "box" or "none" on intricate objects and on the sky',
  );
}

export class Importer {
  meshes: number = 0;
  triangles: number = 0;
  #obstacles: number = 0;
  readonly #outcomes = new Map<string, Outcome>();

  constructor(readonly tolerance: number, readonly groundY: number) {}

  /** Adds every instance of a model to the thing that it is a part of. */
  add(model: Model, thing: Thing): void {
    if (model.exclusion) return void thing.faults.add(model.exclusion);
    const settings = settingsOf(model, thing.name, this.tolerance), { meshes, owner, data } = model;
    const { collider, interactionDistance } = settings, count = countInstances(meshes[0]);
    const fields = {
      type: collider === "trigger" ? "trigger" as const : "static" as const,
      ...owner.name && { name: owner.name },
      ...interactionDistance !== undefined && { interactionDistance },
      data,
    };
    if (count === 0) thing.faults.add("it has no instances");
    for (let instance = 0; instance < count; instance++) {
      const placement = placementOf(meshes[0], instance), fault = faultOf(placement);
      if (fault) thing.faults.add(`${count > 1 ? "an instance" : "it"} has ${fault}`);
      const hitboxes = fault ? [] : this.#hitboxesAt(placement, model, settings, thing);
      for (const hitbox of hitboxes) thing.parts.push({ ...fields, hitbox });
      if (collider !== "trigger") this.#noteDepth(hitboxes, settings.tolerance, thing);
    }
  }

  #hitboxesAt(placement: Placement, model: Model, settings: Settings, thing: Thing): HitboxShape[] {
    const key = [
      ...model.meshes.map(geometryKey),
      keyOf(placement.distortion),
      settings.collider,
      settings.tolerance,
    ].join(" ");
    const outcome = this.#outcomes.get(key) ?? this.#fit(placement, model, settings);
    if (!outcome || (this.#obstacles += outcome.hitboxes.length) > MOST_OBSTACLES) {
      refuseObstacles(thing, settings.tolerance);
    }
    this.#outcomes.set(key, outcome);
    if (outcome.fault) thing.faults.add(outcome.fault);
    if (outcome.hitboxes.length > 0) this.meshes += model.meshes.length;
    this.triangles += outcome.triangles;
    thing.isApproximate ||= !outcome.isWhole;
    return outcome.hitboxes.map((hitbox) => place(hitbox, placement));
  }

  #fit({ distortion }: Placement, { meshes }: Model, settings: Settings): Outcome | undefined {
    const { triangles, broken } = readTriangles(meshes, distortion), count = triangles.length / 9;
    const nothing = { hitboxes: [], isWhole: true, triangles: 0 };
    const fault = broken > 0
      ? `it has NaN, infinite or missing vertices in ${broken} of ${broken + count} triangles`
      : undefined;
    if (count === 0) return { ...nothing, fault: fault ?? "it is empty" };
    if (triangles.some((coordinate) => Math.abs(coordinate) > REACH)) {
      return { ...nothing, fault: "it reaches more than 100 km from its origin" };
    }
    const most = MOST_OBSTACLES - this.#obstacles;
    const fitting = fitHitboxes(triangles, settings.collider, settings.tolerance, most);
    return fitting && { ...fitting, triangles: count, fault };
  }

  /** A slab whose top is the floor is meant to be there, and hides nothing. */
  #noteDepth(hitboxes: readonly HitboxShape[], tolerance: number, thing: Thing): void {
    for (const hitbox of hitboxes) {
      const { min, max } = hitbox.getBounds();
      const isSlab = hitbox.type !== "ramp" && Math.abs(max.y - this.groundY) <= tolerance;
      if (min.y < this.groundY - tolerance && !isSlab) thing.lowest = Math.min(thing.lowest, min.y);
    }
  }
}
