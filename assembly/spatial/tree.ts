/**
 * A bounding tree with four children a node, for what mostly stays put. It needs no world bounds, and takes items of
 * any size. Full nodes split upward, as in a B-tree, so that no order of insertion makes it deep; once about half of
 * it has changed, `rebalance` builds it afresh. A binary tree was rejected: it leaves three lanes idle.
 *
 * Its shape depends on its history, so the order of its hits must never reach the simulation. Sort them.
 */

import { Bounds, NO_BOUNDS, probe, probeOverlaps, setProbe, union } from "../math/bounds";
import { crossing, Ray } from "../math/ray";
import {
  atLeast,
  atMost,
  both,
  choose,
  either,
  equal,
  firstLanes,
  laneBits,
  laneOf,
  least,
  notAbove,
  unless,
  wide,
} from "../math/wide";
import { Column } from "../memory/column";
import { release } from "../memory/heap";
import { List, NONE } from "../memory/table";
import { ALL_LAYERS, LayerSet, MEETS_ALL, NO_LAYER } from "./layers";
import { partition } from "./partition";
import { FAN_OUT, TreeEntry, TreeNode } from "./tree-node";

/** The depth grows with the logarithm of the number of insertions, and stays far under this. */
const MOST_DEPTH = 64;

const pending = changetype<Column<i32>>(memory.data(MOST_DEPTH * FAN_OUT * 4, 16));
const pendingDistances = changetype<Column<f32>>(memory.data(MOST_DEPTH * FAN_OUT * 4, 16));
const entries = new List<TreeEntry>();

function addEntry(child: i32, bounds: Bounds, layerSet: LayerSet): void {
  const entry = entries.next();
  entry.child = child;
  entry.bounds = bounds;
  entry.layerSet = layerSet;
}

function addLane(node: TreeNode, lane: i32): void {
  addEntry(node.children[lane], node.boundsAt(lane), node.layerSetAt(lane));
}

@unmanaged
export class Tree {
  count: i32 = 0;
  private root: i32 = NONE;
  private changes: i32 = 0;
  private nodes: List<TreeNode> = new List<TreeNode>();
  /** By id: one more than the item's place, which is its node's row times four plus its lane. */
  private places: List<i32> = new List<i32>();

  @inline has(id: i32): bool {
    return id < this.places.count && this.places[id] !== 0;
  }

  /** One more than the greatest id that it has held. */
  @inline get idLimit(): i32 {
    return this.places.count;
  }

  boundsOf(id: i32): Bounds {
    const place = this.places[id] - 1;
    return this.nodes[place >> 2].boundsAt(place & 3);
  }

  layerSetOf(id: i32): LayerSet {
    const place = this.places[id] - 1;
    return this.nodes[place >> 2].layerSetAt(place & 3);
  }

  get bounds(): Bounds {
    return this.count ? this.nodes[this.root].bounds : NO_BOUNDS;
  }

  get layerSet(): LayerSet {
    return this.count ? this.nodes[this.root].layerSet : 0;
  }

  private newNode(): i32 {
    const row = this.nodes.take();
    this.nodes[row].clear();
    this.nodes[row].place = NONE;
    return row;
  }

  private placeChild(place: i32, child: i32, bounds: Bounds, layerSet: LayerSet): void {
    const node = this.nodes[place >> 2];
    node.children[place & 3] = child;
    node.setBounds(place & 3, bounds);
    node.setLayerSet(place & 3, layerSet);
    if (child < 0) this.places[~child] = place + 1;
    else this.nodes[child].place = place;
  }

  private moveLane(place: i32, from: TreeNode, lane: i32): void {
    this.placeChild(place, from.children[lane], from.boundsAt(lane), from.layerSetAt(lane));
  }

  private appendChild(row: i32, child: i32, bounds: Bounds, layerSet: LayerSet): void {
    this.placeChild((row << 2) + this.nodes[row].count++, child, bounds, layerSet);
  }

  private appendEntry(row: i32, entry: TreeEntry): void {
    this.appendChild(row, entry.child, entry.bounds, entry.layerSet);
  }

  private appendNode(row: i32, child: i32): void {
    this.appendChild(row, child, this.nodes[child].bounds, this.nodes[child].layerSet);
  }

  private addOrSplit(row: i32, child: i32, bounds: Bounds, layerSet: LayerSet): void {
    const node = this.nodes[row];
    if (node.count < FAN_OUT) {
      this.appendChild(row, child, bounds, layerSet);
      return;
    }
    entries.count = 0;
    for (let lane = 0; lane < FAN_OUT; lane++) addLane(node, lane);
    addEntry(child, bounds, layerSet);
    partition(entries.items, 0, 3, entries.count);
    const sibling = this.newNode();
    node.clear();
    for (let i = 0; i < entries.count; i++) this.appendEntry(i < 3 ? row : sibling, entries[i]);

    if (row === this.root) {
      this.root = this.newNode();
      this.appendNode(this.root, row);
    }
    this.placeChild(node.place, row, node.bounds, node.layerSet);
    this.addOrSplit(node.place >> 2, sibling, this.nodes[sibling].bounds, this.nodes[sibling].layerSet);
  }

