// glTF files, through three's GLTFLoader.

import { Buffer } from "node:buffer";
import { dirname, resolve } from "node:path";
// @ts-types="@types/three"
import { MeshBasicMaterial } from "three";
// @ts-types="@types/three/examples/jsm/libs/meshopt_decoder.module.d.ts"
import { MeshoptDecoder } from "three/examples/jsm/libs/meshopt_decoder.module.js";
// @ts-types="@types/three/examples/jsm/loaders/GLTFLoader.d.ts"
import {
  GLTFLoader,
  type GLTFLoaderPlugin,
  type GLTFParser,
} from "three/examples/jsm/loaders/GLTFLoader.js";
import type { Object3D } from "../../core/three.ts";
import { dracoLoader } from "./draco.ts";

/** The bytes of a buffer that is written into the model at `path`, or lies in a file beside it. */
async function readBuffer(uri: string, path: string): Promise<Uint8Array> {
  if (uri.startsWith("data:")) return Buffer.from(uri.slice(uri.indexOf(",") + 1), "base64");
  if (/^(\w+:)?\/\//.test(uri)) throw new Error(`its data is at ${uri}, and nothing is fetched`);
  const file = resolve(dirname(path), decodeURIComponent(uri));
  if (!(await Deno.stat(file).catch(() => null))?.isFile) {
    throw new Error(`its data should be in ${file}, and there is no such file`);
  }
  return Deno.readFile(file);
}

/** Makes a parser read buffers from the disk, and give every mesh a plain material. */
function withoutBrowser(parser: GLTFParser, path: string): GLTFLoaderPlugin {
  const loadOwnBuffer = parser.loadBuffer.bind(parser);
  parser.loadBuffer = async (index: number): Promise<ArrayBuffer> => {
    const { uri, byteLength } = parser.json.buffers[index];
    if (uri === undefined) return loadOwnBuffer(index);
    const bytes = await readBuffer(uri, path);
    if (bytes.length >= byteLength) return new Uint8Array(bytes).buffer;
    throw new Error(`buffer ${index} is cut off: it has ${bytes.length} of ${byteLength} bytes`);
  };
  return {
    name: "without a browser",
    loadMaterial: () => Promise.resolve(new MeshBasicMaterial()),
  };
}

/** Reads the default scene of the .glb or .gltf file at `path`, which holds `bytes`. */
export async function parseGltf(bytes: Uint8Array<ArrayBuffer>, path: string): Promise<Object3D> {
  const start = new TextDecoder().decode(bytes.subarray(0, 256));
  if (start.startsWith("glTF")) {
    const length = bytes.length < 20 ? 20 : new DataView(bytes.buffer).getUint32(8, true);
    if (bytes.length < length) {
      throw new Error(`it is cut off: it has ${bytes.length} of ${length} bytes`);
    }
  } else if (start.startsWith("version https://git-lfs")) {
    throw new Error("it is a Git LFS pointer; run git lfs pull");
  } else if (!/^\s*(\{|$)/.test(start)) throw new Error("it is neither binary glTF nor UTF-8 JSON");

  if (bytes.length < 4) throw new Error("it has no scene");

  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).setDRACOLoader(dracoLoader);
  loader.register((parser) => withoutBrowser(parser, path));
  const { scene } = await loader.parseAsync(bytes.buffer, "");
  if (!scene) throw new Error("it has no scene");
  return scene;
}
