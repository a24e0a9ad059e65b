/** What a rigid body was pressed against in this step's solver. */
import { List, NONE } from "../memory/table";
import { Contact, ContactFlag } from "../state/contacts";
import { world } from "../state/world";

/** By slot: the first side of the body's contacts. A side is twice a contact's row, plus 1 for its second part. */
const firstSides = new List<i32>();
const nextSides = new List<i32>();

export function forgetNeighbours(): void {
  firstSides.count = 0;
}

/** @inline */
export function contactOf(side: i32): Contact {
  return world.contacts[side >> 1];
}

export function bodyAcross(side: i32): i32 {
  return world.parts.filter[side & 1 ? contactOf(side).partA : contactOf(side).partB].body;
}

function listSides(): void {
  firstSides.reset(world.awake.count + 1);
  firstSides.items.fill(firstSides.count, 0xff);
  nextSides.reset(world.contacts.count * 2);
  for (let side = 0; side < nextSides.count; side++) {
    if (contactOf(side).has(ContactFlag.Ignored | ContactFlag.Reported)) continue;
    const slot = world.bodies.slot[bodyAcross(side ^ 1)];
    nextSides[side] = firstSides[slot];
    firstSides[slot] = side;
  }
}

/** For a body that is awake. The lists are made on the first call in a step. */
export function firstSideOf(body: i32): i32 {
  if (!firstSides.count) listSides();
  return world.bodies.slot[body] < firstSides.count ? firstSides[world.bodies.slot[body]] : NONE;
}

/** @inline */
export function sideAfter(side: i32): i32 {
  return nextSides[side];
}
