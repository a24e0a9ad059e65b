/** From a point to a hull. */

import { bestOf, Hull } from "../geometry/hull";
import { clamp, dot, lengthOf, Point } from "../math/vector";
import { wide } from "../math/wide";

/** Negative inside. `outNormal` points out of the hull. */
export function signedDistance(hull: Hull, x: f32, y: f32, outNormal: Point): f32 {
  // The nearest place is on the edge that the point is farthest in front of.
  const low = hull.group(0);
  const high = hull.group(hull.groups - 1);
  const edge = hull.edge(
    bestOf(
      dot(low.normalX, low.normalY, wide(x) - low.x, wide(y) - low.y),
      dot(high.normalX, high.normalY, wide(x) - high.x, wide(y) - high.y),
    ),
  );
  const height = edge.heightOf(x, y);
  const along = edge.positionOf(x, y);
  const pastEnd = along - clamp(along, 0, edge.length);
  const distance = lengthOf(height, pastEnd);
  outNormal.x = edge.normalX;
  outNormal.y = edge.normalY;
  if (height < 0 || pastEnd === 0 || distance === 0) return height - hull.radius;
  outNormal.x = (edge.normalX * height - edge.normalY * pastEnd) / distance;
  outNormal.y = (edge.normalY * height + edge.normalX * pastEnd) / distance;
  return distance - hull.radius;
}
