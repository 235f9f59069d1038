import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertGreater,
  assertLess,
  assertLessOrEqual,
  assertStrictEquals,
  assertThrows,
} from "@std/assert";
import type { Obstacle } from "../../grid/mod.ts";
import { BoxHitbox } from "../../hitboxes/mod.ts";
import { at, block, FRAME } from "../controller/support.ts";
import { pillar } from "../grid/support.ts";
import { assertNear } from "../hitboxes/support.ts";
import { engineWith, finish } from "./support.ts";

const BOUNDS = { worldBounds: { min: -20, max: 20 } };

/** A wall across the world at x = 5, with doorways at these z. */
function wallWithDoors(width: number, ...doors: number[]): Obstacle[] {
  const edges = [-20, ...doors.flatMap((z) => [z - width / 2, z + width / 2]), 20];
  return Array.from(
    { length: doors.length + 1 },
    (_, i) => block(`wall ${i}`, [5, 5.2], [0, 3], [edges[2 * i], edges[2 * i + 1]]),
  );
}

Deno.test("moveTo walks round a pillar to the point, and calls back once", () => {
  const engine = engineWith([pillar("pillar", 5, 0, 2)]), ends: string[] = [];
  const player = engine.createCharacterController(), goal = at(10, 0, 0);
  const trip = engine.moveTo(goal, { onEnd: (status) => ends.push(status) });
  goal.x = 99;
  assertGreater(trip.path.length, 2);
  assertEquals([finish(player, trip), ends], ["arrived", ["arrived"]]);
  assertNear(player.getState().position, at(10, 0.5, 0));
});

Deno.test("a click on a turned terminal stops on its near side, facing it", () => {
  const hitbox = new BoxHitbox({ center: at(-12, 0, -8), size: [2, 1, 1], rotation: Math.PI / 4 });
  for (const goal of ["terminal", hitbox.center]) {
    for (let angle = 0; angle < 6.28; angle += 0.4) {
      const engine = engineWith([{
        id: "terminal",
        type: "static",
        hitbox,
        interactionDistance: 1.5,
      }]);
      const x = Math.sin(angle), z = Math.cos(angle);
      const player = engine.createCharacterController(at(9 * x - 12, 0.5, 9 * z - 8));
      const state = player.getState(), { position } = state;
      assertEquals(finish(player, engine.moveTo(goal)), "arrived");
      assertEquals(engine.getNearestInteractable(position)?.id, "terminal");
      assertGreater((position.x + 12) * x + (position.z + 8) * z, 0);
      if (goal !== "terminal") continue;
      const surface = hitbox.getClosestPoint(position).sub(position);
      assertLessOrEqual(surface.length(), 1.5);
      assertGreater(surface.length(), 1.3);
      assertAlmostEquals(Math.cos(state.rotation - Math.atan2(surface.x, surface.z)), 1, 1e-9);
    }
  }
});

Deno.test("moveTo reaches a thing behind a wall by the door, and things with little or no reach", () => {
  for (const interactionDistance of [3, 0.1, undefined]) {
    const more = { group: "desk", interactionDistance };
    const engine = engineWith([
      ...wallWithDoors(1.2, 8),
      block("leg", [5.5, 6], [0, 1], [0, 1], { group: "desk" }),
      block("top", [5.5, 7], [1, 1.1], [0, 1], more),
    ], BOUNDS);
    const player = engine.createCharacterController(), { position } = player.getState();
    assertEquals(finish(player, engine.moveTo("desk")), "arrived");
    assertGreater(position.x, 5.2);
    assertLess(position.z, 1 + (interactionDistance === 3 ? 3 : 0.6));
    if (interactionDistance === 3) assertEquals(engine.getNearestInteractable(position)?.id, "top");
  }
});

Deno.test("a trip follows a thing that has moved, and is blocked when it is removed", () => {
  for (const isRemoved of [false, true]) {
    const cart = block("cart", [8, 9], [0, 1], [0, 1], { type: "dynamic", interactionDistance: 1 });
    const engine = engineWith([cart]), player = engine.createCharacterController();
    const trip = engine.moveTo("cart");
    if (isRemoved) engine.removeObstacle("cart");
    else engine.moveObstacle("cart", at(8, 0.5, 12));
    assertEquals(finish(player, trip), isRemoved ? "blocked" : "arrived");
    assertEquals(engine.getNearestInteractable(player.getState().position) === null, isRemoved);
  }
});

