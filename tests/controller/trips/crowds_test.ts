import { assert, assertEquals, assertGreater, assertLess } from "@std/assert";
import { mesh, sheet, wall } from "../../meshes/shapes.ts";
import { soak } from "../../support/random.ts";
import { at, FRAME } from "../support.ts";
import { corridor, crossing, doorway, type Journey, travel } from "./crowds.ts";

function assertAllArrived({ statuses, deepest }: ReturnType<typeof travel>, name: string): void {
  assertEquals(statuses.filter((status) => status !== "arrived"), [], name);
  assertLess(deepest, 1e-6, name);
}

Deno.test("twenty from each side of a 1 m door all arrive within 90 s, also in exact symmetry", () => {
  for (let seed = 0; seed <= 10 * soak(); seed++) {
    const journeys = crossing(seed, [1, 1.5, 0.8][seed % 3]), hz = seed % 4 === 0 ? 60 : 30;
    assertAllArrived(travel(doorway(seed % 2 ? 1 : 0.2), journeys, 90, { hz }), `seed ${seed}`);
  }
});

Deno.test("so they do through a door in a mesh", () => {
  const room = mesh("room", [
    ...sheet([-12, 12], 0, [-8, 8]),
    ...wall([0, -8], [0, -0.5], [0, 3]),
    ...wall([0, 0.5], [0, 8], [0, 3]),
  ]);
  assertAllArrived(travel([room], crossing(1, 1.5), 90, { hz: 30, groundY: null }), "mesh");
});

Deno.test("two who meet in a corridor pass at its one bay, whoever has that behind them", () => {
  const ends = [at(-5.5, 0.3, 0), at(5.5, 0.3, 0)];
  for (const bay of [-4, -1, 0, 2, 4]) {
    for (const side of [1, -1]) {
      const outcome = travel(corridor(bay, side), [[ends[0], ends[1]], [ends[1], ends[0]]], 25);
      assertAllArrived(outcome, `bay at ${bay}`);
      assertLess(outcome.miss, 1e-9);
    }
  }
});

Deno.test("two who meet in a closed corridor with no bay give up", () => {
  const journeys: Journey[] = [[at(-3, 0.3, 0), at(5, 0.3, 0)], [at(3, 0.3, 0), at(-3, 0.3, 0)]];
  const [far, , , , ...ends] = corridor(0), [near] = corridor(0, -1);
  const { statuses } = travel([far, { ...near, id: "near" }, ...ends], journeys, 120, { hz: 30 });
  assert(statuses.includes("blocked") && !statuses.includes("walking"), `${statuses}`);
});

Deno.test("forty that are sent to one point settle round it within 30 s", () => {
  const starts = [
    (i: number) => at(12 * Math.cos(i * Math.PI / 20), 0.5, 12 * Math.sin(i * Math.PI / 20)),
    (i: number) => at(10 + (i >> 3) * 1.2, 0.5, i % 8 * 1.2),
  ];
  for (const [profile, radius] of [["human", 0.3], ["default", 0.5]] as const) {
    for (const start of starts) {
      const journeys = Array.from({ length: 40 }, (_, i): Journey => [start(i), at(0, 0, 0)]);
      const outcome = travel([], journeys, 30, { profile });
      assertAllArrived(outcome, profile);
      assertLess(outcome.miss, 20 * radius);
      assertLess(Math.min(...outcome.places.map(({ x, z }) => Math.hypot(x, z))), radius);
    }
  }
});

Deno.test("characters that have arrived let another edge through, and then go back", () => {
  const ring = Array.from({ length: 10 }, (_, i): Journey => {
    const x = Math.cos(i * Math.PI / 5), z = Math.sin(i * Math.PI / 5);
    return [at(2 * x, 0.3, 2 * z), at(1.2 * x, 0.3, 1.2 * z)];
  });
  const { engine, characters, places } = travel([], ring, 5);
  const homes = places.map((place) => place.clone());
  const controller = engine.createCharacterController(at(5, 0.3, 1), { profile: "human" });
  const trip = engine.moveTo(at(0, 0, 0), { controller });
  const moved = () => Math.max(...places.map((place, i) => place.distanceTo(homes[i])));
  let furthest = 0;
  for (let frame = 0; frame < 720; frame++) {
    for (const each of [controller, ...characters]) each.update({}, FRAME);
    furthest = Math.max(furthest, moved());
  }
  assertEquals(trip.status, "arrived");
  assertGreater(furthest, 0.1);
  assertLess(moved(), 1e-6);
});

Deno.test("a character that has arrived in the only door still blocks it", () => {
  const journeys: Journey[] = [[at(-1, 0.3, 0), at(0, 0.3, 0)], [at(-5, 0.3, 0), at(5, 0.3, 0)]];
  const { statuses, places } = travel(doorway(1), journeys, 10);
  assertEquals([statuses, places[0].x], [["arrived", "blocked"], 0]);
});
