import { assert, assertAlmostEquals, assertEquals, assertLess } from "@std/assert";
import { CharacterController } from "../../../controller/mod.ts";
import type { Obstacle } from "../../../grid/mod.ts";
import { Random } from "../../support/random.ts";
import { at, ramp, rect, scene, solid, stairs } from "../support.ts";

Deno.test("A path leads to and from where a character stops for lack of headroom", () => {
  const beam = solid("beam", rect([0, -20], [9, 20]), 1.85, 3);
  const rises = [
    solid("kerb", rect([3, -20], [9, 20]), 0, 0.1),
    ramp("ramp", rect([3, -20], [9, 20]), 1),
  ];
  for (const rise of rises) {
    const { paths, detector } = scene([beam, rise]);
    const character = new CharacterController(detector, at(-3, 0));
    for (let frame = 0; frame < 120; frame++) character.update({ right: true }, 1 / 60);
    const stop = character.getState().position;
    for (const [beyond, status] of [[0, "found"], [0.1, "nearest"]] as const) {
      const path = paths.planPath(at(-3, 1), { ...stop, x: stop.x + beyond });
      assertEquals(path.status, status, rise.id);
      assertLess(path.points.at(-1)!.distanceTo(stop), 0.01);
    }
    assertEquals(paths.planPath(stop, at(-3, 1)).status, "found");
  }
});

Deno.test("A kerb does not make a partial click on a roof search the whole level", () => {
  const random = new Random(1), house = solid("house", rect([17, 17], [23, 23]), 0, 4);
  const crates = Array.from({ length: 300 }, (_, i) => {
    const [x, z] = [random.range(-48, 12), random.range(-48, 48)];
    return solid(`${i}`, rect([x, z], [x + 1, z + 1]), 0, 1);
  });
  const click = (more: Obstacle[]) => {
    const { paths } = scene([house, ...crates, ...more]);
    paths.prepare();
    const search = paths.startSearch(at(-20, -20), at(20, 20, 4), { partial: true });
    let steps = 1;
    while (search.step() === "searching") steps++;
    return { steps, end: search.result!.points.at(-1)! };
  };
  const flat = click([]);
  for (const x of [-55, 27]) {
    const { steps, end } = click([solid("kerb", rect([x, 18], [x + 1, 22]), 0, 0.2)]);
    assertLess(steps, flat.steps + 20);
    assertAlmostEquals(end.distanceTo(flat.end), 0, 1e-6);
  }
});

Deno.test("A partial click on a tower ends on the stairs that lead nearest to it", () => {
  const tower = solid("tower", rect([10, -6], [22, 6]), 0, 9);
  const { paths } = scene([tower, ...stairs("stairs", rect([4, -1], [10, 1]), 2, 10)]);
  const { status, points } = paths.planPath(at(-30, 3), at(16, 0, 9), { partial: true });
  assertEquals(status, "nearest");
  assertLess(points.at(-1)!.distanceTo(at(9.5, 0, 2.5)), 0.05);
});

Deno.test("A wall of any length, and cells of any size, leave a search few steps", () => {
  const steps = stairs("steps", rect([4, 4], [6, 6]), 0.6, 3);
  for (const [half, cellSize] of [[5e11, 0.5], [5e6, 0.5], [9, 1e-9], [9, 1e6]]) {
    const { paths } = scene([solid("wall", rect([-half, -1], [half, 0])), ...steps], { cellSize });
    assertEquals(paths.startSearch(at(-5, 3), at(5.8, 5, 0.6)).step(20_000), "found");
    assert(paths.startSearch(at(-5, 3), at(5, -6)).step(2e6) !== "searching");
  }
});
