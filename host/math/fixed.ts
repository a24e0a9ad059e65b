/**
 * Q16.16 numbers: a 32-bit integer that counts 65,536ths. A double holds every integer up to 2⁵³ exactly, which is room
 * for each intermediate here, so there is no need for BigInt and nothing is allocated.
 *
 * Products and quotients are cut toward zero. A shift would cut toward minus infinity, and then a damped speed would die
 * away to the right, but creep for ever to the left.
 */

import { invalid } from "../input/error.js";
import { arctangent, shiftedSine } from "./trigonometry.js";

/** Q16.16 in a plain integer: from −32,768 to just under 32,768, in steps of 1/65,536. */
export type Fixed = number & { readonly __fixed: true };

/** A vector of two Q16.16 numbers. */
export interface FixedVec {
  readonly x: Fixed;
  readonly y: Fixed;
}

const ONE = 65_536;
const MIN = -(2 ** 31);
const MAX = 2 ** 31 - 1;

/** Clamps, and cuts toward zero. It never gives −0. */
const saturate = (value: number): Fixed => (Math.max(MIN, Math.min(MAX, value)) | 0) as Fixed;
const nearest = (value: number): Fixed => saturate(value < 0 ? value - 0.5 : value + 0.5);

function checked(value: Fixed, name: string): Fixed {
  if (typeof value === "number" && (value | 0) === value) return value;
  throw invalid(name, "a fixed-point number, as fixed.from returns", value);
}

function checkVector(vector: FixedVec, name: string): void {
  if (typeof vector !== "object" || vector === null) throw invalid(name, "an object with x and y", vector);
  checked(vector.x, "x");
  checked(vector.y, "y");
}

/** ab + cd + ef. The halves are summed apart, so the result is exact under 2⁵³ even where larger terms cancel. */
function sumOfProducts(a: number, b: number, c: number, d: number, e = 0, f = 0): number {
  const high = a * (b >> 16) + c * (d >> 16) + e * (f >> 16);
  const low = a * (b & 0xffff) + c * (d & 0xffff) + e * (f & 0xffff);
  return high * ONE + low;
}

/** The integer nearest to √(ab + cd). `Math.sqrt` only guesses: exact comparisons settle the result. */
function rootOfProducts(a: number, b: number, c: number, d: number): Fixed {
  let root: number = saturate(Math.max(0, Math.sqrt(a * b + c * d) - 1));
  // √n > root + ½ exactly when n > root (root + 1).
  while (root < MAX && sumOfProducts(a, b, c, d, -root, root + 1) > 0) root++;
  return root as Fixed;
}

/** Arithmetic on Q16.16 numbers. A result out of range saturates. */
export const fixed = /* @__PURE__ */ Object.freeze({
  /** The nearest fixed-point number. */
  from(value: number): Fixed {
    if (!Number.isFinite(value)) throw invalid("value", "a finite number", value);
    return nearest(value * ONE);
  },
  /** Exact. */
  toNumber: (value: Fixed): number => checked(value, "value") / ONE,
  /** a + b. */
  add: (a: Fixed, b: Fixed): Fixed => saturate(checked(a, "a") + checked(b, "b")),
  /** a − b. */
  sub: (a: Fixed, b: Fixed): Fixed => saturate(checked(a, "a") - checked(b, "b")),
  /** a × b, cut toward zero. */
  mul: (a: Fixed, b: Fixed): Fixed => saturate((checked(a, "a") * checked(b, "b")) / ONE),
  /** a ÷ b, cut toward zero. Dividing by zero throws. */
  div(a: Fixed, b: Fixed): Fixed {
    if (checked(b, "b") === 0) throw invalid("the divisor", "other than zero", b);
    return saturate((checked(a, "a") * ONE) / b);
  },
  /** The smaller. */
  min: (a: Fixed, b: Fixed): Fixed => saturate(Math.min(checked(a, "a"), checked(b, "b"))),
  /** The larger. */
  max: (a: Fixed, b: Fixed): Fixed => saturate(Math.max(checked(a, "a"), checked(b, "b"))),
  /** The size, without the sign. */
  abs: (a: Fixed): Fixed => saturate(Math.abs(checked(a, "a"))),
  /** −a. */
  neg: (a: Fixed): Fixed => saturate(-checked(a, "a")),
  /** The nearest to the square root. A negative number throws. */
  sqrt(a: Fixed): Fixed {
    if (checked(a, "a") < 0) throw invalid("the argument of sqrt", "zero or more", a / ONE);
    return rootOfProducts(a, ONE, 0, 0);
  },
  /** Of radians, within one unit of the last place. */
  sin: (angle: Fixed): Fixed => saturate(shiftedSine(Math.abs(checked(angle, "angle")), angle < 0 ? 2 : 0)),
  /** Of radians, within one unit of the last place. */
  cos: (angle: Fixed): Fixed => saturate(shiftedSine(Math.abs(checked(angle, "angle")), 1)),
  /** The angle of (x, y), from −π to π, within one unit of the last place. It is 0 at the origin. */
  atan2: (y: Fixed, x: Fixed): Fixed => saturate(arctangent(checked(y, "y"), checked(x, "x"))),
});

/** Arithmetic on Q16.16 vectors. Only a result saturates, never a value on the way to it. */
export const fixedVec = /* @__PURE__ */ Object.freeze({
  /** a + b. */
  add(a: FixedVec, b: FixedVec): FixedVec {
    checkVector(a, "a");
    checkVector(b, "b");
    return { x: saturate(a.x + b.x), y: saturate(a.y + b.y) };
  },
  /** a − b. */
  sub(a: FixedVec, b: FixedVec): FixedVec {
    checkVector(a, "a");
    checkVector(b, "b");
    return { x: saturate(a.x - b.x), y: saturate(a.y - b.y) };
  },
  /** Each part times `by`. */
  scale(v: FixedVec, by: Fixed): FixedVec {
    checkVector(v, "v");
    return { x: fixed.mul(v.x, checked(by, "by")), y: fixed.mul(v.y, by) };
  },
  /** The dot product, cut toward zero. */
  dot(a: FixedVec, b: FixedVec): Fixed {
    checkVector(a, "a");
    checkVector(b, "b");
    return saturate(sumOfProducts(a.x, b.x, a.y, b.y) / ONE);
  },
  /** The nearest to the true length, however long or short the vector. */
  length(v: FixedVec): Fixed {
    checkVector(v, "v");
    return rootOfProducts(v.x, v.x, v.y, v.y);
  },
  /** Length 1 in the same direction. The zero vector stays zero. */
  normalize(v: FixedVec): FixedVec {
    checkVector(v, "v");
    // Scaled to about 30 bits, a short vector's length has digits enough, and a long one's does not saturate.
    const scale = (1 << Math.min(Math.clz32(Math.abs(v.x) | Math.abs(v.y)), 30)) / 4;
    const x = saturate(v.x * scale);
    const y = saturate(v.y * scale);
    const length = rootOfProducts(x, x, y, y) || 1;
    return { x: nearest((x * ONE) / length), y: nearest((y * ONE) / length) };
  },
});
