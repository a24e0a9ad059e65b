import { Kind } from "../geometry/shape";
import { Bounds } from "../math/bounds";
import { sortList } from "../memory/sort";
import { List, NONE } from "../memory/table";
import { world } from "../state/world";
import { cellNear, gridOfSurface } from "../tiles/cells";
import { addTarget, findTiles, matchesSearch, SearchFlag, Target } from "../tiles/targets";
import { rebalanceTrees, refreshAwakeHash } from "./proxies";

const hits = new List<i32>();

/** Appends the tiles of every map that may touch a box. */
export function findTilesOfMaps(bounds: Bounds, search: SearchFlag, layers: u32, targets: List<Target>): void {
  hits.count = 0;
  world.index.maps.query(bounds, hits);
  sortList(hits);
  for (let i = 0; i < hits.count; i++) findTiles(world.tilemaps.grid[hits[i]], bounds, search, layers, targets);
}

/** Fills `targets` with what may touch a box and is on one of these layers, in an order that depends on state alone. */
export function findTargets(bounds: Bounds, search: SearchFlag, layers: u32, targets: List<Target>): void {
  const index = world.index;
  const sensors = (search & SearchFlag.Sensors) !== 0 && world.settings.sensorCount > 0;
  rebalanceTrees();
  hits.count = 0;
  if (search & SearchFlag.StaticSolids) index.statics.query(bounds, hits);
  if (search & SearchFlag.MovableSolids) index.sleepers.query(bounds, hits);
  if (sensors) index.sensors.query(bounds, hits);
  if (sensors || search & SearchFlag.MovableSolids) {
    refreshAwakeHash();
    index.awake.query(bounds, hits);
  }
  sortList(hits);

  targets.count = 0;
  for (let i = 0; i < hits.count; i++) if (matchesSearch(hits[i], search, layers)) addTarget(targets, hits[i], 0);
  if (index.maps.count && (sensors || search & SearchFlag.StaticSolids))
    findTilesOfMaps(bounds, search, layers, targets);
}

/** For a tile surface, the cell of the child that is nearest to x. For any other part, `NONE`. */
export function cellOfTarget(part: i32, child: i32, x: f32): i32 {
  return world.parts.filter[part].kind === Kind.Tiles ? cellNear(gridOfSurface(part), child, x) : NONE;
}
