/**
 * The minimum translation vector: the shortest move that frees one concave shape from another. Each pair of pieces
 * forbids a convex region of moves, their Minkowski difference, and the answer is the point nearest to zero that lies in
 * no region. That point is either the nearest one of a line or circle that bounds a region, or a crossing
 * of two such curves.
 *
 * Regions are added one at a time, each because the best move so far lies in it, so most pairs are never looked at.
 * Taking the deepest pair's own way out was rejected: it often leads into the next piece.
 */
import { Bounds, overlaps, union, widened } from "../math/bounds";
import { cross, dot, larger, lengthOf, Point } from "../math/vector";
import { List } from "../memory/table";
import { boundsOfAll, isThin, PiecePair, roundingIn, separateClosest, separateMoved } from "./compound";
import { Hull } from "./hull";
import { addPoint } from "./outline";
import { Separation } from "./separation";

/** The work grows with the cube of this. Past it, the best move so far is lengthened until it is free. */
const MOST_REGIONS = 256;

/** A line, as a unit normal and its distance from zero; or a circle, as a centre and a radius. */
@unmanaged
class Curve {
  x: f32;
  y: f32;
  size: f32;
  isCircle: i32;
}

@unmanaged
class Region {
  bounds: Bounds;
  a: Hull;
  b: Hull;
  firstCurve: i32;
  endCurve: i32;
}

const closest = new PiecePair();
const unwanted = new Separation();
const regions = new List<Region>();
const curves = new List<Curve>();
/** The candidates that lie in no region so far. */
const moves = new List<Point>();
/** Where the two regions whose curves are being crossed meet. */
let window: Bounds = f32x4(0, 0, 0, 0);
let tolerance: f32 = 0;
/** Segments are swollen by this, or one could escape along a seam or through a joint. */
let swelling: f32 = 0;

function forbids(region: Region, x: f32, y: f32): bool {
  return (
    overlaps(region.bounds, f32x4(x, y, x, y)) &&
    separateMoved(region.a, x, y, region.b, unwanted) < swelling - tolerance
  );
}

function offer(x: f32, y: f32): void {
  if (!overlaps(window, f32x4(x, y, x, y))) return;
  for (let i = regions.count - 1; i >= 0; i--) if (forbids(regions[i], x, y)) return;
  addPoint(moves, x, y);
}

function addCurve(x: f32, y: f32, size: f32, isCircle: bool): void {
  const curve = curves.next();
  curve.x = x;
  curve.y = y;
  curve.size = size;
  curve.isCircle = i32(isCircle);
  const distance = lengthOf(x, y);
  if (!isCircle) offer(x * size, y * size);
  else if (distance > 0) offer(x - (x / distance) * size, y - (y / distance) * size);
}

function addSide(region: Region, x: f32, y: f32): void {
  addCurve(x, y, region.b.support(x, y) + region.a.support(-x, -y) + swelling, false);
}

/** Adds the circle about a difference of two vertices, if that is a corner of the region. */
function addCorner(region: Region, x: f32, y: f32, radius: f32): void {
  let height: f32 = -Infinity;
  for (let i = 0; i < region.a.count + region.b.count; i++) {
    const side = curves[region.firstCurve + i];
    height = larger(height, dot(side.x, side.y, x, y) + radius - side.size);
  }
  if (height >= -tolerance) addCurve(x, y, radius, true);
}

function outline(region: Region): void {
  const a = region.a;
  const b = region.b;
  region.firstCurve = curves.count;
  for (let i = 0; i < a.count; i++) addSide(region, -a.edge(i).normalX, -a.edge(i).normalY);
  for (let j = 0; j < b.count; j++) addSide(region, b.edge(j).normalX, b.edge(j).normalY);
  for (let i = 0; i < a.count && a.radius + b.radius > 0; i++) {
    for (let j = 0; j < b.count; j++) {
      addCorner(region, b.edge(j).x - a.edge(i).x, b.edge(j).y - a.edge(i).y, a.radius + b.radius + swelling);
    }
  }
  region.endCurve = curves.count;
}

