/** Checks on what users pass in. Each returns the value with its type narrowed, or throws an error that names it. */
import type { Vec2 } from "../types/common.js";
import { invalid, unknownOption } from "./error.js";
import type { Schema } from "./schema.js";

/** A check that an option can name. The schema says, in a scene's file, what the check accepts. */
export type Check<Value> = ((value: unknown, name: string) => Value) & { readonly schema: Schema };

/* @__NO_SIDE_EFFECTS__ */
export function withSchema<Read extends (value: unknown, name: string, context: never) => unknown>(
  read: Read,
  schema: Schema,
): Read & { readonly schema: Schema } {
  return Object.assign(read, { schema });
}

/** Only `undefined` means "leave it as it is": null is a mistake like any other. */
export const orDefault = (value: unknown, fallback: unknown): unknown => (value === undefined ? fallback : value);

/** The largest length, speed or coefficient. Products of three such values still fit in an f32. */
export const LARGEST = 1e9;
/** The largest force, torque or impulse. */
export const LARGEST_FORCE = 1e20;

const LARGEST_FLOAT = 3.4e38;

export function between(value: unknown, name: string, min: number, max: number): number {
  if (typeof value === "number" && value >= min && value <= max) return value;
  throw invalid(name, `a number from ${brief(min)} to ${brief(max)}`, value);
}

function brief(limit: number): string {
  return Math.abs(limit) >= 1e6 && limit % 1e6 === 0 ? limit.toExponential().replace("+", "") : String(limit);
}

/** With `$name`, the schema is a definition of that name. */
/* @__NO_SIDE_EFFECTS__ */
export function range(minimum: number, maximum: number, $name?: string): Check<number> {
  return withSchema((value, name) => between(value, name, minimum, maximum), {
    $name,
    type: "number",
    minimum,
    maximum,
  });
}

export const finite = range(-LARGEST, LARGEST, "number");
export const nonNegative = range(0, LARGEST, "nonNegative");
export const positive = range(1 / LARGEST, LARGEST, "positive");
export const force = range(-LARGEST_FORCE, LARGEST_FORCE);

export function integer(value: unknown, name: string, min: number, max: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max) return value;
  throw invalid(name, `a whole number from ${min} to ${max}`, value);
}

export const boolean: Check<boolean> = withSchema(
  (value, name) => {
    if (typeof value === "boolean") return value;
    throw invalid(name, "true or false", value);
  },
  { type: "boolean" },
);

export function text(value: unknown, name: string): string {
  if (typeof value === "string") return value;
  throw invalid(name, "a string", value);
}

export function oneOf<const Choice extends string>(value: unknown, name: string, choices: readonly Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  throw invalid(name, `one of ${choices.map((choice) => `"${choice}"`).join(", ")}`, value);
}

export function callback<Callback>(value: Callback, name: string): Callback {
  if (typeof value === "function") return value;
  throw invalid(name, "a function", value);
}

export function list(value: unknown, name: string): readonly unknown[] {
  if (Array.isArray(value)) return value;
  throw invalid(name, "a list", value);
}

export function record(value: unknown, name: string): Readonly<Record<string, unknown>> {
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return value as Record<string, unknown>;
  throw invalid(name, "an object", value);
}

/** An object that has no key but the known ones. */
export function options(value: unknown, name: string, known: readonly string[]): Readonly<Record<string, unknown>> {
  const given = record(value, name);
  for (const key in given) if (!known.includes(key)) throw unknownOption(key, name);
  return given;
}

/** Anything with an `x` and a `y`, such as a body. It is not copied. */
export function vector(value: unknown, name: string, largest: number = LARGEST): Vec2 {
  if (typeof value !== "object" || value === null) throw invalid(name, "an object with x and y", value);
  const { x, y } = value as Vec2;
  if (typeof x !== "number" || !(Math.abs(x) <= largest)) between(x, `${name}.x`, -largest, largest);
  if (typeof y !== "number" || !(Math.abs(y) <= largest)) between(y, `${name}.y`, -largest, largest);
  return value as Vec2;
}

/** A vector of any length but zero, scaled to length 1. */
export function direction(value: unknown, name: string): Vec2 {
  const { x, y } = vector(value, name, LARGEST_FLOAT);
  const larger = Math.max(Math.abs(x), Math.abs(y));
  if (larger === 0) throw invalid(name, "of any length but zero", 0);
  const length = Math.sqrt((x / larger) * (x / larger) + (y / larger) * (y / larger));
  return { x: x / larger / length, y: y / larger / length };
}

/** An array or typed array of x, y pairs. */
export function pairs(value: unknown, name: string, largest: number = LARGEST): ArrayLike<number> {
  const numbers = value as ArrayLike<number>;
  if (typeof value !== "object" || value === null || !Number.isInteger(numbers.length) || numbers.length < 0) {
    throw invalid(name, "a list of numbers", value);
  }
  if (numbers.length % 2) throw invalid(`${name}.length`, "even, for x, y pairs", numbers.length);
  for (let i = 0; i < numbers.length; i++) {
    const number = numbers[i];
    if (typeof number !== "number" || !(Math.abs(number) <= largest))
      between(number, `${name}[${i}]`, -largest, largest);
  }
  return numbers;
}
