import type { World } from "../internal.js";
import type { Bounds } from "../types/common.js";
import { collectDrawList } from "./collect.js";
import { cssColor, type DrawList, FILL_OPACITY, type Figures } from "./draw-list.js";
import { type DebugOptions, EVERYWHERE, readOptions } from "./options.js";

const BACKGROUND = "#141824";
/** In pixels. */
const LONGER_SIDE = 1000;
const MARGIN_SHARE = 0.02;
/** Coordinates are rounded to about this share of a marker's size. */
const PRECISION = 1e-3;

function frameAround(drawList: DrawList): Bounds {
  const { minX, minY, maxX, maxY } = drawList.extent ?? { minX: 0, minY: 0, maxX: 0, maxY: 0 };
  const margin = Math.max(MARGIN_SHARE * Math.max(maxX - minX, maxY - minY), drawList.markerSize);
  return { minX: minX - margin, minY: minY - margin, maxX: maxX + margin, maxY: maxY + margin };
}

function elementsOf({ patches, polygons, circles, lines }: Figures, text: (value: number) => string): string[] {
  const pairs = (points: readonly number[]): string => points.map(text).join(" ");
  const elements = polygons.map((points) => `<polygon points="${pairs(points)}"/>`);
  // One path, so that no seam shows between patches.
  if (patches.length) elements.push(`<path stroke="none" d="${patches.map((each) => `M${pairs(each)}Z`).join("")}"/>`);
  for (let i = 0; i < circles.length; i += 3) {
    elements.push(`<circle cx="${text(circles[i])}" cy="${text(circles[i + 1])}" r="${text(circles[i + 2])}"/>`);
  }
  for (let i = 0; i < lines.length; i += 4) {
    const [x1, y1, x2, y2] = lines.slice(i, i + 4).map(text);
    elements.push(`<line x1="${x1}" y1="${y1}" x2="${x2}" y2="${y2}"/>`);
  }
  return elements;
}

/** A whole SVG document, in the world's coordinates. It is framed by `view`, or else by what is drawn. */
export function toSvg(world: World, options: DebugOptions = {}): string {
  const settings = readOptions(world, options);
  const drawList = collectDrawList(world, settings);
  const { minX, minY, maxX, maxY } = settings.view === EVERYWHERE ? frameAround(drawList) : settings.view;
  const [width, height] = [maxX - minX, maxY - minY];
  const pixel = (Math.max(width, height) || drawList.markerSize) / LONGER_SIDE;
  const digits = Math.max(0, Math.round(-Math.log10(drawList.markerSize * PRECISION)));
  const text = (value: number): string => String(Number(value.toFixed(digits)));
  const [x, y, across, down] = [minX, minY, width, height].map(text);
  const size = `width="${Math.round(width / pixel) || 1}" height="${Math.round(height / pixel) || 1}"`;
  const pen = `stroke-width="${Number(pixel.toPrecision(3))}" stroke-linejoin="round" fill-opacity="${FILL_OPACITY}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${x} ${y} ${across} ${down}" ${size} ${pen}>`,
    `<rect x="${x}" y="${y}" width="${across}" height="${down}" fill="${BACKGROUND}" fill-opacity="1"/>`,
    ...drawList.styles.flatMap((style) => [
      `<g class="${style}" stroke="${cssColor(drawList.colors[style])}" fill="${cssColor(drawList.colors[style])}">`,
      ...elementsOf(drawList.in(style), text),
      "</g>",
    ]),
    "</svg>\n",
  ].join("\n");
}
