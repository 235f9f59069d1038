// Learning a level and finding paths in it, for a level of ledges and one ten times as long.

import { TileMap } from "../platformer/mod.ts";
import { JumpGraph } from "../platformer/paths/mod.ts";

const SECTION = [
  "............",
  "...--...H##.",
  "........H...",
  ".##.../#H...",
  "###^^#####.#",
];
const HERO = { width: 12, height: 14 }, START = { x: 8, y: 64 };

for (const sections of [10, 100]) {
  const build = (): TileMap => TileMap.fromText(SECTION.map((row) => row.repeat(sections)));
  const name = `${12 * sections} columns`, end = { x: 192 * sections - 8, y: 64 };
  const map = build(), graph = new JumpGraph(map, HERO);
  if (graph.findPath(START, end).status !== "found") throw new Error(`${name}: no path`);

  Deno.bench(name, { group: "a whole JumpGraph", n: 3, warmup: 0 }, (timer) => {
    const fresh = build();
    timer.start();
    new JumpGraph(fresh, HERO).explore(START);
    timer.end();
  });
  Deno.bench(name, { group: "findPath from end to end" }, () => void graph.findPath(START, end));
  Deno.bench(name, { group: "an edit, and that path again" }, () => {
    map.set(50, 3, map.get(50, 3).length > 0 ? null : "solid");
    graph.findPath(START, end);
  });
}
