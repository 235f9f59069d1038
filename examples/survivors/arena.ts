// The ruined garden: its floor, walls, braziers and crates, and the grids that route through it.

import {
  boxCollider,
  circleCollider,
  ColliderComponent,
  type ColliderPart,
  type Entity,
  HealthComponent,
  ParticleEmitterComponent,
  type Point2,
  RigidbodyComponent,
  type Scene,
  TransformComponent,
} from "@sidle/physics/ecs";
import { TileGrid } from "@sidle/physics/pathfinding/tiles";
import { DEPTH, look, surface } from "./atlas.ts";
import { between } from "./dice.ts";
import { attach, CRATE, polar, Remains, spawn, Standing, WALL } from "./things.ts";

/** Half the side of the garden, in metres. A tile is one metre. */
export const HALF = 36;

/** What the enemies' systems need to know of the game. */
export interface Night {
  readonly arena: Arena;
  readonly player: Entity;
  readonly seconds: number;
}

type Rect = [left: number, bottom: number, width: number, height: number];

/** The walls and braziers of one quarter. The others are the same, turned about the middle. */
const WALLS: Rect[] = [
  [-HALF, HALF - 1, 2 * HALF - 1, 1],
  [6, 8, 5, 1],
  [10, 5, 1, 3],
  [18, -3, 1, 7],
  [18, 18, 7, 1],
  [18, 19, 1, 4],
  [7, 24, 2, 2],
  [27, 8, 2, 2],
];
const BRAZIERS: Rect[] = [[8, 6, 1, 1], [20, 20, 1, 1], [26, -1, 1, 1]];

/** Tiles that the boss keeps clear on each side. */
const BOSS_CLEARANCE = 2;
/** Metres after which the floor's texture repeats, and that it reaches beyond the outer wall. */
const FLOOR_REPEAT = 16, OUTSKIRTS = 24;

const FIRE = {
  ...surface("glow"),
  additive: true,
  rate: 40,
  life: 0.8,
  lifeVariation: 0.5,
  radius: 0.2,
  speed: 0.3,
  gravityY: 3,
  startSize: 1.1,
  endSize: 0.3,
  startColor: 0xffb040,
  endColor: 0xff3010,
};

function inEveryQuarter(rects: Rect[]): Rect[] {
  const turn = (
    [left, bottom, width, height]: Rect,
  ): Rect => [-bottom - height, left, height, width];
  return rects.flatMap((rect) => [rect, turn(rect), turn(turn(rect)), turn(turn(turn(rect)))]);
}

function* tilesOf([left, bottom, width, height]: Rect, margin = 0): Generator<Point2> {
  for (let y = bottom - margin; y < bottom + height + margin; y++) {
    for (let x = left - margin; x < left + width + margin; x++) yield { x: x + 0.5, y: y + 0.5 };
  }
}

function createGrid(rects: Rect[], margin: number): TileGrid {
  const grid = new TileGrid({ width: 2 * HALF, height: 2 * HALF, origin: { x: -HALF, y: -HALF } });
  for (const point of rects.flatMap((rect) => [...tilesOf(rect, margin)])) {
    const tile = grid.tileAt(point);
    if (tile) grid.setBlocked(tile.x, tile.y, true);
  }
  return grid;
}

export class Arena {
  /** Where the horde can walk, and where the boss fits. */
  readonly grid: TileGrid;
  readonly wideGrid: TileGrid;
  readonly #scene: Scene;

  constructor(scene: Scene) {
    const walls = inEveryQuarter(WALLS), braziers = inEveryQuarter(BRAZIERS);
    this.#scene = scene;
    this.grid = createGrid([...walls, ...braziers], 0);
    this.wideGrid = createGrid([...walls, ...braziers], BOSS_CLEARANCE);
    this.#addFloor(2 * (HALF + OUTSKIRTS), 0x8088a0, DEPTH.floor - 1);
    this.#addFloor(2 * HALF, 0xffffff, DEPTH.floor);
    for (let i = 0; i < 420; i++) {
      const plant = {
        ...look(i % 5 ? "grass" : "flowers", between(0.6, 1)),
        zOrder: DEPTH.floor + 1,
      };
      spawn(scene, "Plant", this.anywhere(), plant);
    }
    for (const rect of walls) this.#addWall(rect);
    for (const rect of braziers) this.#addBrazier(rect);
    for (let i = 0; i < 26; i++) this.addCrate(this.around({ x: 0, y: 0 }, between(5, 40)));
  }

  /** A random point that is not in a wall. */
  anywhere(): Point2 {
    return this.#find(this.grid, () => ({ x: between(-HALF, HALF), y: between(-HALF, HALF) }));
  }

  /** A random free point about `distance` from `center`. */
  around(center: Point2, distance: number, grid: TileGrid = this.grid): Point2 {
    return this.#find(grid, () => polar(between(0, 2 * Math.PI), distance + between(0, 3), center));
  }

  addCrate(place: Point2): void {
    const crate = spawn(
      this.#scene,
      "Crate",
      { ...place, rotation: between(-0.4, 0.4) },
      look("crate", 1.3),
    );
    crate.addComponent(RigidbodyComponent, { linearDamping: 6, angularDamping: 6 });
    crate.addComponent(ColliderComponent, boxCollider(0.5, 0.5, { categoryBits: CRATE }));
    crate.addComponent(HealthComponent, { maxHealth: 25 });
    crate.addComponent(Remains, { color: 0xc98c4c, size: 1.5 });
    crate.addComponent(Standing);
  }

  #find(grid: TileGrid, propose: () => Point2): Point2 {
    for (let attempt = 0; attempt < 100; attempt++) {
      const point = propose(), tile = grid.tileAt(point);
      if (tile && !grid.isBlocked(tile.x, tile.y)) return point;
    }
    return { x: 0, y: 0 };
  }

  #addFloor(side: number, color: number, zOrder: number): void {
    const size = { width: side, height: side }, repeats = side / FLOOR_REPEAT;
    const tiling = { texture: "floor", uvWidth: repeats, uvHeight: repeats };
    spawn(this.#scene, "Floor", {}, { ...size, ...tiling, color, zOrder });
  }

  /** One body for the whole wall, and a sprite for each of its stones. */
  #addWall(rect: Rect): void {
    this.#addObstacle(rect, boxCollider(rect[2] / 2, rect[3] / 2));
    for (const { x, y } of tilesOf(rect)) {
      const stone = look(Math.random() < 0.3 ? "mossyStone" : "stone", 1.62);
      spawn(this.#scene, "Stone", { x, y }, { ...stone, anchorY: 0.42, zOrder: -y });
    }
  }

  #addBrazier(rect: Rect): void {
    const brazier = this.#addObstacle(rect, circleCollider(0.4));
    const light = { color: 0xff8030, opacity: 0.5, additive: true, zOrder: DEPTH.light };
    attach(brazier, {}, { ...look("glow", 9), ...light });
    attach(brazier, { y: 0.3 }, { ...look("brazier", 1.6), zOrder: -rect[1] - 0.5 });
    attach(brazier, { y: 0.65 }, { visible: false }).addComponent(ParticleEmitterComponent, FIRE);
  }

  #addObstacle([left, bottom, width, height]: Rect, shape: Partial<ColliderPart>): Entity {
    const obstacle = this.#scene.createEntity("Wall");
    obstacle.addComponent(TransformComponent, { x: left + width / 2, y: bottom + height / 2 });
    obstacle.addComponent(RigidbodyComponent, { type: "static" });
    obstacle.addComponent(ColliderComponent, { ...shape, categoryBits: WALL, friction: 0 });
    return obstacle;
  }
}
