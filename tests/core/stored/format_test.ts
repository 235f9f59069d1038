import { assert, assertEquals, assertThrows } from "@std/assert";
import { Buffer } from "node:buffer";
import { crc32 } from "node:zlib";
import { readStored, type StoredFormat, writeStored } from "../../../core/stored/mod.ts";
import { Random, soak } from "../../support/random.ts";
import { describe, randomTree } from "./trees.ts";

const FORMAT: StoredFormat = { kind: "scene", version: 2 };
const read = (bytes: Uint8Array | ArrayBuffer) => readStored("load", bytes, FORMAT, (tree) => tree);

/** Bytes with a right header, made from the format's description and with zlib's checksum. */
function sealed(body: ArrayLike<number>, kind = 3, version = 2): Uint8Array {
  const header = Buffer.from("\x89SIDLE\r\n".padEnd(24), "latin1");
  header.writeUInt16LE(kind, 8);
  header.writeUInt16LE(version, 10);
  header.writeUInt32LE(24 + body.length, 12);
  header.writeUInt32LE(crc32(Uint8Array.from(body)), 16);
  header.writeUInt32LE(crc32(header.subarray(8, 20)), 20);
  return Uint8Array.from([...header, ...Array.from(body)]);
}

function bodyOf(values: number[], strings = "[]"): number[] {
  const end = values.length + 4;
  return [end & 255, end >> 8 & 255, end >> 16, 0, ...values, ...Buffer.from(strings)];
}

Deno.test("stored bytes are laid out as they are described", () => {
  const tree = { a: [null, true, false, undefined, 300, -2, 1.5, "a"], é: Int16Array.of(1, -2) };
  const values = [
    [9, 2, 0, 8, 8, 1, 3, 2, 0, 4, 0xac, 2, 5, 2],
    [6, 0, 0, 0, 0, 0, 0, 0xf8, 0x3f, 7, 0],
    [1, 19, 2, 1, 0, 0xfe, 0xff],
  ];
  const bytes = sealed(bodyOf(values.flat(), '["a","é"]'));
  assertEquals(writeStored(FORMAT, { ...tree, absent: undefined }), bytes);
  assertEquals(read(bytes), tree);
  const kinds = ["engine", "platformer", "scene", "level"] as const;
  assertEquals(kinds.map((kind) => writeStored({ kind, version: 1 }, 0)[8]), [1, 2, 3, 4]);
});

Deno.test("any tree is read as it was written, from any place in a buffer", () => {
  const random = new Random(1);
  for (let i = 0; i < 1000 * soak(); i++) {
    const tree = randomTree(random), bytes = writeStored(FORMAT, tree);
    assertEquals(describe(read(bytes.buffer)), describe(tree));
    const shifted = Buffer.concat([Buffer.alloc(i % 8), bytes]).subarray(i % 8);
    const copy = read(shifted);
    shifted.fill(0);
    assertEquals(describe(copy), describe(tree));
  }
});

Deno.test("large arrays and many strings are read as they were written", () => {
  const numbers = Float32Array.from({ length: 300_000 }, (_, i) => i / 7);
  const tree = { numbers, names: Array.from({ length: 20_000 }, (_, i) => `name ${i}`) };
  assertEquals(read(writeStored(FORMAT, tree)), tree);
});

Deno.test("every cut is called a cut, and every changed bit is called damage", () => {
  const bytes = writeStored(FORMAT, { name: "door", at: Float32Array.of(1, 2, 3) });
  for (let at = 0; at < bytes.length; at++) {
    assertThrows(() => read(bytes.subarray(0, at)), RangeError, "load: the bytes are cut off");
    for (let bit = 0; bit < 8; bit++) {
      assertThrows(() => read(bytes.with(at, bytes[at] ^ 1 << bit)), RangeError, "are damaged");
    }
  }
  assertThrows(() => read(Uint8Array.of(...bytes, 0)), RangeError, "are damaged");
});

Deno.test("what is not bytes, not Sidle's, of another kind or newer is called that", () => {
  for (const value of [null, undefined, "text", [1], {}, new Float32Array(9)]) {
    assertThrows(() => read(value as never), TypeError, "must be a Uint8Array or an ArrayBuffer");
  }
  for (const foreign of [Buffer.from("{}"), Buffer.alloc(99), Buffer.alloc(99, 255)]) {
    assertThrows(() => read(foreign), RangeError, "not Sidle's");
  }
  const body = bodyOf([1]);
  assertThrows(() => read(sealed(body, 4)), RangeError, "another kind: a baked level, not a snap");
  assertThrows(() => read(sealed(body, 9)), RangeError, "another kind: one from a newer release");
  assertThrows(() => read(sealed(body, 3, 3)), RangeError, "newer version, 3");
  assertEquals(readStored("load", sealed(body, 3, 1), FORMAT, (_, version) => version), 1);
});

Deno.test("no count or depth is trusted, even under a right checksum", () => {
  const huge = [255, 255, 255, 255, 15], deep = Array(50_000).fill([8, 1]).flat();
  const bodies = [[8, ...huge], [9, ...huge], [23, ...huge], [7, 0], [4, 255, ...huge], deep];
  for (const values of [...bodies, [1, 1], [10], []]) {
    assertThrows(() => read(sealed(bodyOf(values))), RangeError, "are damaged");
  }
  for (const body of [[], [255, 255, 255, 255, 1], bodyOf([1], "[1]"), bodyOf([1], "[")]) {
    assertThrows(() => read(sealed(body)), RangeError, "are damaged");
  }
});

Deno.test("a scrambled body under a right checksum gives plain data or is called damaged", () => {
  const random = new Random(2);
  let refused = 0;
  for (let i = 0; i < 2000 * soak(); i++) {
    const body = writeStored(FORMAT, randomTree(random)).slice(24);
    body[random.int(0, body.length - 1)] = random.int(0, random.pick([24, 255]));
    try {
      writeStored(FORMAT, read(sealed(body)));
    } catch (error) {
      assert(String(error).includes("the bytes are damaged"), String(error));
      refused++;
    }
  }
  assert(refused > 500);
});

Deno.test("what is not plain data is not written", () => {
  const circle: unknown[] = [];
  circle.push(circle);
  assertThrows(() => writeStored(FORMAT, circle), RangeError, "nested");
  for (const value of [new Map(), () => 1, 1n, new DataView(new ArrayBuffer(1))]) {
    assertThrows(() => writeStored(FORMAT, { value }), TypeError, "not plain data");
  }
});
