import { type Entity, registryOfEntity } from "../kernel/entity.ts";
import { ALL_BITS } from "../kernel/field.ts";

/** What decides whether two shapes collide. */
export interface ShapeFilter {
  readonly categoryBits: number;
  readonly maskBits: number;
  readonly groupIndex: number;
}

/** Box2D's rule: a shared group decides by its sign, and otherwise each must accept the other. */
export function shouldCollide(a: ShapeFilter, b: ShapeFilter): boolean {
  if (a.groupIndex !== 0 && a.groupIndex === b.groupIndex) return a.groupIndex > 0;
  return (a.categoryBits & b.maskBits) !== 0 && (b.categoryBits & a.maskBits) !== 0;
}

class CategoryWarning {
  given = false;
}

/** Warns, once for a scene, of something that every default mask leaves out. */
export function warnOfHighCategory(entity: Entity, categoryBits: number): void {
  if (categoryBits === 0 || (categoryBits & ALL_BITS) !== 0) return;
  const warning = registryOfEntity(entity).part(CategoryWarning);
  if (warning.given) return;
  warning.given = true;
  console.warn(
    `Sidle: the categoryBits of entity ${entity.id}, 0x${(categoryBits >>> 0).toString(16)}, lie ` +
      "above the 16 bits of the default maskBits, 0xFFFF. Bodies, agents, bullets and queries " +
      "pass through it unless their maskBits include it, as -1 does.",
  );
}