Deno.test("when a door closes, a trip goes round or ends as blocked", () => {
  for (const [doors, status] of [[[0, 9], "arrived"], [[0], "blocked"]] as const) {
    const door = block("door", [5, 5.2], [3, 6], [-0.6, 0.6], { type: "dynamic" });
    const engine = engineWith([...wallWithDoors(1.2, ...doors), door], BOUNDS);
    const player = engine.createCharacterController(at(-9, 0.5, 0)),
      { position } = player.getState();
    const trip = engine.moveTo(at(10, 0, 0));
    assertEquals(trip.path.length, 1);
    let furthest = 0;
    const outcome = finish(player, trip, (time) => {
      engine.moveObstacle("door", at(5.1, Math.max(1.5, 4.5 - 3 * time), 0));
      furthest = Math.max(furthest, position.z);
    });
    assertEquals(outcome, status);
    if (status === "blocked") assertLess(position.x, 0);
    else assert(furthest > 8.8 && position.distanceTo(at(10, 0.5, 0)) < 1e-6);
  }
});

Deno.test("a trip with no route is blocked at once, and stops the one before", () => {
  const engine = engineWith(wallWithDoors(0.9, 0), BOUNDS), ends: string[] = [];
  const player = engine.createCharacterController();
  const first = engine.moveTo(at(0, 0, 9), { onEnd: (status) => ends.push(status) });
  const second = engine.moveTo(at(15, 0, 0), { onEnd: (status) => ends.push(status) });
  assertEquals([first.status, second.status, second.path, ends], ["cancelled", "blocked", [], []]);
  player.update({}, FRAME);
  assertEquals(ends, ["cancelled", "blocked"]);
});

Deno.test("a partial trip goes as near as it can", () => {
  const engine = engineWith(wallWithDoors(0.9, 9), BOUNDS);
  const player = engine.createCharacterController();
  assertEquals(finish(player, engine.moveTo(at(15, 0, 2), { partial: true })), "arrived");
  assertNear(player.getState().feet, at(4.5, 0, 2), 0.3);
});

Deno.test("moveTo plans with the character's own profile, mask and ignore", () => {
  const glass = block("glass", [5, 5.2], [0, 3], [-0.45, 0.45], { layers: 2 });
  const cases = [
    [{ profile: "human" }, "blocked"],
    [{ mask: 1 }, "blocked"],
    [{ profile: "human", mask: 1 }, "arrived"],
    [{ profile: "human", ignore: ["glass"] }, "arrived"],
  ] as const;
  for (const [options, status] of cases) {
    const engine = engineWith([...wallWithDoors(0.9, 0), glass], BOUNDS);
    const player = engine.createCharacterController(at(0, 0.5, 5), options);
    assertEquals(finish(player, engine.moveTo(at(15, 0, 5), { sprint: true })), status);
  }
});

Deno.test("a character that is shoved off its line finds its way again", () => {
  const ram = block("ram", [1, 4], [0, 2], [-3, -2], { type: "dynamic" });
  const engine = engineWith([...wallWithDoors(1.2, 0), ram], BOUNDS);
  const player = engine.createCharacterController(at(0, 0.5, 0), { profile: "human" });
  const trip = engine.moveTo(at(10, 0, 0));
  const outcome = finish(player, trip, (time) => {
    if (time > 1.2) engine.moveObstacle("ram", at(2.5, 1, Math.min(4, 20 * (time - 1.2) - 2.5)));
  });
  assertEquals(outcome, "arrived");
  assertNear(player.getState().feet, at(10, 0, 0));
});

Deno.test("a trip may be ordered in mid-air", () => {
  const engine = engineWith([pillar("pillar", 5, 0, 2)]),
    player = engine.createCharacterController();
  player.update({ jump: true }, 0.25);
  assertEquals(finish(player, engine.moveTo(at(10, 0, 0))), "arrived");
  assertNear(player.getState().feet, at(10, 0, 0));
});

Deno.test("moveTo needs to know who goes, and refuses bad goals", () => {
  const engine = engineWith([]), goal = at(3, 0, 3);
  assertEquals(engine.getCharacterController(), null);
  assertThrows(() => engine.moveTo(goal), RangeError, "create one first");
  const first = engine.createCharacterController(),
    second = engine.createCharacterController(at(9, 0, 0));
  assertStrictEquals(engine.getCharacterController(), second);
  assertThrows(() => engine.moveTo(goal), RangeError, "2 characters are live");
  const trip = engine.moveTo(goal, { controller: first });
  second.dispose();
  assertStrictEquals(engine.getCharacterController(), first);

  const stranger = engineWith([]).createCharacterController();
  assertThrows(() => engine.moveTo(goal, { controller: stranger }), RangeError, "another engine");
  assertThrows(() => engine.moveTo(goal, { controller: second }), RangeError, "disposed");
  assertThrows(() => engine.moveTo(goal, { controller: {} as never }), TypeError, "controller");
  assertThrows(() => engine.moveTo(goal, { onEnd: 1 as never }), TypeError, "onEnd");
  assertThrows(() => engine.moveTo("nothing"), RangeError, '"nothing"');
  assertThrows(() => engine.moveTo(at(NaN, 0, 0)), RangeError, "goal.x");
  assertEquals(finish(first, trip), "arrived");
});

