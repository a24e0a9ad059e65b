/** Takes four pairs of parts to the wide manifold routines, and their results to four contacts. */

import { manifolds, shapeA, shapeB } from "../geometry/wide-manifolds";
import { Rows, transposed } from "../math/rows";
import { choose, Mask, Wide, wide } from "../math/wide";
import { Column } from "../memory/column";
import { Contact, GAPS_OFFSET, MANIFOLD_OFFSET } from "../state/contacts";
import { world } from "../state/world";

/** A skin acts as more radius. @inline */
export function gatherShapes(partsA: Rows, partsB: Rows): void {
  const parts = world.parts;
  parts.placed.transposeRows(partsA);
  shapeA.x = transposed.vector0;
  shapeA.y = transposed.vector1;
  shapeA.cos = transposed.vector2;
  shapeA.sin = transposed.vector3;
  parts.size.transposeRows(partsA);
  shapeA.halfWidth = transposed.vector0;
  shapeA.halfHeight = transposed.vector1;
  shapeA.radius = transposed.vector2 + transposed.vector3;

  parts.placed.transposeRows(partsB);
  shapeB.x = transposed.vector0;
  shapeB.y = transposed.vector1;
  shapeB.cos = transposed.vector2;
  shapeB.sin = transposed.vector3;
  parts.size.transposeRows(partsB);
  shapeB.halfWidth = transposed.vector0;
  shapeB.halfHeight = transposed.vector1;
  shapeB.radius = transposed.vector2 + transposed.vector3;
}

/** @inline */
export function scatterManifolds(contacts: Column<Contact>, rows: Rows, touching: Mask, leeway: Wide): void {
  const gap1 = choose(touching, manifolds.gap1, wide(Infinity));
  contacts.storeTransposed(rows, manifolds.normalX, manifolds.normalY, manifolds.x, manifolds.y, MANIFOLD_OFFSET);
  contacts.storeTransposed(rows, manifolds.span, gap1, manifolds.gap2, leeway, GAPS_OFFSET);
}
