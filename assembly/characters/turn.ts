/** One character's part in a step: its move, and then its settling. */

import { substepTime } from "../constraints/softness";
import { swept, widened } from "../math/bounds";
import { setRow } from "../math/rows";
import { clamp, larger, smaller } from "../math/vector";
import { NONE } from "../memory/table";
import { CharacterFlag, CharacterState } from "../state/characters";
import { FARTHEST } from "../state/constants";
import { world } from "../state/world";
import { actor, putDown, takeUp } from "./actor";
import { findGround, leaveGround } from "./ground";
import { isNearColliders, lookOver, meetsMovables, movables } from "./obstacles";
import { steerPlatformer } from "./platformer";
import { giveWay, noteNewRide, ride } from "./platforms";
import { keepPace, pushBodies, setWish, weighDown } from "./pushing";
import { skim } from "./skim";
import { moveAndSlide, walk } from "./slide";
import { sweep } from "./sweep";
import { holdBack, isTethered, reelIn } from "./tethers";
import { capSpeed, spendDash, steerTopDown } from "./top-down";
import { feelAround } from "./touching";
import { untangle } from "./untangle";

const SIDES = CharacterFlag.OnWall | CharacterFlag.OnCeiling;

/** Gathers what is around a move by (x, y), and frees the actor from any of it that it is in. */
export function lookAhead(x: f32, y: f32): void {
  // One look serves the usual move, with its snap to the ground.
  const most = actor.halfWidth + actor.halfHeight;
  const snap = actor.feel.snapDistance + abs(x) * actor.feel.steepest + actor.touch;
  const drop = actor.state.has(CharacterFlag.Grounded) && y >= 0 ? snap : y;
  lookOver(swept(actor.bounds, clamp(x, -most, most), clamp(drop, -most, most)));
  if (!untangle()) actor.state.flags |= CharacterFlag.Crushed;
}

function arrive(): void {
  const state = actor.state;
  state.flags = (state.flags & ~CharacterFlag.Passing) | CharacterFlag.Placed;
  state.slidX = state.slidY = 0;
  state.crusher = NONE;
  lookAhead(0, 0);
  if (!findGround(actor.touch)) state.sinceGround = Infinity;
}

/** Takes up a character, and forgets what its last move met. After a teleport it finds its ground anew. @inline */
export function beginMove(state: CharacterState): void {
  takeUp(state);
  const frame = world.bodies.frame[state.body];
  state.flags &= ~(SIDES | CharacterFlag.Crushed);
  if (frame.x !== state.lastX || frame.y !== state.lastY || !state.has(CharacterFlag.Placed)) arrive();
}

/** v / (1 + damping × h) in each substep, as the solver has it. @inline */
function damp(): void {
  const damping = world.bodies.tuning[actor.body].linearDamping;
  if (damping === 0) return;
  const retention: f32 = 1 / (1 + damping * substepTime());
  for (let substep = 0; substep < world.settings.substeps; substep++) {
    actor.velocity.x *= retention;
    actor.velocity.y *= retention;
  }
}

/** Applies forces and input. Returns for how long it moves in this step. @inline */
function steer(): f32 {
  const state = actor.state;
  const velocity = actor.velocity;
  const force = world.bodies.force[actor.body];
  let time = world.settings.dt;
  let pull: f32 = 0;
  state.flags &= ~CharacterFlag.Jumped;
  if (force.x !== 0 || force.y !== 0) {
    velocity.x += clamp((force.x / actor.mass) * time, -FARTHEST, FARTHEST);
    pull = clamp((force.y / actor.mass) * time, -FARTHEST, FARTHEST);
  }
  if (state.has(CharacterFlag.Platformer)) steerPlatformer(pull);
  else velocity.y += pull;
  if (state.has(CharacterFlag.TopDown)) time = steerTopDown();
  damp();
  capSpeed(smaller(world.bodies.pace[actor.body].maxSpeed, world.settings.maxSpeed));
  state.put(CharacterFlag.HeldLastStep, state.has(CharacterFlag.Held));
  state.flags &= ~(CharacterFlag.Pressed | CharacterFlag.Taut);
  return time;
}

