/** Whether there is room for a character to change its shape, as when it stands up from a crouch. */

import { Separation } from "../geometry/separation";
import { smaller } from "../math/vector";
import { NONE } from "../memory/table";
import { CharacterFlag } from "../state/characters";
import { world } from "../state/world";
import { Character } from "./character";
import { findDeepestObstacle } from "./depenetration";
import { ObstacleFlag } from "./obstacle";
import { queryObstacles } from "./obstacle-query";

const ANY_BODY = ObstacleFlag.Static | ObstacleFlag.Kinematic | ObstacleFlag.Dynamic | ObstacleFlag.Character;

const scratchSeparation = new Separation();

/** How deep the character is in anything solid. Unless that is 0, it has filled `out`. */
function penetrationDepth(character: Character, out: Separation): f32 {
  queryObstacles(character, character.bounds);
  return findDeepestObstacle(character, ANY_BODY, character.x, character.y, out) === NONE ? 0 : -out.distance;
}

/**
 * Gives the working copy a new shape, a box with a radius round it, with its feet where they were. Returns false where
 * that would be deeper in something than the old shape is.
 */
export function tryResize(character: Character, halfWidth: f32, halfHeight: f32, radius: f32): bool {
  const deepest = scratchSeparation;
  const state = character.state;
  const skinWidth = world.parts.size[character.part].skin;
  const feetY = character.feetY;
  const allowedDepth = penetrationDepth(character, deepest) + character.contactDistance;
  character.radius = radius > 0 ? radius + skinWidth : 0;
  character.halfWidth = halfWidth + radius + skinWidth;
  character.halfHeight = halfHeight + radius + skinWidth;
  character.y = feetY - character.halfHeight;
  character.invalidateObstacles();
  const depth = penetrationDepth(character, deepest);
  if (depth <= allowedDepth) return true;

  // On a slope, wider or squarer feet rest higher up.
  const maxLift: f32 = state.has(CharacterFlag.Grounded)
    ? character.halfWidth * abs(state.groundNormalX / state.groundNormalY)
    : 0;
  if (character.isWalkable(deepest.normalY)) character.y -= smaller(depth / -deepest.normalY, maxLift);
  return penetrationDepth(character, deepest) <= allowedDepth;
}
