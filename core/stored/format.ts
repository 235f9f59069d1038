// The one writer and reader of stored formats: a header, and then a tree of plain data.

import { refuse } from "../check.ts";
import { crc32 } from "./checksum.ts";
import { Damage } from "./damage.ts";
import { decodeTree } from "./decode.ts";
import { encodeTree } from "./encode.ts";
import type { StoredBytes } from "./types.ts";

/** What bytes may hold. A kind's number is its place here, counted from 1, and never changes. */
const KINDS = {
  engine: "a snapshot of a PhysicsEngine",
  platformer: "a snapshot of a PlatformerWorld",
  scene: "a snapshot of a Scene",
  level: "a baked level",
};

/** A kind of bytes, and the version of it that this release writes, from 1. */
export interface StoredFormat {
  readonly kind: keyof typeof KINDS;
  readonly version: number;
}

/** "SIDLE", between bytes that do not survive being handled as text. */
const MARK = [0x89, 0x53, 0x49, 0x44, 0x4c, 0x45, 0x0d, 0x0a];

/** Where each field of the header starts, and where the body does. */
const KIND = 8, VERSION = 10, LENGTH = 12, BODY_SUM = 16, HEADER_SUM = 20, BODY = 24;

/** Whether a value is a Uint8Array or an ArrayBuffer, of any realm. */
export function isBytes(value: unknown): value is StoredBytes {
  return /^\[object (Uint8Array|ArrayBuffer)]$/.test(Object.prototype.toString.call(value));
}

/**
 * The bytes of a tree: null, undefined, booleans, numbers, strings, typed arrays, and arrays and
 * plain objects of those. A field that is undefined is left out.
 */
export function writeStored(format: StoredFormat, tree: unknown): Uint8Array<ArrayBuffer> {
  const bytes = encodeTree(tree, BODY), header = new DataView(bytes.buffer);
  bytes.set(MARK);
  header.setUint16(KIND, Object.keys(KINDS).indexOf(format.kind) + 1, true);
  header.setUint16(VERSION, format.version, true);
  header.setUint32(LENGTH, bytes.length, true);
  header.setUint32(BODY_SUM, crc32(bytes.subarray(BODY)), true);
  header.setUint32(HEADER_SUM, crc32(bytes.subarray(KIND, HEADER_SUM)), true);
  return bytes;
}

/** Throws the error for bytes that hold what no writer would have put there. */
export function refuseDamaged(action: string, detail: string): never {
  throw new RangeError(`Cannot ${action}: the bytes are damaged: ${detail}`);
}

/** Returns the version of bytes that are whole and of the right kind. */
function checkHeader(action: string, bytes: Uint8Array, format: StoredFormat): number {
  const fail = (problem: string): never => {
    throw new RangeError(`Cannot ${action}: the bytes ${problem}`);
  };
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const isMarked = bytes.subarray(0, KIND).every((byte, i) => byte === MARK[i]);
  const isSound = bytes.length >= BODY &&
    header.getUint32(HEADER_SUM, true) === crc32(bytes.subarray(KIND, HEADER_SUM));
  if (!isMarked && !isSound) fail("are not Sidle's: they do not start with its mark");
  if (bytes.length < BODY) fail(`are cut off: there are only ${bytes.length}`);
  if (!isMarked || !isSound) refuseDamaged(action, "the header does not match its checksum");

  const kind = Object.values(KINDS)[header.getUint16(KIND, true) - 1];
  const version = header.getUint16(VERSION, true), length = header.getUint32(LENGTH, true);
  if (kind !== KINDS[format.kind]) {
    fail(`are of another kind: ${kind ?? "one from a newer release"}, not ${KINDS[format.kind]}`);
  }
  if (version > format.version) {
    fail(`are from a newer version, ${version}; this release reads up to ${format.version}`);
  }
  if (version === 0) refuseDamaged(action, "there is no version 0");
  if (bytes.length < length) fail(`are cut off: there are ${bytes.length} of ${length}`);
  if (bytes.length > length) refuseDamaged(action, `there are ${bytes.length}, not ${length}`);
  if (header.getUint32(BODY_SUM, true) !== crc32(bytes.subarray(BODY))) {
    refuseDamaged(action, "they do not match their checksum");
  }
  return version;
}

/**
 * Reads what {@linkcode writeStored} wrote in this release or an earlier one, and returns what
 * `check` makes of the tree. A checksum does not show that a tree is sound, so `check` must look at
 * all of it: give a `Shape`, or a function that chooses one by version.
 *
 * It throws a TypeError for what is not bytes, and a RangeError that says whether bytes are not
 * Sidle's, cut off, damaged, of another kind or from a newer version.
 */
export function readStored<T>(
  action: string,
  from: StoredBytes,
  format: StoredFormat,
  check: (tree: unknown, version: number) => T,
): T {
  if (!isBytes(from)) refuse(action, "the bytes", "a Uint8Array or an ArrayBuffer", from, "bytes");
  const bytes = ArrayBuffer.isView(from) ? from : new Uint8Array(from);
  const version = checkHeader(action, bytes, format);
  try {
    return check(decodeTree(bytes.subarray(BODY)), version);
  } catch (error) {
    if (!(error instanceof Damage)) throw error;
    return refuseDamaged(action, `${error.path.replace(/^\./, "")} ${error.message}`.trim());
  }
}
