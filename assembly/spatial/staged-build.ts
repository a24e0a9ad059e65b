/**
 * Builds a tree's successor a little at a time, while the tree itself stays in use: it copies the items, splits them from
 * the top, and then repeats the edits that came meanwhile. Regrouping a few levels around each edit in place was
 * rejected: it cannot undo overlap near the root, and rays became several times slower.
 */

import { copyRecord } from "../math/rows";
import { Column } from "../memory/column";
import { release } from "../memory/heap";
import { List, NONE } from "../memory/table";
import { partition, swapEntries } from "./partition";
import { TreeEntry } from "./tree-node";
import { MOST_DEPTH, TreeShape } from "./tree-shape";

/** So many items are built in one go. */
export const SMALL_BUILD = 128;
/** A larger range is split at the median of a sample, in one pass that can stop anywhere. */
const SAMPLE_SIZE = 63;

// Work is counted in visits to an entry by such a pass.
const WORK_TO_COPY = 2;
const WORK_TO_BUILD = 24;
const WORK_TO_REPLAY = 60;

const sample = changetype<Column<TreeEntry>>(memory.data(SAMPLE_SIZE * offsetof<TreeEntry>(), 16));

/** Entries that wait to go under a node, as for `TreeShape.buildInto`. */
@unmanaged
class Range {
  row: i32;
  from: i32;
  to: i32;
  halvings: i32;
}

@unmanaged
export class StagedBuild {
  successor: TreeShape = new TreeShape();
  /** The ids that were set or removed since it began, and that the successor has yet to follow. */
  edited: List<i32> = new List<i32>();
  private entries: List<TreeEntry> = new List<TreeEntry>();
  private nextId: i32 = 0;
  private ranges: List<Range> = new List<Range>();
  /** What it may still do. A small build may leave a debt. */
  private work: i32 = 0;

  // The pass over the last range: the entries from `left` to `right` are yet to be placed. `left` is `NONE` between passes.
  private left: i32 = NONE;
  private right: i32 = 0;
  private pivot: f32 = 0;
  private alongX: bool = false;

  private addRange(row: i32, from: i32, to: i32, halvings: i32): void {
    const range = this.ranges.next();
    range.row = row;
    range.from = from;
    range.to = to;
    range.halvings = halvings;
  }

  private copyItems(tree: TreeShape): void {
    // With room for those that are added meanwhile.
    if (!this.nextId) this.entries.reserve(tree.count + (tree.count >> 3));
    for (; this.nextId < tree.idLimit && this.work > 0; this.nextId++) {
      const id = this.nextId;
      if (tree.has(id)) this.entries.next().set(~id, tree.boundsOf(id), tree.layerSetOf(id));
      this.work -= WORK_TO_COPY;
    }
    if (this.nextId < tree.idLimit) return;
    this.ranges.reserve(MOST_DEPTH * 2);
    this.successor.beginBuild(this.entries.count, tree.idLimit);
    if (this.entries.count) this.addRange(this.successor.root, 0, this.entries.count, 2);
  }

  private beginPass(range: Range): void {
    let seed = <u32>range.to;
    for (let i = 0; i < SAMPLE_SIZE; i++) {
      seed = seed * 1664525 + 1013904223;
      copyRecord(sample[i], this.entries[range.from + <i32>((<u64>seed * <u64>(range.to - range.from)) >> 32)]);
    }
    this.alongX = partition(sample, 0, SAMPLE_SIZE >> 1, SAMPLE_SIZE);
    this.pivot = sample[SAMPLE_SIZE >> 1].position;
    this.left = range.from;
    this.right = range.to;
    this.work -= SAMPLE_SIZE * 4;
  }

  /** Entries that lie on the pivot go to each side in turn. */
  private continuePass(): void {
    const entries = this.entries.items;
    const visits = min(this.right - this.left, this.work);
    for (let i = 0; i < visits; i++) {
      const position = entries[this.left].positionAlong(this.alongX);
      if (position < this.pivot || (position === this.pivot && (this.right - this.left) & 1)) this.left++;
      else swapEntries(entries[this.left], entries[--this.right]);
    }
    this.work -= max(visits, 0);
  }

  private buildLastRange(): void {
    const successor = this.successor;
    const range = this.ranges[this.ranges.count - 1];
    if (range.to - range.from <= SMALL_BUILD) {
      successor.nodes.reserve(successor.nodes.count + SMALL_BUILD);
      successor.buildInto(this.entries.items, range.row, range.from, range.to, range.halvings);
      successor.refitAbove(successor.nodes[range.row]);
      this.work -= (range.to - range.from) * WORK_TO_BUILD;
      this.ranges.count--;
    } else if (!range.halvings) {
      const child = successor.newNode();
      successor.appendNode(range.row, child);
      range.row = child;
      range.halvings = 2;
    } else {
      if (this.left === NONE) this.beginPass(range);
      this.continuePass();
      if (this.left < this.right) return;
      const from = range.from;
      range.from = min(max(this.left, from + 1), range.to - 1);
      this.addRange(range.row, from, range.from, --range.halvings);
      this.left = NONE;
    }
  }

  private replayLastEdit(tree: TreeShape): void {
    const id = this.edited[this.edited.count - 1];
    if (tree.has(id)) this.successor.insert(id, tree.boundsOf(id), tree.layerSetOf(id));
    else this.successor.extract(id);
    this.edited.count--;
    this.work -= WORK_TO_REPLAY;
  }

  /** Does about so much work. Returns whether the successor now holds just what the tree does. */
  advance(tree: TreeShape, work: i32): bool {
    this.work += work;
    if (this.successor.root === NONE) this.copyItems(tree);
    if (this.successor.root === NONE) return false;
    while (this.work > 0 && this.ranges.count) this.buildLastRange();
    while (this.work > 0 && this.edited.count) this.replayLastEdit(tree);
    return !this.ranges.count && !this.edited.count;
  }

  get bytes(): usize {
    return this.successor.shapeBytes + this.edited.bytes + this.entries.bytes;
  }

  dispose(): void {
    this.successor.disposeShape();
    this.edited.dispose();
    this.entries.dispose();
    this.ranges.dispose();
    release(changetype<usize>(this));
  }
}
