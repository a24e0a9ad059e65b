/**
 * One heap for all worlds: first fit over a list of free blocks in address order, where neighbours merge.
 * Only tables allocate, and only to grow, so simple beats fast here. Size classes were rejected: they strand the
 * blocks that a growing table leaves behind.
 */
import { memoryGrew, Refusal, refuse } from "./host";

const PAGE_BYTES: usize = 65536;
/** Blocks start on a cache line, so that no vector or 64-byte record straddles two. */
const ALIGNMENT: usize = 64;
const HEADER_BYTES: usize = 16;
const LARGEST_BLOCK: usize = 1 << 30;

@unmanaged
class HeapBlock {
  /** Header included. */
  bytes: usize;
  nextFree: usize;
}

const freeList = changetype<HeapBlock>(memory.data(offsetof<HeapBlock>()));
/** Where the memory that no block covers begins. */
let top: usize = alignUp(__heap_base + HEADER_BYTES) - HEADER_BYTES;

function alignUp(bytes: usize): usize {
  return (bytes + ALIGNMENT - 1) & ~(ALIGNMENT - 1);
}

function blockAt(address: usize): HeapBlock {
  return changetype<HeapBlock>(address);
}

function takeFree(bytes: usize): usize {
  for (let before = freeList; before.nextFree; before = blockAt(before.nextFree)) {
    const address = before.nextFree;
    const block = blockAt(address);
    if (block.bytes < bytes) continue;
    before.nextFree = block.nextFree;
    if (block.bytes > bytes) {
      const rest = blockAt(address + bytes);
      rest.bytes = block.bytes - bytes;
      rest.nextFree = block.nextFree;
      before.nextFree = address + bytes;
    }
    return address;
  }
  return 0;
}

/** Whether there are this many bytes past the top, after growing if need be. */
function growBy(bytes: usize): bool {
  const missing = <i32>((top + bytes + PAGE_BYTES - 1) / PAGE_BYTES) - memory.size();
  if (missing <= 0) return true;
  if (memory.grow(max(missing, memory.size() >> 5)) < 0 && memory.grow(missing) < 0) return false;
  memoryGrew();
  return true;
}

/** Growth detaches views, so it is done early: a loop over a view can then wake bodies without moving it. */
export function keepHeadroom(): void {
  growBy((top >> 4) + 16 * PAGE_BYTES);
}

function takeNew(bytes: usize): usize {
  if (!growBy(bytes)) refuse(Refusal.OutOfMemory);
  top += bytes;
  return top - bytes;
}

/** The contents are arbitrary. Refuses, with nothing changed, when there is no room. */
export function allocate(wanted: u64): usize {
  if (wanted > LARGEST_BLOCK) refuse(Refusal.OutOfMemory);
  const bytes = alignUp(<usize>wanted + HEADER_BYTES);
  let address = takeFree(bytes);
  if (!address) address = takeNew(bytes);
  blockAt(address).bytes = bytes;
  return address + HEADER_BYTES;
}

/** Moves a record that was just made to a fixed address, where its fields are one load away rather than three. */
export function pin<T>(place: T, record: T): void {
  memory.copy(changetype<usize>(place), changetype<usize>(record), offsetof<T>());
  release(changetype<usize>(record));
}

export function release(pointer: usize): void {
  if (!pointer) return;
  let address = pointer - HEADER_BYTES;
  let bytes = blockAt(address).bytes;

  let before = freeList;
  while (before.nextFree && before.nextFree + blockAt(before.nextFree).bytes < address) {
    before = blockAt(before.nextFree);
  }
  let after = before.nextFree;
  if (after && after < address) {
    address = after;
    bytes += blockAt(after).bytes;
    after = blockAt(after).nextFree;
  }
  if (after === address + bytes) {
    bytes += blockAt(after).bytes;
    after = blockAt(after).nextFree;
  }

  if (address + bytes === top) {
    top = address;
    before.nextFree = 0;
  } else {
    blockAt(address).bytes = bytes;
    blockAt(address).nextFree = after;
    before.nextFree = address;
  }
}
