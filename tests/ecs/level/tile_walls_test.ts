import { assert, assertAlmostEquals, assertEquals, assertGreater, assertThrows } from "@std/assert";
import {
  addTileMap,
  AIComponent,
  boxCollider,
  ColliderComponent,
  PlayerControllerComponent,
  type Point2,
  RigidbodyComponent,
  Scene,
  type TileWalls,
  TransformComponent,
} from "../../../ecs/mod.ts";
import { TileGrid } from "../../../pathfinding/tiles/mod.ts";
import { buildTileMap } from "../../../platformer/levels/mod.ts";
import { type TileDefinition, TileMap } from "../../../platformer/mod.ts";
import { loadReal } from "../../platformer/levels/support.ts";
import { hasData } from "../../support/data.ts";
import { Random } from "../../support/random.ts";
import { agent, at, heavy, record, run, topDown } from "../support.ts";
import { testEngines } from "../engines.ts";

function outlinesOf(walls: TileWalls): string[] {
  return walls.entities.map((wall) => {
    const { vertices, loop } = wall.getComponent(ColliderComponent);
    return vertices.map(({ x, y }) => `${+x.toFixed(6)},${+y.toFixed(6)}`).join(" ") +
      (loop ? " z" : "");
  }).sort();
}

Deno.test("Solid shapes that touch become one outline, with Y up", () => {
  const map = TileMap.fromText(["###.-H", "#.#..^", "###/#."], { tileWidth: 8, x: 16 });
  map.addShape({
    polyline: [{ x: 0, y: -8 }, { x: 8, y: -8 }, { x: 16, y: -8 }, { x: 24, y: -16 }],
  });
  map.addShape({ x: 18, y: 2, width: 12, height: 4 });
  const scene = topDown(), walls = addTileMap(scene, map, { categoryBits: 4 });
  assertEquals(outlinesOf(walls), [
    "0,1 2,1 3,2",
    "2,-3 7,-3 7,-2 6,-2 5,-3 5,0 2,0 z",
    "3,-2 3,-1 4,-1 4,-2 z",
  ]);
  const { categoryBits, friction } = walls.entities[0].getComponent(ColliderComponent);
  assertEquals([categoryBits, friction], [4, 0]);
  const inPixels = addTileMap(scene, map, { pixelsPerUnit: 1 });
  assertEquals(outlinesOf(inPixels)[0], "0,8 16,8 24,16");
  walls.dispose();
  walls.dispose();
  assertEquals([walls.entities.length, scene.entityCount], [0, 3]);
  assertThrows(() => walls.update(), Error, "disposed");
});

const TILES: (TileDefinition | null)[] = [
  null,
  null,
  null,
  {},
  {},
  { kind: "ladder" },
  { slope: [0, 1] },
  { slope: [1, 0.5], flipY: true },
  { shapes: [{ x: 3, y: 3, width: 10, height: 13 }, { x: 0, y: 5, width: 16, height: 4 }] },
  { shapes: [{ polyline: [{ x: 0, y: 0 }, { x: 16, y: 0 }, { x: 8, y: 11 }] }] },
];

function randomMap(random: Random): TileMap {
  const map = new TileMap({ x: 5, y: -7 });
  for (let i = 0; i < 144; i++) map.set(i % 12, i / 12 | 0, random.pick(TILES));
  for (let i = 0; i < 4; i++) {
    const [x, y] = [random.range(0, 190), random.range(0, 190)];
    const polygon = [0, 1, 2, 3, 4].map((k) => {
      const reach = random.range(8, 30);
      return { x: x + reach * Math.cos(1.25 * k), y: y + reach * Math.sin(1.25 * k) };
    });
    map.addShape({ polygon });
  }
  return map;
}

/** The distance along a ray to the first edge of any solid piece, or undefined from inside one. */
function firstEdge(map: TileMap, from: Point2, way: Point2): number | undefined {
  let nearest = Infinity;
  for (const { kind, points } of map.shapes()) {
    const hits = points.flatMap((a, i) => {
      const b = points[(i + 1) % points.length], ex = (b.x - a.x) / 16, ey = (a.y - b.y) / 16;
      const ox = a.x / 16 - from.x, oy = -a.y / 16 - from.y, cross = way.x * ey - way.y * ex;
      const along = (ox * ey - oy * ex) / cross, part = (ox * way.y - oy * way.x) / cross;
      return kind === "solid" && along > 0 && part >= 0 && part <= 1 ? [along] : [];
    });
    if (hits.length === 1) return undefined;
    nearest = Math.min(nearest, ...hits);
  }
  return nearest;
}

Deno.test("Rays meet the walls where they meet the map's shapes, through any edits", () => {
  for (let seed = 0; seed < 6; seed++) {
    const random = new Random(seed), map = randomMap(random), scene = topDown();
    const walls = addTileMap(scene, map);
    for (let edit = 0; edit < 15; edit++) {
      const [column, row] = [random.int(-1, 12), random.int(-1, 12)];
      map.set(column, row, random.pick(TILES));
      walls.update({ x: 5 + 16 * column, y: 16 * row - 7, width: 16, height: 16 });
    }
    assertEquals(outlinesOf(walls), outlinesOf(addTileMap(new Scene(), map)), `seed ${seed}`);
    for (let ray = 0; ray < 150; ray++) {
      const from = { x: random.range(-1, 13), y: random.range(-13, 1) }, angle = random.range(0, 7);
      const way = { x: Math.cos(angle), y: Math.sin(angle) }, expected = firstEdge(map, from, way);
      if (expected === undefined) continue;
      const distance = scene.raycast(from, way)?.distance ?? Infinity;
      assertAlmostEquals(Math.min(distance, 99), Math.min(expected, 99), 0.02, `seed ${seed}`);
    }
  }
});

