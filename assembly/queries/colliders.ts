/** Queries whose probe is one of the world's own colliders. */
import { separateClosest } from "../geometry/compound";
import { Hull } from "../geometry/hull";
import { separate, separation } from "../geometry/separation";
import { separateShapes } from "../geometry/way-out";
import { Bounds, longerSide, NO_BOUNDS, shifted, widened } from "../math/bounds";
import { smaller } from "../math/vector";
import { List } from "../memory/table";
import { PartFlag } from "../state/parts";
import { metres, world } from "../state/world";
import { searchBounds } from "./areas";
import { LONGEST_CAST } from "./casts";
import { findings, inquiry, isFound, noteImpact, openInquiry, placeTarget, targetHull } from "./findings";
import { findPieces, isTiles, ownPieces } from "./pieces";
import { hullOf } from "./placing";
import { admits, sieve } from "./sieve";

const firstHulls = new List<Hull>();
const secondHulls = new List<Hull>();

/** Fills a list with the pieces of a collider that may touch a box. */
function gatherHulls(collider: i32, bounds: Bounds, hulls: List<Hull>): void {
  findPieces(collider, bounds, true);
  hulls.reset(ownPieces.count);
  for (let i = 0; i < hulls.count; i++) hullOf(ownPieces[i].part, ownPieces[i].child, inquiry.x, inquiry.y, hulls[i]);
}

function boundsOfCollider(collider: i32): Bounds {
  return findPieces(collider, NO_BOUNDS, false);
}

function openAt(collider: i32): void {
  const origin = world.bodies.frame[world.parts.filter[collider].body];
  openInquiry(origin.x, origin.y, true);
}

function testAgainstAsker(part: i32, child: i32): void {
  if (!admits(part) || isFound(part)) return;
  placeTarget(part, child);
  gatherHulls(sieve.asker, shifted(targetHull.bounds, inquiry.x, inquiry.y), firstHulls);
  for (let i = 0; i < firstHulls.count; i++) {
    if (separate(targetHull, firstHulls[i]) >= 0) continue;
    noteImpact(part, child);
    return;
  }
}

/** Finds the colliders that overlap this one, and would raise a trigger event with it. */
export function overlapCollider(collider: i32): i32 {
  openAt(collider);
  sieve.asker = collider;
  if (world.parts.filter[collider].has(PartFlag.Active)) searchBounds(boundsOfCollider(collider), testAgainstAsker);
  return findings.count;
}

/** Takes in ever more of the second collider, until the answer is no longer than the distance that was looked at. */
function separateNear(first: i32, second: i32, within: f32): bool {
  const bounds = boundsOfCollider(first);
  gatherHulls(first, bounds, firstHulls);
  if (!firstHulls.count) return false;
  for (let margin: f32 = smaller(longerSide(bounds), metres(1)) + metres(0.01); margin < Infinity; margin *= 2) {
    gatherHulls(second, widened(bounds, margin), secondHulls);
    const gap: f32 = secondHulls.count ? separateClosest(firstHulls, 0, 0, secondHulls) : Infinity;
    const distance = gap > 0 ? gap : separateShapes(firstHulls, secondHulls);
    if (abs(distance) <= margin) return distance <= within;
    if (distance > 0 && margin >= smaller(within, LONGEST_CAST)) break;
  }
  return false;
}

/** The address of their `Separation`, or 0 where they are farther apart or one has no shape. */
export function separateColliders(a: i32, b: i32, within: f32): usize {
  const swapped = isTiles(a);
  openAt(swapped ? b : a);
  if (!separateNear(swapped ? b : a, swapped ? a : b, within)) return 0;
  if (swapped) separation.reverse();
  separation.x += inquiry.x;
  separation.y += inquiry.y;
  return changetype<usize>(separation);
}
