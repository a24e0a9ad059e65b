/** Fills in what the host reads in bulk. */

import { Hull } from "../geometry/hull";
import { hullOfPiece, pieces, splitShape } from "../geometry/shape";
import { NO_BOUNDS, union } from "../math/bounds";
import { transposed } from "../math/rows";
import { TURN } from "../math/trig";
import { Frame } from "../math/vector";
import { Mask, unless, wide } from "../math/wide";
import { Column } from "../memory/column";
import { boundsOfBody } from "../queries/placing";
import { BodyFlag } from "../state/bodies";
import { world } from "../state/world";

/** The first word of a free row is a link, which must not show. @inline */
function freeRowsAt(body: i32): Mask {
  world.bodies.links.transposeRun(body);
  return i32x4.eq(v128.and(transposed.vector0, i32x4.splat(BodyFlag.Alive)), i32x4.splat(0));
}

/** The poses at `alpha` of the way through the last step. */
function blendPoses(xs: Column<f32>, ys: Column<f32>, angles: Column<f32>, alpha: f32): void {
  const bodies = world.bodies;
  const early = wide(1 - alpha);
  for (let body = 0; body < bodies.count; body += 4) {
    const free = freeRowsAt(body);
    bodies.motion.transposeRun(body);
    const angle = transposed.vector0 + transposed.vector1 * wide(TURN);
    bodies.frame.transposeRun(body);
    const x = transposed.vector0;
    const y = transposed.vector1;
    bodies.previous.transposeRun(body);
    xs.setWide(body, unless(free, x - (x - transposed.vector0) * early));
    ys.setWide(body, y - (y - transposed.vector1) * early);
    angles.setWide(body, angle - transposed.vector2 * early);
  }
}

export function viewPoses(): void {
  blendPoses(world.bodies.poseX, world.bodies.poseY, world.bodies.poseAngle, 1);
}

export function viewRenderPoses(alpha: f32): void {
  blendPoses(world.bodies.renderX, world.bodies.renderY, world.bodies.renderAngle, alpha);
}

export function viewVelocities(): void {
  const bodies = world.bodies;
  for (let body = 0; body < bodies.count; body += 4) {
    bodies.velocity.transposeRun(body);
    bodies.velocityX.setWide(body, transposed.vector0);
    bodies.velocityY.setWide(body, transposed.vector1);
    bodies.velocitySpin.setWide(body, transposed.vector2);
  }
}

const measured = memory.data(16, 16);

/** The address of four floats. */
export function measureBody(body: i32): usize {
  v128.store(measured, boundsOfBody(body));
  return measured;
}

const frame = new Frame();
const piece = new Hull();
const placedPiece = new Hull();

/** The same for the input shape, on a body with this scale and frame. */
export function measureShape(scaleX: f32, scaleY: f32, x: f32, y: f32, cos: f32, sin: f32): usize {
  splitShape(scaleX, scaleY);
  frame.set(x, y, cos, sin);
  let bounds = pieces.count ? NO_BOUNDS : f32x4(x, y, x, y);
  for (let index = 0; index < pieces.count; index++) {
    hullOfPiece(index, piece);
    placedPiece.setPlaced(piece, frame);
    bounds = union(bounds, placedPiece.bounds);
  }
  v128.store(measured, bounds);
  return measured;
}
