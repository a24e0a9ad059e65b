/** Bodies that end the step where they were told to, whatever the solver made of them: characters, and those on `moveTo`. */
import { fastBodies } from "../collision/paths";
import { rowOf, setRow } from "../math/rows";
import { rotation, rotationOf, TURN } from "../math/trig";
import { larger } from "../math/vector";
import { Wide, ZERO } from "../math/wide";
import { List } from "../memory/table";
import { BodyFlag, Mark } from "../state/bodies";
import { world } from "../state/world";

/** The rows that such a body is to have after the step. */
@unmanaged
class Outcome {
  frame: Wide;
  velocity: Wide;
  previous: Wide;
  angle: f32;
  turns: f32;
  body: i32;
  padding: i32;
}

const outcomes = new List<Outcome>();

export function forgetGuided(): void {
  outcomes.count = 0;
}

/** Call before the solver, for a character or a body that is arriving. */
export function noteGuided(body: i32): void {
  const bodies = world.bodies;
  const frame = bodies.frame[body];
  const motion = bodies.motion[body];
  const outcome = outcomes.next();
  outcome.body = body;
  outcome.angle = motion.angle;
  outcome.turns = motion.turns;
  if (bodies.has(body, BodyFlag.Character)) {
    outcome.frame = rowOf(frame);
    outcome.velocity = rowOf(bodies.velocity[body]);
    outcome.previous = rowOf(bodies.previous[body]);
    return;
  }
  const target = bodies.force[body];
  const turned = bodies.velocity[body].spin * world.settings.dt;
  rotationOf(target.torque);
  outcome.frame = f32x4(target.x, target.y, rotation.cos, rotation.sin);
  outcome.velocity = ZERO;
  outcome.previous = f32x4(frame.x, frame.y, turned, 0);
  outcome.angle = target.torque;
  outcome.turns += nearest<f32>((motion.angle + turned - target.torque) / TURN);
}

/** @inline */
export function isGuided(body: i32): bool {
  return (
    ((world.bodies.links[body].flags & BodyFlag.Character) | (world.bodies.motion[body].marks & Mark.Arriving)) !== 0
  );
}

export function placeGuided(): void {
  const bodies = world.bodies;
  for (let i = 0; i < outcomes.count; i++) {
    const outcome = outcomes[i];
    setRow(bodies.frame[outcome.body], outcome.frame);
    setRow(bodies.velocity[outcome.body], outcome.velocity);
    setRow(bodies.previous[outcome.body], outcome.previous);
    bodies.motion[outcome.body].angle = outcome.angle;
    bodies.motion[outcome.body].turns = outcome.turns;
  }
}

/** Whether there is nothing to pair or solve: all that is awake is characters, with no joint to hold and no sleeper to wake. */
export function onlyCharactersMove(): bool {
  const settings = world.settings;
  if (!world.characters.count || settings.jointCount | settings.jointsChanged || world.index.sleepers.count)
    return false;
  for (let i = 0; i < world.awake.count; i++) if (!world.bodies.has(world.awake[i], BodyFlag.Character)) return false;
  return true;
}

/** All that the rigid-body phases would have done to such a world. */
export function passOverSolver(): void {
  const bodies = world.bodies;
  world.contacts.count = fastBodies.count = world.settings.staticEdited = world.index.fresh = 0;
  for (let i = 0; i < world.awake.count; i++) {
    const motion = bodies.motion[world.awake[i]];
    motion.dropTime = larger(motion.dropTime - world.settings.dt, 0);
    motion.marks &= ~(Mark.Disturbed | Mark.WasPassing | Mark.Unsensed);
    setRow(bodies.force[world.awake[i]], ZERO);
  }
}
