import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertGreater,
  assertLess,
  assertLessOrEqual,
} from "@std/assert";
import { obstaclesFromScene, PhysicsEngine } from "../../../../engine/mod.ts";
import { hasData } from "../../../support/data.ts";
import { Random } from "../../../support/random.ts";
import {
  block,
  courtyard,
  group,
  kitPiece,
  merged,
  mesh,
  room,
  stairs,
  terrain,
  THREE,
  type Triple,
} from "../scenes.ts";
import { assertCovers, assertHugs, meshHeightUnder, point } from "../support.ts";

const ignore = !hasData("kit");

/** An engine that holds an imported scene, and a character in it. */
function enter(scene: THREE.Object3D, start: Triple, profile: "default" | "human" = "default") {
  const engine = new PhysicsEngine();
  for (const obstacle of obstaclesFromScene(scene).obstacles) engine.addObstacle(obstacle);
  const player = engine.createCharacterController(point(...start), { profile });
  const state = player.getState();
  /** Sends the character to a point on a surface, and returns the track of its feet. */
  const walkTo = (...goal: Triple): THREE.Vector3[] => {
    const trip = engine.moveTo(point(...goal)), track = [];
    while (trip.status === "walking" && track.length < 3600) {
      player.update({}, 1 / 60);
      track.push(state.feet.clone());
    }
    for (let frame = 0; frame < 30; frame++) player.update({}, 1 / 60);
    assertEquals(trip.status, "arrived", `on the way to ${goal}, at ${[...state.feet]}`);
    assertLess(state.feet.distanceTo(point(...goal)), 0.12, `${[...state.feet]} is not ${goal}`);
    return track;
  };
  return { engine, player, state, walkTo };
}

function nearestApproach(track: THREE.Vector3[], x: number, z: number): number {
  return Math.min(...track.map((at) => Math.hypot(at.x - x, at.z - z)));
}

for (const form of ["of kit pieces", "merged into one mesh"]) {
  Deno.test(`A character tours a courtyard ${form}`, { ignore }, async () => {
    const scene = form === "of kit pieces" ? await courtyard() : merged(await courtyard());
    const { engine, player, state, walkTo } = enter(scene, [6, 0, 18]);
    assertLess(engine.getObstacles().length, 750);

    assertLess(nearestApproach(walkTo(0, 0, 8), 0, 12), 1.2 - 0.5 + 0.1, "through the gate");
    assertGreater(nearestApproach(walkTo(0, 0, -2), 0, 3), 1.5, "round the statue");
    walkTo(4, 0, 0);
    const climb = walkTo(4, 0.75, -8);
    assert(climb.some(({ x, y }) => x > 2 && y > 0.3 && y < 0.6), "up the stairs");
    walkTo(0, 0.75, -8);
    walkTo(-5, 0, -4);
    assertGreater(nearestApproach(walkTo(-5, 0, 4), -5, 0), 1.2, "round the tree");
    walkTo(6, 0, 18);

    const random = new Random(1), heights = new Set<string>();
    const places = Array.from({ length: 120 }, (_, i) => {
      if (i < 60) return [random.range(2, 6), -2 - i / 12];
      return [random.range(-10, 10), random.range(-10, 13)];
    });
    for (const [x, z] of places) {
      player.setPosition(point(x, 5, z));
      for (let frame = 0; frame < 12; frame++) player.update({}, 0.1);
      const { feet } = state, above = feet.clone().setY(feet.y + 1);
      const rim = Array.from({ length: 8 }, (_, side) => {
        const from = point(0.5, 0, 0).applyAxisAngle(point(0, 1, 0), side * Math.PI / 4).add(above);
        return engine.raycast(from, from.clone().setY(0)).point.y;
      });
      if (rim.some((y) => Math.abs(y - feet.y) > 1e-3)) continue;
      assertAlmostEquals(feet.y, meshHeightUnder(scene, above), 0.1, `soles at ${[...feet]}`);
      heights.add(Math.abs(feet.y).toFixed(2));
    }
    for (const top of ["0.00", "0.25", "0.50", "0.75", "4.00"]) assert(heights.has(top), top);
  });
}

