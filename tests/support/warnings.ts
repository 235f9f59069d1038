/** What `work` passes to `console.warn`, which is kept off the console. */
export function warningsOf(work: () => void): string[] {
  const { warn } = console, warnings: string[] = [];
  console.warn = (...parts) => warnings.push(parts.join(" "));
  try {
    work();
  } finally {
    console.warn = warn;
  }
  return warnings;
}
