/** A part's proxy is its padded bounds in the broad phase: in the spatial hash while it is awake, and else in a tree. */

import { Bounds, NO_BOUNDS } from "../math/bounds";
import { equal, laneBits } from "../math/wide";
import { pin } from "../memory/heap";
import { NONE } from "../memory/table";
import { HashItems } from "../spatial/hash";
import { Tree } from "../spatial/tree";
import { BodyFlag } from "../state/bodies";
import { SPECULATIVE_DISTANCE } from "../state/constants";
import { Filter, PartFlag } from "../state/parts";
import { metres, world } from "../state/world";
import { boundsOfGrid } from "../tiles/cells";
import { paddedBounds } from "./placing";

/** Every filed box is this much wider, so that parts whose boxes overlap include all that are near enough for a contact. @inline */
export function filingPadding(): f32 {
  return metres(SPECULATIVE_DISTANCE / 2);
}

/** @inline */
export function isFiled(filter: Filter): bool {
  return (filter.flags & (PartFlag.Active | PartFlag.Hollow)) === PartFlag.Active;
}

function keepInTree(tree: Tree, belongs: bool, id: i32, bounds: Bounds): void {
  if (!belongs) tree.remove(id);
  else if (!tree.has(id) || laneBits(equal(tree.boundsOf(id), bounds)) !== 15) tree.set(id, bounds);
}

/** Puts a part where it now belongs, which may be nowhere. Call it after any change to the part or its body. */
export function refilePart(part: i32): void {
  const index = world.index;
  const filter = world.parts.filter[part];
  const filed = part < world.parts.count && isFiled(filter);
  const awake = filed && world.bodies.slot[filter.body] !== 0;
  const inTree = filed && !awake;
  const bounds = inTree || (awake && index.fresh) ? paddedBounds(part, filingPadding()) : NO_BOUNDS;

  const solid = inTree && !filter.has(PartFlag.Sensor);
  keepInTree(index.statics, solid && filter.has(PartFlag.Static), part, bounds);
  keepInTree(index.sleepers, solid && !filter.has(PartFlag.Static), part, bounds);
  keepInTree(index.sensors, inTree && !solid, part, bounds);

  if (!index.fresh) return;
  index.patched = 1;
  if (!awake) index.awake.remove(part);
  else if (!index.awake.set(part, bounds)) index.fresh = 0;
}

export function refileMap(map: i32): void {
  const grid = world.tilemaps.grid[map];
  const filed = map < world.tilemaps.count && grid.columns > 0 && !world.bodies.has(grid.body, BodyFlag.Disabled);
  keepInTree(world.index.maps, filed, map, filed ? boundsOfGrid(grid) : NO_BOUNDS);
}

export function refileBody(body: i32): void {
  const links = world.bodies.links[body];
  if (links.flags & BodyFlag.Tilemap) refileMap(links.owner);
  else for (let part = links.firstPart; part !== NONE; part = world.parts.chain[part].next) refilePart(part);
}

/** Scratch for building the hash. */
const hashItems = changetype<HashItems>(memory.data(offsetof<HashItems>()));
pin(hashItems, new HashItems());

export function proxyScratchBytes(): usize {
  return hashItems.bytes;
}

export function shedProxyScratch(): void {
  hashItems.shed();
}

function listAwakeParts(): void {
  const links = world.bodies.links;
  const chain = world.parts.chain;
  const filters = world.parts.filter;
  hashItems.count = 0;
  hashItems.reserve(world.parts.count);
  const ids = hashItems.id;
  let count = 0;
  for (let i = 0, awake = world.awake.items, end = world.awake.count; i < end; i++) {
    for (let part = links[awake[i]].firstPart; part !== NONE; part = chain[part].next) {
      ids[count] = part;
      count += i32(isFiled(filters[part]));
    }
  }
  hashItems.count = count;
}

function rebuildAwake(): void {
  listAwakeParts();
  const padding = filingPadding();
  for (let i = 0, count = hashItems.count; i < count; i++) hashItems.bounds[i] = paddedBounds(hashItems.id[i], padding);
  const index = world.index;
  index.fresh = 0;
  index.awake.build(hashItems);
  index.fresh = 1;
  index.patched = 0;
}

export function tidyTrees(): void {
  const index = world.index;
  index.statics.tidy();
  index.sleepers.tidy();
  index.sensors.tidy();
  index.maps.tidy();
}

/** Call before searching the awake parts, or reading where one is placed. */
export function refreshAwake(): void {
  if (!world.index.fresh) rebuildAwake();
}

/** As `refreshAwake`, for when the order of the hash's items will reach the simulation. */
export function refreshAwakeInOrder(): void {
  if (!world.index.fresh || world.index.patched) rebuildAwake();
}
