import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertFalse,
  assertLess,
  assertStrictEquals,
  assertThrows,
} from "@std/assert";
import { CharacterController, type CharacterInput, PROFILES } from "../../controller/mod.ts";
import { assertNear } from "../hitboxes/support.ts";
import { Random } from "../support/random.ts";
import { at, block, FRAME, RIGHT, stage } from "./support.ts";

Deno.test("5 s of forward covers 29.8 m at any frame rate, and ends at exactly walkSpeed", () => {
  for (const rate of [4, 10, 30, 60, 144, 240]) {
    const { run, state } = stage();
    run({ forward: true }, 5, { dt: 1 / rate });
    assertNear(state.position, at(0, 0.5, -29.8), 1e-6);
    assertEquals(state.velocity.toArray(), [0, 0, -6]);
  }
});

Deno.test("each profile has the speeds, rates, jump and size of its table", () => {
  const table = {
    default: [0.5, 1.8, 70, 6, 12, 30, 20, 10, 8, -20, 8, 0.3, 50, 45, 0.3],
    heavy: [0.6, 2, 100, 4, 8, 20, 15, 6, 10, -25, 6, 0.2, 100, 30, 0.2],
    light: [0.4, 1.6, 50, 8, 16, 40, 25, 14, 6, -18, 10, 0.5, 30, 50, 0.4],
    human: [0.3, 1.8, 70, 1.6, 4.5, 12, 12, 10, 8, -20, 5, 0.3, 50, 45, 0.3],
  };
  for (const profile of ["default", "heavy", "light", "human"] as const) {
    assertEquals(Object.values(PROFILES[profile]).flatMap(Object.values), table[profile]);
    const { character, movement, physics } = PROFILES[profile];
    const { run, state, player, height } = stage([], at(0, 0, 0), { profile });
    assertEquals(state.position.y, character.radius);

    player.update(RIGHT, 0.05);
    const speed = movement.walkSpeed * (1 - Math.exp(-movement.acceleration * 0.05));
    assertAlmostEquals(state.velocity.x, speed, 1e-12);
    assertAlmostEquals(state.acceleration.x, speed / 0.05, 1e-9);
    assertAlmostEquals(state.rotation, movement.rotationSpeed * 0.05, 1e-12);
    run({ right: true, sprint: true }, 3);
    assertEquals(state.velocity.x, movement.runSpeed);

    const from = state.position.x;
    run({}, 3);
    const braking = movement.deceleration + physics.friction;
    assertAlmostEquals(state.position.x - from, movement.runSpeed / braking, 1e-6);
    assertEquals(state.velocity.length(), 0);

    player.update({ jump: true, right: true }, 0.1);
    const airSpeed = 1 - Math.exp(-movement.acceleration * physics.airControl * 0.1);
    assertAlmostEquals(state.velocity.x, movement.walkSpeed * airSpeed, 1e-12);
    player.update({}, 0.1);
    const coasted = airSpeed * Math.exp(-movement.deceleration * physics.airControl * 0.1);
    assertAlmostEquals(state.velocity.x, movement.walkSpeed * coasted, 1e-12);
    assertAlmostEquals(height(), physics.jumpForce * 0.2 + physics.gravity * 0.02, 1e-12);
  }
});

Deno.test("a run and a jump give the same distance and arc at any frame times", () => {
  const random = new Random(1);
  const frames = [10, 30, 60, 144, 240].map((rate) => () => 1 / rate);
  const ends = [...frames, () => random.range(0.004, 0.1)].map((nextFrame) => {
    const { player, state, events, height } = stage();
    const hold = (input: CharacterInput, seconds: number, check?: (time: number) => void) => {
      for (let time = 0; time < seconds - 1e-12;) {
        const dt = Math.min(nextFrame(), seconds - time);
        player.update(time === 0 ? input : { ...input, jump: false }, dt);
        time += dt;
        check?.(time);
      }
    };
    hold({ forward: true }, 3);
    // It turns in the air, so the moment of landing matters too.
    hold({ right: true, jump: true }, 1, (time) => {
      assertAlmostEquals(height(), Math.max(0, 8 * time - 10 * time * time), 1e-6);
    });
    assertEquals(events, ["jump", "land"]);
    return state.position;
  });
  for (const end of ends) assertNear(end, ends[0], 1e-6);
});

Deno.test("a landing reports its speed and what it was on", () => {
  const { player, run, state } = stage([block("roof", [-2, 2], [0, 1], [-2, 2])], at(0, 6, 0));
  const landings: [string | undefined, number][] = [];
  player.on("land", ({ obstacle, speed }) => landings.push([obstacle?.id, speed]));
  assertFalse(state.isGrounded);
  run({}, 2);
  assertEquals([landings.length, landings[0][0], state.groundObstacle?.id], [1, "roof", "roof"]);
  assertAlmostEquals(landings[0][1], Math.sqrt(2 * 20 * 5), 1e-6);
});

Deno.test("a character turns the short way between every pair of the eight directions", () => {
  const wrap = (angle: number) => Math.atan2(Math.sin(angle), Math.cos(angle));
  const toward = (i: number) => ({
    move: { x: Math.sin(i * Math.PI / 4), z: Math.cos(i * Math.PI / 4) },
  });
  for (let from = 0; from < 8; from++) {
    for (let to = 0; to < 8; to++) {
      const { run, state } = stage();
      run(toward(from), 1);
      let last = state.rotation, turned = 0;
      run(toward(to), 1, {
        after: () => {
          turned += Math.abs(wrap(state.rotation - last));
          last = state.rotation;
        },
      });
      assertAlmostEquals(turned, Math.abs(wrap((to - from) * Math.PI / 4)), 1e-5);
      assertAlmostEquals(wrap(state.rotation - to * Math.PI / 4), 0, 1e-6);
    }
  }
});

