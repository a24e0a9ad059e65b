/** The terms on which two parts collide, and the user's say in them. */
import { rowOf } from "../math/rows";
import { larger } from "../math/vector";
import { atLeast, root, Wide } from "../math/wide";
import { filterContact } from "../memory/host";
import { Interest } from "../state/bodies";
import { world } from "../state/world";

/** What a contact filter sees. It may change the last four fields. */
@unmanaged
export class PendingContact {
  /** Two colliders. */
  first: i32;
  second: i32;
  /** The tile's cell, or `NONE`. */
  cell: i32;
  normalX: f32;
  normalY: f32;
  depth: f32;
  friction: f32;
  restitution: f32;
  firstInverseMassScale: f32;
  secondInverseMassScale: f32;
}

/** What the last `filtersAllow` left. */
export const pending = new PendingContact();

/** The pair's friction and restitution, as the last two lanes: the geometric mean, and the larger. @inline */
export function pairMaterial(partA: i32, partB: i32): Wide {
  const a = rowOf(world.parts.material[partA]);
  const b = rowOf(world.parts.material[partB]);
  const both = v128.shuffle<f32>(root(a * b), atLeast(a, b), 0, 4, 1, 5);
  return v128.shuffle<f32>(both, both, 0, 0, 0, 3);
}

/** All that the host wants to hear of two live parts. @inline */
export function interestIn(partA: i32, partB: i32): Interest {
  const interest = world.bodies.interest;
  const filter = world.parts.filter;
  return world.wishes.everywhere | interest[filter[partA].body] | interest[filter[partB].body];
}

/** @inline */
export function hasFilter(partA: i32, partB: i32): bool {
  return (world.wishes.anywhere & Interest.Filter) !== 0 && (interestIn(partA, partB) & Interest.Filter) !== 0;
}

/** Asks the filters of a pair that has some. The normal points from A to B. */
export function filtersAllow(partA: i32, partB: i32, cell: i32, normalX: f32, normalY: f32, gap: f32): bool {
  pending.first = world.parts.chain[partA].leader;
  pending.second = world.parts.chain[partB].leader;
  pending.cell = cell;
  pending.normalX = normalX;
  pending.normalY = normalY;
  pending.depth = larger(0, -gap);
  pending.friction = f32x4.extract_lane(pairMaterial(partA, partB), 2);
  pending.restitution = f32x4.extract_lane(pairMaterial(partA, partB), 3);
  pending.firstInverseMassScale = 1;
  pending.secondInverseMassScale = 1;
  return filterContact(changetype<usize>(pending));
}
