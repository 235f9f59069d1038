import type { Mesh, Object3D, Texture } from "three";

/** Something to walk in: the gallery, or a dropped model. */
export interface Place {
  name: string;
  scene: Object3D;
  /** What the reader of its files has to say. */
  notes: string[];
}

/** Frees what a place holds on the graphics card. */
export function disposePlace({ scene }: Place): void {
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
