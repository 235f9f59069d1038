// Trips in a live game: budgets, links, doors, and characters as goals.

import { assert, assertAlmostEquals, assertEquals, assertRejects, assertThrows } from "@std/assert";
import type { Trip, TripOptions } from "../../controller/mod.ts";
import { PhysicsEngine, restoreEngine, snapshotEngine } from "../../engine/mod.ts";
import type { Obstacle } from "../../grid/mod.ts";
import { BoxHitbox, HeightfieldHitbox } from "../../hitboxes/mod.ts";
import { RunningSearch } from "../../pathfinding/running_search.ts";
import { FRAME } from "../controller/support.ts";
import { box } from "../grid/support.ts";
import { at } from "../hitboxes/solids.ts";
import { warningsOf } from "../support/warnings.ts";
import { engineWith, finish } from "./support.ts";

const HUMAN = { profile: "human" } as const;

function slab(
  id: string,
  x: number,
  y: number,
  z: number,
  ...size: [number, number, number]
): Obstacle {
  return { id, type: "static", hitbox: new BoxHitbox({ center: at(x, y, z), size }) };
}

/** Rolling ground of 30 m square. */
function hills(): Obstacle {
  const heights = Array.from({ length: 256 }, (_, i) => 0.15 * Math.sin(i % 16) * Math.cos(i >> 4));
  const hitbox = new HeightfieldHitbox({ heights, columns: 16, rows: 16, size: [30, 30] });
  return { id: "hills", type: "static", hitbox };
}

/** Two floors with 16 m of nothing between them. */
function islands() {
  const floors = [slab("west", 0, -0.5, 0, 4, 1, 4), slab("east", 20, 2.5, 0, 4, 1, 4)];
  const engine = engineWith(floors, { groundY: null });
  const player = engine.createCharacterController(at(-1, 0.3, 0), HUMAN);
  return {
    engine,
    player,
    link: { id: "way", from: at(1, 0, 0), to: at(19, 3, 0) },
    goal: at(21, 3, 1),
  };
}

const SHUT = at(0, 1, 0);

/** A wall along z with a doorway of 1.2 m at the origin, and no way round. */
function doorway(config = {}) {
  const engine = engineWith([
    box("south", 0, 5.6, 0.2, 10),
    box("north", 0, -5.6, 0.2, 10),
    { ...box("door", 0, 0, 0.1, 1.2), type: "dynamic", door: true },
  ], { worldBounds: { min: -10, max: 10 }, ...config });
  const player = engine.createCharacterController(at(-4, 0.3, 0), HUMAN), asked: string[] = [];
  const onDoor: TripOptions["onDoor"] = ({ id }) => asked.push(id);
  return { engine, player, asked, onDoor };
}

Deno.test("under a budget, moveTo returns at once, and no frame does more than that work", () => {
  const budget = 200,
    engine = engineWith([hills(), box("wall", 0, 0, 1, 12)], {
      groundY: null,
      planningBudget: budget,
    });
  const walkers = [-6, -3, 0, 3, 6].map((z) =>
    engine.createCharacterController(at(-8, 1, z), HUMAN)
  );
  const trips = walkers.map((controller, i) => engine.moveTo(at(8, 0, 3 * i - 6), { controller }));
  assertEquals<unknown>(
    trips.map((
      { status, isPlanning, path, reachesGoal },
    ) => [status, isPlanning, path, reachesGoal]),
    trips.map(() => ["walking", true, [], false]),
  );

  const { step } = RunningSearch.prototype;
  let granted = 0, planningFrames = 0;
  RunningSearch.prototype.step = function (units) {
    const status = step.call(this, units);
    granted += Math.min(units!, this.spent);
    return status;
  };
  try {
    for (let frame = 0; frame < 3600 && trips.some(({ status }) => status === "walking"); frame++) {
      granted = 0;
      for (const walker of walkers) walker.update({}, FRAME);
      assert(granted <= budget, `${granted} units in frame ${frame}`);
      if (granted > 0) planningFrames++;
    }
  } finally {
    RunningSearch.prototype.step = step;
  }
  assert(planningFrames > 5);
  assertEquals<unknown>(
    trips.map(({ status, reachesGoal }) => [status, reachesGoal]),
    trips.map(() => ["arrived", true]),
  );
});

