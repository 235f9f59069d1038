// Turns the models of one scene into hitboxes that are their triangles, as they are drawn.

import { clamp } from "../../core/math.ts";
import { MeshHitbox } from "../../hitboxes/mesh/mesh.ts";
import { hitboxAt, type HitboxShape } from "../../hitboxes/shape.ts";
import { areaTriangles, geometryKey, hasBackSide, type Reading, readModel } from "./geometry.ts";
import { checkTotal, showCount } from "./limits.ts";
import type { ImportedObject } from "./objects.ts";
import { type Distortion, type Placement, placePoint, PRECISION, REACH } from "./placement.ts";
import type { Converted, Converter } from "./read_scene.ts";
import type { Model } from "./scene.ts";
import { type Settings, TOLERANCE } from "./settings.ts";
import { type Survey, survey } from "./survey.ts";
import { hullOf, triggerOf, wrapperOf } from "./upright/colliders.ts";
import { findShells } from "./upright/edges.ts";
import { recognise } from "./upright/recognise.ts";
import { magnitude } from "./upright/triangles.ts";

/** Each takes some kilobytes in an engine, however few triangles it has. */
const MOST_OBSTACLES = 400_000;

/** A mesh with more triangles is not looked at to see whether it is a box, a prism or a wedge. */
const MOST_TO_RECOGNISE = 2000;

/** The hitboxes of a distorted model, before they are turned and moved. */
interface Prototype {
  hitboxes: HitboxShape[];
  measured: Survey;
  fault?: string;
}

/** Text that is the same for distortions that differ by rounding alone. */
function distortionKey(distortion: Distortion): string {
  return distortion.map((axis) => {
    // The factor keeps common scales, such as 1.5, away from where the rounding changes.
    const unit = +(Math.SQRT2 * magnitude(axis)).toPrecision(1);
    return [unit, axis.map((part) => Math.round(part / unit * PRECISION))];
  }).join();
}

/**
 * The mesh in 32-bit floats, which halve its memory. They count from a whole number of metres where
 * it is nearest to the model's origin, so vertices that were such floats are kept exactly.
 */
function meshOf({ positions, indices }: Reading, { min, max }: Survey): MeshHitbox {
  const center = min.map((low, axis) => Math.trunc(clamp(0, low, max[axis])) + 0);
  const floats = new Float32Array(positions.length), [x, y, z] = center;
  for (let at = 0; at < floats.length; at++) floats[at] = positions[at] - center[at % 3];
  return new MeshHitbox({ positions: floats, indices, center: { x, y, z } });
}

export class ExactConverter implements Converter {
  readonly isExact: boolean = true;
  readonly tolerance: number = TOLERANCE;
  readonly mostTriangles: number = 4_000_000;
  /** The solids so far that are seen from outside, one for each instance. */
  readonly solids: Survey[] = [];
  readonly #prototypes = new Map<string, Prototype>();
  #obstacles: number = 0;

  check(models: readonly Model[]): void {
    checkTotal(models, "meshes and instances", MOST_OBSTACLES, (model) => model.instances);
  }

  convert(
    placement: Placement,
    model: Model,
    settings: Settings,
    thing: ImportedObject,
  ): Converted {
    const { distortion, rotation, origin: { y } } = placement, { collider, tolerance } = settings;
    const isSeenFromWithin = model.meshes.some(hasBackSide);
    const key = [
      geometryKey(model),
      distortionKey(distortion),
      collider,
      tolerance,
      isSeenFromWithin,
    ]
      .join();
    const prototype = this.#prototypes.get(key) ??
      this.#build(readModel(model, distortion), settings, isSeenFromWithin, thing.name);
    this.#prototypes.set(key, prototype);
    const { hitboxes, measured, fault } = prototype, { min, max, lowestFloor } = measured;
    if (fault) return { hitboxes, heights: [], triangles: 0, fault };

    this.#checkRoom(hitboxes.length, thing.name);
    this.#obstacles += hitboxes.length;
    if (collider !== "trigger" && !isSeenFromWithin) this.solids.push(measured);
    const floor = ["box", "cylinder", "hull"].includes(collider) ? max[1] : lowestFloor;
    return {
      hitboxes: hitboxes.map((hitbox) =>
        hitboxAt(hitbox, placePoint(hitbox.center, placement), hitbox.rotation + rotation)
      ),
      heights: [{ bottom: y + min[1], top: y + max[1], lowestFloor: y + floor }],
      triangles: measured.triangles,
    };
  }

  /** Only a trigger gives an instance more than one obstacle, so only triggers can be at fault. */
  #checkRoom(count: number, name: string): void {
    if (this.#obstacles + count <= MOST_OBSTACLES) return;
    throw new RangeError(
      `Cannot import "${name}": it takes the scene past ${showCount(MOST_OBSTACLES)} obstacles. ` +
        "Each loose piece of a trigger is one, so give triggers simpler meshes",
    );
  }

  #build(reading: Reading, settings: Settings, isSeenFromWithin: boolean, name: string): Prototype {
    if (reading.fault) {
      throw new RangeError(
        `Cannot import "${name}": ${reading.fault}. Mend the mesh, or leave it out with filter`,
      );
    }
    const measured = survey(reading), { collider, tolerance } = settings;
    const only = (hitbox: HitboxShape): Prototype => ({ hitboxes: [hitbox], measured });
    if (measured.triangles === 0) return { hitboxes: [], measured, fault: "it is empty" };
    if ([...measured.min, ...measured.max].some((coordinate) => Math.abs(coordinate) > REACH)) {
      return { hitboxes: [], measured, fault: "it reaches more than 100 km from its origin" };
    }
    if (collider === "mesh" || collider === "hollow") return only(meshOf(reading, measured));
    if (collider === "auto") {
      const mayBeUpright = !isSeenFromWithin && measured.triangles <= MOST_TO_RECOGNISE;
      const upright = mayBeUpright && recognise(areaTriangles(reading).triangles);
      return only(upright || meshOf(reading, measured));
    }
    const { triangles } = areaTriangles(reading);
    if (collider !== "trigger") return only(wrapperOf(hullOf(triangles, tolerance), collider)!);
    const shells = findShells(triangles);
    this.#checkRoom(shells.length, name);
    return { hitboxes: shells.map((shell) => triggerOf(shell.triangles, tolerance)), measured };
  }
}
