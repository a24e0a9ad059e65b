/**
 * Bodies that are made on one spot push each other along in a chain, and the push-out speeds add up along it. So a body
 * that is deep in several others gains from them no speed past `CROWD_SPEED`, relative to its crowd, unless they run into
 * it faster. What gravity, forces and joints give it is left alone, and the crowd keeps its momentum.
 */

import { ContactNotes, Sides } from "../collision/contact-parameters";
import { SolverBodies } from "../constraints/solver-bodies";
import { angularOf, LINEAR_LANES, limited, linearSize, xOf, yOf } from "../math/spatial-vector";
import { cross, dot, larger } from "../math/vector";
import { above, reciprocal, Wide, where, wide, ZERO } from "../math/wide";
import { Column } from "../memory/column";
import { DisjointSets } from "../memory/disjoint-sets";
import { List } from "../memory/table";
import { CROWD_CONTACTS, CROWD_SIZE, CROWD_SPEED, HEAVIEST } from "../state/constants";
import { Contact, ContactFlag } from "../state/contacts";
import { metres, world } from "../state/world";

@unmanaged
class Member {
  /** How many others it is buried in. */
  neighbours: i32;
  /** The speed at which the fastest of them comes at it, relative to the crowd. */
  fastest: f32;
  /** What the contacts that push it onward have added to its speed, and to its spin. The caps take no more than that. */
  pushedSpeed: f32;
  pushedSpin: f32;
  wasCapped: i32;
  /** For the root of a heap that buried contacts connect: how many it has. */
  heapContacts: i32;
}

/** Bodies that contacts connect. */
@unmanaged
class Crowd {
  /** The sums of mass × 1, × velocity and × displacement, before the caps, and of what the caps have taken from the last two. */
  mass: Wide;
  momentum: Wide;
  moment: Wide;
  lostMomentum: Wide;
  lostMoment: Wide;
}

// By slot. A crowd is kept at the slot of its root.
const members = new List<Member>();
const crowds = new List<Crowd>();
const sets = new DisjointSets();

/** Zero along an axis that is locked. */
function massAt(bodies: SolverBodies, slot: i32): Wide {
  return where(LINEAR_LANES, reciprocal(bodies.inverseMass[slot]));
}

function crowdOf(slot: i32): Crowd {
  return crowds[sets.find(slot)];
}

/** A crowd that pushes on what cannot move takes that one's frame, or it would launch itself off it. */
function brace(bodies: SolverBodies, slot: i32, obstacle: i32): void {
  const crowd = crowdOf(slot);
  crowd.mass = where(LINEAR_LANES, wide(HEAVIEST * 1e6));
  crowd.momentum = crowd.mass * bodies.velocity[obstacle];
  crowd.moment = crowd.mass * bodies.displacement[obstacle];
}

/** Counts them for the members of heaps that have enough buried contacts to add up. Returns whether any body is in a crowd. */
function countNeighbours(slots: i32, notes: ContactNotes): bool {
  const buried = notes.buried;
  const parameters = notes.parameters;
  let most = 0;
  members.count = 0;
  members.extend(slots);
  sets.reset(slots);
  for (let i = 0; i < buried.count; i++) sets.unite(parameters[buried[i]].slotA, parameters[buried[i]].slotB);
  for (let i = 0; i < buried.count; i++) members[sets.find(parameters[buried[i]].slotA)].heapContacts++;
  for (let i = 0; i < buried.count; i++) {
    const own = parameters[buried[i]];
    if (members[sets.find(own.slotA)].heapContacts < CROWD_CONTACTS) continue;
    most = max(most, max(++members[own.slotA].neighbours, ++members[own.slotB].neighbours));
  }
  return most >= CROWD_SIZE;
}

function findCrowds(bodies: SolverBodies, notes: ContactNotes): void {
  crowds.count = 0;
  crowds.extend(bodies.count);
  sets.reset(bodies.count);
  for (let row = 0; row < world.contacts.count; row++) {
    const parameters = notes.parameters[row];
    if (parameters.sides === Sides.Both) sets.unite(parameters.slotA, parameters.slotB);
  }
  for (let slot = 1; slot < bodies.count; slot++) {
    const crowd = crowdOf(slot);
    crowd.mass += massAt(bodies, slot);
    crowd.momentum += massAt(bodies, slot) * bodies.velocity[slot];
    crowd.moment += massAt(bodies, slot) * bodies.displacement[slot];
  }
  for (let i = 0; i < notes.oneSided.count; i++) {
    const parameters = notes.parameters[notes.oneSided[i]];
    if (world.contacts[notes.oneSided[i]].totalImpulse === 0) continue;
    if (parameters.sides === Sides.A) brace(bodies, parameters.slotA, parameters.slotB);
    else brace(bodies, parameters.slotB, parameters.slotA);
  }
}

