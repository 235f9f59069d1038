// The part of `deno task start` that imports a 3D level, and sends a person across it.

import type { Object3D, Vector3 } from "../../core/three.ts";
import { importScene, PhysicsEngine, type SceneImportNote } from "../../engine/mod.ts";
import { longRoute, PERSON, type Route } from "./routes.ts";

const FRAME = 1 / 60;

/** A walk is given up after a minute, and this many seconds more for each metre. */
const SECONDS_PER_METRE = 3;

/** The most lines that are shown of each part of the import's report. */
const MOST_NOTES = 5;

export function showLine(label: string, text: string): void {
  console.log(label.padEnd(17) + text);
}

export function millisecondsSince(start: number): string {
  return `${(performance.now() - start).toFixed(1)} ms`;
}

function timed<T>(work: () => T): [result: T, took: string] {
  const start = performance.now();
  return [work(), millisecondsSince(start)];
}

function showNotes(label: string, notes: readonly SceneImportNote[]): void {
  for (const { name, reason } of notes.slice(0, MOST_NOTES)) showLine(label, `${name}: ${reason}`);
  if (notes.length > MOST_NOTES) showLine(label, `and ${notes.length - MOST_NOTES} more`);
}

function showPoint(point: Readonly<Vector3>): string {
  return `(${point.toArray().map((value) => value.toFixed(1)).join(", ")})`;
}

/** Walks a route with the real controller, and returns whether it ended at the goal. */
function showWalk(engine: PhysicsEngine, { from, to }: Route): boolean {
  const player = engine.createCharacterController(from, PERSON), { position } = player.getState();
  const [trip, planning] = timed(() => engine.moveTo(to));
  const planned = trip.path.reduce(
    (sum, point, i) => sum + point.distanceTo(trip.path[i - 1] ?? from),
    0,
  );
  showLine("planning", `${planning} for ${planned.toFixed(1)} m by ${trip.path.length} waypoints`);

  const mostSteps = (60 + SECONDS_PER_METRE * planned) / FRAME, start = performance.now();
  let steps = 0;
  for (; trip.status === "walking" && steps < mostSteps; steps++) player.update({}, FRAME);
  const each = 1000 * (performance.now() - start) / Math.max(1, steps);
  showLine("walking", `${each.toFixed(1)} µs a step over ${steps} steps, warm-up included`);

  const isThere = Math.hypot(position.x - to.x, position.z - to.z) < 0.3 &&
    Math.abs(position.y - to.y) < 0.5;
  const hasArrived = trip.status === "arrived" && isThere;
  const stop = `did not arrive: the trip is "${trip.status}" at ${showPoint(position)}`;
  showLine("outcome", hasArrived ? "arrived" : stop);
  return hasArrived;
}

/**
 * Imports a level, prepares it and walks a route, printing what each stage took. Without `route` it
 * picks a long one. Returns whether the character arrived.
 */
export function showModelWalk(level: Object3D, name: string, route?: Route): boolean {
  const engine = new PhysicsEngine({ groundY: null });
  const [{ obstacles, report }, importing] = timed(() => {
    const result = importScene(level, { groundY: null });
    for (const obstacle of result.obstacles) engine.addObstacle(obstacle);
    return result;
  });
  const triangles = report.triangles.toLocaleString("en-US"), count = obstacles.length;
  const made = `${count.toLocaleString("en-US")} obstacle${count === 1 ? "" : "s"}`;
  showLine("importing", `${importing} for ${triangles} triangles in ${made}`);
  showNotes("skipped", report.skipped);
  showNotes("warning", report.warnings);
  showLine("preparing", timed(() => engine.prepare(PERSON))[1]);

  const [chosen, choosing] = timed(() => route ?? longRoute(engine, obstacles));
  if (!chosen) {
    console.error(
      `${name} has no floor that a person 1.8 m tall can walk a metre on. ` +
        "It must have Y up and be in metres; --scale multiplies its size",
    );
    return false;
  }
  const ends = `${showPoint(chosen.from)} to ${showPoint(chosen.to)}`;
  showLine("route", route ? ends : `${ends}, picked in ${choosing}`);
  return showWalk(engine, chosen);
}
