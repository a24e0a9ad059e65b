/**
 * Islands, and putting them to sleep. An island is the bodies that contacts and joints connect, static ones aside.
 * They are found by union-find only when something is ready to sleep. Keeping them up to date was rejected: a busy
 * pile would pay for it in every step.
 */
import { refreshAwakeJoints } from "../collision/jointed";
import { noteSwitch, removeFromAwake } from "../collision/waking";
import { copyRecord } from "../math/rows";
import { List, NONE } from "../memory/table";
import { refileBody } from "../queries/filing";
import { BodyFlag, Interest, Mark } from "../state/bodies";
import { SLEEP_CHECK_STEPS } from "../state/constants";
import { Contact, ContactFlag } from "../state/contacts";
import { addEvent, EventKind } from "../state/events";
import { PartFlag } from "../state/parts";
import { world } from "../state/world";
import { drowsyCount } from "./finish";

/** By slot. Slot 0 is the island of all that must stay awake. */
const parents = new List<i32>();
/** By the slot of an island's root: the first of its bodies to fall asleep. */
const rings = new List<i32>();
const sleepers = new List<i32>();

function rootOf(slot: i32): i32 {
  const parent = parents.items;
  let at = slot;
  while (parent[at] !== at) at = parent[at] = parent[parent[at]];
  return at;
}

function join(slotA: i32, slotB: i32): void {
  const a = rootOf(slotA);
  const b = rootOf(slotB);
  parents[max(a, b)] = min(a, b);
}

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
  if (slotA && slotB) join(slotA, slotB);
}

function findIslands(): void {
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

function restContacts(): void {
  const contacts = world.contacts;
  const resting = world.resting;
  let kept = 0;
  for (let row = 0; row < contacts.count; row++) {
    const contact = contacts[row];
    const body = world.bodies.isAsleep(bodyOf(contact.partA)) ? bodyOf(contact.partA) : bodyOf(contact.partB);
    if (!isCurrent(contact) || !world.bodies.isAsleep(body) || world.settings.staticEdited) {
      copyRecord(contacts[kept++], contact);
      continue;
    }
    const place = resting.takeRow();
    const links = world.bodies.links[body];
    copyRecord(resting.contact[place], contact);
    resting.next[place] = links.firstResting;
    links.firstResting = place;
    world.settings.restingCount++;
    world.bodies.touch(body);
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
  refileBody(body);
}

/** Puts to sleep the island with this root, or with `NONE`, every island but that of slot 0. */
function sleepIslands(only: i32): void {
  const awake = world.awake;
  rings.reset(parents.count);
  rings.items.fill(rings.count, 0xff);
  sleepers.count = 0;
  for (let slot = 1; slot <= awake.count; slot++) {
    const root = rootOf(slot);
    if (only === NONE ? root === 0 : root !== only) continue;
    if (rings[root] === NONE) rings[root] = awake[slot - 1];
    sleepers.push(awake[slot - 1]);
    sleepers.push(rings[root]);
  }
  if (!sleepers.count) return;

  for (let i = 0; i < sleepers.count; i += 2) {
    fallAsleep(sleepers[i], sleepers[i + 1]);
    noteSwitch(sleepers[i]);
    if (only !== NONE) world.bodies.motion[sleepers[i]].marks |= Mark.Unsensed;
  }
  restContacts();
}

export function sleepRestingIslands(): void {
  const awake = world.awake;
  if (!drowsyCount || (drowsyCount < awake.count && world.settings.tick % SLEEP_CHECK_STEPS)) return;
  parents.reset(awake.count + 1);
  parents[0] = 0;
  for (let slot = 1; slot <= awake.count; slot++) {
    parents[slot] = world.bodies.velocity[awake[slot - 1]].restTime > world.settings.sleepTime ? slot : 0;
  }
  findIslands();
  sleepIslands(NONE);
}

/** Puts a body's whole island to sleep now, unless something in it may never sleep. */
export function sleepIslandOf(body: i32): void {
  const awake = world.awake;
  if (!world.bodies.slot[body]) return;
  parents.reset(awake.count + 1);
  parents[0] = 0;
  for (let slot = 1; slot <= awake.count; slot++)
    parents[slot] = world.bodies.pace[awake[slot - 1]].restSpeed < 0 ? 0 : slot;
  findIslands();
  const root = rootOf(world.bodies.slot[body]);
  if (root) sleepIslands(root);
}

export function reportSleepChanges(): void {
  const bodies = world.bodies;
  for (let i = 0; i < world.switched.count; i++) {
    const body = world.switched[i];
    bodies.motion[body].marks &= ~Mark.Unsensed;
    bodies.touch(body);
    if (!bodies.has(body, BodyFlag.Switched)) continue;
    bodies.links[body].flags ^= BodyFlag.Switched;
    const wanted = world.wishes.everywhere;
    if (bodies.isAsleep(body) && wanted & Interest.Sleep) addEvent(world.events, EventKind.Sleep, body, NONE, NONE);
    if (bodies.slot[body] && wanted & Interest.Wake) addEvent(world.events, EventKind.Wake, body, NONE, NONE);
  }
  world.switched.count = 0;
}
