// Drops, jumps and ladders: that they are found where the character's physics allows, and that the
// character performs every one.

import { assert, assertEquals, assertGreater, assertLess } from "@std/assert";
import { CharacterController, type ProfileChoice } from "../../../controller/mod.ts";
import type { Obstacle } from "../../../grid/mod.ts";
import type { Point3 } from "../../../hitboxes/mod.ts";
import type { PathOptions, PathResult } from "../../../pathfinding/mod.ts";
import { junkyard, mesh } from "../../meshes/shapes.ts";
import { Random, soak } from "../../support/random.ts";
import {
  at,
  type Pair,
  placed,
  randomBuilding,
  rect,
  type Scene,
  scene,
  type Shape,
  solid,
} from "../support.ts";
import { HUMAN, meshBox } from "./support.ts";

const RATES = [30, 60, 144];
const BUILDERS = { "upright hitboxes": solid, meshes: meshBox };

/** Follows a path with a real character, and throws unless it arrives by the path's own actions. */
function perform(
  world: Scene,
  from: Point3,
  path: PathResult,
  options: PathOptions,
  rate: number,
): void {
  const { profile, sprint } = options, { points, actions = [] } = path;
  const character = new CharacterController(world.detector, from, { profile, solid: false });
  const trip = character.followPath(points, rate === 60 ? { actions } : { actions, sprint }),
    state = character.getState();
  const seen = { jump: 0, climb: 0 };
  character.on("jump", () => seen.jump++);
  for (let frame = 0; trip.status === "walking" && frame < 200 * rate; frame++) {
    const { isClimbing } = state;
    character.update({}, 1 / rate);
    if (state.isClimbing && !isClimbing) seen.climb++;
  }
  character.dispose();
  const story = JSON.stringify({ rate, from, path, options, end: state.position });
  const count = (kind: string) => actions.filter((action) => action.kind === kind).length;
  assertEquals(trip.status, "arrived", story);
  assertLess(state.position.distanceTo(points.at(-1)!), 0.005, story);
  assertEquals(seen, { jump: count("jump"), climb: count("climb") }, story);
}

/** The kinds of action on the way between two points, which is performed at every rate. */
function kinds(world: Scene, from: Point3, to: Point3, options: PathOptions): string[] | null {
  const start = world.paths.planPath(from, from, options).points[0];
  const path = world.paths.planPath(start, to, options);
  if (path.status !== "found") return null;
  for (const rate of RATES) perform(world, start, path, options, rate);
  return path.actions?.map(({ kind }) => kind) ?? [];
}

function ladder(id: string, shape: Shape, bottom: number, top: number): Obstacle {
  return { ...solid(id, shape, bottom, top), type: "trigger", climbable: true };
}

for (const [name, build] of Object.entries(BUILDERS)) {
  for (const angle of [0, 0.5]) {
    const put = (min: Pair, max: Pair) => placed(rect(min, max), angle, [0.4, 0.7]);
    const spot = (x: number, y: number, z: number = 0) =>
      at(put([x, z], [x, z]).x, put([x, z], [x, z]).z, y);
    const where = `among ${name}${angle ? " at an angle" : ""}`;

    Deno.test(`A stage is left if maxDrop allows, and jumped onto if it is low enough, ${where}`, () => {
      for (const height of [0.4, 0.55, 2, 9]) {
        const world = scene([build("stage", put([-2, -2], [2, 2]), 0, height)]);
        const top = spot(0, height), ground = spot(6, 0);
        assertEquals(kinds(world, top, ground, { ...HUMAN, maxDrop: height }), ["drop"]);
        assertEquals(
          kinds(world, top, ground, { ...HUMAN, maxDrop: height - 0.05, jump: true }),
          null,
        );
        assertEquals(kinds(world, ground, top, { ...HUMAN, maxDrop: Infinity }), null);
        assertEquals(
          kinds(world, ground, top, { ...HUMAN, jump: true }),
          height < 0.6 ? ["jump"] : null,
        );
      }
    });

    Deno.test(`A gap is jumped if the profile's speed carries that far, ${where}`, () => {
      // A jump of the default profile lasts 0.8 s, at 6 or 12 m/s.
      for (
        const [gap, walking, sprinting] of [
          [1.2, true, true],
          [4.5, true, true],
          [6.2, false, true],
          [9, false, true],
          [11, false, false],
        ] as const
      ) {
        const isles = [
          build("near", put([-3, -2], [0, 2]), -1, 0),
          build("far", put([gap, -1], [gap + 1, 1]), -1, 0),
        ];
        const world = scene(isles, { groundY: null }), from = spot(-2, 0), to = spot(gap + 0.5, 0);
        assertEquals(kinds(world, from, to, { jump: true }), walking ? ["jump"] : null, `${gap} m`);
        assertEquals(
          kinds(world, from, to, { jump: true, sprint: true }),
          sprinting ? ["jump"] : null,
          `${gap} m`,
        );
      }
    });

    Deno.test(`A low wall is jumped if the way round is long and there is headroom, ${where}`, () => {
      const wall = build("wall", put([0, -12], [0.1, 12]), 0, 0.9),
        from = spot(-3, 0),
        to = spot(3, 0);
      const roof = build("roof", put([-9, -14], [9, 14]), 2.5, 2.7);
      assertEquals(kinds(scene([wall]), from, to, { jump: true }), ["jump"]);
      assertEquals(kinds(scene([wall]), spot(-3, 0, 11), spot(3, 0, 11), { jump: true }), []);
      assertEquals(kinds(scene([wall, roof]), from, to, { jump: true }), []);
    });

    Deno.test(`A ladder is climbed up and down, whole or in parts, while it is there, ${where}`, () => {
      for (const [depth, top] of [[0.1, 5], [0.8, 6], [0.2, 4.8]]) {
        const rungs = put([-depth, -0.4], [0, 0.4]), climb = { ...HUMAN, climb: true };
        const world = scene([
          build("tower", put([0, -2], [4, 2]), 0, 5),
          ladder("lower", rungs, 0, 2),
        ]);
        const ground = spot(-4, 0, 2), roof = spot(3, 5);
        assertEquals(kinds(world, ground, roof, climb), null);
        world.grid.addObstacle(ladder("upper", rungs, 2, top));
        assertEquals(kinds(world, ground, roof, climb), ["climb"]);
        assertEquals(kinds(world, roof, ground, climb), ["climb"]);
        assertEquals(kinds(world, ground, roof, HUMAN), null);
        assertEquals(kinds(world, ground, roof, { ...climb, ignore: ["upper"] }), null);
        world.grid.removeObstacle("upper");
        assertEquals(kinds(world, ground, roof, climb), null);
      }
    });
  }
}

