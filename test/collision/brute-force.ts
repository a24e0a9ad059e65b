/** Distances between shapes by testing every edge against every other, in doubles, as a truth for the kernel's. */
import fc from "fast-check";
import { box, capsule, circle, points, times } from "../support/stage.js";

/** Every convex shape is a polygon, perhaps of no size, swollen by a radius. */
function coreOf(shape) {
  if (shape.type === "polygon") return { vertices: shape.vertices, radius: 0 };
  if (shape.type === "circle") return { vertices: points(0, 0), radius: shape.radius };
  if (shape.type === "capsule")
    return { vertices: points(0, -shape.halfHeight, 0, shape.halfHeight), radius: shape.radius };
  const radius = shape.borderRadius ?? 0;
  const [x, y] = [shape.width / 2 - radius, shape.height / 2 - radius];
  return { vertices: points(-x, -y, x, -y, x, y, -x, y), radius };
}

export function place({ shape, x, y, angle }) {
  const { vertices, radius } = coreOf(shape);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { radius, vertices: vertices.map((v) => ({ x: x + cos * v.x - sin * v.y, y: y + sin * v.x + cos * v.y })) };
}

const reach = ({ vertices, radius }, x, y) => Math.max(...vertices.map((v) => v.x * x + v.y * y)) + radius;

/** The room between two placed shapes along a unit vector from the first to the second. */
export const gapAlong = (a, b, { x, y }) => -reach(a, x, y) - reach(b, -x, -y);

/** Negative by the depth of an overlap. The best axis is square to an edge, or runs between two vertices. */
export function distance(a, b) {
  const normals = [a, b].flatMap(({ vertices }) =>
    vertices.map((v, i) => ({ x: vertices.at(i - 1).y - v.y, y: v.x - vertices.at(i - 1).x })),
  );
  const joins = a.vertices.flatMap((from) => b.vertices.map((to) => ({ x: to.x - from.x, y: to.y - from.y })));
  let best = -Infinity;
  for (const { x, y } of [{ x: 1, y: 0 }, ...normals, ...joins]) {
    const length = Math.hypot(x, y);
    for (const sign of length ? [length, -length] : [])
      best = Math.max(best, gapAlong(a, b, { x: x / sign, y: y / sign }));
  }
  return best;
}

export const between = (min, max) =>
  fc.noBias(fc.integer({ min: 0, max: 100_000 })).map((n) => min + (n / 100_000) * (max - min));

/** Convex, and within a metre of its origin. */
export const anyShape = fc
  .tuple(fc.noBias(fc.nat(4)), between(0.15, 0.7), between(0.15, 0.7), fc.integer({ min: 3, max: 8 }))
  .map(([kind, a, b, sides]) => {
    const ellipse = times(sides, (i) => (2 * Math.PI * i) / sides).map((at) => ({
      x: a * Math.cos(at),
      y: b * Math.sin(at),
    }));
    const rounded = { ...box(2 * a, 2 * b), borderRadius: Math.min(a, b) / 2 };
    return [circle(a), box(2 * a, 2 * b), rounded, capsule(a, b / 3), { type: "polygon", vertices: ellipse }][kind];
  });

export const anyAngle = fc.oneof(between(-4, 4), between(-4, 4), fc.constantFrom(0, Math.PI / 2));