Deno.test("a trip that plans again keeps walking while its way is safe", () => {
  const engine = engineWith([hills(), box("wall", -2, 0, 1, 6)], {
    groundY: null,
    planningBudget: 20,
  });
  engine.prepare(HUMAN);
  const player = engine.createCharacterController(at(-12, 1, 0), HUMAN),
    { velocity } = player.getState();
  const trip = engine.moveTo(at(10, 0, 0));
  while (trip.isPlanning) player.update({}, FRAME);
  engine.addObstacle(box("late", 6, 0, 1, 9));
  let walkedWhilePlanning = 0;
  const status = finish(player, trip, () => {
    if (trip.isPlanning && velocity.length() > 1) walkedWhilePlanning++;
  });
  assertEquals([status, walkedWhilePlanning > 3], ["arrived", true]);
});

Deno.test("under a budget an unreachable goal ends as blocked, and a bad option keeps the old trip", () => {
  const { engine, player } = doorway({ planningBudget: 50 }), trip = engine.moveTo(at(4, 0, 0));
  assertThrows(() => engine.moveTo(at(0, 0, 0), { maxDrop: -1 }), RangeError, "maxDrop");
  assertEquals([trip.status, finish(player, trip)], ["walking", "blocked"]);
  const near = engine.moveTo(at(4, 0, 0), { partial: true });
  assertEquals([finish(player, near), near.reachesGoal, { ...near.goal as object }], [
    "arrived",
    false,
    at(4, 0, 0),
  ]);
  assertThrows(() => new PhysicsEngine({ planningBudget: 0 }), RangeError, "planningBudget");
});

Deno.test("prepareAsync lets the event loop run, reports a rising fraction, and can be aborted", async () => {
  const engine = engineWith([hills()], { groundY: null }), stop = new AbortController();
  const aborted = engine.prepareAsync(HUMAN, { signal: stop.signal });
  stop.abort(new Error("left the level"));
  await assertRejects(() => aborted, Error, "left the level");
  await assertRejects(() => engine.prepareAsync({ profil: 1 } as object), TypeError, '"profil"');

  const fractions: number[] = [];
  setTimeout(() => fractions.push(0));
  await engine.prepareAsync(HUMAN, { onProgress: (fraction) => fractions.push(fraction) });
  assertEquals([fractions[0], fractions.at(-1), fractions], [
    0,
    1,
    fractions.toSorted((a, b) => a - b),
  ]);
  assertEquals(engine.planPath(at(-9, 0, -9), at(9, 0, 9), HUMAN).status, "found");
});

Deno.test("a teleport needs no code, by moveTo and by followPath, and is one-way", () => {
  const { engine, player, link, goal } = islands();
  engine.addLink({ ...link, kind: "teleport" });
  const { points, actions } = engine.planPath(player.getState().position, goal, HUMAN);
  assertEquals(finish(player, engine.moveTo(goal)), "arrived");
  assertEquals(engine.moveTo(at(0, 0, 0)).status, "blocked");
  player.setPosition(at(-1, 0.3, 0));
  assertEquals(finish(player, player.followPath(points, { actions })), "arrived");
  assert(player.getState().feet.distanceTo(goal) < 0.01);
});

Deno.test("onLink has the character until done, to move by input, setPosition or followPath", () => {
  const { engine, player, link, goal } = islands(), calls: string[] = [];
  engine.addLink({ ...link, kind: "zip" });
  assertEquals(engine.moveTo(goal).status, "blocked");
  let done!: () => void;
  const trip = engine.moveTo(goal, {
    onLink(taken, finishLink) {
      calls.push(taken.kind);
      done = finishLink;
    },
  });
  for (let i = 0; i < 1800; i++) player.update({}, FRAME);
  assertEquals([calls, trip.status], [["zip"], "walking"]);
  assertAlmostEquals(player.getState().feet.x, 1, 0.05);

  for (let i = 0; i < 30; i++) player.update({ left: true }, FRAME);
  assert(player.getState().feet.x < 0.5);
  player.setPosition(at(19, 3.3, -1));
  assertEquals(finish(player, player.followPath([at(19, 3.3, -0.5)])), "arrived");
  done();
  done();
  assertEquals([finish(player, trip), calls], ["arrived", ["zip"]]);
});

