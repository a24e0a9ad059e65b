/**
 * The paths that bodies took in this step. Time runs from 0 to 1. A path is one leg, from the body's previous pose to its
 * present one, unless sweeps have deflected it: then each hit ends a leg.
 */

import { paddedBounds } from "../broad-phase/placing";
import { updateBodyProxies } from "../broad-phase/proxies";
import { Bounds, boundsAround, maxX, maxY, minX, minY, swept, widened } from "../math/bounds";
import { copyRecord } from "../math/rows";
import { rotation, rotationOf, TURN } from "../math/trig";
import { clamp, Frame, larger, lengthOf, smaller, turnedX, turnedY } from "../math/vector";
import { List, NONE } from "../memory/table";
import { FARTHEST, LARGEST_TURN } from "../state/constants";
import { world } from "../state/world";

/** The centre of mass moves in a straight line, while the body turns evenly. */
@unmanaged
export class Leg {
  body: i32;
  from: f32;
  until: f32;
  /** The body's leg before this one, or `NONE`. */
  earlier: i32;
  // Where it would be at time 1.
  endX: f32;
  endY: f32;
  endAngle: f32;
  /** How many legs came before. */
  index: i32;
  // The rates, for a whole step.
  moveX: f32;
  moveY: f32;
  turn: f32;
  /** How far the body would have turned in the step, by time 1. */
  turned: f32;

  /** The body's frame at a time, measured from (originX, originY). */
  frameAt(time: f32, originX: f32, originY: f32, out: Frame): void {
    const extent = world.bodies.extent[this.body];
    const early = time - 1;
    rotationOf(this.endAngle + this.turn * early);
    const x =
      this.endX - originX + this.moveX * early - turnedX(rotation.cos, rotation.sin, extent.centerX, extent.centerY);
    const y =
      this.endY - originY + this.moveY * early - turnedY(rotation.cos, rotation.sin, extent.centerX, extent.centerY);
    out.set(x, y, rotation.cos, rotation.sin);
  }

  /** No point of the body's outline is carried further than this by its turn, in a whole step. */
  @inline get swing(): f32 {
    const isCentredCircle = world.bodies.limits[this.body].maxTurn > LARGEST_TURN;
    return isCentredCircle ? 0 : abs(this.turn) * world.bodies.extent[this.body].radius;
  }

  /** No point of the body goes further than this, in a whole step. */
  @inline get travel(): f32 {
    return lengthOf(this.moveX, this.moveY) + this.swing;
  }

  /** All that the body passes over, loosely. */
  get bounds(): Bounds {
    const radius = world.bodies.extent[this.body].radius;
    const early = this.until - 1;
    const end = boundsAround(this.endX + this.moveX * early, this.endY + this.moveY * early, radius, radius);
    return this.sweptBack(end);
  }

  /** All that one of its parts passes over. Only for a body's last leg. It brings the part's place up to date. */
  boundsOfPart(part: i32): Bounds {
    const end = paddedBounds(part, 0);
    if (this.swing === 0) return this.sweptBack(end);
    const arm = lengthOf(
      larger(maxX(end) - this.endX, this.endX - minX(end)),
      larger(maxY(end) - this.endY, this.endY - minY(end)),
    );
    return this.sweptBack(widened(end, arm * smaller(abs(this.turn) * (1 - this.from), 2)));
  }

  @inline private sweptBack(end: Bounds): Bounds {
    return swept(end, this.moveX * (this.from - this.until), this.moveY * (this.from - this.until));
  }
}

@unmanaged
export class Paths {
  /** The bodies that moved too far in this step for their contacts and overlaps alone to be trusted. One may be listed twice. */
  fast: List<i32> = new List<i32>();
  /** The legs that hits have ended. */
  ended: List<Leg> = new List<Leg>();
  /** By body: its latest row in `ended`, if that row names it back. */
  private latest: List<i32> = new List<i32>();

