/**
 * Lines and polygons as people draw them: with doubled points, with no area, or crossing themselves. An editor accepts
 * all of those, so each becomes the shapes that a world accepts and that cover what was drawn.
 */

import { PhysicsError } from "../input/error.js";
import type { Vec2 } from "../types/common.js";
import { samePoint, withoutRepeats } from "./shapes.js";
import type { PlacedShape } from "./types.js";

/** As many as a world accepts in one outline. */
const MAX_VERTICES = 4096;
/** A polygon with more is a scribble, and would take long to cut up. */
const MAX_CROSSINGS = 1000;

type Side = readonly [Vec2, Vec2];

export function drawnLine(points: readonly Vec2[]): PlacedShape[] {
  const vertices = withoutRepeats(points, { closed: false });
  if (vertices.length < 2) return [];
  const loop = vertices.length > 3 && samePoint(vertices[0], vertices[vertices.length - 1]);
  return [
    { shape: loop ? { type: "polyline", vertices: vertices.slice(0, -1), loop } : { type: "polyline", vertices } },
  ];
}

export function drawnPolygon(points: readonly Vec2[]): PlacedShape[] {
  if (points.length > MAX_VERTICES) {
    throw new PhysicsError("limit", `the polygon has ${points.length} points, and the most is ${MAX_VERTICES}`);
  }
  const outline = withoutRepeats(points, { closed: true });
  const sides = sidesOf(outline);
  const tangles = tangleHeights(sides);
  const pieces = (tangles.length === 0 ? [outline] : trapezoids(sides, tangles)).filter(hasArea);
  return pieces.length > 0 ? pieces.map((vertices) => ({ shape: { type: "polygon", vertices } })) : drawnLine(points);
}

const sidesOf = (outline: readonly Vec2[]): Side[] =>
  outline.map((point, i) => [point, outline[(i + 1) % outline.length]]);

/** Twice the signed area of a triangle. */
const cross = ([a, b]: Side, c: Vec2): number => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

/** Whether it is thick enough to outlast rounding to 32 bits, at its distance from the origin. */
function hasArea(outline: readonly Vec2[]): boolean {
  let [area, perimeter, reach] = [0, 0, 100];
  for (const side of sidesOf(outline)) {
    const [a, b] = side;
    area += cross(side, outline[0]) / 2;
    perimeter += Math.abs(b.x - a.x) + Math.abs(b.y - a.y);
    reach = Math.max(reach, Math.abs(a.x), Math.abs(a.y));
  }
  return Math.abs(area) > 1e-6 * reach * perimeter;
}

/** Each y at which two sides that are not neighbours cross or touch. */
function tangleHeights(sides: readonly Side[]): number[] {
  const heights: number[] = [];
  for (let i = 0; i < sides.length; i++) {
    const [from, to] = sides[i];
    for (let j = i + 2; j < sides.length - (i === 0 ? 1 : 0); j++) {
      const before = cross(sides[j], from);
      const after = cross(sides[j], to);
      // Sides that lie along each other are left out: where they part, others touch.
      if (before * after > 0 || before === after) continue;
      if (cross(sides[i], sides[j][0]) * cross(sides[i], sides[j][1]) > 0) continue;
      heights.push(from.y + ((to.y - from.y) * before) / (before - after));
    }
    if (heights.length > MAX_CROSSINGS) {
      throw new PhysicsError("limit", `the polygon crosses itself more than ${MAX_CROSSINGS} times`);
    }
  }
  return heights;
}

const atHeight = ([a, b]: Side, y: number): Vec2 => ({
  x: y === b.y ? b.x : a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y),
  y,
});

/**
 * Fills by the even-odd rule, as the editor does. Between two heights at which something happens, no sides cross, so
 * they pair off from left to right. A pair that carries on from the band above makes its trapezoid taller.
 */
function trapezoids(sides: readonly Side[], tangles: readonly number[]): Vec2[][] {
  const heights = [...new Set([...tangles, ...sides.map(([start]) => start.y)])].sort((a, b) => a - b);
  const pieces: { left: Side; right: Side; top: number; bottom: number }[] = [];
  const lastByLeft = new Map<Side, (typeof pieces)[number]>();
  for (let band = 1; band < heights.length; band++) {
    const [top, bottom] = [heights[band - 1], heights[band]];
    const middle = (top + bottom) / 2;
    const crossing = sides
      .filter(([a, b]) => a.y > middle !== b.y > middle)
      .sort((a, b) => atHeight(a, middle).x - atHeight(b, middle).x);
    for (let i = 0; i < crossing.length; i += 2) {
      const piece = { left: crossing[i], right: crossing[i + 1], top, bottom };
      const above = lastByLeft.get(piece.left);
      if (above?.right === piece.right && above.bottom === top) above.bottom = bottom;
      else {
        pieces.push(piece);
        lastByLeft.set(piece.left, piece);
      }
    }
  }
  return pieces.map(({ left, right, top, bottom }) => [
    ...edge(left, right, top),
    ...edge(left, right, bottom).reverse(),
  ]);
}

/** A trapezoid's top or bottom, which is one point where its sides meet. */
function edge(left: Side, right: Side, y: number): Vec2[] {
  const ends = [atHeight(left, y), atHeight(right, y)];
  return ends[1].x - ends[0].x > 1e-9 ? ends : [ends[0]];
}
