import { assertEquals, assertStrictEquals } from "@std/assert";
import type { Trip } from "../../../controller/mod.ts";
import { PhysicsEngine, restoreEngine, snapshotEngine } from "../../../engine/mod.ts";
import { at, block, FRAME } from "../../controller/support.ts";
import { crossing, doorway } from "../../controller/trips/crowds.ts";

function run(engine: PhysicsEngine, frames: number): void {
  for (let frame = 0; frame < frames; frame++) {
    for (const character of engine.getCharacters()) character.update({}, FRAME);
  }
}

Deno.test("a trip that has ended since walks again, and one begun since is dropped in silence", () => {
  for (const asBytes of [false, true]) {
    const engine = new PhysicsEngine(), ends: string[] = [];
    engine.createCharacterController();
    const first = engine.moveTo(at(3, 0, 0), { onEnd: (status) => ends.push(`first ${status}`) });
    run(engine, 5);
    const snapshot = snapshotEngine(engine), from = asBytes ? snapshot.toBytes() : snapshot;
    run(engine, 60);
    const second = engine.moveTo(at(-3, 0, 0), { onEnd: () => ends.push("second") });
    restoreEngine(engine, from);
    assertEquals([first.status, second.status], ["walking", "cancelled"]);
    run(engine, 60);
    assertEquals(ends, ["first arrived", "first arrived"]);
  }
});

Deno.test("a trip that waits for onLink gets a new done from bytes, and keeps its old one in memory", () => {
  const setUp = () => {
    const engine = new PhysicsEngine();
    engine.addObstacle(block("tower", [8, 12], [0, 6], [-2, 2]));
    engine.addLink({ id: "up", kind: "lift", from: at(7, 0, 0), to: at(9, 6, 0) });
    return { engine, guest: engine.createCharacterController(), dones: [] as (() => void)[] };
  };
  const first = setUp(), second = setUp();
  const trips: Trip[] = [
    first.engine.moveTo(at(11, 6, 0), { onLink: (_, done) => first.dones.push(done) }),
  ];
  run(first.engine, 120);
  const snapshot = snapshotEngine(first.engine);
  first.dones[0]();
  restoreEngine(first.engine, snapshot);
  restoreEngine(second.engine, snapshot.toBytes(), {
    onTrip(trip, controller) {
      assertStrictEquals(controller, second.guest);
      trips.push(trip);
      return { onLink: (_, done) => second.dones.push(done) };
    },
  });
  for (const { engine, guest, dones } of [first, second]) {
    run(engine, 2);
    assertEquals(dones.length, 1);
    guest.setPosition(at(9, 6.5, 0));
    dones[0]();
    run(engine, 60);
  }
  assertEquals(trips.map(({ status }) => status), ["arrived", "arrived"]);
});

Deno.test("crowds at a door go on from bytes as if never saved, and set-up's trips keep their handles", () => {
  const setUp = () => {
    const engine = new PhysicsEngine();
    for (const wall of doorway()) engine.addObstacle(wall);
    const trips = crossing(1).slice(0, 16).map(([from, to]) => {
      return engine.moveTo(to, {
        controller: engine.createCharacterController(from, { profile: "human" }),
      });
    });
    return { engine, trips };
  };
  const whole = setUp();
  let resumed = setUp();
  for (let stretch = 0; stretch < 12; stretch++) {
    const bytes = snapshotEngine(resumed.engine).toBytes();
    restoreEngine((resumed = setUp()).engine, bytes);
    const walking = resumed.trips.map(({ status }) => status === "walking");
    assertEquals(walking, whole.trips.map(({ status }) => status === "walking"));
    for (const { engine } of [whole, resumed]) run(engine, 97);
    const [a, b] = [whole, resumed].map(({ engine }) => {
      return engine.getCharacters().map((character) => character.getState().position.toArray());
    });
    assertEquals(b, a);
  }
});

Deno.test("a trip that is still planning under a budget goes on after a restore", () => {
  const engine = new PhysicsEngine({ planningBudget: 20 }),
    fresh = new PhysicsEngine({ planningBudget: 20 });
  for (const each of [engine, fresh]) doorway().forEach((wall) => each.addObstacle(wall));
  engine.createCharacterController(at(-4, 0.3, 3), { profile: "human" });
  const trips = [engine.moveTo(at(4, 0, 3))], snapshot = snapshotEngine(engine);
  run(engine, 3);
  restoreEngine(engine, snapshot);
  restoreEngine(fresh, snapshot, { onTrip: (trip) => void trips.push(trip) });
  assertEquals(trips.map(({ isPlanning }) => isPlanning), [true, true]);
  for (const each of [engine, fresh]) run(each, 600);
  assertEquals(trips.map(({ status }) => status), ["arrived", "arrived"]);
});

Deno.test("a restore to after a trip's end gives it the status that it had then", () => {
  const engine = new PhysicsEngine(), player = engine.createCharacterController();
  const trip = engine.moveTo({ x: 3, y: 0, z: 0 }), early = snapshotEngine(engine);
  for (let frame = 0; frame < 8; frame++) player.update({}, 0.25);
  const late = snapshotEngine(engine);
  const statuses = [early, late, early, early, late].map((snapshot) => {
    restoreEngine(engine, snapshot);
    return trip.status;
  });
  assertEquals(statuses, ["walking", "arrived", "walking", "walking", "arrived"]);
});
