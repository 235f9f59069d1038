import { assertEquals, assertMatch, assertRejects, assertStringIncludes } from "@std/assert";
import { playLevelFile } from "../../scripts/start/level_file.ts";
import { dataPath, hasData, may } from "../support/data.ts";

/** What playing a file prints, and whether the bot got there. */
async function play(path: string, ...args: string[]): Promise<[string, boolean]> {
  const { log } = console, lines: string[] = [];
  console.log = (line = "") => lines.push(line);
  try {
    const hasArrived = await playLevelFile(path, args);
    return [lines.join("\n"), hasArrived];
  } finally {
    console.log = log;
  }
}

const ROOMS = "levels/ldtk-platformer/Typical_2D_platformer_example.ldtk";

Deno.test("start says what can be reached in LDtk's rooms, and its bot gets there", {
  ignore: !hasData(ROOMS),
}, async () => {
  const [text, hasArrived] = await play(dataPath(ROOMS));
  // The chest in the top room, and its door, are up a wall of 64 px.
  assertMatch(
    text,
    /4 rooms[^]*12 of 14 objects[^]*unreachable +Chest at 424,-192[^]*outcome +arrived/,
  );
  assertEquals(hasArrived, true);
});

const TOWER = `<map width="8" height="6" tilewidth="16" tileheight="16">
  <layer name="Mist"><data encoding="csv">${Array(48).fill(1)}</data></layer>
  <layer name="Rock"><data encoding="csv">${Array(4).fill("0,0,0,0,0,0,1,1")}, 0,0,0,0,0,0,1,1, ${
  Array(8).fill(1)
}</data></layer>
  <objectgroup name="Things">
    <object name="Door" x="8" y="80"><point/></object>
    <object name="Coin" x="60" y="24" width="8" height="8"/>
    <object name="Crown" x="112" y="-8" width="8" height="8"/>
  </objectgroup>
</map>`;

Deno.test("start takes the solid layer, the start and the jump from flags", {
  ignore: !may("write"),
}, async () => {
  const path = await Deno.makeTempFile({ suffix: ".tmx" }), flags = ["--solid", "Rock", "--start"];
  try {
    await Deno.writeTextFile(path, TOWER);
    const [text, hasArrived] = await play(path, ...flags, "Door");
    assertMatch(
      text,
      /1 of 2 objects[^]* reachable +Coin[^]*unreachable +Crown[^]*for Coin[^]*and 1 jump/,
    );
    assertEquals(hasArrived, true);
    assertStringIncludes(
      (await play(path, ...flags, "8,80", "--air-jumps", "1"))[0],
      "3 of 3 objects",
    );
    for (
      const [args, words] of [
        [
          ["--solid", "Rok"],
          'no layer, class or property "Rok". It has Mist (layer), Rock (layer)',
        ],
        [[...flags, "Gate"], 'no object "Gate". Give X,Y or one of its objects: Door, Coin, Crown'],
        [[...flags, "900,0"], "no safe floor beneath the start at 900,0"],
        [["--jump", "high"], "--jump takes a number"],
      ] as const
    ) await assertRejects(() => play(path, ...args), RangeError, words);
  } finally {
    await Deno.remove(path);
  }
});
