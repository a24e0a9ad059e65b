/**
 * The signed distance between two hulls. With at most eight vertices, testing every vertex against four edges at a time
 * is exact, and quicker than GJK's branches.
 */
import { clamp, cross, dot, larger, smaller } from "../math/vector";
import { atLeast, atMost, between, equal, firstLane, greatest, laneBits, least, Wide, wide, ZERO } from "../math/wide";
import { bestOf, Edges, Hull } from "./hull";

/** The face of one hull that the other lies farthest in front of, radii aside. @registers */
export namespace axis {
  export let face: i32;
  export let gap: f32;
}

/** @inline */
function gapsTo(edges: Edges, other: Hull): Wide {
  let gaps = wide(Infinity);
  for (let i = 0; i < other.count; i++) {
    const vertex = other.edge(i);
    gaps = atMost(gaps, dot(edges.normalX, edges.normalY, wide(vertex.x) - edges.x, wide(vertex.y) - edges.y));
  }
  return gaps;
}

/** The separating-axis test, over the faces of `hull`. Sets `axis`. @inline */
export function findSeparatingAxis(hull: Hull, other: Hull): void {
  const low = gapsTo(hull.group(0), other);
  const high = hull.count > 4 ? gapsTo(hull.group(1), other) : low;
  axis.face = bestOf(low, high);
  axis.gap = firstLane(greatest(atLeast(low, high)));
}

/** `normal` points from the first hull toward the second, and `distance` is negative by the depth of an overlap. */
@unmanaged
export class Separation {
  distance: f32;
  normalX: f32;
  normalY: f32;
  /** On the first hull's surface. The second's closest point is `distance` along the normal from it. */
  x: f32;
  y: f32;

  /** Swaps the roles of the two hulls. */
  reverse(): void {
    this.x += this.normalX * this.distance;
    this.y += this.normalY * this.distance;
    this.normalX = -this.normalX;
    this.normalY = -this.normalY;
  }
}

/** Measures from the middle of the stretch where a face and the other hull's nearest part lie across from each other. */
function measureFromFace(hull: Hull, face: i32, gap: f32, other: Hull, out: Separation): void {
  const edge = hull.edge(face);
  const level: f32 = gap + (abs(gap) + edge.length) * 1e-6;
  let from: f32 = Infinity;
  let to: f32 = -Infinity;
  for (let i = 0; i < other.count; i++) {
    const vertex = other.edge(i);
    if (edge.heightOf(vertex.x, vertex.y) > level) continue;
    from = smaller(from, edge.positionOf(vertex.x, vertex.y));
    to = larger(to, edge.positionOf(vertex.x, vertex.y));
  }
  const along = (clamp(from, 0, edge.length) + clamp(to, 0, edge.length)) * 0.5;
  out.distance = gap;
  out.normalX = edge.normalX;
  out.normalY = edge.normalY;
  out.x = edge.x - edge.normalY * along;
  out.y = edge.y + edge.normalX * along;
}

/** Whether the point that `out` was measured to lies across from the face, rather than beyond one of its ends. */
function facesItsTarget(hull: Hull, face: i32, gap: f32, other: Hull): bool {
  const edge = hull.edge(face);
  for (let i = 0; i < other.count; i++) {
    const vertex = other.edge(i);
    const along = edge.positionOf(vertex.x, vertex.y);
    if (edge.heightOf(vertex.x, vertex.y) <= gap && along >= 0 && along <= edge.length) return true;
  }
  return false;
}

/** The shortest step from an edge of `hull` to a vertex of `other`, where it is shorter than the best so far. */
@unmanaged
class ClosestPoints {
  squared: f32;
  fromX: f32;
  fromY: f32;
  toX: f32;
  toY: f32;

  shorten(hull: Hull, other: Hull): bool {
    const before = this.squared;
    for (let index = 0; index < hull.groups; index++) {
      const edges = hull.group(index);
      for (let i = 0; i < other.count; i++) {
        const vertex = other.edge(i);
        const x = wide(vertex.x) - edges.x;
        const y = wide(vertex.y) - edges.y;
        const along = cross(edges.normalX, edges.normalY, x, y);
        const past = along - between(along, ZERO, edges.length);
        const height = dot(edges.normalX, edges.normalY, x, y);
        const squares = dot(past, height, past, height);
        const best = least(squares);
        if (firstLane(best) >= this.squared) continue;
        const edge = hull.edge((index << 2) + ctz(laneBits(equal(squares, best))));
        const position = clamp(edge.positionOf(vertex.x, vertex.y), 0, edge.length);
        this.squared = firstLane(best);
        this.fromX = edge.x - edge.normalY * position;
        this.fromY = edge.y + edge.normalX * position;
        this.toX = vertex.x;
        this.toY = vertex.y;
      }
    }
    return this.squared < before;
  }
}

const shortest = new ClosestPoints();

/** Between two vertices the normal is no face's. Where it matches one to within rounding, the face's is more exact. */
function measureBetweenCorners(a: Hull, b: Hull, out: Separation): void {
  shortest.squared = Infinity;
  shortest.shorten(a, b);
  const fromB = b.count > 1 && shortest.shorten(b, a);
  const x = shortest.toX - shortest.fromX;
  const y = shortest.toY - shortest.fromY;
  const distance = sqrt<f32>(dot(x, y, x, y));
  const rounding: f32 = (abs(shortest.toX) + abs(shortest.toY) + distance) * 1e-6;
  if (abs(cross(out.normalX, out.normalY, x, y)) <= rounding) return;
  out.distance = distance;
  out.normalX = x / distance;
  out.normalY = y / distance;
  out.x = shortest.fromX;
  out.y = shortest.fromY;
  if (fromB) out.reverse();
}

/** Fills `out`, and returns its distance. */
export function separate(a: Hull, b: Hull, out: Separation): f32 {
  findSeparatingAxis(a, b);
  const faceA = axis.face;
  const gapA = axis.gap;
  if (b.count > 1) findSeparatingAxis(b, a);
  const onB = b.count > 1 && (axis.gap > gapA || a.count === 1);
  const hull = onB ? b : a;
  const other = onB ? a : b;
  const face = onB ? axis.face : faceA;
  const gap = onB ? axis.gap : gapA;

  measureFromFace(hull, face, gap, other, out);
  if (onB) out.reverse();
  if (gap > 0 && !facesItsTarget(hull, face, gap, other)) measureBetweenCorners(a, b, out);

  out.x += out.normalX * a.radius;
  out.y += out.normalY * a.radius;
  out.distance -= a.radius + b.radius;
  return out.distance;
}

const unwanted = new Separation();

/** Negative by the depth of an overlap. @inline */
export function distanceBetween(a: Hull, b: Hull): f32 {
  return separate(a, b, unwanted);
}
