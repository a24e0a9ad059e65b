/** Draws the convex pieces that the kernel collides, and not the shapes as they were given, so that it shows what collides. */

import { PhysicsError } from "../input/error.js";
import { f32, i32, kernel } from "../internal.js";
import { BodyFlag, DebugShape, Edges, Hull, PartFlag } from "../kernel/generated/layout.js";
import { addArc, type ColliderStyle, type DrawList, type Figures } from "./draw-list.js";
import type { DrawSettings } from "./options.js";

const MOST_SHAPES = 2_000_000;
/** An edge is marked as a one-way face when its normal is within 60° of the solid side. */
const FACE_COSINE = 0.5;

interface Corner {
  x: number;
  y: number;
  /** Of the edge that starts here. */
  normalX: number;
  normalY: number;
}

function readCorners(hull: number): Corner[] {
  const corners: Corner[] = [];
  for (let i = 0; i < i32[hull + Hull.count]; i++) {
    const lane = hull + Hull.lowX + (i >> 2) * Edges.WORDS + (i & 3);
    const [x, y] = [f32[lane + Edges.x], f32[lane + Edges.y]];
    corners.push({ x, y, normalX: f32[lane + Edges.normalX], normalY: f32[lane + Edges.normalY] });
  }
  return corners;
}

function outlineOf(corners: readonly Corner[], radius: number): number[] {
  const points: number[] = [];
  let before = corners[corners.length - 1];
  for (const corner of corners) {
    // Only boxes are rounded, so each corner is a quarter turn.
    if (radius) addArc(points, corner.x, corner.y, radius, Math.atan2(before.normalY, before.normalX), Math.PI / 2);
    else if (corner.x !== before.x || corner.y !== before.y) points.push(corner.x, corner.y);
    before = corner;
  }
  return points;
}

function styleOf(portrait: number): ColliderStyle {
  const bodyFlags = i32[portrait + DebugShape.bodyFlags];
  if (i32[portrait + DebugShape.partFlags] & PartFlag.Sensor) return "sensor";
  if (bodyFlags & BodyFlag.Tilemap) return "tile";
  if (bodyFlags & BodyFlag.Character) return "character";
  if (bodyFlags & BodyFlag.Kinematic) return "kinematic";
  if (!(bodyFlags & BodyFlag.Dynamic)) return "static";
  return i32[portrait + DebugShape.asleep] ? "sleeping" : "dynamic";
}

/** Full tiles are outlined only where they end, so that a wall reads as one shape. */
function addTileRun(figures: Figures, shape: number, cells: number, corners: readonly Corner[]): void {
  const [{ x: left, y: top }, , { x: right, y: bottom }] = corners;
  const xOf = (cell: number): number => left + ((right - left) * cell) / cells;
  figures.patches.push(outlineOf(corners, 0));
  if (!kernel.runContinues(shape, -1, 0)) figures.lines.push(left, top, left, bottom);
  if (!kernel.runContinues(shape, cells, 0)) figures.lines.push(right, top, right, bottom);
  for (const down of [-1, 1]) {
    const y = down < 0 ? top : bottom;
    for (let cell = 0, start = 0; cell <= cells; cell++) {
      if (cell < cells && !kernel.runContinues(shape, cell, down)) continue;
      if (cell > start) figures.lines.push(xOf(start), y, xOf(cell), y);
      start = cell + 1;
    }
  }
}

/** Each solid face, with a tick that points to where it blocks from. */
function addOneWayFaces(drawList: DrawList, corners: readonly Corner[], radius: number, x: number, y: number): void {
  const { lines } = drawList.in("one-way");
  const edges = corners.length > 1 ? corners : [{ ...corners[0], normalX: x, normalY: y }];
  edges.forEach((from, i) => {
    if (from.normalX * x + from.normalY * y < FACE_COSINE) return;
    const to = edges[(i + 1) % edges.length];
    const [outX, outY] = [from.normalX * radius, from.normalY * radius];
    const [middleX, middleY] = [(from.x + to.x) / 2 + outX, (from.y + to.y) / 2 + outY];
    lines.push(from.x + outX, from.y + outY, to.x + outX, to.y + outY);
    lines.push(middleX, middleY, middleX + (x * drawList.markerSize) / 2, middleY + (y * drawList.markerSize) / 2);
  });
}

/** Returns its body's index. */
function addShape(drawList: DrawList, shape: number): number {
  const portrait = kernel.describeShape(shape) >>> 2;
  const hull = i32[portrait + DebugShape.hull] >>> 2;
  const [corners, radius] = [readCorners(hull), f32[hull + Hull.radius]];
  const figures = drawList.in(styleOf(portrait));
  const cells = i32[portrait + DebugShape.cells];
  if (cells) {
    addTileRun(figures, shape, cells, corners);
  } else if (corners.length === 1) {
    // A spoke shows how far a circle has turned.
    const [{ x, y, normalX, normalY }] = corners;
    figures.circles.push(x, y, radius);
    figures.lines.push(x, y, x - normalY * radius, y + normalX * radius);
  } else {
    const outline = outlineOf(corners, radius);
    if (outline.length > 4) figures.polygons.push(outline);
    else if (outline.length) figures.lines.push(...outline);
  }
  if (i32[portrait + DebugShape.partFlags] & PartFlag.OneWay) {
    addOneWayFaces(drawList, corners, radius, f32[portrait + DebugShape.facingX], f32[portrait + DebugShape.facingY]);
  }
  return i32[portrait + DebugShape.body];
}

/** Returns the indices of the bodies that it drew. */
export function addColliders(drawList: DrawList, { view, layers }: DrawSettings): Set<number> {
  const count = kernel.listShapes(view.minX, view.minY, view.maxX, view.maxY, layers);
  if (count > MOST_SHAPES) {
    throw new PhysicsError("limit", `${count} shapes are too many to draw: give a view that holds at most 2,000,000`);
  }
  const bodies = new Set<number>();
  for (let shape = 0; shape < count; shape++) bodies.add(addShape(drawList, shape));
  return bodies;
}
