// What the level tests share.

import { dirname, join } from "node:path";
import { type Level, loadLdtk, loadTiled } from "@sidle/physics/platformer/levels";
import { dataPath } from "../../support/data.ts";
import type { Sample } from "./samples.ts";

/** A level as plain data, with its cells, for comparing two. */
export function snapshot(level: Level): unknown {
  const tileLayers = level.tileLayers
    .map((layer) => ({ ...layer, cells: [...layer.cells()], tiles: [...layer.tiles()] }));
  return { ...level, name: "", tileLayers };
}

/** A `read` that serves files from memory. */
export function reader(files: Record<string, string>): (path: string) => string {
  return (path) => {
    if (!Object.hasOwn(files, path)) throw new Error("no such file");
    return files[path];
  };
}

/** Loads a file as whichever format its name says. */
export async function loadAny(
  name: string,
  source: string | Uint8Array,
  read: (path: string) => string | Uint8Array,
): Promise<Level[]> {
  const options = { name, read };
  return /\.ldtk$/i.test(name)
    ? await loadLdtk(source, options)
    : [await loadTiled(source, options)];
}

/** Loads one of the third-party levels. */
export function loadReal(name: string): Promise<Level[]> {
  const file = dataPath(`levels/${name}`);
  return loadAny(
    name,
    Deno.readFileSync(file),
    (path) => Deno.readFileSync(join(dirname(file), path)),
  );
}

/** A TMX map of 16 px tiles round some elements. */
export function tmx(body: string, attributes: string = 'width="2" height="2"'): string {
  return `<map orientation="orthogonal" tilewidth="16" tileheight="16" ${attributes}>${body}</map>`;
}

/** A CSV tile layer. */
export function csvLayer(cells: string, attributes: string = 'name="Ground"'): string {
  return `<layer ${attributes}><data encoding="csv">${cells}</data></layer>`;
}

/** A rectangle as `[x, y, width, height]`. */
export function box(rect: { x: number; y: number; width: number; height: number }): number[] {
  return [rect.x, rect.y, rect.width, rect.height];
}

/** Loads one of our own samples. */
export function loadSample(sample: Sample): Promise<Level[]> {
  const [[name, source]] = Object.entries(sample);
  return loadAny(name, source, reader(sample));
}
