// These fail when a field is added to a world, an item or a controller, until it is either saved
// (in platformer/snapshots/) or listed here as something that a snapshot does not need.

import { assert, assertEquals, assertGreater } from "@std/assert";
import type { MovementRules } from "../../../platformer/character/rules.ts";
import { restorePlatformer, snapshotPlatformer } from "../../../platformer/mod.ts";
import type { Actor } from "../../../platformer/world/actor.ts";
import { may } from "../../support/data.ts";
import { playScene, setUpScene, SPRITE } from "./scene.ts";

type Scene = ReturnType<typeof setUpScene>;

/** Set when an item is made, or kept by the lists, the broad phase and the sleep. */
const OF_ITEMS = "id role isRemoved slot";

/** Each live object, with its fields that are not plain state. */
const OBJECTS: Record<string, [find: (scene: Scene) => object, exempt: string, linked: string]> = {
  actor: [
    ({ hero }) => hero,
    `${OF_ITEMS} blocking pushable categoryBits maskBits teleports stillTicks isMoving`,
    "label body touched driver pilot sensed crushers carrier zones followers partners",
  ],
  body: [({ hero }) => hero.body, "", "velocity"],
  solid: [({ lift }) => lift, OF_ITEMS, "label kind velocity"],
  zone: [({ world }) => world.zones[0], `${OF_ITEMS} maskBits motionX motionY`, "label follow"],
  projectile: [
    ({ world }) => world.projectiles[0],
    `${OF_ITEMS} gravity motionX motionY`,
    "label velocity owner",
  ],
  rules: [rulesOf, "id", "buttons tuning state moves move toldMove surroundings"],
  // A tick works these out before it reads them.
  buttons: [(scene) => rulesOf(scene).buttons, "x y holdsJump pressesJump pressesDash", ""],
  surroundings: [(scene) => rulesOf(scene).surroundings, "speedX speedY carried", ""],
  move: [(scene) => rulesOf(scene).moves[0], "isSetUp", "name move state"],
  clock: [({ hero }) => (hero as Actor).stage.clock, "", ""],
  world: [
    ({ hero }) => (hero as Actor).stage,
    "listsActors hasHadPilots",
    "actors solids pickups zones projectiles clock setUp store level blockerGrid actorGrid " +
    "solidGrid pickupGrid zoneGrid lastLabel found queue events move starts obstacles sensor " +
    "sleep mover leg",
  ],
};

function rulesOf({ hero }: Scene): MovementRules {
  return (hero as Actor).driver as MovementRules;
}

const refs = { sprite: SPRITE }, words = (text: string) => text.split(" ").filter(Boolean);

Deno.test("every number and flag of a world comes back, in memory and through bytes", () => {
  let count = 0;
  for (const [name, [find, exempt, linked]] of Object.entries(OBJECTS)) {
    const scene = playScene(), live = find(scene) as Record<string, unknown>;
    const plain = Object.keys(live).filter((key) => /number|boolean/.test(typeof live[key]));
    // The rollback tests cover what these refer to.
    const others = Object.keys(live).filter((key) => !plain.includes(key) && key !== "role");
    assertEquals(others.sort(), words(linked).sort(), name);
    for (const key of plain.filter((key) => !words(exempt).includes(key))) {
      const old = live[key], where = `${name}.${key}`, before = snapshotPlatformer(scene.world);
      const changed = live[key] = typeof old === "boolean"
        ? !old
        : /facing|awayFromWall|Owed/.test(key)
        ? -(old as number)
        : old === Infinity
        ? 3
        : old as number + 1;
      const after = snapshotPlatformer(scene.world), fresh = setUpScene();
      if (key !== "ticksOwed") assert(after.hash() !== before.hash(), where);
      restorePlatformer(fresh.world, after.toBytes({ refs }), { refs });
      assertEquals(Reflect.get(find(fresh), key), changed, where);
      restorePlatformer(scene.world, before);
      assertEquals(live[key], old, where);
      count++;
    }
  }
  assertGreater(count, 70);
});

/** The private fields that change, by file. Each is a cache, or scratch for one call or tick. */
const NOT_STATE: Record<string, string> = {
  "character/input.ts": "heldNow pressedNow heldView pressedView",
  "character/surroundings.ts": "fromX fromY",
  "world/sensing/box_caster.ts": "time share normalX normalY",
  // Saved through `save` and `load`.
  "world/moving/contact_record.ts": "cells column row shape list",
  "world/item.ts": "shapes drawPosition",
  "world/item_grid.ts": "edges links buckets",
  "world/item_list.ts": "items copy",
  "world/sensing/overlaps.ts": "entries actors isVertical",
  "world/sensing/sensor.ts": "isHeard",
  "world/moving/obstacles.ts": "hasFoundItems",
  "world/moving/sleep.ts": "mapVersion",
  "world/moving/stacks.ts": "depth inWay",
  "world/moving/starts.ts": "actors marked",
  "world/moving/velocity_check.ts": "version",
};

Deno.test("no private field holds state", { ignore: !may("read") }, () => {
  const root = new URL("../../../platformer/", import.meta.url), found: typeof NOT_STATE = {};
  for (const folder of ["character", "world", "world/moving", "world/sensing"]) {
    for (const { name, isFile } of Deno.readDirSync(new URL(folder, root))) {
      if (!isFile) continue;
      const code = Deno.readTextFileSync(new URL(`${folder}/${name}`, root));
      const fields = code.match(/(?<=^ {2}#)\w+(?=[ :!])/gm);
      if (fields) found[`${folder}/${name}`] = fields.join(" ");
    }
  }
  assertEquals(found, NOT_STATE);
});
