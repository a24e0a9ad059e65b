/** Trigonometry in plain f32 arithmetic, which WebAssembly fixes bit for bit. The polynomials are Moshier's, from Cephes. */
import { above, choose, firstLane, HALF, laneBits, ONE, timesSign, Wide, wide } from "./wide";

export const PI: f32 = <f32>Math.PI;
export const TURN: f32 = <f32>(2 * Math.PI);

/** What the last `rotationsOf` gave. @registers */
export namespace rotations {
  export let cos: Wide;
  export let sin: Wide;
}

/** What the last `rotationOf` gave. @registers */
export namespace rotation {
  export let cos: f32;
  export let sin: f32;
}

/** For angles within a few turns of zero. Multiples of a quarter turn come out exact. @inline */
export function rotationsOf(angle: Wide): void {
  const quarters = f32x4.nearest(angle * wide(2 / PI));
  const x = angle - quarters * wide(PI / 2);
  const xx = x * x;
  const sin = x + x * xx * (wide(-1.6666654611e-1) + xx * (wide(8.3321608736e-3) + xx * wide(-1.9515295891e-4)));
  const cosTail = wide(4.166664568298827e-2) + xx * (wide(-1.388731625493765e-3) + xx * wide(2.443315711809948e-5));
  const cos = ONE - HALF * xx + xx * xx * cosTail;

  // Adding 1.5 × 2²³ leaves a whole number in a float's lowest bits.
  const quadrant = quarters + wide(12582912);
  const odd = i32x4.shr_s(i32x4.shl(quadrant, 31), 31);
  rotations.sin = timesSign(choose(odd, cos, sin), i32x4.shl(quadrant, 30));
  rotations.cos = timesSign(choose(odd, sin, cos), i32x4.shl(i32x4.add(quadrant, i32x4.splat(1)), 30));
}

/** Up to this angle, Taylor's series to the fifth power is exact to 2 × 10⁻⁵. */
const SMALL_ANGLE: f32 = 0.5;

/** As `rotationsOf`, but quicker where every angle is small. A lane's result does not depend on the others. @inline */
export function smallRotationsOf(angle: Wide): void {
  const xx = angle * angle;
  let cos = ONE + xx * (wide(-1.0 / 2) + xx * wide(1.0 / 24));
  let sin = angle + angle * xx * (wide(-1.0 / 6) + xx * wide(1.0 / 120));
  const isLarge = above(xx, wide(SMALL_ANGLE * SMALL_ANGLE));
  if (laneBits(isLarge)) {
    rotationsOf(angle);
    cos = choose(isLarge, rotations.cos, cos);
    sin = choose(isLarge, rotations.sin, sin);
  }
  rotations.cos = cos;
  rotations.sin = sin;
}

/** @inline */
export function rotationOf(angle: f32): void {
  const pair = cosAndSin(angle);
  rotation.cos = firstLane(pair);
  rotation.sin = f32x4.extract_lane(pair, 1);
}

function cosAndSin(angle: f32): Wide {
  rotationsOf(wide(angle));
  return v128.shuffle<f32>(rotations.cos, rotations.sin, 0, 4, 1, 5);
}

export function wholeTurnsIn(angle: f64): f64 {
  return nearest<f64>(angle / (2 * Math.PI));
}

/** The same direction, from −π to π. */
export function wrapAngle(angle: f64): f32 {
  return <f32>(angle - wholeTurnsIn(angle) * (2 * Math.PI));
}

export function sine(angle: f64): f32 {
  return f32x4.extract_lane(cosAndSin(wrapAngle(angle)), 1);
}

export function cosine(angle: f64): f32 {
  return firstLane(cosAndSin(wrapAngle(angle)));
}

/** AssemblyScript's `Mathf` is compiled into the kernel, so it too is the same everywhere. */
export function arctangent(y: f32, x: f32): f32 {
  return Mathf.atan2(y, x);
}
