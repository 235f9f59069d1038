import { checkKeys, checkNonNegative, checkPoint2 } from "../../core/check.ts";
import { checkTileMap, type TileMapShapes } from "../../core/tile_map_shapes.ts";
import { WELD } from "../../core/tolerances.ts";
import type { Entity } from "../kernel/entity.ts";
import { bitsField } from "../kernel/field.ts";
import { TagComponent } from "../kernel/identity.ts";
import { type Registry, registryOf } from "../kernel/registry.ts";
import { ColliderComponent } from "../physics/collider.ts";
import { RigidbodyComponent } from "../physics/rigidbody.ts";
import type { Scene } from "../scene.ts";
import { Box } from "../space/box_index.ts";
import type { Point2 } from "../transform/transform.ts";
import { type BoundaryEdge, findBoundary, WallPiece } from "./boundary.ts";
import { traceOutlines, type WallOutline } from "./outlines.ts";
import { TileWallComponent } from "./wall_component.ts";

/** What the walls of a map are like. */
export interface TileWallOptions {
  /**
   * The pixels in one of the scene's units.
   * @default {the map's tile width}
   */
  pixelsPerUnit?: number;
  /**
   * The categories that the walls belong to.
   * @default {1}
   */
  categoryBits?: number;
  /**
   * At 0, what is pressed against a wall slides along it at full speed.
   * @default {0}
   */
  friction?: number;
}

/** The walls that {@linkcode addTileMap} has made. */
export interface TileWalls {
  /** One static body for each outline, tagged `"Wall"`, in a new array. */
  readonly entities: Entity[];
  /**
   * Follows edits of the map. `area`, in the map's pixels, must cover every shape that has come or
   * gone; without it the whole map is read. A wall that has not changed is left alone.
   */
  update(area?: { x: number; y: number; width: number; height: number }): void;
  /** Destroys the walls. Twice is harmless. */
  dispose(): void;
}

type Area = NonNullable<Parameters<TileWalls["update"]>[0]>;

/** The part of a tile within which two points of a map are one. */
const SAME_POINT = 1e-5;

/**
 * Makes the solid shapes of a `TileMap` into static walls. Shapes that touch are merged into one
 * outline, so nothing catches on a seam. Y is turned up: pixel (x, y) lies at (x, −y) /
 * `pixelsPerUnit`.
 *
 * ```ts
 * import { addTileMap, createScene } from "@sidle/physics/ecs";
 * import { TileMap } from "@sidle/physics/platformer";
 *
 * const scene = createScene({ gravity: { x: 0, y: 0 } });
 * const map = TileMap.fromText(["#####", "#...#", "#####"]);
 * const walls = addTileMap(scene, map);
 * console.log(scene.raycast({ x: 1.5, y: -1.5 }, { x: 1, y: 0 })?.distance); // 2.5
 *
 * map.set(4, 1, null);
 * walls.update({ x: 64, y: 16, width: 16, height: 16 });
 * ```
 */
export function addTileMap(
  scene: Scene,
  map: TileMapShapes,
  options: TileWallOptions = {},
): TileWalls {
  return new MapWalls(registryOf(scene), map, options);
}

class MapWalls implements TileWalls {
  readonly #registry: Registry;
  readonly #map: TileMapShapes;
  readonly #pixelsPerUnit: number;
  readonly #collider: { categoryBits: number; friction: number };
  /** Marks its walls. The scene holds the marks, so that a restore brings back the right ones. */
  readonly #mark: number;
  /** The boundary of the map as it was last read, and the restores that the scene had had by then. */
  #edges: BoundaryEdge[] = [];
  #restores = NaN;
  #disposed = false;

