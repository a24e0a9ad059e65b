/**
 * A character stops at a dynamic body, and pushes it with a force. Handing the solver its velocity was rejected: a
 * kinematic body wins every contest, and would drive crates through walls.
 */
import { wake } from "../collision/waking";
import { separation } from "../geometry/separation";
import { overlaps, widened } from "../math/bounds";
import { clamp, cross, dot, larger, lengthOf, smaller } from "../math/vector";
import { NONE } from "../memory/table";
import { BodyFlag } from "../state/bodies";
import { CharacterFlag } from "../state/characters";
import { metres, world } from "../state/world";
import { actor, speedAlong, speedOverGround } from "./actor";
import { footing } from "./ground";
import { lookOver, Obstacle, obstacles, Trait } from "./obstacles";
import { measure } from "./probes";
import { blocks } from "./sweep";

/** In m/s². Contacts are as stiff as their bodies are heavy, so more would press a light body into the next. */
const HARDEST_PUSH: f32 = 70;
const HEAVIEST_TREAD: f32 = 200;
/** The cosine of the widest angle between two sides that are flush. */
const FLUSH: f32 = 0.995;

/** The velocity of the move that is being made. */
let wishX: f32 = 0;
let wishY: f32 = 0;

export function setWish(x: f32, y: f32): void {
  wishX = x;
  wishY = y;
}

/** The actor has run into a dynamic body, with `short` still to go against a unit normal. */
export function noteShove(normalX: f32, normalY: f32, short: f32): void {
  const state = actor.state;
  const speed = larger(-dot(wishX, wishY, normalX, normalY), 0);
  state.shoveX = -normalX * speed;
  state.shoveY = -normalY * speed;
  state.owedX = -normalX * short;
  state.owedY = -normalY * short;
}

/** At the point in `separation`. */
export function pressOn(body: i32, x: f32, y: f32): void {
  const force = world.bodies.force[body];
  force.x += x;
  force.y += y;
  force.torque += cross(separation.x - world.bodies.centerX(body), separation.y - world.bodies.centerY(body), x, y);
}

/** Fills `separation`. */
function isInTheWay(obstacle: Obstacle): bool {
  if (!obstacle.has(Trait.Dynamic) || obstacle.body === actor.state.carrier) return false;
  if (!overlaps(obstacle.bounds, widened(actor.bounds, actor.touch * 4))) return false;
  const gap = measure(obstacle, actor.x, actor.y);
  const closing = -dot(separation.normalX, separation.normalY, actor.state.shoveX, actor.state.shoveY);
  return gap <= actor.touch * 4 && closing > 0 && blocks(obstacle, separation.normalX, separation.normalY, gap);
}

/** Where a flat side pushes, moves the point in `separation` toward the body's centre. It would flit between corners. */
function squareUp(body: i32): void {
  const flatX = actor.halfWidth - actor.radius;
  const flatY = actor.halfHeight - actor.radius;
  if (abs(separation.normalX) > FLUSH)
    separation.y = clamp(world.bodies.centerY(body), actor.y - flatY, actor.y + flatY);
  if (abs(separation.normalY) > FLUSH)
    separation.x = clamp(world.bodies.centerX(body), actor.x - flatX, actor.x + flatX);
}

/** Brings a body up to the actor's speed, allowing for the `resistance` that it met last time. Returns the speed aimed at. */
function push(body: i32, resistance: f32, mostForce: f32): f32 {
  const dt = world.settings.dt;
  const inverse = world.bodies.inverseMass[body];
  const x = -separation.normalX;
  const y = -separation.normalY;
  const arm = cross(separation.x - world.bodies.centerX(body), separation.y - world.bodies.centerY(body), x, y);
  const give = dot(inverse.x, inverse.y, x * x, y * y) + inverse.spin * arm * arm;
  const speed = speedOverGround(body, separation.x, separation.y, x, y);
  const wanted = dot(actor.state.shoveX, actor.state.shoveY, x, y) - speed + resistance;
  const gain = clamp(wanted, 0, mostForce * give * dt);
  if (gain > 0) pressOn(body, (x * gain) / (give * dt), (y * gain) / (give * dt));
  return speed + gain;
}

/** Shares the actor's force among the bodies that it has run into. */
export function pushBodies(): void {
  const state = actor.state;
  const pushedBefore = state.pushed;
  state.pushed = NONE;
  if (state.shoveX === 0 && state.shoveY === 0) return;
  lookOver(widened(actor.bounds, actor.touch * 4));
  let count: f32 = 0;
  for (let i = 0; i < obstacles.count; i++) if (isInTheWay(obstacles[i])) count++;

  // The first blow is not held back, so that a pebble does not break its stride.
  const hardest: f32 = pushedBefore === NONE ? Infinity : metres(HARDEST_PUSH);
  let resistance: f32 = 0;
  for (let i = 0; i < obstacles.count; i++) {
    const obstacle = obstacles[i];
    if (!isInTheWay(obstacle)) continue;
    squareUp(obstacle.body);
    if (obstacle.part === pushedBefore) {
      const speed = speedOverGround(
        obstacle.body,
        separation.x,
        separation.y,
        -separation.normalX,
        -separation.normalY,
      );
      resistance = larger(state.pushedTo - speed, 0);
    }
    wake(obstacle.body);
    const mostForce = smaller(actor.feel.pushForce / count, hardest * world.bodies.inverseMass[obstacle.body].mass);
    const aimedAt = push(obstacle.body, resistance, mostForce);
    if (state.pushed !== NONE) continue;
    state.pushed = obstacle.part;
    state.pushedTo = aimedAt;
  }
  state.shoveX = state.shoveY = 0;
}

/** After the solver: the actor goes no faster than what it pushes. */
export function keepPace(): void {
  const state = actor.state;
  const length = lengthOf(state.owedX, state.owedY);
  if (length < 1e-15) return;
  const x = state.owedX / length;
  const y = state.owedY / length;
  const body = state.pushed === NONE ? NONE : world.parts.filter[state.pushed].body;
  const allowed: f32 =
    body === NONE ? 0 : larger(speedAlong(body, actor.x, actor.y, x, y) - dot(state.rideX, state.rideY, x, y), 0);
  const excess = larger(dot(actor.velocity.x, actor.velocity.y, x, y) - allowed, 0);
  actor.velocity.x -= x * excess;
  actor.velocity.y -= y * excess;
}

/** Puts its weight on a dynamic body that it stands on. The solver leaves that pair out. */
export function weighDown(): void {
  const body = actor.state.carrier;
  if (body === NONE || !world.bodies.has(body, BodyFlag.Dynamic)) return;
  const gravity = actor.state.has(CharacterFlag.Platformer) ? actor.feel.gravity : world.settings.gravityY;
  const weight = actor.mass * gravity * world.bodies.tuning[actor.body].gravityScale;
  wake(body);
  measure(footing, actor.x, actor.y);
  pressOn(body, 0, clamp(weight, 0, world.bodies.inverseMass[body].mass * metres(HEAVIEST_TREAD)));
}
