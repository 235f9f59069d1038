import { checkFinite, checkInteger, checkType, refuse } from "../../core/check.ts";
import { TICK_SLACK } from "../../core/tolerances.ts";
import { type ComponentType, defineComponent } from "../kernel/component.ts";
import { type Entity, registryOfEntity } from "../kernel/entity.ts";
import { amountField, field } from "../kernel/field.ts";
import { type Registry, registryOf } from "../kernel/registry.ts";
import { SceneSystem, type SystemPhase } from "../kernel/system.ts";
import { partField, SpriteChanges, SpriteComponent, type SpriteFrame } from "./sprite.ts";

/** Shows one rectangle of the texture after another in the entity's sprite, which it brings. */
export interface AnimatedSpriteComponent {
  /** Other frames play from their start. The same again change nothing, so set them at will. */
  frames: readonly Readonly<SpriteFrame>[];
  /**
   * Frames a second.
   * @default {10}
   */
  frameRate: number;
  /**
   * Without it, the last frame stays and `playing` turns false when that frame's time is up.
   * @default {true}
   */
  loop: boolean;
  /**
   * False pauses it.
   * @default {true}
   */
  playing: boolean;
  /** The index of the frame shown. */
  frame: number;
  /** How much of that frame's time has passed, from 0 to 1. Setting `frame` resets it. */
  progress: number;
}

type Frames = AnimatedSpriteComponent["frames"];

const EDGES = ["uvX", "uvY", "uvWidth", "uvHeight"] as const;
/** Lists that are checked and frozen, so that a whole horde can share one, and their numbers. */
const sealed = new WeakMap<Frames, Float64Array>();

function sealFrames(action: string, name: string, frames: Frames): Frames {
  if (sealed.has(frames)) return frames;
  if (!Array.isArray(frames)) refuse(action, name, "an array", frames, "array");
  const copy = Object.freeze(Array.from(frames, (frame, i) => {
    const { uvX, uvY, uvWidth, uvHeight } = checkType(action, `${name}[${i}]`, frame, "object");
    for (const edge of EDGES) checkFinite(action, `${name}[${i}].${edge}`, frame[edge]);
    return Object.freeze({ uvX, uvY, uvWidth, uvHeight });
  }));
  sealed.set(copy, Float64Array.from(copy.flatMap((frame) => EDGES.map((edge) => frame[edge]))));
  return copy;
}

const NO_FRAMES = sealFrames("animate", "frames", []);

function areSame(a: Frames, b: Frames): boolean {
  return a === b ||
    (a.length === b.length && a.every((frame, i) => EDGES.every((e) => frame[e] === b[i][e])));
}

/**
 * The frames of a texture that is cut into equal cells: `count` of them from cell `first`, or all
 * the rest. Cells are numbered from 0 at the top left, row by row.
 */
export function atlasFrames(
  columns: number,
  rows: number,
  first: number = 0,
  count: number = columns * rows - first,
): readonly Readonly<SpriteFrame>[] {
  const action = "cut an atlas";
  const cells = checkInteger(action, "columns", columns, 1) * checkInteger(action, "rows", rows, 1);
  checkInteger(action, "first", first, 0, cells - 1);
  checkInteger(action, "count", count, 1, cells - first);
  const frames = Array.from({ length: count }, (_, i) => ({
    uvX: (first + i) % columns / columns,
    uvY: Math.floor((first + i) / columns) / rows,
    uvWidth: 1 / columns,
    uvHeight: 1 / rows,
  }));
  return sealFrames(action, "frames", frames);
}

class Animator {
  readonly #animated;
  readonly #animation;
  readonly #sprite;
  readonly #changes: SpriteChanges;

  constructor(registry: Registry) {
    this.#animated = registry.query([AnimatedSpriteComponent]);
    this.#animation = registry.store(AnimatedSpriteComponent).columns;
    this.#sprite = registry.store(SpriteComponent).columns;
    this.#changes = registry.part(SpriteChanges);
  }

  step(dt: number): void {
    const { ids } = this.#animated;
    const { frames, frameRate, loop, playing, frame, progress } = this.#animation;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i], count = frames[id].length;
      if (!playing[id] || count === 0) continue;
      const owed = progress[id] + frameRate[id] * dt, due = Math.floor(owed + TICK_SLACK);
      progress[id] = Math.max(0, owed - due);
      if (due === 0) continue;
      const next = frame[id] + due;
      if (!loop[id] && next >= count) playing[id] = 0;
      frame[id] = playing[id] ? next % count : count - 1;
      this.show(id);
    }
  }

  /** Copies an entity's current frame to its sprite. */
  show(id: number): void {
    const { frames, frame } = this.#animation, sprite = this.#sprite;
    // A list that was written to the column is not sealed yet.
    const edges = sealed.get(frames[id] = sealFrames("animate", "frames", frames[id]))!;
    const at = EDGES.length * (frame[id] | 0);
    if (at >= edges.length) return;
    sprite.uvX[id] = edges[at];
    sprite.uvY[id] = edges[at + 1];
    sprite.uvWidth[id] = edges[at + 2];
    sprite.uvHeight[id] = edges[at + 3];
    this.#changes.note(id);
  }
}

function showFrame(entity: Entity): void {
  registryOfEntity(entity).part(Animator).show(entity.id);
}

/** Frames, their rate, and looping. */
export const AnimatedSpriteComponent: ComponentType<AnimatedSpriteComponent> = defineComponent<
  AnimatedSpriteComponent
>("AnimatedSpriteComponent", {
  frames: field.value(() => NO_FRAMES, sealFrames),
  frameRate: amountField(10),
  loop: true,
  playing: true,
  frame: field.number(0, { integer: true, min: 0 }),
  progress: partField(0),
}, {
  requires: [SpriteComponent],
  prepare(values, entity, action) {
    const current = entity.tryGetComponent(AnimatedSpriteComponent)?.frames ?? NO_FRAMES;
    const { frames = current } = values;
    if (!areSame(frames, current)) {
      values.frame ??= 0;
      values.playing ??= true;
    }
    if (values.frame === undefined) return;
    checkInteger(action, "frame", values.frame, 0, Math.max(0, frames.length - 1));
    values.progress ??= 0;
  },
  added: showFrame,
  changed: (entity, name) => void ((name === "frames" || name === "frame") && showFrame(entity)),
});

/** Plays each `AnimatedSpriteComponent`. */
export class AnimationSystem extends SceneSystem {
  /** When it runs. */
  readonly phase: SystemPhase = "presentation";

  /** Moves on by as many frames as are due. */
  protected update(dt: number): void {
    registryOf(this.scene).part(Animator).step(dt);
  }
}
