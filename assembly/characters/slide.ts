/**
 * Three ways to move and slide. Walking follows the ground and keeps its pace along x. Flying is the same character in the
 * air. Gliding knows no up or down. Each takes from the velocity what it takes from the motion.
 */
import { maxX, minX, minY } from "../math/bounds";
import { clamp, dot, larger, smaller } from "../math/vector";
import { CharacterFlag } from "../state/characters";
import { actor, speedOverGround } from "./actor";
import { findGround, footing, isPerched, isUpright, leaveGround } from "./ground";
import { Trait } from "./obstacles";
import { noteShove } from "./pushing";
import { cast, hit, leftOver, struck, sweep } from "./sweep";
import { noteHit } from "./touching";

/** How many surfaces one move may slide along. */
const MOST_SLIDES = 6;
const MOST_STRIDES: f32 = 64;

/** Notes the last hit, and takes away the velocity that goes into it along a unit normal. (x, y) is the motion left. */
function bump(normalX: f32, normalY: f32, x: f32, y: f32): void {
  const velocity = actor.velocity;
  let excess = -dot(velocity.x, velocity.y, normalX, normalY);
  if (struck.has(Trait.Dynamic)) {
    noteShove(normalX, normalY, -dot(x, y, normalX, normalY));
    excess = 0;
  } else if (!struck.has(Trait.Static)) {
    // It keeps pace with what is moving away.
    excess -= larger(-speedOverGround(struck.body, actor.x, actor.y, normalX, normalY), 0);
  }
  noteHit(struck, hit.normalX, hit.normalY, excess);
  velocity.x += normalX * larger(excess, 0);
  velocity.y += normalY * larger(excess, 0);
}

export function glide(x: f32, y: f32): void {
  const wishX = x;
  const wishY = y;
  for (let slide = 0; slide < MOST_SLIDES && sweep(x, y); slide++) {
    x *= leftOver;
    y *= leftOver;
    bump(hit.normalX, hit.normalY, x, y);
    const into = dot(x, y, hit.normalX, hit.normalY);
    x -= hit.normalX * into;
    y -= hit.normalY * into;
    // It is in a corner, which would turn it back.
    if (dot(x, y, wishX, wishY) <= 0) return;
  }
}

/** Up, across and down. It goes back where that does not end on a step that is low enough. */
function stepUp(x: f32): bool {
  const height = actor.feel.stepHeight;
  const highest = actor.feet - height;
  if (height <= 0 || (struck.has(Trait.Square) && minY(struck.bounds) < highest - actor.touch)) return false;
  const fromX = actor.x;
  const fromY = actor.y;
  sweep(0, -height);
  // Less than a graze onto the step would find nothing to stand on.
  sweep(copysign<f32>(larger(abs(x), actor.touch), x), 0);
  if (abs(actor.x - fromX) > actor.graze * 2 && cast(0, 1, fromY - actor.y + actor.touch)) {
    const drop = larger(hit.distance, 0);
    const stands = isPerched(drop, highest) || (actor.radius === 0 && actor.isWalkable(hit.normalY));
    actor.y += drop;
    if (stands) return true;
  }
  actor.moveTo(fromX, fromY);
  return false;
}

/** Returns false where a wall has stopped it. */
function stride(x: f32): bool {
  const state = actor.state;
  let y: f32 = state.has(CharacterFlag.Grounded) ? (-x * state.groundX) / state.groundY : 0;
  for (let slide = 0; slide < MOST_SLIDES && sweep(x, y); slide++) {
    x *= leftOver;
    if (actor.isWalkable(hit.normalY)) {
      noteHit(struck, hit.normalX, hit.normalY, 0);
      y = (-x * hit.normalX) / hit.normalY;
    } else if (y < 0 && hit.normalY > 0 && !slide) {
      // It may have overshot a crest, under a low ceiling.
      y = 0;
    } else {
      const side = copysign<f32>(1, x);
      const wasDown = y > 0;
      if (stepUp(x)) return true;
      // The attempt has cast elsewhere.
      if (cast(side, 0, actor.touch * 4)) bump(-side, 0, x, 0);
      else if (wasDown) sweep(x, 0);
      return false;
    }
  }
  return true;
}