  constructor(registry: Registry, map: TileMapShapes, options: TileWallOptions) {
    const action = "add a tile map";
    checkKeys(action, "options", options, ["pixelsPerUnit", "categoryBits", "friction"]);
    const { pixelsPerUnit, categoryBits = 1, friction = 0 } = options;
    this.#registry = registry;
    this.#map = map;
    this.#pixelsPerUnit = checkTileMap(action, map, pixelsPerUnit);
    this.#collider = {
      categoryBits: bitsField(1).check(action, "categoryBits", categoryBits),
      friction: checkNonNegative(action, "friction", friction),
    };
    this.#mark = registry.births++;
    try {
      this.#follow();
    } catch (error) {
      this.dispose();
      throw error;
    }
    registry.rethrow();
  }

  get entities(): Entity[] {
    const marks = this.#registry.store(TileWallComponent).columns.map;
    return this.#registry.query([TileWallComponent]).toArray()
      .filter(({ id }) => marks[id] === this.#mark);
  }

  update(area?: Area): void {
    const action = "update the walls";
    if (area !== undefined) {
      checkPoint2(action, "area", area);
      checkNonNegative(action, "area.width", area.width);
      checkNonNegative(action, "area.height", area.height);
    }
    if (this.#disposed && this.entities.length === 0) {
      throw new Error(`Cannot ${action}: they have been disposed`);
    }
    this.#follow(this.#restores === this.#registry.restores ? area : undefined);
    this.#registry.rethrow();
  }

  dispose(): void {
    this.#disposed = true;
    this.#restores = NaN;
    this.#edges = [];
    for (const wall of this.entities) this.#registry.destroy(wall);
    this.#registry.rethrow();
  }

  #follow(area?: Area): void {
    const registry = this.#registry, size = this.#map.tileWidth / this.#pixelsPerUnit;
    const edges = this.#readEdges(size, area);
    const outlines = traceOutlines(
      edges,
      size,
      4 * SAME_POINT * size,
      WELD * registry.unitsPerMeter,
    );
    this.#restores = NaN;
    registry.depth++;
    try {
      this.#build(outlines);
    } finally {
      registry.depth--;
    }
    this.#edges = edges;
    this.#restores = registry.restores;
  }

  /** Finds the edges of the pieces that touch `area` afresh, and keeps the others. */
  #readEdges(size: number, area?: Area): BoundaryEdge[] {
    const tolerance = SAME_POINT * size, pixels = this.#pixelsPerUnit;
    if (!area) return findBoundary(this.#readPieces(), () => true, size, tolerance);
    const edited = Object.assign(new Box(), {
      minX: area.x / pixels - tolerance,
      minY: -(area.y + area.height) / pixels - tolerance,
      maxX: (area.x + area.width) / pixels + tolerance,
      maxY: -area.y / pixels + tolerance,
    });
    const isEdited = ({ minX, minY, maxX, maxY }: Box): boolean =>
      minX <= edited.maxX && maxX >= edited.minX && minY <= edited.maxY && maxY >= edited.minY;
    const around = Object.assign(new Box(), edited);
    for (const piece of this.#readPieces(edited)) {
      around.minX = Math.min(around.minX, piece.minX);
      around.minY = Math.min(around.minY, piece.minY);
      around.maxX = Math.max(around.maxX, piece.maxX);
      around.maxY = Math.max(around.maxY, piece.maxY);
    }
    const fresh = findBoundary(this.#readPieces(around), isEdited, size, tolerance);
    return this.#edges.filter(({ owner }) => !isEdited(owner)).concat(fresh);
  }

  /** The solid pieces within a pixel of `box`, or all of them, in the scene's coordinates. */
  #readPieces(box?: Box): WallPiece[] {
    const pixels = this.#pixelsPerUnit;
    const area = box && {
      x: box.minX * pixels - 1,
      y: -box.maxY * pixels - 1,
      width: (box.maxX - box.minX) * pixels + 2,
      height: (box.maxY - box.minY) * pixels + 2,
    };
    return this.#map.shapes(area)
      .filter(({ kind, points }) => kind === "solid" && points.length > 1)
      .map(({ points }) =>
        new WallPiece(points.map(({ x, y }) => ({ x: x / pixels, y: 0 - y / pixels })))
      );
  }

  /** An outline that has changed keeps its entity if it keeps a corner, so that touches go on. */
  #build(outlines: readonly WallOutline[]): void {
    const { scene } = this.#registry, keyOf = ({ x, y }: Point2): string => `${x},${y}`;
    const verticesOf = (wall: Entity): readonly Point2[] =>
      wall.tryGetComponent(ColliderComponent)?.vertices ?? [];
    const stale = new Map(this.entities.map((wall) => [verticesOf(wall).map(keyOf).join(), wall]));
    const changed = outlines.filter(({ vertices }) => !stale.delete(vertices.map(keyOf).join()));
    const spare = new Set(stale.values()), byCorner = new Map<string, Entity>();
    for (const wall of spare) {
      for (const corner of verticesOf(wall)) byCorner.set(keyOf(corner), wall);
    }
    for (const outline of changed) {
      const wall = outline.vertices.map((corner) => byCorner.get(keyOf(corner)))
        .find((old) => old?.isValid && spare.delete(old));
      if (wall) wall.addComponent(ColliderComponent, outline);
      else {
        scene.spawn([
          [TagComponent, { tag: "Wall" }],
          [TileWallComponent, { map: this.#mark }],
          [RigidbodyComponent, { type: "static" }],
          [ColliderComponent, { shape: "chain", ...outline, ...this.#collider }],
        ]);
      }
    }
    for (const wall of spare) this.#registry.destroy(wall);
  }
}
