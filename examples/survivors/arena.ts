// The ruined garden: its walls, braziers and barrels from garden.tmx, and the grids that route
// through it. That map is centred on its own origin.

import {
  addTileMap,
  boxCollider,
  circleCollider,
  ColliderComponent,
  defineComponent,
  type Entity,
  HealthComponent,
  ParticleEmitterComponent,
  type Point2,
  RigidbodyComponent,
  type Scene,
  SpriteComponent,
  TagComponent,
} from "@sidle/physics/ecs";
import { TileGrid } from "@sidle/physics/pathfinding/tiles";
import { buildTileMap, type Level } from "@sidle/physics/platformer/levels";
import { DEPTH, look, surface } from "./atlas.ts";
import { between } from "./dice.ts";
import { attach, BARREL, CRATE, polar, Remains, spawn, Standing, WALL } from "./things.ts";

/** Half the side of the garden, in metres. A tile is one metre. */
export const HALF = 36;

/** What the enemies' systems need to know of the game. */
export interface Night {
  readonly arena: Arena;
  readonly player: Entity;
  readonly seconds: number;
}

/** Metres that the boss keeps from the walls. */
const BOSS_CLEARANCE = 2.2;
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

/** Explodes when it breaks. */
export const Barrel = defineComponent("Barrel", {});

export class Arena {
  /** Where the horde can walk, and where the boss fits. */
  readonly grid: TileGrid;
  readonly wideGrid: TileGrid;
  readonly #scene: Scene;

  constructor(scene: Scene, garden: Level) {
    const { map } = buildTileMap(garden, { solid: [{ layer: "Walls" }, { class: "Brazier" }] });
    this.#scene = scene;
    addTileMap(scene, map, { categoryBits: WALL });
    this.grid = TileGrid.fromTileMap(map);
    this.wideGrid = TileGrid.fromTileMap(map, { clearance: BOSS_CLEARANCE });
    this.#addFloor(2 * (HALF + OUTSKIRTS), 0x8088a0, DEPTH.floor - 1);
    this.#addFloor(2 * HALF, 0xffffff, DEPTH.floor);
    for (let i = 0; i < 420; i++) {
      const plant = {
        ...look(i % 5 ? "grass" : "flowers", between(0.6, 1)),
        zOrder: DEPTH.floor + 1,
      };
      spawn(scene, "Plant", this.anywhere(), plant);
    }
    const tile = map.tileWidth;
    for (const { class: kind, x, y, width, height } of garden.objects) {
      for (let down = tile / 2; down < height; down += tile) {
        for (let across = tile / 2; across < width; across += tile) {
          const place = { x: (x + across) / tile, y: -(y + down) / tile };
          if (kind === "Barrel") this.#addBarrel(place);
          else if (kind === "Brazier") this.#addBrazier(place);
          else this.#addStone(place);
        }
      }
    }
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

  #addStone(place: Point2): void {
    const stone = look(Math.random() < 0.3 ? "mossyStone" : "stone", 1.62);
    spawn(this.#scene, "Stone", place, { ...stone, anchorY: 0.42, zOrder: -place.y });
  }

  #addBrazier(place: Point2): void {
    const light = { color: 0xff8030, opacity: 0.5, additive: true, zOrder: DEPTH.light };
    const brazier = spawn(this.#scene, "Brazier", place, { ...look("glow", 9), ...light });
    attach(brazier, { y: 0.3 }, { ...look("brazier", 1.6), zOrder: -place.y });
    attach(brazier, { y: 0.65 }, { visible: false }).addComponent(ParticleEmitterComponent, FIRE);
  }

  #addBarrel(place: Point2): void {
    this.#scene.spawn([
      [TagComponent, { tag: "Barrel" }],
      [SpriteComponent, look("barrel", 1.3)],
      [RigidbodyComponent, { linearDamping: 5, fixedRotation: true }],
      [ColliderComponent, circleCollider(0.42, { categoryBits: BARREL })],
      [HealthComponent, { maxHealth: 10 }],
      [Remains, { color: 0xff7030, size: 4 }],
      [Standing],
      [Barrel],
    ], place);
  }
}
