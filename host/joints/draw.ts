import type { Pen } from "../core/feature.js";
import type { Body } from "../types/bodies.js";
import type { Joint } from "../types/joints.js";

const isShown = (body: Body | null, pen: Pen): boolean =>
  body?.colliders.some(({ layer }) => pen.showsLayer(layer)) ?? false;

/** A line from each body to its anchor, and one between the anchors. */
export function drawJoint({ a, b, worldAnchorA, worldAnchorB }: Joint, pen: Pen): void {
  if (!b.enabled || a?.enabled === false) return;
  if (!pen.showsEveryLayer && !isShown(a, pen) && !isShown(b, pen)) return;
  const path = [a ?? worldAnchorA, worldAnchorA, worldAnchorB, b].flatMap(({ x, y }) => [x, y]);
  if (!pen.isInView(path)) return;
  for (let i = 0; i < 6; i += 2) pen.line(path[i], path[i + 1], path[i + 2], path[i + 3]);
  for (const { x, y } of [worldAnchorA, worldAnchorB]) pen.circle(x, y, pen.markerSize / 4);
}
