import { checkKeys, checkPoint2, refuse } from "../../core/check.ts";
import { type ComponentType, defineComponent, definitionOf } from "../kernel/component.ts";
import { type Entity, registryOfEntity } from "../kernel/entity.ts";
import { ALL_BITS, amountField, bitsField, field } from "../kernel/field.ts";
import {
  checkMass,
  checkReach,
  type ColliderPiece,
  cutIntoPieces,
  mirrored,
  withoutFlatCorners,
} from "../space/pieces.ts";
import { Poses } from "../transform/poses.ts";
import type { Point2 } from "../transform/transform.ts";
import type { BodySettings } from "./body_world.ts";
import { warnOfHighCategory } from "./filter.ts";
import { rebuildBody, RigidbodyComponent } from "./rigidbody.ts";

/** What a shape is made of. As a component, it overrides the collider's and its parts' values. */
export interface PhysicsMaterialComponent {
  /**
   * In kilograms a square metre, whatever the scene's units. A body of none weighs 1 kg.
   * @default {1}
   */
  density: number;
  /**
   * 0 is ice and 1 is rubber.
   * @default {0.3}
   */
  friction: number;
  /**
   * The part of its speed kept in a bounce. Of two shapes the greater value counts.
   * @default {0}
   */
  restitution: number;
}

/** One shape, in the entity's own frame, with its material and its filter. */
export interface ColliderPart extends PhysicsMaterialComponent {
  /**
   * A polygon may be concave and have any number of vertices. A chain is a line with no inside,
   * for the edges of a level.
   * @default {"circle"}
   */
  shape: "circle" | "box" | "polygon" | "chain";
  /**
   * Of a circle.
   * @default {0.5 m}
   */
  radius: number;
  /**
   * Of a box.
   * @default {0.5 m}
   */
  halfWidth: number;
  /**
   * Of a box.
   * @default {0.5 m}
   */
  halfHeight: number;
  /** Of a polygon, in either winding, or of a chain. Those within 5 mm of each other are merged. */
  vertices: readonly Readonly<Point2>[];
  /**
   * Joins a chain's last vertex to its first.
   * @default {false}
   */
  loop: boolean;
  /** Moves the shape from the entity's origin. */
  offsetX: number;
  /** See `offsetX`. */
  offsetY: number;
  /** Turns the shape about its offset, anticlockwise, in radians. */
  angle: number;
  /**
   * Mirrors the shape and its offset along each axis on which the entity's world scale is negative,
   * as when its parent turns round by `scaleX: -1`.
   * @default {false}
   */
  inheritsFlip: boolean;
  /**
   * The categories that it belongs to, of 32. The default masks accept only the lowest 16.
   * @default {1}
   */
  categoryBits: number;
  /**
   * The categories that it collides with. Each of a pair must accept the other.
   * @default {0xFFFF}
   */
  maskBits: number;
  /**
   * Heavy entities of one group always collide if it is positive, and never if it is negative.
   * @default {0}
   */
  groupIndex: number;
  /**
   * Reports overlaps and stops nothing. It senses crowd agents, and bodies if either is dynamic.
   * @default {false}
   */
  isSensor: boolean;
}

/** The shape of an entity that has a rigid body. The transform's scale does not stretch it. */
export interface ColliderComponent extends ColliderPart {
  /**
   * Several shapes, in place of the collider's own. A part that names no material, filter,
   * `isSensor` or `inheritsFlip` takes the collider's.
   */
  parts: readonly Readonly<Partial<ColliderPart>>[];
}

const NONE: readonly never[] = Object.freeze([]);
const GEOMETRY = [
  "shape",
  "radius",
  "halfWidth",
  "halfHeight",
  "vertices",
  "loop",
  "offsetX",
  "offsetY",
  "angle",
] as const;

function checkList<Item>(action: string, name: string, list: readonly Item[]): readonly Item[] {
  return Array.isArray(list) ? list : refuse(action, name, "an array", list, "array");
}

function copyVertices(action: string, name: string, list: readonly Point2[]): readonly Point2[] {
  return Object.freeze(Array.from(checkList(action, name, list), (point, i) => {
    const { x, y } = checkPoint2(action, `${name}[${i}]`, point);
    return Object.freeze({ x, y });
  }));
}

type Parts = ColliderComponent["parts"];

function copyParts(action: string, name: string, parts: Parts): Parts {
  const { fields } = definitionOf(action, ColliderComponent);
  const keys = [...fields.keys()].filter((key) => key !== "parts");
  return Object.freeze(Array.from(checkList(action, name, parts), (part, i) => {
    const copy: Record<string, unknown> = {}, label = `${name}[${i}]`;
    for (const [key, value] of Object.entries(checkKeys(action, label, part, keys))) {
      if (value !== undefined) copy[key] = fields.get(key)!.check(action, `${label}.${key}`, value);
    }
    checkShapeIsNamed(action, copy);
    return Object.freeze(copy);
  }));
}

/** Refuses the measures of a box or a polygon on what would silently be a circle. */
function checkShapeIsNamed(action: string, values: Partial<ColliderPart>): void {
  if (values.shape !== undefined) return;
  const stray = ["halfWidth", "halfHeight", "vertices"].find((name) => name in values);
  if (stray) throw new TypeError(`Cannot ${action}: ${stray} needs a shape other than a circle`);
}

