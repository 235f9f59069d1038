import { assertEquals, assertRejects } from "@std/assert";
import { Buffer } from "node:buffer";
import { loadModelFile } from "../../scripts/models/load.ts";
import { may } from "../support/data.ts";
import { hasLevels, loadModel, trianglesOf } from "../support/levels.ts";

const ignore = !may("read") || !may("write");
const TRIANGLE = [0, 0, 0, 0, 0, 2.5, -1, 0, 0],
  BUFFER = Buffer.from(Float32Array.from(TRIANGLE).buffer);
const VERTICES = "v 0 0 0\nv 0 0 2.5\nv -1 0 0\n";

/** A glTF file of one triangle, whose texture is missing. */
function gltf(uri: string): string {
  return JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: "absent.png" }],
    accessors: [
      {
        bufferView: 0,
        componentType: 5126,
        count: 3,
        type: "VEC3",
        min: [-1, 0, 0],
        max: [0, 0, 2.5],
      },
    ],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri, byteLength: 36 }],
  });
}

async function load(name: string, text: string): Promise<number[]> {
  const folder = await Deno.makeTempDir();
  try {
    await Deno.writeTextFile(`${folder}/${name}`, text);
    await Deno.writeFile(`${folder}/my data.bin`, BUFFER);
    await Deno.writeFile(`${folder}/short.bin`, BUFFER.subarray(4));
    return [...trianglesOf(await loadModelFile(`${folder}/${name}`))];
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

Deno.test("a model is read in the forms that tools save it in", { ignore }, async () => {
  const files = [
    ["a.obj", `${VERTICES}f 1 2 3`],
    ["A.OBJ", `\ufeff${VERTICES}f 1/1/1 2//1\t3/4 # a face\n`.replaceAll("\n", "\r\n")],
    ["a.obj", `mtllib absent.mtl\no floor\n${VERTICES}f -3 -2 \\\n -1\nl 1 2\n`],
    ["a.gltf", gltf("my%20data.bin")],
    [
      "a.gltf",
      `\ufeff${gltf(`data:application/octet-stream;base64,${BUFFER.toString("base64")}`)}`,
    ],
  ];
  for (const [name, text] of files) assertEquals(await load(name, text), TRIANGLE, text);
});

Deno.test("a file that is no model is refused with the cause", { ignore }, async () => {
  const files = [
    ["a.fbx", "", "must end in .glb, .gltf, .obj"],
    ["a.glb", "", "the file is empty"],
    ["a.glb", "<!doctype html>", "neither binary glTF nor UTF-8 JSON"],
    ["a.glb", "version https://git-lfs.github.com/spec/v1", "Git LFS pointer"],
    ["a.glb", "glTF\x02\0\0\0\x70\0\0\0 and no more", "cut off: it has 24 of 112 bytes"],
    ["a.gltf", '{"asset": {"version": "2.0"}}', "it has no scene"],
    ["a.gltf", gltf("absent.bin"), "absent.bin, and there is no such file"],
    ["a.gltf", gltf("short.bin"), "buffer 0 is cut off"],
    ["a.obj", "Dear reader", "it has no faces"],
    ["a.obj", "v 0 0 0\nv 1,5 0 0", 'line 2, "v 1,5 0 0", does not have three numbers'],
    ["a.obj", `${VERTICES}f 1 2 4`, "not among the 3 before it"],
    ["a.obj", `${VERTICES}f 1 2`, "fewer than three corners"],
  ];
  for (const [name, text, cause] of files) {
    await assertRejects(() => load(name, text), SyntaxError, cause);
  }
});

Deno.test("Draco and meshopt files are decoded", { ignore: !hasLevels }, async () => {
  const count = async (name: string) => trianglesOf(await loadModel(name)).length / 9;
  assertEquals([await count("testMap.glb"), await count("optimised/gt_meshopt.glb")], [12090, 132]);
});
