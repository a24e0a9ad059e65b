import { callback, record } from "../input/check.js";
import type { World } from "../internal.js";
import { collectDrawList } from "./collect.js";
import { cssColor, FILL_OPACITY, type Figures } from "./draw-list.js";
import { type DebugOptions, readOptions } from "./options.js";

/** The part of `CanvasRenderingContext2D` that `drawWorld` uses. An offscreen canvas, or one for Node, has it too. */
export interface DebugContext {
  fillStyle: unknown;
  strokeStyle: unknown;
  lineWidth: number;
  save(): void;
  restore(): void;
  beginPath(): void;
  closePath(): void;
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  arc(x: number, y: number, radius: number, from: number, to: number): void;
  fill(): void;
  stroke(): void;
  getTransform?(): { a: number; b: number };
}

const METHODS = ["save", "restore", "beginPath", "closePath", "moveTo", "lineTo", "arc", "fill", "stroke"];
const FILL_ALPHA = Math.round(FILL_OPACITY * 255).toString(16);
/** Browsers take more than linear time over a path with many closed figures. */
const FIGURES_IN_A_PATH = 64;

function tracePolygon(context: DebugContext, points: readonly number[]): void {
  context.moveTo(points[0], points[1]);
  for (let i = 2; i < points.length; i += 2) context.lineTo(points[i], points[i + 1]);
  context.closePath();
}

function drawFigures(context: DebugContext, { patches, polygons, circles, lines }: Figures): void {
  const draw = (count: number, finish: readonly ("fill" | "stroke")[], trace: (index: number) => void): void => {
    for (let first = 0; first < count; first += FIGURES_IN_A_PATH) {
      context.beginPath();
      for (let i = first; i < Math.min(count, first + FIGURES_IN_A_PATH); i++) trace(i);
      for (const method of finish) context[method]();
    }
  };
  draw(patches.length, ["fill"], (i) => tracePolygon(context, patches[i]));
  draw(polygons.length, ["fill", "stroke"], (i) => tracePolygon(context, polygons[i]));
  draw(circles.length / 3, ["fill", "stroke"], (i) => {
    const [x, y, radius] = circles.slice(3 * i, 3 * i + 3);
    context.moveTo(x + radius, y);
    context.arc(x, y, radius, 0, 2 * Math.PI);
  });
  draw(lines.length / 4, ["stroke"], (i) => {
    context.moveTo(lines[4 * i], lines[4 * i + 1]);
    context.lineTo(lines[4 * i + 2], lines[4 * i + 3]);
  });
}

/**
 * Draws the world as of its last step, through the context's own transform, in lines one pixel wide. It clears nothing,
 * and leaves the context's settings as they were.
 */
export function drawWorld(world: World, context: DebugContext, options: DebugOptions = {}): void {
  const settings = readOptions(world, options);
  for (const method of METHODS) callback(record(context, "context")[method], `context.${method}`);
  const drawList = collectDrawList(world, settings);
  const { a = 1, b = 0 } = context.getTransform?.() ?? {};
  context.save();
  context.lineWidth = 1 / (Math.hypot(a, b) || 1);
  for (const style of drawList.styles) {
    context.strokeStyle = cssColor(drawList.colors[style]);
    context.fillStyle = cssColor(drawList.colors[style]) + FILL_ALPHA;
    drawFigures(context, drawList.in(style));
  }
  context.restore();
}
