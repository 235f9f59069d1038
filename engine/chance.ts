/** The default of an option that takes a source of chance. A replay passes a seeded one instead. */
export function unseededRandom(): number {
  return Math.random();
}