Deno.test("another moveTo cancels a trip that onLink holds, and a removed link is not taken", () => {
  const { engine, player, link, goal } = islands(), dones: (() => void)[] = [];
  const onLink: TripOptions["onLink"] = (_, done) => dones.push(done);
  engine.addLink({ ...link, kind: "zip" });
  const first = engine.moveTo(goal, { onLink });
  while (dones.length === 0) player.update({}, FRAME);
  const back = engine.moveTo(at(-1, 0, 0));
  dones[0]();
  assertEquals([first.status, finish(player, back)], ["cancelled", "arrived"]);

  const second = engine.moveTo(goal, { onLink });
  assertEquals([engine.removeLink("way"), engine.removeLink("way")], [true, false]);
  assertEquals([finish(player, second), dones.length], ["blocked", 1]);
});

Deno.test("a trip whose onLink never takes it across gives up", () => {
  const { engine, player, link, goal } = islands();
  engine.addLink({ ...link, kind: "ferry" });
  assertEquals(finish(player, engine.moveTo(goal, { onLink: (_, done) => done() })), "blocked");
  assertEquals(player.getState().feet.y, 0);
});

Deno.test("a trip from bytes that has no onLink is blocked at its link", () => {
  const first = islands(), { engine, player } = islands(), trips: Trip[] = [];
  first.engine.addLink({ ...first.link, kind: "ferry" });
  first.engine.moveTo(first.goal, { onLink() {} });
  const bytes = snapshotEngine(first.engine).toBytes();
  restoreEngine(engine, bytes, { onTrip: (trip) => void trips.push(trip) });
  assertEquals(finish(player, trips[0]), "blocked");
});

Deno.test("followPath refuses actions that it could not perform", () => {
  const { player, link } = islands(), points = [at(0, 0, 0), at(1, 0, 0)];
  const cases: [unknown, string][] = [
    [[{ index: 2, kind: "jump" }], "actions[0].index must be from 0 to 1"],
    [[{ index: 1, kind: "fly" }], "actions[0].kind must be"],
    [[{ index: 1, kind: "zip", link: { ...link, kind: "zip" } }], 'the link "way" needs onLink'],
  ];
  for (const [actions, message] of cases) {
    assertThrows(() => player.followPath(points, { actions } as object), Error, message);
  }
});

Deno.test("a trip asks once for a door that slides or swings either way, and goes through", () => {
  const pivot = at(0, 1, -0.6);
  const openers: Record<string, (engine: PhysicsEngine, part: number) => void> = {
    slides: (engine, part) => engine.moveObstacle("door", at(0, 1 + 2 * part, 0)),
    away: (engine, part) => engine.moveObstacle("door", SHUT, part * Math.PI / 2, { pivot }),
    toward: (engine, part) => engine.moveObstacle("door", SHUT, -part * Math.PI / 2, { pivot }),
  };
  for (const [name, open] of Object.entries(openers)) {
    // From the side of the hinge, an open leaf lies across the planned way.
    for (const [z, planningBudget] of [[0, Infinity], [-4, Infinity], [-4, 100]]) {
      const { engine, player, asked, onDoor } = doorway({ planningBudget });
      player.setPosition(at(-2, 0.3, z));
      let part = 0;
      const trip = engine.moveTo(at(2, 0, z), { onDoor });
      const status = finish(player, trip, () => {
        if (asked.length > 0) open(engine, part = Math.min(1, part + FRAME / 2));
      });
      assertEquals([name, z, status, asked], [name, z, "arrived", ["door"]]);
    }
  }
});

Deno.test("a door that stays shut is given up after 20 s, and one that shuts again is asked again", () => {
  const { engine, player, asked, onDoor } = doorway();
  assertEquals(engine.moveTo(at(4, 0, 0)).status, "blocked");
  let askedAt = 0, now = 0;
  const status = finish(player, engine.moveTo(at(4, 0, 0), { onDoor }), (time) => {
    now = time;
    if (asked.length === 0) askedAt = time;
  });
  assertEquals([status, asked], ["blocked", ["door"]]);
  assertAlmostEquals(now - askedAt, 20, 0.1);

  let frame = 0;
  const again = finish(player, engine.moveTo(at(4, 0, 0), { onDoor }), () => {
    const isOpen = (asked.length === 2 && ++frame < 4) || asked.length === 3;
    engine.moveObstacle("door", at(0, isOpen ? 4 : 1, 0), 0, { teleport: true });
  });
  assertEquals([again, asked.length], ["arrived", 3]);
});

