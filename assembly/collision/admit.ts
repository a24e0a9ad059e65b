/** Picks the step's contacts from the candidates, settles their terms, and wakes what they touch. */
import { copyRecord, setRow } from "../math/rows";
import { List } from "../memory/table";
import { cellOfTarget } from "../queries/search";
import { Interest } from "../state/bodies";
import { CROWD_DEPTH } from "../state/constants";
import { Contact, ContactFlag } from "../state/contacts";
import { PartFlag } from "../state/parts";
import { metres, world } from "../state/world";
import { candidates } from "./candidates";
import { filtersAllow, hasFilter, pairMaterial, pending } from "./filters";
import { oneWayHolds } from "./one-way";
import { Sides, Terms, terms } from "./terms";
import { wakeIsland } from "./waking";

/** The contacts of a dynamic part with one that is not, which is where seams are. */
export const oneSided = new List<i32>();
/** Those that are `Buried`. */
export const deepContacts = new List<i32>();

/** When a second point appears, the deeper one has borne the load. When one goes, the other takes its share. */
function shareImpulses(contact: Contact): void {
  const load = contact.impulse1 + contact.impulse2;
  contact.flags ^= ContactFlag.TwoPoints;
  contact.impulse1 = contact.gap2 < contact.gap1 ? 0 : load;
  contact.impulse2 = load - contact.impulse1;
}

export function ignoreContact(contact: Contact, agreed: Terms): void {
  contact.flags |= ContactFlag.Ignored;
  contact.leeway = 0;
  contact.clearImpulses();
  agreed.sides = Sides.Neither;
}

/** The island's own contacts join the candidates. Nothing in it has moved, so their manifolds hold. */
function wakeSide(part: i32): i32 {
  const body = world.parts.filter[part].body;
  const first = candidates.count;
  wakeIsland(body, candidates);
  for (let i = first; i < candidates.count; i++) {
    candidates[i].flags = (candidates[i].flags & ContactFlag.Lasting) | ContactFlag.Special;
  }
  return world.bodies.slot[body];
}

function keepMoving(part: i32, beltSpeed: f32): void {
  if (abs(beltSpeed) <= world.settings.sleepSpeed) world.bodies.velocity[world.parts.filter[part].body].restTime = 0;
}

/** Returns false where a filter has vetoed the pair. */
function settleSpecialTerms(contact: Contact, agreed: Terms): bool {
  const a = contact.partA;
  const b = contact.partB;
  agreed.surfaceSpeed = world.parts.material[a].surfaceSpeed + world.parts.material[b].surfaceSpeed;
  if (!oneWayHolds(contact)) {
    ignoreContact(contact, agreed);
  } else if (hasFilter(a, b)) {
    const cell = cellOfTarget(a, contact.child, contact.x);
    if (!filtersAllow(a, b, cell, contact.normalX, contact.normalY, contact.manifold.gap)) return false;
    agreed.friction = pending.friction;
    agreed.restitution = pending.restitution;
    agreed.inverseMassScaleA = pending.firstInverseMassScale;
    agreed.inverseMassScaleB = pending.secondInverseMassScale;
  }
  agreed.slotA = wakeSide(a);
  agreed.slotB = wakeSide(b);
  // A belt may be slower than the speed at which its load would sleep.
  if (agreed.surfaceSpeed !== 0) keepMoving(agreed.sides & Sides.A ? a : b, agreed.surfaceSpeed);
  return true;
}

/** @inline */
function settleTerms(contact: Contact, agreed: Terms): Sides {
  const filters = world.parts.filter;
  const slots = world.bodies.slot;
  const a = contact.partA;
  const b = contact.partB;
  const sides = i32(filters[a].has(PartFlag.Dynamic)) | (i32(filters[b].has(PartFlag.Dynamic)) << 1);
  const slotA = slots[filters[a].body];
  const slotB = slots[filters[b].body];
  setRow(agreed, pairMaterial(a, b));
  agreed.slotA = slotA;
  agreed.slotB = slotB;
  agreed.surfaceSpeed = 0;
  agreed.inverseMassScaleA = 1;
  agreed.inverseMassScaleB = 1;
  agreed.sides = sides;
  return sides;
}

function noteBuried(row: i32): void {
  world.contacts.items[row].flags |= ContactFlag.Buried;
  deepContacts.push(row);
}

/** Room for every candidate that is still to come. Waking an island adds to them. */
function makeRoom(admitted: i32, waiting: i32): void {
  world.contacts.count = terms.count = admitted;
  world.contacts.reserve(admitted + waiting);
  terms.reserve(admitted + waiting);
}

export function admitContacts(): void {
  const special = world.wishes.anywhere & Interest.Filter ? 0 : ContactFlag.Special;
  const deep = -metres(CROWD_DEPTH);
  oneSided.count = deepContacts.count = terms.count = 0;
  // Before the last step's contacts are given up, in case there is no memory.
  world.contacts.reserve(candidates.count);
  terms.reserve(candidates.count);

  let row = 0;
  for (let i = 0; i < candidates.count; i++) {
    const candidate = candidates.items[i];
    const gap = candidate.gap1;
    if (gap === Infinity) continue;
    const contact = world.contacts.items[row];
    const flags = candidate.flags;
    let sides = settleTerms(candidate, terms.items[row]);
    copyRecord(contact, candidate);
    if (i32(candidate.span > 0) !== (flags & ContactFlag.TwoPoints)) shareImpulses(contact);
    if ((flags & special) === special) {
      if (!settleSpecialTerms(contact, terms.items[row])) continue;
      sides = terms.items[row].sides;
      makeRoom(row + 1, candidates.count - i - 1);
    }
    if (sides === Sides.Both) {
      if (gap < deep && flags & ContactFlag.MayBeBuried) noteBuried(row);
    } else if (sides !== Sides.Neither) {
      oneSided.push(row);
    }
    row++;
  }
  world.contacts.count = terms.count = row;
}
