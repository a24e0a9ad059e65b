/** Where two hulls touch: a normal, and one or two points. */

import { dot, larger, smaller } from "../math/vector";
import { Hull } from "./hull";
import { axis, findSeparatingAxis, Separation, separate } from "./separation";

/** The points lie midway between the surfaces, on a line along the tangent (−normalY, normalX). */
@unmanaged
export class Manifold {
  /** From the first shape toward the second. */
  normalX: f32;
  normalY: f32;
  x: f32;
  y: f32;
  /** From the first point to the second, along the tangent. Zero where there is one point. */
  span: f32;
  /** Negative by the depth of an overlap. With one point, the two are equal. */
  gap1: f32;
  gap2: f32;
  /** How much further the shapes may move before this has to be worked out afresh. */
  recycleMargin: f32;

  @inline get gap(): f32 {
    return smaller(this.gap1, this.gap2);
  }

  /** One point. */
  setFromSeparation(separation: Separation): void {
    this.normalX = separation.normalX;
    this.normalY = separation.normalY;
    this.x = separation.x + separation.normalX * separation.distance * 0.5;
    this.y = separation.y + separation.normalY * separation.distance * 0.5;
    this.span = 0;
    this.gap1 = separation.distance;
    this.gap2 = separation.distance;
  }

  /** Swaps the roles of the two shapes. The tangent turns round, so the points trade places. */
  reverse(): void {
    const gap1 = this.gap1;
    this.x -= this.normalY * this.span;
    this.y += this.normalX * this.span;
    this.normalX = -this.normalX;
    this.normalY = -this.normalY;
    this.gap1 = this.gap2;
    this.gap2 = gap1;
  }
}

/** The second shape's face must be better by this share of the slop, so that near ties do not flicker. */
export const FACE_PREFERENCE: f32 = 0.1;
/** Faces that share less than the slop, and less than this share of the shorter one, are corners passing by. */
export const GRAZE_SHARE: f32 = 0.25;
/** That holds for faces within about 6° of each other. Past that, it is a vertex that stands near the end of a face. */
export const GRAZE_COSINE: f32 = 0.995;

const separation = new Separation();

function collideAtOnePoint(a: Hull, b: Hull, margin: f32, out: Manifold): bool {
  if (separate(a, b, separation) > margin) return false;
  out.setFromSeparation(separation);
  return true;
}

/** Clips the edge of `other` that opposes a face of `hull` to that face's extent. */
function clipToFace(
  hull: Hull,
  face: i32,
  coreGap: f32,
  other: Hull,
  margin: f32,
  slop: f32,
  out: Manifold,
  isThin: bool,
): bool {
  const reference = hull.edge(face);
  const opposed = other.edgeFacing(-reference.normalX, -reference.normalY);
  const high = other.edge(opposed);
  const low = other.edge(other.after(opposed));
  const lowAt = reference.positionOf(low.x, low.y);
  const highAt = reference.positionOf(high.x, high.y);
  let from = larger(lowAt, 0);
  let to = smaller(highAt, reference.length);

  const radii = hull.radius + other.radius;
  const graze = smaller(slop, smaller(reference.length, high.length) * GRAZE_SHARE);
  const facing = -dot(reference.normalX, reference.normalY, high.normalX, high.normalY);
  if (radii === 0 && to - from < graze && facing > GRAZE_COSINE) return false;
  if (to < from) return collideAtOnePoint(hull, other, margin, out);

  const lowHeight = reference.heightOf(low.x, low.y);
  const slope: f32 = highAt > lowAt ? (reference.heightOf(high.x, high.y) - lowHeight) / (highAt - lowAt) : 0;
  let fromGap = lowHeight + slope * (from - lowAt) - radii;
  let toGap = lowHeight + slope * (to - lowAt) - radii;

  // Where clipping cut off the nearest vertex of a round or thin shape, two corners may be nearer than the faces are.
  const nearest = smaller(fromGap, toGap) - slop * FACE_PREFERENCE;
  if (
    (radii > 0 || isThin) &&
    coreGap > 0 &&
    coreGap - radii < nearest &&
    separate(hull, other, separation) < nearest
  ) {
    out.setFromSeparation(separation);
    return separation.distance <= margin;
  }

  if (smaller(fromGap, toGap) > margin) return false;
  if (fromGap > margin) {
    from = to;
    fromGap = toGap;
  } else if (toGap > margin) {
    to = from;
    toGap = fromGap;
  }
  const height = hull.radius + (fromGap + toGap) * 0.25;
  out.normalX = reference.normalX;
  out.normalY = reference.normalY;
  out.x = reference.x + dot(reference.normalX, -reference.normalY, height, from);
  out.y = reference.y + dot(reference.normalY, reference.normalX, height, from);
  out.span = to - from;
  out.gap1 = fromGap;
  out.gap2 = toGap;
  return true;
}

/** Fills `out`, but for its recycleMargin, where the hulls are within `margin` of each other. */
export function collideHulls(a: Hull, b: Hull, margin: f32, slop: f32, out: Manifold, isThin: bool): bool {
  if (a.count === 1 || b.count === 1) return collideAtOnePoint(a, b, margin, out);
  const reach = margin + a.radius + b.radius;
  findSeparatingAxis(a, b);
  const faceA = axis.face;
  const gapA = axis.gap;
  if (gapA > reach) return false;
  findSeparatingAxis(b, a);
  if (axis.gap > reach) return false;

  if (axis.gap <= gapA + slop * FACE_PREFERENCE) return clipToFace(a, faceA, gapA, b, margin, slop, out, isThin);
  if (!clipToFace(b, axis.face, axis.gap, a, margin, slop, out, isThin)) return false;
  out.reverse();
  return true;
}
