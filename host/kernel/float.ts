/** The kernel's 32-bit floats, as JavaScript's numbers. */

const bits = new Int32Array(1);
const asFloat = new Float32Array(bits.buffer);

export function floatOfBits(word: number): number {
  bits[0] = word;
  return asFloat[0];
}

/** The shortest decimal that the kernel reads as this float: 0.1, and not 0.10000000149011612. */
export function shortestDecimal(float: number): number {
  if (Number.isInteger(float) && Math.abs(float) < 1e7) return float;
  for (let digits = 1; digits < 9; digits++) {
    const decimal = Number(float.toPrecision(digits));
    if (Math.fround(decimal) === float) return decimal;
  }
  return float;
}
