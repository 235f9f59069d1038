import type { ComponentType, ComponentValues, ComponentView } from "./component.ts";
import type { Registry } from "./registry.ts";
import type { Scene } from "../scene.ts";

/** Makes the one handle of a new entity. */
export let createHandle: (registry: Registry, id: number, birth: number) => Entity;

/** How many entities its scene had made before this one. With its id, that names it in bytes. */
export let birthOf: (entity: Entity) => number;

/** The registry that an entity belongs to. */
export let registryOfEntity: (entity: Entity) => Registry;

/**
 * A thing in a scene, made by {@linkcode Scene.createEntity}. Each entity has one handle, so `===`
 * and `Map` work on it.
 */
export class Entity {
  readonly #registry: Registry;
  readonly #birth: number;
  /** Its index in the columns, and its bitecs id. A later entity may be given the same one. */
  readonly id: number;

  static {
    createHandle = (registry, id, birth) => new Entity(registry, id, birth);
    birthOf = (entity) => entity.#birth;
    registryOfEntity = (entity) => entity.#registry;
  }

  private constructor(registry: unknown, id: number, birth: number) {
    this.#birth = birth;
    this.#registry = registry as Registry;
    this.id = id;
  }

  /** The scene that made it. */
  get scene(): Scene {
    return this.#registry.scene;
  }

  /** False once it is destroyed, even when its id is used again. Only a restore brings it back. */
  get isValid(): boolean {
    return this.#registry.entities[this.id] === this;
  }

  /**
   * Adds a component, with `values` over its defaults, and returns its view. If the entity has the
   * component already, this sets those values together and keeps the others.
   */
  addComponent<Data extends object>(
    type: ComponentType<Data>,
    values: ComponentValues<NoInfer<Data>> = {},
  ): ComponentView<Data> {
    const view = this.#registry.add(this, type, values);
    this.#registry.rethrow();
    return view;
  }

  /** Returns the view of a component. Throws if the entity lacks it or has been destroyed. */
  getComponent<Data extends object>(type: ComponentType<Data>): ComponentView<Data> {
    const view = this.tryGetComponent(type);
    if (view) return view;
    const cause = this.isValid ? "does not have one" : "has been destroyed";
    throw new Error(`Cannot get ${type.name}: entity ${this.id} ${cause}`);
  }

  /** Returns the view of a component, or undefined if the entity lacks it or is destroyed. */
  tryGetComponent<Data extends object>(type: ComponentType<Data>): ComponentView<Data> | undefined {
    const store = this.#registry.store(type);
    return this.isValid && store.has(this.id) ? store.view(this) : undefined;
  }

  /** Whether it has a component. A destroyed entity has none. */
  hasComponent(type: ComponentType): boolean {
    return this.#registry.store(type).has(this.id) && this.isValid;
  }

  /**
   * Removes a component, and returns whether there was one to remove. Throws if another of the
   * entity's components requires it.
   */
  removeComponent(type: ComponentType): boolean {
    const removed = this.#registry.remove(this, type);
    this.#registry.rethrow();
    return removed;
  }

  /** Its id, which is how a field that names it is written as JSON. */
  toJSON(): number {
    return this.id;
  }
}
