/** Points that are attached to rigid bodies. */
import { wake } from "../collision/waking";
import { cross, turnedX, turnedY } from "../math/vector";
import { NONE } from "../memory/table";
import { BodyFlag } from "../state/bodies";
import { Hold, Knot, SoftFlag } from "../state/soft";
import { world } from "../state/world";
import { befores, knots, mobilities, nudge, positions, shifts, soft } from "./current";
import { Partner, partnerOf, pose } from "./partners";

@unmanaged
class Anchor {
  /** From the point's position. */
  x: f32;
  y: f32;
  /** From the body's centre of mass. */
  armX: f32;
  armY: f32;
}

/** What the last `locateAnchor` gave. */
export const anchor = new Anchor();

/** Finds where an attached point belongs at a time in the step, and returns its body. */
export function locateAnchor(point: i32, time: f32): Partner {
  const knot = knots[point];
  const partner = partnerOf(knot.body);
  const frame = world.bodies.frame[knot.body];
  const endX = turnedX(frame.cos, frame.sin, knot.anchorX, knot.anchorY) - partner.armX;
  const endY = turnedY(frame.cos, frame.sin, knot.anchorX, knot.anchorY) - partner.armY;
  partner.poseAt(time);
  anchor.armX = turnedX(pose.cos, pose.sin, endX, endY);
  anchor.armY = turnedY(pose.cos, pose.sin, endX, endY);
  anchor.x = partner.centerX - positions[point].x + pose.outerX(endX, endY);
  anchor.y = partner.centerY - positions[point].y + pose.outerY(endX, endY);
  return partner;
}

/** Puts each point where its anchor was when the step began, with no speed for that, since a body may have been teleported. */
export function startAttachments(): void {
  for (let point = soft.firstHeld; point !== NONE; point = knots[point].nextHeld) {
    if (knots[point].hold !== Hold.Attached) continue;
    locateAnchor(point, 0).engage();
    nudge(befores[point], anchor.x - shifts[point].x, anchor.y - shifts[point].y);
    shifts[point].x = anchor.x;
    shifts[point].y = anchor.y;
  }
}

/** Brings a point and its anchor together: (point's mobility + body's, at the arm) × push = gap, on both axes at once. */
function pullTogether(point: i32, time: f32): void {
  const partner = locateAnchor(point, time);
  const mobility: f64 = mobilities[point].x;
  const spin: f64 = partner.yieldTo(0, 0, 1);
  const xx = mobility + partner.yieldTo(1, 0, 0);
  const yy = mobility + partner.yieldTo(0, 1, 0);
  const armX: f64 = anchor.armX;
  const armY: f64 = anchor.armY;
  const gapX: f64 = shifts[point].x - anchor.x;
  const gapY: f64 = shifts[point].y - anchor.y;
  const alongArm = spin * (armX * gapX + armY * gapY);
  const determinant = xx * yy + spin * (xx * armX * armX + yy * armY * armY);
  const pushX = (yy * gapX + armX * alongArm) / determinant;
  const pushY = (xx * gapY + armY * alongArm) / determinant;
  partner.push(<f32>pushX, <f32>pushY, <f32>cross(armX, armY, pushX, pushY), time);
  nudge(shifts[point], <f32>(-pushX * mobility), <f32>(-pushY * mobility));
}

export function solveAttachments(time: f32): void {
  for (let point = soft.firstHeld; point !== NONE; point = knots[point].nextHeld) {
    if (knots[point].hold === Hold.Attached) pullTogether(point, time);
  }
}

/** Puts an attached point on its anchor, between steps. Returns whether it was elsewhere. */
export function followBody(point: i32): bool {
  const knot = knots[point];
  const frame = world.bodies.frame[knot.body];
  const place = positions[point];
  const x = frame.outerX(knot.anchorX, knot.anchorY);
  const y = frame.outerY(knot.anchorX, knot.anchorY);
  const moved = x !== place.x || y !== place.y;
  place.x = x;
  place.y = y;
  return moved;
}

export function followBodies(): void {
  for (let point = soft.firstHeld; point !== NONE; point = knots[point].nextHeld) {
    if (knots[point].hold === Hold.Attached) followBody(point);
  }
}

/** How a point is held now. Its body may have been destroyed, disabled or enabled since the last step. */
export function holdOf(knot: Knot): Hold {
  if (knot.hold < Hold.Attached) return knot.hold;
  if (world.softAnchors.mooring[knot.body].generation !== knot.generation) return Hold.Free;
  return world.bodies.has(knot.body, BodyFlag.Disabled) ? Hold.Waiting : Hold.Attached;
}

/** Catches up with what has been done to the bodies, and returns whether anything has. */
export function reviewAttachments(): bool {
  let changed = false;
  for (let point = soft.firstHeld; point !== NONE; point = knots[point].nextHeld) {
    const knot = knots[point];
    const hold = holdOf(knot);
    if (hold !== knot.hold) soft.flags |= SoftFlag.Stale;
    knot.hold = hold;
    if (hold === Hold.Attached && followBody(point)) changed = true;
  }
  return changed || soft.has(SoftFlag.Stale);
}

export function wakeAttachedBodies(): void {
  for (let point = soft.firstHeld; point !== NONE; point = knots[point].nextHeld) {
    const knot = knots[point];
    if (knot.hold === Hold.Attached && world.bodies.has(knot.body, BodyFlag.Dynamic)) wake(knot.body);
  }
}

/** Whether it is attached to a body that is dynamic and awake, or that has moved in this step. */
export function isTugged(): bool {
  const bodies = world.bodies;
  for (let point = soft.firstHeld; point !== NONE; point = knots[point].nextHeld) {
    const body = knots[point].body;
    if (knots[point].hold !== Hold.Attached || !bodies.slot[body]) continue;
    const previous = bodies.previous[body];
    const moved = previous.x !== bodies.frame[body].x || previous.y !== bodies.frame[body].y || previous.turned !== 0;
    if (moved || bodies.has(body, BodyFlag.Dynamic)) return true;
  }
  return false;
}
