/** Four f32 lanes, one per body or contact. `+ - * /` work on them lane by lane; the rest is named here. */
export type Wide = v128;
/** Four lanes that are each all ones or all zeros. */
export type Mask = v128;

export const ZERO: Wide = f32x4(0, 0, 0, 0);
export const ONE: Wide = f32x4(1, 1, 1, 1);
export const HALF: Wide = f32x4(0.5, 0.5, 0.5, 0.5);
const SIGN_BIT: Mask = i32x4(1 << 31, 1 << 31, 1 << 31, 1 << 31);

/** @inline */
export function wide(value: f32): Wide {
  return f32x4.splat(value);
}

/** The pseudo-minimum and -maximum are one instruction each; the IEEE ones cost the solver a fifth more. @inline */
export function atMost(value: Wide, limit: Wide): Wide {
  return f32x4.pmin(value, limit);
}

/** @inline */
export function atLeast(value: Wide, limit: Wide): Wide {
  return f32x4.pmax(value, limit);
}

/** @inline */
export function between(value: Wide, low: Wide, high: Wide): Wide {
  return atMost(atLeast(value, low), high);
}

/** @inline */
export function magnitude(value: Wide): Wide {
  return f32x4.abs(value);
}

/** @inline */
export function root(value: Wide): Wide {
  return f32x4.sqrt(value);
}

/** `value`, negated in the lanes where `sign` is negative. @inline */
export function timesSign(value: Wide, sign: Wide): Wide {
  return v128.xor(value, v128.and(sign, SIGN_BIT));
}

/** 1 / value, or 0 where the value is not positive. @inline */
export function reciprocal(value: Wide): Wide {
  return where(above(value, ZERO), ONE / value);
}

/** @inline */
export function below(a: Wide, b: Wide): Mask {
  return f32x4.lt(a, b);
}

/** @inline */
export function above(a: Wide, b: Wide): Mask {
  return f32x4.lt(b, a);
}

/** @inline */
export function notAbove(a: Wide, b: Wide): Mask {
  return f32x4.le(a, b);
}

/** @inline */
export function equal(a: Wide, b: Wide): Mask {
  return f32x4.eq(a, b);
}

/** @inline */
export function both(a: Mask, b: Mask): Mask {
  return v128.and(a, b);
}

/** @inline */
export function either(a: Mask, b: Mask): Mask {
  return v128.or(a, b);
}

/** `value` where the mask is set, and zero elsewhere. @inline */
export function where(mask: Mask, value: Wide): Wide {
  return v128.and(mask, value);
}

/** Zero where the mask is set, and `value` elsewhere. @inline */
export function unless(mask: Mask, value: Wide): Wide {
  return v128.andnot(value, mask);
}

/** @inline */
export function choose(mask: Mask, ifSet: Wide, ifClear: Wide): Wide {
  return v128.bitselect(ifSet, ifClear, mask);
}

/** The lanes of integers that have any of these bits. @inline */
export function hasAnyBit(flags: v128, bits: i32): Mask {
  return i32x4.ne(both(flags, i32x4.splat(bits)), ZERO);
}

/** Bit n is set where lane n is. @inline */
export function laneBits(mask: Mask): i32 {
  return i32x4.bitmask(mask);
}

/** The inverse of `laneBits`. @inline */
export function maskOfBits(bits: i32): Mask {
  return i32x4.ne(both(i32x4.splat(bits), i32x4(1, 2, 4, 8)), ZERO);
}

/** The bits of the first `count` lanes. @inline */
export function firstLanes(count: i32): i32 {
  return (1 << min(count, 4)) - 1;
}

/** @inline */
export function firstLane(value: Wide): f32 {
  return f32x4.extract_lane(value, 0);
}

const spilled = memory.data(16, 16);

/** A lane chosen at run time, which WebAssembly has no instruction for. @inline */
export function laneOf(value: Wide, lane: i32): f32 {
  v128.store(spilled, value);
  return load<f32>(spilled + (lane << 2));
}

/** V8 puts arithmetic off until a store needs it, and spills what it has loaded in the meantime. This is such a store. @inline */
export function evaluateNow(value: Wide): void {
  v128.store(spilled, value);
}

/** The least lane, in every lane. @inline */
export function least(value: Wide): Wide {
  const halves = atMost(value, v128.shuffle<f32>(value, value, 2, 3, 0, 1));
  return atMost(halves, v128.shuffle<f32>(halves, halves, 1, 0, 3, 2));
}

/** The greatest lane, in every lane. @inline */
export function greatest(value: Wide): Wide {
  const halves = atLeast(value, v128.shuffle<f32>(value, value, 2, 3, 0, 1));
  return atLeast(halves, v128.shuffle<f32>(halves, halves, 1, 0, 3, 2));
}

/** Zero in place of what has overflowed, so that it does not pass on to the next step. @inline */
export function finiteOrZero(value: Wide): Wide {
  return where(equal(value - value, ZERO), value);
}
