/** Distance queries between a character and one obstacle. Normals point out of the obstacle. */

import { Hull } from "../geometry/hull";
import { Separation, separate } from "../geometry/separation";
import { Bounds, boundsAround, maxX, maxY, minX, minY, overlaps } from "../math/bounds";
import { larger, smaller } from "../math/vector";
import { Character } from "./character";
import { placeHulls, raisedFeetOffset } from "./hulls";
import { Obstacle, ObstacleFlag } from "./obstacle";

/** The line normal · p = offset, with p measured from the character's centre. */
@unmanaged
export class FacePlane {
  normalX: f32;
  normalY: f32;
  offset: f32;
}

const characterHull = new Hull();
const obstacleHull = new Hull();

/** `measureSeparation` for an axis-aligned obstacle. Within the overlap tolerance, its top wins over its side. */
export function measureAabbSeparation(character: Character, bounds: Bounds, x: f32, y: f32, out: Separation): f32 {
  const halfWidth = character.halfWidth;
  const halfHeight = character.halfHeight;
  const left = minX(bounds) - (x + halfWidth);
  const right = x - halfWidth - maxX(bounds);
  const above = minY(bounds) - (y + halfHeight);
  const below = y - halfHeight - maxY(bounds);
  if (larger(left, right) > larger(above + character.overlapTolerance, below)) {
    out.distance = larger(left, right);
    out.normalX = left > right ? -1 : 1;
    out.normalY = 0;
    out.x = left > right ? minX(bounds) : maxX(bounds);
    out.y = (larger(minY(bounds), y - halfHeight) + smaller(maxY(bounds), y + halfHeight)) * 0.5;
  } else {
    out.distance = larger(above, below);
    out.normalX = 0;
    out.normalY = above >= below ? -1 : 1;
    out.x = (larger(minX(bounds), x - halfWidth) + smaller(maxX(bounds), x + halfWidth)) * 0.5;
    out.y = above >= below ? minY(bounds) : maxY(bounds);
  }
  return out.distance;
}

/** Returns the signed distance, for the character at (x, y). The point in `out` is on the obstacle, in the world. */
export function measureSeparation(character: Character, obstacle: Obstacle, x: f32, y: f32, out: Separation): f32 {
  if (obstacle.has(ObstacleFlag.AxisAligned)) return measureAabbSeparation(character, obstacle.bounds, x, y, out);
  placeHulls(character, obstacle, x, y, characterHull, obstacleHull);
  separate(obstacleHull, characterHull, out);
  out.x += x;
  out.y += y;
  out.distance -= raisedFeetOffset(character, out.normalY);
  return out.distance;
}

/** Whether the character at (x, y) is deeper in an obstacle than rounding explains. If so, it has filled `out`. @inline */
export function penetrates(character: Character, obstacle: Obstacle, x: f32, y: f32, out: Separation): bool {
  const margin: f32 = character.overlapTolerance * 0.5;
  const inner = boundsAround(x, y, character.halfWidth - margin, character.halfHeight - margin);
  return overlaps(obstacle.bounds, inner) && measureSeparation(character, obstacle, x, y, out) < -margin;
}

/** How far the character must go along a unit direction to be wholly past an obstacle. */
export function depthAlong(character: Character, obstacle: Obstacle, x: f32, y: f32): f32 {
  placeHulls(character, obstacle, character.x, character.y, characterHull, obstacleHull);
  return obstacleHull.support(x, y) + characterHull.support(-x, -y) + raisedFeetOffset(character, y);
}

/** The face of an obstacle whose normal is nearest to a direction. */
export function findFacePlane(character: Character, obstacle: Obstacle, x: f32, y: f32, out: FacePlane): void {
  placeHulls(character, obstacle, character.x, character.y, characterHull, obstacleHull);
  const face = obstacleHull.edge(obstacleHull.edgeFacing(x, y));
  out.normalX = face.normalX;
  out.normalY = face.normalY;
  out.offset = obstacleHull.support(face.normalX, face.normalY);
}
