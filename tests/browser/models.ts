// Model files for the tests to load.

// @ts-types="@types/three"
import type { Object3D } from "three";
import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";

/** A scene as the bytes of a .glb file. */
export async function glbOf(scene: Object3D): Promise<Uint8Array> {
  const file = await new GLTFExporter().parseAsync(scene, { binary: true, trs: true });
  return new Uint8Array(file as ArrayBuffer);
}

/** A PNG of one green pixel. */
const GREEN =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGNg+M8AAAICAQB7CYF4AAAAAElFTkSuQmCC";

/** The files of a .gltf model: a lawn of 10 m square, 1 m up, whose texture is green. */
export function lawnFiles(): Record<"lawn.gltf" | "lawn data.bin" | "maps/Grass.png", Uint8Array> {
  const corners = [[-5, -5], [-5, 5], [5, 5], [-5, -5], [5, 5], [5, -5]];
  const numbers = new Float32Array([...corners.flatMap(([x, z]) => [x, 1, z]), ...corners.flat()]);
  const floats = { componentType: 5126, count: 6, bufferView: 0 };
  const gltf = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, name: "lawn" }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 } }],
    textures: [{ source: 0 }],
    images: [{ uri: "maps/grass.png" }],
    buffers: [{ uri: "lawn%20data.bin", byteLength: numbers.byteLength }],
    bufferViews: [{ buffer: 0, byteLength: numbers.byteLength }],
    accessors: [
      { ...floats, type: "VEC3", min: [-5, 1, -5], max: [5, 1, 5] },
      { ...floats, type: "VEC2", byteOffset: 72 },
    ],
  };
  return {
    // With the byte order mark that some editors add.
    "lawn.gltf": new TextEncoder().encode(`\ufeff${JSON.stringify(gltf)}`),
    "lawn data.bin": new Uint8Array(numbers.buffer),
    "maps/Grass.png": Uint8Array.fromBase64(GREEN),
  };
}
