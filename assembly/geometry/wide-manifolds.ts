/** Manifolds for circles and boxes, four pairs at a time and with no branch. Other pairs go through `collideHulls`. */
import { cross, dot, turnedX, turnedY } from "../math/vector";
import {
  above,
  atLeast,
  atMost,
  below,
  both,
  choose,
  either,
  HALF,
  Mask,
  magnitude,
  notAbove,
  ONE,
  root,
  timesSign,
  unless,
  Wide,
  where,
  wide,
  ZERO,
} from "../math/wide";
import { FACE_PREFERENCE, GRAZE_COSINE, GRAZE_SHARE } from "./manifold";

/** The first shape of each pair: a box swollen by a radius. @registers */
export namespace shapeA {
  export let x: Wide;
  export let y: Wide;
  export let cos: Wide;
  export let sin: Wide;
  export let halfWidth: Wide;
  export let halfHeight: Wide;
  export let radius: Wide;
}

/** The second shape of each pair. @registers */
export namespace shapeB {
  export let x: Wide;
  export let y: Wide;
  export let cos: Wide;
  export let sin: Wide;
  export let halfWidth: Wide;
  export let halfHeight: Wide;
  export let radius: Wide;
}

/** The fields of four `Manifold`s. @registers */
export namespace manifolds {
  export let normalX: Wide;
  export let normalY: Wide;
  export let x: Wide;
  export let y: Wide;
  export let span: Wide;
  export let gap1: Wide;
  export let gap2: Wide;
}

/** One point, on the way from the centre of circle B to shape A. @inline */
function collideWithCircle(normalX: Wide, normalY: Wide, coreDistance: Wide, margin: Wide): Mask {
  const gap = coreDistance - shapeA.radius - shapeB.radius;
  const back = shapeB.radius + HALF * gap;
  manifolds.normalX = normalX;
  manifolds.normalY = normalY;
  manifolds.x = shapeB.x - back * normalX;
  manifolds.y = shapeB.y - back * normalY;
  manifolds.span = ZERO;
  manifolds.gap1 = gap;
  manifolds.gap2 = gap;
  return notAbove(gap, margin);
}

/** Each of these fills `manifolds`, and returns the lanes that are within `margin`. @inline */
export function collideCircles(margin: Wide): Mask {
  const x = shapeB.x - shapeA.x;
  const y = shapeB.y - shapeA.y;
  const distance = root(dot(x, y, x, y));
  const apart = above(distance, wide(1e-12));
  const scale = ONE / distance;
  return collideWithCircle(where(apart, x * scale), choose(apart, y * scale, -ONE), distance, margin);
}

/** A may be rounded, so this covers capsules too. @inline */
export function collideBoxAndCircle(margin: Wide): Mask {
  const x = dot(shapeA.cos, shapeA.sin, shapeB.x - shapeA.x, shapeB.y - shapeA.y);
  const y = cross(shapeA.cos, shapeA.sin, shapeB.x - shapeA.x, shapeB.y - shapeA.y);
  const pastX = magnitude(x) - shapeA.halfWidth;
  const pastY = magnitude(y) - shapeA.halfHeight;

  const atCorner = above(atMost(pastX, pastY), wide(1e-12));
  const atSide = above(pastX, pastY);
  const distance = choose(atCorner, root(dot(pastX, pastY, pastX, pastY)), atLeast(pastX, pastY));
  const localX = timesSign(choose(atCorner, pastX / distance, where(atSide, ONE)), x);
  const localY = timesSign(choose(atCorner, pastY / distance, unless(atSide, ONE)), y);
  const normalX = turnedX(shapeA.cos, shapeA.sin, localX, localY);
  return collideWithCircle(normalX, turnedY(shapeA.cos, shapeA.sin, localX, localY), distance, margin);
}

/** The side of a box that looks most nearly along some direction. @registers */
namespace side {
  export let normalX: Wide;
  export let normalY: Wide;
  /** From the box's centre. */
  export let depth: Wide;
  export let halfLength: Wide;
}

/** Picks the box's x axis where `alongX` is set, else its y axis, pointing the way of (towardX, towardY). @inline */
function pickSide(
  alongX: Mask,
  cos: Wide,
  sin: Wide,
  halfWidth: Wide,
  halfHeight: Wide,
  towardX: Wide,
  towardY: Wide,
): void {
  const axisX = choose(alongX, cos, -sin);
  const axisY = choose(alongX, sin, cos);
  const sign = dot(axisX, axisY, towardX, towardY);
  side.normalX = timesSign(axisX, sign);
  side.normalY = timesSign(axisY, sign);
  side.depth = choose(alongX, halfWidth, halfHeight);
  side.halfLength = choose(alongX, halfHeight, halfWidth);
}

