// What the systems remember between steps outside the columns. Each record is plain data that may
// hold entities, and its keys are part of the stored format.

import * as is from "../../core/stored/shapes.ts";
import { BulletComponent, DamageComponent, PiercedTargets } from "../combat/components.ts";
import { ContactDamage } from "../combat/contact_damage.ts";
import { Touches } from "../crowd/touches.ts";
import type { Entity } from "../kernel/entity.ts";
import { UUIDComponent, UUIDIndex } from "../kernel/identity.ts";
import type { Registry } from "../kernel/registry.ts";
import { CrowdAgentComponent } from "../motion/components.ts";
import { Emitters } from "../presentation/emitter.ts";
import { SpriteChanges } from "../presentation/sprite.ts";
import { Families, HierarchyComponent } from "../transform/hierarchy.ts";
import { XPGemComponent } from "../xp/components.ts";

/** The records of one scene. */
export interface Records {
  /** Every entity that has a parent: by the id of that, then in the order they were attached. */
  readonly children: readonly Entity[];
  /** What each piercing bullet has gone through. */
  readonly pierced: readonly [bullet: Entity, target: Entity][];
  /** The seconds that contact damage has run, and when it last dropped the cooldowns that were over. */
  readonly damageTime: number;
  readonly damageTidiedAt: number;
  /** When each dealer of contact damage last hurt each target. */
  readonly blows: readonly [dealer: Entity, target: Entity, time: number][];
  /** What the dealers touched in the crowd's latest step. */
  readonly touches: readonly [dealer: Entity, other: Entity, categoryBits: number][];
  /** The agents in sensors. Either may have been destroyed, and then the next step tells the end. */
  readonly stays: readonly [sensor: Entity, agent: Entity, x: number, y: number, told: boolean][];
}

/** Checks stored records. `living` and `handle` check an entity that lives, and one that need not. */
export function recordsShape(
  living: is.Shape<Entity>,
  handle: is.Shape<Entity>,
): is.Shape<Records> {
  return is.object({
    children: is.array(living),
    pierced: is.array(is.tuple(living, living)),
    damageTime: is.range(0),
    damageTidiedAt: is.range(0),
    blows: is.array(is.tuple(living, living, is.range(0))),
    touches: is.array(is.tuple(living, living, is.integer())),
    stays: is.array(is.tuple(handle, handle, is.double, is.double, is.boolean)),
  });
}

/** The entries of a map whose keys live, by id. A map's own order depends on what it once held. */
function inOrder<Value>(map: ReadonlyMap<Entity, Value>): [Entity, Value][] {
  return [...map].filter(([entity]) => entity.isValid).sort(([a], [b]) => a.id - b.id);
}

export function saveRecords(registry: Registry): Records {
  const damage = registry.part(ContactDamage), dealers = registry.query([DamageComponent]);
  const crowd = registry.part(Touches), touches: Records["touches"][number][] = [];
  crowd.forEach((dealer, other, categoryBits) => {
    if (dealers.has(dealer) && other.isValid) touches.push([dealer, other, categoryBits]);
  });
  return {
    children: inOrder(registry.part(Families).children).flatMap(([, children]) => [...children]),
    pierced: inOrder(registry.part(PiercedTargets).byBullet).flatMap(([bullet, targets]) =>
      [...targets].filter(({ isValid }) => isValid).map((
        target,
      ): [Entity, Entity] => [bullet, target])
    ),
    damageTime: damage.now,
    damageTidiedAt: damage.tidiedAt,
    blows: inOrder(damage.lastBlows).flatMap(([dealer, times]) =>
      inOrder(times).map(([target, time]): [Entity, Entity, number] => [dealer, target, time])
    ),
    touches,
    stays: crowd.stays().map((
      { event: { entityA, entityB, x, y }, announced },
    ) => [entityA, entityB, x, y, announced]),
  };
}

/** Call it once the entities and columns are restored. It also renews what is derived from those. */
export function restoreRecords(registry: Registry, records: Records): void {
  const { children, worldSpaceTypes } = registry.part(Families);
  const { parent } = registry.store(HierarchyComponent).columns;
  children.clear();
  for (const child of records.children) {
    children.set(
      parent[child.id]!,
      (children.get(parent[child.id]!) ?? new Set<Entity>()).add(child),
    );
  }
  for (const type of [BulletComponent, CrowdAgentComponent, XPGemComponent]) {
    worldSpaceTypes.add(type);
  }

  const { byBullet } = registry.part(PiercedTargets);
  byBullet.clear();
  for (const [bullet, target] of records.pierced) {
    byBullet.set(bullet, (byBullet.get(bullet) ?? new Set<Entity>()).add(target));
  }

  const damage = registry.part(ContactDamage), { lastBlows } = damage;
  damage.now = records.damageTime;
  damage.tidiedAt = records.damageTidiedAt;
  lastBlows.clear();
  for (const [dealer, target, time] of records.blows) {
    lastBlows.set(dealer, (lastBlows.get(dealer) ?? new Map<Entity, number>()).set(target, time));
  }

  const crowd = registry.part(Touches);
  crowd.clear();
  for (const [dealer, other, categoryBits] of records.touches) {
    crowd.add(dealer, other, categoryBits);
  }
  for (const [sensor, agent, x, y, told] of records.stays) {
    crowd.resume(sensor, agent, { x, y }, told);
  }

  const { entities } = registry.part(UUIDIndex), { uuid } = registry.store(UUIDComponent).columns;
  entities.clear();
  for (const id of registry.query([UUIDComponent]).ids) {
    entities.set(uuid[id], registry.entities[id]!);
  }

  registry.part(Emitters).recipes.clear();
  registry.part(SpriteChanges).noteAll();
  registry.moves++;
}
