/** Takes the awake bodies into the solver, and moves them through its substeps. One body is one vector here. */
import { movers } from "../constraints/movers";
import { substepTime } from "../constraints/softness";
import { rowOf } from "../math/rows";
import { dot, smaller } from "../math/vector";
import { above, between, both, Mask, ONE, Wide, where, wide, ZERO } from "../math/wide";
import { BodyFlag } from "../state/bodies";
import { world } from "../state/world";
import { steerVelocity } from "./arcade";
import { forgetGuided, isGuided, noteGuided } from "./guided";

const MOTION_LANES: Mask = i32x4(-1, -1, -1, 0);
/** No force may add more speed than this in a substep. It is far past any top speed, and keeps squares finite. */
const LARGEST_GAIN: f32 = 1e12;

/** @inline */
function loadMover(slot: i32, body: i32, gravity: Wide, substep: Wide): void {
  const bodies = world.bodies;
  const velocity = bodies.velocity[body];
  const pace = bodies.pace[body];
  const topSpeed = smaller(pace.maxSpeed, world.settings.maxSpeed);
  const isSteered = pace.snapAngle > 0 || dot(velocity.x, velocity.y, velocity.x, velocity.y) > topSpeed * topSpeed;
  if (isGuided(body)) noteGuided(body);
  else if (isSteered) steerVelocity(body);

  const start = bodies.has(body, BodyFlag.Character) ? ZERO : both(MOTION_LANES, rowOf(velocity));
  const inverseMass = both(MOTION_LANES, rowOf(bodies.inverseMass[body]));
  const free = above(inverseMass, ZERO);
  const tuning = rowOf(bodies.tuning[body]);
  const pull = gravity * v128.shuffle<f32>(tuning, tuning, 0, 0, 0, 0) + rowOf(bodies.force[body]) * inverseMass;
  movers.velocity[slot] = start;
  movers.unpushed[slot] = start;
  movers.shift[slot] = ZERO;
  movers.gain[slot] = where(free, between(pull * substep, wide(-LARGEST_GAIN), wide(LARGEST_GAIN)));
  movers.retention[slot] = ONE / (ONE + where(free, v128.shuffle<f32>(tuning, tuning, 1, 1, 2, 2) * substep));
  movers.inverseMass[slot] = inverseMass;
  const frame = bodies.frame[body];
  movers.center[slot] = f32x4(bodies.centerX(body), bodies.centerY(body), frame.cos, frame.sin);
}

export function loadMovers(): void {
  const awake = world.awake;
  const gravity = f32x4(world.settings.gravityX, world.settings.gravityY, 0, 0);
  const substep = wide(substepTime());
  forgetGuided();
  movers.reset(awake.count + 1);
  for (let column = 0; column < movers.columnCount; column++) v128.store(movers.cell(column, 0), ZERO);
  for (let i = 0; i < awake.count; i++) loadMover(i + 1, awake.items[i], gravity, substep);
}

/**
 * Applies gravity, forces and damping, and warm-starts the substep. A warm start repeats every constraint's impulse of
 * the last substep, and the sum of those on a body is just what they did to its velocity: `velocity − unpushed`. So it
 * takes one subtraction a body, and no pass over the contacts.
 */
export function integrateVelocities(): void {
  const velocity = movers.velocity;
  const unpushed = movers.unpushed;
  const retention = movers.retention;
  const gain = movers.gain;
  for (let slot = 1, count = movers.count; slot < count; slot++) {
    const now = velocity[slot];
    const free = now * retention[slot] + gain[slot];
    velocity[slot] = free + (now - unpushed[slot]);
    unpushed[slot] = free;
  }
}

export function integratePositions(): void {
  const velocity = movers.velocity;
  const shift = movers.shift;
  const substep = wide(substepTime());
  for (let slot = 1, count = movers.count; slot < count; slot++) shift[slot] += velocity[slot] * substep;
}
