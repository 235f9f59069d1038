// Scenes for the importer's tests and benchmark.

// @ts-types="@types/three"
import * as THREE from "three";
// @ts-types="@types/three/examples/jsm/loaders/GLTFLoader.d.ts"
import { GLTFLoader } from "three/examples/jsm/loaders/GLTFLoader.js";
import { dataPath } from "../../support/data.ts";

export { THREE };

export type Triple = [x: number, y: number, z: number];

export function mesh(
  geometry: THREE.BufferGeometry,
  name = "",
  at: Triple = [0, 0, 0],
): THREE.Mesh {
  const result = new THREE.Mesh(geometry);
  result.name = name;
  result.position.set(...at);
  return result;
}

export function group(name: string, ...children: THREE.Object3D[]): THREE.Group {
  const result = new THREE.Group();
  for (const child of children) result.add(child);
  result.name = name;
  return result;
}

/** A box from its lowest corner to its highest. */
export function block(min: Triple, max: Triple): THREE.BufferGeometry {
  const [x, y, z] = max.map((high, axis) => high - min[axis]);
  return new THREE.BoxGeometry(x, y, z).translate(min[0] + x / 2, min[1] + y / 2, min[2] + z / 2);
}

function shapeOf(points: number[][]): THREE.Shape {
  return new THREE.Shape(points.map(([x, y]) => new THREE.Vector2(x, y)));
}

/** An outline on XY, pulled from z = 0 to `depth`. */
export function extruded(points: number[][], depth: number): THREE.BufferGeometry {
  return new THREE.ExtrudeGeometry(shapeOf(points), { depth, bevelEnabled: false });
}

/** An outline on XZ, pulled from y = 0 to `height`. */
export function prism(points: number[][], height: number): THREE.BufferGeometry {
  return extruded(points.map(([x, z]) => [x, -z]), height).rotateX(-Math.PI / 2);
}

/** A flight 2 m wide that rises toward +x from the origin, with a landing 2 m long. */
export function stairs(steps: number, riser: number, tread: number): THREE.BufferGeometry {
  const profile = Array.from(
    { length: steps },
    (_, i) => [[i * tread, i * riser], [i * tread, (i + 1) * riser]],
  );
  const end = (steps - 1) * tread + 2;
  return extruded([...profile.flat(), [end, steps * riser], [end, 0]], 2);
}

/** A wall along x, 6 m long and 4 m tall, with a round-headed opening 2 m wide and 3 m tall. */
export function arch(): THREE.BufferGeometry {
  const curve = Array.from({ length: 17 }, (_, i) => Math.PI * i / 16)
    .map((angle) => [-Math.cos(angle), 2 + Math.sin(angle)]);
  return extruded([[-3, 0], [-1, 0], ...curve, [1, 0], [3, 0], [3, 4], [-3, 4]], 0.6);
}

/** A room 8 m square and 3 m tall round the origin, with a door 1.4 m wide toward +z. */
export function room(): THREE.Group {
  const blocks: [Triple, Triple][] = [
    [[-4.2, -0.2, -4.2], [4.2, 0, 4.2]],
    [[-4.2, 3, -4.2], [4.2, 3.2, 4.2]],
    [[-4.2, 0, -4.2], [4.2, 3, -4]],
    [[-4.2, 0, -4], [-4, 3, 4]],
    [[4, 0, -4], [4.2, 3, 4]],
    [[-4.2, 0, 4], [-0.7, 3, 4.2]],
    [[0.7, 0, 4], [4.2, 3, 4.2]],
    [[-0.7, 2.2, 4], [0.7, 3, 4.2]],
  ];
  return group("room", ...blocks.map(([min, max]) => mesh(block(min, max))));
}

/** Rolling ground, `side` metres square, in squares of two triangles. */
export function terrain(side: number, squares: number): THREE.BufferGeometry {
  const geometry = new THREE.PlaneGeometry(side, side, squares, squares).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++) {
    const x = position.getX(i), z = position.getZ(i);
    position.setY(i, 2 + 1.5 * Math.sin(x / 6) * Math.cos(z / 8) + 0.3 * Math.sin((x + z) / 3));
  }
  return geometry;
}

/** Every triangle at and under `root`, in world coordinates. */
export function worldTriangles(root: THREE.Object3D): THREE.Triangle[] {
  const triangles: THREE.Triangle[] = [];
  root.updateMatrixWorld(true);
  root.traverse((object) => {
    if (!(object instanceof THREE.Mesh)) return;
    const { index, attributes }: THREE.BufferGeometry = object.geometry;
    const corner = (i: number) =>
      object.getVertexPosition(index?.getX(i) ?? i, new THREE.Vector3())
        .applyMatrix4(object.matrixWorld);
    for (let i = 0; i < (index ?? attributes.position).count; i += 3) {
      triangles.push(new THREE.Triangle(corner(i), corner(i + 1), corner(i + 2)));
    }
  });
  return triangles.filter((triangle) => triangle.getArea() > 1e-12);
}

/** A scene as one mesh. */
export function merged(root: THREE.Object3D): THREE.Mesh {
  const corners = worldTriangles(root).flatMap(({ a, b, c }) => [a, b, c]);
  return mesh(new THREE.BufferGeometry().setFromPoints(corners), "merged");
}

/** Loads a binary glTF file, without its textures. */
export async function parseGlb(bytes: Uint8Array<ArrayBuffer>): Promise<THREE.Group> {
  const plugin = { name: "no textures", loadTexture: () => Promise.resolve(null as never) };
  return (await new GLTFLoader().register(() => plugin).parseAsync(bytes.buffer, "")).scene;
}

/** A piece of Kenney's Mini Arena at 4× scale. The stairs are lowered to steps of 0.25 m. */
export async function kitPiece(name: string): Promise<THREE.Object3D> {
  const piece = await parseGlb(await Deno.readFile(dataPath(`kit/${name}.glb`)));
  piece.scale.set(4, name.startsWith("stairs") ? 1.5 : 4, 4);
  piece.getObjectByName("gate")?.removeFromParent();
  return piece;
}

/**
 * A walled yard about 24 m square round the origin. Its gate is at (0, 12), the statue at (0, 3) and the
 * tree at (−5, 0). Stairs at (4, −4) rise toward −z to a terrace 0.75 m high at (4, −8).
 */
export async function courtyard(): Promise<THREE.Group> {
  const scene = new THREE.Group(), pieces = new Map<string, THREE.Object3D>();
  const put = async (name: string, x: number, z: number, quarters = 0) => {
    if (!pieces.has(name)) pieces.set(name, await kitPiece(name));
    const piece = pieces.get(name)!.clone();
    piece.position.set(x, 0, z);
    piece.rotation.y = quarters * Math.PI / 2;
    scene.add(piece);
    return piece;
  };
  for (let along = -12; along <= 12; along += 4) {
    for (let z = -12; z <= 12; z += 4) await put("floor", along, z);
    await put(along === 0 ? "wall-gate" : "wall", along, 12);
    await put("wall", along, -12, 2);
    if (Math.abs(along) === 12) continue;
    await put("wall", 13, along, 1);
    await put("wall", -13, along, 3);
  }
  for (const [x, z] of [[13, 10], [13, -10], [-13, -10], [-13, 10]]) await put("column", x, z);
  await put("statue", 0, 3);
  await put("tree", -5, 0);
  await put("column", 7, 6);
  await put("bricks", -7, 7);
  await put("stairs", 4, -4);
  for (const x of [0, 4]) (await put("block", x, -8)).scale.y = 1.5;
  return scene;
}
