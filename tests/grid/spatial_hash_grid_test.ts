import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertStrictEquals,
  assertThrows,
} from "@std/assert";
import { CollisionDetector, type Obstacle, SpatialHashGrid } from "../../grid/mod.ts";
import { BoxHitbox, PolygonHitbox } from "../../hitboxes/mod.ts";
import { at, L_SHAPE } from "../hitboxes/solids.ts";
import { assertContact, assertNear, assertNoContact } from "../hitboxes/support.ts";
import { box, idsOf, pillar, worldWith } from "./support.ts";

/** How many cells are blocked within 10 m of the origin, in a grid of default cells. */
function countBlocked(grid: SpatialHashGrid): number {
  let count = 0;
  for (let x = 80; x < 120; x++) {
    for (let z = 80; z < 120; z++) if (!grid.isCellWalkable(x, z)) count++;
  }
  return count;
}

Deno.test("an id that is added twice, moved and removed leaves nothing behind", () => {
  const { grid, detector } = worldWith([box("a", -5, 0, 2, 1), box("a", 0, 0, 2, 1)]);
  const hitsAt = (x: number) => detector.checkCollision(at(x, 1, 0)).collided;
  assertEquals([[-5, 0, 5].map(hitsAt), countBlocked(grid)], [[false, true, false], 8]);
  grid.moveObstacle("a", at(5, 1, 0));
  assertEquals([[-5, 0, 5].map(hitsAt), countBlocked(grid)], [[false, false, true], 8]);
  assertEquals([grid.removeObstacle("a"), grid.removeObstacle("a")], [true, false]);
  assertEquals([[-5, 0, 5].map(hitsAt), countBlocked(grid)], [[false, false, false], 0]);
  assertEquals([grid.getAllObstacles(), grid.getObstacle("a")], [[], undefined]);
});

Deno.test("a grid copies an obstacle, and keeps its data by reference", () => {
  const data = { open: false }, source = { ...box("a", 0, 0), name: "Desk", data };
  const { grid } = worldWith([source]);
  source.name = "Chair";
  const kept = grid.getObstacle("a")!;
  assertEquals(kept.name, "Desk");
  assertStrictEquals(kept.data, data);
  assertStrictEquals(kept.hitbox, source.hitbox);
  assertThrows(() => Object.assign(kept, { name: "Sofa" }), TypeError);
});

Deno.test("a move shows in the obstacle's hitbox and leaves a shared hitbox alone", () => {
  const hitbox = new PolygonHitbox({ vertices: L_SHAPE, height: 2 });
  const { grid, detector } = worldWith(["a", "b"].map((id) => ({ id, type: "dynamic", hitbox })));
  const obstacle = grid.getObstacle("a")!;
  grid.moveObstacle("a", at(20, 1, 0), Math.PI / 2);
  grid.moveObstacle("a", at(10, 1, 0));
  assertEquals([obstacle.hitbox.type, obstacle.hitbox.rotation], ["polygon", Math.PI / 2]);
  assertNear(obstacle.hitbox.getBounds().min, at(10, 0, -4));
  assertStrictEquals(obstacle.hitbox, grid.getObstacle("a")!.hitbox);
  assertStrictEquals(grid.getObstacle("b")!.hitbox, hitbox);
  assertNear(hitbox.center, at(0, 0, 0));
  assertContact(detector.checkCollision(at(11.3, 1, -3)), 0.2, at(1, 0, 0));
  assertContact(detector.checkCollision(at(11.2, 1, -1.2)), 0.3 * Math.SQRT2);
});

Deno.test("updateObstacle changes the given fields and keeps the pose and the order", () => {
  const { grid, detector } = worldWith([{ ...box("a", 0, 0), name: "Door" }, box("b", 9, 9)]);
  grid.moveObstacle("a", at(3, 1, 0));
  grid.updateObstacle("a", { type: "trigger" });
  assertNoContact(detector.checkCollision(at(3, 1, 0)));
  assertEquals(detector.checkCollision(at(3, 1, 0), { triggers: true }).obstacle?.name, "Door");
  grid.updateObstacle("a", { type: "static", hitbox: pillar("", -3, 0).hitbox });
  assertContact(detector.checkCollision(at(-3, 1, 0)), 1);
  assertEquals(idsOf(grid.getAllObstacles()), ["a", "b"]);
});

