/** Two ways past a corner that has stopped a move: step up, for the feet, and corner correction, for the head. */

import { maxX, minX, minY } from "../math/bounds";
import { larger } from "../math/vector";
import { Character } from "./character";
import { isOnWalkableEdge } from "./ground";
import { Obstacle, ObstacleFlag } from "./obstacle";
import { CastHit, castShape, moveUntilBlocked } from "./shape-cast";

const scratchHit = new CastHit();

/** Sweeps up, across by `x` and down. Where that does not end on a low enough step, it goes back and returns false. */
export function stepUp(character: Character, step: Obstacle, x: f32): bool {
  const hit = scratchHit;
  const contactDistance = character.contactDistance;
  const height = character.tuning.stepHeight;
  const highestY = character.feetY - height;
  if (height <= 0 || (step.has(ObstacleFlag.AxisAligned) && minY(step.bounds) < highestY - contactDistance))
    return false;
  const fromX = character.x;
  const fromY = character.y;
  moveUntilBlocked(character, 0, -height);
  // Less than the overlap tolerance onto the step would find nothing to stand on.
  moveUntilBlocked(character, copysign<f32>(larger(abs(x), contactDistance), x), 0);
  const hasAdvanced = abs(character.x - fromX) > character.overlapTolerance * 2;
  if (hasAdvanced && castShape(character, 0, 1, fromY - character.y + contactDistance, hit)) {
    const drop = larger(hit.distance, 0);
    const stands =
      character.radius === 0 ? character.isWalkable(hit.normalY) : isOnWalkableEdge(character, hit, drop, highestY);
    character.y += drop;
    if (stands) return true;
  }
  character.moveTo(fromX, fromY);
  return false;
}

/** Shifts a jump sideways, where that takes it past the ceiling that it has hit. It never goes against the motion `x`. */
export function correctCorner(character: Character, ceiling: Obstacle, x: f32): void {
  const maxShift = character.tuning.cornerCorrection;
  const toLeft = minX(ceiling.bounds) - (character.x + character.halfWidth);
  const toRight = maxX(ceiling.bounds) - (character.x - character.halfWidth);
  const shift = -toLeft < toRight ? toLeft : toRight;
  if (abs(shift) > maxShift + character.overlapTolerance || shift * x < 0 || maxShift === 0) return;
  const fromX = character.x;
  const headroom = character.contactDistance + character.radius;
  if (moveUntilBlocked(character, shift, 0) || castShape(character, 0, -1, headroom, scratchHit)) character.x = fromX;
}
