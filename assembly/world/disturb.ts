/** What every edit must do, so that nothing sleeps through it and no stale manifold outlives it. */

import { boundsOfBody, paddedBounds } from "../broad-phase/placing";
import { proxyPadding } from "../broad-phase/proxies";
import { wake, wakeWithin } from "../collision/waking";
import { Kind } from "../geometry/shape";
import { Bounds, NO_BOUNDS, widened } from "../math/bounds";
import { NONE } from "../memory/table";
import { BodyFlag, Mark } from "../state/bodies";
import { PartFlag } from "../state/parts";
import { world } from "../state/world";
import { wakeSoftBodiesWithin } from "../verlet/sleep";
import { nextPiece } from "./parts";

/** @inline */
function anythingSleeps(): bool {
  return world.index.sleepers.count + world.index.sensors.count + world.softBodies.count > 0;
}

/** Wakes whatever may rest on something in this box. */
export function disturbRegion(bounds: Bounds): void {
  const near = widened(bounds, proxyPadding() * 2);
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

/** Wakes what may rest on a part of a body that is not awake. An awake body's contacts do that for it. */
export function wakeAroundPart(part: i32): void {
  const filter = world.parts.filter[part];
  if (!filter.has(PartFlag.Active) || world.bodies.slot[filter.body] || !anythingSleeps()) return;
  disturbRegion(filter.kind === Kind.Tiles ? boundsOfBody(filter.body) : paddedBounds(part, 0));
}

/** Wakes a body and what it touches. Call it before an edit, and again after one that changes where the body reaches. */
export function wakeAround(body: i32): void {
  const wasAwake = world.bodies.slot[body] !== 0;
  wake(body);
  if (wasAwake) return;
  wakeJoined(body);
  for (let part = world.bodies.links[body].firstPart; part !== NONE; part = world.parts.links[part].next) {
    wakeAroundPart(part);
  }
}

/** As `wakeAround`, for one collider. The rest of a static body may be far away, and is left in peace. */
export function wakeAroundCollider(leader: i32): void {
  wake(world.parts.filter[leader].body);
  for (let part = leader; part !== NONE; part = nextPiece(part)) wakeAroundPart(part);
}

function staleManifolds(body: i32): void {
  if (world.bodies.slot[body]) {
    world.bodies.motion[body].marks |= Mark.Disturbed;
  } else {
    world.bodies.markEdited(body);
    world.settings.staticEdited = 1;
  }
}

/** Call before an edit to a body's place or type. */
export function disturb(body: i32): void {
  wakeAround(body);
  staleManifolds(body);
}

/** Call before an edit to a collider. */
export function disturbCollider(leader: i32): void {
  wakeAroundCollider(leader);
  staleManifolds(world.parts.filter[leader].body);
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
