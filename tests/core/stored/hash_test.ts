import { assertEquals } from "@std/assert";
import { hashedValue, hashTree } from "../../../core/stored/mod.ts";

Deno.test("a tree's hash never changes, since stored bytes hold it", () => {
  assertEquals(
    hashTree({ a: [1, 0.1, "é", null, true, false, undefined], b: {} }),
    "9796b700deaa65c3",
  );
});

Deno.test("a hash ignores the order of fields, the class of an array and the bits of a NaN", () => {
  const otherNaN = new Float64Array(Uint32Array.of(1, 0xfff80000).buffer);
  assertEquals(
    hashTree({ a: Uint8Array.of(1, 2), b: otherNaN, c: undefined }),
    hashTree({ b: [NaN], a: [1, 2] }),
  );
});

Deno.test("trees that differ a little have different hashes", () => {
  const trees: unknown[] = [0, -0, NaN, "", "0", null, undefined, false, true, [], {}, [[]]];
  trees.push([[], []], [[[]]], ["a", "b"], ["ab", ""], { a: "b" }, { b: "a" }, [undefined]);
  for (let i = 1; i <= 150; i++) {
    for (let j = 1; j <= 150; j++) trees.push([i, j], [-i, -j], [1 + i * 2 ** -52, j / 256]);
  }
  assertEquals(new Set(trees.map(hashTree)).size, trees.length);
});

Deno.test("a user's object counts in a hash by its presence alone", () => {
  const hashes = [{ a: 1 }, () => 1, undefined, 1, 2].map((value) => hashTree(hashedValue(value)));
  assertEquals(hashes.map((hash) => hashes.indexOf(hash)), [0, 0, 2, 3, 4]);
});
