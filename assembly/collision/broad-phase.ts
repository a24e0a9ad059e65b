/** Finds the pairs of parts whose boxes overlap, where at least one is awake. */
import { Bounds } from "../math/bounds";
import { sortList } from "../memory/sort";
import { List } from "../memory/table";
import { refreshAwakeInOrder, tidyTrees } from "../queries/filing";
import { findTilesOfMaps } from "../queries/search";
import { Pairs } from "../spatial/pairs";
import { PartFlag } from "../state/parts";
import { world } from "../state/world";
import { Seek, Target } from "../tiles/targets";

/** Those of two awake parts come first, then those with a static or sleeping part, then those with a tile. */
export const pairs = new Pairs();
/** For the pairs with a tile, which child of the first part it is. */
export const tileChildren = new List<i32>();
/** Where the pairs of two awake parts end. */
export let awakePairCount: i32 = 0;

const hits = new List<i32>();
const tiles = new List<Target>();

function pairWithTrees(): void {
  const index = world.index;
  const items = index.awake.items;
  for (let row = 0; row < items.count; row++) {
    const bounds: Bounds = items.boundsAt(row);
    hits.count = 0;
    index.statics.query(bounds, hits);
    index.sleepers.query(bounds, hits);
    sortList(hits);
    for (let i = 0; i < hits.count; i++) pairs.add(hits[i], items.id[row]);
  }
}

function pairWithTiles(): void {
  const items = world.index.awake.items;
  for (let row = 0; row < items.count; row++) {
    const filter = world.parts.filter[items.id[row]];
    if (!filter.has(PartFlag.Dynamic)) continue;
    tiles.count = 0;
    findTilesOfMaps(items.boundsAt(row), Seek.StaticSolids | Seek.MergedTiles, filter.mask, tiles);
    for (let i = 0; i < tiles.count; i++) {
      pairs.add(tiles[i].part, items.id[row]);
      tileChildren.push(tiles[i].child);
    }
  }
}

export function findPairs(): void {
  const index = world.index;
  refreshAwakeInOrder();
  tidyTrees();
  pairs.count = 0;
  tileChildren.count = 0;
  index.awake.findPairs(pairs);
  awakePairCount = pairs.count;
  if (index.statics.count || index.sleepers.count) pairWithTrees();
  if (index.maps.count) pairWithTiles();
}
