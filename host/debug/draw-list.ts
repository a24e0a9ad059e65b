/** A picture of a world, as plain figures sorted by style. The canvas, SVG and line outputs each only read one. */
import type { Bounds } from "../types/common.js";

/** As 0xRRGGBBAA, in the order of drawing. The features' own styles come between these two sets. */
const COLLIDER_COLORS = {
  tile: 0x7f8ea8ff,
  static: 0x9aa7bdff,
  kinematic: 0x5aa9ffff,
  sleeping: 0x8f7fb8ff,
  dynamic: 0xffa94dff,
  character: 0x4fe3c1ff,
  sensor: 0xf7e463ff,
  "one-way": 0x7be06bff,
} as const;
const OVERLAY_COLORS = { bounds: 0xc46bffff, contact: 0xff5252ff } as const;

export type ColliderStyle = keyof typeof COLLIDER_COLORS;

/** How opaque the inside of a shape is. */
export const FILL_OPACITY = 0.25;

export const cssColor = (color: number): string => `#${(color >>> 8).toString(16).padStart(6, "0")}`;

export class Figures {
  /** Each is x, y pairs. */
  readonly polygons: number[][] = [];
  /** Polygons that are filled, but have no outline. */
  readonly patches: number[][] = [];
  /** x, y, radius. */
  readonly circles: number[] = [];
  /** x1, y1, x2, y2. */
  readonly lines: number[] = [];
}

export class DrawList {
  /** The size of a marker, such as a contact's normal, in the world's units. */
  readonly markerSize: number;
  /** By style, in the order of drawing. */
  readonly colors: Readonly<Record<string, number>>;
  readonly #figures = new Map<string, Figures>();

  constructor(markerSize: number, featureColors: Readonly<Record<string, number>>) {
    this.markerSize = markerSize;
    this.colors = { ...COLLIDER_COLORS, ...featureColors, ...OVERLAY_COLORS };
  }

  in(style: string): Figures {
    const figures = this.#figures.get(style) ?? new Figures();
    this.#figures.set(style, figures);
    return figures;
  }

  /** The styles in use, from the back to the front. */
  get styles(): string[] {
    return Object.keys(this.colors).filter((style) => this.#figures.has(style));
  }

  /** All that is drawn, or null for an empty picture. */
  get extent(): Bounds | null {
    const box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
    const cover = (x: number, y: number, radius: number): void => {
      box.minX = Math.min(box.minX, x - radius);
      box.minY = Math.min(box.minY, y - radius);
      box.maxX = Math.max(box.maxX, x + radius);
      box.maxY = Math.max(box.maxY, y + radius);
    };
    for (const { polygons, patches, circles, lines } of this.#figures.values()) {
      for (const points of [...polygons, ...patches, lines]) {
        for (let i = 0; i < points.length; i += 2) cover(points[i], points[i + 1], 0);
      }
      for (let i = 0; i < circles.length; i += 3) cover(circles[i], circles[i + 1], circles[i + 2]);
    }
    return box.minX <= box.maxX ? box : null;
  }
}

export const cornersOf = ({ minX, minY, maxX, maxY }: Bounds): number[] => [
  minX,
  minY,
  maxX,
  minY,
  maxX,
  maxY,
  minX,
  maxY,
];

const SEGMENTS_IN_A_CIRCLE = 24;

/** Appends the points of an arc, both ends included. */
export function addArc(points: number[], x: number, y: number, radius: number, from: number, turn: number): void {
  const segments = Math.max(1, Math.round((turn / (2 * Math.PI)) * SEGMENTS_IN_A_CIRCLE));
  for (let i = 0; i <= segments; i++) {
    const angle = from + (turn * i) / segments;
    points.push(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
  }
}
