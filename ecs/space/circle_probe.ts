import { TOUCH } from "../../core/tolerances.ts";
import { Box } from "./box_index.ts";
import type { Solid } from "./solid.ts";

/** A circle, or a point, that is measured or swept against solids. It holds its own results. */
export class CircleProbe {
  x = NaN;
  y = NaN;
  radius = 0;
  /** The whole of its travel. */
  dx = 0;
  dy = 0;
  /** From `measure`: the gap between it and the solid, negative where they overlap. */
  gap = NaN;
  /** From `cast`: the part of its travel made when it touches. */
  time = NaN;
  /** From either: the unit normal, from the solid to the probe. */
  normalX = NaN;
  normalY = NaN;
  /** The gap up to which it touches. */
  readonly touch: number;
  readonly #box = new Box();

  constructor(unitsPerMeter: number) {
    this.touch = TOUCH * unitsPerMeter;
  }

  /** The box round all of its travel. The next call overwrites it. */
  bounds(): Box {
    const { x, y, dx, dy } = this, box = this.#box, reach = this.radius + this.touch;
    box.minX = Math.min(x, x + dx) - reach;
    box.minY = Math.min(y, y + dy) - reach;
    box.maxX = Math.max(x, x + dx) + reach;
    box.maxY = Math.max(y, y + dy) + reach;
    return box;
  }

  /** Sets `gap` and the normal, for the start of its travel. */
  measure(solid: Solid): void {
    const { points, normals } = solid, { x, y } = this, count = normals.length;
    let face = 0, height = -Infinity;
    for (let i = 0; i < count; i += 2) {
      const above = (x - points[i]) * normals[i] + (y - points[i + 1]) * normals[i + 1];
      if (above <= height) continue;
      height = above;
      face = i;
    }
    if (count > 4 && height <= 0) {
      this.gap = height - this.radius;
      this.normalX = normals[face];
      this.normalY = normals[face + 1];
      return;
    }

    let awayX = x - points[0], awayY = y - points[1];
    for (let i = 0; i < count; i += 2) {
      const j = i + 2 === count ? 0 : i + 2, fromX = x - points[i], fromY = y - points[i + 1];
      const edgeX = points[j] - points[i], edgeY = points[j + 1] - points[i + 1];
      const along = (fromX * edgeX + fromY * edgeY) / (edgeX * edgeX + edgeY * edgeY);
      const part = Math.max(0, Math.min(along, 1));
      const offX = fromX - part * edgeX, offY = fromY - part * edgeY;
      if (offX * offX + offY * offY >= awayX * awayX + awayY * awayY) continue;
      awayX = offX;
      awayY = offY;
    }
    const distance = Math.sqrt(awayX * awayX + awayY * awayY), apart = distance > this.touch;
    this.gap = distance - solid.radius - this.radius;
    this.normalX = apart ? awayX / distance : count > 0 ? normals[face] : 1;
    this.normalY = apart ? awayY / distance : count > 0 ? normals[face + 1] : 0;
  }

  /** Sets `gap` as `measure` does. The normal may be left as it was. */
  measureGap(solid: Solid): void {
    const { points } = solid;
    if (points.length > 2) return this.measure(solid);
    const awayX = this.x - points[0], awayY = this.y - points[1];
    this.gap = Math.sqrt(awayX * awayX + awayY * awayY) - solid.radius - this.radius;
  }

  /** Whether it touches the solid at any moment, its start too. If so, sets `time` and the normal. */
  cast(solid: Solid): boolean {
    this.measure(solid);
    this.time = 0;
    return this.gap <= this.touch || this.enter(solid);
  }

  /** The same as `cast`, for a probe that starts clear of the solid. */
  enter(solid: Solid): boolean {
    return this.#enterFace(solid) || this.#enterCorner(solid);
  }

  /** A convex shape is entered once, so the first face that is crossed is the only one. */
  #enterFace({ points, normals }: Solid): boolean {
    const { x, y, dx, dy, touch } = this, count = normals.length;
    for (let i = 0; i < count; i += 2) {
      const normalX = normals[i], normalY = normals[i + 1], closing = -dx * normalX - dy * normalY;
      const height = (x - points[i]) * normalX + (y - points[i + 1]) * normalY - this.radius;
      if (closing <= 0 || height < -touch || height > closing) continue;
      const time = Math.max(0, height / closing), atX = x + time * dx, atY = y + time * dy;
      const j = i + 2 === count ? 0 : i + 2;
      if ((atY - points[i + 1]) * normalX - (atX - points[i]) * normalY < -touch) continue;
      if ((atY - points[j + 1]) * normalX - (atX - points[j]) * normalY > touch) continue;
      this.time = time;
      this.normalX = normalX;
      this.normalY = normalY;
      return true;
    }
    return false;
  }

  #enterCorner(solid: Solid): boolean {
    const { dx, dy } = this, { points } = solid, reach = this.radius + solid.radius;
    const travelSquared = dx * dx + dy * dy;
    let first = Infinity;
    for (let i = 0; reach > 0 && i < points.length; i += 2) {
      const fromX = this.x - points[i], fromY = this.y - points[i + 1];
      const closing = -fromX * dx - fromY * dy, aside = fromX * dy - fromY * dx;
      const chordSquared = reach * reach * travelSquared - aside * aside;
      if (closing <= 0 || chordSquared < 0) continue;
      const time = Math.max(0, (closing - Math.sqrt(chordSquared)) / travelSquared);
      if (time > 1 || time >= first) continue;
      this.time = first = time;
      this.normalX = (fromX + time * dx) / reach;
      this.normalY = (fromY + time * dy) / reach;
    }
    return first <= 1;
  }
}
