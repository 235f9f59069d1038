import { checkType } from "./check.ts";

/** The warnings that have been given, so that a call in a loop gives each once. */
const given = /* @__PURE__ */ new Set<string>();

/**
 * Returns `options` if it is an object, and warns once of each key outside `keys`. It is for calls
 * that have always accepted unknown keys, and so must not throw; others use `checkKeys`.
 */
export function warnOfKeys<T extends object>(
  action: string,
  name: string,
  options: T,
  keys: readonly string[],
): T {
  for (const key in checkType(action, name, options, "object")) {
    if (keys.includes(key) || given.has(action + key)) continue;
    given.add(action + key);
    const nearest = keys.reduce((a, b) => unlikeness(key, b) < unlikeness(key, a) ? b : a);
    console.warn(
      `Sidle ignores "${key}" in ${name} to ${action}. The nearest valid name is "${nearest}"; ` +
        `it takes ${keys.join(", ")}.`,
    );
  }
  return options;
}

/** Levenshtein's distance, whatever the case. A name is also near to one that has it as a part. */
function unlikeness(a: string, b: string): number {
  [a, b] = [a.toLowerCase(), b.toLowerCase()];
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + (a[i] === b[j] ? 0 : 1)));
    }
    row = next;
  }
  return row[b.length] / (a.includes(b) || b.includes(a) ? 4 : 1);
}
