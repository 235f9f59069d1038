// A random game that uses every feature. It keeps no state of its own: each choice comes from the
// seed, the tick and the world, so it can be rolled back with the world. It runs on any runtime.

import {
  type PlatformerActor,
  PlatformerController,
  type PlatformerItem,
  type PlatformerMove,
  PlatformerWorld,
  type Rect,
  type TileDefinition,
  TileMap,
} from "../../../platformer/mod.ts";
import { JumpGraph } from "../../../platformer/paths/mod.ts";
import { Random } from "../../support/random.ts";

const LEVEL = [
  "########################",
  "#......................#",
  "#......................#",
  "#....---......H##......#",
  "#.............H........#",
  "#.##..........H.....##.#",
  "#.......~.....H.....##.#",
  "#..../####\\...H..^..##.#",
  "########################",
];

const EDITS: (TileDefinition | null)[] = [
  null,
  null,
  {},
  { kind: "hazard", class: "spikes", properties: { damage: 2 } },
  { kind: "oneWay" },
  { slope: [0, 1] },
  { shapes: [{ x: -4, y: 12, width: 24, height: 4 }] },
];

const GLIDE: PlatformerMove<{ fuel: number; uses: number[] }> = {
  state: { fuel: 20, uses: [] },
  starts({ actor, pressed, state }) {
    if (actor.body.onGround) state.fuel = 20;
    return pressed.up && state.fuel > 0 && !actor.body.onGround;
  },
  tick({ velocity, held, state, ticks, actor }) {
    if (ticks === 0) state.uses = [...state.uses.slice(-2), Math.round(actor.x)];
    velocity.x = held.x * 3;
    velocity.y = state.uses.length / 10 + ticks / 50;
    return --state.fuel > 0 && !held.down;
  },
};

const FEEL = { dashes: 1, airJumps: 1, wallJump: true, ledgeGrab: true, swim: true };

/** The game's world, and a line for each event in it. */
export class RandomGame {
  readonly map: TileMap = TileMap.fromText(LEVEL, {
    legend: { "~": { shapes: [{ x: 0, y: 12, width: 16, height: 4 }] } },
  });
  readonly world: PlatformerWorld;
  readonly log: string[] = [];
  readonly #seed: number;
  readonly #heard = new WeakSet<PlatformerController>();
  readonly #removeBridge: () => void;
  readonly #graph: JumpGraph;

