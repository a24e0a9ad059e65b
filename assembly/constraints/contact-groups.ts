/** Sorts the step's contacts into groups of blocks. Each group has a solver loop of its own. */

import { ContactParameters, Sides } from "../collision/contact-parameters";
import { Column } from "../memory/column";
import { List } from "../memory/table";
import { Contact, ContactFlag } from "../state/contacts";
import { world } from "../state/world";
import { Colouring } from "./colouring";
import { contactBlockBytes } from "./contact-block";

/** The one-sided contacts are solved last, so that what error is left is between bodies and not into the ground. */
export enum Sidedness {
  TwoSided,
  OneSided,
  Count,
}

/** A group for each sidedness, with one point and with two. */
const GROUPS = Sidedness.Count * 2;

/** A range of blocks. */
@unmanaged
export class ContactGroup {
  firstBlock: usize;
  endBlock: usize;
  /** The contact in each lane of each block. */
  rows: Column<i32> = changetype<Column<i32>>(0);
  laneCount: i32;
}

/** @inline */
function groupIndex(sidedness: Sidedness, hasTwoPoints: i32): i32 {
  return sidedness * 2 + hasTwoPoints;
}

@unmanaged
export class ContactGroups {
  private colouring: Colouring = new Colouring();
  private groups: List<ContactGroup> = new List<ContactGroup>();

  @inline at(sidedness: Sidedness, points: i32): ContactGroup {
    return this.groups[groupIndex(sidedness, points - 1)];
  }

  private colour(parameters: Column<ContactParameters>, slots: i32): void {
    if (ContactFlag.TwoPoints !== 1) ERROR("the flag is used as a number");
    const contacts = world.contacts.items;
    const count = world.contacts.count;
    this.colouring.begin(GROUPS, count, slots);
    for (let row = 0; row < count; row++) {
      const own = parameters[row];
      const sides = own.sides;
      if (sides === Sides.Neither) continue;
      const sidedness = select(Sidedness.TwoSided, Sidedness.OneSided, sides === Sides.Both);
      const group = groupIndex(sidedness, contacts[row].flags & ContactFlag.TwoPoints);
      this.colouring.add(row, group, select(own.slotA, 0, sides !== Sides.B), select(own.slotB, 0, sides !== Sides.A));
    }
    // The spare row past the end is the padding: a contact of no size, between two bodies that cannot move.
    memory.fill(contacts.addressOf(count), 0, offsetof<Contact>());
    memory.fill(parameters.addressOf(count), 0, offsetof<ContactParameters>());
    this.colouring.finish(count);
  }

  /** The blocks take the memory of `workspace`, whose contents are lost. */
  build(parameters: Column<ContactParameters>, slots: i32, workspace: List<Contact>): void {
    this.colour(parameters, slots);
    const starts = this.colouring.groupStarts;
    const groups = this.groups;
    groups.reset(GROUPS);
    let bytes: usize = 0;
    for (let index = 0; index < GROUPS; index++) {
      const group = groups[index];
      group.rows = changetype<Column<i32>>(this.colouring.lanes.items.addressOf(starts[index]));
      group.laneCount = starts[index + 1] - starts[index];
      group.firstBlock = bytes;
      bytes += <usize>(group.laneCount >> 2) * contactBlockBytes((index & 1) + 1);
      group.endBlock = bytes;
    }
    workspace.reset(<i32>(bytes / offsetof<Contact>()) + 1);
    for (let index = 0; index < GROUPS; index++) {
      groups[index].firstBlock += workspace.items.addressOf(0);
      groups[index].endBlock += workspace.items.addressOf(0);
    }
  }
}
