/**
 * Characters move by sweeping, outside the solver. Each moves first through the world as it stands. Once the solver has
 * moved the other bodies, those that are near any are carried, pushed and set down again.
 */
import { fastBodies } from "../collision/paths";
import { swept } from "../math/bounds";
import { clamp, larger, smaller } from "../math/vector";
import { List, NONE } from "../memory/table";
import { BodyFlag } from "../state/bodies";
import { CharacterFlag, CharacterState } from "../state/characters";
import { FARTHEST, FAST_SHARE } from "../state/constants";
import { world } from "../state/world";
import { actor, characterOf, putDown, takeUp } from "./actor";
import { findGround, leaveGround } from "./ground";
import { findMovableLayers, lookOver, meetsMovables, movables } from "./obstacles";
import { steerPlatformer } from "./platformer";
import { farthestShift, giveWay, ride } from "./platforms";
import { keepPace, pushBodies, setWish, weighDown } from "./pushing";
import { moveAndSlide, walk } from "./slide";
import { sweep } from "./sweep";
import { holdBack, isTethered, publishTensions, reelIn, tensions } from "./tethers";
import { capSpeed, spendDash, steerTopDown } from "./top-down";
import { feelAround, publishReports, reports } from "./touching";
import { untangle } from "./untangle";

const SIDES = CharacterFlag.OnWall | CharacterFlag.OnCeiling;

/** Looks at where the actor is, before it moves by about (x, y). */
export function getBearings(x: f32, y: f32): void {
  const state = actor.state;
  const frame = world.bodies.frame[actor.body];
  const wasTeleported = frame.x !== state.lastX || frame.y !== state.lastY || !state.has(CharacterFlag.Placed);
  state.flags = (state.flags & ~SIDES) | CharacterFlag.Placed;
  if (wasTeleported) {
    state.flags &= ~CharacterFlag.Passing;
    state.slidX = state.slidY = 0;
    state.crusher = NONE;
  }
  // One look serves the usual move, with its snap to the ground.
  const most = actor.halfWidth + actor.halfHeight;
  const reach = smaller(abs(x), most);
  const drop = actor.feel.snapDistance + reach * actor.feel.steepest + actor.touch;
  const bounds = swept(actor.bounds, copysign<f32>(reach, x), clamp(y, -most, most));
  lookOver(state.has(CharacterFlag.Grounded) ? swept(bounds, 0, smaller(drop, most)) : bounds);
  state.put(CharacterFlag.Crushed, !untangle());
  if (!wasTeleported) return;
  if (!findGround(actor.touch)) state.sinceGround = Infinity;
}

