/** Gets the actor out of what it was put in, or what was put on it: a spawn in the floor, a teleport, a new tile. */
import { isDropping } from "../collision/one-way";
import { separation } from "../geometry/separation";
import { boundsAround, overlaps, widened } from "../math/bounds";
import { dot, larger, lengthOf } from "../math/vector";
import { findSolidSide, solidSide } from "../queries/solid-side";
import { CharacterFlag } from "../state/characters";
import { metres, world } from "../state/world";
import { actor } from "./actor";
import { isSolid, lookOver, Obstacle, obstacles, Trait } from "./obstacles";
import { depthAlong, findFace, measure, meeting, meets } from "./probes";
import { sweep } from "./sweep";

const MOST_ROUNDS = 8;
/** In metres, beyond its own size. One that is buried deeper stays there, crushed. */
const FARTHEST_ESCAPE: f32 = 0.5;

/** Whether the actor at (x, y) is deeper in an obstacle than rounding explains. Fills `separation`. @inline */
export function isInside(obstacle: Obstacle, x: f32, y: f32): bool {
  const inner = boundsAround(x, y, actor.halfWidth - actor.graze * 0.5, actor.halfHeight - actor.graze * 0.5);
  return overlaps(obstacle.bounds, inner) && measure(obstacle, x, y) < -actor.graze * 0.5;
}

/** The obstacle with one of these traits that the actor at (x, y) is deepest in, or −1. Fills `separation`. */
export function findDeepest(traits: Trait, x: f32, y: f32): i32 {
  let deepest = -1;
  let least: f32 = 0;
  for (let i = 0; i < obstacles.count; i++) {
    const obstacle = obstacles[i];
    if (!obstacle.has(traits) || obstacle.has(Trait.OneWay) || !isInside(obstacle, x, y)) continue;
    const gap = separation.distance;
    if (gap >= least || !isSolid(obstacle, separation.normalX, separation.normalY, gap)) continue;
    least = gap;
    deepest = i;
  }
  if (deepest >= 0) measure(obstacles[deepest], x, y);
  return deepest;
}

/** The shortest way out that has been found. */
let escapeX: f32 = 0;
let escapeY: f32 = 0;
let shortest: f32 = 0;

function offer(x: f32, y: f32): void {
  if (lengthOf(x, y) >= shortest) return;
  shortest = lengthOf(x, y);
  escapeX = x;
  escapeY = y;
}

/** Leaves each obstacle by its nearest side. That finds the way out of a corner, but two tiles can pass it to and fro. */
function tryNearestSides(): void {
  let x = actor.x;
  let y = actor.y;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    if (findDeepest(Trait.Static, x, y) < 0) {
      offer(x - actor.x, y - actor.y);
      return;
    }
    x -= separation.normalX * separation.distance;
    y -= separation.normalY * separation.distance;
  }
}

/** Goes straight on until it is clear. Where it leaves an obstacle is where a path back from far away meets it. */
function tryDirection(x: f32, y: f32): void {
  const far = shortest;
  for (let distance: f32 = 0; distance < far; ) {
    const deepest = findDeepest(Trait.Static, actor.x + x * distance, actor.y + y * distance);
    if (deepest < 0) {
      offer(x * distance, y * distance);
      return;
    }
    if (!meets(obstacles[deepest], actor.x + x * far, actor.y + y * far, -x, -y, far)) return;
    distance = larger(far - meeting.distance, distance + larger(actor.graze, far / 64));
  }
}

function escape(): bool {
  const limit = larger(actor.halfWidth, actor.halfHeight) * 2 + metres(FARTHEST_ESCAPE);
  lookOver(widened(actor.bounds, limit));
  shortest = limit;
  tryNearestSides();
  if (shortest > actor.touch) {
    tryDirection(0, -1);
    tryDirection(-1, 0);
    tryDirection(1, 0);
    tryDirection(0, 1);
  }
  if (shortest === limit) return false;
  actor.moveTo(actor.x + escapeX, actor.y + escapeY);
  return true;
}

/** Puts the actor on a one-way surface that it is within the margin of, unless it came through that or another. */
function mountLedges(): void {
  const state = actor.state;
  const mayMount = !state.has(CharacterFlag.Passing) && !isDropping(actor.body);
  state.flags &= ~CharacterFlag.Passing;
  for (let i = 0; i < obstacles.count; i++) {
    const obstacle = obstacles[i];
    if (!obstacle.has(Trait.OneWay) || !isInside(obstacle, actor.x, actor.y)) continue;
    findSolidSide(obstacle.part);
    findFace(obstacle, solidSide.x, solidSide.y);
    const x = separation.normalX;
    const y = separation.normalY;
    const depth = depthAlong(obstacle, x, y);
    const isLeaving = dot(actor.velocity.x, actor.velocity.y, solidSide.x, solidSide.y) > 0;
    if (
      mayMount &&
      !isLeaving &&
      depth <= world.parts.facing[obstacle.part].margin &&
      isSolid(obstacle, x, y, -depth)
    ) {
      sweep(x * depth, y * depth);
      return;
    }
    state.flags |= CharacterFlag.Passing;
  }
}

/** Returns false where the actor is buried in what is static. */
export function untangle(): bool {
  lookOver(actor.bounds);
  let traits = 0;
  for (let i = 0; i < obstacles.count; i++) if (isInside(obstacles[i], actor.x, actor.y)) traits |= obstacles[i].traits;
  if (traits & Trait.OneWay) mountLedges();
  else actor.state.flags &= ~CharacterFlag.Passing;
  return !(traits & Trait.Static) || findDeepest(Trait.Static, actor.x, actor.y) < 0 || escape();
}
