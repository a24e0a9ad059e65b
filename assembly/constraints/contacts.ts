/**
 * The contact solver's passes. Each is written once, for a number of points that is a constant where it is inlined, so
 * one-point contacts get a loop of their own.
 */

import { POLICY_OFFSET, terms } from "../collision/terms";
import { Rows, rowOf, setRow, transpose, transposed } from "../math/rows";
import { cross, dot, smaller } from "../math/vector";
import {
  above,
  between,
  finiteOrZero,
  laneBits,
  magnitude,
  ONE,
  reciprocal,
  Wide,
  where,
  wide,
  ZERO,
} from "../math/wide";
import {
  CONTACT_DAMPING_RATIO,
  CONTACT_HERTZ,
  ONE_SIDED_FACTOR,
  PUSH_OUT_SPEED,
  RECYCLE_AGEING,
  RECYCLE_ARM,
  RECYCLE_DISTANCE,
} from "../state/constants";
import { Contact, GAPS_OFFSET, IMPULSES_OFFSET, MANIFOLD_OFFSET } from "../state/contacts";
import { metres, world } from "../state/world";
import { forgetBounces, noteBounces } from "./bounces";
import { at, blockBytes, ContactBlock, ContactPoint, echoOf, pass } from "./contact-block";
import { blockAt, ContactGroup, contactGroup, groupContacts, ONE_SIDED, SIDE_GROUPS } from "./contact-groups";
import { a, b, movers, offsetTo, VELOCITY } from "./movers";
import { soften, softness, stableHertz, substepTime } from "./softness";

/** Returns the point's yield. @inline */
function preparePoint(block: ContactBlock, point: ContactPoint, span: Wide, gap: Wide): Wide {
  const give = block.yieldAlong(block.normalX, block.normalY, block.armA - span, block.armB - span);
  const sideways = block.inverseMassAY + block.inverseMassBY - (block.inverseMassAX + block.inverseMassBX);
  const swingA = block.inverseInertiaA * block.frictionArmA;
  const swingB = block.inverseInertiaB * block.frictionArmB;
  point.slip = sideways * block.normalX * block.normalY + dot(swingA, swingB, block.armA - span, block.armB - span);
  point.mass = reciprocal(give);
  point.gap = gap;
  point.startGap = gap;
  return give;
}

/** @inline */
function prepareSecondPoint(block: ContactBlock, firstYield: Wide, span: Wide, gap: Wide): void {
  preparePoint(block, block.second, span, gap);
  const coupling = block.coupling;
  coupling.span = span;
  const crossYield = firstYield - span * dot(block.inverseInertiaA, block.inverseInertiaB, block.armA, block.armB);
  coupling.firstShare = crossYield * block.first.mass;
  coupling.secondShare = crossYield * block.second.mass;
  coupling.echo = echoOf(coupling.firstShare, coupling.secondShare);
}

/** @inline */
function prepareGeometry(block: ContactBlock, rows: Rows, points: i32): void {
  block.loadSides(offsetTo(movers.center));
  world.contacts.items.transposeRows(rows, MANIFOLD_OFFSET);
  const normalX = transposed.vector0;
  const normalY = transposed.vector1;
  block.armA = cross(transposed.vector2 - a.x, transposed.vector3 - a.y, normalX, normalY);
  block.armB = cross(transposed.vector2 - b.x, transposed.vector3 - b.y, normalX, normalY);
  block.normalX = normalX;
  block.normalY = normalY;
  block.frictionArmA = dot(transposed.vector2 - a.x, transposed.vector3 - a.y, normalX, normalY);
  block.frictionArmB = dot(transposed.vector2 - b.x, transposed.vector3 - b.y, normalX, normalY);
  block.frictionMass = reciprocal(block.yieldAlong(normalY, normalX, block.frictionArmA, block.frictionArmB));

  world.contacts.items.transposeRows(rows, GAPS_OFFSET);
  const firstYield = preparePoint(block, block.first, ZERO, transposed.vector1);
  if (points === 2) prepareSecondPoint(block, firstYield, transposed.vector0, transposed.vector2);
}

/** Starts from the last step's impulses. @inline */
function prepareImpulses(block: ContactBlock, rows: Rows, points: i32): void {
  world.contacts.items.transposeRows(rows, IMPULSES_OFFSET);
  block.first.impulse = transposed.vector0;
  if (points === 2) block.second.impulse = transposed.vector1;
  block.frictionImpulse = transposed.vector2;
  block.totalImpulse = ZERO;

  a.x = a.y = a.spin = b.x = b.y = b.spin = ZERO;
  block.pushAndRub(points, transposed.vector0, transposed.vector1, transposed.vector2);
  block.takeFromUnpushed();
}

/** @inline */
function prepareGroup(group: ContactGroup, points: i32): void {
  for (let address = group.firstBlock, lane = 0; address < group.end; address += blockBytes(points), lane += 4) {
    const block = blockAt(address);
    terms.items.readAhead(group.rows, lane, group.lanes);
    world.contacts.items.readAhead(group.rows, lane, group.lanes);
    const rows = group.rows.wideAt(lane);
    terms.items.transposeRows(rows);
    block.seat(transposed.vector0, transposed.vector1);
    block.friction = transposed.vector2;
    const bouncy = laneBits(above(transposed.vector3, ZERO));
    terms.items.transposeRows(rows, POLICY_OFFSET);
    block.surfaceSpeed = transposed.vector0;
    block.loadInverseMasses(transposed.vector1, transposed.vector2);
    prepareGeometry(block, rows, points);
    prepareImpulses(block, rows, points);
    if (bouncy) noteBounces(block, rows, points);
  }
}

