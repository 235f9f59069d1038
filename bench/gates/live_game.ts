// A hundred characters who wander a real town for a minute, while a door opens and shuts.

import { BoxHitbox } from "../../hitboxes/mod.ts";
import type { Trip } from "../../controller/mod.ts";
import { PhysicsEngine } from "../../engine/mod.ts";
import { hasLevels } from "../../tests/support/levels.ts";
import type { Gate } from "../support/gates.ts";
import { HUMAN, loadPathLevel, type PathLevel } from "../support/level_paths.ts";

/** The value that docs/trips.md gives. */
const PLANNING_BUDGET = 600;
const FRAMES = 3600, WARM_UP = 300, FRAME = 1 / 60;
/** The game is the same each time, so a frame's best time leaves out the machine's own pauses. */
const ROUNDS = 2;

/** Each frame's milliseconds, and for each trip the frames that it waited for its first path. */
function play({ obstacles, routes }: PathLevel): { times: number[]; waits: number[] } {
  const engine = new PhysicsEngine({ groundY: null, planningBudget: PLANNING_BUDGET });
  for (const obstacle of obstacles) engine.addObstacle(obstacle);
  // The door stands at the middle waypoint of a route, where the traffic is.
  const { points } = engine.planPath(routes[0].from, routes[0].to, HUMAN);
  const shut = points[points.length >> 1].clone();
  shut.y += 0.7;
  const hitbox = new BoxHitbox({ center: shut, size: [1.2, 2, 0.1] });
  engine.addObstacle({ id: "door", type: "dynamic", hitbox, door: true });
  engine.prepare(HUMAN);

  const walkers = routes.map(({ from }, i) => ({
    controller: engine.createCharacterController({ ...from, y: from.y + 0.3 }, HUMAN),
    trip: undefined as Trip | undefined,
    stop: i,
    waited: -1,
  }));
  const times: number[] = [], waits: number[] = [], door = shut.clone(), onDoor = () => {};
  for (let frame = 0; frame < FRAMES; frame++) {
    const start = performance.now();
    door.y = shut.y + 1.2 * (1 - Math.cos(frame * FRAME * 2));
    engine.moveObstacle("door", door);
    for (const walker of walkers) {
      const { controller } = walker;
      if (walker.trip?.status !== "walking") {
        const { to } = routes[walker.stop++ % routes.length];
        walker.trip = engine.moveTo(to, { controller, onDoor, partial: true });
        walker.waited = 0;
      }
      controller.update({}, FRAME);
      if (walker.waited < 0) continue;
      if (walker.trip.isPlanning) walker.waited++;
      else {
        waits.push(walker.waited);
        walker.waited = -1;
      }
    }
    times.push(performance.now() - start);
  }
  return { times, waits };
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

let figures: Promise<{ worst: number; wait: number }> | undefined;

async function measure(): Promise<{ worst: number; wait: number }> {
  const level = await loadPathLevel("zdm2.glb");
  const rounds = Array.from({ length: ROUNDS }, () => play(level)), [{ times, waits }] = rounds;
  const best = times.map((_, i) => Math.min(...rounds.map(({ times }) => times[i]))).slice(WARM_UP);
  console.log(
    `         ${waits.length} trips; the median frame takes ${median(best).toFixed(2)} ms, and ` +
      `the worst of the last round alone ${
        Math.max(...rounds.at(-1)!.times.slice(WARM_UP)).toFixed(1)
      } ms`,
  );
  return { worst: Math.max(...best), wait: median(waits) };
}

export const GATES: Gate[] = !hasLevels ? [] : [
  {
    name: "100 characters on trips in zdm2.glb: the worst frame",
    unit: "ms",
    limit: 8,
    measure: async () => (await (figures ??= measure())).worst,
  },
  {
    name: "100 characters on trips in zdm2.glb: the median wait for a path",
    unit: "frames",
    limit: 6,
    measure: async () => (await (figures ??= measure())).wait,
  },
];
