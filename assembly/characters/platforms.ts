/**
 * Bodies that carry, push and crush the actor. This comes after the solver, when it is known how far each has gone.
 * Predicting that from velocities was rejected: it is wrong for any dynamic body, and riders would slip.
 */
import { separation } from "../geometry/separation";
import { widened } from "../math/bounds";
import { rotation, rotationOf } from "../math/trig";
import { dot, larger, lengthOf, Point, turnedX, turnedY } from "../math/vector";
import { NONE } from "../memory/table";
import { BodyFlag } from "../state/bodies";
import { CharacterFlag } from "../state/characters";
import { SLOP } from "../state/constants";
import { metres, world } from "../state/world";
import { actor, characterOf } from "./actor";
import { isUpright } from "./ground";
import { isSolid, lookOver, Obstacle, obstacles, Trait } from "./obstacles";
import { depthAlong, meeting, meets } from "./probes";
import { bear } from "./slide";
import { blocks, setBorne } from "./sweep";
import { isInside } from "./untangle";

/** How many pushes may fail to free it before it counts as crushed. */
const MOST_PUSHES = 4;

const shift = new Point();

/** How far the material of a body that was at (x, y) has gone in this step. Fills `shift`. */
function findShift(body: i32, x: f32, y: f32): void {
  const frame = world.bodies.frame[body];
  const previous = world.bodies.previous[body];
  shift.x = frame.x - previous.x;
  shift.y = frame.y - previous.y;
  if (previous.turned === 0) return;
  rotationOf(previous.turned);
  shift.x += turnedX<f32>(rotation.cos - 1, rotation.sin, x - previous.x, y - previous.y);
  shift.y += turnedY<f32>(rotation.cos - 1, rotation.sin, x - previous.x, y - previous.y);
}

function beMoved(x: f32, y: f32): void {
  setBorne(true);
  bear(x, y);
  setBorne(false);
}

/** Moves the actor with the point under its feet. Returns how far it was lifted, to be set down again. */
export function ride(): f32 {
  const state = actor.state;
  const body = state.carrier;
  const dt = world.settings.dt;
  findShift(body, actor.x, actor.feet);
  // Another character has walked before or after the actor, which has found its height since.
  if (world.bodies.has(body, BodyFlag.Character)) shift.y = characterOf(body).rideY * dt;
  state.rideX += shift.x / dt;
  state.rideY += shift.y / dt;
  // The actor stays upright, so ground that turns would catch its corners.
  const lift = abs(world.bodies.previous[body].turned) * actor.halfWidth * (1 + actor.feel.steepest);
  const y = shift.y;
  beMoved(shift.x, 0);
  beMoved(0, y - lift);
  return lift;
}

/** For ground that it has come to stand on since `ride`. */
export function noteNewRide(): void {
  findShift(actor.state.carrier, actor.x, actor.feet);
  actor.state.rideX = shift.x / world.settings.dt;
  actor.state.rideY = shift.y / world.settings.dt;
}

/** How far any kinematic body's material has gone in this step. */
export function farthestShift(): f32 {
  const bodies = world.bodies;
  let farthest: f32 = 0;
  for (let i = 0; i < world.awake.count; i++) {
    const body = world.awake[i];
    if (bodies.has(body, BodyFlag.Dynamic | BodyFlag.Character)) continue;
    const previous = bodies.previous[body];
    const travel = lengthOf(bodies.frame[body].x - previous.x, bodies.frame[body].y - previous.y);
    farthest = larger(farthest, travel + abs(previous.turned) * bodies.bulk[body].reach);
  }
  return farthest;
}

/** Sweeps the actor as the obstacle has seen it move, so that no speed gets past. Returns the depth; see `intrusionOf`. */
function sweptIntrusionOf(obstacle: Obstacle): f32 {
  findShift(obstacle.body, actor.startX, actor.startY);
  const fromX = actor.startX + shift.x;
  const fromY = actor.startY + shift.y;
  const length = lengthOf(actor.x - fromX, actor.y - fromY);
  if (length < actor.graze * 0.01) return 0;
  const x = (actor.x - fromX) / length;
  const y = (actor.y - fromY) / length;
  if (!meets(obstacle, fromX, fromY, x, y, length) || meeting.rank < 0) return 0;
  const closing = -dot(meeting.normalX, meeting.normalY, x, y);
  if (!blocks(obstacle, meeting.normalX, meeting.normalY, 0)) return 0;
  separation.normalX = meeting.normalX;
  separation.normalY = meeting.normalY;
  return (length - meeting.distance) * closing;
}

/** How far an obstacle has come into the actor. The way out is the normal in `separation`. */
function intrusionOf(obstacle: Obstacle): f32 {
  const state = actor.state;
  const swept: f32 = obstacle.body === state.carrier ? 0 : sweptIntrusionOf(obstacle);
  if (swept > 0) return swept;
  if (obstacle.has(Trait.OneWay) || !isInside(obstacle, actor.x, actor.y)) return 0;
  if (!isSolid(obstacle, separation.normalX, separation.normalY, separation.distance)) return 0;
  if (obstacle.part !== state.crusher) return -separation.distance;
  // What crushes it keeps pressing the same way, and does not let it out of the far side.
  separation.normalX = state.crushX;
  separation.normalY = state.crushY;
  return depthAlong(obstacle, state.crushX, state.crushY);
}

/** Kinematic bodies push the actor out of their way, or crush it. Returns whether one has come up under its feet. */
export function giveWay(reach: f32): bool {
  const state = actor.state;
  let isScooped = false;
  for (let round = 0; round <= MOST_PUSHES; round++) {
    lookOver(widened(actor.bounds, reach + abs(actor.x - actor.startX) + abs(actor.y - actor.startY)));
    let depth: f32 = actor.graze * 0.5;
    let part = NONE;
    let x: f32 = 0;
    let y: f32 = 0;
    for (let i = 0; i < obstacles.count; i++) {
      const intrusion = obstacles[i].has(Trait.Kinematic) ? intrusionOf(obstacles[i]) : 0;
      // A one-way surface pushes once, and passes through what cannot give way.
      if (intrusion <= depth || (round > 1 && obstacles[i].has(Trait.OneWay))) continue;
      depth = intrusion;
      part = obstacles[i].part;
      x = separation.normalX;
      y = separation.normalY;
    }
    if (part === NONE || round === MOST_PUSHES) {
      const isCrushed = depth > larger(metres(SLOP), actor.touch);
      if (isCrushed) state.flags |= CharacterFlag.Crushed;
      state.crusher = isCrushed ? part : NONE;
      state.crushX = x;
      state.crushY = y;
      break;
    }
    // Straight up, so that a slope which rises under it does not shift it along.
    const lifts = isUpright() && actor.isWalkable(y);
    if (lifts) beMoved(0, depth / y);
    else beMoved(x * depth, y * depth);
    if (lifts) isScooped = true;
    const into: f32 = lifts ? 0 : larger(-dot(actor.velocity.x, actor.velocity.y, x, y), 0);
    actor.velocity.x += x * into;
    actor.velocity.y += y * into;
  }
  return isScooped;
}
