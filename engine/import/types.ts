import type { Object3D } from "../../core/three.ts";
import type { Obstacle } from "../../grid/types.ts";

/** Options of {@linkcode importScene} and {@linkcode obstaclesFromScene}. */
export interface SceneImportOptions {
  /**
   * Only for `obstaclesFromScene`: how far a hitbox may stand out from its mesh, in metres; at
   * least 0.001. Too low makes many obstacles; too high narrows doors and lifts feet off the ground.
   * @default {0.1}
   */
  tolerance?: number;
  /**
   * Asked about each mesh; `false` leaves it out, but not its children. `name` is that of the
   * object that the mesh is a part of.
   */
  filter?: (mesh: Object3D, name: string) => boolean;
  /**
   * The engine's `groundY`. The report warns of geometry below it, unless it is `null`.
   * @default {0}
   */
  groundY?: number | null;
  /**
   * Put before every id and group, so that two imports can share an engine.
   * @default {""}
   */
  prefix?: string;
}

/** A line of a {@linkcode SceneImportReport}. */
export interface SceneImportNote {
  /** The object's name, made unique as in the ids of its obstacles. */
  name: string;
  /** What happened and why, for a person to read. */
  reason: string;
}

/** What an import did not take as it was. It is plain data. */
export interface SceneImportReport {
  /** Meshes that gave obstacles. Each instance counts. */
  meshes: number;
  /** Their triangles. */
  triangles: number;
  /** Objects that gave no obstacle, or lost some of their triangles or instances. */
  skipped: SceneImportNote[];
  /** Objects that `obstaclesFromScene` had to cut up, with the most obstacles first. */
  approximated: (SceneImportNote & { obstacles: number })[];
  /** What is likely a mistake, such as an object below the floor or a scene in centimetres. */
  warnings: SceneImportNote[];
}

/** The result of {@linkcode importScene} and {@linkcode obstaclesFromScene}. */
export interface SceneImport {
  /** Static obstacles and triggers, in world coordinates and in the order of the scene. */
  obstacles: Obstacle[];
  /** What was skipped or approximated. */
  report: SceneImportReport;
}
