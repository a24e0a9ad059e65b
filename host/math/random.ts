import { between, integer, list } from "../input/check.js";
import { invalid } from "../input/error.js";

const WORD = 2 ** 32;
/** Half the largest double, so that the width of a range is finite. */
const WIDEST = Number.MAX_VALUE / 2;

const rotate = (word: number, bits: number): number => (word << bits) | (word >>> (32 - bits));

/** MurmurHash3's finaliser (Austin Appleby): one-to-one, and each input bit flips about half of the output. */
function scramble(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/**
 * Seeded random numbers, by xoshiro128** (David Blackman and Sebastiano Vigna). It uses 32-bit integer operations
 * alone, so a seed gives the same sequence everywhere. It is not for secrets.
 */
export class Random {
  readonly #words = new Uint32Array(4);

  /** Any finite number is a seed. Neighbouring seeds give unrelated sequences. */
  constructor(seed: number) {
    if (!Number.isFinite(seed)) throw invalid("seed", "a finite number", seed);
    const bits = new DataView(new ArrayBuffer(8));
    bits.setFloat64(0, seed + 0); // −0 becomes 0
    // Each word is a different function of the one before, so they are never all zero.
    let word = scramble(bits.getUint32(0));
    for (let i = 0; i < 4; i++) {
      word = scramble(word + bits.getUint32(4) + Math.imul(i + 1, 0x9e3779b9));
      this.#words[i] = word;
    }
  }

  /** Four plain numbers, to save and put back. Reading gives a copy. */
  get state(): readonly number[] {
    return [...this.#words];
  }

  set state(state: readonly number[]) {
    const words = Array.from(list(state, "state"), (word, i) => integer(word, `state[${i}]`, 0, WORD - 1));
    if (words.length !== 4 || !words.some(Boolean)) throw invalid("state", "four numbers, not all zero", state);
    this.#words.set(words);
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    return this.#nextWord() / WORD;
  }

  /** A whole number, with both ends included and each value equally likely. */
  int(min: number, max: number): number {
    integer(min, "min", Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
    integer(max, "max", min, Math.min(min + Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER));
    const count = max - min + 1;
    const outcomes = count > WORD ? 2 ** 53 : WORD;
    // Draws past the last whole multiple of `count` would favour the low values.
    const fair = outcomes - (outcomes % count);
    for (;;) {
      const draw = count > WORD ? (this.#nextWord() >>> 11) * WORD + this.#nextWord() : this.#nextWord();
      if (draw < fair) return min + (draw % count);
    }
  }

  /** From `min` up to, but not including, `max`. */
  range(min: number, max: number): number {
    between(min, "min", -WIDEST, WIDEST);
    between(max, "max", min, WIDEST);
    const value = min + this.next() * (max - min);
    return value < max ? value : min; // Rounding can reach `max`.
  }

  #nextWord(): number {
    const words = this.#words;
    const result = Math.imul(rotate(Math.imul(words[1], 5), 7), 9);
    const shifted = words[1] << 9;
    words[2] ^= words[0];
    words[3] ^= words[1];
    words[1] ^= words[2];
    words[0] ^= words[3];
    words[2] ^= shifted;
    words[3] = rotate(words[3], 11);
    return result >>> 0;
  }
}
