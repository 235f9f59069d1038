import { restorePlatformer, snapshotPlatformer } from "@sidle/physics/platformer";
import type { Game } from "./game.ts";

/** Ticks that can be taken back. */
const MEMORY_TICKS = 20 * 60;

/** Ticks taken back in a second. */
const REWIND_RATE = 90;

interface Moment {
  tick: number;
  /** The world keeps everything that moves. The score and the like are the game's to keep. */
  world: ReturnType<typeof snapshotPlatformer>;
  rules: ReturnType<Game["save"]>;
}

/** Plays a game forward while remembering it, or backward. */
export class Timeline {
  readonly #game: Game;
  /** Oldest first. */
  readonly #moments: Moment[] = [];
  /** The tick being shown, with the fraction that a frame has rewound. */
  #now = 0;

  constructor(game: Game) {
    this.#game = game;
    this.#remember();
  }

  advance(delta: number): void {
    if (this.#game.world.update(delta) > 0) this.#remember();
  }

  rewind(delta: number): void {
    const moments = this.#moments;
    this.#now -= delta * REWIND_RATE;
    while (moments.length > 1 && moments.at(-1)!.tick > this.#now) moments.pop();
    const { world, rules } = moments.at(-1)!;
    restorePlatformer(this.#game.world, world);
    this.#game.load(rules);
  }

  #remember(): void {
    const game = this.#game, tick = this.#now = game.world.ticks;
    this.#moments.push({ tick, world: snapshotPlatformer(game.world), rules: game.save() });
    while (this.#moments[0].tick < tick - MEMORY_TICKS) this.#moments.shift();
  }
}
