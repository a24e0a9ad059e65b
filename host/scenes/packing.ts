/** Kernel state as text. It is mostly zeros and like tiles, so runs of one word are folded before the base64. */

/** A shorter run would not pay for its two counts. */
const SHORTEST_RUN = 3;
/** Bytes for one call of `fromCharCode`. A multiple of three, so that the pieces of base64 join. */
const CHUNK = 3 * 2048;

/** Each stretch is how many words follow, how many more times the last of them repeats, and those words. */
function fold(words: Int32Array): Int32Array {
  const folded = new Int32Array(words.length + 2);
  let length = 0;
  for (let start = 0, last = 0; last < words.length; ) {
    let end = last + 1;
    while (end < words.length && words[end] === words[last]) end++;
    if (end - last >= SHORTEST_RUN || end === words.length) {
      folded[length++] = last + 1 - start;
      folded[length++] = end - last - 1;
      while (start <= last) folded[length++] = words[start++];
      start = end;
    }
    last = end;
  }
  return folded.subarray(0, length);
}

/** The bytes are a whole number of words. */
export function pack(bytes: Uint8Array): string {
  const folded = fold(new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2));
  const raw = new Uint8Array(folded.buffer, 0, folded.byteLength);
  let text = "";
  for (let at = 0; at < raw.length; at += CHUNK)
    text += btoa(Reflect.apply(String.fromCharCode, null, raw.subarray(at, at + CHUNK)));
  return text;
}

export function unpack(text: string, byteLength: number): Uint8Array {
  const binary = atob(text);
  const raw = new Uint8Array(binary.length);
  for (let i = 0; i < raw.length; i++) raw[i] = binary.charCodeAt(i);
  const [folded, words] = [new Int32Array(raw.buffer), new Int32Array(byteLength >> 2)];
  for (let at = 0, end = 0; at < folded.length; at += 2 + folded[at]) {
    words.set(folded.subarray(at + 2, at + 2 + folded[at]), end);
    end += folded[at];
    words.fill(words[end - 1], end, end + folded[at + 1]);
    end += folded[at + 1];
  }
  return new Uint8Array(words.buffer);
}
