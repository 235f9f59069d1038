// The cells of a Tiled layer, in any of its encodings.

import { excerpt, type Fields, toNumber } from "../fields.ts";
import { inflate } from "./inflate.ts";
import type { Budget } from "../limits.ts";

/** A rectangle of cells, row by row: a whole layer, or one chunk of an infinite one. */
export interface CellBlock {
  x: number;
  y: number;
  width: number;
  /** Global tile ids with their flag bits. */
  gids: Uint32Array;
}

const BYTES_PER_CELL = 4;

/** A global tile id with its flags. Some tools write it as a signed number. */
export function toGid(owner: Fields, value: unknown): number {
  const gid = toNumber(value);
  if (gid === gid >>> 0 || gid === (gid | 0)) return gid >>> 0;
  return owner.fail(`${excerpt(value)} is not a tile id`);
}

/** Decodes a tile layer of `map`. */
export async function readBlocks(layer: Fields, map: Fields, budget: Budget): Promise<CellBlock[]> {
  const data = layer.get("data") ?? [];
  const isBlank = typeof data === "string" ? !data.trim() : Array.isArray(data) && !data.length;
  // An empty layer of an infinite map has no chunks, and its size means nothing.
  const isChunked = layer.has("chunks") || (isBlank && map.flag("infinite", false));
  const parts = isChunked ? layer.children("chunks", "chunk") : [layer];
  const sizes = parts.map((part) =>
    ["width", "height"].map((key) => (isChunked || part.has(key) ? part : map).integer(key, NaN, 0))
  );
  for (const [width, height] of sizes) budget.spend(layer, "cells", width * height);

  const blocks: CellBlock[] = [];
  for (const [i, part] of parts.entries()) {
    const [width, height] = sizes[i];
    const gids = await readGids(part, layer, width, height, budget);
    blocks.push({ x: part.integer("x", 0), y: part.integer("y", 0), width, gids });
  }
  return blocks;
}

async function readGids(
  part: Fields,
  layer: Fields,
  width: number,
  height: number,
  budget: Budget,
): Promise<Uint32Array> {
  const count = width * height;
  const checkCount = (found: number): void => {
    if (found === count) return;
    part.fail(`it has ${found} cells, but its size of ${width} × ${height} needs ${count}`);
  };
  const data = part.get("data");
  if (Array.isArray(data)) {
    checkCount(data.length);
    const gids = new Uint32Array(count);
    for (let i = 0; i < count; i++) gids[i] = toGid(part, data[i]);
    return gids;
  }
  if (typeof data !== "string") return part.refuse("data", "a list or text");

  const encoding = layer.text("encoding") || "csv";
  if (encoding === "csv") {
    // Each cell takes a digit, so a false size cannot ask for more memory than the text has.
    const gids = new Uint32Array(Math.min(count, data.length));
    checkCount(readCsv(part, data, gids));
    return gids;
  }
  if (encoding !== "base64") layer.refuse("encoding", "csv or base64");

  const compression = layer.text("compression");
  const packed = readBase64(part, data);
  let bytes: Uint8Array = packed;
  if (compression === "zlib" || compression === "gzip" || compression === "zstd") {
    bytes = await inflate(part, packed, compression, count * BYTES_PER_CELL, budget);
  } else if (compression !== "") {
    layer.refuse("compression", "zlib, gzip or zstd");
  }
  checkCount(bytes.length / BYTES_PER_CELL);
  // Converted in place, which changes nothing on a little-endian machine.
  const view = new DataView(bytes.buffer), gids = new Uint32Array(bytes.buffer);
  for (let i = 0; i < count; i++) gids[i] = view.getUint32(i * BYTES_PER_CELL, true);
  return gids;
}

function readBase64(owner: Fields, text: string): Uint8Array<ArrayBuffer> {
  let binary: string;
  try {
    binary = atob(text);
  } catch (cause) {
    owner.fail("its base64 data is cut off or damaged", { cause });
  }
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

const SPACE = 32, COMMA = 44, ZERO = 48;

/** Stores as many values as fit in `gids`, and returns how many there are. */
function readCsv(owner: Fields, text: string, gids: Uint32Array): number {
  let count = 0, needsValue = true;
  for (let at = 0; at < text.length;) {
    let code = text.charCodeAt(at);
    if (code <= SPACE) {
      at++;
    } else if (code === COMMA) {
      if (needsValue) owner.fail(`its CSV data has no value for cell ${count + 1}`);
      needsValue = true;
      at++;
    } else {
      const start = at;
      let value = 0;
      for (; code > SPACE && code !== COMMA; code = ++at < text.length ? text.charCodeAt(at) : 0) {
        value = code >= ZERO && code <= ZERO + 9 ? value * 10 + code - ZERO : NaN;
      }
      const gid = value === value >>> 0 ? value : toGid(owner, text.slice(start, at));
      if (count < gids.length) gids[count] = gid;
      count++;
      needsValue = false;
    }
  }
  return count;
}
