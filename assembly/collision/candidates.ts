/**
 * Turns overlapping boxes into candidate contacts: drops the pairs that may not collide, carries over what the last step
 * knew of the rest, and queues those whose manifolds are stale by the routine that they need.
 */

import { Kind } from "../geometry/shape";
import { collideCircles } from "../geometry/wide-manifolds";
import { Rows, transposed } from "../math/rows";
import { both, choose, either, firstLanes, laneBits, Mask, unless, where, wide, ZERO } from "../math/wide";
import { BATCH, Column } from "../memory/column";
import { pin } from "../memory/heap";
import { List, NONE } from "../memory/table";
import { placesOfLanes } from "../spatial/pairs";
import { Mark } from "../state/bodies";
import { SPECULATIVE_DISTANCE } from "../state/constants";
import { Contact, ContactFlag, GAPS_OFFSET, IMPULSES_OFFSET, MANIFOLD_OFFSET } from "../state/contacts";
import { PartFlag } from "../state/parts";
import { metres, world } from "../state/world";
import { awakePairCount, pairs, tileChildren } from "./broad-phase";
import { gatherShapes, scatterManifolds } from "./four-pairs";
import { areCoupled } from "./jointed";
import { findPrevious, indexPrevious, isSamePair } from "./previous";

/** Once the step's contacts have been picked from these, the solver uses the same memory for its blocks. */
export const candidates = changetype<List<Contact>>(memory.data(offsetof<List<Contact>>()));
pin(candidates, new List<Contact>());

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

// Until it is matched with the last step's, a candidate's flags hold these too.
const COLLIDED = 1 << 14;
const DISTURBED = 1 << 15;
const KINDS_SHIFT = 16;

/** The flags and bodies of the first and of the second part of four pairs. @registers */
namespace four {
  export let firstFlags: v128;
  export let secondFlags: v128;
  export let bodiesA: Rows;
  export let bodiesB: Rows;
}

/** @inline */
function hasAny(flags: v128, bits: i32): Mask {
  return i32x4.ne(both(flags, i32x4.splat(bits)), ZERO);
}

/** The lanes whose parts would push each other: one is dynamic, neither is a sensor, and their layers meet. @inline */
function findColliding(at: i32): i32 {
  const filters = world.parts.filter;
  filters.transposeRows(pairs.first.wideAt(at));
  const layer = transposed.vector0;
  const mask = transposed.vector1;
  const body = transposed.vector2;
  four.firstFlags = transposed.vector3;
  filters.transposeRows(pairs.second.wideAt(at));
  four.secondFlags = transposed.vector3;
  four.bodiesA = body;
  four.bodiesB = transposed.vector2;

  const eitherHas = either(four.firstFlags, four.secondFlags);
  const pushes = i32x4.eq(
    both(eitherHas, i32x4.splat(PartFlag.Sensor | PartFlag.Dynamic)),
    i32x4.splat(PartFlag.Dynamic),
  );
  const passes = either(
    i32x4.eq(both(layer, transposed.vector1), ZERO),
    i32x4.eq(both(mask, transposed.vector0), ZERO),
  );
  let lanes = laneBits(unless(either(passes, i32x4.eq(body, transposed.vector2)), pushes));
  for (let bits = lanes & laneBits(hasAny(eitherHas, PartFlag.Jointed | PartFlag.Character)); bits; bits &= bits - 1) {
    if (areCoupled(filters[pairs.first[at + ctz(bits)]], filters[pairs.second[at + ctz(bits)]])) lanes ^= bits & -bits;
  }
  return lanes;
}

/** @inline */
function findDisturbed(): Mask {
  const motion = world.bodies.motion;
  motion.transposeRows(four.bodiesA);
  const marks = transposed.vector3;
  motion.transposeRows(four.bodiesB);
  return hasAny(either(marks, transposed.vector3), Mark.Disturbed);
}

/** The next candidates' rows. A lane that is dropped goes where the next one will, which then writes over it. @inline */
function placesFor(lanes: i32): Rows {
  return i32x4.add(i32x4.splat(candidates.count), placesOfLanes(lanes));
}

/** All that this phase will want of the next batch of parts. See `Column.readAhead`. */
function readPartsAhead(side: Column<i32>, from: i32, to: i32): void {
  const parts = world.parts;
  for (let i = from, end = min(from + BATCH, to); i < end; i++) {
    const part = side[i];
    load<i32>(parts.placed.addressOf(part));
    load<i32>(parts.size.addressOf(part));
    load<i32>(parts.material.addressOf(part));
    load<i32>(world.bodies.slot.addressOf(parts.filter[part].body));
  }
}

