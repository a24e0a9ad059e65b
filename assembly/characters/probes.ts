/**
 * The actor against one obstacle: how far apart they are, and where a straight path meets it.
 *
 * Nothing catches on a seam, because a path hits only what it would enter by more than a graze, and hits are ranked by
 * when they get that deep: the surface that hides a corner always comes before the corner. The actor then stops where it
 * first touched. Feet may graze twice as deep, which gives a floor the tie with a wall. Keeping a gap round the
 * character was rejected: it would not fit a corridor of its own size.
 */
import { Hull } from "../geometry/hull";
import { separate, separation } from "../geometry/separation";
import { maxX, maxY, minX, minY } from "../math/bounds";
import { dot, Frame, larger, smaller } from "../math/vector";
import { hullOf } from "../queries/placing";
import { world } from "../state/world";
import { actor } from "./actor";
import { Obstacle, Trait } from "./obstacles";

/** Newton's method needs two or three rounds for polygons. The rest are for round shapes that nearly graze. */
const MOST_ROUNDS = 24;
/** A path that closes on a surface more slowly than this runs along it. */
const PARALLEL: f32 = 1e-5;

/** Where a path meets an obstacle. */
@unmanaged
export class Meeting {
  /** To the first touch. It is negative where they overlap already. */
  distance: f32;
  /** To where it is more than a graze. It too is negative where the path starts that deep. */
  rank: f32;
  /** Out of the obstacle. */
  normalX: f32;
  normalY: f32;

  @inline set(distance: f32, rank: f32, normalX: f32, normalY: f32): void {
    this.distance = distance;
    this.rank = rank;
    this.normalX = normalX;
    this.normalY = normalY;
  }
}

/** The result of the last `meets` that was true. */
export const meeting = changetype<Meeting>(memory.data(offsetof<Meeting>(), 16));

/** The obstacle that was last looked at in full, measured from where the actor was put. */
export const obstacleHull = new Hull();
const ownHull = new Hull();
const ownFrame = new Frame();

/** The actor's feet are raised by a graze. */
function placeHulls(obstacle: Obstacle, x: f32, y: f32): void {
  hullOf(obstacle.part, obstacle.child, x, y, obstacleHull);
  obstacleHull.radius += world.parts.size[obstacle.part].skin;
  const radius = actor.radius;
  const raise: f32 = radius > 0 ? 0 : actor.graze * 0.5;
  ownFrame.set(0, -raise, 1, 0);
  ownHull.setBox(ownFrame, larger(actor.halfWidth - radius, 0), larger(actor.halfHeight - radius - raise, 0), radius);
}

/** How much raising the feet adds to a distance along this normal. @inline */
function raiseAlong(normalY: f32): f32 {
  return actor.radius > 0 ? 0 : actor.graze * larger(-normalY, 0);
}

function measureSquare(obstacle: Obstacle, x: f32, y: f32): f32 {
  const bounds = obstacle.bounds;
  const left = minX(bounds) - (x + actor.halfWidth);
  const right = x - actor.halfWidth - maxX(bounds);
  const above = minY(bounds) - (y + actor.halfHeight);
  const below = y - actor.halfHeight - maxY(bounds);
  if (larger(left, right) > larger(above + actor.graze, below)) {
    separation.distance = larger(left, right);
    separation.normalX = left > right ? -1 : 1;
    separation.normalY = 0;
    separation.x = left > right ? minX(bounds) : maxX(bounds);
    separation.y = (larger(minY(bounds), y - actor.halfHeight) + smaller(maxY(bounds), y + actor.halfHeight)) * 0.5;
  } else {
    separation.distance = larger(above, below);
    separation.normalX = 0;
    separation.normalY = above >= below ? -1 : 1;
    separation.x = (larger(minX(bounds), x - actor.halfWidth) + smaller(maxX(bounds), x + actor.halfWidth)) * 0.5;
    separation.y = above >= below ? minY(bounds) : maxY(bounds);
  }
  return separation.distance;
}

/** Fills `separation` for the actor at (x, y), with the normal out of the obstacle, and returns its distance. */
export function measure(obstacle: Obstacle, x: f32, y: f32): f32 {
  if (obstacle.has(Trait.Square)) return measureSquare(obstacle, x, y);
  placeHulls(obstacle, x, y);
  separate(obstacleHull, ownHull);
  separation.x += x;
  separation.y += y;
  separation.distance -= raiseAlong(separation.normalY);
  return separation.distance;
}

/** How far the actor must go along a unit direction to be wholly past an obstacle. */
export function depthAlong(obstacle: Obstacle, x: f32, y: f32): f32 {
  placeHulls(obstacle, actor.x, actor.y);
  return obstacleHull.support(x, y) + ownHull.support(-x, -y) + raiseAlong(y);
}

