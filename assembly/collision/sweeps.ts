/**
 * Continuous collision. A fast body's path is checked after the solver has moved it, and the body is put back where it
 * first hit; the next step's contact does the rest. Widening contacts by the speed was rejected: it stops bodies in
 * mid-air at corners that they would have missed.
 */

import { hullOf } from "../broad-phase/placing";
import { hasProxy, updateBodyProxies } from "../broad-phase/proxies";
import { cellOfTarget, findTargets } from "../broad-phase/search";
import { Hull } from "../geometry/hull";
import { Separation } from "../geometry/separation";
import { widened } from "../math/bounds";
import { dot, larger, lengthOf, smaller } from "../math/vector";
import { List, NONE } from "../memory/table";
import { BodyFlag, Mark } from "../state/bodies";
import { SLOP } from "../state/constants";
import { PartFlag } from "../state/parts";
import { metres, world } from "../state/world";
import { SearchFlag, Target } from "../tiles/targets";
import { filtersAllow, hasFilter } from "./filters";
import { skipsCollision } from "./jointed";
import { stopsArrival } from "./one-way";
import { NEVER, Path, readPathsAhead } from "./time-of-impact";

/** A path hits only what it enters by this share of the body's half-thickness, so that sliding over a seam is no hit. */
const MIN_HIT_DEPTH: f32 = 0.25;
/** Past this share the body's middle is nearly through, and stopping it would hold it on the wrong side. */
const MAX_HIT_DEPTH: f32 = 0.9;

@unmanaged
class FirstHit {
  time: f32;
  normalX: f32;
  normalY: f32;
  /** How far the body that was hit moved in this step. */
  carryX: f32;
  carryY: f32;
}

const firstHit = new FirstHit();
const path = new Path();
const relativePath = new Path();
const targets = new List<Target>();
const separation = new Separation();
const obstacle = new Hull();

function blocks(part: i32, target: Target, startedClear: bool): bool {
  const own = world.parts.filter[part];
  const other = world.parts.filter[target.part];
  const x = separation.normalX;
  const y = separation.normalY;
  if ((own.flags | other.flags) & PartFlag.OneWay && !startedClear) return false;
  if (!stopsArrival(target.part, own.body, x, y) || !stopsArrival(part, other.body, -x, -y)) return false;
  if (!hasFilter(target.part, part)) return true;
  return filtersAllow(target.part, part, cellOfTarget(target.part, target.child, separation.x + path.endX), x, y, 0);
}

/** The target stands where the step left it, and the path is taken relative to it. */
function sweepAgainst(part: i32, target: Target): void {
  const bodies = world.bodies;
  const other = world.parts.filter[target.part].body;
  const carryX = bodies.frame[other].x - bodies.previous[other].x;
  const carryY = bodies.frame[other].y - bodies.previous[other].y;
  memory.copy(changetype<usize>(relativePath), changetype<usize>(path), offsetof<Path>());
  relativePath.moveX -= carryX;
  relativePath.moveY -= carryY;
  hullOf(target.part, target.child, path.endX, path.endY, obstacle);

  const thickness = bodies.extent[path.body].halfThickness;
  const skins = world.parts.size[part].skin + world.parts.size[target.part].skin;
  const start = relativePath.distanceAt(0, part, obstacle, separation);
  const from = smaller(start, skins);
  const deepest = larger(from - thickness * MIN_HIT_DEPTH, -thickness * MAX_HIT_DEPTH);
  if (start <= deepest || relativePath.timeOfImpact(deepest, part, obstacle, separation) === NEVER) return;

  const time = relativePath.timeOfImpact(larger(from - metres(SLOP / 4), deepest), part, obstacle, separation);
  if (time >= firstHit.time || !blocks(part, target, start > 0)) return;
  firstHit.time = time;
  firstHit.normalX = separation.normalX;
  firstHit.normalY = separation.normalY;
  firstHit.carryX = carryX;
  firstHit.carryY = carryY;
}

function mayHit(part: i32, target: i32): bool {
  const own = world.parts.filter[part];
  const other = world.parts.filter[target];
  if (!own.meets(other) || skipsCollision(own, other)) return false;
  if (!other.has(PartFlag.Static | PartFlag.OneWay) && !world.bodies.has(own.body, BodyFlag.Bullet)) return false;
  // Two fast bullets would each be put back along the other's path.
  return (
    !world.bodies.has(other.body, BodyFlag.Bullet) ||
    travelOf(other.body) <= world.bodies.extent[other.body].halfThickness
  );
}

