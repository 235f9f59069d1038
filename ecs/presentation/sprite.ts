import { type ComponentSchema, type ComponentType, defineComponent } from "../kernel/component.ts";
import { TransformComponent } from "../transform/transform.ts";
import { type Entity, registryOfEntity } from "../kernel/entity.ts";
import { type ComponentField, field, lengthField } from "../kernel/field.ts";

/** A rectangle of a texture, in parts of its width and height from its top left corner. */
export interface SpriteFrame {
  /**
   * The left edge.
   * @default {0}
   */
  uvX: number;
  /**
   * The top edge.
   * @default {0}
   */
  uvY: number;
  /**
   * Above 1 it tiles a texture that repeats.
   * @default {1}
   */
  uvWidth: number;
  /**
   * See `uvWidth`.
   * @default {1}
   */
  uvHeight: number;
}

/** What sprites and particles are drawn with. */
export interface SpriteSurface extends SpriteFrame {
  /**
   * The name that the renderer knows a texture by. Without one it is a plain rectangle.
   * @default {""}
   */
  texture: string;
  /**
   * Adds its light to what is behind instead of covering it, as fire and sparks do.
   * @default {false}
   */
  additive: boolean;
}

/** A picture that follows the entity's transform, which it brings. */
export interface SpriteComponent extends SpriteSurface {
  /**
   * Multiplies the texture, as 0xRRGGBB in sRGB.
   * @default {0xFFFFFF}
   */
  color: number;
  /**
   * From 0, unseen, to 1.
   * @default {1}
   */
  opacity: number;
  /**
   * Before the transform's scale. A negative `scaleX` mirrors it.
   * @default {1 m}
   */
  width: number;
  /**
   * See `width`.
   * @default {1 m}
   */
  height: number;
  /**
   * The point of it that lies on the entity, and that it turns about: 0 is its left edge, 1 its right.
   * @default {0.5}
   */
  anchorX: number;
  /**
   * 0 is its bottom edge, 1 its top.
   * @default {0.5}
   */
  anchorY: number;
  /**
   * Higher is in front. Equals are drawn in order of texture name, then of entity id.
   * @default {0}
   */
  zOrder: number;
  /**
   * Whether it is drawn. Its children have their own say.
   * @default {true}
   */
  visible: boolean;
}

export const WHITE = 0xffffff;

export const SURFACE: ComponentSchema<SpriteSurface> = {
  texture: "",
  uvX: 0,
  uvY: 0,
  uvWidth: 1,
  uvHeight: 1,
  additive: false,
};

/** A colour as 0xRRGGBB. */
export const COLOR: ComponentField<number> = field.number(WHITE, {
  integer: true,
  min: 0,
  max: WHITE,
});

/** A part of a whole, from 0 to 1. */
export function partField(initial: number): ComponentField<number> {
  return field.number(initial, { min: 0, max: 1 });
}

/** How many changes the log holds. A renderer that is further behind reads every sprite again. */
export const LOG_LENGTH = 1 << 14;

/** A log of the sprites that have come, gone or changed, so that a renderer redoes only those. */
export class SpriteChanges {
  /** Change number n is at n modulo the length. */
  readonly ids: Int32Array = new Int32Array(LOG_LENGTH);
  /** How many changes there have been, and how many of them may have changed the order. */
  count = 0;
  reorders = 0;

  note(id: number): void {
    this.ids[this.count++ % LOG_LENGTH] = id;
  }

  /** Notes that any sprite may have changed. */
  noteAll(): void {
    this.count += LOG_LENGTH + 1;
    this.reorders++;
  }
}

function noteChange(entity: Entity, name?: keyof SpriteComponent): void {
  const changes = registryOfEntity(entity).part(SpriteChanges);
  changes.note(entity.id);
  if (!name || name === "zOrder" || name === "texture" || name === "visible") changes.reorders++;
}

/** A textured rectangle. */
export const SpriteComponent: ComponentType<SpriteComponent> = defineComponent<SpriteComponent>(
  "SpriteComponent",
  {
    ...SURFACE,
    color: COLOR,
    opacity: partField(1),
    width: lengthField(1),
    height: lengthField(1),
    anchorX: 0.5,
    anchorY: 0.5,
    zOrder: 0,
    visible: true,
  },
  {
    requires: [TransformComponent],
    added: (entity) => noteChange(entity),
    changed: noteChange,
    removed: noteChange,
  },
);
