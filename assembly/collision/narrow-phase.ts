/** Works out the manifolds of the queued candidates. One that is not within reach is left with an infinite gap. */
import { Hull } from "../geometry/hull";
import { collideHulls } from "../geometry/manifold";
import { collideBoxAndCircle, collideBoxes, collideCircles, shapeA, shapeB } from "../geometry/wide-manifolds";
import { Rows, transposed } from "../math/rows";
import { atMost, firstLane, ONE, Wide, wide, ZERO } from "../math/wide";
import { List } from "../memory/table";
import { hullOf } from "../queries/placing";
import { RECYCLE_ARM, RECYCLE_DISTANCE, RECYCLE_ROLLING, SLOP, SPECULATIVE_DISTANCE } from "../state/constants";
import { PartFlag } from "../state/parts";
import { metres, world } from "../state/world";
import { boxAndCirclePairs, boxPairs, candidates, circlePairs, hullPairs } from "./candidates";
import { gatherShapes, scatterManifolds } from "./four-pairs";

const hullA = new Hull();
const hullB = new Hull();

/** Repeating the last row fills the last four. The repeats write the same result again. */
function padToFours(queue: List<i32>): void {
  while (queue.count & 3) queue.push(queue[queue.count - 1]);
}

/** @inline */
function gatherCandidates(rows: Rows): void {
  candidates.items.transposeRows(rows);
  gatherShapes(transposed.vector0, transposed.vector1);
}

/** A turn moves the far end of a long contact further, so it gets less leeway. @inline */
function leewayFor(halfLength: Wide): Wide {
  return wide(metres(RECYCLE_DISTANCE)) * atMost(ONE, wide(metres(RECYCLE_ARM / 2)) / halfLength);
}

// A circle's manifold is as quick to work out as to recycle, so it has no leeway.

function collideCirclePairs(margin: Wide): void {
  padToFours(circlePairs);
  for (let i = 0; i < circlePairs.count; i += 4) {
    const rows = circlePairs.items.wideAt(i);
    gatherCandidates(rows);
    scatterManifolds(candidates.items, rows, collideCircles(margin), ZERO);
  }
}

function collideBoxAndCirclePairs(margin: Wide): void {
  padToFours(boxAndCirclePairs);
  for (let i = 0; i < boxAndCirclePairs.count; i += 4) {
    const rows = boxAndCirclePairs.items.wideAt(i);
    gatherCandidates(rows);
    scatterManifolds(candidates.items, rows, collideBoxAndCircle(margin), ZERO);
  }
}

function collideBoxPairs(margin: Wide, slop: Wide): void {
  padToFours(boxPairs);
  for (let i = 0; i < boxPairs.count; i += 4) {
    const rows = boxPairs.items.wideAt(i);
    gatherCandidates(rows);
    const leeway = leewayFor(atMost(shapeA.halfWidth + shapeA.halfHeight, shapeB.halfWidth + shapeB.halfHeight));
    scatterManifolds(candidates.items, rows, collideBoxes(margin, slop), leeway);
  }
}

function collideHullPairs(margin: f32, slop: f32): void {
  const parts = world.parts;
  for (let i = 0; i < hullPairs.count; i++) {
    const contact = candidates[hullPairs[i]];
    const origin = parts.placed[contact.partB];
    const sizeB = parts.size[contact.partB];
    const skins = parts.size[contact.partA].skin + sizeB.skin;
    hullOf(contact.partA, contact.child, origin.x, origin.y, hullA);
    hullOf(contact.partB, 0, origin.x, origin.y, hullB);
    // A tie goes to the first hull's face. That must be the ground's, or a vertex on a seam would meet only corners.
    const swap = !parts.filter[contact.partB].has(PartFlag.Dynamic);
    if (collideHulls(swap ? hullB : hullA, swap ? hullA : hullB, margin + skins, slop, contact.manifold)) {
      if (swap) contact.manifold.reverse();
      contact.x += origin.x;
      contact.y += origin.y;
      contact.gap1 -= skins;
      contact.gap2 -= skins;
      const rolls = contact.span === 0 && hullA.radius + hullB.radius > 0;
      contact.leeway = firstLane(leewayFor(wide(sizeB.halfWidth + sizeB.halfHeight))) * (rolls ? RECYCLE_ROLLING : 1);
    } else {
      contact.gap1 = Infinity;
    }
  }
}

export function collideCandidates(): void {
  const margin = metres(SPECULATIVE_DISTANCE);
  const slop = metres(SLOP);
  collideCirclePairs(wide(margin));
  collideBoxAndCirclePairs(wide(margin));
  collideBoxPairs(wide(margin), wide(slop));
  collideHullPairs(margin, slop);
}