Deno.test("keys and stick add up to at most full speed, and yaw turns them", () => {
  const cases: [CharacterInput, number, number][] = [
    [{ left: true, backward: true }, -6 * Math.SQRT1_2, 6 * Math.SQRT1_2],
    [{ left: true, right: true }, 0, 0],
    [{ move: { x: 0.5, z: 0 } }, 3, 0],
    [{ move: { x: 30, z: -40 } }, 3.6, -4.8],
    [{ forward: true, yaw: Math.PI / 2 }, -6, 0],
    [{ right: true, yaw: Math.PI / 2 }, 0, -6],
  ];
  for (const [input, x, z] of cases) {
    const { run, state } = stage();
    run(input, 1);
    assertNear(state.velocity, at(x, 0, z));
  }
});

Deno.test("dt of 0 does nothing, and a long frame counts as 0.25 s", () => {
  const idle = stage(), long = stage(), capped = stage();
  idle.player.update({ right: true, jump: true }, 0);
  assertEquals([idle.state.position.toArray(), idle.events], [[0, 0.5, 0], []]);
  long.player.update(RIGHT, 120);
  capped.player.update(RIGHT, 0.25);
  assertEquals(long.state.position, capped.state.position);
});

Deno.test("the setters act at once, on the one live state", () => {
  const { player, state, run, height, detector } = stage();
  assertEquals(new CharacterController(detector).getState().position.toArray(), [0, 0.5, 0]);
  run(RIGHT, 1);
  player.setPosition(at(3, -7, 4));
  assertEquals([state.position.toArray(), state.velocity.length()], [[3, 0.5, 4], 0]);
  assertEquals(state.feet.toArray(), [3, 0, 4]);
  player.setRotation(2.5 * Math.PI);
  run({}, 1);
  assertAlmostEquals(state.rotation, Math.PI / 2, 1e-9);
  player.setVelocity(at(0, 10, 0));
  assertFalse(state.isGrounded);
  run({}, 0.5);
  assertAlmostEquals(height(), 2.5, 1e-9);
  run({}, 1);
  player.setProfile({ character: { radius: 0.2 }, movement: { walkSpeed: 1 } });
  assertEquals([state.position.y, player.profile.movement.runSpeed], [0.2, 12]);
  run(RIGHT, 1);
  assertEquals(state.velocity.x, 1);
  assertStrictEquals(player.getState(), state);
});

Deno.test("the floor may be raised or absent", () => {
  const raised = stage([], at(0, 0, 0), { groundY: 3 });
  assertEquals([raised.height(), raised.state.isGrounded], [3, true]);
  const { run, state, height } = stage([block("isle", [-2, 2], [-1, 0], [-2, 2])], at(0, 0, 0), {
    groundY: null,
  });
  assert(state.isGrounded);
  run(RIGHT, 3);
  assertLess(height(), -50);
});

Deno.test("zero rates and zero gravity give finite motion", () => {
  const { player, run, state } = stage([], at(0, 2, 0), {
    profile: { physics: { gravity: 0, airControl: 0 } },
  });
  player.setVelocity(at(1, -1, 0));
  run({ forward: true }, 1);
  assertNear(state.position, at(1, 1.5, 0));
  run({}, 2);
  assert(state.isGrounded);
});

Deno.test("bad arguments are refused by name, and change nothing", () => {
  const { player, state, run, detector } = stage();
  run(RIGHT, 0.5);
  const before = JSON.stringify([state, player.profile]), start = at(0, 0, 0);
  const cases: [() => unknown, typeof Error, string][] = [
    [() => player.update(RIGHT, -1), RangeError, "dt must be at least 0, received -1"],
    [() => player.update(RIGHT, NaN), RangeError, "dt must be a finite number, received NaN"],
    [() => player.update(undefined as never, FRAME), TypeError, "input must be an object"],
    [() => player.update({ move: { x: NaN, z: 0 } }, FRAME), RangeError, "move.x"],
    [() => player.update({ yaw: Infinity }, FRAME), RangeError, "yaw"],
    [() => player.setPosition(at(0, NaN, 0)), RangeError, "position.y"],
    [() => player.setVelocity(at(0, 0, Infinity)), RangeError, "velocity.z"],
    [() => player.setRotation("1" as never), TypeError, 'received "1"'],
    [() => player.setProfile("giant" as never), RangeError, '"giant"'],
    [() => player.setProfile(undefined as never), TypeError, "profile must be an object"],
    [() => player.setProfile({ character: { radius: 0 } }), RangeError, "character.radius"],
    [() => player.setProfile({ physics: { gravity: 20 } }), RangeError, "must be at most 0"],
    [() => player.setProfile({ collision: { maxSlope: 91 } }), RangeError, "from 0 to 90"],
    [() => player.setProfile({ movement: { speed: 1 } } as never), RangeError, '"speed"'],
    [() => player.setProfile({ radius: 1 } as never), RangeError, '"radius"'],
    [() => player.followPath([start, at(NaN, 0, 0)]), RangeError, "points[1].x"],
    [() => player.on("landed" as never, () => {}), RangeError, '"landed"'],
    [() => new CharacterController({} as never), TypeError, "a CollisionDetector"],
    [() => new CharacterController(detector, start, { mask: 0.5 }), RangeError, "mask"],
    [() => new CharacterController(detector, start, { ignore: "a" as never }), TypeError, "ignore"],
  ];
  for (const [call, Kind, message] of cases) assertThrows(call, Kind, message);
  assertEquals(JSON.stringify([state, player.profile]), before);
});