function travelOf(body: i32): f32 {
  const frame = world.bodies.frame[body];
  return lengthOf(frame.x - world.bodies.previous[body].x, frame.y - world.bodies.previous[body].y);
}

function moveBackToHit(body: i32): void {
  const bodies = world.bodies;
  const lost: f32 = 1 - firstHit.time;
  // Turning one limb back would take it past its joint's limits.
  if (bodies.links[body].firstJoint !== NONE) path.turned = 0;
  const at = path.frameAt(firstHit.time);
  bodies.frame[body].set(
    path.endX + at.x + firstHit.carryX * lost,
    path.endY + at.y + firstHit.carryY * lost,
    at.cos,
    at.sin,
  );
  bodies.motion[body].angle -= path.turned * lost;
  bodies.motion[body].marks |= Mark.Disturbed;
  bodies.previous[body].turned -= path.turned * lost;

  // It gives back the speed of the fall that it did not make, or each bounce would gain height.
  const settings = world.settings;
  const pull =
    dot(settings.gravityX, settings.gravityY, firstHit.normalX, firstHit.normalY) * bodies.tuning[body].gravityScale;
  const approach = dot(bodies.velocity[body].x, bodies.velocity[body].y, firstHit.normalX, firstHit.normalY);
  const gained = smaller(larger(pull * settings.dt * lost, approach), 0);
  if (bodies.inverseMass[body].x > 0) bodies.velocity[body].x -= firstHit.normalX * gained;
  if (bodies.inverseMass[body].y > 0) bodies.velocity[body].y -= firstHit.normalY * gained;
  updateBodyProxies(body);
}

function sweepBody(body: i32, search: SearchFlag, padding: f32): void {
  path.follow(body);
  findTargets(widened(path.bounds, padding), search | SearchFlag.MergedTiles, <u32>-1, targets);
  firstHit.time = NEVER;
  for (let i = 0; i < targets.count; i++) {
    for (let part = world.bodies.links[body].firstPart; part !== NONE; part = world.parts.links[part].next) {
      const filter = world.parts.filter[part];
      if (hasProxy(filter) && !filter.has(PartFlag.Sensor) && mayHit(part, targets[i].part))
        sweepAgainst(part, targets[i]);
    }
  }
  if (firstHit.time !== NEVER) moveBackToHit(body);
}

/** How far any body without these flags has moved. A sweep must look that much wider, for what has crossed its path. */
function farthestTravel(excluded: BodyFlag): f32 {
  let farthest: f32 = 0;
  for (let i = 0; i < world.awake.count; i++) {
    if (!world.bodies.has(world.awake[i], excluded)) farthest = larger(farthest, travelOf(world.awake[i]));
  }
  return farthest;
}

/**
 * A one-way platform is thin, and cannot push back what has gone through it, so it stops every fast body even if it moves.
 * Bullets go last, so that they meet the others where those have ended up.
 */
export function sweepBodies(fast: List<i32>): void {
  if (!fast.count) return;
  const hasPlatforms = world.settings.movingOneWayCount > 0;
  const hasObstacles = hasPlatforms || world.index.statics.count + world.index.maps.count > 0;
  const platformTravel: f32 = hasPlatforms ? farthestTravel(BodyFlag.Dynamic | BodyFlag.Character) : 0;
  let hasBullets = false;
  for (let i = 0; i < fast.count; i++) {
    readPathsAhead(fast, i);
    const body = fast[i];
    if (!world.bodies.has(body, BodyFlag.Dynamic)) continue;
    if (world.bodies.has(body, BodyFlag.Bullet)) hasBullets = true;
    else if (hasObstacles) sweepBody(body, hasPlatforms ? SearchFlag.Solids : SearchFlag.StaticSolids, platformTravel);
  }
  if (!hasBullets) return;

  const padding = farthestTravel(BodyFlag.Bullet);
  for (let i = 0; i < fast.count; i++) {
    const flags = world.bodies.links[fast[i]].flags;
    if (flags & BodyFlag.Dynamic && flags & BodyFlag.Bullet) sweepBody(fast[i], SearchFlag.Solids, padding);
  }
}
