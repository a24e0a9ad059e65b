import { Bodies, Frame } from "../kernel/generated/layout.js";
import { f32, kernel } from "../kernel/instance.js";
import { surfaceValue } from "../shapes/surface.js";
import { writeShape } from "../shapes/write.js";
import type { Bounds } from "../types/common.js";
import type { BodyHandle } from "./body.js";

function boundsAt(address: number): Bounds {
  const word = address >> 2;
  return { minX: f32[word], minY: f32[word + 1], maxX: f32[word + 2], maxY: f32[word + 3] };
}

function union(a: Bounds, b: Bounds): Bounds {
  return {
    minX: Math.min(a.minX, b.minX),
    minY: Math.min(a.minY, b.minY),
    maxX: Math.max(a.maxX, b.maxX),
    maxY: Math.max(a.maxY, b.maxY),
  };
}

/** A destroyed body is measured from its shapes when asked, which keeps `destroy` cheap. */
function lastBoundsOf(body: BodyHandle): Bounds {
  const { x, y, scaleX, scaleY } = body;
  const [cos, sin] = [body.float(Bodies.frame, Frame.cos), body.float(Bodies.frame, Frame.sin)];
  const each = body.colliderHandles.flatMap(({ traits: { shape, offset, angle, surface } }) => {
    if (!shape || !surfaceValue(surface, "enabled") || !scaleX || !scaleY) return [];
    writeShape(shape, offset, angle);
    return [boundsAt(kernel.measureShape(scaleX, scaleY, x, y, cos, sin))];
  });
  return each.length ? each.reduce(union) : (body.traits.owner?.area ?? { minX: x, minY: y, maxX: x, maxY: y });
}

export function boundsOf(body: BodyHandle): Bounds {
  return body.alive ? boundsAt(body.core.forRead().measureBody(body.row)) : lastBoundsOf(body);
}
