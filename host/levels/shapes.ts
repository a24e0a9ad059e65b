/**
 * Editors stretch, flip and turn what they draw, and each of those is an affine map. A shape keeps its kind where the map
 * allows it, and becomes a polygon where it does not, as a stretched circle must.
 */
import { cos, sin } from "../internal.js";
import type { Shape } from "../types/bodies.js";
import type { Vec2 } from "../types/common.js";
import type { PlacedShape } from "./types.js";

/** Takes (x, y) to (xx·x + xy·y + dx, yx·x + yy·y + dy). */
export type Transform = Readonly<Record<"xx" | "xy" | "yx" | "yy" | "dx" | "dy", number>>;

export const ORIGIN: Vec2 = { x: 0, y: 0 };

export const scaling = (x: number, y: number): Transform => ({ xx: x, xy: 0, yx: 0, yy: y, dx: 0, dy: 0 });
export const shift = ({ x, y }: Vec2): Transform => ({ ...scaling(1, 1), dx: x, dy: y });

/** Quarter turns are exact, so that a box turned by one is still a box. */
export function turning(angle: number): Transform {
  const quarters = angle / (Math.PI / 2);
  const isSquare = Math.abs(quarters - Math.round(quarters)) < 1e-9;
  const [c, s] = [cos(angle), sin(angle)].map((value) => (isSquare ? Math.round(value) : value));
  return { xx: c, xy: -s, yx: s, yy: c, dx: 0, dy: 0 };
}

/** Adding 0 turns −0 into 0. */
const stretch = (by: Transform, { x, y }: Vec2): Vec2 => ({
  x: by.xx * x + by.xy * y + 0,
  y: by.yx * x + by.yy * y + 0,
});

export function move(by: Transform, point: Vec2): Vec2 {
  const { x, y } = stretch(by, point);
  return { x: x + by.dx, y: y + by.dy };
}

/** One transform after another, in the order given. */
export const chain = (...steps: Transform[]): Transform =>
  steps.reduce((first, next) => {
    const across = stretch(next, { x: first.xx, y: first.yx });
    const down = stretch(next, { x: first.xy, y: first.yy });
    const { x: dx, y: dy } = move(next, { x: first.dx, y: first.dy });
    return { xx: across.x, xy: down.x, yx: across.y, yy: down.y, dx, dy };
  });

export function transformShape({ shape, offset = ORIGIN }: PlacedShape, by: Transform): PlacedShape {
  if ("vertices" in shape) {
    const whole = chain(shift(offset), by);
    return { shape: { ...shape, vertices: shape.vertices.map((vertex) => move(whole, vertex)) } };
  }
  const centre = move(by, offset);
  const stretched = stretchShape(shape, by);
  return centre.x === 0 && centre.y === 0 ? { shape: stretched } : { shape: stretched, offset: centre };
}

/** Circles, capsules and boxes are all boxes with more or less rounding. */
export function roundedBox(width: number, height: number, radius: number): Shape {
  if (radius === 0) return { type: "box", width, height };
  if (2 * radius < Math.min(width, height)) return { type: "box", width, height, borderRadius: radius };
  if (width === height) return { type: "circle", radius };
  return { type: "capsule", halfHeight: Math.abs(width - height) / 2, radius, axis: width > height ? "x" : "y" };
}

type Rounded = Exclude<Shape, { vertices: unknown }>;

function measure(shape: Rounded): { size: Vec2; radius: number } {
  if (shape.type === "box") return { size: { x: shape.width, y: shape.height }, radius: shape.borderRadius ?? 0 };
  const { radius } = shape;
  const short = 2 * radius;
  if (shape.type === "circle") return { size: { x: short, y: short }, radius };
  const long = short + 2 * shape.halfHeight;
  return { size: shape.axis === "x" ? { x: long, y: short } : { x: short, y: long }, radius };
}

function stretchShape(shape: Rounded, by: Transform): Shape {
  const { size, radius } = measure(shape);
  const scaleX = Math.sqrt(by.xx * by.xx + by.yx * by.yx);
  const scaleY = Math.sqrt(by.xy * by.xy + by.yy * by.yy);
  const keepsCircles = scaleX === scaleY && by.xx * by.xy + by.yx * by.yy === 0;
  const keepsAxes = (by.xy === 0 && by.yx === 0) || (by.xx === 0 && by.yy === 0);
  if (keepsCircles && shape.type === "circle") return { type: "circle", radius: radius * scaleX };
  if (keepsAxes && (keepsCircles || radius === 0)) {
    const { x, y } = stretch(by, size);
    return roundedBox(Math.abs(x), Math.abs(y), radius * scaleX);
  }
  const vertices = outline(size, radius, radius * Math.max(scaleX, scaleY));
  return { type: "polygon", vertices: vertices.map((vertex) => stretch(by, vertex)) };
}

/** The most that a side of a polygon strays from the curve that it stands for, in pixels. */
const SAG = 0.25;

/** Clockwise round a rounded box. A chord over an angle θ sags by about r θ²/8. */
function outline(size: Vec2, radius: number, drawnRadius: number): Vec2[] {
  const sidesNeeded = Math.ceil((Math.PI / 2) * Math.sqrt(drawnRadius / (8 * SAG)));
  const sides = radius === 0 ? 0 : Math.min(16, Math.max(3, sidesNeeded));
  const vertices: Vec2[] = [];
  for (let corner = 0; corner < 4; corner++) {
    const x = (corner === 0 || corner === 3 ? 1 : -1) * (size.x / 2 - radius);
    const y = (corner < 2 ? 1 : -1) * (size.y / 2 - radius);
    for (let side = 0; side <= sides; side++) {
      const turn = turning((corner + side / (sides || 1)) * (Math.PI / 2));
      vertices.push({ x: x + radius * turn.xx, y: y + radius * turn.yx });
    }
  }
  return withoutRepeats(vertices, { closed: true });
}

export const samePoint = (a: Vec2, b: Vec2): boolean => a.x === b.x && a.y === b.y;

/** Drops each point that the next one repeats. */
export const withoutRepeats = (points: readonly Vec2[], { closed }: { closed: boolean }): Vec2[] =>
  points.filter(
    (point, i) => (i === points.length - 1 && !closed) || !samePoint(point, points[(i + 1) % points.length]),
  );
