/** From the table of joints to a block, and back. */

import { Rows, transposed } from "../math/rows";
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
  world.bodies.bulk.transposeRows(rows);
  const localX = unless(isWorld, transposed.vector0);
  const localY = unless(isWorld, transposed.vector1);
  world.bodies.frame.transposeRows(rows);
  end.cos = choose(isWorld, ONE, transposed.vector2);
  end.sin = unless(isWorld, transposed.vector3);
  end.centerX = unless(isWorld, transposed.vector0) + turnedX(end.cos, end.sin, localX, localY);
  end.centerY = unless(isWorld, transposed.vector1) + turnedY(end.cos, end.sin, localX, localY);
  end.leverX = turnedX(end.cos, end.sin, anchorX - localX, anchorY - localY);
  end.leverY = turnedY(end.cos, end.sin, anchorX - localX, anchorY - localY);
}

/** Leaves A's rotation in `end`. @inline */
function prepareLevers(block: JointBlock, rows: Rows, isWorld: Mask): void {
  world.joints.anchors.transposeRows(rows);
  const anchorX = transposed.vector0;
  const anchorY = transposed.vector1;
  placeEnd(ends.b, ZERO, transposed.vector2, transposed.vector3);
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
  world.bodies.motion.transposeRows(ends.b);
  let angle = transposed.vector0;
  let turns = transposed.vector1;
  world.bodies.motion.transposeRows(ends.a);
  angle -= unless(isWorld, transposed.vector0);
  turns -= unless(isWorld, transposed.vector1);
  world.joints.alignment.transposeRows(rows);
  angle -= transposed.vector2;
  turns =
    kind === JointKind.DrivenHinge || kind === JointKind.Wheel
      ? turns - transposed.vector3
      : -f32x4.nearest(angle * wide(1 / TURN));
  block.extras.angle = angle + turns * wide(TURN);
  block.extras.axisX = turnedX(end.cos, end.sin, transposed.vector0, transposed.vector1);
  block.extras.axisY = turnedY(end.cos, end.sin, transposed.vector0, transposed.vector1);
  block.extras.totalTwist = ZERO;
}

/** @inline */
function hasFlag(flags: v128, flag: JointFlag): Mask {
  return i32x4.gt_s(both(flags, i32x4.splat(flag)), i32x4.splat(0));
}

/** @inline */
function prepareMotor(block: JointBlock, rows: Rows, flags: v128, kind: JointKind): void {
  const motor = block.motor();
  world.joints.springs.transposeRows(rows);
  temper(transposed.vector0, transposed.vector1);
  motor.rate = spring.rate;
  motor.firmness = choose(hasFlag(flags, JointFlag.SprungMotor), spring.firmness, ONE);
  // The cap on spin comes before the solver, so a motor would go past it.
  world.bodies.pace.transposeRows(ends.a);
  const maxTurnA = where(above(block.inverseInertiaA, ZERO), transposed.vector1);
  world.bodies.pace.transposeRows(ends.b);
  const maxTurn = atLeast(maxTurnA, where(above(block.inverseInertiaB, ZERO), transposed.vector1));
  const fastest = kind === JointKind.Slider ? wide(Infinity) : maxTurn / wide(world.settings.dt);
  world.joints.drive.transposeRows(rows);
  motor.speed = between(transposed.vector0, -fastest, fastest);
  motor.target =
    kind !== JointKind.Wheel ? between(transposed.vector1, block.limit().min, block.limit().max) : transposed.vector1;
  motor.maxImpulse = transposed.vector2 * wide(substepTime());
}

