/** From the table of joints to a block, and back. */

import { fields, Rows } from "../math/rows";
import { TURN } from "../math/trig";
import { dot, turnedX, turnedY } from "../math/vector";
import {
  above,
  atLeast,
  atMost,
  between,
  both,
  choose,
  either,
  finiteOrZero,
  laneBits,
  Mask,
  magnitude,
  ONE,
  reciprocal,
  root,
  unless,
  Wide,
  where,
  wide,
  ZERO,
} from "../math/wide";
import { JointFlag, JointKind } from "../state/joints";
import { world } from "../state/world";
import { hasAngleLock, hasLimit, hasMotor, hasPoint, hasRail, hasSpring, JointBlock } from "./joint-block";
import { PointPart, spring, temper } from "./joint-parts";
import { a, b } from "./movers";
import { substepTime } from "./softness";

/** The bodies of four joints. @registers */
namespace ends {
  export let a: Rows;
  export let b: Rows;
}

/** One end of four joints. @registers */
namespace end {
  export let centerX: Wide;
  export let centerY: Wide;
  export let leverX: Wide;
  export let leverY: Wide;
  export let cos: Wide;
  export let sin: Wide;
}

/** The fixed world is a body at the origin. @inline */
function placeEnd(rows: Rows, isWorld: Mask, anchorX: Wide, anchorY: Wide): void {
  world.bodies.bulk.gather(rows);
  const localX = unless(isWorld, fields.first);
  const localY = unless(isWorld, fields.second);
  world.bodies.frame.gather(rows);
  end.cos = choose(isWorld, ONE, fields.third);
  end.sin = unless(isWorld, fields.fourth);
  end.centerX = unless(isWorld, fields.first) + turnedX(end.cos, end.sin, localX, localY);
  end.centerY = unless(isWorld, fields.second) + turnedY(end.cos, end.sin, localX, localY);
  end.leverX = turnedX(end.cos, end.sin, anchorX - localX, anchorY - localY);
  end.leverY = turnedY(end.cos, end.sin, anchorX - localX, anchorY - localY);
}

/** Leaves A's rotation in `end`. @inline */
function prepareLevers(block: JointBlock, rows: Rows, isWorld: Mask): void {
  world.joints.anchors.gather(rows);
  const anchorX = fields.first;
  const anchorY = fields.second;
  placeEnd(ends.b, ZERO, fields.third, fields.fourth);
  const centerX = end.centerX;
  const centerY = end.centerY;
  block.leverBX = end.leverX;
  block.leverBY = end.leverY;
  placeEnd(ends.a, isWorld, anchorX, anchorY);
  block.leverAX = end.leverX;
  block.leverAY = end.leverY;
  block.apartX = centerX - end.centerX;
  block.apartY = centerY - end.centerY;
}

/** An angle that is only to be held takes the nearest turn. One that has limits or a motor counts them all. @inline */
function prepareAlignment(block: JointBlock, rows: Rows, kind: JointKind, isWorld: Mask): void {
  world.bodies.motion.gather(ends.b);
  let angle = fields.first;
  let turns = fields.second;
  world.bodies.motion.gather(ends.a);
  angle -= unless(isWorld, fields.first);
  turns -= unless(isWorld, fields.second);
  world.joints.alignment.gather(rows);
  angle -= fields.third;
  turns =
    kind === JointKind.DrivenHinge || kind === JointKind.Wheel
      ? turns - fields.fourth
      : -f32x4.nearest(angle * wide(1 / TURN));
  block.extras.angle = angle + turns * wide(TURN);
  block.extras.axisX = turnedX(end.cos, end.sin, fields.first, fields.second);
  block.extras.axisY = turnedY(end.cos, end.sin, fields.first, fields.second);
  block.extras.totalTwist = ZERO;
}

/** @inline */
function hasFlag(flags: v128, flag: JointFlag): Mask {
  return i32x4.gt_s(both(flags, i32x4.splat(flag)), i32x4.splat(0));
}

/** @inline */
function prepareMotor(block: JointBlock, rows: Rows, flags: v128, kind: JointKind): void {
  const motor = block.motor();
  world.joints.springs.gather(rows);
  temper(fields.first, fields.second);
  motor.rate = spring.rate;
  motor.firmness = choose(hasFlag(flags, JointFlag.SprungMotor), spring.firmness, ONE);
  // The cap on spin comes before the solver, so a motor would go past it.
  world.bodies.pace.gather(ends.a);
  const maxTurnA = where(above(block.inverseInertiaA, ZERO), fields.second);
  world.bodies.pace.gather(ends.b);
  const maxTurn = atLeast(maxTurnA, where(above(block.inverseInertiaB, ZERO), fields.second));
  const fastest = kind === JointKind.Slider ? wide(Infinity) : maxTurn / wide(world.settings.dt);
  world.joints.drive.gather(rows);
  motor.speed = between(fields.first, -fastest, fastest);
  motor.target =
    kind !== JointKind.Wheel ? between(fields.second, block.limit().min, block.limit().max) : fields.second;
  motor.maxImpulse = fields.third * wide(substepTime());
}

