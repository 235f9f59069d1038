type Work = (timer: Deno.BenchContext) => void;

const TURNS = 4;
const UNTIMED: Deno.BenchContext = { name: "", origin: "", start() {}, end() {} };

/**
 * Benchmarks Sidle and a peer for a gate with little margin. A machine's speed drifts by more than
 * that margin, so both are warmed and then take turns of `n` calls; the gate compares their best.
 */
export function benchInTurns(
  group: string,
  n: number,
  ours: Work,
  peer: string,
  theirs: Work,
): void {
  for (let i = 0; i < n; i++) {
    ours(UNTIMED);
    theirs(UNTIMED);
  }
  for (let turn = 0; turn < TURNS; turn++) {
    Deno.bench("sidle", { group, n, baseline: turn === 0 }, ours);
    Deno.bench(peer, { group, n }, theirs);
  }
}
