// Scenes with many characters on trips.

import type { CharacterController, ProfileName, Trip } from "../../../controller/mod.ts";
import { PhysicsEngine } from "../../../engine/mod.ts";
import type { Obstacle } from "../../../grid/mod.ts";
import type { Point3 } from "../../../hitboxes/mod.ts";
import { Random } from "../../support/random.ts";
import { at, block } from "../support.ts";

export type Journey = [from: Point3, to: Point3];

/** A wall along z with a door 1 m wide in its middle. */
export function doorway(thickness: number = 0.2): Obstacle[] {
  const x: [number, number] = [-thickness / 2, thickness / 2];
  return [block("north", x, [0, 3], [-50, -0.5]), block("south", x, [0, 3], [0.5, 50])];
}

/** Twenty from each side to the other, made in turns. Seed 0 is exactly symmetric. */
export function crossing(seed: number, spacing: number = 1): Journey[] {
  const random = new Random(seed), jitter = () => seed === 0 ? 0 : random.range(-0.09, 0.09);
  const place = (side: number, i: number) =>
    at(side * (3 + spacing * (i >> 2)) + jitter(), 0.3, spacing * (i % 4 - 1.5) + jitter());
  return Array.from({ length: 40 }, (_, i) => {
    const side = i % 2 === 0 ? -1 : 1;
    return [place(side, i >> 1), place(-side, (i >> 1) * (seed % 2 === 0 ? 1 : 7) % 20)];
  });
}

/** A corridor 1 m wide from x = −6 to 6, closed at both ends, with a bay on one side. */
export function corridor(bayX: number, side: number = 1): Obstacle[] {
  const wall = (id: string, x: [number, number], from: number, to: number) =>
    block(id, x, [0, 3], side > 0 ? [from, to] : [-to, -from]);
  return [
    wall("far", [-7, 7], -1, -0.5),
    wall("west", [-7, bayX - 0.5], 0.5, 2),
    wall("east", [bayX + 0.5, 7], 0.5, 2),
    wall("bay", [bayX - 0.5, bayX + 0.5], 1.3, 2),
    wall("west end", [-7, -6], -0.5, 0.5),
    wall("east end", [6, 7], -0.5, 0.5),
  ];
}

/** Sends everyone off, and plays until all trips have ended or the time is up. */
export function travel(
  obstacles: Obstacle[],
  journeys: Journey[],
  seconds: number,
  { profile = "human" as ProfileName, hz = 60, groundY = 0 as number | null } = {},
) {
  const engine = new PhysicsEngine({ groundY });
  for (const obstacle of obstacles) engine.addObstacle(obstacle);
  const characters: CharacterController[] = journeys.map(([from]) => {
    return engine.createCharacterController(from, { profile });
  });
  const trips: Trip[] = characters.map((controller, i) =>
    engine.moveTo(journeys[i][1], { controller })
  );
  const places = characters.map((character) => character.getState().position);
  const last = places.map((place) => place.clone()), { radius } = characters[0].profile.character;
  let time = 0, deepest = 0, fastest = 0, walked = 0;
  for (; time < seconds && trips.some(({ status }) => status === "walking"); time += 1 / hz) {
    for (const character of characters) character.update({}, 1 / hz);
    places.forEach((place, i) => {
      for (let j = 0; j < i; j++) {
        deepest = Math.max(deepest, 2 * radius - place.distanceTo(places[j]));
      }
      fastest = Math.max(fastest, hz * place.distanceTo(last[i]));
      walked += place.distanceTo(last[i]) / places.length;
      last[i].copy(place);
    });
  }
  return {
    engine,
    characters,
    places,
    time,
    statuses: trips.map(({ status }) => status),
    /** The deepest overlap of two, the highest speed and the mean way walked. */
    deepest,
    fastest,
    walked,
    /** How far from its goal the furthest one has ended. */
    miss: Math.max(
      ...places.map(({ x, z }, i) => Math.hypot(x - journeys[i][1].x, z - journeys[i][1].z)),
    ),
  };
}