/** Call once the spring is aimed, since one that is given by its stiffness needs its mass. */
function prepareSpring(block: JointBlock, rows: Rows, flags: v128, kind: JointKind): void {
  const part = block.spring();
  const inverseMass = atLeast(block.inverseMassAX + block.inverseMassBX, block.inverseMassAY + block.inverseMassBY);
  const tunedFor =
    kind === JointKind.Spring ? choose(above(inverseMass, ZERO), ONE / inverseMass, part.mass) : part.mass;
  const scaled = choose(above(part.mass, ZERO), tunedFor / part.mass, ONE);
  const perMass = choose(hasFlag(flags, JointFlag.AbsoluteSpring), reciprocal(part.mass), scaled);
  world.joints.springs.transposeRows(rows);
  temper(transposed.vector2 * perMass, transposed.vector3 * perMass);
  part.rate = spring.rate;
  part.firmness = spring.firmness;
  part.dragMass = spring.drag * part.mass;
  world.joints.extremes.transposeRows(rows);
  part.target = kind === JointKind.Spring ? transposed.vector1 : ZERO;
  world.joints.drive.transposeRows(rows);
  const maxImpulse = transposed.vector3 * wide(substepTime());
  block.extras.maxPull = maxImpulse;
  part.maxImpulse = unless(hasFlag(flags, JointFlag.Mouse), maxImpulse);
}

function prepareSoftPoint(block: JointBlock, rows: Rows): void {
  const inverseMass = atLeast(block.inverseMassAX + block.inverseMassBX, block.inverseMassAY + block.inverseMassBY);
  const swingA = block.inverseInertiaA * dot(block.leverAX, block.leverAY, block.leverAX, block.leverAY);
  const swingB = block.inverseInertiaB * dot(block.leverBX, block.leverBY, block.leverBX, block.leverBY);
  const largest = inverseMass + swingA + swingB;
  const scale = choose(above(inverseMass, ZERO), largest / inverseMass, ONE);
  const { stiffness, damping } = world.joints.springs.gather(rows);
  temper(stiffness * scale, damping * scale);
  block.extras.rate = spring.rate;
  block.extras.compliance = largest / atLeast(spring.drag, wide(1e-9));
}

/** @inline */
function loadImpulses(block: JointBlock, rows: Rows, kind: JointKind): void {
  world.joints.extremes.transposeRows(rows);
  const min = transposed.vector0;
  const max = transposed.vector1;
  world.joints.reaction.transposeRows(rows);
  if (hasAngleLock(kind)) block.angleLock().limit(transposed.vector3, ZERO, ZERO);
  if (hasSpring(kind)) block.spring().start(transposed.vector3);
  world.joints.grip.transposeRows(rows);
  if (hasPoint(kind)) block.point.start(transposed.vector0, transposed.vector1);
  if (hasRail(kind)) block.rail().limit(transposed.vector0, ZERO, ZERO);
  if (hasLimit(kind)) block.limit().limit(transposed.vector2, min, max);
  if (hasMotor(kind)) block.motor().start(transposed.vector3);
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
  world.joints.ends.transposeRows(rows);
  const flags = transposed.vector3;
  const isWorld = either(i32x4.shr_s(transposed.vector0, 31), hasFlag(flags, JointFlag.Mouse));
  ends.a = choose(isWorld, transposed.vector1, transposed.vector0);
  ends.b = transposed.vector1;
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

  if (kind === JointKind.SoftWeld) prepareSoftPoint(block, rows);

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
  joints.grip.storeTransposed(rows, finiteOrZero(first), finiteOrZero(second), limit, motor);

  const perSecond = wide(1 / world.settings.dt);
  const x = finiteOrZero(block.totalX * perSecond);
  const y = finiteOrZero(block.totalY * perSecond);
  const torque = kind === JointKind.Hinge ? ZERO : finiteOrZero(block.extras.totalTwist * perSecond);
  const extra = finiteOrZero(
    hasAngleLock(kind) ? block.angleLock().impulse : hasSpring(kind) ? block.spring().impulse : ZERO,
  );
  joints.reaction.storeTransposed(rows, x, y, torque, extra);

  joints.extremes.transposeRows(rows);
  return laneBits(
    either(above(root(dot(x, y, x, y)), transposed.vector2), above(magnitude(torque), transposed.vector3)),
  );
}
