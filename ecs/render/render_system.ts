import { refuse } from "../../core/check.ts";
import { Group, type Object3D } from "../../core/three.ts";
import type { Scene } from "../scene.ts";
import { SceneSystem, type SystemPhase } from "../kernel/system.ts";

/** The `renderOrder` that each kind of group starts with. */
export const SPRITES = 0, PARTICLES = 1, LINES = 2, DEBUG = 3;

/** Returns `parent` if things can be added to it. The ECS `Scene` is the likely mistake. */
export function checkParent(action: string, parent: Object3D): Object3D {
  if (parent?.isObject3D) return parent;
  return refuse(action, "parent", "a three Scene or other Object3D", parent, "Object3D");
}

/** A group whose meshes three draws together, in the place that `renderOrder` gives it. */
export function createGroup(name: string, renderOrder: number): Object3D {
  return Object.assign(new Group(), { name, renderOrder });
}

/** What the render systems share. Each keeps one group in a three scene while it is attached. */
export abstract class RenderSystem extends SceneSystem {
  /** When it runs. Its work is done in `onRender`. */
  readonly phase: SystemPhase = "presentation";
  /** The three `Group` that holds what it draws. Set its `visible` or `renderOrder` at will. */
  readonly object: Object3D;
  readonly #parent: Object3D;

  /** Draws into `parent`, once it is added to a scene. */
  constructor(name: string, parent: Object3D, renderOrder: number) {
    super();
    this.#parent = checkParent(`create ${name}`, parent);
    this.object = createGroup(name, renderOrder);
  }

  /** Adds its group to the three scene. */
  override onAttach(scene: Scene): void {
    super.onAttach(scene);
    this.#parent.add(this.object);
  }

  /** Brings its group up to date with the scene, unless that is hidden. It needs no camera. */
  onRender(_camera?: unknown): void {
    const { scene } = this;
    if (this.object.visible) this.draw(scene);
  }

  /** Takes its group out of the three scene, and frees its GPU resources. */
  override onDetach(): void {
    this.object.removeFromParent();
    this.release();
    super.onDetach();
  }

  /** Does nothing: what is drawn does not depend on time. */
  protected update(): void {}

  /** Fills the group. */
  protected abstract draw(scene: Scene): void;

  /** Empties the group. */
  protected abstract release(): void;
}
