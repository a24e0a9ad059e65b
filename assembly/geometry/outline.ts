/**
 * Splits a simple outline into convex hulls. It clips ears, as a triangulation would, but grows each ear for as long as
 * it stays convex, so that few inner seams are left.
 */
import { cross, dot, larger, Point } from "../math/vector";
import { List } from "../memory/table";
import { Hull, MOST_VERTICES } from "./hull";

export enum Flaw {
  None,
  NoArea,
  CrossesItself,
}

const following = new List<i32>();
const corners = new List<Point>();

export function addPoint(points: List<Point>, x: f32, y: f32): void {
  const point = points.next();
  point.x = x;
  point.y = y;
}

/** Twice the triangle's signed area. In f64 it is as good as exact for f32 points. */
function turn(a: Point, b: Point, c: Point): f64 {
  return cross<f64>(<f64>b.x - a.x, <f64>b.y - a.y, <f64>c.x - a.x, <f64>c.y - a.y);
}

/** Whether `b`, between `a` and `c`, is a duplicate or is collinear to within rounding. */
function isRedundant(a: Point, b: Point, c: Point): bool {
  const ab = dot<f64>(b.x - a.x, b.y - a.y, b.x - a.x, b.y - a.y);
  const bc = dot<f64>(c.x - b.x, c.y - b.y, c.x - b.x, c.y - b.y);
  const rounding = <f64>larger(abs(b.x), abs(b.y)) * 2e-7 + 1e-12;
  return abs(turn(a, b, c)) <= sqrt<f64>(max(ab, bc)) * rounding;
}

function dropRedundantPoints(outline: List<Point>): void {
  let kept = 0;
  for (let i = 0; i < outline.count; i++) {
    while (kept >= 2 && isRedundant(outline[kept - 2], outline[kept - 1], outline[i])) kept--;
    outline[kept].x = outline[i].x;
    outline[kept++].y = outline[i].y;
  }
  outline.count = kept;
  while (outline.count >= 3) {
    const last = outline.count - 1;
    if (isRedundant(outline[last - 1], outline[last], outline[0])) outline.count--;
    else if (isRedundant(outline[last], outline[0], outline[1])) outline.removeRange(0, 1);
    else break;
  }
}

function crossesItself(outline: List<Point>): bool {
  const count = outline.count;
  for (let i = 0; i < count - 2; i++) {
    const a = outline[i];
    const b = outline[i + 1];
    for (let j = i + 2; j < count; j++) {
      const c = outline[j];
      const d = outline[j + 1 < count ? j + 1 : 0];
      if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) return true;
    }
  }
  return false;
}

function doubledArea(outline: List<Point>): f64 {
  let area: f64 = 0;
  for (let i = 2; i < outline.count; i++) area += turn(outline[0], outline[i - 1], outline[i]);
  return area;
}

function coincide(a: Point, b: Point): bool {
  return a.x === b.x && a.y === b.y;
}

/** Whether a convex corner can be cut off with no other remaining vertex inside it. */
function isEar(outline: List<Point>, first: i32, middle: i32, last: i32): bool {
  const a = outline[first];
  const b = outline[middle];
  const c = outline[last];
  if (turn(a, b, c) <= 0) return false;
  for (let i = following[last]; i !== first; i = following[i]) {
    const point = outline[i];
    if (turn(c, a, point) < 0 || turn(a, b, point) < 0 || turn(b, c, point) < 0) continue;
    if (!coincide(point, a) && !coincide(point, b) && !coincide(point, c)) return false;
  }
  return true;
}

/** Cuts off the fan of ears that starts at a vertex, and returns how many vertices went with it. */
function clipFan(outline: List<Point>, apex: i32, out: List<Hull>): i32 {
  corners.count = 0;
  addPoint(corners, outline[apex].x, outline[apex].y);
  addPoint(corners, outline[following[apex]].x, outline[following[apex]].y);
  while (corners.count < MOST_VERTICES) {
    const middle = following[apex];
    const last = following[middle];
    if (last === apex || !isEar(outline, apex, middle, last)) break;
    const point = outline[last];
    const bends = turn(corners[corners.count - 2], outline[middle], point);
    if (bends <= 0 || turn(point, corners[0], corners[1]) <= 0) break;
    addPoint(corners, point.x, point.y);
    following[apex] = last;
  }
  if (corners.count > 2) out.next().setPolygon(corners.items, corners.count);
  return corners.count - 2;
}

/** Takes either winding, tidies the outline in place, and fills `out`. */
export function splitOutline(outline: List<Point>, out: List<Hull>): Flaw {
  out.count = 0;
  dropRedundantPoints(outline);
  const count = outline.count;
  if (count < 3) return Flaw.NoArea;
  if (crossesItself(outline)) return Flaw.CrossesItself;
  const forward = doubledArea(outline) > 0;
  following.reset(count);
  for (let i = 0; i < count; i++) following[i] = (i + (forward ? 1 : count - 1)) % count;

  let remaining = count;
  for (let apex = 0, failures = 0; remaining >= 3; apex = following[apex]) {
    const middle = following[apex];
    let clipped = 1;
    if (turn(outline[apex], outline[middle], outline[following[middle]]) === 0) following[apex] = following[middle];
    else clipped = clipFan(outline, apex, out);
    remaining -= clipped;
    failures = clipped ? 0 : failures + 1;
    // A simple outline always has an ear. This one passes through one of its own vertices.
    if (failures > remaining) return Flaw.CrossesItself;
  }
  return out.count ? Flaw.None : Flaw.NoArea;
}
