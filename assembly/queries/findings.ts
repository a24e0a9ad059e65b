/** What a query has found: the nearest hit, or the nearest on each collider. Ties go by row, never by order of search. */
import { impact } from "../geometry/cast";
import { ROUNDING, roundingIn } from "../geometry/compound";
import { Hull } from "../geometry/hull";
import { List } from "../memory/table";
import { world } from "../state/world";
import { refreshAwake, tidyTrees } from "./filing";
import { hullOf } from "./placing";
import { cellOfTarget } from "./search";

/** Its point is measured from the query's origin. */
@unmanaged
export class Finding {
  /** −1 for a query that began inside, which so comes before one that began on a surface. */
  distance: f32;
  normalX: f32;
  normalY: f32;
  x: f32;
  y: f32;
  collider: i32;
  cell: i32;
  part: i32;
}

@unmanaged
class Inquiry {
  /** Shapes are measured from here, which keeps their precision far from the world's origin. */
  x: f32;
  y: f32;
  /** How far rounding may have moved the last `targetHull`. */
  slack: f32;
  everyCollider: i32;
}

export const inquiry = changetype<Inquiry>(memory.data(offsetof<Inquiry>()));
export const findings = new List<Finding>();
export const targetHull = new Hull();
/** By collider: its row in `findings`, which counts only if that row names it back. */
const rows = new List<i32>();

export function findingsAddress(): usize {
  return changetype<usize>(findings.items);
}

export function openInquiry(x: f32, y: f32, everyCollider: bool): void {
  refreshAwake();
  tidyTrees();
  if (everyCollider && rows.count < world.parts.count) rows.extend(world.parts.count - rows.count);
  findings.count = 0;
  inquiry.x = x;
  inquiry.y = y;
  inquiry.everyCollider = i32(everyCollider);
}

/** @inline */
export function slackAtOrigin(): f32 {
  return (abs(inquiry.x) + abs(inquiry.y)) * ROUNDING;
}

export function placeTarget(part: i32, child: i32): void {
  hullOf(part, child, inquiry.x, inquiry.y, targetHull);
  inquiry.slack = slackAtOrigin() + roundingIn(targetHull.bounds);
}

/** For a query of every collider. */
export function isFound(part: i32): bool {
  const collider = world.parts.chain[part].leader;
  return rows[collider] < findings.count && findings[rows[collider]].collider === collider;
}

/** Keeps `impact`, unless it is beaten. */
export function noteImpact(part: i32, child: i32): void {
  const collider = world.parts.chain[part].leader;
  const distance: f32 = impact.inside ? -1 : impact.distance;
  const cell = cellOfTarget(part, child, inquiry.x);
  const isFirst = inquiry.everyCollider ? !isFound(part) : !findings.count;
  if (isFirst && inquiry.everyCollider) rows[collider] = findings.count;
  const finding = isFirst ? findings.next() : findings[inquiry.everyCollider ? rows[collider] : 0];
  if (!isFirst && distance >= finding.distance) {
    const order = collider - finding.collider || part - finding.part || finding.cell - cell;
    if (distance > finding.distance || order >= 0) return;
  }
  finding.distance = distance;
  finding.normalX = impact.normalX;
  finding.normalY = impact.normalY;
  finding.x = impact.x;
  finding.y = impact.y;
  finding.collider = collider;
  finding.cell = cell;
  finding.part = part;
}
