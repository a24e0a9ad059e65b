/** From the table of contacts to a block, and back. */

import { ContactParameters } from "../collision/contact-parameters";
import { Manifold } from "../geometry/manifold";
import { Rows, rowOf, setRow, transpose, transposed } from "../math/rows";
import { cross, dot } from "../math/vector";
import { above, between, finiteOrZero, laneBits, magnitude, reciprocal, Wide, where, wide, ZERO } from "../math/wide";
import { Column } from "../memory/column";
import { RECYCLE_AGEING, RECYCLE_ARM, RECYCLE_DISTANCE } from "../state/constants";
import { Contact } from "../state/contacts";
import { metres, world } from "../state/world";
import { a, b } from "./constraint-block";
import { ContactBlock, ContactPoint, inverseDeterminantOf } from "./contact-block";
import { SolverBodies } from "./solver-bodies";

/** `span` is how far along the tangent it lies from the first point. Returns its inverse effective mass. @inline */
function preparePoint(block: ContactBlock, point: ContactPoint, span: Wide, gap: Wide): Wide {
  const armA = block.armA - span;
  const armB = block.armB - span;
  const inverseMass = block.inverseEffectiveMass(block.normalX, block.normalY, armA, armB);
  // This is zero unless an axis is locked.
  const linearCoupling = (block.inverseMassY - block.inverseMassX) * block.normalX * block.normalY;
  const turnA = block.inverseInertiaA * block.frictionArmA;
  const turnB = block.inverseInertiaB * block.frictionArmB;
  point.tangentCoupling = linearCoupling + dot(turnA, turnB, armA, armB);
  point.effectiveMass = reciprocal(inverseMass);
  point.gap = gap;
  point.startGap = gap;
  return inverseMass;
}

/** @inline */
function prepareSecondPoint(block: ContactBlock, k11: Wide, span: Wide, gap: Wide): void {
  preparePoint(block, block.second, span, gap);
  const coupling = block.coupling;
  coupling.span = span;
  const offDiagonal = k11 - span * dot(block.inverseInertiaA, block.inverseInertiaB, block.armA, block.armB);
  coupling.k12 = offDiagonal * block.first.effectiveMass;
  coupling.k21 = offDiagonal * block.second.effectiveMass;
  coupling.inverseDeterminant = inverseDeterminantOf(coupling.k12, coupling.k21);
}

/** @inline */
function prepareJacobians(
  block: ContactBlock,
  rows: Rows,
  points: i32,
  contacts: Column<Contact>,
  bodies: SolverBodies,
): void {
  block.loadBodies(bodies.offsetTo(bodies.center));
  const { normalX, normalY, x, y } = contacts.gather(rows);
  block.armA = cross(x - a.x, y - a.y, normalX, normalY);
  block.armB = cross(x - b.x, y - b.y, normalX, normalY);
  block.normalX = normalX;
  block.normalY = normalY;
  block.frictionArmA = dot(x - a.x, y - a.y, normalX, normalY);
  block.frictionArmB = dot(x - b.x, y - b.y, normalX, normalY);
  // The tangent's x is −normalY, but only its square counts.
  block.frictionMass = reciprocal(block.inverseEffectiveMass(normalY, normalX, block.frictionArmA, block.frictionArmB));

  const { span, gap1, gap2 } = contacts.gather(rows);
  const k11 = preparePoint(block, block.first, ZERO, gap1);
  if (points === 2) prepareSecondPoint(block, k11, span, gap2);
}

/** Starts from the last step's impulses. No velocity changes yet: the first `integrateVelocities` applies them. @inline */
function warmStart(
  block: ContactBlock,
  rows: Rows,
  points: i32,
  contacts: Column<Contact>,
  bodies: SolverBodies,
): void {
  const { impulse1, impulse2, frictionImpulse } = contacts.gather(rows);
  block.first.impulse = impulse1;
  if (points === 2) block.second.impulse = impulse2;
  block.frictionImpulse = frictionImpulse;
  block.totalImpulse = ZERO;
  a.x = a.y = a.angular = b.x = b.y = b.angular = ZERO;
  block.applyWithFriction(points, impulse1, impulse2, frictionImpulse);
  block.queueWarmStart(bodies);
}

