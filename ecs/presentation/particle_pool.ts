import { TURN } from "../../core/math.ts";
import { createPose } from "../transform/poses.ts";
import { AGE, AGEING, ROTATION, SPEED_X, SPEED_Y, SPIN, X, Y } from "./swarm.ts";
import { type Recipe, Swarm } from "./swarm.ts";

/** Every particle of a scene, and their births. When it is full, new particles are dropped. */
export class ParticlePool {
  /** One for each texture that has been emitted, in order of name. */
  swarms: readonly Swarm[] = [];
  capacity = 0;
  count = 0;
  dropped = 0;
  /** Whether a `ParticleSystem` is attached. */
  isRun = false;
  /** Where the next particle is born, and how many seconds ago. */
  readonly origin = createPose();
  readonly birth = { elapsed: NaN };
  /** The state of the random stream. In a typed array it is never boxed. */
  readonly seed = new Int32Array(1);

  clear(): void {
    this.swarms = [];
    this.count = 0;
  }

  /** Ages and moves every particle. */
  step(dt: number): void {
    const { swarms } = this;
    this.count = 0;
    for (let i = 0; i < swarms.length; i++) {
      if (dt > 0) swarms[i].step(dt);
      this.count += swarms[i].count;
    }
  }

  /** How many of `wanted` new particles there is room for. */
  admit(wanted: number): number {
    const count = Math.max(0, Math.min(wanted, this.capacity - this.count));
    this.dropped += wanted - count;
    return count;
  }

  /** Adds a particle at `origin`, of the age that `birth` gives. */
  spawn(swarm: Swarm, recipe: Recipe): void {
    const { origin, birth: { elapsed } } = this;
    const life = recipe.life * (1 - recipe.lifeVariation * this.#random());
    if (elapsed >= life) return;
    const speed = recipe.speed * (1 - recipe.speedVariation * this.#random());
    const turn = recipe.direction + recipe.spread * (this.#random() - 0.5);
    const aimX = Math.cos(turn) * (origin.scaleX < 0 ? -1 : 1);
    const aimY = Math.sin(turn) * (origin.scaleY < 0 ? -1 : 1);
    const heading = origin.rotation + Math.atan2(aimY, aimX);
    const distance = recipe.radius * Math.sqrt(this.#random()), bearing = TURN * this.#random();
    const at = swarm.add(recipe), { state } = swarm;
    state[at + SPEED_X] = speed * Math.cos(heading) + recipe.gravityX * elapsed;
    state[at + SPEED_Y] = speed * Math.sin(heading) + recipe.gravityY * elapsed;
    state[at + X] = origin.x + distance * Math.cos(bearing) + state[at + SPEED_X] * elapsed;
    state[at + Y] = origin.y + distance * Math.sin(bearing) + state[at + SPEED_Y] * elapsed;
    state[at + ROTATION] = heading;
    state[at + SPIN] = recipe.spin * (2 * this.#random() - 1);
    state[at + AGE] = elapsed / life;
    state[at + AGEING] = 1 / life;
    this.count++;
  }

  swarmOf(texture: string): Swarm {
    const { swarms } = this;
    for (let i = 0; i < swarms.length; i++) if (swarms[i].texture === texture) return swarms[i];
    const swarm = new Swarm(texture);
    this.swarms = [...swarms, swarm].sort((a, b) => a.texture < b.texture ? -1 : 1);
    return swarm;
  }

  /** From 0 up to 1, by a linear congruence: the scene's own stream, so that replays look alike. */
  #random(): number {
    const { seed } = this, bits = seed[0] = Math.imul(seed[0], 1664525) + 1013904223;
    return (Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d) >>> 8) / 0x1000000;
  }
}
