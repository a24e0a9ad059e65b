/**
 * Sorts the awake parts into the groups of the spatial hash, by layer, mask and role. Two groups that cannot meet are
 * never compared. A group for every layer was rejected: where layers do meet, a search across grids costs several times
 * one within a grid. So layers that nothing tells apart share a group, and so do those that meet most of the others.
 */

import { rowOf } from "../math/rows";
import { both, either, ZERO } from "../math/wide";
import { Column } from "../memory/column";
import { List } from "../memory/table";
import { HashItems } from "../spatial/hash";
import { ALL_LAYERS, LayerSet, layerSet, layersOf, masksOf } from "../spatial/layers";
import { HashGroup } from "../spatial/levels";
import { Filter, PartFlag } from "../state/parts";
import { world } from "../state/world";
import { Role, roleOf, rolesCollide } from "./roles";

/** So few parts cost little in any group, even on one spot. */
const FEW_PARTS = 16;
const MOST_GROUPS = 32;
/** The two groups that take any mixture: one for the classes that are small, and one for large ones that meet widely. */
const SMALL_GROUP = 0;
const MIXED_GROUP = 1;
/** 32 layers, 4 roles, and whether a part meets its own layer. */
const KEY_COUNT = 256;

/** The parts that have one key. */
@unmanaged
class PartClass {
  layers: u32;
  masks: u32;
  role: Role;
  count: i32;
  key: i32;
  /** The class that has taken it in, or itself. */
  merged: i32;
  group: i32;

  @inline collidesWith(other: PartClass): bool {
    return (
      rolesCollide(this.role, other.role) && (this.layers & other.masks) !== 0 && (other.layers & this.masks) !== 0
    );
  }
}

const classes = changetype<Column<PartClass>>(memory.data(KEY_COUNT * offsetof<PartClass>(), 16));
/** One more than the key's class. It is all zero between calls. */
const classByKey = changetype<Column<i32>>(memory.data(KEY_COUNT * 4, 16));
const nextRows = changetype<Column<i32>>(memory.data(MOST_GROUPS * 4, 16));

/** Leaves each item's class in `classOf`, and returns how many classes there are. */
function classify(parts: Column<i32>, count: i32, classOf: Column<i32>): i32 {
  const filters = world.parts.filter;
  let classCount = 0;
  for (let i = 0; i < count; i++) {
    const filter = filters[parts[i]];
    const role = roleOf(filter.flags);
    const key = ((<i32>ctz(filter.layer) & 31) << 3) | (ctz(role) << 1) | i32((filter.layer & filter.mask) !== 0);
    if (!classByKey[key]) {
      const fresh = classes[classCount];
      fresh.layers = filter.layer;
      fresh.masks = fresh.count = 0;
      fresh.role = role;
      fresh.key = key;
      fresh.merged = classCount;
      classByKey[key] = ++classCount;
    }
    const index = classByKey[key] - 1;
    classes[index].masks |= filter.mask;
    classes[index].count++;
    classOf[i] = index;
  }
  for (let i = 0; i < classCount; i++) classByKey[classes[i].key] = 0;
  return classCount;
}

/** Merges the classes of one role and mask whose layers every mask takes or leaves together. It leaves their counts 0. */
function mergeAlike(classCount: i32): void {
  for (let i = 0; i < classCount; i++) {
    const kept = classes[i];
    if (!kept.count) continue;
    let alike = ALL_LAYERS;
    for (let j = 0; j < classCount; j++) alike &= classes[j].masks & kept.layers ? classes[j].masks : ~classes[j].masks;
    for (let j = i + 1; j < classCount; j++) {
      const other = classes[j];
      if (!other.count || other.role !== kept.role || other.masks !== kept.masks || !(other.layers & alike)) continue;
      kept.layers |= other.layers;
      kept.count += other.count;
      other.count = 0;
      other.merged = i;
    }
  }
}

/** Whether a group of its own would cost too many searches across grids. Of two groups, the smaller makes them. */
function meetsWidely(own: PartClass, classCount: i32, total: i32): bool {
  let searches = 0;
  for (let i = 0; i < classCount; i++) {
    if (classes[i] !== own && own.collidesWith(classes[i])) searches += min(own.count, classes[i].count);
  }
  return searches > own.count * 2 && searches > total >> 2;
}

function assignGroups(classCount: i32, total: i32, groups: List<HashGroup>): void {
  groups.extend(MIXED_GROUP + 1);
  for (let i = 0; i < classCount; i++) {
    const own = classes[i];
    if (own.merged !== i) own.group = classes[own.merged].group;
    else if (own.count <= FEW_PARTS) own.group = SMALL_GROUP;
    else if (groups.count === MOST_GROUPS || meetsWidely(own, classCount, total)) own.group = MIXED_GROUP;
    else own.group = groups.extend(1);
    const group = groups[own.group];
    group.layerSet |= layerSet(own.layers, own.masks);
    group.roles |= own.role;
    group.count += own.count;
  }
  for (let i = 0; i < classCount; i++) {
    for (let j = 0; j < classCount; j++) {
      if (classes[i].collidesWith(classes[j])) groups[classes[i].group].partners |= 1 << classes[j].group;
    }
  }
}

/** Keeps the order within each group. The items' buckets are scratch until the build. */
function sortByGroup(items: HashItems, classOf: Column<i32>, groups: List<HashGroup>): void {
  for (let i = 0, row = 0; i < groups.count; row += groups[i++].count) nextRows[i] = row;
  const unsorted = items.bucket;
  memory.copy(unsorted.addressOf(0), items.id.addressOf(0), <usize>items.count * sizeof<i32>());
  for (let i = 0, count = items.count; i < count; i++) {
    const group = classes[classOf[i]].group;
    items.id[nextRows[group]] = unsorted[i];
    nextRows[group] += 1;
  }
}

/**
 * Most worlds need one group: their parts are few, or all but a few are dynamic and all have one layer and mask. Returns
 * whether these do, having made it.
 */
function makeOnlyGroup(parts: Column<i32>, count: i32, groups: List<HashGroup>): bool {
  assertLayout<Filter>("layer", "mask", "body", "flags");
  const filters = world.parts.filter;
  let inAny = ZERO;
  let inAll = i32x4.splat(-1);
  let roles = 0;
  let exceptions = 0;
  for (let i = 0; i < count; i++) {
    const filter = filters[parts[i]];
    inAny = either(inAny, rowOf(filter));
    inAll = both(inAll, rowOf(filter));
    if ((filter.flags & (PartFlag.Dynamic | PartFlag.Sensor)) === PartFlag.Dynamic) continue;
    roles |= roleOf(filter.flags);
    if (++exceptions > FEW_PARTS) return false;
  }
  const set = <LayerSet>i64x2.extract_lane(inAny, 0);
  if (count > FEW_PARTS && set !== <LayerSet>i64x2.extract_lane(inAll, 0)) return false;
  const group = groups.next();
  group.layerSet = set;
  group.roles = exceptions < count ? roles | Role.Dynamic : roles;
  group.partners = i32(exceptions < count && (layersOf(set) & masksOf(set)) !== 0);
  group.count = count;
  return true;
}

/** Fills `groups`, and puts the items' ids, which are parts, in their order. */
export function groupParts(items: HashItems, groups: List<HashGroup>): void {
  groups.count = 0;
  if (makeOnlyGroup(items.id, items.count, groups)) return;
  const classOf = items.level;
  const classCount = classify(items.id, items.count, classOf);
  mergeAlike(classCount);
  assignGroups(classCount, items.count, groups);
  sortByGroup(items, classOf, groups);
}
