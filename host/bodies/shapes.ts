import { between, boolean, keptVector, list, nonNegative, oneOf, positive, record } from "../input/check.js";
import { invalid, PhysicsError, unknownOption, within } from "../input/error.js";
import { Flaw, ShapeInput, ShapeType } from "../kernel/generated/layout.js";
import { f32, f64, i32, kernel, startKernel } from "../kernel/instance.js";
import type { Shape } from "../types/bodies.js";
import type { Vec2 } from "../types/common.js";

export const ORIGIN: Vec2 = Object.freeze({ x: 0, y: 0 });

/** Splitting an outline takes time that grows with the square of its vertices. */
const MOST_POLYGON_VERTICES = 4096;
const MOST_POLYLINE_VERTICES = 65_536;

const KEYS: Record<Shape["type"], readonly string[]> = {
  circle: ["type", "radius"],
  box: ["type", "width", "height", "borderRadius"],
  capsule: ["type", "halfHeight", "radius", "axis"],
  polygon: ["type", "vertices"],
  polyline: ["type", "vertices", "loop"],
};
const TYPES = Object.keys(KEYS) as Shape["type"][];

type Given = Readonly<Record<string, unknown>>;

function readVertices(value: unknown, fewest: number, most: number): readonly Vec2[] {
  const given = list(value, "vertices");
  if (given.length < fewest) throw invalid("vertices", `a list of ${fewest} or more points`, value);
  if (given.length > most)
    throw new PhysicsError("limit", `vertices has ${given.length} points, and the limit is ${most}`);
  return Object.freeze(Array.from(given, (vertex, i) => keptVector(vertex, `vertices[${i}]`)));
}

function checkOutline(shape: Shape): Shape {
  writeShape(shape, ORIGIN, 0);
  const flaw = kernel.splitShape(1, 1);
  if (flaw === Flaw.None) return shape;
  const empty = shape.type === "polygon" ? "enclose no area" : "are all on one spot";
  throw new PhysicsError(
    "invalid-argument",
    `vertices ${flaw === Flaw.NoArea ? empty : "make an outline that crosses itself"}`,
  );
}

function readBox(given: Given): Shape {
  const [width, height] = [positive(given.width, "width"), positive(given.height, "height")];
  if (given.borderRadius === undefined) return { type: "box", width, height };
  return {
    type: "box",
    width,
    height,
    borderRadius: between(given.borderRadius, "borderRadius", 0, Math.min(width, height) / 2),
  };
}

function readCapsule(given: Given): Shape {
  const [halfHeight, radius] = [nonNegative(given.halfHeight, "halfHeight"), positive(given.radius, "radius")];
  if (given.axis === undefined) return { type: "capsule", halfHeight, radius };
  return { type: "capsule", halfHeight, radius, axis: oneOf(given.axis, "axis", ["x", "y"]) };
}

function readFields(given: Given): Shape {
  const type = oneOf(given.type, "type", TYPES);
  for (const key in given) if (!KEYS[type].includes(key)) throw unknownOption(key, `a ${type}`);
  switch (type) {
    case "circle":
      return { type, radius: positive(given.radius, "radius") };
    case "box":
      return readBox(given);
    case "capsule":
      return readCapsule(given);
    case "polygon":
      return checkOutline({ type, vertices: readVertices(given.vertices, 3, MOST_POLYGON_VERTICES) });
    case "polyline": {
      const vertices = readVertices(given.vertices, 2, MOST_POLYLINE_VERTICES);
      return checkOutline(
        given.loop === undefined ? { type, vertices } : { type, vertices, loop: boolean(given.loop, "loop") },
      );
    }
  }
}

/** A checked copy of a user's shape. */
export function readShape(value: unknown, name: string): Shape {
  const given = record(value, name);
  try {
    return readFields(given);
  } catch (error) {
    throw within(name, error);
  }
}

function writeVertices(vertices: readonly Vec2[]): void {
  let word = kernel.reserveVertices(vertices.length) >> 2;
  for (const { x, y } of vertices) {
    f32[word++] = x;
    f32[word++] = y;
  }
}

/** Circles and capsules are boxes swollen by a radius. */
function writeBox(input: number, halfWidth: number, halfHeight: number, radius: number): void {
  i32[input + ShapeInput.type] = ShapeType.Box;
  f32[input + ShapeInput.halfWidth] = halfWidth;
  f32[input + ShapeInput.halfHeight] = halfHeight;
  f32[input + ShapeInput.radius] = radius;
}

/** Hands a checked shape to the kernel, for its next call that takes one. */
export function writeShape(shape: Shape, offset: Vec2, angle: number): void {
  const input = startKernel().shapeInputAddress() >> 2;
  f32[input + ShapeInput.x] = offset.x;
  f32[input + ShapeInput.y] = offset.y;
  f64[(input + ShapeInput.angle) >> 1] = angle;
  if (shape.type === "circle") {
    writeBox(input, 0, 0, shape.radius);
  } else if (shape.type === "box") {
    const radius = shape.borderRadius ?? 0;
    writeBox(input, shape.width / 2 - radius, shape.height / 2 - radius, radius);
  } else if (shape.type === "capsule") {
    writeBox(input, shape.axis === "x" ? shape.halfHeight : 0, shape.axis === "x" ? 0 : shape.halfHeight, shape.radius);
  } else {
    i32[input + ShapeInput.type] =
      shape.type === "polygon" ? ShapeType.Polygon : shape.loop ? ShapeType.Loop : ShapeType.Polyline;
    writeVertices(shape.vertices);
  }
}