/** Starts a candidate for each pair from `from` to `to` that may collide. */
function screenPairs(from: i32, to: i32, children: usize): void {
  const margin = wide(metres(SPECULATIVE_DISTANCE));
  // Where few parts are in a pair, each is far in memory from the last.
  const isSparse = pairs.count * 2 < world.awake.count;
  const isWithStill = i32x4.splat(from < awakePairCount ? 0 : -1);
  for (let at = from; at < to; at += 4) {
    if (isSparse && !((at - from) & (BATCH - 1))) {
      readPartsAhead(pairs.first, at, to);
      readPartsAhead(pairs.second, at, to);
    }
    let lanes = findColliding(at) & firstLanes(to - at);
    if (!lanes) continue;
    const first = pairs.first.wideAt(at);
    const second = pairs.second.wideAt(at);
    const firstKind = both(four.firstFlags, i32x4.splat(PartFlag.KindBits));
    const secondKind = both(four.secondFlags, i32x4.splat(PartFlag.KindBits));
    // A pair's sides must not swap between steps: A has the greater kind, or else the lower row.
    const inOrder = i32x4.gt_s(i32x4.shl(i32x4.sub(firstKind, secondKind), 27), i32x4.sub(first, second));
    const kindB = i32x4.min_s(firstKind, secondKind);
    const kindA = i32x4.max_s(firstKind, secondKind);

    const sleeps = unless(hasAny(four.firstFlags, PartFlag.Static), isWithStill);
    const isSpecial = either(
      sleeps,
      hasAny(either(four.firstFlags, four.secondFlags), PartFlag.OneWay | PartFlag.Conveyor),
    );
    let flags = either(
      i32x4.shl(either(i32x4.shl(kindA, 3), kindB), KINDS_SHIFT),
      where(isSpecial, i32x4.splat(ContactFlag.Special)),
    );
    const partsA = choose(inOrder, first, second);
    const partsB = choose(inOrder, second, first);
    if (v128.any_true(kindA)) {
      flags = either(flags, where(findDisturbed(), i32x4.splat(DISTURBED)));
    } else {
      // Many circles whose boxes overlap are apart, and it is cheaper to find that out than to look for their contacts.
      gatherShapes(partsA, partsB);
      const touching = collideCircles(margin);
      lanes &= laneBits(touching);
      scatterManifolds(candidates.items, placesFor(lanes), touching, ZERO);
      flags = either(flags, i32x4.splat(COLLIDED));
    }
    const child = children ? v128.load(children + ((at - from) << 2)) : ZERO;
    candidates.items.storeTransposed(placesFor(lanes), partsA, partsB, child, flags);
    candidates.count += popcnt(lanes);
  }
}

/** Pairs come in much the same order as last time, so the contact after the last one found is tried first. */
function matchWithPrevious(): void {
  const previous = world.contacts.items;
  const allDisturbed = world.settings.staticEdited ? DISTURBED : 0;
  previous[world.contacts.count].partA = NONE;
  for (let row = 0, count = candidates.count, expected = 0; row < count; row++) {
    const contact = candidates.items[row];
    const notes = contact.flags;
    const found = isSamePair(previous[expected], contact) ? expected : findPrevious(contact);
    if (found === NONE) {
      contact.flags = (notes & ContactFlag.Special) | ContactFlag.MayBeBuried;
      contact.clearImpulses();
      if (notes & COLLIDED) continue;
    } else {
      const old = previous[found];
      expected = found + 1;
      contact.flags =
        (notes & ContactFlag.Special) | (old.flags & ContactFlag.Lasting) | ((old.flags & ContactFlag.Buried) << 1);
      contact.copyRow(old, IMPULSES_OFFSET);
      if (notes & COLLIDED) continue;
      contact.copyRow(old, MANIFOLD_OFFSET);
      contact.copyRow(old, GAPS_OFFSET);
      if (i32(old.leeway > 0) & i32(((notes | allDisturbed) & DISTURBED) === 0)) continue;
    }
    changetype<List<i32>>(queues[notes >> KINDS_SHIFT]).push(row);
  }
}

export function findCandidates(): void {
  const firstTilePair = pairs.count - tileChildren.count;
  circlePairs.count = boxAndCirclePairs.count = boxPairs.count = hullPairs.count = 0;
  candidates.count = 0;
  if (!pairs.count) return;
  candidates.reserve(pairs.count + 1);
  world.contacts.reserve(world.contacts.count);
  pairs.first.setWide(pairs.count, ZERO);
  pairs.second.setWide(pairs.count, ZERO);
  screenPairs(0, awakePairCount, 0);
  screenPairs(awakePairCount, firstTilePair, 0);
  screenPairs(firstTilePair, pairs.count, tileChildren.items.addressOf(0));
  indexPrevious();
  matchWithPrevious();
}
