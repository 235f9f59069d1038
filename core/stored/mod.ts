// What snapshots and baked levels share. The checks of a decoded tree are in shapes.ts.

export { isBytes, readStored, refuseDamaged, type StoredFormat, writeStored } from "./format.ts";
export { hashTree } from "./hash.ts";
export type { Snapshot, SnapshotOptions, StoredBytes } from "./types.ts";
export { hashedValue, UserValues } from "./user_values.ts";
