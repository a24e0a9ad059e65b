import { arctangent, rotation, rotationOf } from "../math/trig";
import { clamp, lengthOf, smaller } from "../math/vector";
import { world } from "../state/world";

/** Holds a body's velocity to its top speed and spin, and turns it to the nearest allowed direction. */
export function limitVelocity(body: i32): void {
  const velocity = world.bodies.velocity[body];
  const limits = world.bodies.limits[body];
  const speed = lengthOf(velocity.x, velocity.y);
  const allowed = smaller(speed, smaller(limits.maxSpeed, world.settings.maxSpeed));
  const maxSpin = limits.maxTurn / world.settings.dt;
  velocity.spin = clamp(velocity.spin, -maxSpin, maxSpin);
  if (limits.snapAngle > 0 && speed > 0) {
    rotationOf(nearest<f32>(arctangent(velocity.y, velocity.x) / limits.snapAngle) * limits.snapAngle);
    velocity.x = allowed * rotation.cos;
    velocity.y = allowed * rotation.sin;
  } else if (allowed < speed) {
    velocity.x *= allowed / speed;
    velocity.y *= allowed / speed;
  }
}
