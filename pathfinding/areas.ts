import { Area } from "../hitboxes/kernel/piece.ts";

/** Makes an area cover nothing. */
export function empty(area: Area): Area {
  area.minX = area.minZ = Infinity;
  area.maxX = area.maxZ = -Infinity;
  return area;
}

/** Grows `area` to cover `other`. */
export function include(area: Area, other: Area): void {
  if (other.minX < area.minX) area.minX = other.minX;
  if (other.minZ < area.minZ) area.minZ = other.minZ;
  if (other.maxX > area.maxX) area.maxX = other.maxX;
  if (other.maxZ > area.maxZ) area.maxZ = other.maxZ;
}

/** Whether two areas meet. */
export function meet(a: Area, b: Area): boolean {
  return a.minX <= b.maxX && a.maxX >= b.minX && a.minZ <= b.maxZ && a.maxZ >= b.minZ;
}

/** The square that reaches `reach` from a point along each axis. */
export function around(x: number, z: number, reach: number): Area {
  const area = new Area();
  area.minX = x - reach;
  area.minZ = z - reach;
  area.maxX = x + reach;
  area.maxZ = z + reach;
  return area;
}

/** An area with a margin on every side. */
export function grown(area: Area, margin: number): Area {
  const larger = around(area.minX, area.minZ, margin);
  larger.maxX = area.maxX + margin;
  larger.maxZ = area.maxZ + margin;
  return larger;
}
