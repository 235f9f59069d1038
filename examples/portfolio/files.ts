// Turns the files that a visitor drops into a place. Nothing leaves the browser, and nothing that a
// model points at is fetched.

import {
  Box3,
  DoubleSide,
  LoadingManager,
  type Mesh,
  MeshLambertMaterial,
  type Object3D,
} from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { COLORS } from "./art.ts";
import type { Place } from "./place.ts";

/** Files by their path in what was dropped. */
export type Files = Map<string, File>;

/** The parts of a glTF file that are checked before it is loaded. */
interface Contents {
  asset?: { version?: string };
  buffers?: { uri?: string; byteLength: number }[];
  extensionsRequired?: string[];
}

export const REMEDY = "Give a .glb, an .obj, or a .gltf with its .bin and textures.";

const MODEL = /\.(glb|gltf|obj)$/i;
const MOST_FILES = 5000;
/** One white pixel. */
const BLANK = "data:image/gif;base64,R0lGODlhAQABAIAAAP///////ywAAAAAAQABAAACAkQBADs=";

const draco = new DRACOLoader().setDecoderPath("../draco/");

async function addEntry(files: Files, entry: FileSystemEntry): Promise<void> {
  if (entry.name.startsWith(".")) return;
  if (files.size >= MOST_FILES) throw new Error(`That is over ${MOST_FILES} files. ${REMEDY}`);
  if (entry.isFile) {
    const file = new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
    return void files.set(entry.fullPath.slice(1), await file);
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((done, fail) =>
      reader.readEntries(done, fail)
    );
    if (batch.length === 0) return;
    for (const child of batch) await addEntry(files, child);
  }
}

/** The files of a drop, with those in its folders. Call it before the event has ended. */
export async function filesOfDrop({ items }: DataTransfer): Promise<Files> {
  const files: Files = new Map();
  const dropped = [...items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()] as const);
  for (const [entry, file] of dropped) {
    if (entry?.isDirectory) await addEntry(files, entry);
    else if (file) files.set(file.name, file);
  }
  const folder = dropped.find(([entry]) => entry?.isDirectory)?.[0];
  if (folder && files.size === 0) throw new Error(`The folder ${folder.name} is empty. ${REMEDY}`);
  return files;
}

/** The last part of a path or an address, to compare files by. */
function nameOf(path: string): string {
  return path.split(/[\\/]/).at(-1)!.normalize().toLowerCase();
}

function decode(uri: string): string {
  return uri.replace(/(%[\da-f]{2})+/gi, (escaped) => new URLSearchParams(`=${escaped}`).get("")!);
}

/** Opens dropped models. It remembers the last, so that a file it lacks can be dropped afterwards. */
export class ModelReader {
  #files: Files = new Map();
  #missing = new Set<string>();

