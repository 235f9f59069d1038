import { assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { worldOf } from "../../grid/spatial_hash_grid.ts";
import { at, block, FRAME, RIGHT, stage } from "./support.ts";

const trigger = (id: string, from: number, to: number, group?: string) =>
  block(id, [from, to], [0, 3], [-2, 2], { type: "trigger", group });

Deno.test("a 5 cm trigger crossed in one update gives one enter and one exit, at full speed", () => {
  const { player, state, events } = stage([trigger("b", 2.2, 2.25), trigger("a", 1, 1.05)]);
  player.setVelocity(at(12, 0, 0));
  player.update({ right: true, sprint: true }, 0.25);
  assertAlmostEquals(state.position.x, 3, 1e-9);
  assertEquals(events, ["triggerEnter a", "triggerExit a", "triggerEnter b", "triggerExit b"]);

  player.setVelocity(at(-1000, 0, 0));
  player.update({}, FRAME);
  assertEquals(events.slice(4), [
    "triggerEnter b",
    "triggerExit b",
    "triggerEnter a",
    "triggerExit a",
  ]);
});

Deno.test("a group of triggers is entered and left once", () => {
  const { run, events } = stage([trigger("a", 2, 4, "zone"), trigger("b", 4, 6, "zone")]);
  run(RIGHT, 2);
  assertEquals(events, ["triggerEnter a", "triggerExit a"]);
});

Deno.test("triggers report a start inside, a removal, a teleport and a fall", () => {
  const hoop = block("hoop", [19, 21], [5, 5.01], [-1, 1], { type: "trigger" });
  const { grid, player, run, events } = stage([trigger("a", -1, 1), trigger("b", 9, 10), hoop]);
  run({}, 1);
  grid.updateObstacle("a", { cost: 2 });
  run({}, 1);
  assertEquals(events.splice(0), ["triggerEnter a"]);
  grid.removeObstacle("a");
  run({}, 1);
  assertEquals(events.splice(0), ["triggerExit a"]);
  player.setPosition(at(20, 400, 0));
  run({}, 8, { dt: 0.25 });
  assertEquals(events, ["triggerEnter hoop", "triggerExit hoop", "land"]);
});

Deno.test("a thin trigger that flies past a character is not missed", () => {
  const { grid, run, events } = stage([trigger("beam", -20, -19.99)]);
  run({}, 1, { before: (t) => grid.moveObstacle("beam", at(500 * t - 20, 1.5, 0)) });
  assertEquals(events, ["triggerEnter beam", "triggerExit beam"]);
});

Deno.test("listeners see the finished state, and may change the world and the character", () => {
  const { grid, player, state, run, events } = stage([trigger("portal", 2, 3)]);
  const seen: number[] = [];
  player.on("triggerEnter", () => {
    seen.push(state.position.x);
    grid.removeObstacle("portal");
    player.setPosition(at(50, 0, 0));
  });
  player.setVelocity(at(6, 0, 0));
  run(RIGHT, 0.4, { dt: 0.2 });
  assertAlmostEquals(seen[0], 2.4, 1e-9);
  run({}, 0.1);
  assertEquals([state.position.x, events], [50, ["triggerEnter portal", "triggerExit portal"]]);
});

Deno.test("a listener that throws loses no event and leaves the character usable", () => {
  const { player, run, events, height } = stage();
  const off = player.on("jump", () => {
    throw new Error("no sound");
  });
  assertThrows(() => player.update({ jump: true }, FRAME), Error, "no sound");
  off();
  run({}, 1);
  player.update({ jump: true }, 0.2);
  assertEquals(events, ["jump", "land", "jump"]);
  assertAlmostEquals(height(), 1.2, 1e-9);
});

Deno.test("a disposed character stays still and silent", () => {
  const { player, run, state, events } = stage();
  player.dispose();
  player.dispose();
  run({ right: true, jump: true }, 1);
  assertEquals([state.position.x, events], [0, []]);
  assertThrows(() => player.followPath([at(1, 0, 0)]), RangeError, "disposed");
});

Deno.test("a character that sinks below killY fires fall once, and again after a respawn", () => {
  const { grid, player, state, run } = stage([], at(0, 0, 0), { groundY: null });
  const heights: number[] = [];
  worldOf("test", grid).killY = -10;
  player.on("fall", () => heights.push(state.position.y));
  for (const count of [1, 2]) {
    run({}, 3);
    assertEquals(heights.length, count);
    assertAlmostEquals(heights[count - 1], -10.2, 0.2);
    player.setPosition(at(0, 0.5, 0));
  }
});
