/** The actor's path against all that is around it. */
import { stopsArrival } from "../collision/one-way";
import { overlaps, swept, widened } from "../math/bounds";
import { copyRecord, rowOf, setRow } from "../math/rows";
import { dot, larger, lengthOf, smaller } from "../math/vector";
import { NONE } from "../memory/table";
import { CharacterFlag } from "../state/characters";
import { SLOP } from "../state/constants";
import { metres } from "../state/world";
import { actor, characterOf } from "./actor";
import { isSolid, lookOver, Obstacle, obstacles, Trait } from "./obstacles";
import { Meeting, meeting, meets } from "./probes";

/** In metres. A long path is taken in legs, so that it looks only at what is near it. */
const LEG: f32 = 4;

/** Where the last `cast` or `sweep` that was true met something, and what. */
export const hit = changetype<Meeting>(memory.data(offsetof<Meeting>(), 16));
export const struck = changetype<Obstacle>(memory.data(offsetof<Obstacle>(), 16));
/** The share of its motion that the last blocked `sweep` did not make. */
export let leftOver: f32 = 0;

/** Whether the actor is being moved by something else. Only what stands its ground blocks it then. */
let isBorne: bool = false;

export function setBorne(borne: bool): void {
  isBorne = borne;
}

/** Platforms have their own turn to push, the solver clears dynamic bodies away, and other riders are about to move too. */
function yields(obstacle: Obstacle): bool {
  if (!obstacle.has(Trait.Character)) return !obstacle.has(Trait.Static);
  const other = characterOf(obstacle.body);
  return obstacle.body === actor.state.carrier || (other.has(CharacterFlag.Unsettled) && other.carrier !== NONE);
}

/** Whether an obstacle stops the actor, which is `gap` from it along a normal that points out of it. */
export function blocks(obstacle: Obstacle, normalX: f32, normalY: f32, gap: f32): bool {
  if (obstacle.has(Trait.OneWay)) {
    if (gap < -3 * actor.graze || !stopsArrival(obstacle.part, actor.body, normalX, normalY)) return false;
  }
  // Characters that were put on one spot walk out of each other.
  if (obstacle.has(Trait.Character) && gap < -larger(metres(SLOP), actor.touch)) return false;
  return isSolid(obstacle, normalX, normalY, gap);
}

/** Looks along a unit direction without moving. Fills `hit` and `struck`. */
export function cast(directionX: f32, directionY: f32, reach: f32): bool {
  const path = swept(actor.bounds, directionX * reach, directionY * reach);
  const near = widened(path, actor.graze);
  lookOver(path);
  let best: f32 = Infinity;
  for (let i = 0; i < obstacles.count; i++) {
    const obstacle = obstacles[i];
    if (!overlaps(obstacle.bounds, near) || (isBorne && yields(obstacle))) continue;
    if (!meets(obstacle, actor.x, actor.y, directionX, directionY, reach) || meeting.rank >= best) continue;
    if (obstacle.has(Trait.OneWay | Trait.Character | Trait.Unasked | Trait.Vetoed)) {
      const gap = -meeting.distance * dot(meeting.normalX, meeting.normalY, directionX, directionY);
      if (!blocks(obstacle, meeting.normalX, meeting.normalY, gap)) continue;
    }
    best = meeting.rank;
    setRow(hit, rowOf(meeting));
    copyRecord(struck, obstacle);
  }
  return best < Infinity;
}

/** Moves the actor by (x, y), or until something is in the way. Returns whether something was. */
export function sweep(x: f32, y: f32): bool {
  const length = lengthOf(x, y);
  if (length < 1e-15) return false;
  const directionX = x / length;
  const directionY = y / length;
  for (let travelled: f32 = 0; travelled < length; ) {
    const leg = smaller(length - travelled, metres(LEG) + travelled * 0.25);
    const isBlocked = cast(directionX, directionY, leg);
    const distance = isBlocked ? larger(hit.distance, 0) : leg;
    actor.moveTo(actor.x + directionX * distance, actor.y + directionY * distance);
    if (isBlocked) {
      leftOver = larger(1 - (travelled + distance) / length, 0);
      return true;
    }
    travelled = leg === length - travelled ? length : travelled + leg;
  }
  return false;
}