  clear(): void {
    this.fast.count = this.ended.count = 0;
  }

  @inline private latestEnded(body: i32): i32 {
    if (!this.ended.count || body >= this.latest.count) return NONE;
    const row = this.latest[body];
    return row < this.ended.count && this.ended[row].body === body ? row : NONE;
  }

  /** How often the body has been deflected. */
  deflections(body: i32): i32 {
    const row = this.latestEnded(body);
    return row === NONE ? 0 : this.ended[row].index + 1;
  }

  /** The leg that ends at the body's present pose. */
  findLastLeg(body: i32, out: Leg): void {
    const bodies = world.bodies;
    out.body = body;
    out.until = 1;
    out.turned = bodies.previous[body].turned;
    out.earlier = this.latestEnded(body);
    out.endX = bodies.centerX(body);
    out.endY = bodies.centerY(body);
    out.endAngle = bodies.motion[body].angle;
    if (out.earlier === NONE) startAtPreviousPose(out);
    else startWhereEnded(out, this.ended[out.earlier]);
  }

  /** Ends a body's last leg at a time, and sends the body on from there at other rates. */
  deflect(leg: Leg, time: f32, moveX: f32, moveY: f32, turn: f32): void {
    if (leg.body >= this.latest.count) this.latest.extend(leg.body + 1 - this.latest.count);
    if (!leg.index) this.fast.push(leg.body);
    this.latest[leg.body] = this.ended.count;
    const ended = this.ended.next();
    copyRecord(ended, leg);
    ended.until = time;
    const left: f32 = 1 - time;
    displaceBody(leg.body, (moveX - leg.moveX) * left, (moveY - leg.moveY) * left, (turn - leg.turn) * left);
  }
}

/** @inline */
function startAtPreviousPose(leg: Leg): void {
  const previous = world.bodies.previous[leg.body];
  const extent = world.bodies.extent[leg.body];
  leg.from = 0;
  leg.index = 0;
  leg.turn = previous.turned;
  leg.moveX = leg.endX - previous.x;
  leg.moveY = leg.endY - previous.y;
  if (extent.centerX === 0 && extent.centerY === 0) return;
  rotationOf(leg.endAngle - previous.turned);
  leg.moveX -= turnedX(rotation.cos, rotation.sin, extent.centerX, extent.centerY);
  leg.moveY -= turnedY(rotation.cos, rotation.sin, extent.centerX, extent.centerY);
}

function startWhereEnded(leg: Leg, before: Leg): void {
  const left: f32 = 1 - before.until;
  leg.from = before.until;
  leg.index = before.index + 1;
  leg.moveX = before.moveX + (leg.endX - before.endX) / left;
  leg.moveY = before.moveY + (leg.endY - before.endY) / left;
  leg.turn = before.turn + (leg.turned - before.turned) / left;
}

/** Moves an awake body's centre of mass, and turns the body about it, after the solver has moved it. */
export function displaceBody(body: i32, x: f32, y: f32, turn: f32): void {
  const bodies = world.bodies;
  const frame = bodies.frame[body];
  const extent = bodies.extent[body];
  const motion = bodies.motion[body];
  const wraps = nearest<f32>((motion.angle + turn) / TURN);
  motion.angle = motion.angle + turn - wraps * TURN;
  motion.turns += wraps;
  bodies.previous[body].turned += turn;
  rotationOf(motion.angle);
  const cosChange = frame.cos - rotation.cos;
  const sinChange = frame.sin - rotation.sin;
  const newX = frame.x + (x + turnedX(cosChange, sinChange, extent.centerX, extent.centerY));
  const newY = frame.y + (y + turnedY(cosChange, sinChange, extent.centerX, extent.centerY));
  frame.set(clamp(newX, -FARTHEST, FARTHEST), clamp(newY, -FARTHEST, FARTHEST), rotation.cos, rotation.sin);
  updateBodyProxies(body);
}
