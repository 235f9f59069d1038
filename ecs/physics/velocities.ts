import { checkFinite } from "../../core/check.ts";
import { VelocityComponent } from "../components/motion.ts";
import type { Registry } from "../registry.ts";
import type { Link } from "./link.ts";

/** Keeps the velocity components of heavy entities and their bodies in agreement. */
export class Velocities {
  readonly #registry: Registry;
  readonly #store;
  readonly #metres = { x: NaN, y: NaN };

  constructor(registry: Registry) {
    this.#registry = registry;
    this.#store = registry.store(VelocityComponent);
  }

  /** Gives a body what the game wrote, then `dt` seconds of acceleration, drag and the cap. */
  write(link: Link, dt: number): void {
    const { id } = link.entity, velocity = this.#store.columns;
    if (!this.#store.has(id)) return;
    const units = this.#registry.unitsPerMeter, own = link.body.getLinearVelocity();
    let x = velocity.x[id] === link.velocityX ? own.x : velocity.x[id] / units;
    let y = velocity.y[id] === link.velocityY ? own.y : velocity.y[id] / units;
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
    link.body.setLinearVelocity(this.#metres);
  }

  /** Copies a body's velocity to its component. */
  read(link: Link): void {
    const { id } = link.entity, velocity = this.#store.columns;
    if (!this.#store.has(id)) return;
    const units = this.#registry.unitsPerMeter, { x, y } = link.body.getLinearVelocity();
    velocity.x[id] = link.velocityX = x * units;
    velocity.y[id] = link.velocityY = y * units;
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
