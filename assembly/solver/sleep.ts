/**
 * Islands, and putting them to sleep. An island is the bodies that contacts and joints connect, static ones aside.
 * They are found by union-find only when something is ready to sleep. Keeping them up to date was rejected: a busy
 * pile would pay for it in every step.
 */

import { updateBodyProxies } from "../broad-phase/proxies";
import { refreshAwakeJoints } from "../collision/jointed";
import { noteSwitch, removeFromAwake } from "../collision/waking";
import { copyRecord } from "../math/rows";
import { larger, smaller } from "../math/vector";
import { DisjointSets } from "../memory/disjoint-sets";
import { List, NONE } from "../memory/table";
import { BodyFlag, Interest, Mark, Velocity } from "../state/bodies";
import { SLEEP_REVIEW_STEPS } from "../state/constants";
import { Contact, ContactFlag } from "../state/contacts";
import { addEvent, EventKind } from "../state/events";
import { PartFlag } from "../state/parts";
import { world } from "../state/world";

/** By slot. */
const islands = new DisjointSets();
/** By the slot of an island's root: the least time that any of its bodies has been at rest. */
const restTimes = new List<f32>();
/** By the same slot: the first of its bodies to fall asleep. */
const rings = new List<i32>();
const sleepers = new List<i32>();

/** @inline */
function bodyOf(part: i32): i32 {
  return world.parts.filter[part].body;
}

/** Between steps a contact may be out of date. It then stays where it is, for the next step to end. */
function isCurrent(contact: Contact): bool {
  const filter = world.parts.filter;
  const motion = world.bodies.motion;
  if (
    contact.has(ContactFlag.Reported) ||
    !(filter[contact.partA].flags & filter[contact.partB].flags & PartFlag.Active)
  )
    return false;
  return !((motion[bodyOf(contact.partA)].marks | motion[bodyOf(contact.partB)].marks) & Mark.Disturbed);
}

function joinBodies(bodyA: i32, bodyB: i32): void {
  const slotA = world.bodies.slot[bodyA];
  const slotB = world.bodies.slot[bodyB];
  if (slotA && slotB) islands.unite(slotA, slotB);
}

function findIslands(): void {
  islands.reset(world.awake.count + 1);
  refreshAwakeJoints();
  for (let i = 0; i < world.awakeJoints.count; i++) {
    const ends = world.joints.ends[world.awakeJoints[i]];
    if (ends.bodyA !== NONE) joinBodies(ends.bodyA, ends.bodyB);
  }
  for (let row = 0; row < world.contacts.count; row++) {
    const contact = world.contacts[row];
    if (!contact.has(ContactFlag.Reported)) joinBodies(bodyOf(contact.partA), bodyOf(contact.partB));
  }
}

/** Moves the contacts of bodies that have just fallen asleep to their lists of resting ones. */
function restContacts(): void {
  const contacts = world.contacts;
  const resting = world.resting;
  let kept = 0;
  for (let row = 0; row < contacts.count; row++) {
    const contact = contacts[row];
    const body = world.bodies.isAsleep(bodyOf(contact.partA)) ? bodyOf(contact.partA) : bodyOf(contact.partB);
    if (!isCurrent(contact) || !world.bodies.isAsleep(body)) {
      copyRecord(contacts[kept++], contact);
      continue;
    }
    const place = resting.takeRow();
    const links = world.bodies.links[body];
    copyRecord(resting.contact[place], contact);
    resting.next[place] = links.firstResting;
    links.firstResting = place;
    world.settings.restingCount++;
    world.bodies.markEdited(body);
  }
  contacts.count = kept;
}

/** Stops an awake body, and puts it in the ring of a sleeping one, or in a ring of its own. */
export function fallAsleep(body: i32, ring: i32): void {
  const bodies = world.bodies;
  removeFromAwake(body);
  bodies.links[body].nextAsleep = ring === body ? body : bodies.links[ring].nextAsleep;
  bodies.links[ring].nextAsleep = body;
  memory.fill(changetype<usize>(bodies.velocity[body]), 0, 16);
  memory.fill(changetype<usize>(bodies.force[body]), 0, 16);
  bodies.motion[body].marks &= ~Mark.Arriving;
  updateBodyProxies(body);
}

