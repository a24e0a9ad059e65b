/**
 * Bodies that are made on one spot push each other along in a chain, and the push-out speeds add up along it. So a body
 * that is deep in several others gains no speed past `CROWD_SPEED` from them, but from those that run into it. What
 * gravity, forces, joints and other contacts give it is left alone.
 */

import { deepContacts } from "../collision/admit";
import { terms } from "../collision/terms";
import { movers } from "../constraints/movers";
import { clamp, cross, dot, larger, lengthOf, Point } from "../math/vector";
import { firstLane, Wide, wide } from "../math/wide";
import { Column } from "../memory/column";
import { List } from "../memory/table";
import { Velocity } from "../state/bodies";
import { CROWD_SIZE, CROWD_SPEED } from "../state/constants";
import { Contact } from "../state/contacts";
import { metres, world } from "../state/world";

@unmanaged
class Crowding {
  /** The sum of their impulses on it: x, y and the moment. */
  impulse: Wide;
  neighbours: i32;
  /** The speed at which the fastest of them comes at it. */
  fastest: f32;
  padding: u64;
}

/** By slot. */
const crowding = new List<Crowding>();
const crowded = new List<i32>();

function lengthOfRow(row: Wide): f32 {
  return lengthOf(firstLane(row), f32x4.extract_lane(row, 1));
}

function startVelocity(slot: i32): Velocity {
  return world.bodies.velocity[world.awake[slot - 1]];
}

function secondShareOf(contact: Contact): f32 {
  return contact.impulse2 > 0 ? contact.impulse2 / (contact.impulse1 + contact.impulse2) : 0;
}

/** The direction points from the neighbour to the body. */
function noteNeighbour(slot: i32, neighbour: i32, contact: Contact, x: f32, y: f32): void {
  const center = changetype<Point>(movers.center.addressOf(slot));
  const arm = cross(contact.x - center.x, contact.y - center.y, x, y);
  const moment =
    contact.totalImpulse * (arm - contact.span * dot(x, y, contact.normalX, contact.normalY) * secondShareOf(contact));
  crowding[slot].impulse += f32x4(contact.totalImpulse * x, contact.totalImpulse * y, moment, 0);
  const velocity = startVelocity(neighbour);
  if (++crowding[slot].neighbours === CROWD_SIZE) crowded.push(slot);
  crowding[slot].fastest = larger(crowding[slot].fastest, dot(velocity.x, velocity.y, x, y));
}

function shorten(column: Column<Wide>, slot: i32, longest: f32, widestTurn: f32): void {
  const row = column[slot];
  const scale: f32 = lengthOfRow(row) > longest ? longest / lengthOfRow(row) : 1;
  const turn = clamp(f32x4.extract_lane(row, 2), -widestTurn, widestTurn);
  column[slot] = f32x4.replace_lane(row * wide(scale), 2, turn);
}

/** What a crowd was not allowed to spend would build up in its warm starts, and burst out as it thins. */
function forgetImpulses(): void {
  for (let row = 0; row < world.contacts.count; row++) {
    if (max(crowding[terms[row].slotA].neighbours, crowding[terms[row].slotB].neighbours) < CROWD_SIZE) continue;
    const contact = world.contacts[row];
    contact.impulse1 = contact.impulse2 = contact.frictionImpulse = 0;
  }
}

/** Call after the substeps, while the bodies still have the velocities that they began with. */
export function calmCrowds(): void {
  if (deepContacts.count < CROWD_SIZE) return;
  crowding.count = crowded.count = 0;
  crowding.extend(movers.count);
  for (let i = 0; i < deepContacts.count; i++) {
    const agreed = terms[deepContacts[i]];
    const contact = world.contacts[deepContacts[i]];
    noteNeighbour(agreed.slotA, agreed.slotB, contact, -contact.normalX, -contact.normalY);
    noteNeighbour(agreed.slotB, agreed.slotA, contact, contact.normalX, contact.normalY);
  }
  for (let i = 0; i < crowded.count; i++) {
    const slot = crowded[i];
    const unpushed = movers.velocity[slot] - crowding[slot].impulse * movers.inverseMass[slot];
    const limit = larger(larger(lengthOfRow(unpushed), crowding[slot].fastest), metres(CROWD_SPEED));
    const body = world.awake[slot - 1];
    const spin = larger(abs(f32x4.extract_lane(unpushed, 2)), (0.25 * limit) / world.bodies.bulk[body].reach);
    shorten(movers.velocity, slot, limit, spin);
    shorten(movers.shift, slot, limit * world.settings.dt, spin * world.settings.dt);
  }
  if (crowded.count) forgetImpulses();
}