  constructor(seed: number) {
    const world = this.world = new PlatformerWorld(this.map), random = new Random(seed);
    this.#seed = seed;
    this.#removeBridge = this.map.addShape({ polyline: [{ x: 60, y: 70 }, { x: 120, y: 60 }] });
    this.#graph = new JumpGraph(this.map, { width: 12, height: 14 });
    const bot = world.addActor(place(random, 12, 14), { class: "bot" });
    // Planning takes most of the time of a game that has it.
    if (seed % 4 === 1) new PlatformerController(bot);
    for (let i = 0; i < 3; i++) {
      const hero = world.addActor(place(random, 12, 14), {
        class: "hero",
        blocks: ([false, "solid", "oneWay"] as const)[i],
        properties: { player: i },
      });
      new PlatformerController(hero, { ...FEEL, stepHeight: 5, crouchHeight: 8 });
      world.addZone({ x: 12, y: 2, width: 10, height: 6 }, { class: "sword", follow: hero });
      world.addActor(place(random, 14, 12), { class: "crate", pushable: true });
      world.addPickup(place(random, 8, 8), { class: "coin" });
    }
    for (const kind of ["solid", "oneWay", "hazard", "ladder"] as const) {
      world.addSolid(place(random, 24, kind === "ladder" ? 40 : 6), { kind, class: kind });
    }
    world.addZone({ x: 170, y: 84, width: 90, height: 44 }, { class: "water" });
    for (const name of ["hazard", "pickup", "crush", "overlap", "separate"] as const) {
      world.on(name, (event) => this.#note(name, event));
    }
    for (const name of ["enter", "leave", "hit"] as const) {
      world.on(name, (event) => this.#note(name, event));
    }
    world.on("pickup", ({ pickup }) => world.ticks % 2 && world.remove(pickup));
    world.on("hit", ({ item }) => item?.class === "stray" && world.remove(item));
    world.on("tick", (tick) => this.#tick(tick));
    this.attach();
  }

  /** Gives listeners and moves to the controllers that have none, as after a restore from bytes. */
  attach(): void {
    for (const { controller } of this.world.actors) {
      if (!controller || this.#heard.has(controller)) continue;
      this.#heard.add(controller);
      controller.addMove("glide", GLIDE);
      for (const name of ["jump", "land", "bump", "dash", "drop", "state", "move"] as const) {
        controller.on(name, (event) => this.#note(name, event));
      }
    }
  }

  /** Plays frame number `frame`, and returns all that a game could see of it. */
  play(frame: number): string {
    const { world } = this, random = new Random(this.#seed * 7919 + frame * 104_729);
    if (random.chance(0.1)) world.step();
    else world.update(random.range(0.004, 0.04));
    // What is done between two updates may be the last thing before a snapshot.
    this.#meddle(random);
    for (const actor of world.actors) {
      if (actor.class !== "hero" || !random.chance(0.15)) continue;
      const [x, y] = [random.pick([-1, -1, 0, 0.6, 1]), random.pick([-1, 0, 0, 0, 1])];
      actor.controller?.setInput({ x, y, jump: random.chance(0.5), dash: random.chance(0.1) });
    }
    return `${this.log.splice(0).join("\n")}\n${this.look()}`;
  }

  /** The state, through the public API alone. */
  look(): string {
    const { world } = this;
    const actors = world.actors.map((actor) => {
      const { controller: driver, body, hits, standingOn, drawPosition } = actor;
      const rules = driver &&
        [driver.state, driver.move, driver.facing, driver.dashesLeft, driver.options.runSpeed];
      return [brief(actor), body, hits, standingOn && brief(standingOn), drawPosition, rules];
    });
    const others = [...world.solids, ...world.zones, ...world.projectiles]
      .map((item) => [brief(item), item.drawPosition, "velocity" in item && item.velocity]);
    return JSON.stringify([world.ticks, actors, others, world.pickups.map(brief)]);
  }

  #note(name: string, event: object | undefined): void {
    const parts = Object.values(event ?? {}).map((part) =>
      part?.isRemoved === undefined ? part : brief(part)
    );
    this.log.push(`${name} ${JSON.stringify(parts)}`);
  }

  #tick(tick: number): void {
    const { world } = this, random = new Random(this.#seed * 31 + tick * 611_953);
    world.solids.forEach((solid, i) => {
      const swing = (period: number): number => (tick + 17 * i) % (2 * period) < period ? 1 : -1;
      solid.moveBy(swing(40 + i) * 0.7 * (i % 3), swing(23) * 1.3 * ((i + 1) % 2));
    });
    for (const { class: name, velocity, body } of world.actors) {
      if (name === "stray") velocity.x = body.onWallRight ? -1 : velocity.x || 1;
    }
    this.#meddle(random);
  }

  /** Now and then, does one of the things that a game can do to a world. */
  #meddle(random: Random): void {
    const { world, map } = this, actor: PlatformerActor | undefined = random.pick(world.actors);
    const driver = actor?.controller, zone = random.pick(world.zones), box = place(random, 10, 10);
    const aim = { x: random.range(-6, 6), y: random.range(-6, 3) };
    const bot = world.actors.find((actor) => actor.class === "bot")?.controller;
    const deeds = [
      () => map.set(random.int(1, 22), random.int(4, 7), random.pick(EDITS)),
      () => map.add(random.int(1, 22), random.int(4, 7), "ladder"),
      () => actor && map.set(map.cellAt(actor).column, map.cellAt(actor).row, EDITS[3]),
      () => actor && map.set(map.cellAt(actor).column, Math.min(7, map.cellAt(actor).row), null),
      () => random.chance(0.3) && map.addShape(box, { kind: "oneWay", properties: { aim } }),
      () => random.chance(0.2) && this.#removeBridge(),
      () => world.addActor(box, { class: "stray", gravity: 0.3, maskBits: random.int(0, 3) }),
      () => world.addActor(box, { class: "crate", pushable: true, categoryBits: random.int(1, 3) }),
      () => world.addPickup(box, { class: "gem", properties: { worth: [random.int(1, 9)] } }),
      () => world.addProjectile(box, aim, { gravity: 0.05, owner: actor }),
      () => actor && world.addProjectile(actor, { x: aim.x / 9, y: 0 }, { owner: actor }),
      () => world.addZone(box, { class: "cloud", maskBits: random.int(1, 3) }),
      () => actor && world.addSolid({ ...box, x: actor.x, y: actor.y }, { class: "door" }),
      () => world.solids.slice(4).forEach((solid) => world.remove(solid)),
      () => actor && (!driver || random.chance(0.1)) && world.remove(actor),
      () => zone?.class === "cloud" && world.remove(zone),
      () => zone?.moveBy(aim.x, aim.y / 2),
      () => random.pick(world.solids)?.moveBy(aim.x, aim.y),
      () => actor?.teleport(box, aim),
      () => actor?.moveBy(aim.x, aim.y),
      () => actor?.resize(random.range(8, 14), random.range(9, 16)),
      () => actor && !driver && (actor.body.gravityEnabled = random.chance(0.8)),
      () => driver?.launch(aim, 0.1),
      () => driver?.refill(),
      () => driver && (driver.enabled = random.chance(0.8)),
      () => driver?.setOptions({ runSpeed: random.range(1, 4), swim: random.chance(0.8) }),
      () => bot && this.#graph.follow(bot, { x: box.x, y: box.y }),
      () => bot && actor && actor !== bot.actor && this.#graph.follow(bot, actor),
      () => random.chance(0.2) && driver?.dispose(),
      () => actor?.class === "hero" && !driver && new PlatformerController(actor, FEEL),
      () => new PlatformerController(world.addActor(box, { class: "hero" }), FEEL),
    ];
    deeds[random.int(0, 5 * deeds.length)]?.();
    this.attach();
  }
}

function place(random: Random, width: number, height: number): Rect {
  return { x: random.range(16, 340), y: random.range(16, 80), width, height };
}

function brief({ class: name, x, y, width, height, properties }: PlatformerItem): unknown {
  return [name, x, y, width, height, properties];
}
