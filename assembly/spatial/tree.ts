/**
 * A bounding tree with four children a node, for what mostly stays put. It needs no world bounds, and takes items of
 * any size. Edits wear it, so it is built afresh from time to time, and no call does more of that than the edits since
 * the last one have paid for. A binary tree was rejected: it leaves three lanes idle.
 *
 * Its shape depends on its history, so the order of its hits must never reach the simulation. Sort them.
 */

import { Bounds, probeOverlaps, setProbe } from "../math/bounds";
import { crossing, Ray } from "../math/ray";
import { both, either, laneBits, laneOf, unless } from "../math/wide";
import { Column } from "../memory/column";
import { List } from "../memory/table";
import { ALL_LAYERS, LayerSet, MEETS_ALL, NO_LAYER } from "./layers";
import { SMALL_BUILD, StagedBuild } from "./staged-build";
import { FAN_OUT, TreeEntry } from "./tree-node";
import { MOST_DEPTH, TreeShape } from "./tree-shape";

/** Enough for a staged build to end before a further eighth of the items have changed. */
const WORK_PER_CHANGE = 360;

const pending = changetype<Column<i32>>(memory.data(MOST_DEPTH * FAN_OUT * 4, 16));
const pendingDistances = changetype<Column<f32>>(memory.data(MOST_DEPTH * FAN_OUT * 4, 16));
const entries = new List<TreeEntry>();

@unmanaged
export class Tree extends TreeShape {
  /** Insertions since the last `rebalance`, and since the last build. */
  private changes: i32 = 0;
  private wear: i32 = 0;
  private staged: StagedBuild | null = null;

  /** Inserts or moves. */
  set(id: i32, bounds: Bounds, layerSet: LayerSet = MEETS_ALL): void {
    this.noteEdit(id);
    this.insert(id, bounds, layerSet);
    this.changes++;
  }

  @inline remove(id: i32): void {
    if (!this.has(id)) return;
    this.noteEdit(id);
    this.extract(id);
  }

  private noteEdit(id: i32): void {
    const staged = this.staged;
    if (!staged) return;
    if (staged.edited.count > this.count) this.dropStaged();
    else staged.edited.push(id);
  }

  private dropStaged(): void {
    const staged = this.staged;
    if (staged) staged.dispose();
    this.staged = null;
  }

  /** Call before a run of searches. */
  @inline rebalance(): void {
    if (this.changes) this.payForChanges();
  }

  private payForChanges(): void {
    const changes = this.changes;
    this.changes = 0;
    this.wear += changes;
    if (this.wear <= (this.count >> 3) * 3 + 8) return;
    if (this.count <= SMALL_BUILD || changes > this.count >> 3) this.rebuild();
    else this.advanceStaged(changes * WORK_PER_CHANGE);
  }

  private advanceStaged(work: i32): void {
    let staged = this.staged;
    if (!staged) this.staged = staged = new StagedBuild();
    if (!staged.advance(this, work)) return;
    this.swapWith(staged.successor);
    this.dropStaged();
    // The edits that it repeated have worn it already.
    this.wear = this.count >> 3;
  }

  private rebuild(): void {
    this.dropStaged();
    entries.reset(this.count);
    entries.count = 0;
    if (this.count) this.collect(this.root, entries);
    this.beginBuild(this.count, 0);
    if (this.count) this.buildInto(entries.items, this.root, 0, this.count, 2);
    this.wear = 0;
  }

  /** Appends the ids of the items that overlap, and that meet this mask and layer. It may stop once `hits` has `enough`. */
  @inline query(
    bounds: Bounds,
    hits: List<i32>,
    mask: u32 = ALL_LAYERS,
    layer: u32 = NO_LAYER,
    enough: i32 = i32.MAX_VALUE,
  ): void {
    if (this.count) this.search(bounds, hits, mask, layer, enough);
  }

  private search(bounds: Bounds, hits: List<i32>, mask: u32, layer: u32, enough: i32): void {
    setProbe(bounds);
    const masks = i32x4.splat(mask);
    const layers = i32x4.splat(layer);
    // With `NO_LAYER`, no lane's mask can give this.
    const refusal = i32x4.splat(layer === NO_LAYER ? -1 : 0);
    const nodes = this.nodes.items;
    let node = nodes[this.root];
    for (let waiting = 0; ; node = nodes[pending[--waiting]]) {
      const passes = either(node.outside(masks), i32x4.eq(both(node.masks, layers), refusal));
      const overlapping = probeOverlaps(node.minX, node.minY, node.maxX, node.maxY);
      for (let bits = laneBits(unless(passes, overlapping)); bits; bits &= bits - 1) {
        const child = node.children[ctz(bits)];
        if (child < 0) hits.push(~child);
        else pending[waiting++] = child;
      }
      if (!waiting || hits.count >= enough) break;
    }
  }

  /** Visits the items in `mask` that the ray crosses, nearer nodes first. The visitor may shorten the ray, but not search a tree. */
  walk<Context>(ray: Ray, mask: u32, visit: (context: Context, id: i32) => void, context: Context): void {
    if (!this.count) return;
    pending[0] = this.root;
    pendingDistances[0] = 0;
    for (let waiting = 1; waiting; ) {
      const child = pending[--waiting];
      if (pendingDistances[waiting] > ray.reach) continue;
      if (child < 0) {
        visit(context, ~child);
        continue;
      }
      const node = this.nodes[child];
      const first = waiting;
      const crossed = ray.crosses(node.minX, node.minY, node.maxX, node.maxY);
      for (let bits = laneBits(unless(node.outside(i32x4.splat(mask)), crossed)); bits; bits &= bits - 1) {
        const distance = laneOf(crossing.entry, ctz(bits));
        let at = waiting++;
        for (; at > first && pendingDistances[at - 1] < distance; at--) {
          pending[at] = pending[at - 1];
          pendingDistances[at] = pendingDistances[at - 1];
        }
        pending[at] = node.children[ctz(bits)];
        pendingDistances[at] = distance;
      }
    }
  }

  get bytes(): usize {
    const staged = this.staged;
    return this.shapeBytes + (staged ? staged.bytes : 0);
  }

  dispose(): void {
    this.dropStaged();
    this.disposeShape();
  }
}
