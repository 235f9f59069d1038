// Draco meshes, through Google's decoder for Node. three's DRACOLoader needs a browser's workers.

// @ts-types="@types/three/examples/jsm/loaders/DRACOLoader.d.ts"
import type { DRACOLoader } from "three/examples/jsm/loaders/DRACOLoader.js";
import { BufferAttribute, BufferGeometry } from "../../core/three.ts";

interface DracoMesh {
  num_points(): number;
  num_faces(): number;
}

/** The part of draco3d's decoder module that is used here. The package has no types. */
interface Draco {
  Mesh: new () => DracoMesh;
  Decoder: new () => {
    DecodeArrayToMesh(
      bytes: Int8Array,
      length: number,
      out: DracoMesh,
    ): { ok(): boolean; error_msg(): string };
    GetAttributeByUniqueId(mesh: DracoMesh, id: number): unknown;
    GetAttributeDataArrayForAllPoints(
      mesh: DracoMesh,
      attribute: unknown,
      type: number,
      bytes: number,
      out: number,
    ): boolean;
    GetTrianglesUInt32Array(mesh: DracoMesh, bytes: number, out: number): boolean;
  };
  HEAPU8: Uint8Array<ArrayBuffer>;
  [type: `DT_${string}`]: number;
  _malloc(bytes: number): number;
  _free(pointer: number): void;
  destroy(object: unknown): void;
}

const ARRAYS = { Float32Array, Int8Array, Int16Array, Uint8Array, Uint16Array, Uint32Array };
type ArrayName = keyof typeof ARRAYS;

let started: Promise<Draco> | undefined;

/** The positions and triangles of a compressed mesh. */
async function decode(buffer: ArrayBuffer, id: number, type: ArrayName): Promise<BufferGeometry> {
  started ??= import("draco3d").then((module) => module.default.createDecoderModule({}));
  const draco = await started, decoder = new draco.Decoder(), mesh = new draco.Mesh();
  const copyOut = (bytes: number, fill: (bytes: number, out: number) => boolean): ArrayBuffer => {
    const out = draco._malloc(bytes), isFilled = fill(bytes, out);
    const copy = draco.HEAPU8.slice(out, out + bytes).buffer;
    draco._free(out);
    if (!isFilled) throw new Error("a Draco mesh is damaged");
    return copy;
  };
  try {
    const status = decoder.DecodeArrayToMesh(new Int8Array(buffer), buffer.byteLength, mesh);
    if (!status.ok()) throw new Error(`a Draco mesh is damaged: ${status.error_msg()}`);
    const attribute = decoder.GetAttributeByUniqueId(mesh, id), Positions = ARRAYS[type];
    const dataType = draco[`DT_${type.replace("Array", "").toUpperCase()}`];
    const positions = copyOut(
      3 * mesh.num_points() * Positions.BYTES_PER_ELEMENT,
      (bytes, out) =>
        decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, dataType, bytes, out),
    );
    const indices = copyOut(
      12 * mesh.num_faces(),
      (bytes, out) => decoder.GetTrianglesUInt32Array(mesh, bytes, out),
    );
    return new BufferGeometry()
      .setAttribute("position", new BufferAttribute(new Positions(positions), 3))
      .setIndex(new BufferAttribute(new Uint32Array(indices), 1));
  } finally {
    draco.destroy(mesh);
    draco.destroy(decoder);
  }
}

/** The two methods of a DRACOLoader that GLTFLoader calls. */
export const dracoLoader = {
  preload(): void {},
  decodeDracoFile(
    buffer: ArrayBuffer,
    onLoad: (geometry: BufferGeometry) => void,
    ids: { position: number },
    types: { position: ArrayName },
    _colorSpace: string,
    onError: (error: unknown) => void,
  ): void {
    decode(buffer, ids.position, types.position).then(onLoad).catch(onError);
  },
} as unknown as DRACOLoader;
