/**
 * The nodes of a bounding tree, and the edits to them. Full nodes split upward, as in a B-tree, so that no order of
 * insertion makes it deep. Insertions still leave siblings overlapping more than a build from the top does.
 */
import { Bounds, NO_BOUNDS, probe, setProbe, union } from "../math/bounds";
import { atLeast, atMost, choose, equal, firstLanes, laneBits, least, notAbove, wide } from "../math/wide";
import { Column } from "../memory/column";
import { release } from "../memory/heap";
import { List, NONE } from "../memory/table";
import { LayerSet } from "./layers";
import { partition } from "./partition";
import { FAN_OUT, TreeEntry, TreeNode } from "./tree-node";

/** The depth grows with the logarithm of the number of insertions, and stays far under this. */
export const MOST_DEPTH = 64;

/** The children of a node that is being split. */
const overflow = changetype<Column<TreeEntry>>(memory.data((FAN_OUT + 1) * offsetof<TreeEntry>(), 16));

@unmanaged
export class TreeShape {
  count: i32 = 0;
  root: i32 = NONE;
  nodes: List<TreeNode> = new List<TreeNode>();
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

  newNode(): i32 {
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

  appendNode(row: i32, child: i32): void {
    this.appendChild(row, child, this.nodes[child].bounds, this.nodes[child].layerSet);
  }

  private addOrSplit(row: i32, child: i32, bounds: Bounds, layerSet: LayerSet): void {
    const node = this.nodes[row];
    if (node.count < FAN_OUT) {
      this.appendChild(row, child, bounds, layerSet);
      return;
    }
    for (let lane = 0; lane < FAN_OUT; lane++) overflow[lane].setToLane(node, lane);
    overflow[FAN_OUT].set(child, bounds, layerSet);
    partition(overflow, 0, 3, FAN_OUT + 1);
    const sibling = this.newNode();
    node.clear();
    for (let i = 0; i <= FAN_OUT; i++) this.appendEntry(i < 3 ? row : sibling, overflow[i]);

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
  insert(id: i32, bounds: Bounds, layerSet: LayerSet): void {
    if (id >= this.places.count) this.places.extend(id + 1 - this.places.count);
    this.nodes.reserve(this.nodes.count + min(this.count + 1, MOST_DEPTH));
    this.extract(id);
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
  }

  extract(id: i32): void {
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
    this.refitAbove(node);
  }

  refitAbove(changed: TreeNode): void {
    for (let node = changed; node.place !== NONE; node = this.nodes[node.place >> 2]) {
      this.nodes[node.place >> 2].setBounds(node.place & 3, node.bounds);
      this.nodes[node.place >> 2].setLayerSet(node.place & 3, node.layerSet);
    }
  }

  /** Halves the range twice, at multiples of four so that the lowest nodes come out full. */
  buildInto(entries: Column<TreeEntry>, row: i32, from: i32, to: i32, halvings: i32): void {
    if (to - from === 1) {
      this.appendEntry(row, entries[from]);
    } else if (halvings === 0 || (halvings === 1 && to - from > 2 && to - from <= FAN_OUT)) {
      const child = this.newNode();
      this.buildInto(entries, child, from, to, 2);
      this.appendNode(row, child);
    } else {
      const half = (to - from) >> 1;
      const middle = from + (to - from > FAN_OUT ? (half + 3) & ~3 : half);
      if (to - from > FAN_OUT) partition(entries, from, middle, to);
      const fitsInLeaves = halvings === 2 && to - from <= FAN_OUT;
      this.buildInto(entries, row, from, middle, fitsInLeaves ? 2 : halvings - 1);
      this.buildInto(entries, row, middle, to, fitsInLeaves ? 2 : halvings - 1);
    }
  }

  /** Leaves it with an empty root, and room to be built with `count` items whose ids are under `idLimit`. */
  beginBuild(count: i32, idLimit: i32): void {
    this.nodes.reserve(((count * 3) >> 2) + 1);
    if (idLimit > this.places.count) this.places.extend(idLimit - this.places.count);
    this.nodes.count = this.nodes.freeLink = 0;
    this.root = this.newNode();
    this.count = count;
  }

  /** Appends the items under a node. */
  collect(row: i32, out: List<TreeEntry>): void {
    const node = this.nodes[row];
    for (let lane = 0; lane < node.count; lane++) {
      if (node.children[lane] < 0) out.next().setToLane(node, lane);
      else this.collect(node.children[lane], out);
    }
  }

  /** Exchanges all that the two hold. */
  swapWith(other: TreeShape): void {
    const nodes = this.nodes;
    const places = this.places;
    const root = this.root;
    assert(this.count === other.count);
    this.nodes = other.nodes;
    this.places = other.places;
    this.root = other.root;
    other.nodes = nodes;
    other.places = places;
    other.root = root;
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

  get shapeBytes(): usize {
    return this.nodes.bytes + this.places.bytes;
  }

  disposeShape(): void {
    this.nodes.dispose();
    this.places.dispose();
    release(changetype<usize>(this));
  }
}
