/** Bodies that end the step where they were told to, whatever the solver made of them: characters, and those on `moveTo`. */

import { rowOf, setRow } from "../math/rows";
import { rotation, rotationOf, TURN } from "../math/trig";
import { Frame, larger } from "../math/vector";
import { Wide, ZERO } from "../math/wide";
import { List } from "../memory/table";
import { BodyFlag, Mark, Previous } from "../state/bodies";
import { world } from "../state/world";

/** The rows that such a body is to have after the step. */
@unmanaged
export class KinematicTarget {
  frame: Wide;
  velocity: Wide;
  previous: Wide;
  angle: f32;
  turns: f32;
  body: i32;
  padding: i32;
}

/** Call before the solver, for a character or a body that is arriving. */
export function noteTarget(body: i32, target: KinematicTarget): void {
  assertLayout<Frame>("x", "y", "cos", "sin");
  assertLayout<Previous>("x", "y", "turned");
  const bodies = world.bodies;
  const frame = bodies.frame[body];
  const motion = bodies.motion[body];
  target.body = body;
  target.angle = motion.angle;
  target.turns = motion.turns;
  if (bodies.has(body, BodyFlag.Character)) {
    target.frame = rowOf(frame);
    target.velocity = rowOf(bodies.velocity[body]);
    target.previous = rowOf(bodies.previous[body]);
    return;
  }
  const goal = bodies.moveTarget(body);
  const turned = bodies.velocity[body].spin * world.settings.dt;
  rotationOf(goal.angle);
  target.frame = f32x4(goal.x, goal.y, rotation.cos, rotation.sin);
  target.velocity = ZERO;
  target.previous = f32x4(frame.x, frame.y, turned, 0);
  target.angle = goal.angle;
  target.turns += nearest<f32>((motion.angle + turned - goal.angle) / TURN);
}

/** @inline */
export function hasTarget(body: i32): bool {
  return (
    ((world.bodies.links[body].flags & BodyFlag.Character) | (world.bodies.motion[body].marks & Mark.Arriving)) !== 0
  );
}

export function placeAtTargets(targets: List<KinematicTarget>): void {
  const bodies = world.bodies;
  for (let i = 0; i < targets.count; i++) {
    const target = targets[i];
    setRow(bodies.frame[target.body], target.frame);
    setRow(bodies.velocity[target.body], target.velocity);
    setRow(bodies.previous[target.body], target.previous);
    bodies.motion[target.body].angle = target.angle;
    bodies.motion[target.body].turns = target.turns;
  }
}

/** Whether, with no pair, there is nothing to solve: all that is awake is characters, with no joint to hold. */
export function onlyCharactersMove(): bool {
  if (!world.characters.count || world.awakeJoints.count | world.settings.jointsChanged) return false;
  for (let i = 0; i < world.awake.count; i++) if (!world.bodies.has(world.awake[i], BodyFlag.Character)) return false;
  return true;
}

/** All that the rigid-body phases would have done to such a world. */
export function skipSolver(): void {
  const bodies = world.bodies;
  world.contacts.count = 0;
  for (let i = 0; i < world.awake.count; i++) {
    const motion = bodies.motion[world.awake[i]];
    motion.dropTime = larger(motion.dropTime - world.settings.dt, 0);
    motion.marks &= ~(Mark.Disturbed | Mark.WasPassing | Mark.StaleOverlaps);
    setRow(bodies.force[world.awake[i]], ZERO);
  }
}
