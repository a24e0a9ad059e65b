/**
 * Turns overlapping boxes into candidate contacts: drops the pairs that may not collide, carries over what the last step
 * knew of the rest, and queues those whose manifolds are stale by the routine that they need.
 */
import { Kind } from "../geometry/shape";
import { copyRecord } from "../math/rows";
import { Column } from "../memory/column";
import { List, NONE } from "../memory/table";
import { Mark } from "../state/bodies";
import { Contact, ContactFlag } from "../state/contacts";
import { Filter, PartFlag } from "../state/parts";
import { world } from "../state/world";
import { awakePairCount, pairs, tileChildren } from "./broad-phase";
import { areCoupled } from "./jointed";
import { findPrevious, indexPrevious } from "./previous";

/** Once the step's contacts have been picked from these, the solver uses the same memory for its blocks. */
export const candidates = new List<Contact>();

export const circlePairs = new List<i32>();
export const boxAndCirclePairs = new List<i32>();
export const boxPairs = new List<i32>();
export const hullPairs = new List<i32>();

/** By the kinds of A and B, eight to a row. */
const queues = changetype<Column<usize>>(memory.data(64 * 4, 16));
for (let kinds = 0; kinds < 64; kinds++) queues[kinds] = changetype<usize>(hullPairs);
queues[Kind.Circle * 8 + Kind.Circle] = changetype<usize>(circlePairs);
queues[Kind.Box * 8 + Kind.Circle] = changetype<usize>(boxAndCirclePairs);
queues[Kind.Rounded * 8 + Kind.Circle] = changetype<usize>(boxAndCirclePairs);
queues[Kind.Box * 8 + Kind.Box] = changetype<usize>(boxPairs);

/** Whether the two would push each other: neither is a sensor, and one is dynamic. @inline */
function mayCollide(a: Filter, b: Filter): bool {
  if (((a.flags | b.flags) & (PartFlag.Sensor | PartFlag.Dynamic)) !== PartFlag.Dynamic || !a.meets(b)) return false;
  return !areCoupled(a, b);
}

/** @inline */
function isDisturbed(a: Filter, b: Filter): bool {
  const motion = world.bodies.motion;
  return (((motion[a.body].marks | motion[b.body].marks) & Mark.Disturbed) | world.settings.staticEdited) !== 0;
}

/** A pair's sides must not swap between steps: A has the greater kind, or else the lower row. @inline */
function rankOf(part: i32, filter: Filter): i32 {
  return (filter.kind << 27) - part;
}

export function findCandidates(): void {
  circlePairs.count = boxAndCirclePairs.count = boxPairs.count = hullPairs.count = 0;
  candidates.reset(pairs.count + 1);
  indexPrevious();
  const filters = world.parts.filter;
  const firstTilePair = pairs.count - tileChildren.count;
  let count = 0;

  for (let i = 0; i < pairs.count; i++) {
    const first = pairs.first[i];
    const second = pairs.second[i];
    const partA = select(first, second, rankOf(first, filters[first]) > rankOf(second, filters[second]));
    const partB = first ^ second ^ partA;
    const a = filters[partA];
    const b = filters[partB];
    if (!mayCollide(a, b)) continue;

    const child = i < firstTilePair ? 0 : tileChildren[i - firstTilePair];
    const contact = candidates.items[count];
    const previous = findPrevious(partA, partB, child);
    let flags = 0;
    let isStale: bool = true;
    if (previous !== NONE) {
      const old = world.contacts.items[previous];
      copyRecord(contact, old);
      flags = old.flags & ContactFlag.Lasting;
      isStale = old.leeway <= 0 || isDisturbed(a, b);
    } else {
      contact.partA = partA;
      contact.partB = partB;
      contact.child = child;
      contact.clearImpulses();
    }

    const sleeps = i >= awakePairCount && !filters[first].has(PartFlag.Static);
    if (sleeps || (a.flags | b.flags) & (PartFlag.OneWay | PartFlag.Conveyor)) flags |= ContactFlag.Special;
    contact.flags = flags;
    if (isStale) changetype<List<i32>>(queues[a.kind * 8 + b.kind]).push(count);
    count++;
  }
  candidates.count = count;
}
