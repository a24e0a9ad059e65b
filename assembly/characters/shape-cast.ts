/** A character's straight path against all that is around it. A cast only looks, and a sweep moves it too. */

import { overlaps, swept, widened } from "../math/bounds";
import { copyRecord } from "../math/rows";
import { dot, larger, lengthOf, smaller } from "../math/vector";
import { metres } from "../state/world";
import { Blockers, blocks, isStationary } from "./blocking";
import { Character } from "./character";
import { Obstacle, ObstacleFlag } from "./obstacle";
import { queryObstacles } from "./obstacle-query";
import { findImpact, TimeOfImpact } from "./time-of-impact";

/** In metres. A long sweep is cast in segments, so that each queries only what is near it. */
const SEGMENT_LENGTH: f32 = 4;

/** The first impact on a path. A cast or a sweep that hits nothing leaves it as it was. */
@unmanaged
export class CastHit extends TimeOfImpact {
  /** A copy, so it outlasts the next query. */
  obstacle: Obstacle = new Obstacle();
  /** For a sweep: the fraction of its motion that it did not make. */
  remaining: f32 = 0;
}

const candidate = new TimeOfImpact();
const discardedHit = new CastHit();

/** Whether something blocks the character within `maxDistance` along a unit direction. */
export function castShape(
  character: Character,
  directionX: f32,
  directionY: f32,
  maxDistance: f32,
  out: CastHit,
  blockers: Blockers = Blockers.All,
): bool {
  const path = swept(character.bounds, directionX * maxDistance, directionY * maxDistance);
  const paddedPath = widened(path, character.overlapTolerance);
  queryObstacles(character, path);
  const obstacles = character.obstacles;
  const impact = candidate;
  let earliest: f32 = Infinity;
  for (let i = 0; i < obstacles.count; i++) {
    const obstacle = obstacles[i];
    if (!overlaps(obstacle.bounds, paddedPath)) continue;
    if (blockers === Blockers.Stationary && !isStationary(character, obstacle)) continue;
    if (!findImpact(character, obstacle, character.x, character.y, directionX, directionY, maxDistance, impact))
      continue;
    if (impact.overlapDistance >= earliest) continue;
    if (obstacle.has(ObstacleFlag.Conditional)) {
      const gap = -impact.distance * dot(impact.normalX, impact.normalY, directionX, directionY);
      if (!blocks(character, obstacle, impact.normalX, impact.normalY, gap)) continue;
    }
    earliest = impact.overlapDistance;
    out.set(impact.distance, earliest, impact.normalX, impact.normalY);
    copyRecord(out.obstacle, obstacle);
  }
  return earliest < Infinity;
}

/** Moves the character by (x, y), or until something blocks it. Returns whether something did. */
export function sweepCharacter(
  character: Character,
  x: f32,
  y: f32,
  out: CastHit,
  blockers: Blockers = Blockers.All,
): bool {
  const length = lengthOf(x, y);
  if (length < 1e-15) return false;
  const directionX = x / length;
  const directionY = y / length;
  for (let travelled: f32 = 0; travelled < length; ) {
    const segment = smaller(length - travelled, metres(SEGMENT_LENGTH) + travelled * 0.25);
    const isBlocked = castShape(character, directionX, directionY, segment, out, blockers);
    const distance = isBlocked ? larger(out.distance, 0) : segment;
    character.moveTo(character.x + directionX * distance, character.y + directionY * distance);
    if (isBlocked) {
      out.remaining = larger(1 - (travelled + distance) / length, 0);
      return true;
    }
    travelled = segment === length - travelled ? length : travelled + segment;
  }
  return false;
}

/** `sweepCharacter`, for a caller that has no use for the hit. @inline */
export function moveUntilBlocked(character: Character, x: f32, y: f32): bool {
  return sweepCharacter(character, x, y, discardedHit);
}
