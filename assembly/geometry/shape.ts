/** Users' shapes, and the convex pieces that they are made of. */
import { Bounds, maxX, maxY, minX, minY } from "../math/bounds";
import { overlay } from "../math/rows";
import { PI, rotation, rotationOf, wrapAngle } from "../math/trig";
import { Frame, lengthOf, Point } from "../math/vector";
import { magnitude, Wide } from "../math/wide";
import { List } from "../memory/table";
import { Hull } from "./hull";
import { addPoint, Flaw, splitOutline } from "./outline";
import { ShapeInput, ShapeType } from "./shape-input";

/** What a piece is. The narrow phase puts the greater kind first in a pair. */
export enum Kind {
  Circle,
  /** With sharp corners. A segment is one with no height. */
  Box,
  /** A box swollen by a radius, capsules included. */
  Rounded,
  Polygon,
  Tiles,
}

/** A box, swollen by a radius. For a polygon, the box that holds it. */
@unmanaged
export class Size {
  halfWidth: f32;
  halfHeight: f32;
  radius: f32;
  /** A gap that collisions keep, and queries ignore. */
  skin: f32;
}

@unmanaged
export class Piece {
  x: f32;
  y: f32;
  cos: f32;
  sin: f32;
  halfWidth: f32;
  halfHeight: f32;
  radius: f32;
  kind: Kind;

  @inline get frame(): Frame {
    assertLayout<Piece>("x", "y", "cos", "sin");
    assertLayout<Frame>("x", "y", "cos", "sin");
    return overlay<Piece, Frame>(this);
  }
}

/** How many segments stand in for each quarter of a round corner that is stretched into an ellipse. */
const ARC_SEGMENTS = 6;

/** A shape as convex pieces. */
@unmanaged
export class Pieces {
  list: List<Piece> = new List<Piece>();
  /** For a polygon, at the same index: its hull, about its frame. */
  hulls: List<Hull> = new List<Hull>();

  @inline get count(): i32 {
    return this.list.count;
  }

  /** The hull of one, where the shape's own frame puts it. */
  hullAt(index: i32, out: Hull): void {
    const piece = this.list[index];
    if (piece.kind === Kind.Polygon) out.setPlaced(this.hulls[index], piece.frame);
    else out.setBox(piece.frame, piece.halfWidth, piece.halfHeight, piece.radius);
  }
}

const outline = new List<Point>();

function addPiece(
  out: Pieces,
  kind: Kind,
  x: f32,
  y: f32,
  cos: f32,
  sin: f32,
  halfWidth: f32,
  halfHeight: f32,
  radius: f32,
): void {
  const piece = out.list.next();
  piece.frame.set(x, y, cos, sin);
  piece.halfWidth = halfWidth;
  piece.halfHeight = halfHeight;
  piece.radius = radius;
  piece.kind = kind;
}

const placement = new Frame();

function traceVertex(x: f32, y: f32, scaleX: f32, scaleY: f32): void {
  addPoint(outline, placement.outerX(x, y) * scaleX, placement.outerY(x, y) * scaleY);
}

function traceBox(shape: ShapeInput, scaleX: f32, scaleY: f32): void {
  const radius = shape.radius;
  for (let corner = 0; corner < 4; corner++) {
    const x = corner === 0 || corner === 3 ? shape.halfWidth : -shape.halfWidth;
    const y = corner < 2 ? shape.halfHeight : -shape.halfHeight;
    for (let i = 0; i <= ARC_SEGMENTS; i++) {
      rotationOf((<f32>corner + <f32>i / <f32>ARC_SEGMENTS) * (PI / 2));
      traceVertex(x + radius * rotation.cos, y + radius * rotation.sin, scaleX, scaleY);
    }
  }
}

