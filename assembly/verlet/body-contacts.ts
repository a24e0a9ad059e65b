/**
 * Each awake rigid body's contacts from this step's solver, as linked lists. A side is a contact seen from one of its
 * bodies: twice the contact's row, plus 1 from part B.
 */

import { List, NONE } from "../memory/table";
import { Contact, ContactFlag } from "../state/contacts";
import { world } from "../state/world";

@unmanaged
export class BodyContacts {
  /** By slot. Empty until the lists are first needed. */
  private firstSides: List<i32> = new List<i32>();
  private nextSides: List<i32> = new List<i32>();

  clear(): void {
    this.firstSides.count = 0;
  }

  /** A body that has woken since the lists were made has none. */
  firstSide(body: i32): i32 {
    if (!this.firstSides.count) this.build();
    const slot = world.bodies.slot[body];
    return slot < this.firstSides.count ? this.firstSides[slot] : NONE;
  }

  @inline nextSide(side: i32): i32 {
    return this.nextSides[side];
  }

  private build(): void {
    const firstSides = this.firstSides;
    const nextSides = this.nextSides;
    firstSides.reset(world.awake.count + 1);
    firstSides.items.fill(firstSides.count, 0xff);
    nextSides.reset(world.contacts.count * 2);
    for (let side = 0; side < nextSides.count; side++) {
      if (contactOfSide(side).has(ContactFlag.Ignored | ContactFlag.Reported)) continue;
      const slot = world.bodies.slot[otherBodyOfSide(side ^ 1)];
      nextSides[side] = firstSides[slot];
      firstSides[slot] = side;
    }
  }
}

/** @inline */
export function contactOfSide(side: i32): Contact {
  return world.contacts[side >> 1];
}

export function otherBodyOfSide(side: i32): i32 {
  return world.parts.filter[side & 1 ? contactOfSide(side).partA : contactOfSide(side).partB].body;
}
