/** Writes the solver's results back to the bodies, four at a time, and notes which are fast and which are at rest. */

import { isHeldRigidly } from "../collision/jointed";
import { SolverBodies } from "../constraints/solver-bodies";
import { Rows, rowAt } from "../math/rows";
import { SpatialVector } from "../math/spatial-vector";
import { rotations, rotationsOf, TURN } from "../math/trig";
import { dot, turnedX, turnedY } from "../math/vector";
import {
  above,
  atLeast,
  atMost,
  below,
  between,
  both,
  choose,
  either,
  firstLane,
  firstLanes,
  greatest,
  laneBits,
  Mask,
  magnitude,
  maskOfBits,
  notAbove,
  ONE,
  root,
  Wide,
  where,
  wide,
  ZERO,
} from "../math/wide";
import { Column } from "../memory/column";
import { List } from "../memory/table";
import { Mark } from "../state/bodies";
import { FARTHEST, FAST_SHARE, FREE_TURN, LARGEST_TURN } from "../state/constants";
import { world } from "../state/world";
import { limitVelocity } from "./speed-limits";

/** A velocity or a displacement of four bodies, within its limits. @registers */
namespace capped {
  export let x: Wide;
  export let y: Wide;
  export let angular: Wide;
  export let length: Wide;
}

/** Sets `capped`. What is not finite, or too small to matter, becomes zero. @inline */
function cap(x: Wide, y: Wide, angular: Wide, maxLength: Wide, maxAngular: Wide): void {
  const length = root(dot(x, y, x, y));
  const isSound = both(above(length, wide(1e-15)), below(length, wide(Infinity)));
  const scale = atMost(ONE, maxLength / length);
  capped.x = where(isSound, x * scale);
  capped.y = where(isSound, y * scale);
  capped.angular = where(above(magnitude(angular), wide(1e-15)), between(angular, -maxAngular, maxAngular));
  capped.length = where(isSound, length * scale);
}

/** Which of these lanes' bodies are held by joints. Cutting such a body's move short would pull the joint apart. @inline */
function findHeld(rows: Rows, lanes: Mask): Mask {
  let held = 0;
  for (let bits = laneBits(lanes); bits; bits &= bits - 1) {
    if (isHeldRigidly(rowAt(rows, ctz(bits)))) held |= bits & -bits;
  }
  return maskOfBits(held);
}

/** @inline */
function capDisplacements(rows: Rows, column: Column<Wide>, slot: i32, maxTravel: Wide, maxTurn: Wide): void {
  const { x, y, angular } = changetype<Column<SpatialVector>>(column).gatherRun(slot);
  const isHeld = findHeld(rows, either(above(root(dot(x, y, x, y)), maxTravel), above(magnitude(angular), maxTurn)));
  const worldTravel = wide(world.settings.maxSpeed * world.settings.dt);
  cap(x, y, angular, choose(isHeld, worldTravel, maxTravel), choose(isHeld, wide(FREE_TURN), maxTurn));
}

/** The solver has moved each centre of mass by `capped`. The origin swings round it. @inline */
function moveFrames(rows: Rows, angle: Wide, centerX: Wide, centerY: Wide): void {
  const bodies = world.bodies;
  const { x, y, cos, sin } = bodies.frame.gather(rows);
  rotationsOf(angle);
  const swingX = turnedX(cos - rotations.cos, sin - rotations.sin, centerX, centerY);
  const swingY = turnedY(cos - rotations.cos, sin - rotations.sin, centerX, centerY);
  bodies.frame.scatter(rows, {
    x: between(x + (capped.x + swingX), wide(-FARTHEST), wide(FARTHEST)),
    y: between(y + (capped.y + swingY), wide(-FARTHEST), wide(FARTHEST)),
    cos: rotations.cos,
    sin: rotations.sin,
  });
  bodies.previous.scatter(rows, { x, y, turned: capped.angular, unused: ZERO });
}

/** Returns how long each has been at rest. `lanes` are those that are not padding. @inline */
function storeFour(solved: SolverBodies, rows: Rows, slot: i32, lanes: i32, fast: List<i32>): Wide {
  const bodies = world.bodies;
  const dt = wide(world.settings.dt);
  const { maxSpeed, maxTurn, restSpeed, snapAngle } = bodies.limits.gather(rows);
  const topSpeed = atMost(maxSpeed, wide(world.settings.maxSpeed));
  const snaps = laneBits(above(snapAngle, ZERO)) & lanes;
  capDisplacements(rows, solved.displacement, slot, topSpeed * dt, maxTurn);

  const { angle: startAngle, turns, dropTime, marks } = bodies.motion.gather(rows);
  const wraps = f32x4.nearest((startAngle + capped.angular) * wide(1 / TURN));
  const angle = startAngle + capped.angular - wraps * wide(TURN);
  if (Mark.Passing >> 1 !== Mark.WasPassing) ERROR("one shift turns the one mark into the other");
  const keptMarks = i32x4.shr_u(both(marks, i32x4.splat(Mark.Passing)), 1);
  bodies.motion.scatter(rows, {
    angle,
    turns: turns + wraps,
    dropTime: atLeast(dropTime - dt, ZERO),
    marks: keptMarks,
  });

  const { centerX, centerY, radius: reach, halfThickness: thickness } = bodies.extent.gather(rows);
  const swing = magnitude(capped.angular) * reach;
  // A centred circle, which alone has no limit on its turn, covers no new ground by turning.
  const isFast = above(
    capped.length + where(notAbove(maxTurn, wide(LARGEST_TURN)), swing),
    thickness * wide(FAST_SHARE),
  );
  const travel = capped.length + swing;
  moveFrames(rows, angle, centerX, centerY);
  for (let bits = laneBits(isFast) & lanes; bits; bits &= bits - 1) fast.push(rowAt(rows, ctz(bits)));

  const { x, y, angular } = changetype<Column<SpatialVector>>(solved.velocity).gatherRun(slot);
  cap(x, y, angular, topSpeed, maxTurn / dt);
  // Rest goes by the move. A body that is pushed out of an overlap has no velocity, and a squeezed one has nothing else.
  const isAtRest = both(notAbove(travel, restSpeed * dt), notAbove(dropTime, ZERO));
  const restTime = where(isAtRest, bodies.velocity.gather(rows).restTime + dt);
  bodies.velocity.scatter(rows, { x: capped.x, y: capped.y, spin: capped.angular, restTime });
  bodies.force.scatter(rows, { x: ZERO, y: ZERO, torque: ZERO, unused: ZERO });
  for (let bits = snaps; bits; bits &= bits - 1) limitVelocity(rowAt(rows, ctz(bits)));
  return restTime;
}

/** The last body fills the spare rows of the last four, and is stored again with the same result. */
export function padToFours(solved: SolverBodies): void {
  for (let slot = solved.count; (slot - 1) & 3; slot++) {
    world.awake[slot - 1] = world.awake[slot - 2];
    solved.displacement[slot] = solved.displacement[slot - 1];
    solved.velocity[slot] = solved.velocity[slot - 1];
  }
}

/** Stores a range of slots, and appends the fast bodies to a list. Returns the longest that any has been at rest. */
export function storeSolverBodies(solved: SolverBodies, from: i32, to: i32, fast: List<i32>): f32 {
  let longestRest = ZERO;
  for (let slot = from; slot < to; slot += 4) {
    const rows = world.awake.items.wideAt(slot - 1);
    longestRest = atLeast(longestRest, storeFour(solved, rows, slot, firstLanes(to - slot), fast));
  }
  return firstLane(greatest(longestRest));
}
