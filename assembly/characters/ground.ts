/** What the actor stands on. */
import { separation } from "../geometry/separation";
import { copyRecord } from "../math/rows";
import { NONE } from "../memory/table";
import { CharacterFlag } from "../state/characters";
import { world } from "../state/world";
import { actor, movableBodyOf } from "./actor";
import { Obstacle } from "./obstacles";
import { findFace, measure, obstacleHull } from "./probes";
import { cast, hit, struck } from "./sweep";

/** What the last `findGround` that was true found. */
export const footing = changetype<Obstacle>(memory.data(offsetof<Obstacle>(), 16));

/** Whether it has any use for floors. Without, everything is a wall to slide along. @inline */
export function isUpright(): bool {
  return !actor.state.has(CharacterFlag.TopDown);
}

export function leaveGround(): void {
  actor.state.flags &= ~CharacterFlag.Grounded;
  actor.state.ground = actor.state.carrier = NONE;
}

function standOn(normalX: f32, normalY: f32): void {
  const state = actor.state;
  state.flags |= CharacterFlag.Grounded;
  state.ground = world.parts.chain[struck.part].leader;
  state.carrier = movableBodyOf(struck.part);
  state.groundX = normalX;
  state.groundY = normalY;
  copyRecord(footing, struck);
}

/**
 * Whether round feet, `drop` lower, rest on the edge of a walkable face that is no higher than `highest`. The normal there is
 * steep, yet they must stand on it to climb a step.
 */
export function isPerched(drop: f32, highest: f32): bool {
  if (actor.radius === 0 || hit.normalY >= 0) return false;
  measure(struck, actor.x, actor.y + drop);
  const x = separation.x - actor.x;
  const y = separation.y - actor.y;
  if (separation.y < highest - actor.touch) return false;
  findFace(struck, 0, -1);
  const top = obstacleHull.support(separation.normalX, separation.normalY);
  return actor.isWalkable(separation.normalY) && x * separation.normalX + y * separation.normalY >= top - actor.touch;
}

/** Whether the steep surface that it rests against leads straight down into another. */
function isWedged(): bool {
  const side = copysign<f32>(1, hit.normalX);
  return cast(-hit.normalY * side, hit.normalX * side, actor.touch) && hit.normalX * side <= 0;
}

/** Sets the actor down on ground that is within `reach` below it, or else leaves it in the air. */
export function findGround(reach: f32): bool {
  if (isUpright() && cast(0, 1, reach)) {
    // A deeper overlap is not rounding, and lifting it here could put its head in a ceiling.
    const drop: f32 = hit.rank < 0 ? 0 : hit.distance;
    if (actor.isWalkable(hit.normalY)) {
      actor.y += drop;
      standOn(hit.normalX, hit.normalY);
      return true;
    }
    const perches = isPerched(drop, actor.feet + drop - actor.feel.stepHeight);
    if (perches) actor.y += drop;
    if (perches || (drop <= actor.touch && isWedged())) {
      standOn(0, -1);
      return true;
    }
  }
  leaveGround();
  return false;
}
