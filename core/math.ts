// Functions that give the same bits on every JavaScript engine. The standard leaves the results of
// Math.sin, exp, pow, hypot and the like to each engine, so these use only arithmetic and sqrt.
// Each reduces its argument to a small range and sums a Taylor series, good to about 1e-15.

const QUARTER_TURN = Math.PI / 2;

/** A full turn, in radians. */
export const TURN = 2 * Math.PI;

/** `value`, kept within `min` to `max`. */
export function clamp(value: number, min: number, max: number): number {
  return value < min ? min : value > max ? max : value;
}

/** Length of the vector (x, y). */
export function length(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

/** The same direction as `angle`, within −π to π. */
export function wrapAngle(angle: number): number {
  return angle >= -Math.PI && angle <= Math.PI ? angle : angle - TURN * Math.round(angle / TURN);
}

/** Sine of `angle` plus a whole number of quarter turns. */
function shiftedSine(angle: number, shift: number): number {
  const quarters = Math.round(angle / QUARTER_TURN);
  const rest = angle - quarters * QUARTER_TURN;
  const quadrant = (quarters + shift) & 3;
  const isCosine = quadrant & 1;
  let sum = 1;
  for (let n = 17 - isCosine; n > 1; n -= 2) sum = 1 - sum * (rest * rest / (n * (n - 1)));
  if (!isCosine) sum *= rest;
  return quadrant > 1 ? 0 - sum : sum;
}

/** Sine. Exact at multiples of `Math.PI / 2`, so a box turned by one stays aligned. */
export function sin(angle: number): number {
  return shiftedSine(angle, 0);
}

/** Cosine. Exact at multiples of `Math.PI / 2`. */
export function cos(angle: number): number {
  return shiftedSine(angle, 1);
}

/** The angles whose tangents are 0, ¼, ½, ¾ and 1. */
const QUARTER_SLOPES = [
  0,
  0.24497866312686414,
  0.4636476090008061,
  0.6435011087932844,
  0.7853981633974483,
];

/** `atan2` on fields, for a hot path: a fraction that crosses a call may be allocated. */
export class Bearing {
  x = 0;
  y = 0;
  angle = 0;

  measure(): void {
    const { x, y } = this, rise = Math.abs(y), run = Math.abs(x);
    const short = Math.min(rise, run), long = Math.max(rise, run) || 1;
    // What is left after the nearest known angle has a tangent under ⅛, where the series is short.
    const quarters = (4 * short / long + 0.5) | 0, slope = quarters / 4;
    const t = (short - slope * long) / (long + slope * short), t2 = t * t, t4 = t2 * t2;
    const even = 1 + t4 * (1 / 5 + t4 * (1 / 9 + t4 * (1 / 13)));
    const odd = 1 / 3 + t4 * (1 / 7 + t4 * (1 / 11 + t4 * (1 / 15)));
    let angle = QUARTER_SLOPES[quarters] + t * (even - t2 * odd);
    if (rise > run) angle = Math.PI / 2 - angle;
    if (x < 0) angle = Math.PI - angle;
    this.angle = y < 0 ? -angle : angle;
  }
}

const bearing = /* @__PURE__ */ new Bearing();

/** Angle of the vector (x, y) from the x axis, within −π to π; 0 for a zero vector. */
export function atan2(y: number, x: number): number {
  bearing.x = x;
  bearing.y = y;
  bearing.measure();
  return bearing.angle;
}

/** `exp` on fields, for a hot path. It does nothing while `x` stays the same. */
export class Exponential {
  x = 0;
  value = 1;
  #last = 0;

  measure(): void {
    const x = this.x;
    if (x === this.#last) return;
    let doublings = Math.round(x / Math.LN2), sum = 1;
    const rest = x - doublings * Math.LN2;
    if (x < -746 || x > 710) sum = x < 0 ? 0 : Infinity;
    else {
      for (let n = 13; n > 0; n--) sum = 1 + sum * (rest / n);
      for (; doublings > 0; doublings--) sum *= 2;
      for (; doublings < 0; doublings++) sum /= 2;
    }
    this.#last = x;
    this.value = sum;
  }
}

const exponential = /* @__PURE__ */ new Exponential();

/** e to the power `x`. */
export function exp(x: number): number {
  exponential.x = x;
  exponential.measure();
  return exponential.value;
}

/** Natural logarithm. */
export function log(x: number): number {
  if (!(x > 0 && x < Infinity)) return x === 0 ? -Infinity : x > 0 ? x : NaN;
  let doublings = 0;
  for (; x > Math.SQRT2; doublings++) x /= 2;
  for (; x < Math.SQRT1_2; doublings--) x *= 2;
  const ratio = (x - 1) / (x + 1);
  let sum = 0;
  for (let n = 21; n > 0; n -= 2) sum = 1 / n + sum * (ratio * ratio);
  return 2 * ratio * sum + doublings * Math.LN2;
}

/** `base` to the power `exponent`, for a base that is not negative. */
export function pow(base: number, exponent: number): number {
  if (exponent === 0) return 1;
  return exponent === 1 ? base : exp(exponent * log(base));
}
