/**
 * Bytes as ASCII text that compresses as well as the bytes do. Base64 smears each byte over two characters, which hides
 * repeats from gzip and costs a third more. Here a byte always becomes the same characters: one for the commonest, and
 * an escape and one for the rest.
 */

/** The code of "#". From there to "~" are 90 digits and 2 escapes. */
const FIRST = 35;
const DIGITS = 90;

export interface EncodedBytes {
  /** The 256 values, commonest first. */
  byRank: number[];
  text: string;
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
  return { byRank, text: Array.from(bytes, (byte) => codes[byte]).join("") };
}

export function decodeBytes({ byRank, text }: EncodedBytes): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    const digit = text.charCodeAt(i) - FIRST;
    bytes[length++] = byRank[digit < DIGITS ? digit : (digit - DIGITS + 1) * DIGITS + text.charCodeAt(++i) - FIRST];
  }
  return bytes.subarray(0, length);
}
