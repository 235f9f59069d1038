// Worlds that are in one state run alike, whatever edits brought them there.

import { assert, assertEquals, assertLess } from "@std/assert";
import type { CharacterController, CharacterInput } from "../../controller/mod.ts";
import { PhysicsEngine } from "../../engine/mod.ts";
import type { Obstacle } from "../../grid/mod.ts";
import { worldOf } from "../../grid/spatial_hash_grid.ts";
import { Random } from "../support/random.ts";
import { at, block, FRAME, stage } from "./support.ts";

/** Flush tiles, walls and triggers on whole metres, so that ties are everywhere. */
function tiledLevel(random: Random): Obstacle[] {
  const level: Obstacle[] = [];
  for (let x = -6; x < 6; x += 2) {
    for (let z = -6; z < 6; z += 2) {
      const id = `${x},${z}`, group = random.chance(0.3) ? "zone" : undefined;
      level.push(block(`tile ${id}`, [x, x + 2], [0, 0.25], [z, z + 2], { type: "dynamic" }));
      const more: Partial<Obstacle> = random.pick([{}, { type: "trigger", group }]);
      if (random.chance(0.4)) level.push(block(id, [x, x + 1], [0.25, 2], [z, z + 1], more));
    }
  }
  return level;
}

/** Edits that leave every obstacle as it was. */
function churn(engine: PhysicsEngine, random: Random): void {
  const obstacles = engine.getObstacles();
  for (let i = 0; i < 12; i++) {
    const { id, hitbox } = random.pick(obstacles), { center } = hitbox;
    engine.addObstacle(block(`clutter ${i}`, [-i, 1], [0, 1], [-1, i]));
    if (random.chance(0.5)) engine.updateObstacle(id, { name: `renamed ${i}` });
    else {
      engine.moveObstacle(id, at(100, 0, 50));
      engine.moveObstacle(id, center, undefined, { teleport: true });
    }
  }
  for (let i = 0; i < 12; i++) engine.removeObstacle(`clutter ${i}`);
}

function play(seed: number, hasHistory: boolean): unknown[] {
  const random = new Random(seed), edits = new Random(-seed), engine = new PhysicsEngine();
  const log: unknown[] = [], extras: CharacterController[] = [];
  for (const obstacle of tiledLevel(random)) {
    engine.addObstacle(obstacle);
    if (hasHistory && edits.chance(0.2)) churn(engine, edits);
  }
  const spot = () => at(random.int(-2, 2) * 2, 0.75, random.int(-2, 2) * 2);
  const players = Array.from({ length: 10 }, (_, i) => {
    if (hasHistory) extras.push(engine.createCharacterController(at(edits.range(-5, 5), 9, 0)));
    if (hasHistory && edits.chance(0.5)) extras.shift()!.dispose();
    const player = engine.createCharacterController(spot());
    for (const name of ["triggerEnter", "triggerExit", "land", "crush"] as const) {
      player.on(name, ({ obstacle }) => log.push(i, name, obstacle?.id));
    }
    return player;
  });
  for (const extra of extras) extra.dispose();

  const inputs: CharacterInput[] = players.map(() => ({}));
  for (let frame = 0; frame < 240; frame++) {
    engine.moveObstacle("tile 0,0", at(1 + Math.max(0, frame - 30) / 100, 0.125, 1));
    players.forEach((player, i) => {
      if (frame % 40 === 20) {
        const move = { x: random.int(-1, 1), z: random.int(-1, 1) };
        inputs[i] = i < 5 ? { move, jump: random.chance(0.2) } : {};
        if (i >= 5) player.followPath([spot()]);
      }
      player.update(inputs[i], FRAME);
      const { feet, rotation, groundObstacle } = player.getState();
      log.push(feet.x, feet.y, feet.z, rotation, groundObstacle?.id);
    });
  }
  return log;
}

Deno.test("two worlds that reach one state by different edits then run alike", () => {
  for (let seed = 1; seed <= 12; seed++) {
    const plain = play(seed, false), edited = play(seed, true);
    assertEquals(plain.findIndex((value, i) => value !== edited[i]), -1, `seed ${seed}`);
  }
});

Deno.test("across two flush floors, the one underfoot does not depend on a renaming", () => {
  for (const renamed of [[], ["a"], ["b"], ["a", "b"], ["b", "a"]]) {
    const { grid, player, state, run } = stage([
      block("a", [0.25, 1], [0, 1], [0.25, 1.75], { type: "dynamic" }),
      block("b", [1, 1.75], [0, 1], [0.25, 1.75], { type: "dynamic" }),
    ]);
    for (const id of renamed) grid.updateObstacle(id, { name: "floor" });
    player.setPosition(at(1, 1.5, 1));
    assertEquals(state.groundObstacle?.id, "a");
    run({}, 0.5, { before: (time) => grid.moveObstacle("b", at(1.375, 0.5, 1 + time)) });
    assertEquals(state.position.z, 1);
  }
});

Deno.test("of two that meet in a corridor the later backs out, whoever was disposed before", () => {
  const { player: unrelated, add } = stage([
    block("north", [-4, 4], [0, 3], [-1.6, -0.6]),
    block("south", [-4, 4], [0, 3], [0.6, 1.6]),
  ], at(0, 0, 30));
  const first = add(at(-3, 0, 0)), second = add(at(3, 0, 0));
  unrelated.dispose();
  first.followPath([at(9, 0, 0)]);
  second.followPath([at(-9, 0, 0)]);
  let furthestBack = 0;
  for (let frame = 0; frame < 600; frame++) {
    for (const each of [first, second]) each.update({}, FRAME);
    assert(first.getState().position.x >= -3);
    furthestBack = Math.max(furthestBack, second.getState().position.x);
  }
  assert(furthestBack > 4);
});

Deno.test("a teleport between two triggers gives the exit and then the entry, both ways", () => {
  const { player, run, events } = stage([
    block("a", [-1, 1], [0, 2], [-1, 1], { type: "trigger" }),
    block("b", [9, 11], [0, 2], [-1, 1], { type: "trigger" }),
  ]);
  run({}, FRAME);
  for (const [x, from, to] of [[10, "a", "b"], [0, "b", "a"]] as const) {
    events.length = 0;
    player.setPosition(at(x, 0.5, 0));
    run({}, FRAME);
    assertEquals(events, [`triggerExit ${from}`, `triggerEnter ${to}`]);
  }
});

Deno.test("a long move far away does not widen what a character looks at", () => {
  for (const type of ["static", "dynamic", "trigger"] as const) {
    const far = block("far", [200, 201], [0, 1], [200, 201], { type });
    const { grid, run } = stage([far]), { index } = worldOf("test", grid);
    const gather = index.gather.bind(index);
    let widest = 0;
    index.gather = (area, out, more) => {
      widest = Math.max(widest, area.maxX - area.minX);
      return gather(area, out, more);
    };
    run({ right: true }, 1, { before: (t) => grid.moveObstacle("far", at(9000 * t, 0, 200)) });
    assert(widest > 0);
    assertLess(widest, 5);
  }
});
