// Wavefront .obj files, through three's OBJLoader.

// @ts-types="@types/three/examples/jsm/loaders/OBJLoader.d.ts"
import { OBJLoader } from "three/examples/jsm/loaders/OBJLoader.js";
import type { Object3D } from "../../core/three.ts";

/**
 * Reads the faces and names of an .obj file. OBJLoader reads what it can of a bad number, and takes
 * a whole object for lines if it has one loose edge, so it is given checked statements only.
 */
export function parseObj(bytes: Uint8Array): Object3D {
  const kept: string[] = [];
  let vertices = 0, faces = 0, carried = "";
  new TextDecoder().decode(bytes).split(/\r\n?|\n/).forEach((text, i) => {
    const line = carried + text.trim();
    carried = line.endsWith("\\") ? `${line.slice(0, -1)} ` : "";
    if (carried) return;
    const refuse = (problem: string): never => {
      throw new Error(`line ${i + 1}, ${JSON.stringify(line.slice(0, 60))}, ${problem}`);
    };
    const [keyword, ...words] = line.split("#", 1)[0].trim().split(/\s+/);
    if (keyword === "v") {
      const point = [words[0], words[1], words[2]].map(Number);
      if (!point.every(Number.isFinite)) refuse("does not have three numbers such as -1.5");
      kept.push(`v ${point.join(" ")}`);
      vertices++;
    } else if (keyword === "f") {
      const corners = words.map((word) => Number(word.split("/", 1)[0]));
      if (corners.length < 3) refuse("has fewer than three corners");
      if (!corners.every((at) => Number.isInteger(at) && at !== 0 && Math.abs(at) <= vertices)) {
        refuse(`names a vertex that is not among the ${vertices} before it`);
      }
      kept.push(`f ${corners.join(" ")}`);
      faces++;
    } else if (keyword === "o" || keyword === "g") kept.push(line);
  });
  if (faces === 0) throw new Error('it has no faces, which are lines of UTF-8 such as "f 1 2 3"');
  return new OBJLoader().parse(kept.join("\n"));
}
