// Decompression that stops as soon as the data outgrows the size that its layer declared.

import type { Fields } from "../fields.ts";
import { LevelError, reasonOf } from "../level_error.ts";
import type { Budget } from "../limits.ts";

/** Bytes given to a decompressor at a time. Deflate makes at most about 16 MB of them. */
const SLICE = 16384;

/** The largest window that the zstd format asks every decoder to allow, in bytes. */
const ZSTD_WINDOW = 2 ** 23;

const ZSTD_MAGIC = 0xfd2fb528;

type Sink = (piece: Uint8Array) => void;

/** Inflates `packed`, which belongs to `owner`, to at most `limit` bytes. */
export async function inflate(
  owner: Fields,
  packed: Uint8Array<ArrayBuffer>,
  compression: "zlib" | "gzip" | "zstd",
  limit: number,
  budget: Budget,
): Promise<Uint8Array> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  const tooLarge = (): never =>
    owner.fail(`its ${compression} data inflates past the ${limit} bytes that its cells take`);
  const sink: Sink = (piece) => {
    if ((size += piece.length) > limit) tooLarge();
    pieces.push(piece);
  };
  const zstd = compression === "zstd" && await import("fzstd");
  try {
    if (zstd) {
      const { window, blocks } = measureZstdFrame(packed);
      if (window > Math.max(limit, ZSTD_WINDOW)) tooLarge();
      // The decoder allocates the window, and shifts all of it after each block.
      budget.spend(owner, "bytes of zstd window copies", window * blocks);
      new zstd.Decompress(sink).push(packed, true);
    } else {
      await inflateStream(packed, compression === "zlib" ? "deflate" : "gzip", sink);
    }
  } catch (cause) {
    if (cause instanceof LevelError) throw cause;
    owner.fail(`its ${compression} data is cut off or damaged: ${reasonOf(cause)}`, { cause });
  }
  const bytes = new Uint8Array(size);
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}

async function inflateStream(
  packed: Uint8Array<ArrayBuffer>,
  format: "deflate" | "gzip",
  sink: Sink,
): Promise<void> {
  const stream = new DecompressionStream(format);
  const writer = stream.writable.getWriter(), reader = stream.readable.getReader();
  const write = async (): Promise<void> => {
    for (let at = 0; at < packed.length; at += SLICE) {
      await writer.write(packed.subarray(at, at + SLICE));
    }
    await writer.close();
  };
  // A fault in the data reaches the reader too, which reports it.
  write().catch(() => {});
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) sink(next.value);
  } finally {
    await reader.cancel().catch(() => {});
  }
}

/** The window size and block count of data that must be exactly one zstd frame (RFC 8878). */
function measureZstdFrame(bytes: Uint8Array): { window: number; blocks: number } {
  let at = 0;
  const take = (count: number): number => {
    if (at + count > bytes.length) throw new Error("the frame ends early");
    let value = 0;
    for (let i = count - 1; i >= 0; i--) value = value * 256 + bytes[at + i];
    at += count;
    return value;
  };
  if (take(4) !== ZSTD_MAGIC) throw new Error("it does not start with a zstd frame");
  const flags = take(1);
  const isOneSegment = (flags >> 5) & 1, hasChecksum = (flags >> 2) & 1, sizeFlag = flags >> 6;
  const descriptor = take(1 - isOneSegment);
  take([0, 1, 2, 4][flags & 3]);
  const contentSize = take([isOneSegment, 2, 4, 8][sizeFlag]) + (sizeFlag === 1 ? 256 : 0);
  const window = isOneSegment ? contentSize : 2 ** (7 + (descriptor >> 3)) * (8 + (descriptor & 7));
  let blocks = 0;
  for (let isLast = 0; !isLast; blocks++) {
    const header = take(3);
    const isOneByteRepeated = (header & 6) === 2;
    at += isOneByteRepeated ? 1 : header >> 3;
    isLast = header & 1;
  }
  take(4 * hasChecksum);
  if (at < bytes.length) throw new Error("there is more after the frame");
  return { window, blocks };
}
