// A column as a snapshot holds it: cut into pages, which are never written to. A page that is as
// the last snapshot had it is shared, so a history of snapshots holds little but what has changed.
// So is one that repeats the page before it, as in a column that holds only its default.

import { PAGE_BITS } from "../kernel/registry.ts";
import type { Column } from "../kernel/store.ts";

const PAGE = 1 << PAGE_BITS, WORDS_IN_PAGE = PAGE / 32;

type Page = Float64Array | Uint8Array | unknown[];

/** A page is missing where no entity has the component. */
export type Pages = readonly (Page | undefined)[];

/**
 * Copies the first `length` entries of a column, in the pages that hold any of `members`. A page that is
 * `settled` is known to be as `last` has it.
 */
export function toPages(
  column: Column,
  length: number,
  members?: Int32Array,
  last?: Pages,
  settled?: readonly boolean[],
): Pages {
  const pages: (Page | undefined)[] = [];
  for (let start = 0, i = 0; start < length; start += PAGE, i++) {
    const end = Math.min(length, start + PAGE), old = last?.[i], before = pages.at(-1);
    if (members && isEmpty(members, i * WORDS_IN_PAGE, WORDS_IN_PAGE)) pages.push(undefined);
    else if (old?.length === end - start && (settled?.[i] || isSame(old, column, start))) {
      pages.push(old);
    } else if (before?.length === end - start && isSame(before, column, start)) pages.push(before);
    else pages.push((column as Page).slice(start, end));
  }
  return pages;
}

/** Whether `count` words of a set of ids, from `first` on, hold none. */
export function isEmpty(members: Int32Array, first: number, count: number): boolean {
  const end = Math.min(members.length, first + count);
  for (let word = first; word < end; word++) if (members[word] !== 0) return false;
  return true;
}

/** There is a loop for each class of array, so that each is compiled for its own. */
function isSame(page: Page, column: Column, start: number): boolean {
  if (page instanceof Float64Array) return haveSameBits(page, column as Float64Array, start);
  if (page instanceof Uint8Array) return haveSameFlags(page, column as Uint8Array, start);
  const list = column as unknown[];
  for (let i = 0; i < page.length; i++) if (differ(page[i], list[start + i])) return false;
  return true;
}

/** `Object.is` is a call for values of unknown type, and only a zero or a NaN needs it. */
function differ(a: unknown, b: unknown): boolean {
  return typeof a === "number" ? !Object.is(a, b) : a !== b;
}

function haveSameBits(page: Float64Array, column: Float64Array, start: number): boolean {
  for (let i = 0; i < page.length; i++) if (!Object.is(page[i], column[start + i])) return false;
  return true;
}

function haveSameFlags(page: Uint8Array, column: Uint8Array, start: number): boolean {
  for (let i = 0; i < page.length; i++) if (page[i] !== column[start + i]) return false;
  return true;
}

/** The entry of one id. */
export function entryOf(pages: Pages, id: number): unknown {
  return pages[id >> PAGE_BITS]?.[id & (PAGE - 1)];
}

/**
 * Copies pages back into a column. An array keeps those of its entries that `isKept` chooses. The
 * rest is as for `toPages`.
 */
export function fromPages(
  pages: Pages,
  column: Column,
  isKept?: (entry: unknown) => boolean,
  last?: Pages,
  settled?: readonly boolean[],
): void {
  pages.forEach((page, i) => {
    if (settled?.[i] && page === last?.[i]) return;
    if (Array.isArray(page)) writeList(page, column as unknown[], i * PAGE, isKept);
    else if (page) (column as Float64Array).set(page, i * PAGE);
  });
}

function writeList(
  page: readonly unknown[],
  column: unknown[],
  start: number,
  isKept?: (entry: unknown) => boolean,
): void {
  for (let i = 0; i < page.length; i++) {
    const entry = column[start + i];
    if (differ(entry, page[i]) && !isKept?.(entry)) column[start + i] = page[i];
  }
}

/** The ids below `length` at which a list differs from `pages`. The rest is as for `toPages`. */
export function differences(
  pages: Pages,
  list: readonly unknown[],
  length: number,
  last: Pages | undefined,
  settled: readonly boolean[],
): number[] {
  const ids: number[] = [], none: unknown[] = [];
  for (let start = 0; start < length; start += PAGE) {
    const index = start >> PAGE_BITS, page = pages[index] as unknown[] | undefined ?? none;
    if (settled[index] && page === last?.[index]) continue;
    for (let i = 0, end = Math.min(PAGE, length - start); i < end; i++) {
      if (page[i] !== list[start + i]) ids.push(start + i);
    }
  }
  return ids;
}
