/**
 * Deals constraints into blocks of four with no movable body twice in a block, so that the solver needs no branch and
 * no scalar twin. Each takes the first colour that neither of its bodies has, and each colour is padded to whole blocks.
 * Doing this afresh every step is quicker than keeping colours up to date, and depends on no history.
 */
import { Column } from "../memory/column";
import { List } from "../memory/table";

const COLOURS = 32;
/** For what finds no colour. */
const OVERFLOW = COLOURS;
const BINS = COLOURS + 1;
const MOST_GROUPS = 16;

@unmanaged
class Entry {
  item: i32;
  bin: i32;
}

@unmanaged
class Leftover {
  entry: i32;
  slotA: i32;
  slotB: i32;
  group: i32;
}

const entries = new List<Entry>();
const leftovers = new List<Leftover>();
/** By slot and group: the colours that the body has. */
const taken = new List<u32>();
const binSizes = changetype<Column<i32>>(memory.data(MOST_GROUPS * BINS * 4, 16));
const binStarts = changetype<Column<i32>>(memory.data(MOST_GROUPS * BINS * 4, 16));

/** By slot: the first overflow block that comes after all of the body's. */
const firstFreeBlock = new List<i32>();
const blockSizes = new List<i32>();
/** By overflow block: a later one that may have room, once it is full. */
const skips = new List<i32>();

function openBlockFrom(first: i32): i32 {
  let block = first;
  while (block < blockSizes.count && blockSizes[block] === 4) block = skips[block];
  if (first < block) skips[first] = block;
  if (block === blockSizes.count) {
    blockSizes.push(0);
    skips.push(block + 1);
  }
  return block;
}

/** Constraints come in groups, each with its own solver routine, and a group's blocks lie together. */
@unmanaged
export class Colouring {
  /** An item for each lane of each block. */
  lanes: List<i32> = new List<i32>();
  /** Where each group's lanes begin, and then where the last one's end. */
  groupStarts: List<i32> = new List<i32>();
  private groups: i32;

  begin(groups: i32, items: i32, slots: i32): void {
    assert(groups <= MOST_GROUPS);
    this.groups = groups;
    entries.reset(items);
    entries.count = 0;
    leftovers.count = 0;
    taken.reset(slots * groups);
    taken.items.fill(taken.count, 0);
    binSizes.fill(groups * BINS, 0);
  }

  /** A side that cannot move is given as slot 0, and takes no colour. */
  @inline add(item: i32, group: i32, slotA: i32, slotB: i32): void {
    const colours = taken.items;
    const atA = slotA * this.groups + group;
    const atB = slotB * this.groups + group;
    const takenA = colours[atA];
    const takenB = colours[atB];
    const free = ~(takenA | takenB);
    const colour = <i32>ctz(free);
    colours[atA] = takenA | select<u32>(free & -free, 0, slotA !== 0);
    colours[atB] = takenB | select<u32>(free & -free, 0, slotB !== 0);
    if (colour === OVERFLOW) this.addLeftover(group, slotA, slotB);

    const entry = entries.items[entries.count++];
    entry.item = item;
    entry.bin = group * BINS + colour;
    binSizes[group * BINS + colour] += 1;
  }

  private addLeftover(group: i32, slotA: i32, slotB: i32): void {
    const leftover = leftovers.next();
    leftover.entry = entries.count;
    leftover.slotA = slotA;
    leftover.slotB = slotB;
    leftover.group = group;
  }

  /** Puts each of a group's leftovers in the first block after those that its bodies are already in. */
  private packLeftovers(group: i32, padding: i32): void {
    firstFreeBlock.count = blockSizes.count = skips.count = 0;
    firstFreeBlock.extend(taken.count / this.groups);
    const start = this.lanes.count;
    for (let i = 0; i < leftovers.count; i++) {
      const leftover = leftovers[i];
      if (leftover.group !== group) continue;
      const block = openBlockFrom(max(firstFreeBlock[leftover.slotA], firstFreeBlock[leftover.slotB]));
      while (this.lanes.count < start + blockSizes.count * 4) this.lanes.push(padding);
      this.lanes[start + block * 4 + blockSizes[block]] = entries[leftover.entry].item;
      blockSizes[block] += 1;
      firstFreeBlock[leftover.slotA] = firstFreeBlock[leftover.slotB] = block + 1;
      firstFreeBlock[0] = 0;
    }
  }

  /** Fills `lanes`, with `padding` in those that are left over. */
  finish(padding: i32): void {
    const lanes = this.lanes;
    lanes.count = 0;
    this.groupStarts.count = 0;
    for (let group = 0; group < this.groups; group++) {
      this.groupStarts.push(lanes.count);
      for (let bin = group * BINS; bin < group * BINS + COLOURS && binSizes[bin]; bin++) {
        const size = (binSizes[bin] + 3) & ~3;
        lanes.reserve(lanes.count + size);
        binStarts[bin] = lanes.count;
        lanes.count += size;
        lanes.items.setWide(lanes.count - 4, i32x4.splat(padding));
      }
      if (binSizes[group * BINS + OVERFLOW]) this.packLeftovers(group, padding);
      binStarts[group * BINS + OVERFLOW] = -entries.count;
    }
    this.groupStarts.push(lanes.count);

    for (let i = 0, placed = lanes.items; i < entries.count; i++) {
      const entry = entries.items[i];
      const lane = binStarts[entry.bin];
      binStarts[entry.bin] = lane + 1;
      if (lane >= 0) placed[lane] = entry.item;
    }
  }
}
