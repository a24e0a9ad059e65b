/** Paints soft bodies. A cloth's `data` gives its columns, and a blob's says that it is filled. */
import type { SoftBody } from "thud2d";

function trace(context: CanvasRenderingContext2D, points: Float32Array, path: Iterable<number>): void {
  context.beginPath();
  for (const point of path) context.lineTo(points[2 * point], points[2 * point + 1]);
}

/** Each square whose four sides are whole. Folds are darker. */
function paintCloth(
  context: CanvasRenderingContext2D,
  points: Float32Array,
  links: Uint32Array,
  columns: number,
): void {
  const [across, down] = [new Set<number>(), new Set<number>()];
  for (let i = 0; i < links.length; i += 2) {
    const [first, gap] = [Math.min(links[i], links[i + 1]), Math.abs(links[i] - links[i + 1])];
    if (gap === 1) across.add(first);
    else if (gap === columns) down.add(first);
  }
  context.lineWidth = 0.6;
  for (const point of across) {
    if (!down.has(point) || !down.has(point + 1) || !across.has(point + columns)) continue;
    const width = Math.abs(points[2 * point + 2] - points[2 * point]);
    const hue = 265 + (point % columns) * 2 + Math.floor(point / columns) * 2;
    context.fillStyle = context.strokeStyle = `hsl(${hue} 80% ${Math.min(25 + 4 * width, 80)}%)`;
    trace(context, points, [point, point + 1, point + columns + 1, point + columns]);
    context.fill();
    context.stroke();
  }
}

export function paintSoftBody(context: CanvasRenderingContext2D, soft: SoftBody): void {
  const { columns, filled } = (soft.data ?? {}) as { columns?: number; filled?: boolean };
  const links = soft.links.slice();
  const points = soft.renderPoints;
  if (filled) {
    trace(context, points, Array(soft.pointCount).keys());
    context.fillStyle = "#9be564b0";
    context.fill();
  }
  context.beginPath();
  for (let i = 0; i < links.length; i += 2) {
    context.moveTo(points[2 * links[i]], points[2 * links[i] + 1]);
    context.lineTo(points[2 * links[i + 1]], points[2 * links[i + 1] + 1]);
  }
  context.strokeStyle = columns ? "#e58fe0" : filled ? "#9be564" : "#e6c58a";
  context.lineWidth = columns ? 1 : filled ? 6 : 2.5;
  context.stroke();
  if (columns) paintCloth(context, points, links, columns);
}