Deno.test("Each kit piece is covered closely by few obstacles", { ignore }, async () => {
  const most = {
    block: 1,
    bricks: 15,
    column: 16,
    stairs: 9,
    statue: 50,
    tree: 70,
    wall: 20,
    "stairs-corner": 12,
    "wall-corner": 40,
    "wall-gate": 70,
  };
  for (const [name, count] of Object.entries(most)) {
    const piece = await kitPiece(name), { obstacles } = obstaclesFromScene(piece);
    assertLessOrEqual(obstacles.length, count, name);
    assertCovers(obstacles, piece);
    assertHugs(obstacles, piece);
  }
});

Deno.test("A person walks into a merged room, to a thing by its name", () => {
  const vase = mesh(new THREE.SphereGeometry(0.5, 12, 8), "vase", [-3, 0.5, -3]);
  vase.userData.interactionDistance = 1;
  const { engine, player, state } = enter(group("", merged(room()), vase), [-8, 0, -8], "human");
  const trip = engine.moveTo("vase");
  for (let frame = 0; frame < 1500; frame++) player.update({}, 1 / 60);
  assertEquals([trip.status, engine.getNearestInteractable(state.position)?.name], [
    "arrived",
    "vase",
  ]);
});

Deno.test("A person climbs straight and winding stairs, and comes down again", () => {
  const straight = enter(mesh(stairs(12, 0.17, 0.28).rotateY(Math.PI)), [3, 0, 3], "human");
  straight.walkTo(-4.2, 2.04, -1);
  straight.walkTo(3, 0, 3);
  const steps = Array.from(
    { length: 12 },
    (_, i) =>
      mesh(block([0, 0.18 * i, -0.5], [2.5, 0.18 * (i + 1), 0.5]).rotateY(i * Math.PI / 11)),
  );
  const winding = enter(merged(group("", ...steps)), [2, 0, 4], "human");
  winding.walkTo(-1.8, 2.16, 0);
  winding.walkTo(2, 0, 4);
});

Deno.test("A character walks up a leaning plank, and across uneven ground", () => {
  const plank = mesh(block([0, -0.2, -1], [10, 0, 1]).rotateZ(Math.asin(0.3)));
  enter(group("", plank, mesh(block([9.54, 0, -2], [13, 3, 2]))), [-3, 0, 2]).walkTo(12, 3, 0);
  const ground = mesh(terrain(16, 24)), { engine, player, state } = enter(ground, [-6, 5, -6]);
  for (let frame = 0; frame < 60; frame++) player.update({}, 1 / 60);
  const trip = engine.moveTo(point(6, meshHeightUnder(ground, point(6, 9, 6)), 6));
  for (let frame = 0; frame < 600; frame++) player.update({}, 1 / 60);
  assertEquals(trip.status, "arrived");
  assertLess(Math.hypot(state.feet.x - 6, state.feet.z - 6), 0.1);
});

Deno.test("A hill is climbed only if it is gentler than maxSlope", () => {
  const heightReached = (degrees: number): number => {
    const foot = 1 + 3 / Math.tan(degrees * Math.PI / 180);
    const { player, state } = enter(
      mesh(new THREE.CylinderGeometry(1, foot, 3, 24), "", [0, 1.5, 0]),
      [0, 0, 8],
    );
    let highest = 0;
    for (let frame = 0; frame < 180; frame++) {
      player.update({ forward: true }, 1 / 60);
      highest = Math.max(highest, state.feet.y);
    }
    return highest;
  };
  assertAlmostEquals(heightReached(35), 3, 0.1);
  assertLess(heightReached(55), 0.3);
});
