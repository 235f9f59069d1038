// How much a file may ask for. A few bytes can declare a huge map, so each limit is checked before
// the memory or time is spent.

import type { Fields } from "./fields.ts";

/** Deepest nesting of groups, templates or property values. */
export const MAX_NESTING = 64;

/** Largest size or coordinate, in pixels or cells. */
export const MAX_COORDINATE = 2 ** 31;

/** What one load may use in all. A cell is four bytes, so cells also bound the inflated bytes. */
const LIMITS = {
  "cells": 2 ** 25,
  "tiles, objects, points and properties": 2 ** 22,
  "bytes of zstd window copies": 2 ** 33,
};

/** Counts what one load has used. */
export class Budget {
  readonly #left = { ...LIMITS };

  /** Takes `amount` on behalf of `owner`, or refuses the file. */
  spend(owner: Fields, what: keyof typeof LIMITS, amount: number): void {
    this.#left[what] -= amount;
    if (this.#left[what] >= 0) return;
    const total = LIMITS[what] - this.#left[what];
    owner.fail(
      `the file is too large: it needs ${total} ${what}, and the limit is ${LIMITS[what]}`,
    );
  }
}
