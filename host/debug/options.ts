import { boolean, finite, LARGEST, options, record } from "../input/check.js";
import { invalid } from "../input/error.js";
import { coreOf, type World } from "../internal.js";
import type { Bounds, Layer } from "../types/common.js";

/** What to draw besides colliders, tiles and soft bodies, and which part of the world. */
export interface DebugOptions {
  /** Each body's axis-aligned box. Default false. */
  bounds?: boolean;
  /** Contact points, with their normals. Default false. */
  contacts?: boolean;
  /** Default true. */
  joints?: boolean;
  /** The layers to draw. Default: all. */
  mask?: readonly Layer[];
  /** Leaves out what lies wholly outside this box. It is also the frame of an SVG. */
  view?: Bounds;
}

export interface DrawSettings {
  bounds: boolean;
  contacts: boolean;
  joints: boolean;
  /** One bit a layer. */
  layers: number;
  view: Bounds;
}

const FAR = 4 * LARGEST;
export const EVERYWHERE: Bounds = { minX: -FAR, minY: -FAR, maxX: FAR, maxY: FAR };
export const EVERY_LAYER = -1;

function readView(value: unknown): Bounds {
  const given = record(value, "view");
  const [minX, minY, maxX, maxY] = ["minX", "minY", "maxX", "maxY"].map((side) => finite(given[side], `view.${side}`));
  if (maxX < minX) throw invalid("view.maxX", "at least view.minX", maxX);
  if (maxY < minY) throw invalid("view.maxY", "at least view.minY", maxY);
  return { minX, minY, maxX, maxY };
}

export function readOptions(world: World, value: unknown): DrawSettings {
  const { layers } = coreOf(world).config;
  const given = options(value, "options", ["bounds", "contacts", "joints", "mask", "view"]);
  const { bounds = false, contacts = false, joints = true, mask, view } = given;
  return {
    bounds: boolean(bounds, "bounds"),
    contacts: boolean(contacts, "contacts"),
    joints: boolean(joints, "joints"),
    layers: mask === undefined ? EVERY_LAYER : layers.maskOf(mask, "mask"),
    view: view === undefined ? EVERYWHERE : readView(view),
  };
}

/** Whether the box round these x, y pairs meets the view. */
export function isInView(view: Bounds, points: readonly number[]): boolean {
  const reaches = (axis: number, min: number, max: number): boolean =>
    points.some((value, i) => i % 2 === axis && value >= min) &&
    points.some((value, i) => i % 2 === axis && value <= max);
  return reaches(0, view.minX, view.maxX) && reaches(1, view.minY, view.maxY);
}
