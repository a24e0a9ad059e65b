/** Writes the solver's results back to the bodies, four at a time, and notes which are fast and which are at rest. */

import { isHeldRigidly } from "../collision/jointed";
import { fastBodies } from "../collision/paths";
import { movers } from "../constraints/movers";
import { fields, Rows, rowAt } from "../math/rows";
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
  const length = root(dot(fields.first, fields.second, fields.first, fields.second));
  const sound = both(above(length, wide(1e-15)), below(length, wide(Infinity)));
  const scale = atMost(ONE, longest / length);
  step.x = where(sound, fields.first * scale);
  step.y = where(sound, fields.second * scale);
  step.turn = where(above(magnitude(fields.third), wide(1e-15)), between(fields.third, -widestTurn, widestTurn));
  step.length = where(sound, length * scale);
}

/** @inline */
function moveFrames(rows: Rows, angle: Wide, centerX: Wide, centerY: Wide): void {
  const bodies = world.bodies;
  bodies.frame.gather(rows);
  const x = fields.first;
  const y = fields.second;
  rotationsOf(angle);
  // The solver moved the centre of mass. The origin swings round it.
  const cosChange = fields.third - rotations.cos;
  const sinChange = fields.fourth - rotations.sin;
  const newX = between(x + (step.x + turnedX(cosChange, sinChange, centerX, centerY)), wide(-FARTHEST), wide(FARTHEST));
  const newY = between(y + (step.y + turnedY(cosChange, sinChange, centerX, centerY)), wide(-FARTHEST), wide(FARTHEST));
  bodies.frame.scatter(rows, newX, newY, rotations.cos, rotations.sin);
  bodies.previous.scatter(rows, x, y, step.turn, ZERO);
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
  bodies.pace.gather(rows);
  const topSpeed = atMost(fields.first, wide(world.settings.maxSpeed));
  const maxTurn = fields.second;
  const restSpeed = fields.third;
  const snaps = above(fields.fourth, ZERO);

  movers.shift.gatherRun(slot);
  const length = root(dot(fields.first, fields.second, fields.first, fields.second));
  const isHeld = findHeld(rows, either(above(length, topSpeed * dt), above(magnitude(fields.third), maxTurn)));
  limitStep(choose(isHeld, wide(world.settings.maxSpeed), topSpeed) * dt, choose(isHeld, wide(FREE_TURN), maxTurn));
  bodies.motion.gather(rows);
  const unwrapped = fields.first + step.turn;
  const wraps = f32x4.nearest(unwrapped * wide(1 / TURN));
  const angle = unwrapped - wraps * wide(TURN);
  const dropTime = fields.third;
  const marks = i32x4.shr_u(both(fields.fourth, i32x4.splat(Mark.Passing)), 1);
  bodies.motion.scatter(rows, angle, fields.second + wraps, atLeast(dropTime - dt, ZERO), marks);

  bodies.bulk.gather(rows);
  const reach = fields.third;
  const swing = magnitude(step.turn) * reach;
  const isFast = above(
    step.length + where(notAbove(maxTurn, wide(LARGEST_TURN)), swing),
    fields.fourth * wide(FAST_SHARE),
  );
  const travel = step.length + swing;
  moveFrames(rows, angle, fields.first, fields.second);
  for (let bits = laneBits(isFast) & lanes; bits; bits &= bits - 1) fastBodies.push(rowAt(rows, ctz(bits)));

  // A body that is being pushed out of an overlap has no velocity to show for it, and is not at rest.
  movers.velocity.gatherRun(slot);
  limitStep(topSpeed, maxTurn / dt);
  const speed = atLeast(step.length + magnitude(step.turn) * reach, (HALF * travel) / dt);
  bodies.velocity.gather(rows);
  const restTime = where(both(notAbove(speed, restSpeed), notAbove(dropTime, ZERO)), fields.fourth + dt);
  bodies.velocity.scatter(rows, step.x, step.y, step.turn, restTime);
  bodies.force.scatter(rows, ZERO, ZERO, ZERO, ZERO);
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