Deno.test("a character follows another round a wall, until the gap between them is within", () => {
  for (const [within, planningBudget] of [[undefined, Infinity], [3, 100], [0, Infinity]]) {
    const engine = engineWith([box("wall", 0, 0, 1, 8)], { planningBudget });
    const leader = engine.createCharacterController(at(3, 0.3, 0), HUMAN);
    const controller = engine.createCharacterController(at(-6, 0.3, 0), HUMAN);
    leader.followPath([at(3, 0.3, 6), at(9, 0.3, 6), at(9, 0.3, -6)]);
    const trip = engine.moveTo(leader, { controller, within, sprint: true });
    assertEquals(finish(controller, trip, () => leader.update({}, FRAME)), "arrived");
    const gap = leader.getState().feet.distanceTo(controller.getState().feet) - 0.6;
    // The wall hides the other until it is a little nearer than 3 m.
    assert(gap < (within ?? 1) + 0.01 && gap > (within ?? 1) - 0.25, `${gap}`);
    assert(trip.goal === leader);
  }
});

Deno.test("following ends as blocked when the other has gone or cannot be reached", () => {
  const { engine, player: controller } = doorway();
  const leader = engine.createCharacterController(at(0.5, 0.3, 3), HUMAN);
  assertEquals(engine.moveTo(leader, { controller }).status, "blocked");
  leader.setPosition(at(-4, 0.3, 8));
  const trip = engine.moveTo(leader, { controller });
  leader.dispose();
  assertEquals([finish(controller, trip), engine.getCharacters()], ["blocked", [controller]]);
  assertThrows(() => engine.moveTo(leader), RangeError, "is disposed");
  assertThrows(() => engine.moveTo(controller), RangeError, "cannot follow itself");
});

Deno.test("sent from high up to a place under a roof, it lands first and arrives on the ground", () => {
  const engine = engineWith([slab("roof", 4, 2.6, 0, 4, 0.2, 4)]), goal = at(3, 0, 0);
  const player = engine.createCharacterController(at(0, 6, 0));
  assertEquals(finish(player, engine.moveTo(goal)), "arrived");
  assert(player.getState().feet.distanceTo(goal) < 0.01);
  player.setPosition(at(5, 3.2, 0));
  assertEquals(finish(player, player.followPath([goal])), "blocked");
});

Deno.test("a shove on a trip moves it as it would under input, and the trip goes on", () => {
  const backs = [true, false].map((isOnTrip) => {
    const engine = new PhysicsEngine(), player = engine.createCharacterController();
    const trip = isOnTrip ? engine.moveTo(at(20, 0, 0)) : undefined, input = { right: !isOnTrip };
    for (let i = 0; i < 30; i++) player.update(input, FRAME);
    const { position } = player.getState(), { x } = position;
    player.setVelocity(at(-20, 0, 0));
    for (let i = 0; i < 3; i++) player.update(input, FRAME);
    const back = x - position.x;
    player.setVelocity(at(0, 0, 30));
    if (trip) assertEquals(finish(player, trip), "arrived");
    return back;
  });
  assertAlmostEquals(backs[0], 0.37, 0.005);
  assertAlmostEquals(backs[0], backs[1], 1e-9);
});

Deno.test("a ray hits characters only when asked, and never the one that it starts in", () => {
  const engine = engineWith([box("wall", 8, 0, 1, 4)]);
  const [, target] = [0, 4, 12].map((x) => engine.createCharacterController(at(x, 0.5, 0)));
  const from = at(0, 1, 0), to = at(20, 1, 0), characters = true;
  const out = engine.raycast(from, to, { characters });
  assert(out.character === target);
  assertEquals([out.collided, out.obstacle], [true, null]);
  for (const value of [out.distance, out.point.x, -3.5 * out.normal.x]) {
    assertAlmostEquals(value, 3.5, 1e-9);
  }
  assertEquals([engine.raycast(from, to, { out }).obstacle?.id, out.character], ["wall", null]);
  assertEquals(engine.raycast(at(6, 1, 0), to, { characters }).obstacle?.id, "wall");
  const down = engine.raycast(at(4, 5, 0), at(4, 0, 0), { characters, radius: 0.2 });
  assertAlmostEquals(down.point.y, 2, 1e-9);
  assertEquals([down.normal.y, engine.hasLineOfSight(from, at(6, 1, 0), { characters })], [
    1,
    false,
  ]);
});

