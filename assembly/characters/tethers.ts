/**
 * Rope and distance joints on the actor. The solver cannot move a character, so it is held back here.
 *
 * The velocity is corrected along the rope as it lies now, by as much as makes the step end at the rope's length (the
 * SHAKE method). Projecting the new position onto the circle was rejected: a swing would lose height on every pass.
 */
import { wake } from "../collision/waking";
import { separation } from "../geometry/separation";
import { clamp, dot, larger, lengthOf } from "../math/vector";
import { List, NONE } from "../memory/table";
import { BodyFlag } from "../state/bodies";
import { CharacterFlag } from "../state/characters";
import { addEvent, EventKind } from "../state/events";
import { world } from "../state/world";
import { actor, speedAlong } from "./actor";
import { pressOn } from "./pushing";
import { bear } from "./slide";

/** A joint, seen from the actor's end. */
@unmanaged
class Tether {
  other: i32;
  /** The far anchor. */
  x: f32;
  y: f32;
  /** From there to the actor's. */
  directionX: f32;
  directionY: f32;
  length: f32;

  /** Returns false where the joint rests, or has no direction. */
  follow(end: i32): bool {
    const anchors = world.joints.anchors[end >> 1];
    const local = world.parts.local[actor.part];
    const other = world.joints.bodyAcross(end);
    const farX = end & 1 ? anchors.ax : anchors.bx;
    const farY = end & 1 ? anchors.ay : anchors.by;
    this.other = other;
    this.x = other === NONE ? farX : world.bodies.frame[other].outerX(farX, farY);
    this.y = other === NONE ? farY : world.bodies.frame[other].outerY(farX, farY);
    const x = actor.x - local.x + (end & 1 ? anchors.bx : anchors.ax) - this.x;
    const y = actor.y - local.y + (end & 1 ? anchors.by : anchors.ay) - this.y;
    this.length = lengthOf(x, y);
    this.directionX = x / this.length;
    this.directionY = y / this.length;
    return this.length > actor.graze && !this.has(BodyFlag.Disabled);
  }

  has(flags: BodyFlag): bool {
    return this.other !== NONE && world.bodies.has(this.other, flags);
  }

  /** The actor's speed along a direction, less that of the far anchor. */
  speedAlong(x: f32, y: f32): f32 {
    const own = dot(actor.velocity.x, actor.velocity.y, x, y);
    return this.other === NONE ? own : own - speedAlong(this.other, this.x, this.y, x, y);
  }
}

/** The force of a joint on its body B. */
@unmanaged
class Tension {
  joint: i32;
  x: f32;
  y: f32;
}

const tether = new Tether();
export const tensions = new List<Tension>();

/** @inline */
export function isTethered(): bool {
  return world.bodies.links[actor.body].firstJoint !== NONE;
}

/** Draws the actor to where its joints allow, after one was shortened or its far end has moved. */
export function reelIn(): void {
  for (let end = world.bodies.links[actor.body].firstJoint; end !== NONE; end = world.joints.link(end).next) {
    if (!tether.follow(end)) continue;
    const extremes = world.joints.extremes[end >> 1];
    const change = clamp(tether.length, extremes.min, extremes.max) - tether.length;
    if (abs(change) <= actor.graze) continue;
    bear(tether.directionX * change, tether.directionY * change);
    if (!tether.has(BodyFlag.Dynamic)) continue;
    // The body has not given way as its mass promised, so the actor loses the speed that it was left with.
    const loss = -tether.speedAlong(tether.directionX, tether.directionY) / change;
    const rate = clamp(loss, 0, 1 / world.settings.dt);
    actor.velocity.x += tether.directionX * change * rate;
    actor.velocity.y += tether.directionY * change * rate;
  }
}

/** The change of speed along the tether that makes the step end within its range. */
function speedToStayWithin(shortest: f32, longest: f32): f32 {
  const dt = world.settings.dt;
  const along = tether.length + tether.speedAlong(tether.directionX, tether.directionY) * dt;
  const aside = tether.speedAlong(-tether.directionY, tether.directionX) * dt;
  const reached = lengthOf(along, aside);
  const allowed = clamp(reached, shortest, longest);
  return allowed === reached ? 0 : (sqrt<f32>(larger(allowed * allowed - aside * aside, 0)) - along) / dt;
}

function holdBackAt(end: i32): void {
  const extremes = world.joints.extremes[end >> 1];
  let change = speedToStayWithin(min(extremes.min, tether.length), max(extremes.max, tether.length));
  if (change === 0) return;
  // A body that gives way takes its share. The solver does the rest, since it is jointed to what it cannot move.
  if (tether.has(BodyFlag.Dynamic)) change /= 1 + actor.mass / world.bodies.inverseMass[tether.other].mass;
  const x = tether.directionX * change;
  const y = tether.directionY * change;
  actor.state.flags |= CharacterFlag.Taut;
  actor.velocity.x += x;
  actor.velocity.y += y;

  const forcePerSpeed = actor.mass / world.settings.dt;
  const tension = tensions.next();
  tension.joint = end >> 1;
  tension.x = x * (end & 1 ? forcePerSpeed : -forcePerSpeed);
  tension.y = y * (end & 1 ? forcePerSpeed : -forcePerSpeed);
  if (!tether.has(BodyFlag.Dynamic)) return;
  wake(tether.other);
  separation.x = tether.x;
  separation.y = tether.y;
  pressOn(tether.other, -x * forcePerSpeed, -y * forcePerSpeed);
}

/** Call before the move. */
export function holdBack(): void {
  reelIn();
  for (let end = world.bodies.links[actor.body].firstJoint; end !== NONE; end = world.joints.link(end).next) {
    if (tether.follow(end)) holdBackAt(end);
  }
}

/** The solver has found no force in a joint between bodies that it cannot move. */
export function publishTensions(): void {
  for (let i = 0; i < tensions.count; i++) {
    const tension = tensions[i];
    const reaction = world.joints.reaction[tension.joint];
    const limit = world.joints.extremes[tension.joint].breakForce;
    const before = lengthOf(reaction.x, reaction.y);
    if (lengthOf(tension.x, tension.y) <= before) continue;
    reaction.x = tension.x;
    reaction.y = tension.y;
    if (before <= limit && lengthOf(tension.x, tension.y) > limit)
      addEvent(world.events, EventKind.JointBreak, tension.joint, NONE, NONE);
  }
}
