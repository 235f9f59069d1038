// CRC-32 as zip and PNG have it, eight bytes at a time ("slicing by 8").

/** Eight tables of 256: the remainder of a byte that is followed by 0 to 7 bytes of zero. */
let tables: Int32Array | undefined;

function makeTables(): Int32Array {
  const made = new Int32Array(8 * 256);
  for (let i = 0; i < made.length; i++) {
    let remainder = i < 256 ? i : made[i - 256];
    for (let bit = 0; bit < 8; bit++) remainder = remainder >>> 1 ^ (remainder & 1) * 0xedb88320;
    made[i] = remainder;
  }
  return made;
}

/** The CRC-32 of some bytes. */
export function crc32(bytes: Uint8Array): number {
  const table = tables ??= makeTables(), { length } = bytes;
  const view = new DataView(bytes.buffer, bytes.byteOffset, length);
  let crc = -1, at = 0;
  for (; at + 8 <= length; at += 8) {
    const low = crc ^ view.getInt32(at, true), high = view.getInt32(at + 4, true);
    crc = table[7 * 256 + (low & 255)] ^ table[6 * 256 + (low >>> 8 & 255)] ^
      table[5 * 256 + (low >>> 16 & 255)] ^ table[4 * 256 + (low >>> 24)] ^
      table[3 * 256 + (high & 255)] ^ table[2 * 256 + (high >>> 8 & 255)] ^
      table[256 + (high >>> 16 & 255)] ^ table[high >>> 24];
  }
  for (; at < length; at++) crc = crc >>> 8 ^ table[(crc ^ bytes[at]) & 255];
  return ~crc >>> 0;
}
