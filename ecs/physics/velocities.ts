import { type ComponentType, defineComponent } from "../kernel/component.ts";
import type { Registry } from "../kernel/registry.ts";
import { VelocityComponent } from "../motion/components.ts";
import type { Point2 } from "../transform/transform.ts";
import type { BodyWorld } from "./body_world.ts";
import { reportUnchecked } from "./forces.ts";

/** The velocities last read back. No entity has it: only its columns are used. */
const VelocityRead: ComponentType<Point2> = defineComponent("VelocityRead", { x: 0, y: 0 });

/** Keeps the velocity components of heavy entities and their bodies in agreement. */
export class Velocities {
  /** What was last read back, by id. A component that differs was written by the game. */
  readonly lastRead;
  readonly #registry: Registry;
  readonly #world: BodyWorld;
  readonly #store;
  readonly #metres = { x: NaN, y: NaN };

  constructor(registry: Registry, world: BodyWorld) {
    this.#registry = registry;
    this.#world = world;
    this.#store = registry.store(VelocityComponent);
    this.lastRead = registry.store(VelocityRead).columns;
  }

  /** Gives a new body its component's velocity, so that the game may go on to set either. */
  start(id: number): void {
    this.lastRead.x[id] = this.lastRead.y[id] = NaN;
    this.write(id, 0);
    this.read(id);
  }

  /** Fills in a new component: an axis that was `given` counts as written, the rest as read. */
  adopt(id: number, given: Partial<Point2>): void {
    const own = this.#world.velocityOf(id), { columns } = this.#store;
    for (const axis of ["x", "y"] as const) {
      if (given[axis] !== undefined) this.lastRead[axis][id] = NaN;
      else columns[axis][id] = this.lastRead[axis][id] = own[axis] * this.#registry.unitsPerMeter;
    }
  }

  /** Whether `write` has anything to do. It reads no body, since each is a miss in the cache. */
  isDriving(id: number): boolean {
    const { x, y, accelerationX, accelerationY, drag, maxSpeed } = this.#store.columns;
    return x[id] !== this.lastRead.x[id] || y[id] !== this.lastRead.y[id] || drag[id] !== 0 ||
      accelerationX[id] !== 0 || accelerationY[id] !== 0 ||
      x[id] * x[id] + y[id] * y[id] > maxSpeed[id] * maxSpeed[id];
  }

  /** Gives a body what the game wrote, then `dt` seconds of acceleration, drag and the cap. */
  write(id: number, dt: number): void {
    const velocity = this.#store.columns;
    if (!this.#store.has(id)) return;
    const units = this.#registry.unitsPerMeter, own = this.#world.velocityOf(id);
    let x = velocity.x[id] === this.lastRead.x[id] ? own.x : velocity.x[id] / units;
    let y = velocity.y[id] === this.lastRead.y[id] ? own.y : velocity.y[id] / units;
    const kept = Math.max(0, 1 - velocity.drag[id] * dt), limit = velocity.maxSpeed[id] / units;
    x = (x + velocity.accelerationX[id] / units * dt) * kept;
    y = (y + velocity.accelerationY[id] / units * dt) * kept;
    if (dt > 0 && x * x + y * y > limit * limit) {
      const scale = limit / Math.sqrt(x * x + y * y);
      x *= scale;
      y *= scale;
    }
    if (x === own.x && y === own.y) return;
    if (!Number.isFinite(x + y)) return reportUnchecked(this.#registry, id, "its velocity", x + y);
    this.#metres.x = x;
    this.#metres.y = y;
    this.#world.setVelocity(id, this.#metres);
  }

  /** Copies a body's velocity to its component. */
  read(id: number): void {
    const velocity = this.#store.columns;
    if (!this.#store.has(id)) return;
    const { x, y } = this.#world.velocityOf(id), units = this.#registry.unitsPerMeter;
    velocity.x[id] = this.lastRead.x[id] = x * units;
    velocity.y[id] = this.lastRead.y[id] = y * units;
  }
}
