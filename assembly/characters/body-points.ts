/** Velocities, displacements and forces at a point of one of the bodies around a character. */

import { rotation, rotationOf } from "../math/trig";
import { cross, Point, turnedX, turnedY } from "../math/vector";
import { NONE } from "../memory/table";
import { BodyFlag } from "../state/bodies";
import { world } from "../state/world";

/** (v + ω × r) · direction, where r runs from the centre of mass to (x, y). */
export function pointSpeed(body: i32, x: f32, y: f32, directionX: f32, directionY: f32): f32 {
  const bodies = world.bodies;
  const velocity = bodies.velocity[body];
  const pointX = velocity.x - velocity.spin * (y - bodies.centerY(body));
  const pointY = velocity.y + velocity.spin * (x - bodies.centerX(body));
  return pointX * directionX + pointY * directionY;
}

/**
 * As `pointSpeed`, but relative to a character's carrier, as that character's own velocity is. `carrier` may be `NONE`.
 * Another character's velocity is taken to be relative already.
 */
export function pointSpeedOverGround(body: i32, carrier: i32, x: f32, y: f32, directionX: f32, directionY: f32): f32 {
  const speed = pointSpeed(body, x, y, directionX, directionY);
  if (carrier === NONE || world.bodies.has(body, BodyFlag.Character)) return speed;
  return speed - pointSpeed(carrier, x, y, directionX, directionY);
}

/** How far the point that was at (x, y) has gone in this step: Δorigin + (R − I) r, with r from the old origin. */
export function findPointDisplacement(body: i32, x: f32, y: f32, out: Point): void {
  const frame = world.bodies.frame[body];
  const previous = world.bodies.previous[body];
  out.x = frame.x - previous.x;
  out.y = frame.y - previous.y;
  if (previous.turned === 0) return;
  rotationOf(previous.turned);
  out.x += turnedX<f32>(rotation.cos - 1, rotation.sin, x - previous.x, y - previous.y);
  out.y += turnedY<f32>(rotation.cos - 1, rotation.sin, x - previous.x, y - previous.y);
}

export function addForceAtPoint(body: i32, x: f32, y: f32, forceX: f32, forceY: f32): void {
  const force = world.bodies.force[body];
  force.x += forceX;
  force.y += forceY;
  force.torque += cross(x - world.bodies.centerX(body), y - world.bodies.centerY(body), forceX, forceY);
}