/** Offers the points where a line meets another curve. */
function crossLine(normalX: f32, normalY: f32, offset: f32, other: Curve): void {
  const height = dot(normalX, normalY, other.x, other.y);
  const aside = cross(normalX, normalY, other.x, other.y);
  const halfChordSquared = other.size * other.size - (height - offset) * (height - offset);
  if (other.isCircle ? halfChordSquared < 0 : abs(aside) < 1e-6) return;
  for (let sign: f32 = other.isCircle ? -1 : 1; sign <= 1; sign += 2) {
    const along = other.isCircle ? aside + sign * sqrt<f32>(halfChordSquared) : (other.size - offset * height) / aside;
    offer(normalX * offset - normalY * along, normalY * offset + normalX * along);
  }
}

function crossCurves(first: Curve, second: Curve): void {
  if (!first.isCircle) {
    crossLine(first.x, first.y, first.size, second);
  } else if (!second.isCircle) {
    crossLine(second.x, second.y, second.size, first);
  } else {
    // Two circles meet on a line that is perpendicular to the one between their centres.
    const distance = lengthOf(second.x - first.x, second.y - first.y);
    if (distance <= tolerance) return;
    const x = (second.x - first.x) / distance;
    const y = (second.y - first.y) / distance;
    const along = (distance + (first.size * first.size - second.size * second.size) / distance) * 0.5;
    crossLine(x, y, dot(x, y, first.x, first.y) + along, first);
  }
}

function addRegion(a: Hull, b: Hull): void {
  const region = regions.next();
  const own = a.bounds;
  region.a = a;
  region.b = b;
  region.bounds = widened(b.bounds - v128.shuffle<f64>(own, own, 1, 0), swelling + tolerance);
  for (let i = moves.count - 1; i >= 0; i--) {
    if (!forbids(region, moves[i].x, moves[i].y)) continue;
    const last = moves.pop();
    moves[i].x = last.x;
    moves[i].y = last.y;
  }

  window = region.bounds;
  outline(region);
  for (let index = 0; index < regions.count - 1; index++) {
    const other = regions[index];
    if (!overlaps(region.bounds, other.bounds)) continue;
    window = -union(-region.bounds, -other.bounds);
    for (let i = region.firstCurve; i < region.endCurve; i++) {
      for (let j = other.firstCurve; j < other.endCurve; j++) crossCurves(curves[i], curves[j]);
    }
  }
}

function shortestMove(): Point {
  let best = moves[0];
  for (let i = 1; i < moves.count; i++)
    if (lengthOf(moves[i].x, moves[i].y) < lengthOf(best.x, best.y)) best = moves[i];
  return best;
}

/** As `separate`, for whole shapes. Neither list is empty. An overlap of rounding's size is a distance of 0. */
export function separateShapes(a: List<Hull>, b: List<Hull>, separation: Separation): f32 {
  const distance = separateClosest(a, 0, 0, b, separation, closest);
  const rounding = roundingIn(a[closest.first].bounds) + roundingIn(b[closest.second].bounds);
  if (distance >= -rounding) separation.distance = larger(0, distance);
  if (distance >= -rounding || a.count + b.count === 2) return separation.distance;

  tolerance = (roundingIn(boundsOfAll(a)) + roundingIn(boundsOfAll(b))) * 2;
  swelling = (isThin(a[0]) || isThin(b[0])) && a[0].radius + b[0].radius === 0 ? tolerance * 4 : 0;
  regions.count = curves.count = moves.count = 0;
  let x = separation.normalX * distance;
  let y = separation.normalY * distance;
  addRegion(a[closest.first], b[closest.second]);
  while (separateClosest(a, x, y, b, separation, closest) < swelling - tolerance * 1.5) {
    const isExact = regions.count < MOST_REGIONS && moves.count > 0;
    if (isExact) addRegion(a[closest.first], b[closest.second]);
    const move = isExact && moves.count ? shortestMove() : null;
    x = move ? move.x : x * 1.125 + tolerance;
    y = move ? move.y : y * 1.125;
  }

  const length = larger(lengthOf(x, y), 1e-30);
  separation.distance = -length;
  separation.normalX = -x / length;
  separation.normalY = -y / length;
  separation.x -= x;
  separation.y -= y;
  return -length;
}
