// Trips that jump and climb while the game goes on round them.

import { assertEquals, assertLess } from "@std/assert";
import type { CharacterController, Trip } from "../../controller/mod.ts";
import {
  importScene,
  type PhysicsEngine,
  restoreEngine,
  snapshotEngine,
} from "../../engine/mod.ts";
import type { Obstacle } from "../../grid/mod.ts";
import { at, block, FRAME } from "../controller/support.ts";
import { hasLevels, loadModel } from "../support/levels.ts";
import { Random } from "../support/random.ts";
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

/** Sends eight from the two ends of a level to the other, and plays until their trips have ended. */
function cross(level: Obstacle[], profile: "human" | "default", seed: number, ways: object = WAYS) {
  const engine = engineWith(level, { groundY: null }), random = new Random(seed);
  const trips = Array.from({ length: 8 }, (_, i) => {
    const x = (i % 2 ? -1 : 1) * (5 + 2 * (i >> 2) + random.range(0, 1)), z = 1.5 * (i % 4 - 1.5);
    const controller = engine.createCharacterController(at(x, 0.5, z), { profile });
    return engine.moveTo(at(-1.3 * x, 0, z), { ...ways, controller });
  });
  return play(engine, trips).statuses;
}

Deno.test("a crowd that jumps a gap from both sides loses nobody", () => {
  for (const profile of ["human", "default"] as const) {
    for (let seed = 0; seed < 3; seed++) assertEquals(cross(gap(), profile, seed), ["arrived"]);
  }
});

Deno.test("a crowd that meets on a bridge with no railings loses nobody", () => {
  const level = [
    block("west", [-15, -4], [-1, 0], [-5, 5]),
    block("bridge", [-4, 4], [-1, 0], [-0.7, 0.7]),
    block("east", [4, 15], [-1, 0], [-5, 5]),
  ];
  for (let seed = 0; seed < 4; seed++) {
    assertEquals(cross(level, "default", seed, {}), ["arrived"], `seed ${seed}`);
  }
});

Deno.test("a jump waits while someone stands where it would land", () => {
  const engine = engineWith(gap(), { groundY: null });
  const other = engine.createCharacterController(at(1.6, 0.3, 0), HUMAN);
  const controller = engine.createCharacterController(at(-3, 0.3, 0), HUMAN);
  const trip = engine.moveTo(at(8, 0, 0), { ...WAYS, controller });
  const { statuses } = play(engine, [trip], (frame) => {
    if (frame !== 300) return;
    assertEquals(controller.getState().feet.y, 0);
    other.dispose();
  });
  assertEquals([statuses, engine.getCharacters().length], [["arrived"], 1]);
});

Deno.test("a character on a post that is too small to plan on drops off it, if it may", () => {
  const engine = engineWith([block("post", [0.02, 0.04], [0, 1], [0.02, 0.04])]);
  const player = engine.createCharacterController(at(0.25, 1.3, 0), HUMAN), goal = at(5, 0, 2);
  assertEquals(player.getState().groundObstacle?.id, "post");
  assertEquals(
    engine.planPath(player.getState().position, goal, { ...HUMAN, maxDrop: 0.9 }).status,
    "unreachable",
  );
  assertEquals(finish(player, engine.moveTo(goal, { maxDrop: 2 })), "arrived");
});

Deno.test({
  name: "a character that brushes a steep face of a real level has a way on",
  ignore: !hasLevels,
  async fn() {
    const { obstacles } = importScene(await loadModel("nav_test.obj"), { groundY: null });
    const engine = engineWith(obstacles, { groundY: null });
    const from = at(37.893735263973184, 0.5774792125846255, 5.357457812294114);
    assertEquals(engine.planPath(from, at(36.2, -0.1, 6), HUMAN).status, "found");
  },
});
