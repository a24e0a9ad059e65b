/** Paints bodies from their shapes, at their blended poses. */
import type { Body, Collider, Shape } from "thud2d";
import { type Look, lookOf } from "./theme.js";

const INK = "#141824";
const SHADE = "#14182459";
const CAR_WINDOWS = "M-33 -14L-23 -28H-8V-14ZM-4 -14V-28H10L23 -14Z";
const TRAIL_SECONDS = 0.04;

function trace(context: CanvasRenderingContext2D, shape: Shape): void {
  context.beginPath();
  if (shape.type === "circle") {
    context.arc(0, 0, shape.radius, 0, 2 * Math.PI);
  } else if (shape.type === "box") {
    context.roundRect(-shape.width / 2, -shape.height / 2, shape.width, shape.height, shape.borderRadius ?? 1.5);
  } else if (shape.type === "capsule") {
    const { radius, halfHeight, axis } = shape;
    const [x, y] = axis === "x" ? [halfHeight + radius, radius] : [radius, halfHeight + radius];
    context.roundRect(-x, -y, 2 * x, 2 * y, radius);
  } else {
    for (const { x, y } of shape.vertices) context.lineTo(x, y);
    if (shape.type === "polygon" || shape.loop) context.closePath();
  }
}

function halfSizeOf(shape: Shape): number {
  return "radius" in shape ? shape.radius : "width" in shape ? Math.min(shape.width, shape.height) / 2 : 0;
}

function paintDetail(context: CanvasRenderingContext2D, { detail }: Look, size: number, body: Body): void {
  context.beginPath();
  context.strokeStyle = SHADE;
  context.lineWidth = size / 5;
  if (detail === "eyes") {
    const [x, y] = [body.vx, body.vy].map((speed) => Math.tanh(speed / 150) * size * 0.3);
    const height = body.character?.kind === "platformer" ? -0.8 * size : -0.1 * size;
    context.fillStyle = INK;
    for (const side of [-0.35, 0.35])
      context.rect(x + (side - 0.13) * size, y + height - size / 4, size / 3.8, size / 2);
    context.fill();
    return;
  }
  if (detail === "windows") {
    context.fillStyle = "#bfe4ff";
    context.fill(new Path2D(CAR_WINDOWS));
    return;
  }
  const reach = size * (detail === "brace" ? 0.7 : 0.45);
  if (detail === "brace") context.rect(-reach, -reach, 2 * reach, 2 * reach);
  else context.arc(0, 0, 0.75 * size, 0, 2 * Math.PI);
  for (const side of [-reach, reach]) {
    context.moveTo(-reach, side);
    context.lineTo(reach, -side);
  }
  context.stroke();
}

function paintCollider(context: CanvasRenderingContext2D, { shape, offset, angle, body }: Collider, look: Look): void {
  if (!shape) return;
  context.save();
  context.translate(offset.x, offset.y);
  context.rotate(angle);
  trace(context, shape);
  context.fillStyle = context.strokeStyle = context.shadowColor = look.color;
  context.shadowBlur = look.glows ? 12 : 0;
  if (shape.type === "polyline") context.stroke();
  else context.fill();
  if (look.detail) paintDetail(context, look, halfSizeOf(shape), body);
  context.restore();
}

function paintTrail(context: CanvasRenderingContext2D, body: Body, { color }: Look): void {
  const { shape } = body.colliders[0];
  if (!shape || body.character?.kind === "platformer") return;
  context.beginPath();
  context.moveTo(0, 0);
  context.lineTo(-body.vx * TRAIL_SECONDS, -body.vy * TRAIL_SECONDS);
  context.strokeStyle = `${color}40`;
  context.lineWidth = 2 * halfSizeOf(shape);
  context.stroke();
}

export function paintBody(context: CanvasRenderingContext2D, body: Body): void {
  const look = lookOf(body);
  context.save();
  context.translate(body.renderX, body.renderY);
  if (look.trails) paintTrail(context, body, look);
  context.rotate(body.renderAngle);
  for (const collider of body.colliders) paintCollider(context, collider, look);
  context.restore();
}
