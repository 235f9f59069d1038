// These fail when state is added that snapshots do not know of. To mend one, save the new field in
// engine/stored/ and use it in tests/replay/engine_game.ts, or else list it as what it is.

import { assertEquals } from "@std/assert";
import { ROW, rowLayout } from "../../../controller/character_data.ts";
import { characterOf, charactersOf } from "../../../controller/registry.ts";
import { worldOf } from "../../../grid/spatial_hash_grid.ts";
import { EngineGame } from "../../replay/engine_game.ts";
import { may } from "../../support/data.ts";

/** For each class that lasts: fields that snapshots hold, that never change, and caches and scratch. */
const FIELDS: Record<string, [saved: string, fixed: string, other: string]> = {
  "grid/world.ts World": [
    "bodies groups clock feltAt",
    "cellSize bounds origin groundY killY edits",
    "#aliases index trails moves triggerCount ladderCount meshCount version longestReach target #turn",
  ],
  "grid/body.ts Body": [
    "pose previous movedAt teleportedAt",
    "obstacle id thing alias layers isTrigger isDynamic isDoor isClimbable mass geometry extent order",
    "parts data changedAt",
  ],
  "controller/registry.ts Characters": [
    "live rows entered",
    "world founders",
    "index neighbours announcing step otherStep found #disc #spare #isNumbered",
  ],
  "controller/character_data.ts Character": [
    "rows profile wanted ladder floor visits trip pausedTrip settled serial announcer",
    "filter isSolid characters controller",
    "seat slot rank vectors #state",
  ],
  "controller/trips/follower.ts Follower": [
    "state steering guide scout",
    "goal sprint callbacks #character cancel #opens",
    "",
  ],
  "engine/route_guide.ts RouteGuide": [
    "state",
    "goal options isBudgeted #character #parts #leader",
    "#search",
  ],
  "controller/announcer.ts Announcer": ["queue endings", "events", "#watchers"],
};

Deno.test({
  name: "every field of the classes that last is saved, fixed, or a cache",
  ignore: !may("read"),
  fn() {
    for (const [key, lists] of Object.entries(FIELDS)) {
      const [file, name] = key.split(" ");
      const source = Deno.readTextFileSync(new URL(`../../../${file}`, import.meta.url));
      const body = source.split(`class ${name} `)[1].split("\n}\n")[0];
      const fields = [...body.matchAll(/^ {2}(?:readonly )?(#?\w+)[!?]?(?::| =)/gm)];
      assertEquals(
        fields.map(([, field]) => field).sort(),
        lists.join(" ").trim().split(" ").sort(),
        key,
      );
    }
  },
});

Deno.test("the bytes name every column of a row but the three that follow from others", () => {
  const { vectors, numbers, clocks, flagsAt } = rowLayout();
  const columns = [
    ...Object.values(vectors).flatMap(([at, size]) =>
      Array.from({ length: size }, (_, i) => at + i)
    ),
    ...Object.values({ ...numbers, ...clocks, flagsAt }),
  ];
  assertEquals([columns.length, new Set(columns).size], [ROW - 3, ROW - 3]);
});

Deno.test("nothing that one character leaves in the shared steps reaches the next", () => {
  const plain = new EngineGame(1), spoilt = new EngineGame(1);
  const { step, otherStep } = charactersOf(worldOf("test", spoilt.engine.grid));
  const scratch = [step, otherStep].flatMap((each) => {
    const { mover, rider, feet } = each, { climber, surface, separation } = mover;
    return [each, mover, rider, feet, climber, surface, separation];
  }) as unknown as Record<string, unknown>[];
  const spoil = () => {
    for (const object of scratch) {
      for (const key in object) if (typeof object[key] === "number") object[key] = 12.345;
    }
  };
  for (let frame = 0; frame < 200; frame++) {
    for (const controller of spoilt.characters) {
      const character = characterOf("test", controller),
        { load } = Object.getPrototypeOf(character);
      character.load = (into = step) => (into === step && spoil(), load.call(character, into));
    }
    plain.play(frame);
    spoilt.play(frame);
    assertEquals(spoilt.log, plain.log, `frame ${frame}`);
  }
});
