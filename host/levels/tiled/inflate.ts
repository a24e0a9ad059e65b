/** Unpacks base64 tile data. It stops as soon as there is more than the stated size, so a small file cannot fill memory. */
import { Gunzip, Unzlib } from "fflate";
import { Decompress } from "fzstd";
import { oneOf } from "../../input/check.js";
import { PhysicsError } from "../../input/error.js";
import { badFile } from "../errors.js";

/** Deflate grows data at most about a thousandfold, so this much input at a time overshoots by 4 MB at worst. */
const SLICE = 4096;
/** The window that every Zstandard decoder should allow (RFC 8878), however little data there is. */
const COMMON_WINDOW = 2 ** 23;

/** Returns exactly `size` bytes. */
export function unpack(base64: string, compression: unknown, size: number): Uint8Array {
  const packed = fromBase64(base64);
  const pieces = compression
    ? inflate(packed, oneOf(compression, "compression", ["zlib", "gzip", "zstd"]), size)
    : [packed];
  const total = pieces.reduce((sum, piece) => sum + piece.length, 0);
  if (total !== size) throw badFile(`data holds ${total} bytes, but its stated size is ${size}`);
  const bytes = new Uint8Array(size);
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}

function fromBase64(base64: string): Uint8Array {
  let binary: string;
  try {
    binary = atob(base64);
  } catch {
    throw badFile("data is cut off or is not valid base64");
  }
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

const tooLarge = (size: number): PhysicsError => badFile(`data inflates past its stated size of ${size} bytes`);

function inflate(packed: Uint8Array, compression: "zlib" | "gzip" | "zstd", size: number): Uint8Array[] {
  const pieces: Uint8Array[] = [];
  let total = 0;
  const collect = (piece: Uint8Array): void => {
    total += piece.length;
    if (total > size) throw tooLarge(size);
    pieces.push(piece);
  };
  try {
    if (compression === "zstd") {
      checkZstdFrames(packed, size);
      new Decompress(collect).push(packed, true);
    } else {
      const stream = compression === "zlib" ? new Unzlib(collect) : new Gunzip(collect);
      for (let at = 0; at < packed.length; at += SLICE)
        stream.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
    }
  } catch (error) {
    throw error instanceof PhysicsError ? error : badFile(`data is cut off or is not valid ${compression}`, error);
  }
  return pieces;
}

/** The decoder allocates whatever window a frame asks for, up to 2 GB, before it gives out a byte. So look first. */
function checkZstdFrames(packed: Uint8Array, size: number): void {
  let at = 0;
  const take = (count: number): number => {
    if (at + count > packed.length) throw new Error("it ends inside a frame");
    at += count;
    return packed.subarray(at - count, at).reduceRight((value, byte) => value * 256 + byte, 0);
  };
  while (at < packed.length) {
    if (take(4) !== 0xfd2f_b528) throw new Error("a frame starts with the wrong mark");
    const flags = take(1);
    const isSingleSegment = flags & 0x20;
    const window = isSingleSegment ? 0 : 2 ** (10 + (take(1) >> 3));
    take([0, 1, 2, 4][flags & 3]); // The dictionary's id.
    if (take([isSingleSegment ? 1 : 0, 2, 4, 8][flags >> 6]) > size) throw tooLarge(size);
    if (window > Math.max(COMMON_WINDOW, 2 * size)) throw new Error(`it asks for a window of ${window} bytes`);
    for (let header = 0; !(header & 1); ) {
      header = take(3);
      const isRun = (header & 6) === 2;
      at += isRun ? 1 : header >> 3;
    }
    take(flags & 4); // The checksum.
  }
}
