import { BulletComponent } from "../combat/components.ts";
import { CrowdAgentComponent } from "./components.ts";
import { TransformComponent } from "../transform/transform.ts";
import { Poses } from "../transform/poses.ts";
import type { Registry } from "../kernel/registry.ts";

/** Where the sweeps of bullets and crowd agents start. */
export class Sweeps {
  readonly #bullets;
  readonly #agents;
  readonly #transform;
  readonly #track;

  constructor(registry: Registry) {
    this.#bullets = registry.query([BulletComponent]);
    this.#agents = registry.query([CrowdAgentComponent]);
    this.#transform = registry.store(TransformComponent).columns;
    this.#track = registry.part(Poses).track;
  }

  /** Notes where those that are new or have jumped set out from. Call it before they may move. */
  start(): void {
    this.#start(this.#bullets.ids);
    this.#start(this.#agents.ids);
  }

  #start(ids: Int32Array): void {
    const { x, y } = this.#transform, { fromX, fromY } = this.#track;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      if (!Number.isNaN(fromX[id])) continue;
      fromX[id] = x[id];
      fromY[id] = y[id];
    }
  }
}
