/** Rays and sliding shapes. They walk each structure from near to far, and every hit shortens what is left to walk. */
import { impact, rayHitsCircle, rayHitsHull } from "../geometry/cast";
import { boundsOfAll, closingOnImpact, pieceHitsHull, takeShape } from "../geometry/compound";
import { Hull } from "../geometry/hull";
import { separation } from "../geometry/separation";
import { Kind } from "../geometry/shape";
import { maxX, maxY, minX, minY } from "../math/bounds";
import { Ray } from "../math/ray";
import { smaller } from "../math/vector";
import { Column } from "../memory/column";
import { List } from "../memory/table";
import { walkHash } from "../spatial/hash-walk";
import { FARTHEST } from "../state/constants";
import { world } from "../state/world";
import { walkGrid } from "../tiles/walk";
import { findings, inquiry, noteImpact, openInquiry, placeTarget, slackAtOrigin, targetHull } from "./findings";
import { isInSibling, isOnCoveredEdge } from "./pieces";
import { admits, admitsNormal, mustFace, Sift, sieve } from "./sieve";

/** Longer than any way across a world. */
export const LONGEST_CAST: f32 = FARTHEST * 4;

/** In the world, for the structures; and from the query's origin, for the shapes. */
const path = new Ray();
const ray = new Ray();
const movers = new List<Hull>();
/** Where only distances are wanted, it is enough that a hit shortens the ray. */
let wantsFindings = true;
let hasHit = false;

function keepImpact(part: i32, child: i32): void {
  if (wantsFindings) noteImpact(part, child);
  hasHit = true;
  if (!inquiry.everyCollider) path.reach = ray.reach = impact.distance;
}

/** Whether a ray that meets a piece's face meets the collider there. One that starts on a seam is inside. */
function settleSeam(part: i32, child: i32): bool {
  const atStart = impact.distance * closingOnImpact(ray.directionX, ray.directionY) <= inquiry.slack * 2;
  const mayLeave = sieve.has(Sift.IgnoreStart);
  const before = impact.distance - inquiry.slack * 16;
  if ((atStart || mayLeave) && isInSibling(part, child, ray.directionX * before, ray.directionY * before)) {
    impact.setInside(ray);
    return true;
  }
  if (!isOnCoveredEdge(part, child, !atStart && !mayLeave && !inquiry.everyCollider)) return true;
  // Further on, the covering tile is hit as well. At the start it is being left, so this tile's other edge is the hit.
  if (impact.normalX === 0) impact.setOnRay(ray, impact.distance, -copysign<f32>(1, ray.directionX), 0);
  else impact.setOnRay(ray, impact.distance, 0, -copysign<f32>(1, ray.directionY));
  return atStart;
}

function castRayAt(part: i32, child: i32): void {
  if (!admits(part)) return;
  const kind = world.parts.filter[part].kind;
  if (kind === Kind.Circle) {
    const centre = world.parts.placed[part];
    const radius = world.parts.size[part].radius;
    if (!rayHitsCircle(ray, centre.x - inquiry.x, centre.y - inquiry.y, radius, ray.reach, slackAtOrigin())) return;
  } else {
    placeTarget(part, child);
    if (!rayHitsHull(ray, targetHull, inquiry.slack)) return;
    if (kind >= Kind.Polygon && !impact.inside && !settleSeam(part, child)) return;
  }
  if (impact.inside && (sieve.has(Sift.IgnoreStart) || mustFace(part))) return;
  if (admitsNormal(part, impact.normalX, impact.normalY)) keepImpact(part, child);
}

/** Whether what a shape starts in stops it. A one-way face does within its margin, as it would hold a body. */
function stopsStart(part: i32): bool {
  if (mustFace(part) && -separation.distance > world.parts.facing[part].margin) return false;
  return closingOnImpact(ray.directionX, ray.directionY) > 1e-5 || !(sieve.has(Sift.IgnoreStart) || mustFace(part));
}

