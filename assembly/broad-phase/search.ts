import { Kind } from "../geometry/shape";
import { Bounds } from "../math/bounds";
import { sortList } from "../memory/sort";
import { List, NONE } from "../memory/table";
import { mayMeet, NO_LAYER } from "../spatial/layers";
import { world } from "../state/world";
import { cellNear, gridOfSurface } from "../tiles/cells";
import { addTarget, findTiles, SearchFlag, Target } from "../tiles/targets";
import { rebalanceTrees, refreshAwakeHash } from "./proxies";
import { Role, roleOf } from "./roles";

const hits = new List<i32>();

/** Appends the tiles of every map that may touch a box. Maps whose masks all lack `layer` are left out. */
export function findTilesOfMaps(
  bounds: Bounds,
  search: SearchFlag,
  layers: u32,
  targets: List<Target>,
  layer: u32 = NO_LAYER,
): void {
  hits.count = 0;
  world.index.maps.query(bounds, hits, layers, layer);
  sortList(hits);
  for (let i = 0; i < hits.count; i++) findTiles(world.tilemaps.grid[hits[i]], bounds, search, layers, targets);
}

/** The hash leaves out only whole groups. */
function findAwakeParts(bounds: Bounds, search: SearchFlag, layers: u32, layer: u32): void {
  const roles = (search & SearchFlag.MovableSolids ? Role.Solid : 0) | (search & SearchFlag.Sensors ? Role.Sensor : 0);
  let kept = hits.count;
  refreshAwakeHash();
  world.index.awake.query(bounds, hits, layers, layer, roles);
  for (let i = kept; i < hits.count; i++) {
    const filter = world.parts.filter[hits[i]];
    if (roleOf(filter.flags) & roles && mayMeet(filter.layerSet, layers, layer)) hits[kept++] = hits[i];
  }
  hits.count = kept;
}

/**
 * Fills `targets` with what may touch a box and is on one of these layers, in an order that depends on state alone. Given
 * the searcher's own `layer`, it leaves out the parts whose masks lack that, though it may keep such tiles.
 */
export function findTargets(
  bounds: Bounds,
  search: SearchFlag,
  layers: u32,
  targets: List<Target>,
  layer: u32 = NO_LAYER,
): void {
  const index = world.index;
  const sensors = (search & SearchFlag.Sensors) !== 0 && world.settings.sensorCount > 0;
  rebalanceTrees();
  hits.count = 0;
  if (search & SearchFlag.StaticSolids) index.statics.query(bounds, hits, layers, layer);
  if (search & SearchFlag.MovableSolids) index.sleepers.query(bounds, hits, layers, layer);
  if (sensors) index.sensors.query(bounds, hits, layers, layer);
  if (sensors || search & SearchFlag.MovableSolids) findAwakeParts(bounds, search, layers, layer);
  sortList(hits);

  targets.count = 0;
  for (let i = 0; i < hits.count; i++) addTarget(targets, hits[i], 0);
  if (index.maps.count && (sensors || search & SearchFlag.StaticSolids))
    findTilesOfMaps(bounds, search, layers, targets, layer);
}

/** For a tile surface, the cell of the child that is nearest to x. For any other part, `NONE`. */
export function cellOfTarget(part: i32, child: i32, x: f32): i32 {
  return world.parts.filter[part].kind === Kind.Tiles ? cellNear(gridOfSurface(part), child, x) : NONE;
}
