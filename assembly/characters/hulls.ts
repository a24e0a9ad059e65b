/**
 * A character and an obstacle as convex hulls, with the character's centre as the origin, which keeps precision far from
 * the world's. A box's feet are raised by the overlap tolerance: see time-of-impact.ts for why.
 */

import { hullOf } from "../broad-phase/placing";
import { Hull } from "../geometry/hull";
import { Frame, larger } from "../math/vector";
import { world } from "../state/world";
import { Character } from "./character";
import { Obstacle } from "./obstacle";

const characterFrame = new Frame();

/** Fills both hulls, for the character at (x, y). */
export function placeHulls(character: Character, obstacle: Obstacle, x: f32, y: f32, own: Hull, other: Hull): void {
  hullOf(obstacle.part, obstacle.child, x, y, other);
  other.radius += world.parts.size[obstacle.part].skin;
  const radius = character.radius;
  const halfRaise: f32 = radius > 0 ? 0 : character.overlapTolerance * 0.5;
  const halfWidth = larger(character.halfWidth - radius, 0);
  const halfHeight = larger(character.halfHeight - radius - halfRaise, 0);
  characterFrame.set(0, -halfRaise, 1, 0);
  own.setBox(characterFrame, halfWidth, halfHeight, radius);
}

/** How much the raised feet add to a distance along a normal that points out of the obstacle. @inline */
export function raisedFeetOffset(character: Character, normalY: f32): f32 {
  return character.radius > 0 ? 0 : character.overlapTolerance * larger(-normalY, 0);
}
