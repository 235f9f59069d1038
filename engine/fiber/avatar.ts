import type { CharacterController } from "../../controller/character_controller.ts";
import { characterOf } from "../../controller/registry.ts";
import type { CharacterInput } from "../../controller/types.ts";
import type { Object3D } from "../../core/three.ts";
import { worldOf } from "../../grid/spatial_hash_grid.ts";
import type { Obstacle } from "../../grid/types.ts";
import type { Point3 } from "../../hitboxes/types.ts";
import { type AnimationState, nextAnimation } from "./animation.ts";
import type { CharacterProps } from "./character.ts";
import { yawOf } from "./fiber.ts";
import type { Stage } from "./stage.ts";
import { findMarker, findStart } from "./start.ts";

const ACTION = "place the character";

/** What a `<Character>` does between renders: it begins, moves, is drawn and reports. */
export class Avatar {
  animation: AnimationState = "idle";
  readonly #stage: Stage;
  readonly #props: { readonly current: CharacterProps };
  readonly #watchers = new Set<() => void>();
  #controller!: CharacterController;
  #soles: Point3 | undefined;
  #facing = 0;
  /** The start as last given, to tell a new one from the same one given again. */
  #startKey = "";
  #isWaiting = true;
  /** Whether it has begun before any level, which may yet bring a start. */
  #isEarly = false;
  /** The count of obstacles when it last looked for a floor in vain. */
  #triedWith = -1;

  constructor(stage: Stage, props: { readonly current: CharacterProps }) {
    this.#stage = stage;
    this.#props = props;
  }

  /** Calls `watcher` when `animation` changes, until the returned function is called. */
  readonly watch = (watcher: () => void): () => void => {
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  };

  /** Drives `controller` and hears its events, until the returned function is called. */
  attach(controller: CharacterController): () => void {
    this.#controller = controller;
    const listenerOf = ({ id, group = id }: Obstacle) => this.#stage.triggers.get(group)?.current;
    const stops = [
      controller.on("triggerEnter", ({ obstacle }) => listenerOf(obstacle)?.onEnter?.(controller)),
      controller.on("triggerExit", ({ obstacle }) => listenerOf(obstacle)?.onExit?.(controller)),
      controller.on("fall", () => (this.#props.current.onFall ?? (() => this.#comeBack()))()),
    ];
    return () => stops.forEach((stop) => stop());
  }

  /** Sends it to a start and turns it, each unless that is the one that it has: effects may run twice. */
  setStart(soles: Point3 | undefined, facing: number): void {
    const key = JSON.stringify([soles]);
    if (facing !== this.#facing) this.#controller.setRotation(this.#facing = facing);
    if (key === this.#startKey) return;
    this.#startKey = key;
    this.#soles = soles;
    this.#restart();
  }

  update(input: CharacterInput, seconds: number): void {
    this.tryToBegin();
    if (this.#isWaiting) return;
    this.#controller.update(input, seconds);
    const next = nextAnimation(this.#controller, this.animation);
    if (next === this.animation) return;
    this.animation = next;
    for (const watcher of this.#watchers) watcher();
    this.#props.current.onAnimation?.(next);
  }

  /** Puts `group` where the character is, whatever moves or turns its parent. */
  draw(group: Object3D): void {
    const { feet, rotation } = this.#controller.getState(), parent = group.parent!;
    parent.worldToLocal(group.position.copy(feet));
    group.rotation.y = rotation - yawOf(parent.matrixWorld);
  }

  #standAt({ x, y, z }: Point3): void {
    this.#controller.setPosition({ x, y: y + this.#controller.profile.character.radius, z });
  }

  /** Puts it at its start. A trip that it was given while it waited sets off from there. */
  #begin(soles: Point3): void {
    const character = characterOf(ACTION, this.#controller), { trip } = character;
    character.trip = null;
    this.#standAt(soles);
    character.trip = trip;
    if (trip?.guide) trip.beginSearch();
    this.#isWaiting = false;
    this.#isEarly = !this.#soles && this.#stage.levels.size === 0;
  }

  #restart(): void {
    this.#standAt(this.#soles ?? { x: 0, y: 0, z: 0 });
    this.#controller.setRotation(this.#facing);
    this.#isWaiting = true;
    this.#triedWith = -1;
  }

  /** Puts it back after a fall, in the same frame. */
  #comeBack(): void {
    const soles = this.#findStart();
    if (!soles) return this.#restart();
    this.#standAt(soles);
    this.#controller.setRotation(this.#facing);
  }

  #findStart(): Point3 | undefined {
    const { mask, ignore } = this.#props.current, { character } = this.#controller.profile;
    return findStart(this.#stage, this.#soles, character, { mask, ignore });
  }

  /** Ends its wait if there is a floor to begin on. */
  tryToBegin(): void {
    const { levels } = this.#stage;
    if (this.#isEarly && levels.size > 0) {
      this.#isEarly = false;
      this.#isWaiting ||= findMarker(levels) !== undefined;
      this.#triedWith = -1;
    }
    if (!this.#isWaiting) return;
    const { size } = worldOf(ACTION, this.#stage.engine.grid).bodies;
    if (size === this.#triedWith) return;
    this.#triedWith = size;
    const soles = this.#findStart();
    if (soles) this.#begin(soles);
  }
}