  /** The lane whose perimeter would grow least, with the smaller one winning a tie. */
  private cheapestLane(node: TreeNode, bounds: Bounds): i32 {
    setProbe(bounds);
    const width = atLeast(node.maxX, probe.maxX) - atMost(node.minX, probe.minX);
    const height = atLeast(node.maxY, probe.maxY) - atMost(node.minY, probe.minY);
    const before = node.maxX - node.minX + (node.maxY - node.minY);
    const cost = choose(notAbove(node.minX, node.maxX), width + height - before * wide(0.999), wide(Infinity));
    return ctz((laneBits(equal(cost, least(cost))) & firstLanes(node.count)) | 16) & 3;
  }

  /** Inserts or moves. */
  set(id: i32, bounds: Bounds, layerSet: LayerSet = MEETS_ALL): void {
    if (id >= this.places.count) this.places.extend(id + 1 - this.places.count);
    this.nodes.reserve(this.nodes.count + min(this.count + 1, MOST_DEPTH));
    entries.reserve(FAN_OUT + 1);
    this.remove(id);
    if (this.root === NONE) this.root = this.newNode();

    let row = this.root;
    for (let node = this.nodes[row]; node.count; node = this.nodes[row]) {
      const lane = this.cheapestLane(node, bounds);
      if (node.children[lane] < 0) break;
      node.setBounds(lane, union(node.boundsAt(lane), bounds));
      node.setLayerSet(lane, node.layerSetAt(lane) | layerSet);
      row = node.children[lane];
    }
    this.addOrSplit(row, ~id, bounds, layerSet);
    this.count++;
    this.changes++;
  }

  remove(id: i32): void {
    if (!this.has(id)) return;
    const place = this.places[id] - 1;
    const row = place >> 2;
    let node = this.nodes[row];
    this.moveLane(place, node, node.count - 1);
    node.dropLast();
    this.places[id] = 0;
    this.count--;

    if (node.count === 1 && row !== this.root) {
      const above = node.place;
      this.moveLane(above, node, 0);
      this.nodes.free(row);
      node = this.nodes[above >> 2];
    }
    for (; node.place !== NONE; node = this.nodes[node.place >> 2]) {
      this.nodes[node.place >> 2].setBounds(node.place & 3, node.bounds);
      this.nodes[node.place >> 2].setLayerSet(node.place & 3, node.layerSet);
    }
  }

  /** Halves the range twice, at multiples of four so that the lowest nodes come out full. */
  private buildInto(row: i32, from: i32, to: i32, halvings: i32): void {
    if (to - from === 1) {
      this.appendEntry(row, entries[from]);
    } else if (halvings === 0 || (halvings === 1 && to - from > 2 && to - from <= FAN_OUT)) {
      const child = this.newNode();
      this.buildInto(child, from, to, 2);
      this.appendNode(row, child);
    } else {
      const half = (to - from) >> 1;
      const middle = from + (to - from > FAN_OUT ? (half + 3) & ~3 : half);
      if (to - from > FAN_OUT) partition(entries.items, from, middle, to);
      const fitsInLeaves = halvings === 2 && to - from <= FAN_OUT;
      this.buildInto(row, from, middle, fitsInLeaves ? 2 : halvings - 1);
      this.buildInto(row, middle, to, fitsInLeaves ? 2 : halvings - 1);
    }
  }

  /** Call before a run of searches. */
  @inline rebalance(): void {
    if (this.changes > (this.count >> 1) + 8) this.rebuild();
  }

  private rebuild(): void {
    entries.reserve(this.count);
    this.nodes.reserve(((this.count * 3) >> 2) + 1);
    entries.count = 0;
    if (this.count) this.collect(this.root);
    this.nodes.count = 0;
    this.nodes.freeLink = 0;
    this.root = this.newNode();
    if (this.count) this.buildInto(this.root, 0, this.count, 2);
    this.changes = 0;
  }

  private collect(row: i32): void {
    const node = this.nodes[row];
    for (let lane = 0; lane < node.count; lane++) {
      if (node.children[lane] < 0) addLane(node, lane);
      else this.collect(node.children[lane]);
    }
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

  /** For debug builds: every child knows its place, and every lane holds exactly what is under it. */
  validate(): void {
    if (this.root !== NONE) assert(this.countUnder(this.root) === this.count, "a tree has lost count");
  }

  private countUnder(row: i32): i32 {
    const node = this.nodes[row];
    let count = 0;
    for (let lane = 0; lane < node.count; lane++) {
      const child = node.children[lane];
      const place = child < 0 ? this.places[~child] - 1 : this.nodes[child].place;
      assert(place === (row << 2) + lane, "a tree's child has the wrong place");
      assert(
        child < 0 || laneBits(equal(node.boundsAt(lane), this.nodes[child].bounds)) === 15,
        "a tree's bounds are stale",
      );
      assert(child < 0 || node.layerSetAt(lane) === this.nodes[child].layerSet, "a tree's layers are stale");
      count += child < 0 ? 1 : this.countUnder(child);
    }
    return count;
  }

  get bytes(): usize {
    return this.nodes.bytes + this.places.bytes;
  }

  dispose(): void {
    this.nodes.dispose();
    this.places.dispose();
    release(changetype<usize>(this));
  }
}