/** In strides of half its width, each set down on the ground, so that it keeps to a crest at any speed. */
export function walk(x: f32): bool {
  const strides = clamp(ceil<f32>(abs(x) / actor.halfWidth), 1, MOST_STRIDES);
  const length = x / strides;
  const snap = actor.feel.snapDistance + abs(length) * actor.feel.steepest + actor.touch;
  for (let left = strides; left > 0; left--) {
    const from = actor.y;
    if (!stride(length)) left = 0;
    findGround(snap + larger(from - actor.y, 0));
  }
  return actor.state.has(CharacterFlag.Grounded);
}

/** Shifts a jump sideways, where that takes it past the ceiling that it has hit. It never goes against the motion. */
function roundCorner(x: f32): bool {
  const toLeft = minX(struck.bounds) - (actor.x + actor.halfWidth);
  const toRight = maxX(struck.bounds) - (actor.x - actor.halfWidth);
  const shift = -toLeft < toRight ? toLeft : toRight;
  if (abs(shift) > actor.feel.cornerCorrection + actor.graze || shift * x < 0 || actor.feel.cornerCorrection === 0)
    return false;
  const from = actor.x;
  if (!sweep(shift, 0) && !cast(0, -1, actor.touch + actor.radius)) return true;
  actor.x = from;
  return false;
}

function land(x: f32): void {
  noteHit(struck, hit.normalX, hit.normalY, actor.velocity.y);
  actor.velocity.y = smaller(actor.velocity.y, 0);
  walk(x);
}

function fly(x: f32, y: f32): void {
  const isFalling = y >= 0;
  let mayRound = !isFalling;
  leaveGround();
  for (let slide = 0; slide < MOST_SLIDES && sweep(x, y); slide++) {
    const normalX = hit.normalX;
    const normalY = hit.normalY;
    x *= leftOver;
    y *= leftOver;
    if (isFalling && (actor.isWalkable(normalY) || isPerched(0, actor.feet - actor.feel.stepHeight))) {
      land(x);
      return;
    }
    if (actor.isWalkable(normalY)) {
      noteHit(struck, normalX, normalY, 0);
      y = (-x * normalX) / normalY;
      continue;
    }
    if (normalY > 0 && mayRound) {
      // Whether or not it has worked, the next sweep finds what is in the way now.
      roundCorner(x);
      mayRound = false;
      continue;
    }
    if (normalY > 0) {
      bump(normalX, normalY, x, y);
    } else {
      // Pressing into a wall or a steep slope neither climbs it nor slows a fall.
      bump(copysign<f32>(1, normalX), 0, x, y);
      if (x * normalX < 0) x = y < 0 ? (-y * normalY) / normalX : 0;
    }
    const into = smaller(dot(x, y, normalX, normalY), 0);
    x -= normalX * into;
    y -= normalY * into;
  }
  if (isFalling) findGround(actor.touch);
}

/** Moves the actor by (x, y), in whichever way suits it, and finds its ground. */
export function moveAndSlide(x: f32, y: f32): void {
  const state = actor.state;
  if (!isUpright() || (actor.feel.maxSlope === 0 && !state.has(CharacterFlag.Platformer))) {
    glide(x, y);
    findGround(actor.touch);
  } else if (y < 0 || !state.has(CharacterFlag.Grounded)) {
    fly(x, y);
  } else if (!walk(x)) {
    fly(0, y);
  } else if (y > 0) {
    noteHit(footing, state.groundX, state.groundY, actor.velocity.y);
  }
  if (state.has(CharacterFlag.Grounded)) actor.velocity.y = smaller(actor.velocity.y, 0);
}

/**
 * Something else moves the actor by (x, y). A surface at a slant turns it aside without slowing it along that direction, as
 * a wedge would. Its own velocity stays.
 */
export function bear(x: f32, y: f32): void {
  const wishX = x;
  const wishY = y;
  for (let slide = 0; slide < MOST_SLIDES && sweep(x, y); slide++) {
    const along = dot(-hit.normalY, hit.normalX, wishX, wishY);
    const squared = dot(wishX, wishY, wishX, wishY);
    // Nearly head on, keeping its progress would shoot it sideways.
    const length =
      along * along > squared * 0.2
        ? (dot(x, y, wishX, wishY) * leftOver) / along
        : dot(-hit.normalY, hit.normalX, x, y) * leftOver;
    x = -hit.normalY * length;
    y = hit.normalX * length;
  }
}
