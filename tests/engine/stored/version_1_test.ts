// Files of version 1, which every release must open. They are never written again.

import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { loadLevel, restoreEngine } from "../../../engine/mod.ts";
import type { Trip } from "../../../controller/mod.ts";
import { at, FRAME } from "../../controller/support.ts";
import { assertNear } from "../../hitboxes/support.ts";
import { committedBytes, setUpCourtyard } from "../../replay/engine_bytes.ts";
import { may } from "../../support/data.ts";

Deno.test("a snapshot of version 1 opens with its values", () => {
  const engine = setUpCourtyard(), [rider, climber] = engine.getCharacters(), trips: Trip[] = [];
  restoreEngine(engine, committedBytes(), { onTrip: (trip) => void trips.push(trip) });
  assertEquals(engine.getObstacles().map(({ id, name, data }) => [id, name, data]), [
    ["ground", undefined, undefined],
    ["lift", undefined, undefined],
    ["tower", "keep", { floors: 2 }],
    ["ladder", undefined, undefined],
    ["slope", undefined, { reach: Infinity }],
  ]);
  const { center, rotation } = engine.grid.getObstacle("lift")!.hitbox;
  assertEquals([center.y, rotation], [0.25 + 59 / 64, 59 / 128]);
  assertAlmostEquals(engine.raycast(at(0, 9, 6), at(0, -9, 6)).point.y, 0.5, 1e-6);

  assertNear(rider.getState().feet, at(-8, 2.47743, 0), 1e-5);
  assertAlmostEquals(rider.getState().velocity.y, 5.60417, 1e-5);
  assertNear(climber.getState().feet, at(5.574, 1.26667, 0), 1e-5);
  assert(climber.getState().isClimbing && !rider.getState().isGrounded);

  const traveller = engine.getCharacters()[2], { character, movement } = traveller.profile;
  assertEquals([character.radius, movement.walkSpeed, trips.length], [0.25, 3, 1]);
  assertNear(traveller.getState().feet, at(-0.50983, 0, 2.34522), 1e-5);
  for (let frame = 0; frame < 600; frame++) traveller.update({}, FRAME);
  assertEquals(trips[0].status, "arrived");
  assertNear(traveller.getState().feet, at(9, 4, 1), 1e-6);
});

Deno.test({
  name: "a baked level of version 1 opens with its values",
  ignore: !may("read"),
  fn() {
    const engine = loadLevel(Deno.readFileSync(new URL("level_v1.bin", import.meta.url)));
    const summary = engine.getObstacles().map(({ hitbox, data, ...fields }) => {
      const { min, max } = hitbox.getBounds();
      return [hitbox.type, min.x, max.x, max.y, data ? { ...fields, data } : fields];
    });
    const door = { type: "dynamic", group: "entry", door: true, interactionDistance: 1 } as const;
    assertEquals(summary, [
      ["mesh", -3, 3, 0, { id: "floor", type: "static", data: { theme: "yard", far: Infinity } }],
      ["box", -0.125, 0.125, 2, { id: "gate", ...door }],
      ["circle", 9.5, 10.5, Infinity, { id: "post", type: "static", layers: 2 }],
      ["capsule", 11.5, 12.5, 2, { id: "barrel", type: "dynamic", mass: 30 }],
      ["polygon", 14, 15, 0.5, { id: "mud", type: "trigger", cost: 3 }],
      ["ramp", 17, 19, 1, { id: "ramp", type: "static" }],
      ["heightfield", 21, 23, 1, { id: "hill", type: "static" }],
    ]);
    assertEquals(engine.grid.getObstacle("gate")!.hitbox.center.z, 0.5);
    const { actions } = engine.planPath(at(-2, 0, 1), at(2, 0, 1), { profile: "human" });
    assertEquals(actions?.map(({ link }) => [link?.id, link?.cost]), [["hop", 0.5]]);

    const controller = engine.createCharacterController(at(-2, 0.5, 0));
    assert(engine.moveTo(at(2, 0, 0), { controller }).isPlanning, "it has a planningBudget");
    let fallenAt = 0;
    controller.on("fall", () => fallenAt = controller.getState().position.y);
    controller.setPosition(at(50, 0, 0));
    for (let frame = 0; frame < 90; frame++) controller.update({}, FRAME);
    assertAlmostEquals(fallenAt, -9.2, 0.2);
  },
});
