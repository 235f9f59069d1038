import { assertAlmostEquals, assertGreater, assertLess } from "@std/assert";
import { rapierCast, rapierWorld } from "../../bench/peers/rapier3d.ts";
import { distanceBetween, firstOverlap, gap, toward } from "../hitboxes/brute_force.ts";
import { randomRadius, randomSolid } from "../hitboxes/solids.ts";
import { Random } from "../support/random.ts";
import { obstaclesOf, randomCast, worldWith } from "./support.ts";

// Rapier iterates toward a contact in single precision, so on a shallow approach or a near miss it
// reports a hit while the shapes are still a little apart. Brute force judges each difference.
Deno.test("10,000 rays and swept probes agree with Rapier 3D to 1 mm, but for its early stops", () => {
  const random = new Random(21),
    solids = Array.from({ length: 150 }, () => randomSolid(random, 25));
  const { detector } = worldWith(obstaclesOf(solids)), world = rapierWorld(solids, "exact");
  let hits = 0, differences = 0;
  for (let round = 0; round < 10_000; round++) {
    const [from, to] = randomCast(random, 26), radius = randomRadius(random);
    const { collided, distance } = detector.raycast(from, to, radius);
    const ours = collided ? distance : Infinity,
      theirs = rapierCast(world, radius, "exact")(from, to);
    if (collided) hits++;
    if (ours === theirs || Math.abs(ours - theirs) <= 1e-3) continue;

    differences++;
    const label = `cast ${round}: Sidle ${ours}, Rapier ${theirs}`;
    const truth = Math.min(...solids.map((solid) => firstOverlap(solid, from, to, radius)));
    assertAlmostEquals(ours, truth, 1e-6, label);
    assertLess(theirs, Math.min(ours, distanceBetween(from, to)), label);
    const room = Math.min(...solids.map((solid) => gap(solid, toward(from, to, theirs), radius)));
    assertGreater(room, 0, label);
    assertLess(room, 5e-3, label);
  }
  world.free();
  assertGreater(hits, 5000);
  assertLess(differences, 30);
});
