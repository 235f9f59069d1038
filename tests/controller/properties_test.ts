import { assert, assertEquals, assertGreater, assertLess } from "@std/assert";
import type { CharacterInput } from "../../controller/mod.ts";
import { obstaclesOf } from "../grid/support.ts";
import { heightOf, type Solid } from "../hitboxes/brute_force.ts";
import { randomSolid } from "../hitboxes/solids.ts";
import { assertNear } from "../hitboxes/support.ts";
import { Random, soak } from "../support/random.ts";
import { at, block, depthIn, stage } from "./support.ts";

const SEEDS = 40 * soak();

/** Solids of every kind: floating, on the floor, or sunk to the height of a step. */
function jumble(random: Random, count: number): Solid[] {
  return Array.from({ length: count }, () => {
    const solid = randomSolid(random, 9, random.chance(0.3) ? "ramp" : undefined);
    const half = heightOf(solid) / 2;
    solid.center.y = random.pick([solid.center.y, half, half, random.range(0, 0.7) - half]);
    return solid;
  });
}

function randomInput(random: Random): CharacterInput {
  const move = { x: random.range(-1.5, 1.5), z: random.range(-1.5, 1.5) };
  return { move, sprint: random.chance(0.5), jump: random.chance(0.2), crouch: random.chance(0.2) };
}

const FENCE = [-1, 1].flatMap((side) => {
  const span: [number, number] = [side * 12 - 0.01, side * 12 + 0.01];
  return [
    block(`x${side}`, span, [0, 900], [-13, 13]),
    block(`z${side}`, [-13, 13], [0, 900], span),
  ];
});

Deno.test("no character ends inside a solid or beyond a fence, at any speed and frame time", () => {
  for (let seed = 0; seed < SEEDS; seed++) {
    const random = new Random(seed), solids = jumble(random, 40);
    const profile = random.pick(["default", "heavy", "light", "human"] as const);
    const { player, state } = stage([...obstaclesOf(solids), ...FENCE], at(0, 0, 0), { profile });
    let input = {}, travelled = 0;
    for (let frame = 0; frame < 500; frame++) {
      if (frame % 10 === 0) input = randomInput(random);
      if (random.chance(0.01)) {
        player.setVelocity(
          at(random.range(-300, 300), random.range(-9, 9), random.range(-300, 300)),
        );
      }
      const before = state.position.clone();
      player.update(input, random.pick([1 / 144, 1 / 60, random.range(0, 0.3)]));
      travelled += before.distanceTo(state.position);
      const where = `seed ${seed}, frame ${frame}`;
      for (const solid of solids) assertLess(depthIn(solid, player), 1e-5, where);
      assertLess(Math.max(Math.abs(state.position.x), Math.abs(state.position.z)), 12, where);
    }
    assertGreater(travelled, 5, `seed ${seed}`);
  }
});

Deno.test("among moving obstacles, only a crushed character is ever inside one", () => {
  for (let seed = 0; seed < SEEDS; seed++) {
    const random = new Random(seed), solids = jumble(random, 25), movers = solids.slice(0, 8);
    const obstacles = obstaclesOf(solids).map((obstacle, i) =>
      i < movers.length ? { ...obstacle, type: "dynamic" as const } : obstacle
    );
    const { grid, player, state, events, add } = stage([...obstacles, ...FENCE]);
    const other = add(at(1, 0, 1));
    const homes = movers.map(({ center }) => ({ ...center, pace: random.range(0.2, 3) }));
    let input = {}, time = 0, wasInside = false;
    for (let frame = 0; frame < 300; frame++) {
      if (frame % 20 === 0) input = random.chance(0.3) ? {} : randomInput(random);
      const dt = random.range(0.004, 0.05);
      time += dt;
      movers.forEach((solid, i) => {
        const { x, y, z, pace } = homes[i], swing = Math.sin(pace * time);
        solid.center = at(x + 3 * swing, y + (i % 2) * swing, z - (i % 3) * swing);
        grid.moveObstacle(`${i}`, solid.center, solid.rotation += i % 4 === 0 ? pace * dt : 0);
      });
      other.update(
        { move: { x: -other.getState().position.x, z: -other.getState().position.z } },
        dt,
      );
      player.update(input, dt);
      const where = `seed ${seed}, frame ${frame}`;
      const inside = solids.filter((solid) => depthIn(solid, player) > 1e-5);
      const isCrushed = events.splice(0).some((event) => event.startsWith("crush"));
      assertEquals(inside.filter((solid) => !movers.includes(solid)), [], where);
      assert(inside.length === 0 || isCrushed || wasInside, where);
      wasInside = inside.length > 0;
      assertLess(Math.max(Math.abs(state.position.x), Math.abs(state.position.z)), 12, where);
    }
  }
});

