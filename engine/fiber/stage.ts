import type { CharacterController } from "../../controller/character_controller.ts";
import type { Object3D } from "../../core/three.ts";
import { worldOf } from "../../grid/spatial_hash_grid.ts";
import type { Obstacle } from "../../grid/types.ts";
import type { Stick } from "../../input/stick.ts";
import type { PathOptions } from "../../pathfinding/mod.ts";
import type { PhysicsEngine } from "../physics_engine.ts";
import { createContext, useCommitEffect, useContext } from "../react/react.ts";
import { type RootState, useLatest } from "./fiber.ts";

/** The parts of a frame, in their order. */
const PHASES = ["input", "colliders", "characters", "draw", "camera", "after"] as const;

type Phase = typeof PHASES[number];
type Step = (root: RootState, seconds: number) => void;

/** A mounted `<Character>` that clicks send and the camera follows. */
export interface Player {
  readonly controller: CharacterController;
  /** What it draws. */
  readonly group: Object3D;
  /** Its profile and filter. */
  readonly pathOptions: PathOptions;
}

/** The callbacks of a `<Collider>` that is a trigger. */
export interface TriggerListener {
  onEnter?(character: CharacterController): void;
  onExit?(character: CharacterController): void;
}

/** What the components under one `<Physics>` share. */
export class Stage {
  readonly engine: PhysicsEngine;
  /** Height of the endless floor, if there is one. */
  readonly groundY: number | null;
  /** The groups of the mounted levels. */
  readonly levels = new Set<Object3D>();
  /** By the name of their obstacle. */
  readonly triggers = new Map<string, { readonly current: TriggerListener }>();
  /** The right stick of the player's gamepad. */
  readonly look: Stick = { x: 0, y: 0 };
  /** Counts the mounted things that may bring a `useFrame` callback of the user's. */
  mounts = 0;
  /** Counts the levels, with those that a `<Suspense>` has hidden and so taken out of `levels`. */
  mountedLevels = 0;
  readonly #players = new Set<Player>();
  readonly #steps = new Map(PHASES.map((phase) => [phase, new Set<{ current: Step }>()]));
  readonly #watchers = new Set<() => void>();

  constructor(engine: PhysicsEngine) {
    const { groundY } = worldOf("render <Physics>", engine.grid);
    this.engine = engine;
    this.groundY = Number.isFinite(groundY) ? groundY : null;
  }

  /** The first player that was mounted. */
  get player(): Player | undefined {
    for (const player of this.#players) return player;
    return undefined;
  }

  /** Calls `watcher` when `player` or `mounts` changes, until the returned function is called. */
  readonly watch = (watcher: () => void): () => void => this.#join(this.#watchers, watcher);

  addPlayer(player: Player): () => void {
    const leave = this.#join(this.#players, player);
    this.#announce();
    return () => {
      leave();
      this.#announce();
    };
  }

  addStep(phase: Phase, step: { readonly current: Step }): () => void {
    return this.#join(this.#steps.get(phase)!, step);
  }

  noteMount(): void {
    this.mounts++;
    this.#announce();
  }

  runFrame(root: RootState, seconds: number, isPaused: boolean): void {
    isPaused ||= this.mountedLevels > this.levels.size;
    for (const [phase, steps] of this.#steps) {
      if (isPaused && phase === "characters") continue;
      for (const step of steps) step.current(root, seconds);
    }
  }

  /** Refuses obstacles that would replace, or join the group of, some that the engine has. */
  checkNamesAreFree(action: string, obstacles: readonly Obstacle[], remedy: string): void {
    const { bodies, groups } = worldOf(action, this.engine.grid);
    const taken = obstacles.flatMap(({ id, group = id }) => [group, id])
      .find((name) => bodies.has(name) || groups.has(name));
    if (taken === undefined) return;
    throw new RangeError(`Cannot ${action}: an obstacle is called "${taken}" already; ${remedy}`);
  }

  #join<T>(set: Set<T>, member: T): () => void {
    set.add(member);
    return () => void set.delete(member);
  }

  #announce(): void {
    for (const watcher of this.#watchers) watcher();
  }
}

export const StageContext = /* @__PURE__ */ createContext<Stage | null>(null);

/** The stage of the nearest `<Physics>`. */
export function useStage(action: string): Stage {
  const stage = useContext(StageContext);
  if (!stage) throw new Error(`Cannot ${action}: it must be inside <Physics>`);
  return stage;
}

/** Calls the latest `step` in that phase of each frame. */
export function useStep(stage: Stage, phase: Phase, step: Step): void {
  const latest = useLatest(step);
  useCommitEffect(() => stage.addStep(phase, latest), [stage, phase]);
}
