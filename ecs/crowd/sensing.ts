import type { Entity } from "../kernel/entity.ts";
import type { Registry } from "../kernel/registry.ts";
import { enlarged } from "../kernel/store.ts";
import { Box } from "../space/box_index.ts";
import { CircleProbe } from "../space/circle_probe.ts";
import { DYNAMIC, type Solid } from "../space/solid.ts";
import { Solids } from "../space/solids.ts";
import { createPose, Poses } from "../transform/poses.ts";
import type { Agents } from "./agents.ts";
import type { CrowdGrid } from "./crowd_grid.ts";
import { Touches } from "./touches.ts";

/**
 * Finds the agents that a moving sensor passed over within one step, by sweeping each along its
 * travel as the sensor sees it. The sensor's turning is left out. `AgentSweep` finds the sensors
 * that stand still.
 */
export class MovingSensors {
  readonly #registry: Registry;
  readonly #solids: Solids;
  readonly #touches: Touches;
  readonly #poses: Poses;
  readonly #probe: CircleProbe;
  readonly #box = new Box();
  readonly #before = createPose();
  readonly #sensors: Solid[] = [];
  #count = 0;
  /** By id, where each agent began the step. */
  #startX: Float64Array = new Float64Array(0);
  #startY: Float64Array = new Float64Array(0);

  constructor(registry: Registry) {
    this.#registry = registry;
    this.#solids = registry.part(Solids);
    this.#touches = registry.part(Touches);
    this.#poses = registry.part(Poses);
    this.#probe = new CircleProbe(registry.unitsPerMeter);
  }

  /** Lists the sensors that may move, and notes where the agents set out from. */
  begin(ids: Int32Array): void {
    const fixed = this.#solids.sensors(true), moving = this.#solids.sensors(false);
    this.#count = 0;
    for (let i = 0; i < fixed.length; i++) {
      if (this.#poses.parentOf(fixed[i].entity.id)) this.#list(fixed[i]);
    }
    for (let i = 0; i < moving.length; i++) this.#list(moving[i]);
    if (this.#count === 0) return;
    const { capacity } = this.#registry, { fromX, fromY } = this.#poses.track;
    if (this.#startX.length < capacity) {
      this.#startX = enlarged(this.#startX, capacity);
      this.#startY = enlarged(this.#startY, capacity);
    }
    for (let i = 0; i < ids.length; i++) {
      this.#startX[ids[i]] = fromX[ids[i]];
      this.#startY[ids[i]] = fromY[ids[i]];
    }
  }

  #list(sensor: Solid): void {
    if (sensor.active) this.#sensors[this.#count++] = sensor;
  }

  /** Notes the crossings, once the agents are where they end the step. */
  finish(agents: Agents, grid: CrowdGrid): void {
    if (this.#count === 0) return;
    let reach = 0;
    for (let i = 0; i < agents.count; i++) {
      const dx = agents.x[i] - this.#startX[grid.ids[i]],
        dy = agents.y[i] - this.#startY[grid.ids[i]];
      // The grid holds each agent where it was before the crowd jostled it.
      const own = 2 * agents.radius[i] + Math.max(Math.abs(dx), Math.abs(dy));
      if (own > reach) reach = own;
    }
    for (let i = 0; i < this.#count; i++) this.#sweep(this.#sensors[i], agents, grid, reach);
  }

  #sweep(sensor: Solid, agents: Agents, grid: CrowdGrid, reach: number): void {
    const poses = this.#poses, probe = this.#probe, box = this.#box, { id } = sensor.entity;
    const before = poses.world(id, 1, this.#before), now = poses.locate(id);
    const moveX = now.x - before.x, moveY = now.y - before.y;
    // A body that its parent carries has yet to be moved in this step.
    const made = sensor.firmness !== DYNAMIC && poses.parentOf(id) ? 0 : 1;
    box.minX = sensor.minX - Math.abs(moveX) - reach;
    box.minY = sensor.minY - Math.abs(moveY) - reach;
    box.maxX = sensor.maxX + Math.abs(moveX) + reach;
    box.maxY = sensor.maxY + Math.abs(moveY) + reach;
    for (let k = 0, count = grid.find(box); k < count; k++) {
      const i = grid.found[k], agent = grid.ids[i], { categoryBits } = agents;
      if (!(sensor.categoryBits & agents.maskBits[i] && sensor.maskBits & categoryBits[i])) {
        continue;
      }
      probe.radius = agents.radius[i];
      probe.x = this.#startX[agent] + made * moveX;
      probe.y = this.#startY[agent] + made * moveY;
      probe.dx = agents.x[i] - this.#startX[agent] - moveX;
      probe.dy = agents.y[i] - this.#startY[agent] - moveY;
      if (!this.#passesThrough(sensor)) continue;
      probe.x = agents.x[i];
      probe.y = agents.y[i];
      const entity: Entity = this.#registry.entities[agent]!;
      this.#touches.sense(sensor.entity, entity, categoryBits[i], probe);
    }
  }

  /** Whether the probe meets the sensor on its way, and at neither end. */
  #passesThrough(sensor: Solid): boolean {
    const probe = this.#probe;
    probe.measure(sensor);
    if (!(probe.gap > 0 && probe.enter(sensor))) return false;
    probe.x += probe.dx;
    probe.y += probe.dy;
    probe.measure(sensor);
    return probe.gap > 0;
  }
}
