// Fits and places the models of one scene, within the limits.

import type { Obstacle } from "../../../grid/types.ts";
import type { HitboxShape } from "../../../hitboxes/shape.ts";
import { fitHitboxes, type Fitting } from "./colliders.ts";
import { geometryKey, readTriangles } from "../geometry.ts";
import { MOST_OBSTACLES, refuseIntricate } from "../limits.ts";
import {
  countInstances,
  type Distortion,
  enlarge,
  faultOf,
  place,
  type Placement,
  placementOf,
  proportionsOf,
  REACH,
  sizeOf,
} from "../placement.ts";
import { type Model, type Settings, settingsOf } from "../scene.ts";

/** The parts of a model are shrunk by up to this factor to serve its smaller copies. */
const MOST_SHRINK = 1.25;

/** The part by which two sizes may differ and be the same, and how many a model remembers. */
const SAME_SIZE = 1e-6, MOST_SIZES = 32;

/** What has become of a named object so far. */
export class ImportedObject {
  readonly parts: Omit<Obstacle, "id" | "group">[] = [];
  /** Reasons for which some of it was skipped. */
  readonly faults: Set<string> = new Set();
  isApproximate: boolean = false;
  /** The least y of its solids that go below the floor; infinite if none does. */
  lowest: number = Infinity;
  readonly name: string;

  constructor(name: string) {
    this.name = name;
  }
}

/** The hitboxes of a distorted model, and what was lost on the way to them. */
interface Outcome extends Fitting {
  size: number;
  triangles: number;
  fault?: string;
}

export class Importer {
  meshes: number = 0;
  triangles: number = 0;
  #obstacles: number = 0;
  /** For each model and its proportions, the outcome at each size that has been fitted. */
  readonly #outcomes = new Map<string, Outcome[]>();
  readonly tolerance: number;
  readonly groundY: number;

  constructor(tolerance: number, groundY: number) {
    this.tolerance = tolerance;
    this.groundY = groundY;
  }

  /** Adds every instance of a model to the thing that it is a part of. */
  add(model: Model, thing: ImportedObject): void {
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

  #hitboxesAt(
    placement: Placement,
    model: Model,
    settings: Settings,
    thing: ImportedObject,
  ): HitboxShape[] {
    const outcome = this.#outcomeFor(placement.distortion, model, settings);
    this.#obstacles += outcome?.hitboxes.length ?? Infinity;
    if (!outcome || this.#obstacles > MOST_OBSTACLES) {
      refuseIntricate(thing.name, settings.tolerance);
    }
    if (outcome.fault) thing.faults.add(outcome.fault);
    if (outcome.hitboxes.length > 0) this.meshes += model.meshes.length;
    this.triangles += outcome.triangles;
    thing.isApproximate ||= !outcome.isWhole;
    const scale = sizeOf(placement.distortion) / outcome.size;
    return outcome.hitboxes.map((hitbox) => place(hitbox, scale, placement));
  }

  /** A forest of one tree at a thousand sizes is fitted only a few times. */
  #outcomeFor(distortion: Distortion, model: Model, settings: Settings): Outcome | undefined {
    const { collider, tolerance } = settings, size = sizeOf(distortion);
    const key = [model.meshes.map(geometryKey), proportionsOf(distortion), collider, tolerance]
      .join();
    const known = this.#outcomes.get(key) ?? [];
    const reusable = known.find((outcome) => {
      const shrink = outcome.size / size;
      return shrink > 1 - SAME_SIZE && shrink < (outcome.isWhole ? 1 + SAME_SIZE : MOST_SHRINK);
    });
    if (reusable) return reusable;
    const room = known.at(-1)?.isWhole === false ? (1 + MOST_SHRINK) / 2 : 1;
    const outcome = this.#fit(enlarge(distortion, room), model, settings);
    if (outcome) this.#outcomes.set(key, [...known.slice(-MOST_SIZES), outcome]);
    return outcome;
  }

  #fit(distortion: Distortion, { meshes }: Model, settings: Settings): Outcome | undefined {
    const { triangles, broken } = readTriangles(meshes, distortion), count = triangles.length / 9;
    const size = sizeOf(distortion), nothing = { hitboxes: [], isWhole: true, size, triangles: 0 };
    const fault = broken > 0
      ? `it has NaN, infinite or missing vertices in ${broken} of ${broken + count} triangles`
      : undefined;
    if (count === 0) return { ...nothing, fault: fault ?? "it is empty" };
    if (triangles.some((coordinate) => Math.abs(coordinate) > REACH)) {
      return { ...nothing, fault: "it reaches more than 100 km from its origin" };
    }
    const most = MOST_OBSTACLES - this.#obstacles;
    const fitting = fitHitboxes(triangles, settings.collider, settings.tolerance, most);
    return fitting && { ...fitting, size, triangles: count, fault };
  }

  /** A slab whose top is the floor is meant to be there, and hides nothing. */
  #noteDepth(hitboxes: readonly HitboxShape[], tolerance: number, thing: ImportedObject): void {
    for (const hitbox of hitboxes) {
      const { min, max } = hitbox.getBounds();
      const isSlab = hitbox.type !== "ramp" && Math.abs(max.y - this.groundY) <= tolerance;
      if (min.y < this.groundY - tolerance && !isSlab) thing.lowest = Math.min(thing.lowest, min.y);
    }
  }
}
