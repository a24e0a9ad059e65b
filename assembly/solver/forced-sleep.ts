/**
 * Putting one island to sleep between steps. It is found by a walk from one of its bodies, over lists of each body's
 * contacts. Those are made once and kept until the next step, so a call costs only as much as its island.
 */

import { noteSwitch } from "../collision/waking";
import { copyRecord } from "../math/rows";
import { sortList } from "../memory/sort";
import { List, NONE } from "../memory/table";
import { Mark } from "../state/bodies";
import { ContactFlag } from "../state/contacts";
import { world } from "../state/world";
import { fallAsleep, restContact } from "./sleep";

/** The index of the world that the lists are for. */
let listedFor: usize = 0;
// A contact keeps its number here, though its row changes. A side is twice that number, plus 1 for part B.
/** By body: one more than its first side. */
const firstSides = new List<i32>();
const nextSides = new List<i32>();
/** By number: its row, or `NONE` once it rests. */
const rows = new List<i32>();
/** By row. */
const numbers = new List<i32>();

const members = new List<i32>();
const contactRows = new List<i32>();
/** By body. All zero between calls. */
const isMember = new List<u8>();

function listSide(part: i32): void {
  const body = world.parts.filter[part].body;
  nextSides.push(firstSides[body] - 1);
  firstSides[body] = nextSides.count;
}

/** Between steps, contacts are only ever appended, by waking. */
function listNewContacts(): void {
  if (!world.index.contactsListed || listedFor !== changetype<usize>(world.index)) {
    firstSides.count = nextSides.count = rows.count = numbers.count = 0;
  }
  listedFor = changetype<usize>(world.index);
  world.index.contactsListed = 1;
  firstSides.extend(world.bodies.count - firstSides.count);
  if (isMember.count < world.bodies.count) isMember.extend(world.bodies.count - isMember.count);
  for (let row = numbers.count; row < world.contacts.count; row++) {
    numbers.push(rows.count);
    rows.push(row);
    listSide(world.contacts[row].partA);
    listSide(world.contacts[row].partB);
  }
}

function reach(body: i32): void {
  if (body === NONE || !world.bodies.slot[body] || isMember[body]) return;
  isMember[body] = 1;
  members.push(body);
}

/** Fills `members` and `contactRows`, in order, and returns whether all of them may sleep. */
function findIsland(first: i32): bool {
  const joints = world.joints;
  let maySleep = true;
  members.count = contactRows.count = 0;
  reach(first);
  for (let i = 0; i < members.count && maySleep; i++) {
    const body = members[i];
    maySleep = world.bodies.limits[body].restSpeed >= 0;
    for (let end = world.bodies.links[body].firstJoint; end !== NONE; end = joints.link(end).next)
      reach(joints.bodyAcross(end));
    for (let side = firstSides[body] - 1; side !== NONE; side = nextSides[side]) {
      const row = rows[side >> 1];
      if (row === NONE || world.contacts[row].has(ContactFlag.Reported)) continue;
      contactRows.push(row);
      reach(world.parts.filter[side & 1 ? world.contacts[row].partA : world.contacts[row].partB].body);
    }
  }
  for (let i = 0; i < members.count; i++) isMember[members[i]] = 0;
  sortList(members);
  sortList(contactRows);
  return maySleep;
}

/** The last contact takes its place. */
function removeContact(row: i32): void {
  const last = --world.contacts.count;
  const number = numbers[row];
  copyRecord(world.contacts[row], world.contacts[last]);
  numbers[row] = numbers.pop();
  rows[numbers[row]] = row;
  rows[number] = NONE;
}

/** Puts a body's whole island to sleep now, unless something in it may never sleep. */
export function sleepIslandOf(body: i32): void {
  if (!world.bodies.slot[body]) return;
  listNewContacts();
  if (!findIsland(body)) return;
  for (let i = 0; i < members.count; i++) {
    fallAsleep(members[i], members[0]);
    noteSwitch(members[i]);
    world.bodies.motion[members[i]].marks |= Mark.StaleOverlaps;
  }
  // From the last row down, so that none of those still to come is moved.
  for (let i = contactRows.count - 1; i >= 0; i--) {
    const row = contactRows[i];
    if ((!i || row !== contactRows[i - 1]) && restContact(world.contacts[row])) removeContact(row);
  }
}
