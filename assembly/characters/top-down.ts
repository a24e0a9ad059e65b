/** Walking and dashing, seen from above: from a character's input to its velocity. */
import { arctangent, rotation, rotationOf } from "../math/trig";
import { dot, larger, lengthOf, smaller } from "../math/vector";
import { CharacterFlag } from "../state/characters";
import { world } from "../state/world";
import { actor } from "./actor";

/** Summed steps may fall short of a time that is a whole number of them by this share of one. */
const TIME_ROUNDING: f32 = 0.01;

/** @inline */
function afterStep(time: f32): f32 {
  const dt = world.settings.dt;
  return time > dt * (1 + TIME_ROUNDING) ? time - dt : 0;
}

/** @inline */
export function capSpeed(most: f32): void {
  const velocity = actor.velocity;
  if (dot(velocity.x, velocity.y, velocity.x, velocity.y) <= most * most) return;
  const scale = most / lengthOf(velocity.x, velocity.y);
  velocity.x *= scale;
  velocity.y *= scale;
}

function face(x: f32, y: f32): void {
  const snapAngle = actor.feel.snapAngle;
  actor.state.facingX = x;
  actor.state.facingY = y;
  if (snapAngle <= 0) return;
  rotationOf(nearest<f32>(arctangent(y, x) / snapAngle) * snapAngle);
  actor.state.facingX = rotation.cos;
  actor.state.facingY = rotation.sin;
}

function stroll(speed: f32): void {
  const feel = actor.feel;
  const velocity = actor.velocity;
  const x = actor.state.facingX * speed - velocity.x;
  const y = actor.state.facingY * speed - velocity.y;
  const most = (speed > 0 ? feel.acceleration : feel.friction) * world.settings.dt;
  const share: f32 = lengthOf(x, y) > most ? most / lengthOf(x, y) : 1;
  velocity.x += x * share;
  velocity.y += y * share;
  capSpeed(larger(feel.maxSpeed, speed));
}

/** Returns for how long it moves in this step. The last step of a dash may be short, so that its length is exact. */
export function steerTopDown(): f32 {
  const state = actor.state;
  const feel = actor.feel;
  const tilt = lengthOf(state.moveX, state.moveY);
  if (state.dashLeft === 0) {
    if (tilt > 1e-15) face(state.moveX / tilt, state.moveY / tilt);
    if (state.has(CharacterFlag.Pressed) && state.cooldownLeft === 0) {
      state.dashLeft = feel.dashDuration;
      state.cooldownLeft = feel.dashCooldown;
    }
  }
  state.cooldownLeft = afterStep(state.cooldownLeft);
  if (state.dashLeft === 0) {
    stroll(smaller(tilt, 1) * feel.moveSpeed);
    return world.settings.dt;
  }
  actor.velocity.x = state.facingX * feel.dashSpeed;
  actor.velocity.y = state.facingY * feel.dashSpeed;
  return smaller(state.dashLeft, world.settings.dt);
}

/** Call after each move of a dash. */
export function spendDash(): void {
  const state = actor.state;
  state.dashLeft = afterStep(state.dashLeft);
  if (state.dashLeft > 0) return;
  actor.velocity.x *= actor.feel.dashExit;
  actor.velocity.y *= actor.feel.dashExit;
  capSpeed(larger(actor.feel.maxSpeed, actor.feel.moveSpeed));
}
