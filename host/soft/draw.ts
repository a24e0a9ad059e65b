import type { Pen } from "../core/feature.js";
import type { SoftBody } from "../types/soft.js";

/** A line for each link, and a dot for each point that has none. */
export function drawSoftBody(soft: SoftBody, pen: Pen): void {
  if (!pen.showsLayer(soft.layer)) return;
  const { points, links } = soft;
  const linked = new Uint8Array(soft.pointCount);
  for (let i = 0; i < links.length; i += 2) {
    const [a, b] = [links[i], links[i + 1]];
    const line = [points[2 * a], points[2 * a + 1], points[2 * b], points[2 * b + 1]] as const;
    if (pen.isInView(line)) pen.line(...line);
    linked[a] = linked[b] = 1;
  }
  linked.forEach((isLinked, point) => {
    const [x, y] = [points[2 * point], points[2 * point + 1]];
    if (!isLinked && pen.isInView([x, y])) pen.circle(x, y, pen.markerSize / 5);
  });
}
