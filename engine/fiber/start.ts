// Where a <Character> begins. It asks rays first, so it need not wait for the floor to be learnt.

import { Box3, type Mesh, type Object3D, Vector3 } from "../../core/three.ts";
import type { ObstacleFilter } from "../../grid/types.ts";
import type { PhysicsProfile } from "../../grid/walking/profiles.ts";
import type { Point3 } from "../../hitboxes/types.ts";
import { belongsTo } from "./meshes.ts";
import type { Stage } from "./stage.ts";

/** A ray that meets nothing in this many metres has left the level. */
const FAR = 1000;
/** A floor this near a point, in metres, is at that point. */
const SLACK = 0.3;
/** How many points of the floors are weighed. */
const SAMPLES = 300;
/** A face is a floor if its unit normal points up by this much. */
const LEVELNESS = 0.9;
/** Points within this many metres of height are on one storey. */
const STOREY = 1;
/** A storey of fewer square metres is the top of a prop. */
const LEAST_FLOOR = 9;
/** A floor that ends within this many metres of a point is a ledge or the top of a wall there. */
const MARGIN = 0.6;
/** If this part of the floor has walls on every side, the rest is taken for the outside. */
const WALLED_PART = 0.2;

const SIDES = [[1, 0], [-1, 0], [0, 1], [0, -1]];

/** Calls `visit` with the area and the corners of each face of a level that is wound to face up. */
function forEachFloor(level: Object3D, visit: (area: number, corners: Vector3[]) => void): void {
  const corners = [new Vector3(), new Vector3(), new Vector3()];
  const normal = new Vector3(), edge = new Vector3();
  level.traverse((object) => {
    const { isMesh, geometry, matrixWorld, userData } = object as Mesh;
    if (!isMesh || userData.collider === "none" || !belongsTo(level, object)) return;
    const { index, attributes: { position } } = geometry;
    const mirroring = Math.sign(matrixWorld.determinant());
    for (let i = 0; i + 2 < ((index ?? position)?.count ?? 0); i += 3) {
      for (let k = 0; k < 3; k++) {
        corners[k].fromBufferAttribute(position, index?.getX(i + k) ?? i + k).applyMatrix4(
          matrixWorld,
        );
      }
      normal.subVectors(corners[1], corners[0]).cross(edge.subVectors(corners[2], corners[0]));
      const twiceArea = normal.length();
      if (normal.y * mirroring > LEVELNESS * twiceArea) visit(twiceArea / 2, corners);
    }
  });
}

/** Points spread evenly over the floors of the levels, and the area that each stands for. */
function sampleFloors(levels: Iterable<Object3D>): { points: Vector3[]; share: number } {
  let total = 0;
  for (const level of levels) forEachFloor(level, (area) => total += area);
  const points: Vector3[] = [], share = total / SAMPLES;
  let owed = share / 2;
  for (const level of levels) {
    forEachFloor(level, (area, [a, b, c]) => {
      for (owed += area; owed >= share; owed -= share) {
        // The R2 sequence, whose points keep apart.
        const u = (0.5 + points.length * 0.7548777) % 1, v = (0.5 + points.length * 0.5698403) % 1;
        points.push(b.clone().lerp(c, v).lerp(a, 1 - Math.sqrt(u)));
      }
    });
  }
  return { points, share };
}

/** The point with most of its storey near it. A storey above much floor is likely to be a roof. */
function middleOfMainFloor(points: Vector3[], share: number): Vector3 | undefined {
  const reach = new Box3().setFromPoints(points).getSize(new Vector3()).length() / 4;
  let best: Vector3 | undefined, bestScore = 0;
  for (const point of points) {
    const storey = points.filter(({ y }) => Math.abs(y - point.y) < STOREY);
    const lowness = points.filter(({ y }) => y > point.y - STOREY).length / points.length;
    const near = storey.reduce((sum, other) => sum + reach / (reach + other.distanceTo(point)), 0);
    if (storey.length * share < LEAST_FLOOR || near * lowness ** 2 <= bestScore) continue;
    best = point;
    bestScore = near * lowness ** 2;
  }
  return best;
}

/** Where the first object called "start" is. */
export function findMarker(levels: Iterable<Object3D>): Point3 | undefined {
  return [...levels].map((level) =>
    level.getObjectByName("start") ?? level.getObjectByName("Start")
  )
    .find(Boolean)?.getWorldPosition(new Vector3());
}

/**
 * Where the soles of a character begin: at `wanted` or at an object called "start", if a floor is
 * below it; or else at the origin, if there is room to stand; or else in the middle of the main
 * floor. It is `undefined` while there is no floor.
 */
export function findStart(
  { engine, levels, groundY }: Stage,
  wanted: Point3 | undefined,
  { radius, height }: PhysicsProfile["character"],
  filter: ObstacleFilter,
): Point3 | undefined {
  const isOpen = ({ x, y, z }: Point3, rise: number, dx: number, dy: number, dz: number): boolean =>
    engine.hasLineOfSight(
      { x, y: y + rise, z },
      { x: x + dx, y: y + rise + dy, z: z + dz },
      filter,
    );
  const hasRoom = (soles: Point3): boolean =>
    isOpen(soles, SLACK, 0, height - SLACK, 0) &&
    SIDES.every(([x, z]) => isOpen(soles, height / 3, 2 * radius * x, 0, 2 * radius * z));
  const hasFloor = (soles: Point3): boolean => !isOpen(soles, SLACK, 0, -2 * SLACK, 0);
  const canStand = (soles: Point3): boolean => hasFloor(soles) && hasRoom(soles);

  const origin = new Vector3();
  wanted ??= findMarker(levels);
  if (wanted && (groundY !== null || !isOpen(wanted, radius, 0, -FAR, 0))) return wanted;
  if (canStand(origin)) return origin;

  const isInland = ({ x, y, z }: Point3): boolean =>
    SIDES.every(([dx, dz]) => hasFloor({ x: x + MARGIN * dx, y, z: z + MARGIN * dz }));
  const { points, share } = sampleFloors(levels), free = points.filter(canStand);
  const inland = free.filter(isInland);
  const walled = inland.filter((point) =>
    SIDES.every(([dx, dz]) => !isOpen(point, height / 2, FAR * dx, 0, FAR * dz))
  );
  const main = middleOfMainFloor(
    walled.length > WALLED_PART * inland.length ? walled : inland,
    share,
  );
  if (main || (groundY === null && free.length > 0)) return main ?? free[0];
  if (groundY === null) {
    if (levels.size === 0) return undefined;
    // The floor may be of instances, or be wound to face down.
    const options = {
      ...filter,
      profile: { character: { radius, height } },
      maxDistance: Infinity,
    };
    const position = engine.getNearestWalkable(origin, options);
    return position?.setY(position.y - radius);
  }

  // The level is only props on the endless floor.
  if (hasRoom(origin.setY(groundY))) return origin;
  const bounds = new Box3().expandByPoint(origin);
  for (const { hitbox } of engine.getObstacles()) bounds.union(hitbox.getBounds() as Box3);
  return bounds.getCenter(origin).setY(groundY).setZ(bounds.max.z + 4 * radius);
}