function castShapeAt(part: i32, child: i32): void {
  if (!admits(part)) return;
  placeTarget(part, child);
  for (let i = 0; i < movers.count; i++) {
    if (!pieceHitsHull(targetHull, movers[i], ray.directionX, ray.directionY, ray.reach, inquiry.slack)) continue;
    if ((impact.inside && !stopsStart(part)) || !admitsNormal(part, impact.normalX, impact.normalY)) continue;
    const mayPass = !impact.inside || sieve.has(Sift.IgnoreStart);
    if (mayPass && isOnCoveredEdge(part, child, !inquiry.everyCollider)) continue;
    if (impact.inside) {
      impact.normalX = -ray.directionX;
      impact.normalY = -ray.directionY;
    }
    keepImpact(part, child);
  }
}

function castAt(part: i32, child: i32): void {
  if (movers.count) castShapeAt(part, child);
  else castRayAt(part, child);
}

function castAtPart(part: i32): void {
  castAt(part, 0);
}

function castAtMap(map: i32): void {
  walkGrid(world.tilemaps.grid[map], path, castAt);
}

/** Returns how many findings there are. */
function walkWorld(): i32 {
  const index = world.index;
  if (index.maps.count) index.maps.walk(path, castAtMap);
  walkHash(index.awake, path, castAtPart);
  if (index.statics.count) index.statics.walk(path, castAtPart);
  if (index.sleepers.count) index.sleepers.walk(path, castAtPart);
  if (sieve.has(Sift.Sensors)) index.sensors.walk(path, castAtPart);
  return findings.count;
}

function aim(x: f32, y: f32, directionX: f32, directionY: f32, reach: f32): void {
  inquiry.x = x;
  inquiry.y = y;
  path.aim(x, y, directionX, directionY, smaller(reach, LONGEST_CAST));
  ray.directionX = directionX;
  ray.directionY = directionY;
  ray.reach = path.reach;
  ray.x = ray.y = 0;
  wantsFindings = true;
}

/** The direction has length 1. */
export function castRay(x: f32, y: f32, directionX: f32, directionY: f32, reach: f32, everyCollider: bool): i32 {
  openInquiry(x, y, everyCollider);
  movers.count = 0;
  aim(x, y, directionX, directionY, reach);
  return walkWorld();
}

/** As `castRay`, for the input shape. */
export function castShape(x: f32, y: f32, directionX: f32, directionY: f32, reach: f32, everyCollider: bool): i32 {
  openInquiry(x, y, everyCollider);
  takeShape(movers);
  if (!movers.count) return 0;
  aim(x, y, directionX, directionY, reach);
  const bounds = boundsOfAll(movers);
  path.halfWidth = (maxX(bounds) - minX(bounds)) * 0.5;
  path.halfHeight = (maxY(bounds) - minY(bounds)) * 0.5;
  path.x += minX(bounds) + path.halfWidth;
  path.y += minY(bounds) + path.halfHeight;
  return walkWorld();
}

@unmanaged
export class RayInput {
  x: f32;
  y: f32;
  directionX: f32;
  directionY: f32;
  reach: f32;
}

const rayInputs = new List<RayInput>();

export function reserveRays(count: i32): usize {
  rayInputs.reset(count);
  return changetype<usize>(rayInputs.items);
}

/** Casts the reserved rays, whose directions have any length. Their distances replace them, packed at the front. */
export function castRays(): void {
  openInquiry(0, 0, false);
  movers.count = 0;
  const distances = changetype<Column<f32>>(rayInputs.items);
  for (let i = 0; i < rayInputs.count; i++) {
    const input = rayInputs[i];
    const x = <f64>input.directionX;
    const y = <f64>input.directionY;
    const scale = 1 / sqrt<f64>(x * x + y * y);
    aim(input.x, input.y, <f32>(x * scale), <f32>(y * scale), input.reach);
    wantsFindings = hasHit = false;
    walkWorld();
    distances[i] = hasHit ? ray.reach : Infinity;
  }
}
