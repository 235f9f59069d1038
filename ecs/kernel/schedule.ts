import { checkOneOf, checkType } from "../../core/check.ts";
import type { Registry } from "./registry.ts";
import { LIGHT_ORDER, PHASES, type System, type SystemPhase } from "./system.ts";

interface ScheduledSystem {
  readonly system: System;
  readonly phase: SystemPhase;
  attached: boolean;
}

function precedes(a: ScheduledSystem, b: ScheduledSystem): boolean {
  if (a.phase !== b.phase) return PHASES.indexOf(a.phase) < PHASES.indexOf(b.phase);
  return (LIGHT_ORDER.get(a.system) ?? Infinity) < (LIGHT_ORDER.get(b.system) ?? 0);
}

/** The systems of one scene, in running order. One that throws keeps no other from running. */
export class Schedule {
  /** Milliseconds by system, kept while `timed`. */
  readonly times = new Map<System, number>();
  timed = false;
  readonly #registry: Registry;
  /** Replaced, never changed, so systems may come and go during a phase. */
  #entries: readonly ScheduledSystem[] = [];

  constructor(registry: Registry) {
    this.#registry = registry;
  }

  get systems(): System[] {
    return this.#entries.map(({ system }) => system);
  }

  find<Kind extends System>(Class: abstract new (...parameters: never) => Kind): Kind | undefined {
    checkType("get a system", "its class", Class, "function");
    for (const { system } of this.#entries) if (system instanceof Class) return system;
    return undefined;
  }

  add(system: System): void {
    const action = "add a system";
    checkType(action, "system", system, "object");
    checkType(action, "onUpdate", system.onUpdate, "function");
    const phase = checkOneOf(action, "phase", system.phase ?? "logic", PHASES);
    if (this.systems.includes(system)) {
      throw new Error(`Cannot ${action}: the scene has it already`);
    }
    system.onAttach?.(this.#registry.scene);
    const entry = { system, phase, attached: true }, entries = [...this.#entries];
    const next = entries.findIndex((other) => precedes(entry, other));
    entries.splice(next < 0 ? entries.length : next, 0, entry);
    this.#entries = entries;
  }

  remove(system: System): boolean {
    const entry = this.#entries.find((other) => other.system === system);
    if (!entry) return false;
    entry.attached = false;
    this.#entries = this.#entries.filter((other) => other !== entry);
    this.times.delete(system);
    try {
      system.onDetach?.();
    } catch (error) {
      this.#registry.report(error);
    }
    return true;
  }

  resetTimes(): void {
    if (this.timed) this.#entries.forEach(({ system }) => this.times.set(system, 0));
    else if (this.times.size > 0) this.times.clear();
  }

  run(phase: SystemPhase, dt: number, fraction?: number): void {
    const entries = this.#entries;
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i];
      if (entry.phase !== phase || !entry.attached) continue;
      const start = this.timed ? performance.now() : undefined;
      try {
        entry.system.onUpdate(dt, fraction);
      } catch (error) {
        this.#registry.report(error);
      }
      if (start !== undefined) this.#charge(entry, start);
    }
  }

  render(camera: unknown): void {
    for (const entry of this.#entries) {
      if (!entry.attached || !entry.system.onRender) continue;
      const start = this.timed ? performance.now() : undefined;
      try {
        entry.system.onRender(camera);
      } catch (error) {
        this.#registry.report(error);
      }
      if (start !== undefined) this.#charge(entry, start);
    }
  }

  #charge({ system, attached }: ScheduledSystem, start: number): void {
    if (attached) this.times.set(system, (this.times.get(system) ?? 0) + performance.now() - start);
  }
}
