/**
 * Points against tiles and colliders, last in each substep. A point's move is cast against a hull that is a little thinner
 * than the room which the point keeps, so that it passes no floor however thin, and yet catches on no seam. Then it is put
 * out of its deepest overlap. Bodies that move come first, so that the ground has the last word on a point between them.
 */

import { impact, rayHitsHull } from "../geometry/cast";
import { Bounds, overlaps, union, widened } from "../math/bounds";
import { Ray } from "../math/ray";
import { clamp, cross, dot, larger, lengthOf, smaller, turnedX, turnedY } from "../math/vector";
import { NONE } from "../memory/table";
import { isOnSolidSide } from "../queries/solid-side";
import { BodyFlag } from "../state/bodies";
import { PUSH_OUT_SPEED } from "../state/constants";
import { PartFlag } from "../state/parts";
import { SoftFlag } from "../state/soft";
import { metres, world } from "../state/world";
import { befores, footings, mobilities, nudge, pairOf, positions, setPair, shifts, soft, softSubstep } from "./current";
import { partnerOf, pose } from "./partners";
import { boxOf, footingReach, obstacles, Patch, patches, reviewPatch, SoftObstacle } from "./patches";
import { digOut, distanceTo, noteAttachedBodies, outward } from "./surfaces";

/** A point meets at most this many surfaces in a substep. */
const MOST_ROUNDS = 4;
/** Once a point has been put out, an overlap under this share of its room is rounding. */
const SETTLED: f32 = 1e-3;

/** A point's move in this substep, as an obstacle sees it: in the patch's frame, as if the obstacle stood at its end pose. */
@unmanaged
class Trip {
  fromX: f32;
  fromY: f32;
  toX: f32;
  toY: f32;
}

/** The surface that a point must be put out of. */
@unmanaged
class Breach {
  obstacle: i32;
  /** The greatest is dealt with first. A crossing outranks any overlap, and an earlier crossing a later one. */
  rank: f32;
  isCrossing: bool;
  normalX: f32;
  normalY: f32;
  depth: f32;
}

const trip = new Trip();
const breach = new Breach();
const ray = new Ray();
/** The first point of the patch in hand, and the end of the substep, from 0 to 1. */
let origin: i32 = 0;
let time: f32 = 0;
/** A buried point looks for a way out once a step, and otherwise stays where it is. */
let mayDig = false;

/** Sets `trip`. For a body that moves it leaves `pose` at the end of the substep. */
function viewFrom(obstacle: SoftObstacle, point: i32): void {
  const x = positions[point].x - positions[origin].x;
  const y = positions[point].y - positions[origin].y;
  trip.fromX = x + befores[point].x;
  trip.fromY = y + befores[point].y;
  trip.toX = x + shifts[point].x;
  trip.toY = y + shifts[point].y;
  if (obstacle.mover === NONE) return;

  const partner = partnerOf(obstacle.mover);
  const centerX = partner.centerX - positions[origin].x;
  const centerY = partner.centerY - positions[origin].y;
  const fromX = trip.fromX - centerX;
  const toX = trip.toX - centerX;
  partner.poseAt(time - 1 / <f32>soft.substeps);
  trip.fromX = centerX + pose.localX(fromX, trip.fromY - centerY);
  trip.fromY = centerY + pose.localY(fromX, trip.fromY - centerY);
  partner.poseAt(time);
  trip.toX = centerX + pose.localX(toX, trip.toY - centerY);
  trip.toY = centerY + pose.localY(toX, trip.toY - centerY);
}

/** @inline */
function isOneWay(obstacle: SoftObstacle): bool {
  return world.parts.filter[obstacle.part].has(PartFlag.OneWay);
}

/** How far the trip goes into a surface. @inline */
function approachOf(normalX: f32, normalY: f32): f32 {
  return -dot(normalX, normalY, trip.toX - trip.fromX, trip.toY - trip.fromY);
}

/** A one-way surface stops only what comes from outside its solid face. */
function stops(obstacle: SoftObstacle, normalX: f32, normalY: f32, depth: f32): bool {
  if (!isOneWay(obstacle)) return true;
  const earlierDepth = depth - approachOf(normalX, normalY);
  return earlierDepth <= obstacle.room * (1 + SETTLED) && isOnSolidSide(obstacle.part, normalX, normalY);
}

/**
 * A point that has come through a one-way surface overlaps it by its whole radius. Putting it out at once would jerk its
 * links, so in a substep it is lifted only by as much as it presses in.
 */
