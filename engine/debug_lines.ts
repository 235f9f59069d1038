import { charactersOf } from "../controller/registry.ts";
import { checkNonNegative, checkPoint3, refuse } from "../core/check.ts";
import { clamp, TURN } from "../core/math.ts";
import { warnOfKeys } from "../core/options.ts";
import { BufferAttribute, BufferGeometry, LineBasicMaterial, LineSegments } from "../core/three.ts";
import { worldOf } from "../grid/spatial_hash_grid.ts";
import type { World } from "../grid/world.ts";
import { Area, Piece, Pose, rectangle, STRIDE } from "../hitboxes/kernel/piece.ts";
import { Probe } from "../hitboxes/kernel/probe.ts";
import { footprintsOverlap } from "../hitboxes/kernel/separation.ts";
import type { TriangleTree } from "../hitboxes/mesh/tree.ts";
import type { Point3 } from "../hitboxes/types.ts";
import type { PhysicsEngine } from "./physics_engine.ts";

/** What {@linkcode DebugLines} draws. */
export interface DebugOptions {
  /**
   * The outlines of obstacles (static green, dynamic orange, triggers blue) and characters (white).
   * @default {true}
   */
  hitboxes?: boolean;
  /** Marks the blocked cells round this point, in red. None without it. */
  cellsAround?: Point3;
  /**
   * How far round `cellsAround` to mark, in metres, up to 200 cells.
   * @default {12}
   */
  cellRange?: number;
  /** Paths to draw in yellow, each with its start. By default, those of the walking characters. */
  paths?: readonly (readonly Point3[])[];
}

type Color = readonly [red: number, green: number, blue: number];

const COLORS = {
  static: [0.1, 0.9, 0.3],
  dynamic: [1, 0.45, 0.05],
  trigger: [0.1, 0.5, 1],
  character: [1, 1, 1],
  cell: [0.9, 0.05, 0.05],
  path: [1, 0.85, 0.05],
} as const;
const KEYS = ["hitboxes", "cellsAround", "cellRange", "paths"];
const CIRCLE_SIDES = 24;
const MAX_CELL_RANGE = 200;
/** An endless shape is drawn this tall, in metres. */
const ENDLESS_HEIGHT = 4;
/** Cells are drawn this far above the floor, in metres, so that they do not flicker in it. */
const HOVER = 0.02;

/** Draws what an engine sees, as one set of lines to add to a three scene. */
export class DebugLines {
  /** Add this to your scene. */
  readonly object: LineSegments;
  readonly #world: World;
  readonly #material = new LineBasicMaterial({ vertexColors: true, toneMapped: false });
  readonly #edges = new WeakMap<TriangleTree, Uint32Array>();
  #positions = new Float32Array(0);
  #colors = new Float32Array(0);
  #used = 0;
  #color: Color = COLORS.static;

  /** Creates the lines, which are empty until the first `update`. */
  constructor(engine: PhysicsEngine) {
    const action = "create DebugLines";
    if (!engine?.grid) refuse(action, "engine", "a PhysicsEngine", engine, "engine");
    this.#world = worldOf(action, engine.grid);
    this.object = new LineSegments(new BufferGeometry(), this.#material);
    this.object.frustumCulled = false;
    // The lines are not part of the level: a click goes through them.
    this.object.raycast = (): void => {};
    this.#grow();
  }

  /** Draws the world as it is now. */
  update(options: DebugOptions = {}): void {
    const action = "draw debug lines";
    const { hitboxes = true, cellsAround, cellRange = 12, paths } = warnOfKeys(
      action,
      "options",
      options,
      KEYS,
    );
    if (cellsAround) checkPoint3(action, "cellsAround", cellsAround);
    checkNonNegative(action, "cellRange", cellRange);
    this.#used = 0;
    if (hitboxes) this.#drawHitboxes();
    if (cellsAround) this.#drawCells(cellsAround, cellRange);
    this.#color = COLORS.path;
    for (const path of paths ?? this.#walkedPaths()) {
      for (let i = 1; i < path.length; i++) {
        this.#vertex(path[i - 1].x, path[i - 1].y, path[i - 1].z);
        this.#vertex(path[i].x, path[i].y, path[i].z);
      }
    }
    const geometry = this.object.geometry;
    geometry.setDrawRange(0, this.#used / 3);
    geometry.attributes.position.needsUpdate = geometry.attributes.color.needsUpdate = true;
  }

  /** Takes the lines out of their scene and frees their buffers. */
  dispose(): void {
    this.object.removeFromParent();
    this.object.geometry.dispose();
    this.#material.dispose();
  }

  #walkedPaths(): Point3[][] {
    return Array.from(charactersOf(this.#world).live, (character) => {
      const trip = character.trip;
      return trip ? [character.getState().position, ...trip.remaining()] : [];
    });
  }

  #drawHitboxes(): void {
    for (const { obstacle, parts } of this.#world.bodies.values()) {
      this.#color = COLORS[obstacle.type];
      for (const part of parts) {
        if (part.mesh) this.#drawMesh(part.mesh.tree, part.pose!);
        else this.#drawPiece(part);
      }
    }
    this.#color = COLORS.character;
    for (const { x, y, z, radius, height } of charactersOf(this.#world).live) {
      this.#drawPiece(Object.assign(new Piece([x, z], radius), { bottom: y, top: y + height }));
    }
  }

  #drawMesh(tree: TriangleTree, { x, y, z, sin, cos }: Pose): void {
    const { vertices } = tree, ends = this.#edges.get(tree) ?? edgesOf(tree);
    this.#edges.set(tree, ends);
    for (let i = 0; i < ends.length; i++) {
      const at = 3 * ends[i], toX = vertices[at], toZ = vertices[at + 2];
      this.#vertex(x + toX * cos + toZ * sin, y + vertices[at + 1], z + toZ * cos - toX * sin);
    }
  }

