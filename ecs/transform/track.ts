import { type ComponentColumns, type ComponentType, defineComponent } from "../kernel/component.ts";
import { type Entity, registryOfEntity } from "../kernel/entity.ts";

/** What the scene remembers of each transform. No entity has it: only its columns are used. */
export interface Track {
  /** The local transform when the latest fixed step began. */
  previousX: number;
  previousY: number;
  previousRotation: number;
  /** Whether the entity travelled from there. False once it is new, teleported or reparented. */
  smooth: boolean;
  /** Where the next sweep of a bullet or crowd agent starts. `fromX` is NaN for "where it is". */
  fromX: number;
  fromY: number;
  /** The part of its own travel that a crowd agent gives up, because those ahead are packed. */
  restraint: number;
}

/** Holds the columns of {@linkcode Track}. */
export const Track: ComponentType<Track> = defineComponent<Track>("Track", {
  previousX: 0,
  previousY: 0,
  previousRotation: 0,
  smooth: false,
  fromX: 0,
  fromY: 0,
  restraint: 0,
});

/** Notes that an entity got where it is without travelling: nothing is drawn or swept between. */
export function jump(track: ComponentColumns<Track>, id: number): void {
  track.smooth[id] = 0;
  track.previousX[id] = track.previousY[id] = track.previousRotation[id] = 0;
  track.fromX[id] = NaN;
  track.fromY[id] = track.restraint[id] = 0;
}

/** The same, for an entity's handle. */
export function markJump(entity: Entity): void {
  jump(registryOfEntity(entity).store(Track).columns, entity.id);
}
