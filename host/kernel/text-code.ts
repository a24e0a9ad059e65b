/**
 * WebAssembly as ASCII text that gzip compresses better than the binary itself. Base64 smears each byte over two
 * characters, which hides repeats and costs a third more. Here a byte always becomes the same characters: one for the
 * commonest, and an escape and one for the rest. The numbers of locals go in a text of their own, because they are all
 * that differs between the copies of an inlined function.
 */

/** The code of "#". From there to "~" are 90 digits and 2 escapes. */
const FIRST = 35;
const DIGITS = 90;

/** local.get, local.set or local.tee. The same byte with another meaning does no harm: both directions agree. */
const precedesLocal = (byte: number): boolean => byte >= 0x20 && byte <= 0x22;

export interface EncodedBytes {
  /** The 256 values, commonest first. */
  byRank: number[];
  /** The code, and the locals. */
  texts: string[];
  length: number;
}

/** For the build. */
export function encodeBytes(bytes: Uint8Array): EncodedBytes {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  const byRank = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const codes: string[] = [];
  for (const [rank, byte] of byRank.entries()) {
    const escapes = rank < DIGITS ? [] : [FIRST + DIGITS + Math.floor(rank / DIGITS) - 1];
    codes[byte] = String.fromCharCode(...escapes, FIRST + (rank % DIGITS));
  }
  const texts = ["", ""];
  let side = 0;
  for (const byte of bytes) {
    texts[side] += codes[byte];
    side = side === 0 && precedesLocal(byte) ? 1 : 0;
  }
  return { byRank, texts, length: bytes.length };
}

export function decodeBytes({ byRank, texts, length }: EncodedBytes): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(length);
  const read = [0, 0];
  let side = 0;
  for (let i = 0; i < length; i++) {
    let rank = texts[side].charCodeAt(read[side]++) - FIRST;
    if (rank >= DIGITS) rank = (rank - DIGITS + 1) * DIGITS + texts[side].charCodeAt(read[side]++) - FIRST;
    bytes[i] = byRank[rank];
    side = side === 0 && precedesLocal(bytes[i]) ? 1 : 0;
  }
  return bytes;
}
