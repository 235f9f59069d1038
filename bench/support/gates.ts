// The vocabulary of the gate tables in bench/gates/.

/** A ratio of times between two benchmarks of one `Deno.bench` group. */
export interface SpeedGate {
  /** The file in bench/ that holds the group. */
  file: string;
  /** The group. Sidle's benchmark in it is named "sidle". */
  group: string;
  /** The name of the peer's benchmark. */
  peer: string;
  /** Sidle must be at least this many times faster… */
  faster?: number;
  /** …or take at most this many times as long. */
  atMost?: number;
}

/** A quantity that is measured once: a size, a heap, a ratio of times taken in turns. */
export interface LimitGate {
  name: string;
  unit: string;
  /** The figure must be at most this… */
  limit?: number;
  /** …or at least this. */
  least?: number;
  measure(): number | Promise<number>;
}

export type Gate = SpeedGate | LimitGate;