  /** Throws an error whose message says what is wrong, and what to give instead. */
  async open(dropped: Files): Promise<Place> {
    const paths = [...dropped.keys()];
    const wanted = [...this.#missing].map(nameOf);
    if (paths.some((path) => MODEL.test(path))) this.#files = dropped;
    else if (paths.some((path) => wanted.includes(nameOf(path)))) {
      this.#files = new Map([...this.#files, ...dropped]);
    } else throw new Error(`${whatIsWrongWith(dropped)} ${REMEDY}`);

    this.#missing = new Set();
    const files = this.#files, missing = this.#missing;
    const [path, ...others] = [...files.keys()].filter((path) => MODEL.test(path)).sort();
    const { name } = files.get(path)!;
    try {
      const scene = await readModel(files, path, missing);
      if (!Number.isFinite(new Box3().setFromObject(scene).min.y)) {
        throw new Error("It holds no mesh, or one with broken vertices. Export it again.");
      }
      const notes = [...missing].map((uri) => `${uri} is missing. Drop it here to see it.`);
      if (others.length > 0) notes.push(`Other models were left out: ${others.length}.`);
      return { name, scene, notes };
    } catch (cause) {
      throw new Error(`Cannot walk in ${name}. ${(cause as Error).message}`, { cause });
    }
  }
}

function whatIsWrongWith(files: Files): string {
  const [first] = files;
  if (!first) return "That is not a file.";
  const [path, { name, type }] = first;
  if (path.includes("/")) return `The folder ${path.split("/")[0]} holds no model.`;
  if (files.size > 1) return `None of those ${files.size} files is a model.`;
  if (/\.zip$/i.test(name)) return `${name} is an archive: unpack it first.`;
  if (/\.(blend|fbx|dae|stl|usdz?)$/i.test(name)) return `${name} must be exported as glTF first.`;
  return `${name} is ${type.startsWith("image/") ? "a picture, " : ""}not a model.`;
}

/** The JSON of a .glb or .gltf file. */
function contentsOf(bytes: ArrayBuffer): Contents {
  const text = (from: number, to?: number) => new TextDecoder().decode(bytes.slice(from, to));
  const isBinary = text(0, 4) === "glTF", view = new DataView(bytes);
  if (isBinary && (bytes.byteLength < 20 || bytes.byteLength < view.getUint32(8, true))) {
    throw new Error(`It is cut off after ${bytes.byteLength} bytes. Export or download it again.`);
  }
  if (text(0, 23) === "version https://git-lfs") {
    throw new Error("It is only a Git LFS pointer. Run git lfs pull to get the model.");
  }
  if (!isBinary && !/^\s*\{/.test(text(0, 256))) {
    throw new Error(`It is not glTF, whatever its name says. ${REMEDY}`);
  }
  try {
    return JSON.parse(isBinary ? text(20, 20 + view.getUint32(12, true)) : text(0));
  } catch {
    throw new Error("It is cut off or damaged. Export or download it again.");
  }
}

async function readModel(files: Files, path: string, missing: Set<string>): Promise<Object3D> {
  const file = files.get(path)!;
  if (file.size === 0) throw new Error("The file is empty. Export or download it again.");
  if (/\.obj$/i.test(path)) return readObj(await file.text());

  /** The file at an address, or else one of that name in any folder. */
  const find = (uri: string): File | undefined => {
    const beside = URL.parse(uri, `file:///${path.split("/").map(encodeURIComponent).join("/")}`);
    const found = files.get(decode(beside?.pathname ?? "").slice(1)) ??
      [...files].find(([other]) => nameOf(other) === nameOf(decode(uri)))?.[1];
    if (!found) missing.add(decode(uri));
    return found;
  };

  const bytes = await file.arrayBuffer();
  const { asset, buffers = [], extensionsRequired = [] } = contentsOf(bytes);
  if (!String(asset?.version).startsWith("2")) throw new Error(`It is not glTF 2. ${REMEDY}`);
  if (extensionsRequired.includes("KHR_texture_basisu")) {
    throw new Error("This page cannot show its KTX2 textures. Export it with PNG, JPEG or WebP.");
  }
  for (const { uri, byteLength } of buffers) {
    if (uri === undefined || uri.startsWith("data:")) continue;
    const data = find(uri);
    if (!data) throw new Error(`Its geometry is in ${decode(uri)}. Drop that file too.`);
    if (data.size >= byteLength) continue;
    missing.add(data.name);
    throw new Error(`${data.name} is cut off after ${data.size} bytes. Drop a whole copy of it.`);
  }

  const addresses: string[] = [];
  const manager = new LoadingManager().setURLModifier((uri) => {
    if (/^(blob|data):/.test(uri)) return uri;
    const found = find(uri);
    if (found) addresses.push(URL.createObjectURL(found));
    return found ? addresses.at(-1)! : BLANK;
  });
  try {
    const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder).setDRACOLoader(draco);
    const { scene } = await loader.parseAsync(bytes, "");
    scene.traverse((object) => object.receiveShadow = true);
    return scene;
  } catch (cause) {
    throw new Error("Its data is damaged, or it has no scene. Export it again.", { cause });
  } finally {
    addresses.forEach(URL.revokeObjectURL);
  }
}

function readObj(text: string): Object3D {
  if (!/^\s*f\s/m.test(text)) throw new Error(`It has no faces. ${REMEDY}`);
  const scene = new OBJLoader().parse(text);
  const material = new MeshLambertMaterial({ color: COLORS.sand, side: DoubleSide });
  for (const mesh of scene.children as Mesh[]) {
    Object.assign(mesh, { material, receiveShadow: true });
  }
  return scene;
}
