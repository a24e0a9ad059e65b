/** Changes a rigid body's pose and velocity after the rigid solver has finished with it. */

import { displaceBody } from "../collision/paths";
import { angularOf, limited, linearSize, xOf, yOf } from "../math/spatial-vector";
import { dot, smaller } from "../math/vector";
import { above, Wide, where, wide, ZERO } from "../math/wide";
import { List, NONE } from "../memory/table";
import { Mark } from "../state/bodies";
import { LARGEST_TURN, SLOP } from "../state/constants";
import { metres, world } from "../state/world";
import { BodyContacts, contactOfSide, otherBodyOfSide } from "./body-contacts";
import { spatialInverseMass, spatialVector, spatialVelocity } from "./rigid-motion";

/** A correction under this many metres leaves the body's manifolds valid. */
const NEGLIGIBLE_MOVE: f32 = 1e-4;

/** Takes out of a motion what goes into the static surfaces that the body is against. */
export function clipToStaticContacts(contacts: BodyContacts, body: i32, motion: Wide): Wide {
  const frame = world.bodies.frame[body];
  const previous = world.bodies.previous[body];
  let clipped = motion;
  for (let side = contacts.firstSide(body); side !== NONE; side = contacts.nextSide(side)) {
    const contact = contactOfSide(side);
    const x = side & 1 ? contact.normalX : -contact.normalX;
    const y = side & 1 ? contact.normalY : -contact.normalY;
    const gap = contact.manifold.gap + dot(x, y, frame.x - previous.x, frame.y - previous.y);
    if (gap > metres(SLOP) || !world.bodies.isStatic(otherBodyOfSide(side))) continue;
    clipped -= spatialVector(x, y, 0) * wide(smaller(dot(x, y, xOf(clipped), yOf(clipped)), 0));
  }
  return clipped;
}

/** `velocityChange` is a distance in a step. A body that is moved far enough to need a sweep is added to `pulled`. */
export function correctBody(
  contacts: BodyContacts,
  body: i32,
  move: Wide,
  velocityChange: Wide,
  pulled: List<i32>,
): void {
  const bodies = world.bodies;
  const settings = world.settings;
  const limits = bodies.limits[body];
  const freeAxes = above(spatialInverseMass(body), ZERO);
  const clippedMove = clipToStaticContacts(contacts, body, move);
  const correction = where(freeAxes, limited(clippedMove, settings.maxSpeed * settings.dt, LARGEST_TURN));
  const clippedChange = where(freeAxes, clipToStaticContacts(contacts, body, velocityChange));
  const unlimited = spatialVelocity(body) + clippedChange / wide(settings.dt);
  const corrected = limited(unlimited, smaller(limits.maxSpeed, settings.maxSpeed), limits.maxTurn / settings.dt);
  const velocity = bodies.velocity[body];
  velocity.x = xOf(corrected);
  velocity.y = yOf(corrected);
  velocity.spin = angularOf(corrected);
  displaceBody(body, xOf(correction), yOf(correction), angularOf(correction));

  const distance = linearSize(correction) + abs(angularOf(correction)) * bodies.extent[body].radius;
  if (distance > metres(NEGLIGIBLE_MOVE)) bodies.motion[body].marks |= Mark.Disturbed;
  if (distance > metres(SLOP)) pulled.push(body);
  if (distance > limits.restSpeed * settings.dt) velocity.restTime = 0;
}
