import { assert, assertEquals, assertStrictEquals } from "@std/assert";
import { PROFILES } from "../../controller/mod.ts";
import { cuboid, mesh } from "../meshes/shapes.ts";
import { at, block, stage } from "./support.ts";

const SLAB = block("slab", [-9, 9], [-0.2, 0], [-9, 9]);
const ROOF = block("roof", [-9, 9], [2.5, 2.7], [-9, 9]);
const HUMAN = { profile: "human", groundY: null } as const;

/** Walls 0.9 m apart along z, from −3 to 3, and the two that close its ends. */
function corridor(height: number) {
  return [
    block("west", [-0.55, -0.45], [0, height], [-3, 3]),
    block("east", [0.45, 0.55], [0, height], [-3, 3]),
    block("north", [-0.55, 0.55], [0, height], [-3.1, -3]),
    block("south", [-0.55, 0.55], [0, height], [3, 3.1]),
  ];
}

Deno.test("a character with no room to grow keeps its size and its place", () => {
  for (const walls of [[...corridor(2.5), ROOF], corridor(2.5), corridor(0.6)]) {
    const { player, state, run, height } = stage([SLAB, ...walls], at(0, 0, 0), HUMAN);
    player.setProfile("default");
    run({}, 1);
    assertEquals([state.position.x, height(), state.position.z], [0, 0, 0]);
    assertEquals(player.profile.character.radius, 0.3);
    assertEquals(player.profile.movement, PROFILES.default.movement);
  }
});

Deno.test("it takes its new size once there is room", () => {
  const { grid, player, state, run, height } = stage(
    [SLAB, ROOF, ...corridor(2.5)],
    at(0, 0, 0),
    HUMAN,
  );
  player.setProfile("default");
  grid.removeObstacle("south");
  run({ backward: true }, 1);
  assertStrictEquals(player.profile, PROFILES.default);
  assert(state.position.z > 3 && height() === 0);
});

Deno.test("a later profile replaces one that waits for room", () => {
  const { grid, player, run } = stage([SLAB, ROOF, ...corridor(2.5)], at(0, 0, 0), HUMAN);
  player.setProfile("default");
  player.setProfile("light");
  grid.removeObstacle("east");
  run({}, 0.1);
  assertStrictEquals(player.profile, PROFILES.light);
});

Deno.test("a growing character is not sent off the end of its floor", () => {
  const [west, east] = corridor(2.5), plank = block("plank", [-1, 1], [-0.2, 0], [-2, 2]);
  const { player, run, height } = stage([plank, west, east], at(0, 0, 0), HUMAN);
  player.setProfile("default");
  run({}, 1);
  assertEquals([height(), player.profile.character.radius], [0, 0.3]);
});

Deno.test("a character with no room in a corridor of triangles keeps its size and its place", () => {
  const room = mesh("room", cuboid([-0.45, 0.45], [0, 2.5], [-3, 3]));
  const { player, state, run, height } = stage([room], at(0, 0, 0), HUMAN);
  player.setProfile("default");
  run({}, 0.2);
  assertEquals([state.position.x, height(), state.position.z], [0, 0, 0]);
  assertEquals(player.profile.character.radius, 0.3);
});
