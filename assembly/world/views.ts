/** Fills in what the host reads in bulk. */

import { boundsOfBody } from "../broad-phase/placing";
import { Hull } from "../geometry/hull";
import { Pieces, splitShape } from "../geometry/shape";
import { inputShape } from "../geometry/shape-input";
import { NO_BOUNDS, union } from "../math/bounds";
import { TURN } from "../math/trig";
import { Frame } from "../math/vector";
import { hasAnyBit, where, wide } from "../math/wide";
import { Column } from "../memory/column";
import { BodyFlag } from "../state/bodies";
import { world } from "../state/world";

/** The poses at `alpha` of the way through the last step. */
function blendPoses(xs: Column<f32>, ys: Column<f32>, angles: Column<f32>, alpha: f32): void {
  const bodies = world.bodies;
  const early = wide(1 - alpha);
  for (let body = 0; body < bodies.count; body += 4) {
    // The first word of a free row is a link, which must not show.
    const isAlive = hasAnyBit(bodies.links.gatherRun(body).flags, BodyFlag.Alive);
    const { angle, turns } = bodies.motion.gatherRun(body);
    const { x, y } = bodies.frame.gatherRun(body);
    const { x: previousX, y: previousY, turned } = bodies.previous.gatherRun(body);
    xs.setWide(body, where(isAlive, x - (x - previousX) * early));
    ys.setWide(body, y - (y - previousY) * early);
    angles.setWide(body, angle + turns * wide(TURN) - turned * early);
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
    const { x, y, spin } = bodies.velocity.gatherRun(body);
    bodies.velocityX.setWide(body, x);
    bodies.velocityY.setWide(body, y);
    bodies.velocitySpin.setWide(body, spin);
  }
}

const measured = memory.data(16, 16);

/** The address of four floats. */
export function measureBody(body: i32): usize {
  v128.store(measured, boundsOfBody(body));
  return measured;
}

const frame = new Frame();
const pieces = new Pieces();
const piece = new Hull();
const placedPiece = new Hull();

/** The same for the input shape, on a body with this scale and frame. */
export function measureShape(scaleX: f32, scaleY: f32, x: f32, y: f32, cos: f32, sin: f32): usize {
  splitShape(inputShape(), scaleX, scaleY, pieces);
  frame.set(x, y, cos, sin);
  let bounds = pieces.count ? NO_BOUNDS : f32x4(x, y, x, y);
  for (let index = 0; index < pieces.count; index++) {
    pieces.hullAt(index, piece);
    placedPiece.setPlaced(piece, frame);
    bounds = union(bounds, placedPiece.bounds);
  }
  v128.store(measured, bounds);
  return measured;
}