Deno.test("a group is moved, updated, ignored and removed by its name", () => {
  const legs = [box("left", -2, 0), box("right", 2, 0)].map((leg) => ({ ...leg, group: "arch" }));
  const { grid, detector } = worldWith([...legs, box("other", 30, 0)]);
  const left = () => grid.getObstacle("left")!.hitbox;
  grid.moveObstacle("arch", at(10, 1, 0), Math.PI / 2);
  assertNear(left().center, at(10, 1, 2));
  assertAlmostEquals(left().rotation, Math.PI / 2, 1e-12);
  grid.moveObstacle("arch", at(10, 2, 5));
  assertNear(left().center, at(10, 2, 7));

  grid.updateObstacle("arch", { name: "Arch" });
  assertEquals(grid.getAllObstacles().map(({ name }) => name), ["Arch", "Arch", undefined]);
  grid.moveObstacle("arch", at(0, 1, 0), 0);
  assertNear(left().center, at(-2, 1, 0));

  const firstHit = (ignore: string[]) =>
    detector.raycast(at(-9, 1, 0), at(40, 1, 0), { ignore }).obstacle?.id;
  assertEquals([[], ["left"], ["arch"]].map(firstHit), ["left", "right", "other"]);
  assertEquals([grid.removeObstacle("arch"), grid.removeObstacle("arch")], [true, false]);
  assertEquals(idsOf(grid.getAllObstacles()), ["other"]);
});

Deno.test("a member leaves its group when it is removed, replaced or regrouped", () => {
  const { grid } = worldWith([..."abcd"].map((id, i) => ({ ...box(id, 2 * i, 0), group: "g" })));
  grid.removeObstacle("a");
  grid.addObstacle(box("b", 2, 0));
  grid.updateObstacle("c", { group: "h" });
  grid.moveObstacle("g", at(0, 1, 9));
  assertNear(grid.getObstacle("d")!.hitbox.center, at(0, 1, 9));
  grid.removeObstacle("g");
  assertEquals(idsOf(grid.getAllObstacles()), ["b", "c"]);
});

Deno.test("getNearbyObstacles measures to the true footprint and lists each obstacle once", () => {
  const { grid } = worldWith([
    { id: "L", type: "static", hitbox: new PolygonHitbox({ vertices: L_SHAPE }) },
    { ...pillar("zone", 6, 3), type: "trigger" },
  ]);
  const within = (radius: number) => idsOf(grid.getNearbyObstacles(at(3, 0, 3), radius));
  assertEquals([1.9, 2, 2.6, 1e5].map(within), [[], ["L"], ["L", "zone"], ["L", "zone"]]);
});

Deno.test("a cell is blocked when a solid's true shape covers part of it", () => {
  const blockedBy = (obstacle: Obstacle) => countBlocked(worldWith([obstacle]).grid);
  assertEquals(blockedBy(box("aligned", 0, 0, 2, 1)), 8);
  assertEquals(blockedBy(box("shifted", 0.01, 0.01, 2, 1)), 15);
  assertEquals(blockedBy(pillar("corners free", 0, 0, 0.7)), 12);
  const hitbox = new PolygonHitbox({ vertices: L_SHAPE });
  assertEquals(blockedBy({ id: "L", type: "static", hitbox }), 28);
  assertEquals(blockedBy({ id: "L", type: "trigger", hitbox }), 0);
});

Deno.test("getCell reports its obstacles and its cost", () => {
  const { grid } = worldWith([
    { ...box("mud", 0, 0, 4, 4), type: "trigger", cost: 3 },
    box("rock", 1.25, 0.25, 0.2, 0.2),
  ]);
  const describe = (cellX: number) => {
    const { x, z, obstacles, cachedWalkable, cachedCost } = grid.getCell(cellX, 100);
    return [x, z, [...obstacles.keys()], cachedWalkable, cachedCost];
  };
  assertEquals(describe(100), [100, 100, ["mud"], true, 3]);
  assertEquals(describe(102), [102, 100, ["mud", "rock"], false, Infinity]);
  assertEquals(describe(104), [104, 100, [], true, 1]);
  assertStrictEquals(grid.getCell(100, 100).obstacles.get("mud"), grid.getObstacle("mud"));
});

Deno.test("worldBounds confines walkable cells and stops nothing else", () => {
  const config = { cellSize: 1, worldBounds: { min: -4, max: 4 } };
  const { grid, detector } = worldWith([box("in", 0.5, -3.5), box("out", 70, 0)], config);
  const row = [-1, 0, 3, 4, 7, 8].map((x) => grid.isCellWalkable(x, 0));
  assertEquals(row, [false, true, true, false, true, false]);
  assertEquals(detector.raycast(at(0, 1, 0), at(99, 1, 0)).distance, 69.5);

  const unbounded = new SpatialHashGrid(2);
  unbounded.addObstacle(box("a", 1, 1));
  assertEquals([-9, 24, 25, 999].map((x) => unbounded.isCellWalkable(x, 25)), [
    true,
    true,
    false,
    true,
  ]);
});