/** The mean velocity of a body's crowd. */
function driftAt(slot: i32): Wide {
  return crowdOf(slot).momentum * reciprocal(crowdOf(slot).mass);
}

/** (x, y) is the normal, turned to point from the neighbour to the body. */
function notePush(bodies: SolverBodies, slot: i32, neighbour: i32, contact: Contact, x: f32, y: f32): void {
  const member = members[slot];
  if (member.neighbours < CROWD_SIZE) return;
  if (contact.has(ContactFlag.Buried)) {
    const approach = bodies.startVelocity[neighbour] - driftAt(slot);
    member.fastest = larger(member.fastest, dot(xOf(approach), yOf(approach), x, y));
  }

  const center = bodies.center[slot];
  const arm = cross(contact.x - xOf(center), contact.y - yOf(center), x, y);
  const change = bodies.inverseMass[slot] * wide(contact.totalImpulse);
  const velocity = bodies.velocity[slot] - driftAt(slot);
  if (dot(x, y, xOf(velocity), yOf(velocity)) > 0) member.pushedSpeed += larger(xOf(change), yOf(change));
  member.pushedSpin += angularOf(change) * larger(arm * copysign<f32>(1, angularOf(velocity)) + contact.span, 0);
}

/** Holds a body's row to within these limits of its crowd's mean. Returns the mass times what that took. */
function cap(bodies: SolverBodies, column: Column<Wide>, slot: i32, mean: Wide, longest: f32, widestTurn: f32): Wide {
  const row = column[slot] - mean;
  const excess = where(above(bodies.inverseMass[slot], ZERO), row - limited(row, longest, widestTurn));
  column[slot] -= excess;
  return excess * massAt(bodies, slot);
}

function calm(bodies: SolverBodies, slot: i32): void {
  const crowd = crowdOf(slot);
  const member = members[slot];
  const dt = world.settings.dt;
  const solved = bodies.velocity[slot] - driftAt(slot);
  const free = bodies.startVelocity[slot] + bodies.gain[slot] * wide(<f32>world.settings.substeps) - driftAt(slot);
  const allowed = larger(larger(linearSize(free), member.fastest), metres(CROWD_SPEED));
  const allowedSpin = larger(
    abs(angularOf(free)),
    (0.25 * allowed) / world.bodies.extent[world.awake[slot - 1]].radius,
  );
  const speed = larger(allowed, linearSize(solved) - member.pushedSpeed);
  const spin = larger(allowedSpin, abs(angularOf(solved)) - member.pushedSpin);
  member.wasCapped = i32(linearSize(solved) > speed || abs(angularOf(solved)) > spin);
  crowd.lostMomentum += cap(bodies, bodies.velocity, slot, driftAt(slot), speed, spin);
  crowd.lostMoment += cap(
    bodies,
    bodies.displacement,
    slot,
    crowd.moment * reciprocal(crowd.mass),
    speed * dt,
    spin * dt,
  );
}

function giveBackMomentum(bodies: SolverBodies, slot: i32): void {
  const crowd = crowdOf(slot);
  const share = where(above(massAt(bodies, slot), ZERO), reciprocal(crowd.mass));
  bodies.velocity[slot] += crowd.lostMomentum * share;
  bodies.displacement[slot] += crowd.lostMoment * share;
}

/** What a crowd was not allowed to spend would build up in its warm starts, and burst out as it thins. */
function forgetImpulses(notes: ContactNotes): void {
  for (let row = 0; row < world.contacts.count; row++) {
    const parameters = notes.parameters[row];
    if (!(members[parameters.slotA].wasCapped | members[parameters.slotB].wasCapped)) continue;
    const contact = world.contacts[row];
    contact.impulse1 = contact.impulse2 = contact.frictionImpulse = 0;
  }
}

/** Call after the substeps. */
export function calmCrowds(bodies: SolverBodies, notes: ContactNotes): void {
  if (notes.buried.count < CROWD_CONTACTS || !countNeighbours(bodies.count, notes)) return;
  findCrowds(bodies, notes);
  for (let row = 0; row < world.contacts.count; row++) {
    const parameters = notes.parameters[row];
    const contact = world.contacts[row];
    notePush(bodies, parameters.slotA, parameters.slotB, contact, -contact.normalX, -contact.normalY);
    notePush(bodies, parameters.slotB, parameters.slotA, contact, contact.normalX, contact.normalY);
  }
  for (let slot = 1; slot < bodies.count; slot++) if (members[slot].neighbours >= CROWD_SIZE) calm(bodies, slot);
  for (let slot = 1; slot < bodies.count; slot++) giveBackMomentum(bodies, slot);
  forgetImpulses(notes);
}
