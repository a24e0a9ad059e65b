/**
 * One heap for all worlds, after TLSF: free blocks are listed by size class, and a boundary tag lets a block that is
 * released merge with its neighbours. Both calls take constant time. One list in address order was rejected: freeing
 * many worlds walked it for every column.
 */
import { Column } from "./column";
import { memoryGrew, Refusal, refuse } from "./host";

const PAGE_BYTES: usize = 65536;
/** Blocks start on a cache line, so that no vector or 64-byte record straddles two. */
const ALIGNMENT: usize = 64;
const HEADER_BYTES: usize = 16;
const LARGEST_BLOCK: usize = 1 << 30;

/** Each doubling of size has 2³ classes. */
const CLASS_BITS: i32 = 3;
const CLASS_COUNT: i32 = 256;
/** How many blocks of a request's own class are tried, which may each be too small, before a larger one is split. */
const MOST_TRIES: i32 = 8;

/** No two free blocks are neighbours, and the block under `top` is never free. */
@unmanaged
class HeapBlock {
  /** Header included. */
  bytes: usize;
  /** The size of the block before it if that is free, and otherwise 0. */
  freeBytesBefore: usize;
  nextFree: usize;
  /** The address of the pointer to it in its list, or 0 while it is in use. */
  link: usize;
}

const freeLists = changetype<Column<usize>>(memory.data(CLASS_COUNT * 4, 16));
/** A bit for each list that has a block. */
const occupied = changetype<Column<u32>>(memory.data(CLASS_COUNT / 8, 16));
/** Where the memory that no block covers begins. */
let top: usize = alignUp(__heap_base + HEADER_BYTES) - HEADER_BYTES;

function alignUp(bytes: usize): usize {
  return (bytes + ALIGNMENT - 1) & ~(ALIGNMENT - 1);
}

function blockAt(address: usize): HeapBlock {
  return changetype<HeapBlock>(address);
}

/** The size as a small float: its exponent, then the bits after the leading one. */
function classOf(bytes: usize): i32 {
  const lines = <i32>(bytes / ALIGNMENT);
  const shift = max(0, 31 - CLASS_BITS - clz(lines));
  return (shift << CLASS_BITS) + (lines >> shift);
}

function addFree(address: usize, bytes: usize): void {
  const sizeClass = classOf(bytes);
  const block = blockAt(address);
  block.bytes = bytes;
  block.freeBytesBefore = 0;
  block.nextFree = freeLists[sizeClass];
  block.link = freeLists.addressOf(sizeClass);
  if (block.nextFree) blockAt(block.nextFree).link = address + offsetof<HeapBlock>("nextFree");
  freeLists[sizeClass] = address;
  occupied[sizeClass >> 5] |= 1 << (sizeClass & 31);
  blockAt(address + bytes).freeBytesBefore = bytes;
}

function removeFree(address: usize): void {
  const block = blockAt(address);
  const sizeClass = classOf(block.bytes);
  assert(load<usize>(block.link) === address, "a free list is broken");
  store<usize>(block.link, block.nextFree);
  if (block.nextFree) blockAt(block.nextFree).link = block.link;
  if (!freeLists[sizeClass]) occupied[sizeClass >> 5] &= ~(1 << (sizeClass & 31));
  blockAt(address + block.bytes).freeBytesBefore = 0;
}

/** A free block of this size or more, or 0. */
function findFree(bytes: usize): usize {
  const own = classOf(bytes);
  let address = freeLists[own];
  for (let tries = 0; address && tries < MOST_TRIES; tries++) {
    if (blockAt(address).bytes >= bytes) return address;
    address = blockAt(address).nextFree;
  }
  for (let sizeClass = own + 1; sizeClass < CLASS_COUNT; sizeClass = (sizeClass | 31) + 1) {
    const larger = occupied[sizeClass >> 5] >> (sizeClass & 31);
    if (larger) return freeLists[sizeClass + <i32>ctz(larger)];
  }
  return 0;
}

function takeFree(bytes: usize): usize {
  const address = findFree(bytes);
  if (!address) return 0;
  removeFree(address);
  const rest = blockAt(address).bytes - bytes;
  if (rest) addFree(address + bytes, rest);
  return address;
}

/** Whether there are this many bytes past the top, after growing if need be. */
function growBy(bytes: usize): bool {
  const missing = <i32>((top + bytes + PAGE_BYTES - 1) / PAGE_BYTES) - memory.size();
  if (missing <= 0) return true;
  if (memory.grow(max(missing, memory.size() >> 5)) < 0 && memory.grow(missing) < 0) return false;
  memoryGrew();
  return true;
}

/** Growing the memory is slow, so it is done at the end of a step and not in the middle of a run of edits. */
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
  const block = blockAt(address);
  block.bytes = bytes;
  block.freeBytesBefore = block.link = 0;
  return address + HEADER_BYTES;
}

/** Moves a record that was just made to a fixed address, where its fields are one load away rather than three. */
export function pin<T>(place: T, record: T): void {
  memory.copy(changetype<usize>(place), changetype<usize>(record), offsetof<T>());
  release(changetype<usize>(record));
}

export function release(pointer: usize): void {
  if (!pointer) return;
  const address = pointer - HEADER_BYTES;
  assert(!blockAt(address).link, "a block is released twice");
  const start = address - blockAt(address).freeBytesBefore;
  let end = address + blockAt(address).bytes;
  if (start !== address) removeFree(start);
  if (end === top) {
    top = start;
    return;
  }
  if (blockAt(end).link) {
    removeFree(end);
    end += blockAt(end).bytes;
  }
  addFree(start, end - start);
}
