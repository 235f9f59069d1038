// Queries and moves beside check2d, Rapier 3D and rbush. A query benchmark times 1,000 queries.

import { obstaclesOf, worldWith } from "../tests/grid/support.ts";
import { firstOverlap, type Solid } from "../tests/hitboxes/brute_force.ts";
import { check2dDepth } from "./peers/check2d.ts";
import { rapierCast, rapierWorld } from "./peers/rapier3d.ts";
import { BoundsTree } from "./peers/rbush.ts";
import { OBSTACLE_COUNTS, orbits, scatter, scatterCasts } from "./support/scatter.ts";

const casts = scatterCasts();

function benchOverlaps(solids: Solid[]): void {
  const group = `checkCollision, ${solids.length} obstacles`;
  const { detector } = worldWith(obstaclesOf(solids)), depthAt = check2dDepth(solids, 0.5);
  for (const { from } of casts) {
    const ours = detector.checkCollision(from).penetration, theirs = depthAt(from);
    // check2d does not find the shortest way out for a centre that is inside a box.
    if (Math.abs(ours - theirs) < 1e-6 || (ours > 0.5 && theirs > 0)) continue;
    throw new Error(`${group}: Sidle's depth is ${ours}, check2d's ${theirs}`);
  }
  Deno.bench("sidle", { group, baseline: true }, () => {
    for (const { from } of casts) detector.checkCollision(from);
  });
  Deno.bench("check2d", { group }, () => {
    for (const { from } of casts) depthAt(from);
  });
}

function benchCasts(name: string, solids: Solid[], radius: number): void {
  const group = `${name}, ${solids.length} obstacles`;
  const { detector } = worldWith(obstaclesOf(solids));
  const cast = rapierCast(rapierWorld(solids, "fast"), radius, "fast");
  // Rapier stops early on a shallow approach. There brute force must side with Sidle.
  const disputed = casts.filter(({ from, to }) =>
    Math.abs(detector.raycast(from, to, radius).distance - Math.min(10, cast(from, to))) > 1e-3
  );
  if (disputed.length > 50) throw new Error(`${group}: ${disputed.length} casts differ`);
  for (const { from, to } of disputed) {
    const ours = detector.raycast(from, to, radius).distance;
    const truth = Math.min(10, ...solids.map((solid) => firstOverlap(solid, from, to, radius)));
    if (Math.abs(ours - truth) > 1e-6) throw new Error(`${group}: ${ours} should be ${truth}`);
  }
  Deno.bench("sidle", { group, baseline: true }, () => {
    for (const { from, to } of casts) detector.raycast(from, to, radius);
  });
  Deno.bench("rapier", { group }, () => {
    for (const { from, to } of casts) cast(from, to);
  });
}

function benchMoves(solids: Solid[]): void {
  const group = `move a tenth, ${solids.length} obstacles`;
  const obstacles = obstaclesOf(solids), ids = obstacles.map(({ id }) => id);
  const { grid } = worldWith(obstacles.map((obstacle) => ({ ...obstacle, type: "dynamic" })));
  const tree = new BoundsTree(obstacles.map(({ hitbox }) => hitbox.getBounds()));
  const moveOurs = orbits(solids, (index, center) => grid.moveObstacle(ids[index], center));
  const moveTheirs = orbits(solids, (index, center) => tree.move(index, center));
  for (let frame = 0; frame < 40; frame++) {
    moveOurs();
    moveTheirs();
  }
  grid.getAllObstacles().forEach((obstacle, index) => {
    const { center } = obstacle.hitbox;
    if (tree.at(center).includes(index) && grid.getNearbyObstacles(center, 0).includes(obstacle)) {
      return;
    }
    throw new Error(`${group}: obstacle ${index} is not where it was moved`);
  });
  Deno.bench("sidle", { group, baseline: true }, () => moveOurs());
  Deno.bench("rbush", { group }, () => moveTheirs());
}

for (const count of OBSTACLE_COUNTS) {
  const solids = scatter(count);
  benchOverlaps(solids);
  benchCasts("ray", solids, 0);
  benchCasts("swept circle", solids, 0.5);
  benchMoves(solids);
}
