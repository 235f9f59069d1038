import { type ComponentType, defineComponent } from "../kernel/component.ts";
import { type Entity, registryOfEntity } from "../kernel/entity.ts";
import { field } from "../kernel/field.ts";
import type { Registry } from "../kernel/registry.ts";
import { markJump } from "./track.ts";

/**
 * A place in a tree of entities. A child's transform is relative to its parent's, and it is
 * destroyed with its parent. Bullets, gems and crowd agents live in world space and have no parent.
 */
export interface HierarchyComponent {
  /** The parent, which is given this component too. A cycle is refused. */
  parent: Entity | null;
  /** The children, in the order they were attached, in a new array. */
  getChildren(): Entity[];
}

/** Who is whose child, and which components keep an entity from being one. */
export class Families {
  readonly children = new Map<Entity, Set<Entity>>();
  readonly worldSpaceTypes = new Set<ComponentType>();

  constructor(registry: Registry) {
    registry.childrenOf = (entity) => this.children.get(entity);
  }

  move(child: Entity, from: Entity | null, to: Entity | null): void {
    if (from) this.children.get(from)?.delete(child);
    if (to) this.children.set(to, (this.children.get(to) ?? new Set<Entity>()).add(child));
    noteNewParent(child);
  }
}

function noteNewParent(child: Entity): void {
  const registry = registryOfEntity(child);
  markJump(child);
  if (!registry.isDying(child)) registry.heavy?.reparented(child);
}

function familiesOf(entity: Entity): Families {
  return registryOfEntity(entity).part(Families);
}

function parentOf(entity: Entity): Entity | null {
  return entity.tryGetComponent(HierarchyComponent)?.parent ?? null;
}

function reparent(child: Entity, previous: Entity | null): void {
  const parent = parentOf(child);
  familiesOf(child).move(child, previous, parent);
  if (parent && !parent.hasComponent(HierarchyComponent)) parent.addComponent(HierarchyComponent);
}

/** Parent and children. */
export const HierarchyComponent: ComponentType<HierarchyComponent> = defineComponent<
  HierarchyComponent
>("HierarchyComponent", {
  parent: field.entity(),
  getChildren() {
    return [...familiesOf(this.entity).children.get(this.entity) ?? []];
  },
}, {
  prepare({ parent }, entity, action) {
    if (!parent) return;
    const { children, worldSpaceTypes } = familiesOf(entity);
    if (!parent.isValid || registryOfEntity(entity).isDying(parent)) {
      throw new RangeError(`Cannot ${action}: parent has been destroyed`);
    }
    const mayBeAncestor = parent === entity || children.has(entity);
    for (let above: Entity | null = parent; mayBeAncestor && above; above = parentOf(above)) {
      if (above === entity) throw new RangeError(`Cannot ${action}: parent would make a cycle`);
    }
    for (const type of worldSpaceTypes) if (entity.hasComponent(type)) refuseChild(action, type);
  },
  added(entity) {
    if (parentOf(entity)) reparent(entity, null);
  },
  changed: (entity, _name, previous) => reparent(entity, previous as Entity | null),
  removed(entity) {
    const families = familiesOf(entity);
    const { parent } = registryOfEntity(entity).store(HierarchyComponent).columns;
    const previous = parent[entity.id];
    parent[entity.id] = null;
    if (previous) families.move(entity, previous, null);
    for (const child of families.children.get(entity) ?? []) {
      parent[child.id] = null;
      noteNewParent(child);
    }
    families.children.delete(entity);
  },
});

function refuseChild(action: string, type: ComponentType): never {
  throw new RangeError(
    `Cannot ${action}: an entity with ${type.name} moves in world space, and cannot have a parent`,
  );
}

/** Throws if `entity` has a parent, and keeps it from getting one while it has `type`. */
export function keepInWorldSpace(action: string, entity: Entity, type: ComponentType): void {
  if (parentOf(entity)) refuseChild(action, type);
  familiesOf(entity).worldSpaceTypes.add(type);
}
