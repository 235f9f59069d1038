/** A random number from `min` up to `max`. */
export function between(min: number, max: number): number {
  return min + Math.random() * (max - min);
}

/** Up to `count` of the items, at random. */
export function draw<Item>(items: readonly Item[], count: number): Item[] {
  const left = [...items];
  return items.slice(0, count).map(() => left.splice(between(0, left.length), 1)[0]);
}