Deno.test("killY fires fall once, and walkable points are found through the engine", () => {
  const engine = engineWith([slab("deck", 0, -0.5, 0, 6, 1, 6)], { groundY: null, killY: -5 });
  const player = engine.createCharacterController(at(9, 0.5, 0));
  let falls = 0;
  player.on("fall", () => falls++);
  for (let i = 0; i < 120; i++) player.update({}, FRAME);
  assertEquals(falls, 1);
  assertAlmostEquals(
    engine.getNearestWalkable(at(1, 2, 1), HUMAN)!.distanceTo(at(1, 0.3, 1)),
    0,
    1e-6,
  );
  const point = engine.getRandomWalkable({ from: at(0, 0, 0), ...HUMAN })!;
  assert(Math.max(Math.abs(point.x), Math.abs(point.z)) < 3.3 && Math.abs(point.y - 0.3) < 1e-6);
});

Deno.test("a misspelt option of a trip or a ray warns, and the right ones do not", () => {
  const { engine, player, onDoor } = doorway();
  const warnings = warningsOf(() => {
    engine.moveTo(
      at(4, 0, 0),
      { onDoor, jump: true, sprint: true, within: 1, maxdrop: 1 } as object,
    );
    player.followPath([], { actions: [], onend() {} } as object);
    engine.raycast(at(0, 0, 0), at(1, 0, 0), { characters: false, trigger: true } as object);
  });
  assertEquals(warnings.map((text) => text.match(/"\w+"/g)![1]), [
    '"maxDrop"',
    '"onEnd"',
    '"triggers"',
  ]);
});

Deno.test("among triangles a far closure is seen at once, and a missing bridge before its edge", () => {
  const east = {
    ...hills(),
    id: "east",
    hitbox: new HeightfieldHitbox({
      heights: [0, 0, 0, 0],
      columns: 2,
      rows: 2,
      size: [10, 10],
      center: at(24, 0, 0),
    }),
  };
  const engine = engineWith([hills(), east, slab("bridge", 17, -0.1, 0, 5, 0.2, 3)], {
    groundY: null,
  });
  const player = engine.createCharacterController(at(0, 1, 0), HUMAN);
  const trip = engine.moveTo(at(27, 0, 0)), { path } = trip;
  engine.addObstacle(box("crate", 24, 0, 1, 3));
  for (let i = 0; i < 30; i++) player.update({}, FRAME);
  assert(trip.path !== path && trip.status === "walking");
  engine.removeObstacle("bridge");
  assertEquals([finish(player, trip), player.getState().isGrounded], ["blocked", true]);
});

Deno.test("a trip to a shut door ends before it, also one that opens doors", () => {
  const { engine, player, asked, onDoor } = doorway();
  engine.addObstacle(hills());
  engine.updateObstacle("door", { interactionDistance: 1.5 });
  assertEquals([finish(player, engine.moveTo("door", { onDoor })), asked], ["arrived", []]);
  assertEquals(engine.getNearestInteractable(player.getState().position)?.id, "door");
});

Deno.test("a trip goes round the leaf of a door that was open, but waits at one that is slow", () => {
  const { engine, player, asked, onDoor } = doorway();
  engine.moveObstacle("door", SHUT, -Math.PI / 2, { pivot: at(0, 1, -0.6) });
  player.setPosition(at(-0.5, 0.3, -4));
  assertEquals(finish(player, engine.moveTo(at(2, 0, -4), { onDoor })), "arrived");

  // The wall now has an end to go round, 5 m away.
  engine.addObstacle(box("south", 0, 2.8, 0.2, 4.4));
  engine.moveObstacle("door", SHUT, 0);
  player.setPosition(at(-2, 0.3, 0));
  asked.length = 0;
  const status = finish(player, engine.moveTo(at(2, 0, 0), { onDoor }), (time) => {
    assert(Math.abs(player.getState().feet.z) < 0.01);
    if (time > 8) engine.moveObstacle("door", at(0, 4, 0));
  });
  assertEquals([status, asked], ["arrived", ["door"]]);
});

Deno.test("a path and a trip to a group both end where it can be used", () => {
  const engine = engineWith([
    { ...box("desk", 0, 0, 1, 1), group: "office", interactionDistance: 1 },
    { ...box("lamp", 0, 1, 1, 1), group: "office", interactionDistance: 4 },
  ]);
  const from = at(-9, 0.5, 0);
  engine.createCharacterController(from);
  for (const name of ["office", "lamp"]) {
    const end = engine.planPath(from, name).points.at(-1)!;
    assertEquals(engine.moveTo(name).path.at(-1), end);
    assertEquals(engine.getNearestInteractable(end)?.id, "desk");
  }
});
