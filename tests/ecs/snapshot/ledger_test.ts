// Makes it hard to add state to the ECS and forget it in snapshots. Each field of a class that can be
// written to, or that holds a collection, is entered here as one of:
//   saved    a snapshot holds it (ecs/snapshot/), and tests/replay/scene_game.ts exercises it
//   derived  a restore renews it, or it is checked against something that a restore changes
//   other    scratch that no call reads before writing it, or the game's code and not its state
// The classes of ecs/physics/ are saved by ecs/physics/saved/.

import { assertEquals } from "@std/assert";
import { BUILT_IN } from "../../../ecs/snapshot/components.ts";
import { may } from "../../support/data.ts";

const LEDGER: Record<string, { saved?: string; derived?: string; other?: string }> = {
  Strike: { other: "target serial time normalX normalY" },
  Ballistics: { other: "strikes" },
  PiercedTargets: { saved: "byBullet" },
  ContactDamage: { saved: "lastBlows now tidiedAt" },
  Side: { other: "x y categoryBits maskBits" },
  Vitals: { other: "dying" },
  VelocitySteering: { other: "advice wish" },
  AgentSweep: { other: "categoryBits maskBits wasClear nearby sensors sensorCount entry" },
  Agents: { other: "count" },
  Crowd: { other: "entries pushes agents largestRadius walking" },
  CrowdGrid: { other: "ids buckets starts mask stride cellSize found count" },
  Jostle: { other: "pairs end usualRadius" },
  MovingSensors: { other: "sensors count startX startY" },
  Touches: { saved: "collisions entities others categories count sensed", other: "step" },
  Definition: { other: "fields methods excludes" },
  UUIDIndex: { derived: "entities" },
  Outbox: { other: "retired verdicts isFlushing" },
  BitQuery: { derived: "members size version buffer ids idsAreStale entities" },
  Registry: {
    saved: "stores entities count ticks births",
    derived: "capacity restores moves settled",
    other: "origin updating disposed stepping depth crowd heavy childrenOf " +
      "storesByType queries parts dying rounds errors",
  },
  Schedule: { other: "times timed entries" },
  Store: {
    saved: "columns members slots",
    derived: "version views era",
    other: "writes exposed leaving listeners slotsByName",
  },
  SceneSystem: { other: "scene running" },
  WallPiece: { other: "planes" },
  MapWalls: { derived: "edges restores", other: "disposed" },
  Cameras: { other: "matrix" },
  SceneDebugLines: { other: "shapes boxes contacts crowd joints points colors count color" },
  Emitters: { derived: "recipes" },
  ParticlePool: { saved: "swarms capacity count dropped seed", other: "isRun birth" },
  ParticleSystem: { other: "capacity pool" },
  SpriteChanges: { derived: "ids count reorders" },
  Swarm: { saved: "state count recipes" },
  Box: { other: "minX minY maxX maxY" },
  SizeClass: { derived: "heads count room isUsed cellsPerUnit widest tallest" },
  BoxIndex: {
    derived: "bounds size next rows levelOf levels used usedCount slots firstFree cellSize",
    other: "found",
  },
  CircleProbe: { other: "x y radius dx dy gap time normalX normalY" },
  Reached: { other: "entity categoryBits distance normalX normalY" },
  RadiusSearch: { other: "found" },
  SceneSearch: { other: "mask having ignored sensors limit found count distances passes pass" },
  SightLine: { other: "fromX fromY toX toY" },
  Solid: {
    derived: "entity radius categoryBits maskBits groupIndex isSensor serial firmness active",
  },
  Layer: { derived: "solids sensors stale" },
  Solids: { derived: "byEntity added", other: "found" },
  SpatialHash2D: { other: "slots ids slotsUsed" },
  Targets: { derived: "ids indexedAt", other: "solidsFound" },
  Families: { saved: "children", derived: "worldSpaceTypes" },
  Poses: { other: "drawn" },
  Collection: { other: "places pickups" },
};

const ECS = new URL("../../../ecs/", import.meta.url), ignore = !may("read");

function sources(): string[] {
  return [...Deno.readDirSync(ECS)]
    .filter(({ name, isDirectory }) =>
      isDirectory && !["physics", "render", "snapshot"].includes(name)
    )
    .flatMap(({ name }) =>
      [...Deno.readDirSync(new URL(name, ECS))].map((file) => `${name}/${file.name}`)
    )
    .concat("scene.ts")
    .map((path) => Deno.readTextFileSync(new URL(path, ECS)).replace(/\/\*[^]*?\*\//g, ""));
}

Deno.test("Every field of the ECS that could be state is in the ledger", { ignore }, () => {
  const classes = sources().flatMap((
    code,
  ) => [...code.matchAll(/^(?:\w+ )*class (\w+).*\n([^]*?)^}/gm)]);
  const found = classes.flatMap(([, name, body]) =>
    [...body.matchAll(/^ {2}(readonly )?#?(\w+)!?((?::| =|;).*)/gm)]
      .filter(([, isFixed, , rest]) =>
        !isFixed || /= (\[|\{|new (Weak)?(Map|Set)|new \w+Array)/.test(rest)
      )
      .map(([, , field]) => `${name}.${field}`)
  );
  const entered = Object.entries(LEDGER).flatMap(([name, kinds]) =>
    Object.values(kinds).flatMap((fields) => fields.split(" ").map((field) => `${name}.${field}`))
  );
  assertEquals(found.filter((field) => !entered.includes(field)), [], "Save these, or say why not");
  assertEquals(entered.filter((field) => !found.includes(field)), [], "These are gone");
});

Deno.test("Snapshots know every component that the ECS defines", { ignore }, () => {
  const defined = sources().flatMap((
    code,
  ) => [...code.matchAll(/defineComponent(?:<[^>]*>)?\(\s*"(\w+)"/g)]);
  const names = defined.map(([, name]) => name);
  assertEquals(names.filter((name) => !BUILT_IN.some((type) => type.name === name)), []);
  assertEquals(names.length > 15, true);
});
