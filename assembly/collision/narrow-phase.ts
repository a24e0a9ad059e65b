/** Works out the manifolds of the queued candidates. One that is not within reach is left with an infinite gap. */

import { hullOf } from "../broad-phase/placing";
import { Hull } from "../geometry/hull";
import { collideHulls } from "../geometry/manifold";
import { halfThicknessOf } from "../geometry/mass";
import { Size } from "../geometry/shape";
import { collideBoxAndCircle, collideBoxes, collideCircles, shapeA, shapeB } from "../geometry/wide-manifolds";
import { Rows } from "../math/rows";
import { smaller } from "../math/vector";
import { atLeast, atMost, below, firstLane, HALF, laneBits, ONE, Wide, wide, ZERO } from "../math/wide";
import { Column } from "../memory/column";
import { List } from "../memory/table";
import { RECYCLE_ARM, RECYCLE_DISTANCE, RECYCLE_ROLLING, SLOP, SPECULATIVE_DISTANCE } from "../state/constants";
import { Contact } from "../state/contacts";
import { PartFlag } from "../state/parts";
import { metres, world } from "../state/world";
import { Candidates } from "./candidates";
import { gatherShapes, scatterManifolds } from "./wide-pairs";

const hullA = new Hull();
const hullB = new Hull();

/** Repeating the last row fills the last four. The repeats write the same result again. Returns the new count. */
function padQueue(queue: List<i32>): i32 {
  while (queue.count & 3) queue.push(queue[queue.count - 1]);
  return queue.count;
}

/** @inline */
function gatherCandidates(contacts: Column<Contact>, rows: Rows): void {
  const { partA, partB } = contacts.gather(rows);
  gatherShapes(partA, partB);
}

/** A turn moves the far end of a long contact further, so it is recycled for less. @inline */
function recycleMarginFor(halfLength: Wide): Wide {
  return wide(metres(RECYCLE_DISTANCE)) * atMost(ONE, wide(metres(RECYCLE_ARM / 2)) / halfLength);
}

// Each of these takes a range of a queue. A circle's manifold is as quick to work out as to recycle, so it has no margin.

function collideCirclePairs(contacts: Column<Contact>, queue: List<i32>, from: i32, to: i32): void {
  const margin = wide(metres(SPECULATIVE_DISTANCE));
  for (let i = from; i < to; i += 4) {
    const rows = queue.items.wideAt(i);
    gatherCandidates(contacts, rows);
    scatterManifolds(contacts, rows, collideCircles(margin), ZERO);
  }
}

function collideBoxAndCirclePairs(contacts: Column<Contact>, queue: List<i32>, from: i32, to: i32): void {
  const margin = wide(metres(SPECULATIVE_DISTANCE));
  for (let i = from; i < to; i += 4) {
    const rows = queue.items.wideAt(i);
    gatherCandidates(contacts, rows);
    scatterManifolds(contacts, rows, collideBoxAndCircle(margin), ZERO);
  }
}

/** Pairs of thin boxes are passed on to the queue of hulls. */
function collideBoxPairs(contacts: Column<Contact>, queue: List<i32>, from: i32, to: i32, hulls: List<i32>): void {
  const margin = wide(metres(SPECULATIVE_DISTANCE));
  const slop = wide(metres(SLOP));
  for (let i = from; i < to; i += 4) {
    const rows = queue.items.wideAt(i);
    gatherCandidates(contacts, rows);
    const halfLength = atMost(shapeA.halfWidth + shapeA.halfHeight, shapeB.halfWidth + shapeB.halfHeight);
    const recycleMargin = recycleMarginFor(halfLength);
    const halfThickness = atLeast(
      atMost(shapeA.halfWidth, shapeA.halfHeight),
      atMost(shapeB.halfWidth, shapeB.halfHeight),
    );
    const thin = laneBits(below(halfThickness, HALF * margin));
    scatterManifolds(contacts, rows, collideBoxes(margin, slop), recycleMargin);
    for (let bits = thin; bits; bits &= bits - 1) hulls.push(queue[i + ctz(bits)]);
  }
}

/** The usual manifold can be wrong by about the speculative distance, which for these is right through each other. @inline */
function areThin(sizeB: Size, limit: f32): bool {
  if (smaller(sizeB.halfWidth, sizeB.halfHeight) + sizeB.radius >= limit) return false;
  return halfThicknessOf(hullA) < limit;
}

function collideHullPairs(contacts: Column<Contact>, queue: List<i32>, from: i32, to: i32): void {
  const parts = world.parts;
  const margin = metres(SPECULATIVE_DISTANCE);
  const slop = metres(SLOP);
  for (let i = from; i < to; i++) {
    const contact = contacts[queue[i]];
    const origin = parts.placed[contact.partB];
    const sizeB = parts.size[contact.partB];
    const skins = parts.size[contact.partA].skin + sizeB.skin;
    hullOf(contact.partA, contact.child, origin.x, origin.y, hullA);
    hullOf(contact.partB, 0, origin.x, origin.y, hullB);
    // A tie goes to the first hull's face. That must be the ground's, or a vertex on a seam would meet only corners.
    const swap = !parts.filter[contact.partB].has(PartFlag.Dynamic);
    const isThin = areThin(sizeB, margin * 0.5);
    if (collideHulls(swap ? hullB : hullA, swap ? hullA : hullB, margin + skins, slop, contact.manifold, isThin)) {
      if (swap) contact.manifold.reverse();
      contact.x += origin.x;
      contact.y += origin.y;
      contact.gap1 -= skins;
      contact.gap2 -= skins;
      const rolls = contact.span === 0 && hullA.radius + hullB.radius > 0;
      contact.recycleMargin = isThin
        ? 0
        : firstLane(recycleMarginFor(wide(sizeB.halfWidth + sizeB.halfHeight))) * (rolls ? RECYCLE_ROLLING : 1);
    } else {
      contact.gap1 = Infinity;
    }
  }
}

export function collideCandidates(candidates: Candidates): void {
  const contacts = candidates.contacts.items;
  collideCirclePairs(contacts, candidates.circles, 0, padQueue(candidates.circles));
  collideBoxAndCirclePairs(contacts, candidates.boxAndCircles, 0, padQueue(candidates.boxAndCircles));
  collideBoxPairs(contacts, candidates.boxes, 0, padQueue(candidates.boxes), candidates.hulls);
  collideHullPairs(contacts, candidates.hulls, 0, candidates.hulls.count);
}
