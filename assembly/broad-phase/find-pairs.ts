/** Finds the pairs of parts whose bounding boxes (AABBs) overlap, where at least one is awake. */

import { setProbe } from "../math/bounds";
import { firstLanes, laneBits } from "../math/wide";
import { sortList } from "../memory/sort";
import { List } from "../memory/table";
import { Pairs } from "../spatial/pairs";
import { Tree } from "../spatial/tree";
import { BodyFlag } from "../state/bodies";
import { PartFlag } from "../state/parts";
import { world } from "../state/world";
import { SearchFlag, Target } from "../tiles/targets";
import { rebalanceTrees, refreshAwakeHashInOrder } from "./proxies";
import { findTilesOfMaps } from "./search";

@unmanaged
export class PartPairs {
  /** Those of two awake parts come first, then those with a static or sleeping part, then those with a tile. */
  pairs: Pairs = new Pairs();
  /** Where the pairs of two awake parts end. */
  awakeCount: i32;
  /** For the pairs with a tile, which child of the first part it is. */
  tileChildren: List<i32> = new List<i32>();
}

const hits = new List<i32>();
const tiles = new List<Target>();

/** So many neighbours in the hash first try one search of a tree between them. */
const LONGEST_RUN: i32 = 32;
/** With this many hits, a run is better searched in fours, and a four one by one. */
const TOO_MANY_HITS: i32 = 6;

function pairRunWithTree(tree: Tree, from: i32, to: i32, pairs: Pairs): void {
  const items = world.index.awake.items;
  const enough = to - from > 1 ? TOO_MANY_HITS : i32.MAX_VALUE;
  hits.count = 0;
  tree.query(items.boundsOfRun(from, to), hits, enough);
  if (hits.count >= enough) {
    const part = to - from > 4 ? 4 : 1;
    for (let row = from; row < to; row += part) pairRunWithTree(tree, row, min(row + part, to), pairs);
    return;
  }
  sortList(hits);
  for (let i = 0; i < hits.count; i++) {
    setProbe(tree.boundsOf(hits[i]));
    for (let row = from; row < to; row += 4) {
      for (let bits = laneBits(items.overlapProbe(row)) & firstLanes(to - row); bits; bits &= bits - 1)
        pairs.add(hits[i], items.id[row + ctz(bits)]);
    }
  }
}

function pairAllWithTree(tree: Tree, pairs: Pairs): void {
  const count = tree.count ? world.index.awake.items.count : 0;
  for (let row = 0; row < count; row += LONGEST_RUN) pairRunWithTree(tree, row, min(row + LONGEST_RUN, count), pairs);
}

function pairWithTiles(pairs: Pairs, tileChildren: List<i32>): void {
  const items = world.index.awake.items;
  for (let row = 0; row < items.count; row++) {
    const filter = world.parts.filter[items.id[row]];
    if (!filter.has(PartFlag.Dynamic)) continue;
    tiles.count = 0;
    findTilesOfMaps(items.boundsAt(row), SearchFlag.StaticSolids | SearchFlag.MergedTiles, filter.mask, tiles);
    for (let i = 0; i < tiles.count; i++) {
      pairs.add(tiles[i].part, items.id[row]);
      tileChildren.push(tiles[i].child);
    }
  }
}

/** A world of characters and platforms alone has no pair for the solver. */
function anythingCanBePushed(): bool {
  if (world.index.sleepers.count) return true;
  for (let i = 0; i < world.awake.count; i++) if (world.bodies.has(world.awake[i], BodyFlag.Dynamic)) return true;
  return false;
}

export function findPairs(out: PartPairs): void {
  const pairs = out.pairs;
  const index = world.index;
  pairs.count = out.tileChildren.count = out.awakeCount = 0;
  if (!anythingCanBePushed()) return;
  refreshAwakeHashInOrder();
  rebalanceTrees();
  index.awake.findPairs(pairs);
  out.awakeCount = pairs.count;
  pairAllWithTree(index.statics, pairs);
  pairAllWithTree(index.sleepers, pairs);
  if (index.maps.count) pairWithTiles(pairs, out.tileChildren);
  pairs.requireFewEnough();
}
