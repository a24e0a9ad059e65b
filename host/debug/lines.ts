import type { World } from "../internal.js";
import { collectDrawList } from "./collect.js";
import { addArc, type Figures } from "./draw-list.js";
import { type DebugOptions, readOptions } from "./options.js";

/** New arrays, which are the caller's to keep. */
export interface DebugLines {
  /** x1, y1, x2, y2 for each line. */
  vertices: Float32Array;
  /** 0xRRGGBBAA for each line. */
  colors: Uint32Array;
}

function addLines(vertices: number[], { polygons, circles, lines }: Figures): void {
  const addPath = (points: readonly number[]): void => {
    for (let i = 2; i < points.length; i += 2) vertices.push(points[i - 2], points[i - 1], points[i], points[i + 1]);
  };
  for (const points of polygons) addPath([...points, points[0], points[1]]);
  for (let i = 0; i < circles.length; i += 3) {
    const points: number[] = [];
    addArc(points, circles[i], circles[i + 1], circles[i + 2], 0, 2 * Math.PI);
    addPath(points);
  }
  for (const value of lines) vertices.push(value);
}

/** The world's outlines, for any renderer. Lines of one colour come together. */
export function debugLines(world: World, options: DebugOptions = {}): DebugLines {
  const drawList = collectDrawList(world, readOptions(world, options));
  const vertices: number[] = [];
  const runs = drawList.styles.map((style) => {
    const start = vertices.length / 4;
    addLines(vertices, drawList.in(style));
    return { start, end: vertices.length / 4, color: drawList.colors[style] };
  });
  const colors = new Uint32Array(vertices.length / 4);
  for (const { start, end, color } of runs) colors.fill(color, start, end);
  return { vertices: new Float32Array(vertices), colors };
}
