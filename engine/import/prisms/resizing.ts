// Lets the hitboxes that were fitted to a model serve its copies of other sizes.

import type { HitboxShape } from "../../../hitboxes/shape.ts";
import { type Distortion, type Placement, placePoint, PRECISION } from "../placement.ts";
import { type Options, vary } from "../upright/shapes.ts";
import { magnitude, type Vec } from "../upright/triangles.ts";

/** How much a distortion enlarges, as one number. */
export function sizeOf(distortion: Distortion): number {
  return magnitude(distortion.map(magnitude) as Vec);
}

export function enlarge(distortion: Distortion, factor: number): Distortion {
  return distortion.map((axis) => axis.map((part) => part * factor)) as Distortion;
}

/** Text that is the same for two distortions only if they differ in size alone. */
export function proportionsOf(distortion: Distortion): string {
  const size = sizeOf(distortion);
  return distortion.map((axis) => {
    const reach = magnitude(axis);
    return [
      (reach / size).toPrecision(6),
      axis.map((part) => Math.round(part / reach * PRECISION)),
    ];
  }).join();
}

/** A copy of a hitbox that was fitted to distorted triangles: scaled, turned and moved. */
export function place(hitbox: HitboxShape, scale: number, placement: Placement): HitboxShape {
  const { size, radius, height, vertices }: Options = hitbox;
  return vary(hitbox, {
    center: placePoint(hitbox.center, placement, scale),
    rotation: hitbox.rotation + placement.rotation,
    size: size?.map((side) => side * scale),
    radius: radius && radius * scale,
    height: height && height * scale,
    vertices: vertices?.map((vertex) => ({ x: vertex.x * scale, z: vertex.z * scale })),
  });
}