Deno.test("mirroring or shifting a world does the same to a character's track", () => {
  // The last two come to a gully, and to the side of a steep crest.
  for (const seed of [...Array(SEEDS).keys(), 513, 2143]) {
    const random = new Random(seed), solids = jumble(random, 20);
    const mirrored = solids.map((solid): Solid => ({
      ...solid,
      center: at(solid.center.x + 7.5, solid.center.y, 3 - solid.center.z),
      rotation: -solid.rotation,
      ..."vertices" in solid && { vertices: solid.vertices.map(({ x, z }) => ({ x, z: -z })) },
    }));
    const plain = stage(obstaclesOf(solids), at(0, 6, 0));
    const twin = stage(obstaclesOf(mirrored), at(7.5, 6, 3));
    for (let leg = 0; leg < 8; leg++) {
      const input = randomInput(random), { x, z } = input.move!;
      plain.run(input, 0.5);
      twin.run({ ...input, move: { x, z: -z } }, 0.5);
      const { position } = plain.state;
      assertNear(twin.state.position, at(position.x + 7.5, position.y, 3 - position.z), 1e-4);
    }
  }
});

Deno.test("a character that gets no further is on the ground, and does not shake", () => {
  // The last few come to corners and gullies between steep ramps.
  for (const seed of [...Array(SEEDS >> 2).keys(), 37, 102, 158, 226, 303, 578]) {
    const random = new Random(seed), solids = jumble(random, 45);
    const profile = random.pick(["default", "heavy", "light", "human"] as const);
    const walls = [-10, 10].flatMap((side) => [
      block(`x${side}`, [side - 0.01, side + 0.01], [0, 900], [-13, 13]),
      block(`z${side}`, [-13, 13], [0, 900], [side - 0.01, side + 0.01]),
    ]);
    const { run, state } = stage([...obstaclesOf(solids), ...walls], at(0, 6, 0), { profile });
    for (let leg = 0; leg < 25; leg++) {
      const angle = random.range(0, 6.283), size = random.chance(0.15) ? 0 : 1;
      const move = { x: size * Math.cos(angle), z: size * Math.sin(angle) };
      const dt = random.pick([1 / 30, 1 / 60, 1 / 144]), sprint = random.chance(0.3);
      run({ move, sprint, jump: random.chance(0.4) }, dt, { dt });
      run({ move, sprint }, 2 - dt - 0.25, { dt });
      const from = state.position.clone(), last = from.clone();
      let way = 0, furthest = 0, isGrounded = true;
      const after = () => {
        way += last.distanceTo(state.position);
        furthest = Math.max(furthest, from.distanceTo(last.copy(state.position)));
        isGrounded &&= state.isGrounded;
      };
      run({ move, sprint }, 0.25, { dt, after });
      if (furthest < 0.05) assertLess(way, 3 * furthest + 0.002, `seed ${seed}, leg ${leg}`);
      if (furthest < 0.005) assert(isGrounded, `seed ${seed}, leg ${leg}`);
    }
  }
});