/** A box stays a box under a uniform scale, or under one along its own axes if its corners are sharp. Returns whether it did. */
function addScaledBox(shape: ShapeInput, scaleX: f32, scaleY: f32, out: Pieces): bool {
  const even = abs(scaleX) === abs(scaleY);
  const radius = shape.radius;
  if (!even && (radius > 0 || placement.cos * placement.sin !== 0)) return false;
  const stretchX = even || placement.sin === 0 ? abs(scaleX) : abs(scaleY);
  const stretchY = even || placement.sin === 0 ? abs(scaleY) : abs(scaleX);
  const isCircle = shape.halfWidth + shape.halfHeight === 0;
  const kind = isCircle ? Kind.Circle : radius > 0 ? Kind.Rounded : Kind.Box;
  const sin = scaleX * scaleY < 0 ? -placement.sin : placement.sin;
  const halfWidth = shape.halfWidth * stretchX;
  const halfHeight = shape.halfHeight * stretchY;
  addPiece(
    out,
    kind,
    placement.x * scaleX,
    placement.y * scaleY,
    placement.cos,
    sin,
    halfWidth,
    halfHeight,
    radius * stretchX,
  );
  return true;
}

function addSegments(closed: bool, out: Pieces): Flaw {
  for (let i = 0; i < outline.count - (closed ? 0 : 1); i++) {
    const start = outline[i];
    const end = outline[(i + 1) % outline.count];
    const x = (end.x - start.x) * 0.5;
    const y = (end.y - start.y) * 0.5;
    const halfLength = lengthOf(x, y);
    if (halfLength > 1e-12)
      addPiece(out, Kind.Box, start.x + x, start.y + y, x / halfLength, y / halfLength, halfLength, 0, 0);
  }
  return out.count ? Flaw.None : Flaw.NoArea;
}

function addPolygons(out: Pieces): Flaw {
  const flaw = splitOutline(outline, out.hulls);
  for (let i = 0; i < out.hulls.count && !flaw; i++) {
    const bounds = out.hulls[i].bounds;
    const x = (minX(bounds) + maxX(bounds)) * 0.5;
    const y = (minY(bounds) + maxY(bounds)) * 0.5;
    out.hulls[i].move(-x, -y);
    addPiece(out, Kind.Polygon, x, y, 1, 0, maxX(bounds) - x, maxY(bounds) - y, 0);
  }
  return flaw;
}

/** Fills `out`. The scale applies after the shape's own offset and angle; zero leaves no piece. */
export function splitShape(shape: ShapeInput, scaleX: f32, scaleY: f32, out: Pieces): Flaw {
  out.list.count = 0;
  if (scaleX === 0 || scaleY === 0) return Flaw.None;
  rotationOf(wrapAngle(shape.angle));
  placement.set(shape.x, shape.y, rotation.cos, rotation.sin);

  const type = shape.type;
  if (type === ShapeType.Box && addScaledBox(shape, scaleX, scaleY, out)) return Flaw.None;
  outline.count = 0;
  if (type === ShapeType.Box) traceBox(shape, scaleX, scaleY);
  else
    for (let i = 0; i < shape.vertices.count; i++)
      traceVertex(shape.vertices[i].x, shape.vertices[i].y, scaleX, scaleY);
  return type >= ShapeType.Polyline ? addSegments(type === ShapeType.Loop, out) : addPolygons(out);
}

/** From the rows of a `Frame` and of a `Size`. @inline */
export function boundsOfBox(place: Wide, extent: Wide): Bounds {
  assertLayout<Frame>("x", "y", "cos", "sin");
  assertLayout<Size>("halfWidth", "halfHeight", "radius");
  const turn = magnitude(place);
  const byWidth = v128.shuffle<f32>(turn, turn, 2, 3, 2, 3) * v128.shuffle<f32>(extent, extent, 0, 0, 0, 0);
  const byHeight = v128.shuffle<f32>(turn, turn, 3, 2, 3, 2) * v128.shuffle<f32>(extent, extent, 1, 1, 1, 1);
  const half = byWidth + byHeight + v128.shuffle<f32>(extent, extent, 2, 2, 2, 2);
  return v128.shuffle<f64>(place - half, place + half, 0, 2);
}
