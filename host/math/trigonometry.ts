/**
 * Sine and arctangent on Q16.16 integers. Both sum a series by Horner's rule with 22 fractional bits: six more than the
 * result keeps, and few enough that every product is an exact integer in a double.
 */

const ONE = 2 ** 22;
/** From the working precision to Q16.16. */
const SPARE = 2 ** 6;
/** π/2 with 36 fractional bits, so that taking 20,000 quarter turns off an angle leaves its last place whole. */
const FINE_QUARTER_TURN = 107_944_301_636;
const FINE = 2 ** 14;
const QUARTER_TURN = Math.round(FINE_QUARTER_TURN / FINE);

const times = (a: number, b: number): number => Math.floor((a * b) / ONE);
const over = (a: number, b: number): number => Math.floor((a * ONE) / b);

/** sin x = x (1 − x²/(2·3) (1 − x²/(4·5) (…))), for x from 0 to π/2. */
function sineSeries(x: number): number {
  const square = times(x, x);
  let sum = ONE;
  for (let n = 12; n > 0; n -= 2) sum = ONE - Math.floor(times(square, sum) / (n * (n + 1)));
  return times(x, sum);
}

/** Euler's atan t = t/(1 + t²) (1 + ⅔ q (1 + ⅘ q (…))), where q = t²/(1 + t²). For t up to 1, a term gains a bit. */
function arctangentSeries(t: number): number {
  const square = times(t, t);
  const ratio = over(square, ONE + square);
  let sum = ONE;
  for (let n = 40; n > 0; n -= 2) sum = ONE + Math.floor((times(ratio, sum) * n) / (n + 1));
  return times(over(t, ONE + square), sum);
}

/** The sine of an angle that is not negative, plus some quarter turns. */
export function shiftedSine(angle: number, quarterTurns: number): number {
  const fine = angle * SPARE * FINE;
  const rest = fine % FINE_QUARTER_TURN;
  const quadrant = (fine - rest) / FINE_QUARTER_TURN + quarterTurns;
  const fromAxis = quadrant & 1 ? FINE_QUARTER_TURN - rest : rest;
  const size = Math.round(sineSeries(Math.round(fromAxis / FINE)) / SPARE);
  return quadrant & 2 ? -size : size;
}

/** The angle of (x, y), from −π to π. */
export function arctangent(y: number, x: number): number {
  const across = Math.abs(x);
  const down = Math.abs(y);
  if (across === 0 && down === 0) return 0;
  const acute =
    down <= across ? arctangentSeries(over(down, across)) : QUARTER_TURN - arctangentSeries(over(across, down));
  const size = Math.round((x < 0 ? 2 * QUARTER_TURN - acute : acute) / SPARE);
  return y < 0 ? -size : size;
}
