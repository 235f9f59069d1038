import { assert, assertEquals, assertMatch, assertStrictEquals, assertThrows } from "@std/assert";
import { CharacterController } from "../../controller/mod.ts";
import { warningsOf } from "../support/warnings.ts";
import { at, RIGHT, stage } from "./support.ts";

Deno.test("the state is live, also in a vector that is first read late or after dispose", () => {
  const { player, state, run } = stage(), { position } = state;
  run(RIGHT, 1);
  assertStrictEquals(player.getState().position, position);
  assertEquals([position.x > 5, state.feet.x], [true, position.x]);
  player.dispose();
  assertEquals(state.velocity.x, 6);
});

Deno.test("the state can be spread, cloned, turned into JSON and read through a proxy", () => {
  const { state } = stage([], at(1, 0, 2));
  const copies = [
    { ...state },
    structuredClone(state),
    JSON.parse(JSON.stringify(state)),
    new Proxy(state, {}),
  ];
  for (const copy of copies) assertEquals([copy.position.z, copy.isGrounded], [2, true]);
  assertMatch(Deno.inspect(state), /isGrounded: true/);
});

Deno.test("a character keeps its state while others come and go", () => {
  const { add, state, run } = stage([], at(0, 0, -9));
  run(RIGHT, 0.5);
  const before = JSON.stringify(state),
    others = Array.from({ length: 50 }, (_, i) => add(at(2 * i, 0, 0)));
  others.splice(0, 25).forEach((other) => other.dispose());
  for (let i = 0; i < 25; i++) add(at(2 * i, 0, 9));
  assertEquals(JSON.stringify(state), before);
  assert(others.every((other, i) => other.getState().position.x === 50 + 2 * i));
});

Deno.test("a misspelt option warns once and is ignored, and null options name the call", () => {
  const { detector } = stage();
  const create = (options: unknown) =>
    new CharacterController(detector, undefined, options as never);
  const warnings = warningsOf(() => [create({ profil: "human" }), create({ profil: "human" })]);
  assertEquals(warnings.length, 1);
  assertMatch(warnings[0], /"profil".*nearest valid name is "profile"/);
  assertThrows(() => create(null), TypeError, "create CharacterController: options");
});
