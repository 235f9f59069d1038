import "./environment.ts";
import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertNotStrictEquals,
  assertStrictEquals,
  assertThrows,
} from "@std/assert";
import { type PhysicsConfig, PhysicsEngine } from "../../../engine/mod.ts";
import { type CollisionZone, usePhysicsEngine } from "../../../engine/react/mod.ts";
import { type Entry, ObstacleList } from "../../../engine/react/obstacle_list.ts";
import type { Obstacle } from "../../../grid/mod.ts";
import { HeightfieldHitbox, MeshHitbox, PolygonHitbox } from "../../../hitboxes/mod.ts";
import { box, idsOf, pillar } from "../../grid/support.ts";
import { at, corners } from "../../hitboxes/solids.ts";
import { assertNear } from "../../hitboxes/support.ts";
import { mountHook } from "./support.ts";

const useEngineOf = (entries: Entry[]) => usePhysicsEngine(entries);

function zone(id: string, name?: string): CollisionZone {
  return { id, name, position: [3, 1, -4], radius: 1.5 };
}

function triangle(reach: number): Obstacle {
  const hitbox = new PolygonHitbox({
    vertices: corners(0, 0, reach, 0, 0, 1),
    center: at(9, 0, 9),
  });
  return { id: "triangle", type: "static", hitbox };
}

Deno.test("usePhysicsEngine holds its obstacles on the first render", async () => {
  await using hook = await mountHook(
    () => idsOf(usePhysicsEngine([box("a", 0, 0), zone("b")]).getObstacles()),
    null,
  );
  assertEquals(hook.values, [["a", "b"]]);
});

Deno.test("a zone is a circle if it is named as a pillar, else a box", async () => {
  const names = ["North PILLAR", "Pilier 2", "terminal", undefined];
  await using hook = await mountHook(useEngineOf, names.map((name, i) => zone(`${i}`, name)));
  const obstacles = hook.current.getObstacles();
  assertEquals(obstacles.map(({ name }) => name), names);
  assertEquals(obstacles.map(({ hitbox }) => hitbox.type), ["circle", "circle", "box", "box"]);
  assertNear(obstacles[2].hitbox.getBounds().min, at(1.5, 0, -5.5));
  assertNear(obstacles[2].hitbox.getBounds().max, at(4.5, 2, -2.5));
  assertEquals(
    hook.current.raycast(at(3, 1, 0), at(3, 1, -9), { ignore: ["2", "3"] }).distance,
    2.5,
  );
});

Deno.test("a new inline list with the same values rebuilds nothing, and its data is fresh", async () => {
  await using hook = await mountHook((render: number) =>
    usePhysicsEngine(
      [zone("zone"), triangle(2), { ...box("a", 0, 0), data: { tags: ["x"], use: () => render } }],
      { worldBounds: { min: -20, max: 20 } },
    ), 1);
  const engine = hook.current, before = engine.getObstacles();
  await hook.rerender(2);
  assertStrictEquals(hook.current, engine);
  engine.getObstacles().forEach((obstacle, i) => assertStrictEquals(obstacle, before[i]));
  assertEquals((before[2].data as { use(): number }).use(), 2);
  assertEquals(hook.values.length, 2);
});

Deno.test("entries that come, go or change are applied, and no others", async () => {
  const first = [
    box("kept", 0, 0),
    box("gone", 2, 0),
    box("wider", 4, 0),
    triangle(2),
    box("zone", 6, 0),
  ];
  await using hook = await mountHook(useEngineOf, first);
  const { grid } = hook.current, kept = grid.getObstacle("kept");
  grid.addObstacle(pillar("mine", 0, 9));
  await hook.rerender([
    box("new", 8, 0),
    { ...box("zone", 6, 0), type: "trigger" },
    triangle(3),
    box("wider", 4, 0, 3),
    box("kept", 0, 0),
  ]);
  assertEquals(idsOf(grid.getAllObstacles()), ["kept", "wider", "triangle", "zone", "mine", "new"]);
  assertStrictEquals(grid.getObstacle("kept"), kept);
  const rightOf = (id: string) => grid.getObstacle(id)!.hitbox.getBounds().max.x;
  assertEquals([rightOf("wider"), rightOf("triangle")], [5.5, 12]);
  assertEquals(grid.getObstacle("zone")!.type, "trigger");
});

