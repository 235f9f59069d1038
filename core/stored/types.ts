/** The state of a world at one moment. It never changes, and can be restored any number of times. */
export interface Snapshot<Options extends SnapshotOptions = SnapshotOptions> {
  /** The snapshot in a form that every later release opens, for a file or the network. */
  toBytes(options?: Options): Uint8Array<ArrayBuffer>;
  /**
   * Text that is the same for the same state, on every runtime. Compare it between two machines to
   * find the tick at which they part.
   */
  hash(): string;
}

/** Options for turning a {@linkcode Snapshot} into bytes, and for restoring those. */
export interface SnapshotOptions {
  /**
   * Values of your own that are not JSON, such as a mesh or a function, by name. The bytes hold the
   * name, so pass a table with the same names when you restore them.
   */
  refs?: Readonly<Record<string, unknown>>;
}

/** Bytes to read, as a file, a response or a worker gives them. */
export type StoredBytes = Uint8Array | ArrayBuffer;
