// Slow, plain geometry to check the library against. It imports none of the library's code.

export interface Point {
  x: number;
  y: number;
  z: number;
}

export type Corner = { x: number; z: number };

/** A hitbox as plain data. */
export type Solid =
  & { center: Point; rotation: number }
  & (
    | { type: "circle" | "capsule"; radius: number; height: number }
    | { type: "box" | "ramp"; size: [number, number, number] }
    | { type: "polygon"; vertices: Corner[]; height: number }
  );

export function heightOf(solid: Solid): number {
  return "size" in solid ? solid.size[1] : solid.height;
}

/** A point in the solid's own frame. */
function toLocal({ center, rotation }: Solid, point: Point): Point {
  const x = point.x - center.x, z = point.z - center.z;
  const sin = Math.sin(rotation), cos = Math.cos(rotation);
  return { x: x * cos - z * sin, y: point.y - center.y, z: x * sin + z * cos };
}

/** A point of the solid's own frame, in the world. */
export function toWorld({ center, rotation }: Solid, { x, y, z }: Point): Point {
  const sin = Math.sin(rotation), cos = Math.cos(rotation);
  return { x: center.x + x * cos + z * sin, y: center.y + y, z: center.z - x * sin + z * cos };
}

/** Signed distance to an outline: the nearest edge, and the winding number for the sign. */
function outlineDistance(corners: Corner[], x: number, z: number): number {
  let least = Infinity, winding = 0;
  corners.forEach((a, i) => {
    const b = corners[(i + 1) % corners.length], alongX = b.x - a.x, alongZ = b.z - a.z;
    const part = ((x - a.x) * alongX + (z - a.z) * alongZ) / (alongX ** 2 + alongZ ** 2);
    const t = Math.max(0, Math.min(1, part || 0));
    least = Math.min(least, (x - a.x - t * alongX) ** 2 + (z - a.z - t * alongZ) ** 2);
    const side = alongX * (z - a.z) - alongZ * (x - a.x);
    if (a.z <= z && b.z > z && side > 0) winding++;
    if (a.z > z && b.z <= z && side < 0) winding--;
  });
  return winding === 0 ? Math.sqrt(least) : -Math.sqrt(least);
}

/** The solid's own outline where a level plane at the local height `y` cuts it. */
export function localOutline(solid: Solid, y: number = -Infinity): Corner[] {
  if ("vertices" in solid) return solid.vertices;
  if ("radius" in solid) return [{ x: 0, z: 0 }];
  const [x, halfHeight, z] = solid.size.map((side) => side / 2);
  const foot = solid.type === "ramp" ? x * Math.max(-1, Math.min(1, y / halfHeight)) : -x;
  return [{ x: foot, z: -z }, { x, z: -z }, { x, z }, { x: foot, z }];
}

/** Signed distance on XZ from a point to the solid's outline at the height `level`. */
export function planDistance(solid: Solid, point: Point, level: number = -Infinity): number {
  const { x, z } = toLocal(solid, point);
  const distance = outlineDistance(localOutline(solid, level - solid.center.y), x, z);
  return "radius" in solid ? distance - solid.radius : distance;
}

/** Negative where the probe overlaps the solid, and zero where it touches. */
export function gap(solid: Solid, center: Point, radius: number): number {
  const vertical = Math.abs(center.y - solid.center.y) - heightOf(solid) / 2;
  return Math.max(vertical, planDistance(solid, center, center.y - radius)) - radius;
}

/** Distance in 3D from a point to the solid's surface. */
export function surfaceDistance(solid: Solid, point: Point): number {
  const { x, y, z } = toLocal(solid, point);
  let across = planDistance(solid, point), lengthwise = Math.abs(y) - heightOf(solid) / 2;
  if (solid.type === "ramp") {
    const [run, rise, width] = solid.size.map((side) => side / 2);
    const triangle = [{ x: -run, z: -rise }, { x: run, z: -rise }, { x: run, z: rise }];
    across = outlineDistance(triangle, x, y);
    lengthwise = Math.abs(z) - width;
  }
  const outside = Math.hypot(Math.max(0, across), Math.max(0, lengthwise));
  return outside > 0 ? outside : -Math.max(across, lengthwise);
}

export function distanceBetween(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

/** `point` moved by `direction × amount`. */
export function moved(point: Point, direction: Point, amount: number = 1): Point {
  const { x, y, z } = direction;
  return { x: point.x + x * amount, y: point.y + y * amount, z: point.z + z * amount };
}

/** The point that lies `distance` from `from` toward `to`. */
export function toward(from: Point, to: Point, distance: number): Point {
  return moved(from, moved(to, from, -1), distance / distanceBetween(from, to));
}

/**
 * How far a probe goes before it overlaps the solid, or Infinity. It advances by what is surely
 * free, and by at least 0.2 mm, so it may miss an overlap that is shorter than that.
 */
export function firstOverlap(solid: Solid, from: Point, to: Point, radius: number): number {
  const length = distanceBetween(from, to);
  const steepness = solid.type === "ramp" ? 1 + solid.size[0] / solid.size[1] : 1;
  const gapAt = (distance: number): number => gap(solid, toward(from, to, distance), radius);
  let free = 0, next = 0;
  for (let room = gapAt(0); room >= 0; room = gapAt(next)) {
    if (next === length) return Infinity;
    free = next;
    next = Math.min(length, next + Math.max(2e-4, room / steepness));
  }
  while (next - free > 1e-10) {
    if (gapAt((free + next) / 2) < 0) next = (free + next) / 2;
    else free = (free + next) / 2;
  }
  return next;
}

/** Whether two solids overlap by more than `slack`: a corner is inside, or two edges cross. */
export function solidsOverlap(a: Solid, b: Solid, slack: number): boolean {
  const level = Math.max(a.center.y - heightOf(a) / 2, b.center.y - heightOf(b) / 2);
  const top = Math.min(a.center.y + heightOf(a) / 2, b.center.y + heightOf(b) / 2);
  if (level >= top) return false;
  const [first, second] = [a, b].map((solid) =>
    localOutline(solid, level - solid.center.y).map((at) => toWorld(solid, { ...at, y: 0 }))
  );
  const reaches = (corners: Point[], own: Solid, other: Solid): boolean =>
    corners.some((at) =>
      planDistance(other, at, level) < ("radius" in own ? own.radius : 0) - slack
    );
  const straddles = (ring: Point[], i: number, other: Point[], j: number): boolean => {
    const p = ring[i], q = ring[(i + 1) % ring.length];
    const [start, end] = [other[j], other[(j + 1) % other.length]].map((r) =>
      ((q.x - p.x) * (r.z - p.z) - (q.z - p.z) * (r.x - p.x)) / distanceBetween(p, q)
    );
    return Math.min(start, end) < -slack && Math.max(start, end) > slack;
  };
  return reaches(first, a, b) || reaches(second, b, a) ||
    first.some((_, i) =>
      second.some((_, j) => straddles(first, i, second, j) && straddles(second, j, first, i))
    );
}
