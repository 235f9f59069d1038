// Memory measurements. They need `--v8-flags=--expose-gc`, which the tasks pass.

const collect = (globalThis as unknown as { gc(): void }).gc;

/** Bytes in use after a full collection, typed arrays included. */
export function liveBytes(): number {
  collect();
  collect();
  const { heapUsed, external } = Deno.memoryUsage();
  return heapUsed + external;
}

/**
 * Bytes allocated by one call of `work` once it is warm: the median over batches of `calls`, so a
 * collection inside one batch does not decide the result. Keep a batch's garbage under a megabyte.
 */
export function allocatedBytes(work: () => void, calls: number = 20): number {
  const growth = (count: number): number => {
    collect();
    const before = Deno.memoryUsage().heapUsed;
    for (let i = 0; i < count; i++) work();
    return Deno.memoryUsage().heapUsed - before;
  };
  const median = (count: number): number =>
    Array.from({ length: 9 }, () => growth(count)).sort((a, b) => a - b)[4];
  for (let i = 0; i < 50 * calls; i++) work();
  return Math.max(0, median(calls) - median(0)) / calls;
}