/** Applies forces and input. Returns for how long it moves in this step. */
function steer(): f32 {
  const state = actor.state;
  const velocity = actor.velocity;
  const force = world.bodies.force[actor.body];
  let time = world.settings.dt;
  let pull: f32 = 0;
  if (force.x !== 0 || force.y !== 0) {
    velocity.x += clamp((force.x / actor.mass) * time, -FARTHEST, FARTHEST);
    pull = clamp((force.y / actor.mass) * time, -FARTHEST, FARTHEST);
  }
  if (state.has(CharacterFlag.Platformer)) steerPlatformer(pull);
  else velocity.y += pull;
  if (state.has(CharacterFlag.TopDown)) time = steerTopDown();
  capSpeed(smaller(world.bodies.pace[actor.body].maxSpeed, world.settings.maxSpeed));
  state.put(CharacterFlag.HeldLastStep, state.has(CharacterFlag.Held));
  state.flags &= ~CharacterFlag.Pressed;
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

/** A platformer's velocity is relative to its ground. It takes the ground's along when it leaves, and gives it back on landing. */
function changeFooting(rideX: f32, rideY: f32): void {
  const state = actor.state;
  const velocity = actor.velocity;
  if (
    state.has(CharacterFlag.Platformer) &&
    state.has(CharacterFlag.BeganOnGround) &&
    !state.has(CharacterFlag.Grounded)
  ) {
    velocity.x += rideX;
    if (state.has(CharacterFlag.Jumped)) velocity.y += smaller(rideY, 0);
  }
}

function finish(): void {
  const state = actor.state;
  const velocity = actor.velocity;
  const landed = state.has(CharacterFlag.Grounded) && !state.has(CharacterFlag.BeganOnGround);
  state.put(CharacterFlag.Landed, landed);
  if (landed && state.has(CharacterFlag.Platformer))
    velocity.x -= clamp(state.rideX, smaller(velocity.x, 0), larger(velocity.x, 0));
  state.lastVelocityY = velocity.y;
  state.owedX = state.owedY = 0;
  feelAround(true);
}

function move(state: CharacterState): void {
  const dt = world.settings.dt;
  takeUp(state);
  const velocity = actor.velocity;
  const frame = world.bodies.frame[actor.body];
  const previous = world.bodies.previous[actor.body];
  const sides = state.flags & SIDES;
  getBearings(
    larger(abs(velocity.x), actor.feel.moveSpeed) * dt * copysign<f32>(1, state.moveX !== 0 ? state.moveX : velocity.x),
    velocity.y * dt,
  );
  previous.x = frame.x - state.slidX;
  previous.y = frame.y - state.slidY;
  // What `moveAndSlide` ran into holds through the step that follows it.
  if (state.slidX !== 0 || state.slidY !== 0) state.flags |= sides;
  state.slidX = state.slidY = state.owedX = state.owedY = 0;
  state.put(CharacterFlag.BeganOnGround, state.has(CharacterFlag.Grounded));
  state.flags &= ~CharacterFlag.Jumped;

  const time = steer();
  state.flags &= ~CharacterFlag.Taut;
  if (isTethered()) holdBack();
  const rideX = state.rideX;
  const rideY = state.rideY;
  state.rideX = state.rideY = 0;
  if (velocity.y < 0) leaveGround();
  const leftAlready = !state.has(CharacterFlag.Grounded);
  if (leftAlready) changeFooting(rideX, rideY);
  setWish(velocity.x, velocity.y);
  moveAndSlide(velocity.x * time, velocity.y * time);
  if (state.has(CharacterFlag.Grounded)) convey();
  if (!leftAlready) changeFooting(rideX, rideY);
  spendDash();

  if (meetsMovables() || isTethered()) {
    weighDown();
    pushBodies();
    state.flags |= CharacterFlag.Unsettled;
  } else {
    finish();
  }
  movables.drift = larger(movables.drift, putDown());
}

/** @inline */
function isActive(state: CharacterState): bool {
  return state.has(CharacterFlag.Alive) && world.bodies.slot[state.body] !== 0;
}

/** @inline */
function endPass(): void {
  if (movables.drift > 0) world.index.fresh = 0;
  movables.drift = 0;
}

/** Before pairs are found. */
export function moveCharacters(): void {
  reports.count = tensions.count = 0;
  findMovableLayers();
  for (let row = 0; row < world.characters.count; row++) {
    const state = world.characters.state[row];
    if (isActive(state)) move(state);
  }
  endPass();
}

function settle(state: CharacterState, reach: f32): void {
  takeUp(state);
  const lift: f32 = state.carrier === NONE ? 0 : ride();
  const isScooped = giveWay(reach);
  sweep(state.owedX, state.owedY);
  keepPace();
  if (isTethered()) reelIn();
  if (state.has(CharacterFlag.Grounded) || isScooped || actor.velocity.y >= 0) {
    const snap = state.has(CharacterFlag.Grounded) ? actor.feel.snapDistance + lift * 2 : 0;
    if (findGround(snap + actor.touch)) actor.velocity.y = 0;
  }
  finish();
  movables.drift = larger(movables.drift, putDown());
}

const riders = new List<i32>();

/** One that stands on another goes after it. */
function settleFromBelow(top: CharacterState, reach: f32): void {
  riders.count = 0;
  for (let state = top; state.has(CharacterFlag.Unsettled); state = characterOf(state.carrier)) {
    riders.push(state.body);
    if (state.carrier === NONE || !world.bodies.has(state.carrier, BodyFlag.Character)) break;
    if (riders.count > world.characters.count) break;
  }
  while (riders.count) {
    const state = characterOf(riders.pop());
    if (!state.has(CharacterFlag.Unsettled)) continue;
    state.flags &= ~CharacterFlag.Unsettled;
    settle(state, reach);
  }
}

/** One that has gone far may have passed clean through a sensor. */
function noteIfFast(body: i32): void {
  const frame = world.bodies.frame[body];
  const previous = world.bodies.previous[body];
  const travel = abs(frame.x - previous.x) + abs(frame.y - previous.y);
  if (travel > world.bodies.bulk[body].thickness * FAST_SHARE) fastBodies.push(body);
}

/** After the rigid bodies and soft bodies have moved, and before the events. */
export function settleCharacters(): void {
  let reach: f32 = -1;
  for (let row = 0; row < world.characters.count; row++) {
    const state = world.characters.state[row];
    if (state.has(CharacterFlag.Unsettled)) {
      if (reach < 0) reach = farthestShift();
      settleFromBelow(state, reach);
    }
    if (world.settings.sensorCount && isActive(state)) noteIfFast(state.body);
  }
  endPass();
  publishReports();
  publishTensions();
}