/** Returns whether any of the four has restitution. @inline */
export function prepareContactBlock(
  block: ContactBlock,
  rows: Rows,
  points: i32,
  contacts: Column<Contact>,
  parameters: Column<ContactParameters>,
  bodies: SolverBodies,
): bool {
  const { slotA, slotB, friction, restitution } = parameters.gather(rows);
  block.setBodies(bodies, slotA, slotB);
  block.friction = friction;
  const isBouncy = laneBits(above(restitution, ZERO)) !== 0;
  const { surfaceSpeed, inverseMassScaleA, inverseMassScaleB } = parameters.gather(rows);
  block.surfaceSpeed = surfaceSpeed;
  block.loadInverseMasses(bodies, inverseMassScaleA, inverseMassScaleB);
  prepareJacobians(block, rows, points, contacts, bodies);
  warmStart(block, rows, points, contacts, bodies);
  return isBouncy;
}

/** @inline */
export function storeContactImpulses(block: ContactBlock, rows: Rows, points: i32): void {
  world.contacts.items.scatter(rows, {
    impulse1: finiteOrZero(block.first.impulse),
    impulse2: points === 2 ? finiteOrZero(block.second.impulse) : ZERO,
    frictionImpulse: finiteOrZero(block.frictionImpulse),
    totalImpulse: finiteOrZero(block.totalImpulse),
  });
}

/** @inline */
function moveManifold(row: i32, by: Wide): void {
  const manifold = world.contacts.items[row].manifold;
  setRow(manifold, rowOf(manifold) + by);
}

/**
 * Contact recycling. Each manifold moves along with body B and takes the gaps that the solver measured, so that the next
 * step can use it again. The bodies' relative motion is taken off its `recycleMargin`.
 * @inline
 */
export function advanceManifolds(
  block: ContactBlock,
  rows: Rows,
  points: i32,
  bodies: SolverBodies,
  limits: RecycleLimits,
): void {
  const contacts = world.contacts.items;
  const first = block.first;
  block.loadBodies(bodies.offsetTo(bodies.displacement));
  const swing = (magnitude(a.angular) + magnitude(b.angular)) * limits.arm;
  // With displacements loaded, the tangent's "speed" is how far the two have slid.
  const used = magnitude(first.gap - first.startGap) + magnitude(block.tangentSpeed()) + swing + limits.ageing;
  const { span, recycleMargin } = contacts.gather(rows);
  contacts.scatter(rows, {
    span,
    gap1: finiteOrZero(first.gap),
    gap2: finiteOrZero(points === 2 ? block.second.gap : first.gap),
    recycleMargin: where(above(recycleMargin - used, ZERO), recycleMargin - used),
  });

  // The solver's displacements have no bound until the bodies take them.
  const x = between(finiteOrZero(b.x), ZERO - limits.travel, limits.travel);
  const y = between(finiteOrZero(b.y), ZERO - limits.travel, limits.travel);
  assertLayout<Manifold>("normalX", "normalY", "x", "y");
  transpose(ZERO, ZERO, x, y);
  moveManifold(i32x4.extract_lane(rows, 0), transposed.vector0);
  moveManifold(i32x4.extract_lane(rows, 1), transposed.vector1);
  moveManifold(i32x4.extract_lane(rows, 2), transposed.vector2);
  moveManifold(i32x4.extract_lane(rows, 3), transposed.vector3);
}

/** The constants of `advanceManifolds`, in the world's units. */
@unmanaged
export class RecycleLimits {
  arm: Wide;
  ageing: Wide;
  travel: Wide;

  refresh(): void {
    this.arm = wide(metres(RECYCLE_ARM));
    this.ageing = wide(metres(RECYCLE_DISTANCE * RECYCLE_AGEING));
    this.travel = wide(world.settings.maxSpeed * world.settings.dt);
  }
}
