/** Writes the solver's results back to the bodies, four at a time, and notes which are fast and which are at rest. */

import { isHeldRigidly } from "../collision/jointed";
import { fastBodies } from "../collision/paths";
import { movers } from "../constraints/movers";
import { Rows, rowAt, transposed } from "../math/rows";
import { rotations, rotationsOf, TURN } from "../math/trig";
import { dot, larger, turnedX, turnedY } from "../math/vector";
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
  HALF,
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
import { Mark } from "../state/bodies";
import { FARTHEST, FAST_SHARE, FREE_TURN, LARGEST_TURN } from "../state/constants";
import { world } from "../state/world";
import { steerVelocity } from "./arcade";

/** The longest that any awake body has been at rest. */
export let longestRest: f32 = 0;

/** A velocity or a shift of four bodies. @registers */
namespace step {
  export let x: Wide;
  export let y: Wide;
  export let turn: Wide;
  export let length: Wide;
}

/** Takes the last gather into `step`, within limits. What is not finite, or too small to matter, becomes zero. @inline */
function limitStep(longest: Wide, widestTurn: Wide): void {
  const length = root(dot(transposed.vector0, transposed.vector1, transposed.vector0, transposed.vector1));
  const sound = both(above(length, wide(1e-15)), below(length, wide(Infinity)));
  const scale = atMost(ONE, longest / length);
  step.x = where(sound, transposed.vector0 * scale);
  step.y = where(sound, transposed.vector1 * scale);
  step.turn = where(
    above(magnitude(transposed.vector2), wide(1e-15)),
    between(transposed.vector2, -widestTurn, widestTurn),
  );
  step.length = where(sound, length * scale);
}

/** @inline */
function moveFrames(rows: Rows, angle: Wide, centerX: Wide, centerY: Wide): void {
  const bodies = world.bodies;
  bodies.frame.transposeRows(rows);
  const x = transposed.vector0;
  const y = transposed.vector1;
  rotationsOf(angle);
  // The solver moved the centre of mass. The origin swings round it.
  const cosChange = transposed.vector2 - rotations.cos;
  const sinChange = transposed.vector3 - rotations.sin;
  const newX = between(x + (step.x + turnedX(cosChange, sinChange, centerX, centerY)), wide(-FARTHEST), wide(FARTHEST));
  const newY = between(y + (step.y + turnedY(cosChange, sinChange, centerX, centerY)), wide(-FARTHEST), wide(FARTHEST));
  bodies.frame.storeTransposed(rows, newX, newY, rotations.cos, rotations.sin);
  bodies.previous.storeTransposed(rows, x, y, step.turn, ZERO);
}

/** Which of these lanes' bodies are held by joints. Cutting such a body's move short would pull the joint apart. @inline */
function findHeld(rows: Rows, lanes: Mask): Mask {
  let held = 0;
  for (let bits = laneBits(lanes); bits; bits &= bits - 1)
    if (isHeldRigidly(rowAt(rows, ctz(bits)))) held |= bits & -bits;
  return maskOfBits(held);
}

/** Returns the lanes whose velocities snap to an angle. @inline */
function finishFour(rows: Rows, slot: i32, lanes: i32): i32 {
  const bodies = world.bodies;
  const dt = wide(world.settings.dt);
  bodies.pace.transposeRows(rows);
  const topSpeed = atMost(transposed.vector0, wide(world.settings.maxSpeed));
  const maxTurn = transposed.vector1;
  const restSpeed = transposed.vector2;
  const snaps = above(transposed.vector3, ZERO);

  movers.shift.transposeRun(slot);
  const length = root(dot(transposed.vector0, transposed.vector1, transposed.vector0, transposed.vector1));
  const isHeld = findHeld(rows, either(above(length, topSpeed * dt), above(magnitude(transposed.vector2), maxTurn)));
  limitStep(choose(isHeld, wide(world.settings.maxSpeed), topSpeed) * dt, choose(isHeld, wide(FREE_TURN), maxTurn));
  bodies.motion.transposeRows(rows);
  const unwrapped = transposed.vector0 + step.turn;
  const wraps = f32x4.nearest(unwrapped * wide(1 / TURN));
  const angle = unwrapped - wraps * wide(TURN);
  const dropTime = transposed.vector2;
  const marks = i32x4.shr_u(both(transposed.vector3, i32x4.splat(Mark.Passing)), 1);
  bodies.motion.storeTransposed(rows, angle, transposed.vector1 + wraps, atLeast(dropTime - dt, ZERO), marks);

  bodies.bulk.transposeRows(rows);
  const reach = transposed.vector2;
  const swing = magnitude(step.turn) * reach;
  const isFast = above(
    step.length + where(notAbove(maxTurn, wide(LARGEST_TURN)), swing),
    transposed.vector3 * wide(FAST_SHARE),
  );
  const travel = step.length + swing;
  moveFrames(rows, angle, transposed.vector0, transposed.vector1);
  for (let bits = laneBits(isFast) & lanes; bits; bits &= bits - 1) fastBodies.push(rowAt(rows, ctz(bits)));

  // A body that is being pushed out of an overlap has no velocity to show for it, and is not at rest.
  movers.velocity.transposeRun(slot);
  limitStep(topSpeed, maxTurn / dt);
  const speed = atLeast(step.length + magnitude(step.turn) * reach, (HALF * travel) / dt);
  bodies.velocity.transposeRows(rows);
  const restTime = where(both(notAbove(speed, restSpeed), notAbove(dropTime, ZERO)), transposed.vector3 + dt);
  bodies.velocity.storeTransposed(rows, step.x, step.y, step.turn, restTime);
  bodies.force.storeTransposed(rows, ZERO, ZERO, ZERO, ZERO);
  longestRest = larger(longestRest, firstLane(greatest(restTime)));
  return laneBits(snaps) & lanes;
}

export function finishMovers(): void {
  const awake = world.awake;
  fastBodies.count = 0;
  longestRest = 0;
  // The last body fills the last four, and is written again with the same result.
  for (let slot = awake.count + 1; (slot - 1) & 3; slot++) {
    awake[slot - 1] = awake[slot - 2];
    movers.shift[slot] = movers.shift[slot - 1];
    movers.velocity[slot] = movers.velocity[slot - 1];
  }
  for (let i = 0; i < awake.count; i += 4) {
    const rows = awake.items.wideAt(i);
    for (let bits = finishFour(rows, i + 1, firstLanes(awake.count - i)); bits; bits &= bits - 1) {
      steerVelocity(rowAt(rows, ctz(bits)));
    }
  }
}
