import { JumpGraph } from "../../platformer/paths/mod.ts";
import { Random } from "../../tests/support/random.ts";
import type { Gate } from "../support/gates.ts";
import { hasRooms, HERO, loadRooms, mapOf, START } from "../support/ldtk_rooms.ts";

const PATHS = 3000;

export const GATES: Gate[] = !hasRooms ? [] : [
  {
    // The first graph of the process, as a game has it, so the time includes warming up the code.
    name: "A whole JumpGraph of LDtk's four platformer rooms, from cold",
    unit: "ms",
    limit: 500,
    async measure() {
      const map = mapOf(await loadRooms()), start = performance.now();
      const floors = new JumpGraph(map, HERO).explore(START), time = performance.now() - start;
      const [xs, ys] = [floors.map(({ x }) => x), floors.map(({ y }) => y)];
      if (Math.max(...xs) < 848 || Math.min(...ys) > 0 || Math.max(...ys) < 336) {
        throw new Error("The graph does not reach into every room");
      }
      return time;
    },
  },
  {
    name: "A prepared JumpGraph.findPath there between random floors, p99",
    unit: "ms",
    limit: 1,
    async measure() {
      const graph = new JumpGraph(mapOf(await loadRooms()), HERO), random = new Random(1);
      const floors = graph.explore(START), times: number[] = [];
      let found = 0;
      for (let i = 0; i < PATHS; i++) {
        const from = random.pick(floors), to = random.pick(floors), start = performance.now();
        const { status } = graph.findPath(from, to);
        times.push(performance.now() - start);
        if (status === "found") found++;
      }
      if (found < 0.8 * PATHS) throw new Error(`Only ${found} of ${PATHS} paths were found`);
      return times.sort((a, b) => a - b)[Math.floor(0.99 * PATHS)];
    },
  },
];
