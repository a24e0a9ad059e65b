/** Sorts the step's contacts into groups of blocks. */
import { candidates } from "../collision/candidates";
import { Sides, Terms, terms } from "../collision/terms";
import { Column } from "../memory/column";
import { Contact, ContactFlag } from "../state/contacts";
import { world } from "../state/world";
import { Colouring } from "./colouring";
import { blockBytes, ContactBlock } from "./contact-block";
import { movers } from "./movers";

/**
 * Contacts are grouped by whether both sides can move, and then by their number of points. The one-sided ones come last,
 * so that what is left unsolved is between bodies and not into the ground.
 */
export const SIDE_GROUPS: i32 = 2;
export const ONE_SIDED: i32 = 1;
const CONTACT_GROUPS = SIDE_GROUPS * 2;

const colouring = new Colouring();

@unmanaged
export class ContactGroup {
  firstBlock: usize;
  end: usize;
  /** The contact in each lane of each block. */
  rows: Column<i32> = changetype<Column<i32>>(0);
  lanes: i32;
}

const groups = memory.data(CONTACT_GROUPS * 16, 16);

/** @inline */
function groupAt(index: i32): ContactGroup {
  return changetype<ContactGroup>(groups + (index << 4));
}

/** @inline */
export function contactGroup(sides: i32, points: i32): ContactGroup {
  return groupAt(sides * 2 + points - 1);
}

/** @inline */
export function blockAt(address: usize): ContactBlock {
  return changetype<ContactBlock>(address);
}

function colourContacts(): void {
  const contacts = world.contacts;
  const count = contacts.count;
  colouring.begin(CONTACT_GROUPS, count, movers.count);
  for (let row = 0, allTerms = terms.items, allContacts = contacts.items; row < count; row++) {
    const agreed = allTerms[row];
    const sides = agreed.sides;
    if (sides === Sides.Neither) continue;
    const group = (allContacts[row].flags & ContactFlag.TwoPoints) | select(0, ONE_SIDED * 2, sides === Sides.Both);
    colouring.add(row, group, select(agreed.slotA, 0, sides !== Sides.B), select(agreed.slotB, 0, sides !== Sides.A));
  }

  // The spare row past the end is the padding: a contact of no size, between two bodies that cannot move.
  memory.fill(contacts.items.addressOf(count), 0, offsetof<Contact>());
  memory.fill(terms.items.addressOf(count), 0, offsetof<Terms>());
  colouring.finish(count);
}

export function groupContacts(): void {
  colourContacts();
  const starts = colouring.groupStarts;
  let bytes: usize = 0;
  for (let index = 0; index < CONTACT_GROUPS; index++) {
    const group = groupAt(index);
    group.rows = changetype<Column<i32>>(colouring.lanes.items.addressOf(starts[index]));
    group.lanes = starts[index + 1] - starts[index];
    group.firstBlock = bytes;
    bytes += <usize>(group.lanes >> 2) * blockBytes((index & 1) + 1);
    group.end = bytes;
  }

  candidates.reset(<i32>(bytes / offsetof<Contact>()) + 1);
  for (let index = 0; index < CONTACT_GROUPS; index++) {
    groupAt(index).firstBlock += candidates.items.addressOf(0);
    groupAt(index).end += candidates.items.addressOf(0);
  }
}