/** Puts to sleep the island with this root, or with `NONE`, every island that has rested for long enough. */
function sleepIslands(only: i32): void {
  const awake = world.awake;
  rings.reset(awake.count + 1);
  rings.items.fill(rings.count, 0xff);
  sleepers.count = 0;
  for (let slot = 1; slot <= awake.count; slot++) {
    const root = islands.find(slot);
    if (only === NONE ? restTimes[root] <= world.settings.sleepTime : root !== only) continue;
    if (rings[root] === NONE) rings[root] = awake[slot - 1];
    sleepers.push(awake[slot - 1]);
    sleepers.push(rings[root]);
  }
  if (!sleepers.count) return;

  for (let i = 0; i < sleepers.count; i += 2) {
    fallAsleep(sleepers[i], sleepers[i + 1]);
    noteSwitch(sleepers[i]);
    if (only !== NONE) world.bodies.motion[sleepers[i]].marks |= Mark.StaleOverlaps;
  }
  restContacts();
}

/** @inline */
function velocityAt(slot: i32): Velocity {
  return world.bodies.velocity[world.awake[slot - 1]];
}

function findRestTimes(): void {
  restTimes.reset(world.awake.count + 1);
  for (let slot = 1; slot <= world.awake.count; slot++) {
    const root = islands.find(slot);
    const restTime = velocityAt(slot).restTime;
    restTimes[root] = root === slot ? restTime : smaller(restTimes[root], restTime);
  }
}

/**
 * Islands are looked for whenever a body has rested for long enough. So that a busy pile does not ask for that in every
 * step, a periodic review sets back the clocks of each island that cannot be ready before the next review.
 */
export function sleepRestingIslands(longestRest: f32): void {
  const settings = world.settings;
  const isReview = settings.tick % SLEEP_REVIEW_STEPS === 0;
  const nearlyReady = larger(settings.sleepTime - (<f32>SLEEP_REVIEW_STEPS - 0.5) * settings.dt, 0);
  if (longestRest <= (isReview ? nearlyReady : settings.sleepTime)) return;
  findIslands();
  findRestTimes();
  for (let slot = 1; isReview && slot <= world.awake.count; slot++) {
    const velocity = velocityAt(slot);
    if (restTimes[islands.find(slot)] < nearlyReady) velocity.restTime = smaller(velocity.restTime, nearlyReady);
  }
  sleepIslands(NONE);
}

/** Puts a body's whole island to sleep now, unless something in it may never sleep. */
export function sleepIslandOf(body: i32): void {
  if (!world.bodies.slot[body]) return;
  findIslands();
  const root = islands.find(world.bodies.slot[body]);
  for (let slot = root; slot <= world.awake.count; slot++) {
    if (world.bodies.limits[world.awake[slot - 1]].restSpeed < 0 && islands.find(slot) === root) return;
  }
  sleepIslands(root);
}

export function reportSleepChanges(): void {
  const bodies = world.bodies;
  for (let i = 0; i < world.switched.count; i++) {
    const body = world.switched[i];
    bodies.motion[body].marks &= ~Mark.StaleOverlaps;
    bodies.markEdited(body);
    if (!bodies.has(body, BodyFlag.Switched)) continue;
    bodies.links[body].flags ^= BodyFlag.Switched;
    const wanted = world.subscriptions.everywhere;
    if (bodies.isAsleep(body) && wanted & Interest.Sleep) addEvent(world.events, EventKind.Sleep, body, NONE, NONE);
    if (bodies.slot[body] && wanted & Interest.Wake) addEvent(world.events, EventKind.Wake, body, NONE, NONE);
  }
  world.switched.count = 0;
}
