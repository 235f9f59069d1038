// Trips that jump and climb while the game goes on round them.

import { assertEquals, assertLess } from "@std/assert";
import type { CharacterController, Trip } from "../../controller/mod.ts";
import { type PhysicsEngine, restoreEngine, snapshotEngine } from "../../engine/mod.ts";
import type { Obstacle } from "../../grid/mod.ts";
import { at, block, FRAME } from "../controller/support.ts";
import { engineWith, finish } from "./support.ts";

const HUMAN = { profile: "human" } as const, WAYS = { jump: true, sprint: true, climb: true };

function gap(): Obstacle[] {
  return [block("west", [-10, 0], [-1, 0], [-3, 3]), block("east", [1.5, 12], [-1, 0], [-3, 3])];
}

function tower(height: number): Obstacle[] {
  return [
    block("yard", [-20, 8], [-1, 0], [-4, 4]),
    block("tower", [0, 8], [0, height], [-4, 4]),
    { ...block("ladder", [-0.2, 0], [0, height], [-0.4, 0.4]), type: "trigger", climbable: true },
  ];
}

/** Plays until the trips have ended. Returns how they have, and the speed of the hardest landing. */
function play(engine: PhysicsEngine, trips: Trip[], before?: (frame: number) => void) {
  let hardest = 0;
  const characters = engine.getCharacters();
  for (const each of characters) each.on("land", ({ speed }) => hardest = Math.max(hardest, speed));
  for (let frame = 0; frame < 3600 && trips.some(({ status }) => status === "walking"); frame++) {
    before?.(frame);
    for (const each of characters) each.update({}, FRAME);
  }
  return { statuses: [...new Set(trips.map(({ status }) => status))], hardest };
}

Deno.test("a character that is sent again and again finishes each jump and each climb", () => {
  for (const planningBudget of [Infinity, 600]) {
    for (const interval of [1, 7, 30]) {
      for (const [level, goal] of [[gap(), at(8, 0, 0)], [tower(5), at(4, 5, 0)]] as const) {
        const engine = engineWith(level, { groundY: null, planningBudget });
        const player = engine.createCharacterController(at(-3, 0.3, 0), HUMAN);
        const trips = [engine.moveTo(goal, WAYS)];
        const { statuses } = play(engine, trips, (frame) => {
          if (frame % interval === 0) trips[0] = engine.moveTo(goal, WAYS);
        });
        assertEquals(statuses, ["arrived"], `every ${interval} frames to a height of ${goal.y}`);
        assertLess(player.getState().feet.distanceTo(goal), 1e-6);
      }
    }
  }
});

Deno.test("a trip that begins on a ladder climbs off it, plans there, and survives bytes", () => {
  for (const goal of [at(-4, 0, 0), at(4, 5, 0)]) {
    const [first, engine] = [0, 1].map(() => engineWith(tower(5), { groundY: null }));
    const player = first.createCharacterController(at(-1, 0.3, 0.2), HUMAN);
    for (let frame = 0; frame < 100; frame++) player.update({ right: true }, FRAME);
    const trip = first.moveTo(goal, WAYS), trips: Trip[] = [];
    assertEquals([player.getState().isClimbing, trip.isPlanning], [true, true]);
    restoreEngine(engine, snapshotEngine(first).toBytes(), { onTrip: (t) => void trips.push(t) });
    assertEquals(play(engine, trips), { statuses: ["arrived"], hardest: 0 });
    assertEquals([finish(player, trip), trip.isPlanning], ["arrived", false]);
    assertEquals(snapshotEngine(engine).hash(), snapshotEngine(first).hash());
  }
});

Deno.test("those who go up and down one ladder take turns, and nobody falls", () => {
  for (const count of [2, 4, 10]) {
    const engine = engineWith(tower(5), { groundY: null });
    const trips = Array.from({ length: count }, (_, i) => {
      const ends = [at(-3 - (i >> 2), 0.3, i % 4 - 1.5), at(4 + (i >> 2), 5.3, i % 4 - 1.5)];
      const controller = engine.createCharacterController(ends[i % 2], HUMAN);
      return engine.moveTo(ends[1 - i % 2], { climb: true, controller });
    });
    assertEquals(play(engine, trips), { statuses: ["arrived"], hardest: 0 }, `${count} of them`);
  }
});

Deno.test("a climber whose landing is taken climbs back down, and gives up", () => {
  const engine = engineWith(tower(5), { groundY: null });
  engine.createCharacterController(at(0.3, 5.3, 0), HUMAN);
  const controller = engine.createCharacterController(at(-3, 0.3, 0), HUMAN);
  const trip = engine.moveTo(at(4, 5, 0), { climb: true, controller });
  assertEquals(play(engine, [trip]), { statuses: ["blocked"], hardest: 0 });
  assertEquals(controller.getState().feet.y, 0);
});

Deno.test("a character follows another up a tall ladder", () => {
  const engine = engineWith(tower(20), { groundY: null });
  const [leader, follower] = [-3, -8].map((x): CharacterController =>
    engine.createCharacterController(at(x, 0.3, 0), HUMAN)
  );
  engine.moveTo(at(6, 20, 0), { climb: true, controller: leader });
  const trip = engine.moveTo(leader, { climb: true, controller: follower });
  assertEquals(play(engine, [trip]).statuses, ["arrived"]);
  assertEquals(follower.getState().feet.y, 20);
});