/** The normal of an obstacle's face that looks most nearly in a direction goes in `separation`. */
export function findFace(obstacle: Obstacle, x: f32, y: f32): void {
  placeHulls(obstacle, actor.x, actor.y);
  const face = obstacleHull.edge(obstacleHull.edgeFacing(x, y));
  separation.normalX = face.normalX;
  separation.normalY = face.normalY;
}

/** Two boxes, one axis at a time. @inline */
function meetsSquare(obstacle: Obstacle, x: f32, y: f32, directionX: f32, directionY: f32, reach: f32): bool {
  const bounds = obstacle.bounds;
  const graze = actor.graze;
  const left = minX(bounds) - (x + actor.halfWidth);
  const right = x - actor.halfWidth - maxX(bounds);
  const above = minY(bounds) - (y + actor.halfHeight);
  const below = y - actor.halfHeight - maxY(bounds);
  const gapX = directionX > 0 ? left : right;
  const gapY = directionY > 0 ? above : below;
  const roomX = gapX + graze;
  const roomY = gapY + (directionY > 0 ? graze * 2 : graze);
  const farX = -((directionX > 0 ? right : left) + graze);
  const farY = -(directionY > 0 ? below + graze : above + graze * 2);
  if (farX <= 0 || farY <= 0) return false;
  if (roomX < 0 && roomY < 0) return meetsFromInside(measureSquare(obstacle, x, y), directionX, directionY);

  const speedX = abs(directionX);
  const speedY = abs(directionY);
  // The two times of entry, and of exit, are compared by cross-multiplying.
  if (roomY < 0 || (roomX >= 0 && roomX * speedY > roomY * speedX)) {
    if (speedX <= PARALLEL || gapX > reach * speedX || roomX * speedY >= farY * speedX) return false;
    meeting.set(gapX / speedX, roomX / speedX, directionX > 0 ? -1 : 1, 0);
  } else {
    if (speedY <= PARALLEL || gapY > reach * speedY || roomY * speedX >= farX * speedY) return false;
    if (roomX >= 0 && speedX === 0) return false;
    meeting.set(gapY / speedY, roomY / speedY, 0, directionY > 0 ? -1 : 1);
  }
  return true;
}

/** What the actor overlaps blocks only a path that goes deeper. */
function meetsFromInside(distance: f32, directionX: f32, directionY: f32): bool {
  const closing = -dot(separation.normalX, separation.normalY, directionX, directionY);
  meeting.set(distance / closing, distance, separation.normalX, separation.normalY);
  return closing > PARALLEL;
}

/** Whether a corner of the obstacle has met the very bottom of the actor's side, once that has gone down by `drop`. @inline */
function isAtToes(drop: f32): bool {
  return separation.normalY === 0 && separation.y - drop > actor.halfHeight - actor.graze * 4;
}

/** Where two slopes join, the grazes leave a notch. The tip beyond it stands for its slope, and is no wall. */
function meetsTip(directionX: f32, directionY: f32): bool {
  const face = obstacleHull.edge(obstacleHull.edgeFacing(separation.normalX * 0.5, -1));
  meeting.set(meeting.distance, meeting.rank + actor.graze, face.normalX, face.normalY);
  return dot(face.normalX, face.normalY, directionX, directionY) < -PARALLEL;
}

/** The distance between convex shapes is a convex function of the travel, so Newton's method never overshoots. */
function meetsHull(obstacle: Obstacle, x: f32, y: f32, directionX: f32, directionY: f32, reach: f32): bool {
  placeHulls(obstacle, x, y);
  let travelled: f32 = 0;
  for (let round = 0; round <= MOST_ROUNDS; round++) {
    const room = separate(obstacleHull, ownHull) + actor.graze;
    const gap = separation.distance - raiseAlong(separation.normalY);
    if (!round && room < 0) return meetsFromInside(gap, directionX, directionY);
    const closing = -dot(separation.normalX, separation.normalY, directionX, directionY);
    if (closing <= PARALLEL || travelled + gap / closing > reach) return false;
    const advance = room / closing;
    if (room <= actor.graze * 0.25 || round === MOST_ROUNDS) {
      meeting.set(travelled + gap / closing, travelled + advance, separation.normalX, separation.normalY);
      return !isAtToes(travelled * directionY) || meetsTip(directionX, directionY);
    }
    travelled += advance;
    ownHull.move(directionX * advance, directionY * advance);
  }
  return false;
}

/** Whether the actor, going from (x, y) in a unit direction, meets an obstacle within `reach`. Fills `meeting`. */
export function meets(obstacle: Obstacle, x: f32, y: f32, directionX: f32, directionY: f32, reach: f32): bool {
  if (obstacle.has(Trait.Square)) return meetsSquare(obstacle, x, y, directionX, directionY, reach);
  return meetsHull(obstacle, x, y, directionX, directionY, reach);
}