/** The separating-axis test and the clipping of `collideHulls`, for boxes with sharp corners. @inline */
export function collideBoxes(margin: Wide, slop: Wide): Mask {
  const apartX = shapeB.x - shapeA.x;
  const apartY = shapeB.y - shapeA.y;
  const cos = magnitude(dot(shapeA.cos, shapeA.sin, shapeB.cos, shapeB.sin));
  const sin = magnitude(cross(shapeA.cos, shapeA.sin, shapeB.cos, shapeB.sin));
  const gapAX =
    magnitude(dot(shapeA.cos, shapeA.sin, apartX, apartY)) -
    shapeA.halfWidth -
    dot(cos, sin, shapeB.halfWidth, shapeB.halfHeight);
  const gapAY =
    magnitude(cross(shapeA.cos, shapeA.sin, apartX, apartY)) -
    shapeA.halfHeight -
    dot(sin, cos, shapeB.halfWidth, shapeB.halfHeight);
  const gapBX =
    magnitude(dot(shapeB.cos, shapeB.sin, apartX, apartY)) -
    shapeB.halfWidth -
    dot(cos, sin, shapeA.halfWidth, shapeA.halfHeight);
  const gapBY =
    magnitude(cross(shapeB.cos, shapeB.sin, apartX, apartY)) -
    shapeB.halfHeight -
    dot(sin, cos, shapeA.halfWidth, shapeA.halfHeight);

  // Both boxes offer the side that faces the other. The better one is the reference, and gives the normal.
  const onB = above(atLeast(gapBX, gapBY), atLeast(gapAX, gapAY) + slop * wide(FACE_PREFERENCE));
  const referenceAlongX = choose(onB, above(gapBX, gapBY), above(gapAX, gapAY));
  const otherAlongX = v128.xor(referenceAlongX, above(sin, cos));
  const toOtherX = timesSign(apartX, onB);
  const toOtherY = timesSign(apartY, onB);
  pickSide(
    referenceAlongX,
    choose(onB, shapeB.cos, shapeA.cos),
    choose(onB, shapeB.sin, shapeA.sin),
    choose(onB, shapeB.halfWidth, shapeA.halfWidth),
    choose(onB, shapeB.halfHeight, shapeA.halfHeight),
    toOtherX,
    toOtherY,
  );
  const normalX = side.normalX;
  const normalY = side.normalY;
  const depth = side.depth;
  const halfLength = side.halfLength;
  pickSide(
    otherAlongX,
    choose(onB, shapeA.cos, shapeB.cos),
    choose(onB, shapeA.sin, shapeB.sin),
    choose(onB, shapeA.halfWidth, shapeB.halfWidth),
    choose(onB, shapeA.halfHeight, shapeB.halfHeight),
    -normalX,
    -normalY,
  );

  // The opposed side, in the reference's terms: a position along it, and a height above it.
  const middleX = toOtherX + side.depth * side.normalX;
  const middleY = toOtherY + side.depth * side.normalY;
  const middleAt = cross(normalX, normalY, middleX, middleY);
  const middleGap = dot(normalX, normalY, middleX, middleY) - depth - shapeA.radius - shapeB.radius;
  const facing = atLeast(cos, sin);
  const slope = cross(normalX, normalY, side.normalX, side.normalY) / facing;
  const start = atLeast(middleAt - facing * side.halfLength, -halfLength);
  const end = atMost(middleAt + facing * side.halfLength, halfLength);
  const startGap = middleGap + slope * (start - middleAt);
  const endGap = middleGap + slope * (end - middleAt);

  const skipStart = above(startGap, margin);
  const skipEnd = above(endGap, margin);
  const from = choose(skipStart, end, start);
  const to = choose(skipEnd, start, end);
  const fromGap = choose(skipStart, endGap, startGap);
  const toGap = choose(skipEnd, startGap, endGap);

  // Seen from A, the points of a reference on B come in the other order.
  const height = depth + wide(0.25) * (fromGap + toGap);
  const firstAt = choose(onB, to, from);
  manifolds.normalX = timesSign(normalX, onB);
  manifolds.normalY = timesSign(normalY, onB);
  manifolds.x = choose(onB, shapeB.x, shapeA.x) + turnedX(normalX, normalY, height, firstAt);
  manifolds.y = choose(onB, shapeB.y, shapeA.y) + turnedY(normalX, normalY, height, firstAt);
  manifolds.span = to - from;
  manifolds.gap1 = choose(onB, toGap, fromGap);
  manifolds.gap2 = choose(onB, fromGap, toGap);

  const graze = atMost(slop, atMost(halfLength, side.halfLength) * wide(2 * GRAZE_SHARE));
  const leastShared = where(above(facing, wide(GRAZE_COSINE)), graze);
  return v128.not(either(both(skipStart, skipEnd), below(end - start, leastShared)));
}
