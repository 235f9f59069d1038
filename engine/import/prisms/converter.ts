// Fits upright hitboxes to the models of one scene, within the limits.

import { areaTriangles, geometryKey, readModel } from "../geometry.ts";
import { ACTION, showCount } from "../limits.ts";
import type { ImportedObject } from "../objects.ts";
import { type Distortion, type Placement, REACH } from "../placement.ts";
import type { Converted, Converter } from "../read_scene.ts";
import type { Model } from "../scene.ts";
import type { Settings } from "../settings.ts";
import { fitHitboxes, type Fitting } from "./colliders.ts";
import { enlarge, place, proportionsOf, sizeOf } from "./resizing.ts";

const MOST_OBSTACLES = 50_000;

/** The parts of a model are shrunk by up to this factor to serve its smaller copies. */
const MOST_SHRINK = 1.25;

/** The part by which two sizes may differ and be the same, and how many a model remembers. */
const SAME_SIZE = 1e-6, MOST_SIZES = 32;

/** The hitboxes of a distorted model, and what was lost on the way to them. */
interface Outcome extends Fitting {
  size: number;
  triangles: number;
  fault?: string;
}

function refuseIntricate(name: string, tolerance: number): never {
  throw new RangeError(
    `Cannot ${ACTION}: "${name}" is too large or too intricate to fit within the limit of ` +
      `${showCount(MOST_OBSTACLES)} obstacles in all. Raise tolerance above ${tolerance}, check ` +
      'that the scene is in metres, or set userData.collider to "hull", or to "none" on a sky',
  );
}

export class PrismConverter implements Converter {
  readonly isExact: boolean = false;
  readonly mostTriangles: number = 1_000_000;
  #obstacles: number = 0;
  /** For each model and its proportions, the outcome at each size that has been fitted. */
  readonly #outcomes = new Map<string, Outcome[]>();
  readonly tolerance: number;

  constructor(tolerance: number) {
    this.tolerance = tolerance;
  }

  convert(
    placement: Placement,
    model: Model,
    settings: Settings,
    thing: ImportedObject,
  ): Converted {
    const outcome = this.#outcomeFor(placement.distortion, model, settings);
    this.#obstacles += outcome?.hitboxes.length ?? Infinity;
    if (!outcome || this.#obstacles > MOST_OBSTACLES) {
      refuseIntricate(thing.name, settings.tolerance);
    }
    thing.isApproximate ||= !outcome.isWhole;
    const scale = sizeOf(placement.distortion) / outcome.size;
    const hitboxes = outcome.hitboxes.map((hitbox) => place(hitbox, scale, placement));
    const heights = hitboxes.map((hitbox) => {
      const { min, max } = hitbox.getBounds();
      return { bottom: min.y, top: max.y, lowestFloor: hitbox.type === "ramp" ? min.y : max.y };
    });
    return { hitboxes, heights, triangles: outcome.triangles, fault: outcome.fault };
  }

  /** A forest of one tree at a thousand sizes is fitted only a few times. */
  #outcomeFor(distortion: Distortion, model: Model, settings: Settings): Outcome | undefined {
    const { collider, tolerance } = settings, size = sizeOf(distortion);
    const key = [geometryKey(model), proportionsOf(distortion), collider, tolerance]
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

  #fit(distortion: Distortion, model: Model, settings: Settings): Outcome | undefined {
    const { triangles, broken } = areaTriangles(readModel(model, distortion)),
      count = triangles.length / 9;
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
}
