// Argument checks. Each takes the action being attempted and the argument's name, and throws
// "Cannot <action>: <name> must be <rule>, received <value>". A value of the wrong type gets a
// TypeError, any other a RangeError. Pass constant strings on hot paths: a check that passes then
// allocates nothing.

/** Shows a value in an error message. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

function isType(value: unknown, type: string): boolean {
  // Beside a literal, `typeof` costs no call.
  if (type === "object") return typeof value === "object" && value !== null;
  const actual: string = typeof value;
  return actual === type;
}

/** Throws for a `value` that breaks `rule`. `type` is the `typeof` that a good value has. */
export function refuse(
  action: string,
  name: string,
  rule: string,
  value: unknown,
  type: string = "number",
): never {
  const Kind = isType(value, type) ? RangeError : TypeError;
  throw new Kind(`Cannot ${action}: ${name} must be ${rule}, received ${show(value)}`);
}

/** Returns `value` if it is a finite number. */
export function checkFinite(action: string, name: string, value: number): number {
  return Number.isFinite(value) ? value : refuse(action, name, "a finite number", value);
}

/** Returns `value` if it is finite and above zero. */
export function checkPositive(action: string, name: string, value: number): number {
  return checkFinite(action, name, value) > 0 ? value : refuse(action, name, "positive", value);
}

/** Returns `value` if it is finite and not below zero. */
export function checkNonNegative(action: string, name: string, value: number): number {
  return checkRange(action, name, value, 0);
}

/** Returns `value` if it is finite and within `min` to `max`, both included. */
export function checkRange(
  action: string,
  name: string,
  value: number,
  min: number,
  max: number = Infinity,
): number {
  if (checkFinite(action, name, value) >= min && value <= max) return value;
  const limit = min > -Infinity ? `from ${min} to ${max}` : `at most ${max}`;
  return refuse(action, name, max < Infinity ? limit : `at least ${min}`, value);
}

/** Returns `value` if it is a whole number within `min` to `max`, both included. */
export function checkInteger(
  action: string,
  name: string,
  value: number,
  min: number = -Infinity,
  max: number = Infinity,
): number {
  if (!Number.isInteger(value)) refuse(action, name, "a whole number", value);
  return checkRange(action, name, value, min, max);
}

/** Returns `value` if it is one of `choices`. */
export function checkOneOf<T extends string>(
  action: string,
  name: string,
  value: T,
  choices: readonly T[],
): T {
  if (choices.includes(value)) return value;
  return refuse(action, name, `one of ${choices.map(show).join(", ")}`, value, "string");
}

/** Returns `value` if its `typeof` is `type`. Null is not an object. */
export function checkType<T>(
  action: string,
  name: string,
  value: T,
  type: "string" | "boolean" | "function" | "object",
): T {
  if (isType(value, type)) return value;
  return refuse(action, name, `${type === "object" ? "an" : "a"} ${type}`, value, type);
}

/** Returns `options` if it is an object with no key outside `keys`, as a misspelt one would be. */
export function checkKeys<T extends object>(
  action: string,
  name: string,
  options: T,
  keys: readonly string[],
): T {
  for (const key in checkType(action, name, options, "object")) {
    if (keys.includes(key)) continue;
    const known = keys.join(", ") || "nothing";
    throw new TypeError(`Cannot ${action}: ${name} has no field ${show(key)}; it takes ${known}`);
  }
  return options;
}

/** Returns `point` if its `x` and `y` are finite. */
export function checkPoint2<T extends { x: number; y: number }>(
  action: string,
  name: string,
  point: T,
): T {
  checkType(action, name, point, "object");
  if (!Number.isFinite(point.x)) checkFinite(action, `${name}.x`, point.x);
  if (!Number.isFinite(point.y)) checkFinite(action, `${name}.y`, point.y);
  return point;
}

/** Returns `point` if its `x`, `y` and `z` are finite. */
export function checkPoint3<T extends { x: number; y: number; z: number }>(
  action: string,
  name: string,
  point: T,
): T {
  checkPoint2(action, name, point);
  if (!Number.isFinite(point.z)) checkFinite(action, `${name}.z`, point.z);
  return point;
}
