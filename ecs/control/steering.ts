import { checkPoint2 } from "../../core/check.ts";
import { HealthComponent } from "../combat/components.ts";
import { AIComponent, PlayerControllerComponent } from "./components.ts";
import { HierarchyComponent } from "../transform/hierarchy.ts";
import { VelocityComponent } from "../motion/components.ts";
import { TransformComponent } from "../transform/transform.ts";
import type { Entity } from "../kernel/entity.ts";
import { Poses } from "../transform/poses.ts";
import { type Registry, registryOf } from "../kernel/registry.ts";
import { SightLine } from "../space/sight.ts";
import { SceneSystem, type SystemPhase } from "../kernel/system.ts";

class VelocitySteering {
  readonly #registry: Registry;
  readonly #players;
  readonly #controller;
  readonly #minds;
  readonly #ai;
  readonly #transforms;
  readonly #links;
  readonly #velocity;
  readonly #health;
  readonly #poses: Poses;
  readonly #line: SightLine;
  readonly #advice = { x: NaN, y: NaN };
  /** The velocity that `#approach` turns toward, and the most that it may change by. */
  readonly #wish = { x: NaN, y: NaN, change: NaN };

  constructor(registry: Registry) {
    this.#registry = registry;
    this.#line = registry.part(SightLine);
    this.#players = registry.query([PlayerControllerComponent]);
    this.#controller = registry.store(PlayerControllerComponent).columns;
    this.#minds = registry.query([AIComponent]);
    this.#ai = registry.store(AIComponent).columns;
    this.#transforms = registry.store(TransformComponent);
    this.#links = registry.store(HierarchyComponent);
    this.#velocity = registry.store(VelocityComponent).columns;
    this.#health = registry.store(HealthComponent);
    this.#poses = registry.part(Poses);
  }

  steerPlayers(dt: number): void {
    const { ids } = this.#players, wish = this.#wish;
    const { directionX, directionY, speed, acceleration } = this.#controller;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i], x = directionX[id], y = directionY[id];
      const scale = speed[id] / Math.max(1, Math.sqrt(x * x + y * y));
      wish.x = x * scale;
      wish.y = y * scale;
      wish.change = acceleration[id] * dt;
      this.#approach(id);
    }
  }

  steerMinds(dt: number): void {
    const { ids } = this.#minds, wish = this.#wish, { x, y } = this.#transforms.columns;
    const { target, state, speed, acceleration, blockedBy, flowField } = this.#ai;
    // A horde has one target, so it is looked up once. NaN stands for none.
    let known: Entity | null = null, goalX = NaN, goalY = NaN;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      if (target[id] !== known) {
        known = target[id];
        const goal = known?.isValid && this.#transforms.has(known.id) &&
          this.#poses.locate(known.id);
        goalX = goal ? goal.x : NaN;
        goalY = goal ? goal.y : NaN;
      }
      const pose = this.#links.has(id) ? this.#poses.locate(id) : undefined;
      const atX = pose ? pose.x : x[id], atY = pose ? pose.y : y[id];
      const dx = goalX - atX, dy = goalY - atY, distance = Math.sqrt(dx * dx + dy * dy);
      let next = this.#decide(id, distance);
      if (blockedBy[id] !== 0 && next !== "idle") {
        const line = this.#line;
        line.fromX = atX;
        line.fromY = atY;
        line.toX = goalX;
        line.toY = goalY;
        next = this.#mindWalls(id, next);
      }
      if (state[id] !== next) state[id] = next;
      wish.x = wish.y = 0;
      wish.change = acceleration[id] * dt;
      if (next === "flee") {
        wish.x = distance > 0 ? -speed[id] * dx / distance : speed[id];
        wish.y = distance > 0 ? -speed[id] * dy / distance : 0;
      } else if (next === "chase") {
        // It slows for the last step, so as not to overshoot.
        const pace = speed[id] * dt > distance ? distance / dt : speed[id];
        const advice = flowField[id]?.directionAt(atX, atY, this.#advice);
        if (advice) checkPoint2("follow a flow field", "direction", advice);
        const advised = advice !== undefined && (advice.x !== 0 || advice.y !== 0);
        wish.x = pace * (advised ? advice.x : dx / distance);
        wish.y = pace * (advised ? advice.y : dy / distance);
      }
      this.#approach(id);
    }
  }

  #decide(id: number, distance: number): AIComponent["state"] {
    const ai = this.#ai;
    if (!(distance <= ai.detectionRange[id])) return "idle";
    if (distance < ai.fleeRange[id] || (ai.fleeHealth[id] > 0 && this.#isWeak(id))) return "flee";
    return distance <= ai.attackRange[id] ? "attack" : "chase";
  }

  /** What becomes of a decision, given what stands in the line from the entity to its target. */
  #mindWalls(id: number, decision: AIComponent["state"]): AIComponent["state"] {
    const { target, blockedBy, flowField, detectionRange } = this.#ai;
    const knowsTheWay = flowField[id] !== null && detectionRange[id] === Infinity;
    if (knowsTheWay && decision === "chase") return decision;
    const entity = this.#registry.entities[id]!;
    if (!this.#line.isBlocked(blockedBy[id] | 0, entity, target[id])) return decision;
    return !knowsTheWay ? "idle" : this.#isWeak(id) ? "flee" : "chase";
  }

  #isWeak(id: number): boolean {
    const { currentHealth, maxHealth } = this.#health.columns;
    return this.#health.has(id) && currentHealth[id] < this.#ai.fleeHealth[id] * maxHealth[id];
  }

  #approach(id: number): void {
    const { x, y } = this.#velocity, wish = this.#wish;
    const dx = wish.x - x[id], dy = wish.y - y[id], squared = dx * dx + dy * dy;
    const limited = squared > wish.change * wish.change;
    x[id] = limited ? x[id] + dx * wish.change / Math.sqrt(squared) : wish.x;
    y[id] = limited ? y[id] + dy * wish.change / Math.sqrt(squared) : wish.y;
  }
}

/** Turns each `PlayerControllerComponent`'s direction into a velocity. */
export class PlayerControllerSystem extends SceneSystem {
  /** When it runs. */
  readonly phase: SystemPhase = "logic";

  /** Sets the velocities. */
  protected update(dt: number): void {
    registryOf(this.scene).part(VelocitySteering).steerPlayers(dt);
  }
}

/** Chooses each `AIComponent`'s state, and the velocity that goes with it. */
export class AISystem extends SceneSystem {
  /** When it runs. */
  readonly phase: SystemPhase = "logic";

  /** Sets the states and velocities. */
  protected update(dt: number): void {
    registryOf(this.scene).part(VelocitySteering).steerMinds(dt);
  }
}