Deno.test("A ladder leads through a hatch that its trigger fills", () => {
  const deck = [
    rect([-4, -4], [-0.4, 4]),
    rect([0.4, -4], [4, 4]),
    rect([-1, 0.4], [1, 4]),
    rect([-1, -4], [1, -0.4]),
  ];
  const world = scene([
    ...deck.map((shape, i) => meshBox(`${i}`, shape, 2.8, 3)),
    ladder("ladder", rect([-0.4, -0.4], [0.4, 0.4]), 0, 3),
  ]);
  assertEquals(kinds(world, at(3, 3), at(3, 3, 3), { ...HUMAN, climb: true }), ["climb"]);
  assertEquals(kinds(world, at(3, 3, 3), at(3, 3), { ...HUMAN, climb: true }), ["climb"]);
});

Deno.test("A jump comes and goes with the floor that it lands on, and with what is in its way", () => {
  const far = solid("far", rect([4, -1], [8, 1]), -1, 0);
  const world = scene([solid("near", rect([-4, -1], [0, 1]), -1, 0), far], { groundY: null });
  const across = () => kinds(world, at(-3, 0), at(7, 0), { jump: true });
  world.paths.prepare({ jump: true });
  assertEquals(across(), ["jump"]);
  world.grid.addObstacle(solid("sign", rect([1.9, -3], [2.1, 3]), 2.5, 9));
  assertEquals(across(), null);
  world.grid.removeObstacle("sign");
  assertEquals(across(), ["jump"]);
  world.grid.moveObstacle("far", at(16, 0, -0.5));
  assertEquals(kinds(world, at(-3, 0), at(16, 0), { jump: true }), null);
});

/** Towers of some height, some with a ladder, within 9 m of the origin. */
function towers(random: Random, build: typeof solid): Obstacle[] {
  return Array.from({ length: 7 }, (_, i) => {
    const angle = random.range(0, 7), shift: Pair = [random.range(-8, 8), random.range(-8, 8)];
    const top = random.pick([0.45, 1, 2.5, 4]), size = random.range(0.5, 3);
    const tower = build(`tower ${i}`, placed(rect([0, -size], [size, 1]), angle, shift), -2, top);
    const rungs = placed(rect([-random.range(0.05, 0.6), 0], [0, 0.7]), angle, shift);
    return top > 2
      ? [tower, ladder(`ladder ${i}`, rungs, -0.5, top + random.range(0, 1))]
      : [tower];
  }).flat();
}

Deno.test("Every path with drops, jumps and ladders is performed in random worlds, at any rate", () => {
  const profiles: ProfileChoice[] = ["human", "default", "light"],
    taken = new Map<string, number>();
  for (let seed = 0; seed < 4 * soak(); seed++) {
    const random = new Random(seed), isMesh = seed % 2 === 1;
    const obstacles = isMesh ? [mesh("yard", junkyard(random))] : randomBuilding(random);
    const world = scene([...obstacles, ...towers(random, isMesh ? meshBox : solid)], {
      groundY: isMesh ? null : 0,
    });
    const profile = profiles[seed % 3], sprint = random.chance(0.3), maxDrop = random.range(1, 5);
    const options = { profile, sprint, maxDrop, jump: true, climb: true, partial: true };
    const tops = world.grid.getAllObstacles().filter(({ id }) => id.startsWith("tower"));
    const place = () => {
      const { min, max } = random.pick(tops).hitbox.getBounds();
      return at(random.range(min.x, max.x), random.range(min.z, max.z), max.y);
    };
    for (let trip = 0; trip < 8; trip++) {
      const start = place(), from = world.paths.planPath(start, start, options).points.at(-1);
      const path = from && world.paths.planPath(from, place(), options);
      if (!path?.actions) continue;
      for (const rate of RATES) perform(world, from!, path, options, rate);
      for (const { kind, index } of path.actions) {
        taken.set(kind, (taken.get(kind) ?? 0) + 1);
        assert(
          kind === "climb" || path.points[index - 1].y - path.points[index].y < maxDrop + 0.002,
        );
      }
    }
  }
  for (const kind of ["drop", "jump", "climb"]) {
    assertGreater(taken.get(kind) ?? 0, 2 * soak(), kind);
  }
});