Deno.test("an onEnd that starts a hopeless trip, or cancels its twin, runs once an update", () => {
  for (const [goal, starts] of [[at(15, 0, 0), 1], [at(-15, 0, 0), 2]] as const) {
    const engine = engineWith(wallWithDoors(0.9, 0), BOUNDS);
    const player = engine.createCharacterController();
    let calls = 0;
    const wander = () => void (++calls < 99 && engine.moveTo(goal, { onEnd: wander }));
    for (let i = 0; i < starts; i++) wander();
    for (let frame = 0; frame < 5; frame++) player.update({}, FRAME);
    assertEquals(calls, starts + 5);
  }
});

Deno.test("a crouching character plans at its height, and plans again once it stands", () => {
  const engine = engineWith([
    ...wallWithDoors(1.2, 0, 9),
    block("lintel", [5, 5.2], [1, 3], [-0.6, 0.6]),
  ], BOUNDS);
  const player = engine.createCharacterController();
  player.update({ crouch: true }, FRAME);
  const trip = engine.moveTo(at(10, 0, 0));
  assertEquals(trip.path.length, 1);
  assertEquals(finish(player, trip), "arrived");
  assertGreater(trip.path[0].z, 8);
});

Deno.test("of two characters that meet in a doorway or a corridor, one gives way", () => {
  for (const depth of [0.1, 3]) {
    const engine = engineWith([
      block("north", [-depth, depth], [0, 3], [-20, -0.6]),
      block("south", [-depth, depth], [0, 3], [0.6, 20]),
    ], BOUNDS);
    const pair = [-6, 6].map((x) => engine.createCharacterController(at(x, 0.5, 0)));
    const trips = pair.map((controller, i) => engine.moveTo(at(i ? -9 : 9, 0, 0), { controller }));
    for (let frame = 0; frame < 600; frame++) for (const one of pair) one.update({}, FRAME);
    assertEquals(trips.map((trip) => trip.status), ["arrived", "arrived"]);
  }
});

Deno.test("a character that stands in the only door blocks a trip, which does not shake", () => {
  const engine = engineWith(wallWithDoors(1.2, 0), BOUNDS);
  engine.createCharacterController(at(5.1, 0.5, 0));
  const controller = engine.createCharacterController(), { velocity } = controller.getState();
  const trip = engine.moveTo(at(10, 0, 0), { controller }), last = velocity.clone();
  const outcome = finish(controller, trip, (time) => {
    assert(time < 4 && last.dot(velocity) >= 0);
    last.copy(velocity);
  });
  assertEquals(outcome, "blocked");
});

Deno.test("a trip catches up with a thing that keeps moving or turning", () => {
  for (const interactionDistance of [1, undefined]) {
    for (const [speed, spin] of [[3, 0], [0, 1]]) {
      const cart = block("cart", [8, 9], [0, 1], [0, 1], { type: "dynamic", interactionDistance });
      const engine = engineWith([cart]), player = engine.createCharacterController();
      const outcome = finish(player, engine.moveTo("cart"), (time) => {
        engine.moveObstacle("cart", at(8.5 + speed * time, 0.5, 0.5), spin * time);
      });
      assertEquals(outcome, "arrived");
      assertEquals(engine.checkCollision(player.getState().position, 1.1).obstacle?.id, "cart");
    }
  }
});

Deno.test("a trip to a thing ends on a floor that turns", () => {
  const engine = engineWith([
    block("turntable", [-9, 9], [0, 0.1], [-9, 9], { type: "dynamic" }),
    { ...pillar("statue", 0, 0, 1), interactionDistance: 1 },
  ]);
  const player = engine.createCharacterController(at(5, 0.6, 0));
  const turn = (time: number) => engine.moveObstacle("turntable", at(0, 0.05, 0), 0.3 * time);
  assertEquals(finish(player, engine.moveTo("statue"), turn), "arrived");
});
