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
import { Table } from "../memory/table";
import { BodyFlag } from "../state/bodies";
import { world } from "../state/world";

/** Three numbers for each of a run of bodies. The host copies them out at once, so all worlds share it. */
@unmanaged
export class BodyView extends Table {
  x: Column<f32> = this.column<f32>();
  y: Column<f32> = this.column<f32>();
  angular: Column<f32> = this.column<f32>();
}

const view = new BodyView();

/** The poses at `alpha` of the way through the last step. Returns the address of the `BodyView`. */
export function viewPoses(first: i32, count: i32, alpha: f32): usize {
  const bodies = world.bodies;
  const early = wide(1 - alpha);
  view.reset(count);
  for (let i = 0; i < count; i += 4) {
    const body = first + i;
    // The first word of a free row is a link, which must not show.
    const isAlive = hasAnyBit(bodies.links.gatherRun(body).flags, BodyFlag.Alive);
    const { angle, turns } = bodies.motion.gatherRun(body);
    const { x, y } = bodies.frame.gatherRun(body);
    const { x: previousX, y: previousY, turned } = bodies.previous.gatherRun(body);
    view.x.setWide(i, where(isAlive, x - (x - previousX) * early));
    view.y.setWide(i, y - (y - previousY) * early);
    view.angular.setWide(i, angle + turns * wide(TURN) - turned * early);
  }
  return changetype<usize>(view);
}

export function viewVelocities(first: i32, count: i32): usize {
  view.reset(count);
  for (let i = 0; i < count; i += 4) {
    const { x, y, spin } = world.bodies.velocity.gatherRun(first + i);
    view.x.setWide(i, x);
    view.y.setWide(i, y);
    view.angular.setWide(i, spin);
  }
  return changetype<usize>(view);
}

export function releaseBodyView(): void {
  view.releaseRows();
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