  #drawPiece(piece: Piece): void {
    const { outline, radius, slope } = piece, isEndless = piece.top === Infinity;
    const bottom = isEndless ? this.#floor() : piece.bottom;
    const top = isEndless ? bottom + ENDLESS_HEIGHT : piece.top;
    const sides = radius > 0 ? CIRCLE_SIDES : outline.length / STRIDE;
    const corner = (i: number, isTop: boolean): void => {
      const at = radius > 0 ? 0 : i % sides * STRIDE, angle = i / sides * TURN;
      // A ramp's first and last corners are its foot.
      const y = isTop && !(slope > 0 && i % sides % 3 === 0) ? top : bottom;
      const x = outline[at] + radius * Math.cos(angle);
      this.#vertex(x, y, outline[at + 1] + radius * Math.sin(angle));
    };
    for (let i = 0; i < sides; i++) {
      for (const isTop of [false, true]) {
        corner(i, isTop);
        corner(i + 1, isTop);
      }
      if (radius > 0 && i % (CIRCLE_SIDES / 4) !== 0) continue;
      corner(i, false);
      corner(i, true);
    }
  }

  #drawCells(center: Point3, range: number): void {
    const world = this.#world, { cellSize, origin } = world, y = this.#floor() + HOVER;
    const reach = Math.min(range, MAX_CELL_RANGE * cellSize), view = new Area();
    const local = rectangle(cellSize / 2, cellSize / 2), square = new Piece([]);
    const pose = new Pose(), probe = new Probe(), drawn = new Set<string>();
    const cell = (value: number, middle: number): number =>
      Math.floor((clamp(value, middle - reach, middle + reach) - origin) / cellSize);
    [view.minX, view.maxX] = [center.x - reach, center.x + reach];
    [view.minZ, view.maxZ] = [center.z - reach, center.z + reach];
    this.#color = COLORS.cell;
    for (const part of world.partsIn(view)) {
      if (part.owner.isTrigger) continue;
      for (let i = cell(part.minX, center.x); i <= cell(part.maxX, center.x); i++) {
        for (let j = cell(part.minZ, center.z); j <= cell(part.maxZ, center.z); j++) {
          pose.x = origin + (i + 0.5) * cellSize;
          pose.z = origin + (j + 0.5) * cellSize;
          if (drawn.has(`${i},${j}`)) continue;
          if (!footprintsOverlap(square.place(local, pose), part, probe)) continue;
          drawn.add(`${i},${j}`);
          this.#vertex(square.minX, y, square.minZ);
          this.#vertex(square.maxX, y, square.maxZ);
          this.#vertex(square.minX, y, square.maxZ);
          this.#vertex(square.maxX, y, square.minZ);
        }
      }
    }
  }

  #floor(): number {
    return this.#world.groundY > -Infinity ? this.#world.groundY : 0;
  }

  #vertex(x: number, y: number, z: number): void {
    if (this.#used === this.#positions.length) this.#grow();
    const at = this.#used;
    this.#positions[at] = x;
    this.#positions[at + 1] = y;
    this.#positions[at + 2] = z;
    for (let i = 0; i < 3; i++) this.#colors[at + i] = this.#color[i];
    this.#used += 3;
  }

  /** three cannot resize a buffer, so the geometry is replaced. */
  #grow(): void {
    const size = Math.max(3 * 1024, 2 * this.#used);
    const positions = new Float32Array(size), colors = new Float32Array(size);
    positions.set(this.#positions);
    colors.set(this.#colors);
    this.object.geometry.dispose();
    this.object.geometry = new BufferGeometry()
      .setAttribute("position", new BufferAttribute(this.#positions = positions, 3))
      .setAttribute("color", new BufferAttribute(this.#colors = colors, 3));
    this.object.geometry.setDrawRange(0, 0);
  }
}

/** The two vertex numbers of each edge of a mesh, with a shared edge given once. */
function edgesOf({ indices, vertices }: TriangleTree): Uint32Array {
  const keys = new Float64Array(indices.length), count = vertices.length / 3, ends: number[] = [];
  for (let i = 0; i < indices.length; i++) {
    const a = indices[i], b = indices[i % 3 === 2 ? i - 2 : i + 1];
    keys[i] = Math.min(a, b) * count + Math.max(a, b);
  }
  keys.sort().forEach((key, i) =>
    key !== keys[i - 1] && ends.push(Math.floor(key / count), key % count)
  );
  return new Uint32Array(ends);
}
