import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import type { PathLink } from "../../../pathfinding/mod.ts";
import { plannerOf } from "../../../pathfinding/planner.ts";
import { mesh, sheet } from "../../meshes/shapes.ts";
import { at, rect, scene, solid } from "../support.ts";
import { assertEnds, HUMAN } from "./support.ts";

const NEAR = mesh("near", sheet([-4, 4], 0, [-4, 4])),
  FAR = mesh("far", sheet([30, 38], 5, [-4, 4]));
const ZIP: PathLink = { id: "zip", from: at(2, 1), to: at(33, -1, 5), kind: "zip line" };
const HERE = at(-3, 0), THERE = at(36, 0, 5);

function isles(link: PathLink = ZIP) {
  const world = scene([NEAR, FAR], { groundY: null });
  plannerOf(world.paths).addLink(link);
  return world;
}

Deno.test("A one-way link across five tiles works whichever end is learnt first, and never backward", () => {
  const results = [HERE, THERE].map((first) => {
    const world = scene([NEAR, FAR], { groundY: null }), { paths } = world;
    paths.planPath(first, first, HUMAN);
    plannerOf(paths).addLink(ZIP);
    assertEquals(paths.planPath(THERE, HERE, HUMAN).status, "unreachable");
    return paths.planPath(HERE, THERE, HUMAN);
  });
  assertEquals(results[0], results[1]);
  assertEquals(results[0].points.map((point) => point.toArray()), [[2, 0.3, 1], [33, 5.3, -1], [
    36,
    5.3,
    0,
  ]]);
  assertEquals(results[0].actions, [{ index: 1, kind: "zip line", link: ZIP }]);
});

Deno.test("A link goes and returns with the floor at its far end, and goes when it is removed", () => {
  const { grid, paths } = isles(), status = () => paths.planPath(HERE, THERE, HUMAN).status;
  paths.prepare(HUMAN);
  assertEquals(status(), "found");
  grid.removeObstacle("far");
  assertEquals(status(), "unreachable");
  assertEquals(paths.planPath(HERE, THERE, { ...HUMAN, partial: true }).actions, undefined);
  grid.addObstacle(FAR);
  assertEquals(status(), "found");
  assertEquals([plannerOf(paths).removeLink("zip"), plannerOf(paths).removeLink("zip")], [
    true,
    false,
  ]);
  assertEquals(status(), "unreachable");
});

Deno.test("A two-way link is taken backward with its ends swapped, also from and to its very ends", () => {
  const { paths } = isles({ ...ZIP, twoWay: true });
  const { points, actions } = paths.planPath(ZIP.to, ZIP.from, HUMAN);
  assertEquals(points.map((point) => point.toArray()), [[33, 5.3, -1], [2, 0.3, 1]]);
  assertEquals(actions, [{
    index: 1,
    kind: "zip line",
    link: { ...ZIP, twoWay: true, from: ZIP.to, to: ZIP.from },
  }]);
});

Deno.test("A link is taken if it is cheaper than walking, even where it starts the wrong way", () => {
  const { paths } = scene([solid("wall", rect([-9, -5], [-8, 5]))]), planner = plannerOf(paths);
  const portal = { id: "portal", from: at(-7.695, 0), to: at(48, 0), kind: "teleport" };
  const plan = () => paths.planPath(at(0, 0), at(50, 0), HUMAN);
  planner.addLink({ ...portal, cost: 40 });
  assertEnds(plan(), "found", [50, 0]);
  assertAlmostEquals(plan().points[plan().actions![0].index - 1].x, -7.695, 1e-9);
  planner.addLink({ ...portal, cost: 41 });
  assertEquals(plan().actions, undefined);
});

Deno.test("A trip that takes no links of the user's own still takes teleports", () => {
  for (const kind of ["lift", "teleport"]) {
    const search = plannerOf(isles({ ...ZIP, kind }).paths).startSearch(HERE, THERE, HUMAN, {
      opensDoors: false,
      takesLinks: false,
    });
    assertEquals(search.step(Infinity), kind === "lift" ? "unreachable" : "found");
  }
});

Deno.test("A link that is removed during a search is not in its path", () => {
  const planner = plannerOf(isles().paths), search = planner.startSearch(HERE, THERE, HUMAN);
  assertEquals(search.step(1), "searching");
  planner.removeLink("zip");
  assertEquals(search.step(Infinity), "unreachable");
});

Deno.test("A bad link is refused by name, and nothing changes", () => {
  const planner = plannerOf(scene([]).paths);
  const faults = {
    id: 7,
    from: at(NaN, 0),
    to: null,
    kind: undefined,
    cost: -1,
    twoWay: 1,
    oneWay: true,
  };
  for (const [key, value] of Object.entries(faults)) {
    assertThrows(() => planner.addLink({ ...ZIP, [key]: value }), Error, key);
  }
  assert(planner.links.size === 0);
});
