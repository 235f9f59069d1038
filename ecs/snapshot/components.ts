// The library's own components, as snapshots know them.

import { checkType, show } from "../../core/check.ts";
import {
  BulletComponent,
  DamageComponent,
  HealthComponent,
  LifetimeComponent,
} from "../combat/components.ts";
import { AIComponent, PlayerControllerComponent } from "../control/components.ts";
import { type ComponentType, type Definition, definitionOf } from "../kernel/component.ts";
import { TagComponent, UUIDComponent } from "../kernel/identity.ts";
import { TileWallComponent } from "../level/wall_component.ts";
import { CrowdAgentComponent, VelocityComponent } from "../motion/components.ts";
import { ColliderComponent, PhysicsMaterialComponent } from "../physics/collider.ts";
import { JointComponent } from "../physics/joints/component.ts";
import { RigidbodyComponent } from "../physics/rigidbody.ts";
import { AnimatedSpriteComponent } from "../presentation/animation.ts";
import { CameraComponent } from "../presentation/camera.ts";
import { Backlog, ParticleEmitterComponent } from "../presentation/emitter.ts";
import { SpriteComponent } from "../presentation/sprite.ts";
import { HierarchyComponent } from "../transform/hierarchy.ts";
import { Track } from "../transform/track.ts";
import { TransformComponent } from "../transform/transform.ts";
import { XPCollectorComponent, XPGemComponent } from "../xp/components.ts";

/** The components that the rigid-body engine reads. */
export const OF_BODIES: readonly ComponentType[] = [
  RigidbodyComponent,
  ColliderComponent,
  PhysicsMaterialComponent,
  JointComponent,
];

/** The library's components. Bytes hold them, and their fields, by name. */
export const BUILT_IN: readonly ComponentType[] = [
  TagComponent,
  UUIDComponent,
  TransformComponent,
  Track,
  HierarchyComponent,
  VelocityComponent,
  CrowdAgentComponent,
  ...OF_BODIES,
  TileWallComponent,
  HealthComponent,
  DamageComponent,
  BulletComponent,
  LifetimeComponent,
  AIComponent,
  PlayerControllerComponent,
  XPGemComponent,
  XPCollectorComponent,
  SpriteComponent,
  AnimatedSpriteComponent,
  CameraComponent,
  ParticleEmitterComponent,
  Backlog,
];

/** Columns that no entity has as a component, and the component whose entities they are about. */
export const COMPANIONS: ReadonlyMap<ComponentType, ComponentType> = new Map<
  ComponentType,
  ComponentType
>([[Track, TransformComponent], [Backlog, ParticleEmitterComponent]]);

/**
 * Fields that no system may write straight into a column. Until the game takes their columns, a
 * snapshot trusts the store to say where they have changed.
 */
export const WRITTEN_BY_STORE: ReadonlyMap<ComponentType, readonly string[]> = new Map<
  ComponentType,
  readonly string[]
>([
  [TagComponent, ["tag"]],
  [TransformComponent, ["scaleX", "scaleY"]],
  [VelocityComponent, ["accelerationX", "accelerationY", "drag", "maxSpeed"]],
]);

/** The components whose rows bytes leave out for a static body that is as the level has it. */
export const OF_THE_LEVEL: readonly ComponentType[] = [TransformComponent, ColliderComponent];

/** A game's own components: a list, which goes by their names, or a table by other names. */
export type ComponentNames = readonly ComponentType[] | Readonly<Record<string, ComponentType>>;

/** Checks the option `components`, and returns it by name. */
export function byName(action: string, components: ComponentNames = []): Map<string, Definition> {
  const named = new Map<string, Definition>(), isList = Array.isArray(components);
  for (const [key, type] of Object.entries(checkType(action, "components", components, "object"))) {
    const definition = definitionOf(action, type), name = isList ? definition.name : key;
    if ((named.get(name) ?? definition) !== definition) refuseNamesakes(action, name);
    named.set(name, definition);
  }
  return named;
}

/** Throws for two components that bytes could not tell apart. */
export function refuseNamesakes(action: string, name: string): never {
  throw new RangeError(
    `Cannot ${action}: two components are named ${show(name)}; ` +
      "give them other names in a table as options.components",
  );
}
