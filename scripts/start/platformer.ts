// The platformer's part of `deno task start`: a scripted hero crosses a text level.

import {
  PlatformerController,
  type PlatformerInput,
  PlatformerWorld,
  type Rect,
  TileMap,
} from "../../platformer/mod.ts";

const TILE = 16;

/** `=` marks where the lift starts, `$` a coin and `G` the goal. */
const LEVEL = [
  "#                                                #",
  "#                                                #",
  "#          $        $                          G #",
  "#                H#####===             #     #####",
  "#                H#####                #     #####",
  "#      /##   ####H#####                #     #####",
  "#     /###^^^##########^^^^^^^^^^^^^^^^#^^^^^#####",
  "##################################################",
];

/** The boxes of the cells that hold `mark`. */
function cellsOf(mark: string): Rect[] {
  return LEVEL.flatMap((line, row) =>
    [...line].flatMap((character, column) =>
      character === mark ? { x: column * TILE, y: row * TILE, width: TILE, height: TILE } : []
    )
  );
}

/** Each step holds its input for so many ticks. */
const SCRIPT: [ticks: number, input: PlatformerInput][] = [
  [70, { right: true }],
  [40, { right: true, jump: true }],
  [20, { right: true }],
  [40, { up: true }],
  [62, { right: true }],
  [95, {}],
  [24, { right: true }],
  [22, { right: true, jump: true }],
  [10, { right: true, dash: true }],
  [40, {}],
];

/** Prints the run, and returns whether the hero reached the goal unhurt. */
export function showPlatformer(): boolean {
  const legend = { "=": null, "$": null, "G": null };
  const world = new PlatformerWorld(TileMap.fromText(LEVEL, { legend }));
  const hero = world.addActor({ x: 20, y: 98, width: 12, height: 14 });
  const controller = new PlatformerController(hero, { dashes: 1 });
  const lift = world.addSolid({ ...cellsOf("=")[0], width: 3 * TILE, height: 8 });
  const [goal] = cellsOf("G").map((cell) => world.addPickup(cell));
  const coins = cellsOf("$").map((cell) => world.addPickup(cell));

  const picture = LEVEL.map((line) => [...line]), story: string[] = [];
  let isHurt = false, hasBoarded = false, seconds = 0;
  world.on("tick", (tick) => {
    if (!goal.isRemoved) seconds = tick / 60;
    if (hero.riding === lift && !hasBoarded) story.push("ride");
    hasBoarded ||= hero.riding === lift;
    if (hasBoarded) lift.moveTo(Math.min(lift.x + 2, 36 * TILE), lift.y);
    const row = picture[Math.floor((hero.y + hero.height / 2) / TILE)];
    const column = Math.floor((hero.x + hero.width / 2) / TILE);
    if (row?.[column] === " ") row[column] = "·";
  });
  world.on("pickup", ({ pickup }) => world.remove(pickup));
  world.on("hazard", () => isHurt = true);
  controller.on("state", ({ to }) => {
    if (to === "jump" || to === "climb" || to === "dash") story.push(to);
  });

  for (const [ticks, input] of SCRIPT) {
    controller.setInput(input);
    for (let tick = 0; tick < ticks; tick++) world.update(1 / 60);
  }

  const hasWon = goal.isRemoved && !isHurt;
  const taken = coins.filter((coin) => coin.isRemoved).length;
  console.log("Platformer: a scripted hero (·) crosses slopes, spikes, a ladder and a lift (=).\n");
  for (const row of picture) console.log(`  ${row.join("")}`);
  console.log(`\n  Moves: ${story.join(", ")}. Coins: ${taken} of ${coins.length}.`);
  console.log(hasWon ? `  Reached the goal in ${seconds.toFixed(1)} s.` : "  Missed the goal.");
  return hasWon;
}
