/** Running and jumping: from a platformer's input to its velocity. */
import { arctangent } from "../math/trig";
import { clamp, larger, smaller } from "../math/vector";
import { CharacterFlag } from "../state/characters";
import { PartFlag } from "../state/parts";
import { world } from "../state/world";
import { actor } from "./actor";
import { leaveGround } from "./ground";

/** Ground with less friction than the default is slippery. */
const FULL_GRIP: f32 = 0.5;
/** Even on perfect ice it can get going. */
const LEAST_TRACTION: f32 = 0.25;
/** Enough to be inside the ledge, which then lets it pass, and too short to miss the next one down. */
const DROP_TIME: f32 = 0.1;

/** Summed steps may go just past a time that is a whole number of them. @inline */
function isWithin(elapsed: f32, window: f32): bool {
  return elapsed <= window + world.settings.dt * 0.01;
}

/** @inline */
function approach(value: f32, target: f32, most: f32): f32 {
  return abs(target - value) <= most ? target : value + copysign<f32>(most, target - value);
}

/** @inline */
function run(): void {
  const state = actor.state;
  const feel = actor.feel;
  const velocity = actor.velocity;
  let target = clamp(state.moveX, -1, 1) * feel.moveSpeed;
  let acceleration = feel.airAcceleration;
  let friction: f32 = state.has(CharacterFlag.Taut) ? 0 : feel.airFriction;
  if (state.has(CharacterFlag.Grounded)) {
    const roughness = world.parts.material[state.ground].friction;
    const grip: f32 = roughness < FULL_GRIP ? sqrt<f32>(roughness / FULL_GRIP) : 1;
    acceleration = feel.groundAcceleration * larger(grip, LEAST_TRACTION);
    friction = feel.groundFriction * grip;
    if (feel.slopeSpeedFactor !== 0) {
      const descent = arctangent(state.groundX, -state.groundY) * copysign<f32>(1, target);
      target *= larger(1 + feel.slopeSpeedFactor * descent, 0);
    }
  }
  // Holding the way that it was thrown must not brake it harder than letting go.
  const coasts = target === 0 || (velocity.x * target > 0 && abs(velocity.x) > abs(target));
  velocity.x = approach(velocity.x, target, (coasts ? friction : acceleration) * world.settings.dt);
}

function jump(): void {
  const state = actor.state;
  state.sincePress = state.sinceGround = Infinity;
  const isOnLedge = state.has(CharacterFlag.Grounded) && world.parts.filter[state.ground].has(PartFlag.OneWay);
  if (isOnLedge && state.has(CharacterFlag.Down)) {
    world.bodies.motion[actor.body].dropTime = larger(DROP_TIME, world.settings.dt * 1.5);
    actor.velocity.y += larger(state.rideY, 0);
    leaveGround();
  } else {
    actor.velocity.y = -actor.feel.jumpSpeed;
    state.flags |= CharacterFlag.Jumped | CharacterFlag.Rising;
  }
}

/** `pull` is what forces add to its velocity along y in this step. @inline */
export function steerPlatformer(pull: f32): void {
  const state = actor.state;
  const feel = actor.feel;
  const velocity = actor.velocity;
  const dt = world.settings.dt;
  const wasThrown = velocity.y !== state.lastVelocityY;
  if (wasThrown || velocity.y >= 0) state.flags &= ~CharacterFlag.Rising;

  velocity.y += feel.gravity * world.bodies.tuning[actor.body].gravityScale * dt + pull;
  if (!state.has(CharacterFlag.Taut)) velocity.y = smaller(velocity.y, feel.maxFallSpeed);
  if (state.has(CharacterFlag.Rising) && !state.has(CharacterFlag.Held)) {
    if (velocity.y < 0) velocity.y *= feel.jumpCut;
    state.flags &= ~CharacterFlag.Rising;
  }

  state.sincePress = state.has(CharacterFlag.Pressed) ? 0 : state.sincePress + dt;
  state.sinceGround = state.has(CharacterFlag.Grounded) ? 0 : state.sinceGround + dt;
  // A springboard uses up the jump, which would only slow it.
  if (wasThrown && velocity.y < 0) state.sinceGround = Infinity;
  run();
  if (isWithin(state.sincePress, feel.jumpBuffer) && isWithin(state.sinceGround, feel.coyoteTime)) jump();
}
