// A seeded game in 3D that uses every feature. Each frame depends only on its number and on the
// engine, so it can go on from a snapshot. It runs on any JavaScript engine.

import {
  BoxHitbox,
  CapsuleHitbox,
  type CharacterController,
  CircleHitbox,
  HeightfieldHitbox,
  type HitboxShape,
  MeshHitbox,
  type Obstacle,
  PhysicsEngine,
  type Point3,
  PolygonHitbox,
  RampHitbox,
  restoreEngine,
  type Snapshot,
  type TripOptions,
} from "../../mod.ts";
import { characterOf } from "../../controller/registry.ts";
import { stairs, terrain } from "../meshes/shapes.ts";
import { Random } from "../support/random.ts";

const EVENTS = ["triggerEnter", "triggerExit", "jump", "land", "crush", "fall"] as const;
const PROFILES = ["default", "human", "light", "heavy"] as const;

function at(x: number, y: number, z: number): Point3 {
  return { x, y, z };
}

function box(id: string, center: Point3, size: [number, number, number], more = {}): Obstacle {
  return { id, type: "static", hitbox: new BoxHitbox({ center, size }), ...more };
}

function spot(random: Random, y: number): Point3 {
  return at(random.range(-8, 8), y, random.range(-8, 8));
}

function anyHitbox(random: Random, hasMeshes: boolean): HitboxShape {
  const height = random.pick([0.25, 1, 2.5]), center = spot(random, height / 2);
  const rotation = random.range(-4, 4), size = [random.range(1, 3), height, 1.5] as const;
  const vertices = [{ x: 0, z: 0 }, { x: 2, z: 0 }, { x: 0.7, z: 0.7 }, { x: 0, z: 2 }];
  const heights = [0, 0, 0, 0, height, 0, 0, 0, 0], low = { ...center, y: 0 };
  return [
    () => new BoxHitbox({ center, rotation, size }),
    () => new RampHitbox({ center, rotation, size }),
    () => new CircleHitbox({ center, height, radius: 0.6 }),
    () => new CapsuleHitbox({ center, height, radius: 0.4 }),
    () => new PolygonHitbox({ center, height, rotation, vertices }),
    () => new MeshHitbox({ center: low, rotation, positions: stairs(3, 0.2, 0.4) }),
    () => new HeightfieldHitbox({ center: low, heights, columns: 3, rows: 3, size: [4, 4] }),
  ][random.int(0, hasMeshes ? 6 : 4)]();
}

/** Back and forth between 0 and 1. */
function swing(frame: number, period: number): number {
  return Math.abs(2 * (frame % period) / period - 1);
}

export class EngineGame {
  readonly engine: PhysicsEngine = new PhysicsEngine({ groundY: null, killY: -3 });
  /** What the last frame showed: its events, and then every character and obstacle. */
  log: (string | number | boolean | undefined)[] = [];
  readonly #seed: number;
  readonly #hasMeshes: boolean;
  readonly #hasPlans: boolean;
  readonly #heard = new WeakSet<CharacterController>();

