import { checkFinite } from "../../core/check.ts";
import { defineComponent } from "../kernel/component.ts";
import { VelocityComponent } from "../motion/components.ts";
import type { Point2 } from "../transform/transform.ts";
import type { Registry } from "../kernel/registry.ts";
import type { Body } from "./planck/planck.ts";

/** Keeps the velocity components of heavy entities and their bodies in agreement. */
export class Velocities {
  readonly #registry: Registry;
  readonly #store;
  /** The velocities last read back. A component that differs was written by the game. */
  readonly #read;
  readonly #metres = { x: NaN, y: NaN };

  constructor(registry: Registry) {
    this.#registry = registry;
    this.#store = registry.store(VelocityComponent);
    this.#read = registry.store(defineComponent("VelocityRead", { x: 0, y: 0 })).columns;
  }

  /** Makes whatever the component holds count as written. */
  forget(id: number): void {
    this.#read.x[id] = this.#read.y[id] = NaN;
  }

  /** Gives a new body its component's velocity, so that the game may go on to set either. */
  start(id: number, body: Body): void {
    this.forget(id);
    this.write(id, body, 0);
    this.read(id, body.getLinearVelocity());
  }

  /** Whether `write` has anything to do. It reads no body, since each is a miss in the cache. */
  isDriving(id: number): boolean {
    const { x, y, accelerationX, accelerationY, drag, maxSpeed } = this.#store.columns;
    return x[id] !== this.#read.x[id] || y[id] !== this.#read.y[id] || drag[id] !== 0 ||
      accelerationX[id] !== 0 || accelerationY[id] !== 0 ||
      x[id] * x[id] + y[id] * y[id] > maxSpeed[id] * maxSpeed[id];
  }

  /** Gives a body what the game wrote, then `dt` seconds of acceleration, drag and the cap. */
  write(id: number, body: Body, dt: number): void {
    const velocity = this.#store.columns;
    if (!this.#store.has(id)) return;
    const units = this.#registry.unitsPerMeter, own = body.getLinearVelocity();
    let x = velocity.x[id] === this.#read.x[id] ? own.x : velocity.x[id] / units;
    let y = velocity.y[id] === this.#read.y[id] ? own.y : velocity.y[id] / units;
    const kept = Math.max(0, 1 - velocity.drag[id] * dt), limit = velocity.maxSpeed[id] / units;
    x = (x + velocity.accelerationX[id] / units * dt) * kept;
    y = (y + velocity.accelerationY[id] / units * dt) * kept;
    if (dt > 0 && x * x + y * y > limit * limit) {
      const scale = limit / Math.sqrt(x * x + y * y);
      x *= scale;
      y *= scale;
    }
    if (x === own.x && y === own.y) return;
    if (!Number.isFinite(x + y)) return this.#refuse(id, x + y);
    this.#metres.x = x;
    this.#metres.y = y;
    body.setLinearVelocity(this.#metres);
  }

  /** Copies a body's velocity to its component. */
  read(id: number, { x, y }: Readonly<Point2>): void {
    const velocity = this.#store.columns;
    if (!this.#store.has(id)) return;
    const units = this.#registry.unitsPerMeter;
    velocity.x[id] = this.#read.x[id] = x * units;
    velocity.y[id] = this.#read.y[id] = y * units;
  }

  /** Writes to the columns are not checked, and one NaN in planck would spread through contacts. */
  #refuse(id: number, value: number): void {
    try {
      checkFinite(`move entity ${id}`, "its velocity", value);
    } catch (error) {
      this.#registry.report(error);
    }
  }
}