function offer(index: i32, crossingRank: f32, isCrossing: bool, normalX: f32, normalY: f32, depth: f32): void {
  const push = isOneWay(obstacles[index]) ? smaller(depth, 2 * approachOf(normalX, normalY)) : depth;
  const rank = isCrossing ? crossingRank : push;
  if (isCrossing === breach.isCrossing ? rank <= breach.rank : breach.isCrossing) return;
  if (!stops(obstacles[index], normalX, normalY, depth)) return;
  breach.obstacle = index;
  breach.rank = rank;
  breach.isCrossing = isCrossing;
  breach.normalX = normalX;
  breach.normalY = normalY;
  breach.depth = push;
}

/** Offers the surface that the trip crosses, if there is one. `clearance` is how far outside the hull it starts. */
function castTrip(index: i32, length: f32, clearance: f32): bool {
  const obstacle = obstacles[index];
  const radius = obstacle.radius;
  const skin = smaller(obstacle.room, clearance) / 2;
  ray.aim(trip.fromX, trip.fromY, (trip.toX - trip.fromX) / length, (trip.toY - trip.fromY) / length, length);
  obstacle.radius = radius + skin;
  const hits = rayHitsHull(ray, obstacle);
  obstacle.radius = radius;
  if (!hits) return false;
  const behind = dot(impact.normalX, impact.normalY, impact.x - trip.toX, impact.y - trip.toY);
  offer(index, -impact.distance / length, true, impact.normalX, impact.normalY, behind + obstacle.room - skin);
  return true;
}

function noteFooting(point: i32, obstacle: SoftObstacle, gap: f32): void {
  const footing = footings[point];
  const isStatic = obstacle.mover === NONE;
  footing.normalX = isStatic ? outward.x : turnedX(pose.cos, pose.sin, outward.x, outward.y);
  footing.normalY = isStatic ? outward.y : turnedY(pose.cos, pose.sin, outward.x, outward.y);
  footing.gap = gap;
  footing.friction = frictionOn(obstacle);
  footing.body = world.parts.filter[obstacle.part].body;
  soft.flags |= SoftFlag.Touching;
}

function noteCompany(obstacle: SoftObstacle): void {
  if (obstacle.mover === NONE) return;
  if (world.bodies.has(obstacle.mover, BodyFlag.Dynamic)) soft.flags |= SoftFlag.Bearing;
  if (world.bodies.slot[obstacle.mover]) soft.flags |= SoftFlag.Jostled;
}

/** @inline */
function frictionOn(obstacle: SoftObstacle): f32 {
  return sqrt<f32>(soft.friction * world.parts.material[obstacle.part].friction);
}

/** Offers what one obstacle has against a point. Returns false if the point is buried in it. */
function examine(index: i32, point: i32, path: Bounds): bool {
  const obstacle = obstacles[index];
  if (!overlaps(obstacle.swept, path)) return true;
  viewFrom(obstacle, point);

  const length = lengthOf(trip.toX - trip.fromX, trip.toY - trip.fromY);
  let distance = distanceTo(obstacle, trip.toX, trip.toY);
  if (distance <= length) {
    const clearance = distanceTo(obstacle, trip.fromX, trip.fromY);
    const isGround = obstacle.mover === NONE && !isOneWay(obstacle);
    if (clearance <= 0 && isGround) {
      if (mayDig) digOut(point, obstacle, outward.x, outward.y);
      setPair(shifts[point], pairOf(befores[point]));
      return false;
    }
    if (clearance > 0 && length > 0 && castTrip(index, length, clearance)) return true;
    distance = distanceTo(obstacle, trip.toX, trip.toY);
  }
  const depth = obstacle.room - distance;
  if (-depth < footingReach()) noteCompany(obstacle);
  const reach = footings[point].exists ? footings[point].gap : footingReach();
  if (-depth < reach && stops(obstacle, outward.x, outward.y, depth)) noteFooting(point, obstacle, larger(-depth, 0));
  offer(index, 0, false, outward.x, outward.y, depth);
  return true;
}