Deno.test("dropping an entry whose id names a group leaves the rest of the group", async () => {
  const parts = [box("arch", 0, 0), box("leg", 2, 0)].map((part) => ({ ...part, group: "arch" }));
  await using hook = await mountHook(useEngineOf, parts);
  await hook.rerender([{ ...box("arch", 0, 5), group: "arch" }, parts[1]]);
  assertEquals(hook.current.getObstacles().map(({ hitbox }) => hitbox.center.z), [5, 0]);
  await hook.rerender([parts[1]]);
  assertEquals(idsOf(hook.current.getObstacles()), ["leg"]);
});

Deno.test("what the game does to a listed obstacle outlasts a render", async () => {
  const list = (name: string) => [{ ...box("lift", 0, 0), name }, box("coin", 5, 0)];
  await using hook = await mountHook(useEngineOf, list("Lift"));
  const engine = hook.current;
  engine.moveObstacle("lift", at(0, 7, 0));
  engine.removeObstacle("coin");
  for (const name of ["Lift", "Elevator"]) {
    await hook.rerender(list(name));
    const found = engine.getObstacles().map(({ name, hitbox }) => [name, hitbox.center.y]);
    assertEquals(found, [[name, 7]]);
  }
});

Deno.test("a dynamic entry that moves in the list carries its rider", async () => {
  const raft = (x: number): Entry[] => [{ ...box("raft", x, 0, 4, 4), type: "dynamic" }];
  await using hook = await mountHook(useEngineOf, raft(0));
  const rider = hook.current.createCharacterController(at(0, 2.5, 0));
  await hook.rerender(raft(0.25));
  rider.update({}, 1 / 60);
  assertAlmostEquals(rider.getState().position.x, 0.25, 1e-9);
});

Deno.test("only other option values make another engine", async () => {
  const useEngine = (options: PhysicsConfig) => usePhysicsEngine([box("a", 0, 0)], options);
  await using hook = await mountHook(useEngine, { cellSize: 1 });
  const first = hook.current;
  await hook.rerender({ gridSize: 1 });
  assertStrictEquals(hook.current, first);
  await hook.rerender({ gridSize: 1, worldBounds: { min: -5, max: 5 } });
  assertNotStrictEquals(hook.current, first);
  assertEquals(idsOf(hook.current.getObstacles()), ["a"]);
  assert(!hook.current.grid.isCellWalkable(10, 0));
});

Deno.test("a bad entry is named, and leaves the engine as it was", () => {
  const list = new ObstacleList(new PhysicsEngine());
  list.set([box("a", 0, 0)]);
  const adding = (entry: unknown) => () => list.set([box("b", 0, 0), entry as Entry]);
  assertThrows(
    adding({ ...zone("z"), radius: 0 }),
    RangeError,
    'zone "z": radius must be positive',
  );
  assertThrows(adding({ ...zone("z"), position: [1, NaN, 2] }), RangeError, "position[1] must be");
  assertThrows(adding({ ...zone("z"), position: at(0, 0, 0) }), TypeError, "must be [x, y, z]");
  assertThrows(adding({ ...box("a", 0, 0), mass: -1 }), RangeError, '"a": mass must be positive');
  assertThrows(adding({ id: "a", type: "static" }), TypeError, "hitbox must be a Sidle hitbox");
  assertThrows(adding(false), TypeError, "obstacles[1] must be an object, received false");
  assertThrows(() => list.set({} as never), TypeError, "obstacles must be an array");
  assertEquals(idsOf(list.engine.getObstacles()), ["a"]);
});

Deno.test("a listed mesh or height field is replaced when its triangles differ, and only then", () => {
  const sheets = [
    (y: number) => new MeshHitbox({ positions: [-2, y, -2, 2, y, -2, 0, y, 2] }),
    (y: number) =>
      new HeightfieldHitbox({ heights: [y, y, y, y], columns: 2, rows: 2, size: [4, 4] }),
  ];
  for (const sheetAt of sheets) {
    const list = new ObstacleList(new PhysicsEngine());
    const listed = (y: number) => {
      list.set([{ id: "sheet", type: "static", hitbox: sheetAt(y) }]);
      return list.engine.grid.getObstacle("sheet");
    };
    assertStrictEquals(listed(1), listed(1));
    listed(2);
    assertAlmostEquals(list.engine.raycast(at(0, 5, 0), at(0, 0, 0)).point.y, 2, 1e-3);
  }
});
