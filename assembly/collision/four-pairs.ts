/** Takes four pairs of parts to the wide manifold routines, and their results to four contacts. */
import { manifolds, shapeA, shapeB } from "../geometry/wide-manifolds";
import { fields, Rows } from "../math/rows";
import { choose, Mask, Wide, wide } from "../math/wide";
import { Column } from "../memory/column";
import { Contact, GAPS_OFFSET, MANIFOLD_OFFSET } from "../state/contacts";
import { world } from "../state/world";

/** A skin acts as more radius. @inline */
export function gatherShapes(partsA: Rows, partsB: Rows): void {
  const parts = world.parts;
  parts.placed.gather(partsA);
  shapeA.x = fields.first;
  shapeA.y = fields.second;
  shapeA.cos = fields.third;
  shapeA.sin = fields.fourth;
  parts.size.gather(partsA);
  shapeA.halfWidth = fields.first;
  shapeA.halfHeight = fields.second;
  shapeA.radius = fields.third + fields.fourth;

  parts.placed.gather(partsB);
  shapeB.x = fields.first;
  shapeB.y = fields.second;
  shapeB.cos = fields.third;
  shapeB.sin = fields.fourth;
  parts.size.gather(partsB);
  shapeB.halfWidth = fields.first;
  shapeB.halfHeight = fields.second;
  shapeB.radius = fields.third + fields.fourth;
}

/** @inline */
export function scatterManifolds(contacts: Column<Contact>, rows: Rows, touching: Mask, leeway: Wide): void {
  const gap1 = choose(touching, manifolds.gap1, wide(Infinity));
  contacts.scatter(rows, manifolds.normalX, manifolds.normalY, manifolds.x, manifolds.y, MANIFOLD_OFFSET);
  contacts.scatter(rows, manifolds.span, gap1, manifolds.gap2, leeway, GAPS_OFFSET);
}
