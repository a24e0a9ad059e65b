import { ShapeInput, ShapeType } from "../kernel/generated/layout.js";
import { f32, f64, i32, kernel, startKernel } from "../kernel/instance.js";
import type { Shape } from "../types/bodies.js";
import type { Vec2 } from "../types/common.js";

function writeVertices(vertices: readonly Vec2[]): void {
  let word = kernel.reserveVertices(vertices.length) >> 2;
  for (const { x, y } of vertices) {
    f32[word++] = x;
    f32[word++] = y;
  }
}

/** Circles and capsules are boxes rounded by a radius. */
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
