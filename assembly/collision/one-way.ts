/**
 * One-way surfaces. Whether one blocks is judged by where the other body came from, and the verdict stands until the two
 * part. Judging by velocity was rejected: it lifts a body that stalls inside the surface, and drops one on a rising lift.
 */

import { hullOf } from "../broad-phase/placing";
import { hasProxy } from "../broad-phase/proxies";
import { Hull } from "../geometry/hull";
import { dot, larger } from "../math/vector";
import { NONE } from "../memory/table";
import { Mark } from "../state/bodies";
import { SLOP } from "../state/constants";
import { Contact, ContactFlag } from "../state/contacts";
import { PartFlag } from "../state/parts";
import { findSolidSide, isOnSolidSide, solidSide } from "../state/solid-side";
import { metres, world } from "../state/world";

const surfaceHull = new Hull();
const visitorHull = new Hull();

/** @inline */
export function isDropping(body: i32): bool {
  return world.bodies.motion[body].dropTime > 0;
}

/** Whether a part stops a body that arrives from clear of it, along a normal that points out of the part. */
export function stopsArrival(part: i32, body: i32, normalX: f32, normalY: f32): bool {
  if (!world.parts.filter[part].has(PartFlag.OneWay)) return true;
  return !isDropping(body) && isOnSolidSide(part, normalX, normalY);
}

/** How far a body's origin went along a direction in the last step. */
function travelOf(body: i32, x: f32, y: f32): f32 {
  const frame = world.bodies.frame[body];
  const previous = world.bodies.previous[body];
  return dot(x, y, frame.x - previous.x, frame.y - previous.y);
}

/** Whether the visitor was on top of the surface before the last step, to within the margin. */
function cameFromAbove(contact: Contact, surface: i32, visitor: i32, normalX: f32, normalY: f32, facesIt: bool): bool {
  hullOf(surface, contact.child, contact.x, contact.y, surfaceHull);
  hullOf(visitor, contact.child, contact.x, contact.y, visitorHull);
  findSolidSide(surface);
  const top = surfaceHull.edge(surfaceHull.edgeFacing(solidSide.x, solidSide.y));
  const upX = facesIt ? normalX : top.normalX;
  const upY = facesIt ? normalY : top.normalY;

  const surfaceBody = world.parts.filter[surface].body;
  const visitorBody = world.parts.filter[visitor].body;
  const depth = surfaceHull.support(upX, upY) + visitorHull.support(-upX, -upY);
  const rise = travelOf(visitorBody, upX, upY) - travelOf(surfaceBody, upX, upY);
  // A body that is passing through one tile or segment gets no margin on the next.
  const cameThrough = (world.bodies.motion[visitorBody].marks & Mark.WasPassing) !== 0;
  return depth + rise <= larger(cameThrough ? 0 : world.parts.facing[surface].margin, metres(SLOP));
}

/** Whether a body of several parts is still on its way through, though this part of it is clear. */
function straddles(contact: Contact, surface: i32, body: i32, normalX: f32, normalY: f32): bool {
  const first = world.bodies.links[body].firstPart;
  if (!(world.bodies.motion[body].marks & Mark.WasPassing) || world.parts.links[first].next === NONE) return false;
  hullOf(surface, contact.child, contact.x, contact.y, surfaceHull);
  const limit = larger(0, -contact.manifold.gap) + metres(SLOP) - surfaceHull.support(normalX, normalY);
  for (let part = first; part !== NONE; part = world.parts.links[part].next) {
    if (!hasProxy(world.parts.filter[part]) || world.parts.filter[part].has(PartFlag.Sensor)) continue;
    hullOf(part, 0, contact.x, contact.y, visitorHull);
    if (visitorHull.support(-normalX, -normalY) > limit) return true;
  }
  return false;
}

/** The normal points out of the surface. */
function holds(contact: Contact, surface: i32, visitor: i32, normalX: f32, normalY: f32): bool {
  const body = world.parts.filter[visitor].body;
  const facesIt = isOnSolidSide(surface, normalX, normalY);
  const slips =
    isDropping(body) || (facesIt && contact.totalImpulse === 0 && straddles(contact, surface, body, normalX, normalY));
  if (contact.manifold.gap > 0) {
    contact.flags &= ~ContactFlag.Passing;
    if (!facesIt) contact.flags &= ~ContactFlag.Landed;
    return facesIt && !slips;
  }

  if (slips) contact.flags = (contact.flags & ~ContactFlag.Landed) | ContactFlag.Passing;
  if (!contact.has(ContactFlag.Passing | ContactFlag.Landed)) {
    const landed = cameFromAbove(contact, surface, visitor, normalX, normalY, facesIt);
    contact.flags |= landed ? ContactFlag.Landed : ContactFlag.Passing;
  }
  if (contact.has(ContactFlag.Passing) && world.bodies.slot[body]) world.bodies.motion[body].marks |= Mark.Passing;
  return facesIt && contact.has(ContactFlag.Landed);
}

/** Whether a contact pushes in this step, as far as its one-way sides go. */
export function oneWayHolds(contact: Contact): bool {
  const filter = world.parts.filter;
  const a = contact.partA;
  const b = contact.partB;
  if (filter[a].has(PartFlag.OneWay) && !holds(contact, a, b, contact.normalX, contact.normalY)) return false;
  return !filter[b].has(PartFlag.OneWay) || holds(contact, b, a, -contact.normalX, -contact.normalY);
}