const FLIP_X = 1, FLIP_Y = 2;

/** The axes on which an entity's world scale is negative, as bits. */
export function flipOf(entity: Entity): number {
  const { scaleX, scaleY } = registryOfEntity(entity).part(Poses).locate(entity.id);
  return (scaleX < 0 ? FLIP_X : 0) | (scaleY < 0 ? FLIP_Y : 0);
}

/** The pieces of an entity's collider, or of what it would be with `changes` and a `flipOf`. */
export function piecesOf(
  action: string,
  entity: Entity,
  changes: Partial<ColliderComponent> = {},
  flip: number = 0,
): ColliderPiece[] {
  const { unitsPerMeter } = entity.scene, { fields } = definitionOf(action, ColliderComponent);
  const current = entity.tryGetComponent(ColliderComponent) as Record<string, unknown> | undefined;
  const values: Record<string, unknown> = {}, blank: Record<string, unknown> = {};
  for (const [name, { initial }] of fields) {
    values[name] = current?.[name] ?? initial(unitsPerMeter);
  }
  const collider = Object.assign(values as unknown as ColliderComponent, changes);
  const material = entity.tryGetComponent(PhysicsMaterialComponent);
  const leastBend = registryOfEntity(entity).heavy?.limits.leastBend ?? 0;
  if (collider.parts.length > 0) {
    for (const name of GEOMETRY) blank[name] = fields.get(name)!.initial(unitsPerMeter);
  }
  return (collider.parts.length > 0 ? collider.parts : [{}]).flatMap((own) => {
    const part = { ...collider, ...blank, ...own };
    const { density, friction, restitution } = material ?? part;
    Object.assign(part, { density, friction, restitution });
    let pieces = cutIntoPieces(action, part, unitsPerMeter);
    if (leastBend > 0 && part.shape === "polygon") {
      pieces = pieces.flatMap((piece) => withoutFlatCorners(piece, leastBend));
    }
    if (flip === 0 || !part.inheritsFlip) return pieces;
    return pieces.map((piece) => mirrored(piece, flip & FLIP_X ? -1 : 1, flip & FLIP_Y ? -1 : 1));
  });
}

/** Throws if the scene's engine could not hold these pieces in the entity's body, after `changes`. */
export function checkMovable(
  action: string,
  entity: Entity,
  pieces: readonly ColliderPiece[],
  changes: Partial<BodySettings> = {},
): void {
  const { heavy, unitsPerMeter } = registryOfEntity(entity);
  const body = entity.tryGetComponent(RigidbodyComponent);
  const { type = body?.type, fixedRotation = body?.fixedRotation } = changes;
  if (!heavy || !type) return;
  checkReach(action, pieces, unitsPerMeter, heavy.limits);
  if (type === "dynamic") checkMass(action, pieces, unitsPerMeter, heavy.limits, !fixedRotation);
}

const REBUILDS = { added: rebuildBody, changed: rebuildBody, removed: rebuildBody };
const MATERIAL = {
  density: amountField(1),
  friction: amountField(0.3),
  restitution: amountField(0),
};

/** Density, friction and restitution, overriding the collider's. */
export const PhysicsMaterialComponent: ComponentType<PhysicsMaterialComponent> = defineComponent<
  PhysicsMaterialComponent
>("PhysicsMaterialComponent", MATERIAL, {
  ...REBUILDS,
  prepare({ density }, entity, action) {
    if (density === undefined || !entity.hasComponent(ColliderComponent)) return;
    const pieces = piecesOf(action, entity);
    for (const { part } of pieces) part.density = density;
    checkMovable(action, entity, pieces);
  },
});

/** The shape, material and filter of a heavy entity. */
export const ColliderComponent: ComponentType<ColliderComponent> = defineComponent<
  ColliderComponent
>("ColliderComponent", {
  shape: field.choice("circle", "box", "polygon", "chain"),
  radius: field.number(0.5, { positive: true, scaled: true }),
  halfWidth: field.number(0.5, { positive: true, scaled: true }),
  halfHeight: field.number(0.5, { positive: true, scaled: true }),
  vertices: field.value<readonly Point2[]>(() => NONE, copyVertices),
  loop: false,
  offsetX: 0,
  offsetY: 0,
  angle: 0,
  inheritsFlip: false,
  ...MATERIAL,
  categoryBits: bitsField(1),
  maskBits: bitsField(ALL_BITS),
  groupIndex: field.number(0, { integer: true }),
  isSensor: false,
  parts: field.value<Parts>(() => NONE, copyParts),
}, {
  ...REBUILDS,
  prepare(values, entity, action) {
    if (!entity.hasComponent(ColliderComponent)) checkShapeIsNamed(action, values);
    const pieces = piecesOf(action, entity, values);
    checkMovable(action, entity, pieces);
    for (const { part } of pieces) warnOfHighCategory(entity, part.categoryBits);
  },
});

/** The values of a round collider, or of a round part of one. */
export function circleCollider(
  radius: number,
  values: Partial<ColliderPart> = {},
): Partial<ColliderPart> {
  return { ...values, shape: "circle", radius };
}

/** The values of a rectangular collider, or of a rectangular part of one. */
export function boxCollider(
  halfWidth: number,
  halfHeight: number,
  values: Partial<ColliderPart> = {},
): Partial<ColliderPart> {
  return { ...values, shape: "box", halfWidth, halfHeight };
}
