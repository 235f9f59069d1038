import { obstaclesFromScene, type SceneImport } from "@sidle/physics/engine";
import type { Point3 } from "@sidle/physics/hitboxes";
import {
  Box3,
  LoadingManager,
  type Mesh,
  type Object3D,
  Spherical,
  type Texture,
  Vector3,
} from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { FIXTURES } from "./fixtures.tsx";
import { buildGallery } from "./gallery.ts";

/** Something to walk in. */
export interface Level extends SceneImport {
  name: string;
  scene: Object3D;
  groundY: number;
  start: Point3;
  /** Where the camera starts, seen from the player. */
  view: Spherical;
  /** The groups that the camera may pass behind. */
  thin: string[];
}

/** One white pixel. */
const BLANK = "data:image/gif;base64,R0lGODlhAQABAIAAAP///////ywAAAAAAQABAAACAkQBADs=";

export function galleryLevel(): Level {
  const scene = buildGallery(), { obstacles, report } = obstaclesFromScene(scene);
  return {
    name: "Sidle gallery",
    scene,
    obstacles: [...obstacles, ...FIXTURES],
    report,
    groundY: 0,
    start: { x: 0, y: 0.5, z: 4.4 },
    view: new Spherical(17, 1, 0.16),
    thin: obstacles.map(({ group }) => group!).filter((name) => /^(pillar|terminal)/.test(name)),
  };
}

/** A level from a .glb file. It starts at an object called "start", or else in the middle. */
export async function fileLevel(file: File): Promise<Level> {
  // Only the one file is at hand, so a texture that lies beside it is left blank.
  const manager = new LoadingManager().setURLModifier((url) =>
    /^(blob|data):/.test(url) ? url : BLANK
  );
  const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder);
  const { scene } = await loader.parseAsync(await file.arrayBuffer(), "");
  const bounds = new Box3().setFromObject(scene), groundY = bounds.min.y;
  if (!Number.isFinite(groundY)) throw new Error("It holds no mesh, or one with broken vertices.");
  scene.traverse((object) => object.castShadow = object.receiveShadow = true);

  const start = scene.getObjectByName("start")?.getWorldPosition(new Vector3()) ??
    bounds.getCenter(new Vector3()).setY(groundY);
  start.y += 0.5;
  return {
    name: file.name,
    scene,
    groundY,
    start,
    view: new Spherical(7, 1.2, 0),
    thin: [],
    ...obstaclesFromScene(scene, { groundY }),
  };
}

/** Frees what a level holds on the graphics card. */
export function disposeLevel({ scene }: Level): void {
  scene.traverse((object) => {
    const { geometry, material = [] } = object as Partial<Mesh>;
    geometry?.dispose();
    for (const each of [material].flat()) {
      for (const value of Object.values(each) as (Texture | null)[]) {
        if (value?.isTexture) value.dispose();
      }
      each.dispose();
    }
  });
}