Deno.test("a 1 km slab and a 200 m diagonal wall answer exactly, all along", () => {
  const slab = new BoxHitbox({ center: at(0, -0.5, 0), size: [1000, 1, 1000] });
  const wall = new BoxHitbox({ center: at(0, 1, 0), size: [200, 2, 0.2], rotation: -Math.PI / 4 });
  const { detector } = worldWith([
    { id: "slab", type: "static", hitbox: slab },
    { id: "wall", type: "static", hitbox: wall },
  ]);
  for (let along = -70; along <= 70; along += 7) {
    assertContact(detector.checkCollision(at(along, 1, along)), 0.6);
    assertNoContact(detector.checkCollision(at(along + 1, 1, along)));
    const down = detector.raycast(at(7 * along, 5, 480), at(7 * along, -5, 480));
    assertEquals([down.obstacle?.id, down.distance], ["slab", 5]);
  }
});

Deno.test("bad arguments to a grid name the value and change nothing", () => {
  const pair = [box("a", 0, 0), box("b", 3, 0)].map((part) => ({ ...part, group: "g" }));
  const { grid, detector } = worldWith(pair), before = grid.getAllObstacles();
  const add = (fields: object) => () => grid.addObstacle({ ...box("a", 9, 9), ...fields });
  const outOfRange: Record<string, () => unknown> = {
    "cellSize must be positive, received 0": () => new SpatialHashGrid(0),
    "groundY must be a finite number, received NaN": () => new SpatialHashGrid({ groundY: NaN }),
    "worldBounds.max must be above 5, received 5": () =>
      new SpatialHashGrid({ worldBounds: { min: 5, max: 5 } }),
    '"a": type must be one of "static", "dynamic", "trigger", received "wall"': add({
      type: "wall",
    }),
    "cost must be at least 1, received 0.5": add({ cost: 0.5 }),
    "mass must be positive, received 0": add({ mass: 0 }),
    "layers must be a whole number, received 1.5": add({ layers: 1.5 }),
    "interactionDistance must be at least 0, received -1": add({ interactionDistance: -1 }),
    'move obstacle: no obstacle or group is called "x"': () => grid.moveObstacle("x", at(0, 0, 0)),
    'update obstacle: no obstacle or group is called "x"': () => grid.updateObstacle("x", {}),
    "center.y must be a finite number": () => grid.moveObstacle("a", at(9, NaN, 9)),
    "rotation must be a finite number": () => grid.moveObstacle("g", at(9, 1, 9), Infinity),
    "mass must be positive, received -1": () => grid.updateObstacle("g", { mass: -1 }),
    'the group "g" has several hitboxes': () => grid.updateObstacle("g", pair[0]),
    "radius must be at least 0, received -1": () => grid.getNearbyObstacles(at(0, 0, 0), -1),
    "cellZ must be a whole number, received 0.5": () => grid.isCellWalkable(0, 0.5),
  };
  const ofWrongType: Record<string, () => unknown> = {
    "group must be a string, received null": add({ group: null }),
    "id must be a string, received 7": add({ id: 7 }),
    "group must be a string, received 7": add({ group: 7 }),
    "hitbox must be a Sidle hitbox, received an object": add({ hitbox: { radius: 1 } }),
    "obstacle must be an object, received null": () => grid.addObstacle(null as never),
    "changes must be an object, received undefined": () =>
      grid.updateObstacle("a", undefined as never),
    "id must be a string, received an object": () => grid.removeObstacle(pair[0] as never),
    "cellSize must be a finite number, received null": () => new SpatialHashGrid(null as never),
    "grid must be a SpatialHashGrid, received an object": () => new CollisionDetector({} as never),
  };
  for (const [text, run] of Object.entries(outOfRange)) assertThrows(run, RangeError, text);
  for (const [text, run] of Object.entries(ofWrongType)) assertThrows(run, TypeError, text);

  assertEquals(grid.getAllObstacles().length, 2);
  before.forEach((obstacle, i) => {
    assertStrictEquals(grid.getObstacle(obstacle.id), obstacle);
    assertStrictEquals(obstacle.hitbox, pair[i].hitbox);
  });
  assert(detector.checkCollision(at(0, 1, 0)).collided);
  assertNoContact(detector.checkCollision(at(9, 1, 9)));
});
