/**
 * Turns a three.js scene into obstacles.
 *
 * ```ts
 * import { importScene } from "@sidle/physics/engine";
 * import { BoxGeometry, Mesh } from "three";
 *
 * const desk = new Mesh(new BoxGeometry(2, 1, 1));
 * desk.name = "desk";
 * desk.position.y = 0.5;
 *
 * const { obstacles } = importScene(desk);
 * console.log(obstacles[0].id, obstacles[0].hitbox.type); // desk box
 * ```
 *
 * @module
 */

export { importScene } from "./import_scene.ts";
export { obstaclesFromScene } from "./prisms/obstacles_from_scene.ts";
export type {
  SceneImport,
  SceneImportNote,
  SceneImportOptions,
  SceneImportReport,
} from "./types.ts";