testEngines(
  "An edit opens a door, and what leans on the wall elsewhere goes on touching",
  () => {
    const map = TileMap.fromText(["#######", "#..#..#", "#..#..#", "#######"]), scene = topDown();
    const walls = addTileMap(scene, map), ends = record(scene, "collisionEnd");
    const [upper, lower] = [-1.5, -2.5].map((y) => heavy(scene, 1.5, y, { radius: 0.4 }));
    for (const each of [upper, lower]) {
      each.addComponent(PlayerControllerComponent, {
        directionX: 1,
      });
    }
    run(scene, 30);
    const [outside] = walls.entities;
    map.set(3, 1, null);
    walls.update();
    run(scene, 60);
    assertAlmostEquals(at(upper).x, 5.6, 0.02);
    assertAlmostEquals(at(lower).x, 2.6, 0.02);
    assert(
      outside.isValid &&
        !ends.some(({ entityA, entityB }) => entityA === lower || entityB === lower),
    );
  },
);

Deno.test("addTileMap refuses what is not a map or an option, and makes nothing", () => {
  const scene = topDown(), map = TileMap.fromText(["#"]);
  assertThrows(() => addTileMap(scene, { map } as never), TypeError, "map must be a TileMap");
  assertThrows(() => addTileMap(scene, map, { scale: 2 } as never), TypeError, 'no field "scale"');
  assertThrows(() => addTileMap(scene, map, { pixelsPerUnit: 0 }), RangeError, "pixelsPerUnit");
  assertThrows(() => addTileMap(scene, map, { friction: -1 }), RangeError, "friction");
  assertThrows(() => addTileMap(scene, map, null!), TypeError, "Cannot add a tile map");
  assertEquals(scene.entityCount, 0);
  const empty = addTileMap(scene, new TileMap());
  assertThrows(
    () => addTileMap(scene, map).update({ x: 0, y: 0 } as never),
    TypeError,
    "area.width",
  );
  assertEquals(empty.entities, []);
});

const LEVEL = "ldtk-platformer/Typical_2D_platformer_example.ldtk";

/** In a cave, below a shaft that is one tile wide. */
const PLAYER = { x: 21.5, y: -16.5 };

async function realMap(): Promise<TileMap> {
  return buildTileMap((await loadReal(LEVEL))[0], { solid: { property: "walls" } }).map;
}

if (hasData(`levels/${LEVEL}`)) {
  testEngines("A box slides along every wall of a real level without catching", async () => {
    const map = await realMap(), scene = topDown(), box = heavy(scene, 0, 0, boxCollider(0.4, 0.4));
    const isWall = (x: number, y: number): boolean =>
      map.get(Math.floor(x), Math.floor(-y)).length > 0;
    const bounds = map.measure()!, place = box.getComponent(TransformComponent);
    box.addComponent(RigidbodyComponent, { fixedRotation: true });
    addTileMap(scene, map);
    let seams = 0;
    for (let i = 0; i < bounds.width * bounds.height / 256; i++) {
      const x = i % (bounds.width / 16) + 0.5, y = -Math.floor(i / (bounds.width / 16)) - 0.5;
      for (const [dx, dy] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) {
        for (const side of [1, -1]) {
          const [toX, toY] = [-dy * side, dx * side];
          const isBeside = (n: number): boolean =>
            !isWall(x + n * dx, y + n * dy) && isWall(x + n * dx + toX, y + n * dy + toY);
          let tiles = 0;
          while (!isBeside(-1) && isBeside(tiles)) tiles++;
          if (tiles < 2) continue;
          place.teleport(x + 0.08 * toX, y + 0.08 * toY);
          box.addComponent(PlayerControllerComponent, {
            directionX: dx + toX,
            directionY: dy + toY,
            speed: 10 * Math.SQRT2,
          });
          // Rapier spends a step on a fast body's first impact, so the slide is timed from the next.
          run(scene, 1);
          const from = at(box), steps = 6 * (tiles - 1) - 1;
          run(scene, steps);
          assertAlmostEquals(
            (place.x - from.x) * dx + (place.y - from.y) * dy,
            steps / 6,
            0.02,
            `from ${x}, ${y}`,
          );
          seams += tiles - 1;
        }
      }
    }
    assertGreater(seams, 200);
  });

  testEngines(
    "400 agents reach the player of a real level through doors of one tile",
    async () => {
      const map = await realMap(), scene = topDown(), random = new Random(1);
      addTileMap(scene, map);
      const target = heavy(scene, PLAYER.x, PLAYER.y, boxCollider(0.4, 0.4));
      const flowField = TileGrid.fromTileMap(map, { clearance: 0.45 }).flowField(PLAYER);
      const horde = scene.query(AIComponent);
      while (horde.size < 400) {
        const x = random.int(10, 44) + 0.5,
          y = -random.int(2, 9) - 0.5,
          distance = flowField.distanceAt(x, y);
        if (distance < 8 || distance === Infinity) continue;
        agent(scene, x, y, { radius: 0.45 }).addComponent(AIComponent, {
          target,
          flowField,
          speed: 8,
        });
      }
      for (let waited = 0; horde.size > 0 && waited < 300; waited++) {
        scene.step();
        for (const each of scene.queryCircle(PLAYER, 0.6, { having: AIComponent })) {
          if (scene.destroyEntity(each)) waited = 0;
        }
      }
      assertEquals(horde.toArray().map(at), []);
    },
  );
}
