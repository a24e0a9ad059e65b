/** What every edit must do, so that nothing sleeps through it and no stale manifold outlives it. */
import { wake, wakeWithin } from "../collision/waking";
import { Bounds, NO_BOUNDS, widened } from "../math/bounds";
import { NONE } from "../memory/table";
import { filingPadding, isFiled } from "../queries/filing";
import { boundsOfBody, paddedBounds } from "../queries/placing";
import { BodyFlag, Mark } from "../state/bodies";
import { world } from "../state/world";
import { wakeSoftBodiesWithin } from "../verlet/step";

/** @inline */
function anythingSleeps(): bool {
  return world.index.sleepers.count + world.index.sensors.count + world.softBodies.count > 0;
}

/** Wakes whatever may rest on something in this box. */
export function disturbRegion(bounds: Bounds): void {
  const near = widened(bounds, filingPadding() * 2);
  wakeWithin(near);
  if (world.softBodies.count) wakeSoftBodiesWithin(near);
}

/** Bodies that are joined wake together, but for a static or disabled one, which is in no island. */
function wakeJoined(body: i32): void {
  const joints = world.joints;
  for (let end = world.bodies.links[body].firstJoint; end !== NONE; end = joints.link(end).next) {
    if (joints.bodyAcross(end) !== NONE) wake(joints.bodyAcross(end));
    world.settings.jointsChanged = 1;
  }
}

/** Wakes a body and what it touches. Call it before an edit, and again after one that changes where the body reaches. */
export function wakeAround(body: i32): void {
  const links = world.bodies.links[body];
  const wasAwake = world.bodies.slot[body] !== 0;
  wake(body);
  if (!wasAwake) wakeJoined(body);
  if (wasAwake || links.flags & BodyFlag.Disabled || !anythingSleeps()) return;
  if (links.flags & BodyFlag.Tilemap) disturbRegion(boundsOfBody(body));
  for (let part = links.firstPart; part !== NONE; part = world.parts.chain[part].next) {
    if (isFiled(world.parts.filter[part])) disturbRegion(paddedBounds(part, 0));
  }
}

/** As `wakeAround`, before an edit to the body's place or shape. */
export function disturb(body: i32): void {
  wakeAround(body);
  if (world.bodies.slot[body]) {
    world.bodies.motion[body].marks |= Mark.Disturbed;
  } else {
    world.bodies.touch(body);
    world.settings.staticEdited = 1;
  }
}

export function wakeAll(): void {
  if (world.softBodies.count) wakeSoftBodiesWithin(-NO_BOUNDS);
  for (let body = 0; body < world.bodies.count; body++) if (world.bodies.has(body, BodyFlag.Dynamic)) wake(body);
}

export function setGravity(x: f32, y: f32): void {
  if (x === world.settings.gravityX && y === world.settings.gravityY) return;
  world.settings.gravityX = x;
  world.settings.gravityY = y;
  wakeAll();
}
