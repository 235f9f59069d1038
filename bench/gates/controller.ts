import type { Gate } from "../support/gates.ts";
import { allocatedBytes } from "../support/memory.ts";
import { OBSTACLE_COUNTS, scatter } from "../support/scatter.ts";
import { sidleSpawner, Stroll } from "../support/walkers.ts";

export const GATES: Gate[] = [
  ...OBSTACLE_COUNTS.flatMap((count) => {
    const work = {
      file: "controller_bench.ts",
      group: `1,000 character steps, ${count} obstacles`,
    };
    return [{ ...work, peer: "jolt", faster: 10 }, { ...work, peer: "rapier", faster: 25 }];
  }),
  ...[false, true].map((solid) => ({
    name: `Garbage from 1,000 steps of ${solid ? "solid " : ""}characters among 3,000 obstacles`,
    unit: "bytes",
    limit: 256,
    measure() {
      const solids = scatter(3000), stroll = new Stroll(solids, sidleSpawner(solids, solid), 1000);
      return allocatedBytes(() => stroll.frame());
    },
  })),
];