/** Moves a point out along the normal, and back along the surface as far as friction can. A dynamic body gets the reaction. */
function resolve(point: i32): void {
  const obstacle = obstacles[breach.obstacle];
  viewFrom(obstacle, point);
  // An overlap that was there before this substep must not turn into speed.
  const earlierDepth = obstacle.room - distanceTo(obstacle, trip.fromX, trip.fromY);
  const mostStale = breach.depth - (isOneWay(obstacle) ? approachOf(breach.normalX, breach.normalY) : 0);
  const stale = clamp(earlierDepth, 0, larger(mostStale, 0));
  const carried = world.parts.material[obstacle.part].surfaceSpeed * softSubstep();
  const slip = cross(breach.normalX, breach.normalY, trip.toX - trip.fromX, trip.toY - trip.fromY) - carried;
  const friction = frictionOn(obstacle);
  outward.x = breach.normalX;
  outward.y = breach.normalY;
  noteFooting(point, obstacle, 0);
  noteCompany(obstacle);
  const normalX = footings[point].normalX;
  const normalY = footings[point].normalY;
  if (obstacle.mover === NONE) {
    const grip = friction * (breach.depth - stale);
    const back = clamp(-slip, -grip, grip);
    nudge(shifts[point], turnedX(normalX, normalY, breach.depth, back), turnedY(normalX, normalY, breach.depth, back));
    nudge(befores[point], normalX * stale, normalY * stale);
    return;
  }

  const partner = partnerOf(obstacle.mover);
  partner.engage();
  const mobility = mobilities[point].x;
  const armX = positions[point].x - partner.centerX + shifts[point].x - pose.x;
  const armY = positions[point].y - partner.centerY + shifts[point].y - pose.y;
  let depth = breach.depth - stale;
  if (isOneWay(obstacle)) {
    nudge(shifts[point], normalX * stale, normalY * stale);
    nudge(befores[point], normalX * stale, normalY * stale);
  } else {
    // The push only tops the point's speed up to the push-out speed, or it would add that much in every substep.
    depth = larger(breach.depth - larger(earlierDepth - metres(PUSH_OUT_SPEED) * softSubstep(), 0), 0);
  }
  const load = depth / (mobility + partner.yieldTo(normalX, normalY, cross(armX, armY, normalX, normalY)));
  const hold = -slip / (mobility + partner.yieldTo(normalY, normalX, dot(armX, armY, normalX, normalY)));
  const back = clamp(hold, -friction * load, friction * load);
  const pushX = turnedX(normalX, normalY, load, back);
  const pushY = turnedY(normalX, normalY, load, back);
  nudge(shifts[point], pushX * mobility, pushY * mobility);
  partner.push(-pushX, -pushY, -cross(armX, armY, pushX, pushY), time);
}

/** Sets `breach` to the worst that is deeper than `least`, and returns whether there is one. */
function findBreach(point: i32, first: i32, end: i32, least: f32): bool {
  const place = boxOf(positions[point]) - boxOf(positions[origin]);
  const path = union(place + boxOf(befores[point]), place + boxOf(shifts[point]));
  breach.obstacle = NONE;
  breach.isCrossing = false;
  breach.rank = least;
  for (let index = first; index < end; index++) if (!examine(index, point, path)) return false;
  return breach.obstacle !== NONE;
}

/** A point that still crosses a surface after all its rounds stays where it was. */
function meetStatics(patch: Patch, point: i32): void {
  for (
    let round = 0;
    findBreach(point, patch.firstStatic, patch.endObstacle, round ? soft.radius * SETTLED : 0);
    round++
  ) {
    if (round === MOST_ROUNDS) {
      if (breach.isCrossing) setPair(shifts[point], pairOf(befores[point]));
      return;
    }
    resolve(point);
  }
}

/** Each body once, and each by its worst part, so that there is no seam inside one. */
function meetMovers(patch: Patch, point: i32): void {
  for (let first = patch.firstObstacle, end = first; first < patch.firstStatic; first = end) {
    while (end < patch.firstStatic && obstacles[end].mover === obstacles[first].mover) end++;
    if (findBreach(point, first, end, 0)) resolve(point);
  }
}

function collidePatch(patch: Patch, substepsLeft: i32): void {
  origin = patch.first;
  reviewPatch(patch, substepsLeft);
  if (patch.firstObstacle < patch.firstStatic) {
    for (let index = patch.firstObstacle; index < patch.firstStatic; index++)
      obstacles[index].swept = widened(obstacles[index].near, partnerOf(obstacles[index].mover).wander);
    for (let point = patch.first; point < patch.end; point++) meetMovers(patch, point);
    reviewPatch(patch, substepsLeft);
  }
  if (patch.firstStatic === patch.endObstacle) return;
  for (let point = patch.first; point < patch.end; point++) meetStatics(patch, point);
}

/** Collides the points of these patches, at the end of a substep. */
export function collidePatches(first: i32, end: i32, substepsLeft: i32): void {
  time = 1 - <f32>(substepsLeft - 1) / <f32>soft.substeps;
  mayDig = substepsLeft === soft.substeps;
  if (soft.has(SoftFlag.Touching)) footings.fill(soft.pointCount, 0);
  soft.flags &= ~SoftFlag.Touching;
  noteAttachedBodies();
  for (let index = first; index < end; index++) collidePatch(patches[index], substepsLeft);
}