/** Call once the spring is aimed, since one that is given by its stiffness needs its mass. */
function prepareSpring(block: JointBlock, rows: Rows, flags: v128, kind: JointKind): void {
  const part = block.spring();
  const perMass = choose(hasFlag(flags, JointFlag.AbsoluteSpring), reciprocal(part.mass), ONE);
  world.joints.springs.gather(rows);
  temper(fields.third * perMass, fields.fourth * perMass);
  part.rate = spring.rate;
  part.firmness = spring.firmness;
  world.joints.extremes.gather(rows);
  part.target = kind === JointKind.Spring ? fields.second : ZERO;
  world.joints.drive.gather(rows);
  const maxImpulse = fields.fourth * wide(substepTime());
  block.extras.maxPull = maxImpulse;
  part.maxImpulse = unless(hasFlag(flags, JointFlag.Mouse), maxImpulse);
}

/** @inline */
function loadImpulses(block: JointBlock, rows: Rows, kind: JointKind): void {
  world.joints.extremes.gather(rows);
  const min = fields.first;
  const max = fields.second;
  world.joints.reaction.gather(rows);
  if (hasAngleLock(kind)) block.angleLock().limit(fields.fourth, ZERO, ZERO);
  if (hasSpring(kind)) block.spring().start(fields.fourth);
  world.joints.grip.gather(rows);
  if (hasPoint(kind)) block.point.start(fields.first, fields.second);
  if (hasRail(kind)) block.rail().limit(fields.first, ZERO, ZERO);
  if (hasLimit(kind)) block.limit().limit(fields.third, min, max);
  if (hasMotor(kind)) block.motor().start(fields.fourth);
  block.totalX = block.totalY = ZERO;
}

/**
 * A lever under tension is a torsion spring, and a light link under a heavy load makes one too stiff for the substep.
 * Giving such a link just enough inertia keeps it from shaking apart (Andrews, Teichmann and Kry, 2017).
 * @inline
 */
function steadied(inverseInertia: Wide, leverX: Wide, leverY: Wide, point: PointPart): Wide {
  const pull = dot(point.impulseX, point.impulseY, point.impulseX, point.impulseY);
  const leastInertia = root(pull * dot(leverX, leverY, leverX, leverY)) * wide(substepTime());
  return atMost(inverseInertia, ONE / leastInertia);
}

/** @inline */
export function prepareJointBlock(block: JointBlock, rows: Rows, kind: JointKind): void {
  world.joints.ends.gather(rows);
  const flags = fields.fourth;
  const isWorld = either(i32x4.shr_s(fields.first, 31), hasFlag(flags, JointFlag.Mouse));
  ends.a = choose(isWorld, fields.second, fields.first);
  ends.b = fields.second;
  const isReal = hasFlag(flags, JointFlag.Alive);
  block.seat(
    unless(isWorld, both(isReal, world.bodies.slot.pick(ends.a))),
    both(isReal, world.bodies.slot.pick(ends.b)),
  );
  block.loadInverseMasses(ONE, ONE);
  const inverseMassA = block.inverseMassAX + block.inverseMassAY;
  block.shareA = inverseMassA * reciprocal(inverseMassA + block.inverseMassBX + block.inverseMassBY);
  prepareLevers(block, rows, isWorld);
  if (kind !== JointKind.Hinge) prepareAlignment(block, rows, kind, isWorld);
  loadImpulses(block, rows, kind);
  if (hasPoint(kind)) {
    block.inverseInertiaA = steadied(block.inverseInertiaA, block.leverAX, block.leverAY, block.point);
    block.inverseInertiaB = steadied(block.inverseInertiaB, block.leverBX, block.leverBY, block.point);
  }

  // Aimed from nothing, the parts apply their whole impulses.
  a.x = a.y = a.spin = b.x = b.y = b.spin = ZERO;
  block.measure(kind);
  if (hasPoint(kind)) block.point.push(block, block.point.impulseX, block.point.impulseY);
  block.aim(kind);
  block.applyChange(kind);
  block.takeFromUnpushed();
  block.change.x = block.change.y = block.change.twistA = block.change.twistB = ZERO;

  if (hasMotor(kind)) prepareMotor(block, rows, flags, kind);
  if (hasSpring(kind)) prepareSpring(block, rows, flags, kind);
}

/** Returns the lanes that have broken. @inline */
export function storeJointBlock(block: JointBlock, rows: Rows, kind: JointKind): i32 {
  const joints = world.joints;
  const first = hasPoint(kind) ? block.point.impulseX : hasRail(kind) ? block.rail().impulse : ZERO;
  const second = hasPoint(kind) ? block.point.impulseY : ZERO;
  const limit = hasLimit(kind) ? finiteOrZero(block.limit().impulse) : ZERO;
  const motor = hasMotor(kind) ? finiteOrZero(block.motor().impulse) : ZERO;
  joints.grip.scatter(rows, finiteOrZero(first), finiteOrZero(second), limit, motor);

  const perSecond = wide(1 / world.settings.dt);
  const x = finiteOrZero(block.totalX * perSecond);
  const y = finiteOrZero(block.totalY * perSecond);
  const torque = kind === JointKind.Hinge ? ZERO : finiteOrZero(block.extras.totalTwist * perSecond);
  const extra = finiteOrZero(
    hasAngleLock(kind) ? block.angleLock().impulse : hasSpring(kind) ? block.spring().impulse : ZERO,
  );
  joints.reaction.scatter(rows, x, y, torque, extra);

  joints.extremes.gather(rows);
  return laneBits(either(above(root(dot(x, y, x, y)), fields.third), above(magnitude(torque), fields.fourth)));
}
