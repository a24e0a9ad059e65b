/** Keeps the list of what each sensor overlaps, on the poses that the step ends with. Only what is awake is looked at again. */

import { hullOf, paddedBounds } from "../broad-phase/placing";
import { hasProxy, rebalanceTrees, refreshAwakeHash } from "../broad-phase/proxies";
import { findTargets, findTilesOfMaps } from "../broad-phase/search";
import { Hull } from "../geometry/hull";
import { distanceBetween, Separation } from "../geometry/separation";
import { Kind } from "../geometry/shape";
import { Bounds } from "../math/bounds";
import { copyRecord } from "../math/rows";
import { List, NONE } from "../memory/table";
import { Mark } from "../state/bodies";
import { SLOP } from "../state/constants";
import { ColliderPair } from "../state/contacts";
import { EventKind } from "../state/events";
import { PartFlag } from "../state/parts";
import { metres, world } from "../state/world";
import { cellOfChild } from "../tiles/cells";
import { addTarget, SearchFlag, Target } from "../tiles/targets";
import { addColliderPair, compareColliderPairs, reportChanges, sortColliderPairs } from "./pair-events";
import { NEVER, Path } from "./time-of-impact";

const found = new List<ColliderPair>();
const targets = new List<Target>();
const hits = new List<i32>();
const path = new Path();
const separation = new Separation();
const ownHull = new Hull();
const otherHull = new Hull();

/** Sensor tiles enter and exit cell by cell. */
function noteOverlap(part: i32, target: Target): void {
  const filter = world.parts.filter[target.part];
  const isSensorTile = filter.kind === Kind.Tiles && filter.has(PartFlag.Sensor);
  addColliderPair(found, part, target.part, isSensorTile ? cellOfChild(target.child) : NONE, 0);
}

/** An overlap between two bodies that stand still holds, unless an edit has ruled it out. */
function stillHolds(overlap: ColliderPair): bool {
  const a = world.parts.filter[overlap.first];
  const b = world.parts.filter[overlap.second];
  const shared = a.flags & b.flags;
  if (!(shared & PartFlag.Active) || shared & PartFlag.Static) return false;
  const marks = world.bodies.motion[a.body].marks | world.bodies.motion[b.body].marks;
  return !world.bodies.slot[a.body] && !world.bodies.slot[b.body] && !(marks & Mark.StaleOverlaps);
}

/** A solid looks only for sensors that are not awake, since the awake ones find it. */
function findStillSensors(bounds: Bounds, layers: u32): void {
  hits.count = 0;
  targets.count = 0;
  world.index.sensors.query(bounds, hits);
  for (let i = 0; i < hits.count; i++) addTarget(targets, hits[i], 0);
  if (world.index.maps.count) findTilesOfMaps(bounds, SearchFlag.Sensors, layers, targets);
}

function findOverlapsOf(part: i32, bounds: Bounds): void {
  const filter = world.parts.filter[part];
  if (filter.has(PartFlag.Sensor)) findTargets(bounds, SearchFlag.Solids | SearchFlag.Sensors, filter.mask, targets);
  else findStillSensors(bounds, filter.mask);
  if (!targets.count) return;

  const origin = world.parts.placed[part];
  hullOf(part, 0, origin.x, origin.y, ownHull);
  for (let i = 0; i < targets.count; i++) {
    if (!filter.meets(world.parts.filter[targets[i].part])) continue;
    hullOf(targets[i].part, targets[i].child, origin.x, origin.y, otherHull);
    if (distanceBetween(otherHull, ownHull) < 0) noteOverlap(part, targets[i]);
  }
}

/** What a fast part passed clean through counts as overlapped for this one step. */
function findCrossingsOf(part: i32): void {
  const filter = world.parts.filter[part];
  findTargets(
    path.bounds,
    SearchFlag.Sensors | (filter.has(PartFlag.Sensor) ? SearchFlag.Solids : 0),
    filter.mask,
    targets,
  );
  for (let i = 0; i < targets.count; i++) {
    if (!filter.meets(world.parts.filter[targets[i].part])) continue;
    hullOf(targets[i].part, targets[i].child, path.endX, path.endY, otherHull);
    if (path.distanceAt(0, part, otherHull, separation) < 0) continue;
    if (path.timeOfImpact(-metres(SLOP), part, otherHull, separation) !== NEVER) noteOverlap(part, targets[i]);
  }
}

/** A body that was put to sleep by hand may have been made or moved since the last step. */
function findOverlapsOfNewSleepers(): void {
  for (let i = 0; i < world.switched.count; i++) {
    const body = world.switched[i];
    if (!world.bodies.isAsleep(body)) continue;
    for (let part = world.bodies.links[body].firstPart; part !== NONE; part = world.parts.links[part].next) {
      if (hasProxy(world.parts.filter[part])) findOverlapsOf(part, paddedBounds(part, 0));
    }
  }
}

function findOverlaps(fast: List<i32>): void {
  refreshAwakeHash();
  rebalanceTrees();
  const items = world.index.awake.items;
  for (let row = 0; row < items.count; row++) {
    if (items.minX[row] <= items.maxX[row]) findOverlapsOf(items.id[row], items.boundsAt(row));
  }
  findOverlapsOfNewSleepers();
  for (let i = 0; i < fast.count; i++) {
    path.follow(fast[i]);
    for (let part = world.bodies.links[path.body].firstPart; part !== NONE; part = world.parts.links[part].next) {
      if (hasProxy(world.parts.filter[part])) findCrossingsOf(part);
    }
  }
  for (let i = 0; i < world.overlaps.count; i++) {
    if (stillHolds(world.overlaps[i])) copyRecord(found.next(), world.overlaps[i]);
  }
}

/** `fast` lists the bodies that may have passed clean through something. */
export function updateTriggers(fast: List<i32>): void {
  const overlaps = world.overlaps;
  found.count = 0;
  if (world.settings.sensorCount) findOverlaps(fast);
  sortColliderPairs(found);
  if (found.count) overlaps.reserve(found.count);
  if (world.subscriptions.anywhere) reportChanges(overlaps, found, EventKind.TriggerEnter);

  overlaps.count = 0;
  for (let i = 0; i < found.count; i++) {
    if (!i || compareColliderPairs(found[i - 1], found[i])) copyRecord(overlaps.next(), found[i]);
  }
}
