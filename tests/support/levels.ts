// The real 3D levels of the data folder, for tests and benchmarks. Guard their use with `hasLevels`.

// @ts-types="@types/three"
import { type InstancedMesh, Matrix4, type Mesh, type Object3D, Vector3 } from "three";
import { loadModelFile } from "../../scripts/models/load.ts";
import { dataPath, hasData } from "./data.ts";

/** Whether the levels are there to read. */
export const hasLevels: boolean = hasData("meshes/routes.json");

/** The levels that have routes. All are in metres, and need `groundY: null`. */
export const ROUTED_LEVELS: readonly string[] = [
  "dungeon.obj",
  "nav_test.obj",
  "undulating.obj",
  "fantasy_game_inn.glb",
  "zdm2.glb",
  "testMap.glb",
];

/** Two places that the "human" profile can walk between, at the height of the soles. */
export interface LevelRoute {
  from: { x: number; y: number; z: number };
  to: { x: number; y: number; z: number };
  /** Near the shortest length on XZ, in metres. A path may beat it. */
  length: number;
}

/** Loads a file of the meshes folder, such as "dungeon.obj" or "optimised/plain.glb". */
export function loadModel(name: string): Promise<Object3D> {
  return loadModelFile(dataPath(`meshes/${name}`));
}

/** The 100 routes of one of {@linkcode ROUTED_LEVELS}. */
export function routesOf(name: string): LevelRoute[] {
  const levels: Record<string, { routes: { from: number[]; to: number[]; length: number }[] }> =
    JSON.parse(Deno.readTextFileSync(dataPath("meshes/routes.json")));
  const point = ([x, y, z]: number[]): LevelRoute["from"] => ({ x, y, z });
  return levels[name].routes.map(({ from, to, length }) => {
    return { from: point(from), to: point(to), length };
  });
}

/**
 * Every triangle of the meshes and instances at or under `root`, in world coordinates: nine numbers
 * each. It uses three alone, so it can judge Sidle's import.
 */
export function trianglesOf(root: Object3D): Float64Array {
  const numbers: number[] = [], vertex = new Vector3(), matrix = new Matrix4();
  root.updateWorldMatrix(true, true);
  root.traverse((object) => {
    if (!(object as Mesh).isMesh) return;
    const mesh = object as InstancedMesh, { index, attributes: { position } } = mesh.geometry;
    const corners = 3 * Math.floor(((index ?? position)?.count ?? 0) / 3);
    for (let instance = 0; instance < (mesh.isInstancedMesh ? mesh.count : 1); instance++) {
      if (mesh.isInstancedMesh) mesh.getMatrixAt(instance, matrix);
      else matrix.identity();
      matrix.premultiply(mesh.matrixWorld);
      for (let corner = 0; corner < corners; corner++) {
        mesh.getVertexPosition(index ? index.getX(corner) : corner, vertex).applyMatrix4(matrix);
        numbers.push(vertex.x, vertex.y, vertex.z);
      }
    }
  });
  return Float64Array.from(numbers);
}