/** A conveyor takes it along. */
function convey(): void {
  const state = actor.state;
  const speed = world.parts.material[state.ground].surfaceSpeed * -state.groundY;
  if (speed === 0) return;
  state.rideX = speed;
  walk(speed * world.settings.dt);
}

/** A platformer's velocity is relative to its ground. It takes the ground's along when it leaves. @inline */
function takeOff(rideX: f32, rideY: f32): void {
  const state = actor.state;
  const watched = CharacterFlag.Platformer | CharacterFlag.BeganOnGround | CharacterFlag.Grounded;
  if ((state.flags & watched) !== (CharacterFlag.Platformer | CharacterFlag.BeganOnGround)) return;
  actor.velocity.x += rideX;
  if (state.has(CharacterFlag.Jumped)) actor.velocity.y += smaller(rideY, 0);
}

/** @inline */
function endStep(): void {
  const state = actor.state;
  const velocity = actor.velocity;
  const landed = state.has(CharacterFlag.Grounded) && !state.has(CharacterFlag.BeganOnGround);
  state.put(CharacterFlag.Landed, landed);
  // It gives back what it took along.
  if (landed && state.has(CharacterFlag.Platformer))
    velocity.x -= clamp(state.rideX, smaller(velocity.x, 0), larger(velocity.x, 0));
  state.lastVelocityY = velocity.y;
}

/** The move in full, where `skim` has given up. */
function travel(x: f32, y: f32, rideX: f32): void {
  const wasGrounded = actor.state.has(CharacterFlag.Grounded);
  lookAhead(x, y);
  setWish(actor.velocity.x, actor.velocity.y);
  moveAndSlide(x, y);
  if (actor.state.has(CharacterFlag.Grounded)) convey();
  else if (wasGrounded) takeOff(rideX, 0);
  weighDown();
}

export function move(state: CharacterState): void {
  const sides = state.flags & SIDES;
  beginMove(state);
  const velocity = actor.velocity;
  const frame = world.bodies.frame[state.body];
  setRow(world.bodies.previous[state.body], f32x4(frame.x - state.slidX, frame.y - state.slidY, 0, 0));
  // What `moveAndSlide` ran into holds through the step that follows it.
  if (state.slidX !== 0 || state.slidY !== 0) state.flags |= sides;
  state.put(CharacterFlag.BeganOnGround, state.has(CharacterFlag.Grounded));
  const rideX = state.rideX;
  const time = steer();
  if (isTethered()) holdBack();
  if (velocity.y < 0) leaveGround();
  takeOff(rideX, state.rideY);
  state.slidX = state.slidY = state.owedX = state.owedY = state.rideX = state.rideY = 0;

  const hasSkimmed = skim(velocity.x * time, velocity.y * time);
  if (hasSkimmed) state.flags &= ~CharacterFlag.Passing;
  else travel(velocity.x * time, velocity.y * time, rideX);
  if (state.dashLeft > 0) spendDash();
  if (meetsMovables() || isTethered()) {
    pushBodies();
    state.flags |= CharacterFlag.Unsettled;
    state.put(CharacterFlag.Skimmed, hasSkimmed);
  } else {
    if (!hasSkimmed) feelAround(true);
    endStep();
  }
  movables.drift = larger(movables.drift, putDown());
}

/** `reach` is the farthest that any kinematic body has gone. */
export function settle(state: CharacterState, reach: f32): void {
  takeUp(state);
  if (
    state.has(CharacterFlag.Skimmed) &&
    !isTethered() &&
    !isNearColliders(widened(actor.bounds, reach + actor.touch))
  ) {
    endStep();
    return;
  }
  const carrier = state.carrier;
  const lift: f32 = carrier === NONE ? 0 : ride();
  const isScooped = giveWay(reach);
  sweep(state.owedX, state.owedY);
  keepPace();
  if (isTethered()) reelIn();
  if (state.has(CharacterFlag.Grounded) || isScooped || actor.velocity.y >= 0) {
    const snap = state.has(CharacterFlag.Grounded) ? actor.feel.snapDistance + lift * 2 : 0;
    if (findGround(snap + actor.touch)) actor.velocity.y = 0;
  }
  if (state.carrier !== carrier && state.carrier !== NONE) noteNewRide();
  feelAround(true);
  endStep();
  movables.drift = larger(movables.drift, putDown());
}