/** Call with the velocities that the step starts with. */
export function prepareContacts(): void {
  groupContacts();
  forgetBounces();
  for (let sides = 0; sides < SIDE_GROUPS; sides++) {
    prepareGroup(contactGroup(sides, 1), 1);
    prepareGroup(contactGroup(sides, 2), 2);
  }
}

/** @inline */
function pushGroupApart(group: ContactGroup, points: i32): void {
  for (let address = group.firstBlock, end = group.end; address < end; address += blockBytes(points)) {
    const block = blockAt(address);
    block.loadSides(VELOCITY);
    block.pushApart(points);
    block.storeSides(VELOCITY);
  }
}

function setStiffness(factor: f32): void {
  soften(wide(smaller(CONTACT_HERTZ, stableHertz()) * factor), wide(CONTACT_DAMPING_RATIO));
  pass.pushRate = -softness.rate;
  pass.give = ONE - softness.firmness;
}

/** The pass before the bodies move. */
export function pushContactsApart(): void {
  pass.closingRate = wide(-1 / substepTime());
  pass.pushLimit = wide(metres(PUSH_OUT_SPEED));
  for (let sides = 0; sides < SIDE_GROUPS; sides++) {
    setStiffness(sides === ONE_SIDED ? ONE_SIDED_FACTOR : 1);
    pushGroupApart(contactGroup(sides, 1), 1);
    pushGroupApart(contactGroup(sides, 2), 2);
  }
}

/** @inline */
function relaxGroup(group: ContactGroup, points: i32): void {
  const shift = offsetTo(movers.shift);
  for (let address = group.firstBlock, end = group.end; address < end; address += blockBytes(points)) {
    const block = blockAt(address);
    block.loadSides(shift);
    block.measure(points);
    block.first.gap = block.first.startGap + at.first;
    if (points === 2) block.second.gap = block.second.startGap + at.second;

    block.loadSides(VELOCITY);
    block.relax(points);
    block.storeSides(VELOCITY);
  }
}

/** The pass after the bodies move. It measures the gaps for the next substep too, and alone has friction. */
export function relaxContacts(): void {
  for (let sides = 0; sides < SIDE_GROUPS; sides++) {
    relaxGroup(contactGroup(sides, 1), 1);
    relaxGroup(contactGroup(sides, 2), 2);
  }
}

/** @inline */
function moveManifold(contact: Contact, by: Wide): void {
  setRow(contact.manifold, rowOf(contact.manifold) + by);
}

/** The solver's shifts have no bound until the bodies take them. @inline */
function withinReach(shift: Wide, farthest: Wide): Wide {
  return between(finiteOrZero(shift), ZERO - farthest, farthest);
}

/** Moves the manifolds along with the bodies, so that they can be used again while they have leeway. @inline */
function storeGroup(group: ContactGroup, points: i32): void {
  const contacts = world.contacts.items;
  const arm = wide(metres(RECYCLE_ARM));
  const farthest = wide(world.settings.maxSpeed * world.settings.dt);
  const ageing = wide(metres(RECYCLE_DISTANCE * RECYCLE_AGEING));
  for (let address = group.firstBlock, lane = 0; address < group.end; address += blockBytes(points), lane += 4) {
    const block = blockAt(address);
    contacts.readAhead(group.rows, lane, group.lanes);
    const rows = group.rows.wideAt(lane);
    const first = block.first;
    const last = points === 2 ? block.second : first;
    const impulse2 = points === 2 ? finiteOrZero(last.impulse) : ZERO;
    contacts.storeTransposed(
      rows,
      finiteOrZero(first.impulse),
      impulse2,
      finiteOrZero(block.frictionImpulse),
      finiteOrZero(block.totalImpulse),
      IMPULSES_OFFSET,
    );

    block.loadSides(offsetTo(movers.shift));
    const turned = (magnitude(a.spin) + magnitude(b.spin)) * arm;
    const used = magnitude(first.gap - first.startGap) + magnitude(block.tangentSpeed()) + turned + ageing;
    contacts.transposeRows(rows, GAPS_OFFSET);
    const leeway = transposed.vector3 - used;
    contacts.storeTransposed(
      rows,
      transposed.vector0,
      finiteOrZero(first.gap),
      finiteOrZero(last.gap),
      where(above(leeway, ZERO), leeway),
      GAPS_OFFSET,
    );
    transpose(ZERO, ZERO, withinReach(b.x, farthest), withinReach(b.y, farthest));
    moveManifold(contacts[i32x4.extract_lane(rows, 0)], transposed.vector0);
    moveManifold(contacts[i32x4.extract_lane(rows, 1)], transposed.vector1);
    moveManifold(contacts[i32x4.extract_lane(rows, 2)], transposed.vector2);
    moveManifold(contacts[i32x4.extract_lane(rows, 3)], transposed.vector3);
  }
}

export function storeContacts(): void {
  for (let sides = 0; sides < SIDE_GROUPS; sides++) {
    storeGroup(contactGroup(sides, 1), 1);
    storeGroup(contactGroup(sides, 2), 2);
  }
}
