import { TileGrid } from "../../pathfinding/tiles/mod.ts";
import type { Gate } from "../support/gates.ts";
import { allocatedBytes } from "../support/memory.ts";
import { pillarMap, TILE_MAPS } from "../support/tile_maps.ts";

export const GATES: Gate[] = [
  ...Object.keys(TILE_MAPS).map((kind) => ({
    file: "tiles_bench.ts",
    group: `20 median tile paths, ${kind}`,
    peer: "easystarjs",
    faster: 20,
  })),
  {
    name: "Garbage from updating a flow field and steering 1,000 chasers",
    unit: "bytes",
    limit: 256,
    measure() {
      const goal = { x: 50.5, y: 50.5 }, out = { x: 0, y: 0 };
      const field = new TileGrid(pillarMap(100)).flowField(goal);
      return allocatedBytes(() => {
        field.update(goal);
        for (let i = 0; i < 1000; i++) field.directionAt(i % 97 + 0.3, i * 0.0999, out);
      });
    },
  },
];
