// What passes between a trip and whoever plans it.

import type { Vector3 } from "../../core/three.ts";
import type { PathAction, PathLink } from "../../grid/links.ts";
import type { Point3 } from "../../hitboxes/types.ts";
import type { Trip } from "../types.ts";

/** A way to follow. It is never changed, so snapshots share it. */
export interface Course {
  /** The character's `position` at each waypoint. */
  readonly path: readonly Vector3[];
  /** The legs that are not walked, in order. */
  readonly actions: readonly PathAction[];
  /** False if it ends at the nearest place to the goal. */
  readonly reachesGoal: boolean;
}

/** The state of a guide. */
export interface GuideState {
  /** The world's clock at the last plan; −1 before the first. */
  plannedAt: number;
  /** Where the soles of a character that is the goal were then. */
  aimX: number;
  aimY: number;
  aimZ: number;
}

/** What a trip asks of whoever plans it. */
export interface Guide {
  readonly goal: Trip["goal"];
  readonly state: GuideState;
  /** Whether `work` may need more than one frame. */
  readonly isBudgeted: boolean;
  /** Starts a search from where the character is. The door of that name counts as a wall. */
  begin(solidDoor: string | null): void;
  /** Searches on. Gives the course, `null` if there is none, or `undefined` if it is not done. */
  work(): Course | null | undefined;
  /** Drops the search that is under way. */
  abandon(): void;
  /** At the end of the path: the point to face, `true` for none, or `false` if the goal has gone. */
  arrive(): Point3 | boolean;
  /** Whether the goal is a character, and has been reached. */
  hasCaughtUp(): boolean;
  /** Whether the goal is a character, and has left the place that the path leads to. */
  hasStrayed(): boolean;
  /** Whether a link of the course is still there. */
  hasLink(link: PathLink): boolean;
}
