// The whole runtime. Every class is unmanaged, so `new` only needs zeroed memory, and nothing is ever collected.
import { allocate } from "./heap";

/** @global */
function __alloc(bytes: usize): usize {
  const block = allocate(bytes);
  memory.fill(block, 0, bytes);
  return block;
}