  /** Sets the level up. Odd seeds have meshes. Trips are planned only if it `hasPlans`, which is slow. */
  constructor(seed: number, hasPlans: boolean = false) {
    const random = new Random(this.#seed = seed), { engine } = this;
    this.#hasPlans = hasPlans;
    this.#hasMeshes = seed % 2 === 1;
    const hills = () => new MeshHitbox({ positions: terrain(20, 8, (x, z) => (x * z % 3) / 20) });
    const moving = { type: "dynamic" }, cabin = { type: "dynamic", group: "cabin" };
    const ladder = { type: "trigger", climbable: true };
    for (
      const obstacle of [
        box("floor", at(0, -0.5, 0), [20, 1, 20], this.#hasMeshes ? { hitbox: hills() } : {}),
        box("lift", at(-5, 0, -5), [4, 0.2, 4], moving),
        box("ram", at(0, 1, 6), [1, 2, 3], moving),
        box("crate", at(2, 0.7, -2), [1, 1, 1], { ...moving, mass: 40 }),
        box("deck", at(5, 0.1, -5), [4, 0.2, 4], cabin),
        box("mast", at(6.5, 1.5, -5), [1, 3, 3], cabin),
        box("rigging", at(5.9, 1.5, -5), [0.2, 3, 3], { ...ladder, group: "cabin" }),
        box("tower", at(-7, 1.5, 3), [2, 3, 6]),
        box("ladder", at(-5.9, 1.5, 3), [0.2, 3, 6], ladder),
        box("anvil", at(6, 1, 6), [1, 2, 4]),
        box("beam", at(0, 1, 0), [0.05, 2, 20], { type: "trigger" }),
        box("fence", at(2, 1, -8), [0.2, 2, 4]),
        box("gate", at(2, 1, -5), [0.2, 2, 2], { door: true }),
        box("lever", at(3, 0.5, 3), [0.4, 1, 0.4], { interactionDistance: 1.5 }),
      ]
    ) engine.addObstacle(obstacle);
    engine.addLink({
      id: "zip",
      from: at(-3, 0.3, 8),
      to: at(8, 0.3, 0),
      kind: "zip",
      cost: 1,
      twoWay: true,
    });
    for (let i = 0; i < 8; i++) this.#addProp(random, `prop ${i}`);
    for (let i = 0; i < 6; i++) this.#spawn(random);
  }

  get characters(): CharacterController[] {
    return this.engine.getCharacters();
  }

  restore(from: Snapshot | Uint8Array): void {
    restoreEngine(this.engine, from, { onTrip: (_, character) => this.#callbacksOf(character) });
    this.#listen();
  }

  #callbacksOf(character: CharacterController): TripOptions {
    return {
      onEnd: (status) => this.log.push(status),
      onDoor: ({ id }) => {
        this.log.push("door");
        this.engine.moveObstacle(id, at(2, 4, -5));
      },
      onLink: ({ to }, done) => {
        this.log.push("link");
        character.setPosition(to);
        done();
      },
    };
  }

  /** Gives listeners to the characters that have none, as those that bytes have made. */
  #listen(): void {
    for (const character of this.characters) {
      if (this.#heard.has(character)) continue;
      this.#heard.add(character);
      for (const name of EVENTS) {
        character.on(name, (event) => {
          const speed = "speed" in event ? event.speed : 0;
          this.log.push(name, this.characters.indexOf(character), event.obstacle?.id, speed);
        });
      }
      character.on("fall", () => character.setPosition(at(0, 4, 0)));
      character.on("triggerEnter", ({ obstacle }) => {
        if (obstacle.name === "coin") this.engine.removeObstacle(obstacle.id);
      });
    }
  }

  play(frame: number): void {
    const random = new Random(this.#seed * 100_003 + frame * 7919), { engine } = this;
    const dt = random.pick([1 / 60, 1 / 60, 1 / 60, 1 / 144, 0.05]);
    this.log = [];
    engine.moveObstacle("lift", at(-5, 3 * swing(frame, 120), -5));
    engine.moveObstacle("cabin", at(5, 1.5 + swing(frame, 200), -5), frame / 150);
    engine.moveObstacle("beam", at(30 * swing(frame, 50) - 15, 1, 0));
    if (random.chance(0.25) && frame > 0) this.#edit(random, frame);
    this.characters.forEach((character, i) => {
      // Some obstacles move between the updates of two characters.
      if (i === 2) engine.moveObstacle("ram", at(12 * swing(frame, 160) - 6, 1, 6));
      if (random.chance(0.02)) this.#command(random, character);
      if (i % 2 === 1 && random.chance(0.04)) this.#send(random, character);
      if (i === 3 && frame % 100 === 20) this.#sendByLink(character);
      const mood = new Random(this.#seed + 31 * i + 1009 * Math.floor(frame / 40));
      const input = {
        forward: i % 2 === 0 && mood.chance(0.9),
        yaw: mood.range(-4, 4),
        sprint: mood.chance(0.2),
        crouch: mood.chance(0.1),
        jump: i % 2 === 0 && random.chance(0.02),
      };
      character.update(input, dt);
    });
    this.show();
  }

  /** Adds all that can be seen of the engine to the log. */
  show(): void {
    for (const character of this.characters) {
      const { groundObstacle, ...state } = character.getState();
      const { trip } = characterOf("show", character);
      this.log.push(groundObstacle?.id, character.profile.character.radius, trip?.path.length);
      for (const value of Object.values(state)) {
        this.log.push(...typeof value === "object" ? [value.x, value.y, value.z] : [value]);
      }
    }
    for (
      const { id, type, name, hitbox: { center, rotation }, data } of this.engine.getObstacles()
    ) {
      this.log.push(id, type, name, center.x, center.y, center.z, rotation, JSON.stringify(data));
    }
  }

  #addProp(random: Random, id: string): void {
    const hitbox = anyHitbox(random, this.#hasMeshes), isHollow = /mesh|field/.test(hitbox.type);
    const kind = random.pick<Partial<Obstacle>>([
      { data: { made: id, reach: [Infinity] } },
      { type: "dynamic", group: random.pick(["pile", undefined]) },
      isHollow ? {} : { type: "trigger", name: random.pick(["coin", "mud"]), cost: 2 },
    ]);
    this.engine.addObstacle({ id, type: "static", hitbox, ...kind });
  }

  #spawn(random: Random): void {
    const start = random.pick([spot(random, 3), at(-5, 4, -5), at(5, 2, -5), at(-5, 1, 3)]);
    this.engine.createCharacterController(start, {
      profile: random.pick(PROFILES),
      solid: random.chance(0.8),
      ignore: random.pick([undefined, undefined, ["pile"]]),
    });
    this.#listen();
  }

  #edit(random: Random, frame: number): void {
    const { engine, characters } = this, id = `prop ${random.int(0, 11)}`;
    const exists = engine.grid.getObstacle(id) !== undefined, teleport = random.chance(0.3);
    const hasPile = engine.getObstacles().some(({ group }) => group === "pile");
    random.pick([
      () => this.#addProp(random, id),
      () => engine.removeObstacle(id),
      () => exists && engine.updateObstacle(id, { data: frame }),
      () => exists && engine.moveObstacle(id, spot(random, 0.5), frame, { teleport }),
      () => hasPile && engine.moveObstacle("pile", spot(random, 0.5), frame / 50),
      () => engine.updateObstacle(random.pick(["lift", "cabin", "ladder"]), { name: `${frame}` }),
      () => engine.moveObstacle("gate", at(2, 1, -5)),
      () =>
        engine.addLink({
          id: "portal",
          from: spot(random, 0.3),
          to: spot(random, 0.3),
          kind: "teleport",
        }),
      () => engine.removeLink("portal"),
      () => characters.length < 9 && this.#spawn(random),
      () => characters.length > 4 && random.pick(characters).dispose(),
    ])();
  }

  #sendByLink(controller: CharacterController): void {
    const link = { id: "zip", kind: "zip", from: at(-3, 0.5, 8), to: at(8, 1, 0) };
    const actions = [{ index: 1, kind: "zip", link }];
    controller.setPosition(at(-3.5, 0.7, 8));
    controller.followPath([link.from, link.to, at(8, 0.5, 2)], {
      ...this.#callbacksOf(controller),
      actions,
    });
  }

  #send(random: Random, controller: CharacterController): void {
    const callbacks = this.#callbacksOf(controller), { engine } = this;
    if (characterOf("send", controller).trip && random.chance(0.8)) return;
    if (!this.#hasPlans || random.chance(0.2)) {
      const path = [spot(random, 0.5), at(0, 0.5, 2)];
      return void controller.followPath(path, { ...callbacks, sprint: random.chance(0.5) });
    }
    const goals = [
      spot(random, 0.3),
      "lever",
      this.characters[0],
      at(-7, 3.3, 3),
      at(8, 0.3, 1),
      at(3, 0.3, -5),
    ];
    const ways = { jump: random.chance(0.3), climb: true, maxDrop: 4, partial: random.chance(0.5) };
    const goal = random.pick(goals);
    // From here the zip line is the short way, and the ladder is near.
    if (goal === goals[3] || goal === goals[4]) controller.setPosition(at(-4, 1, 7));
    engine.moveTo(goal, { controller, ...callbacks, ...ways });
  }

  #command(random: Random, character: CharacterController): void {
    const movement = { walkSpeed: random.range(2, 5), climbSpeed: 3 };
    random.pick([
      () =>
        character.setPosition(
          random.pick([spot(random, 2), at(-5.2, 1, 3), at(12, 0, 0), at(5, 1, 6)]),
        ),
      () => character.setVelocity(spot(random, 5)),
      () => character.setRotation(random.range(-9, 9)),
      () =>
        character.setProfile(random.pick([...PROFILES, { movement, character: { radius: 0.9 } }])),
    ])();
  }
}
