/** Takes the awake bodies into the solver, and moves them through its substeps. One body is one vector here. */
import { movers } from "../constraints/movers";
import { substepTime } from "../constraints/softness";
import { rowOf } from "../math/rows";
import { dot, smaller } from "../math/vector";
import { above, between, both, laneBits, Mask, ONE, Wide, where, wide, ZERO } from "../math/wide";
import { BodyFlag } from "../state/bodies";
import { world } from "../state/world";
import { steerVelocity } from "./arcade";
import { forgetGuided, isGuided, noteGuided } from "./guided";

/** No force may add more speed than this in a substep. It is far past any top speed, and keeps squares finite. */
const LARGEST_GAIN: f32 = 1e12;

/** The constants of one step. They are in memory, or V8 would work them out again for each body. */
@unmanaged
class Integration {
  gravity: Wide;
  substep: Wide;
  largestGain: Wide;
  motionLanes: Mask;
  one: Wide;
  maxSpeed: f32;
  dt: f32;
}

const each = changetype<Integration>(memory.data(offsetof<Integration>(), 16));

/** Returns the velocity that the solver starts it with. */
function loadSpecial(body: i32): Wide {
  if (isGuided(body)) noteGuided(body);
  else steerVelocity(body);
  return world.bodies.has(body, BodyFlag.Character) ? ZERO : rowOf(world.bodies.velocity[body]);
}

/** @inline */
function loadMover(slot: i32, body: i32): void {
  const bodies = world.bodies;
  const inverseMass = both(each.motionLanes, rowOf(bodies.inverseMass[body]));
  const free = above(inverseMass, ZERO);
  const tuning = rowOf(bodies.tuning[body]);
  const pull = each.gravity * v128.shuffle<f32>(tuning, tuning, 0, 0, 0, 0) + rowOf(bodies.force[body]) * inverseMass;
  const damping = where(free, v128.shuffle<f32>(tuning, tuning, 1, 1, 2, 2) * each.substep);
  movers.gain[slot] = where(free, between(pull * each.substep, ZERO - each.largestGain, each.largestGain));
  movers.retention[slot] = each.one / (each.one + damping);
  movers.inverseMass[slot] = inverseMass;
  movers.center[slot] = bodies.frame[body].outer(rowOf(bodies.bulk[body]));
  movers.shift[slot] = ZERO;

  // Whatever is guided has no inverse mass. The test lets a few more through, such as bodies that are locked.
  const velocity = bodies.velocity[body];
  const pace = bodies.pace[body];
  const top = smaller(pace.maxSpeed, each.maxSpeed);
  const isFast =
    dot(velocity.x, velocity.y, velocity.x, velocity.y) > top * top || abs(velocity.spin) * each.dt > pace.maxTurn;
  let start = rowOf(velocity);
  if (isFast || !laneBits(free) || pace.snapAngle > 0) start = loadSpecial(body);
  start = both(each.motionLanes, start);
  movers.velocity[slot] = start;
  movers.unpushed[slot] = start;
}

export function loadMovers(): void {
  const awake = world.awake.items;
  each.gravity = f32x4(world.settings.gravityX, world.settings.gravityY, 0, 0);
  each.substep = wide(substepTime());
  each.largestGain = wide(LARGEST_GAIN);
  each.motionLanes = i32x4(-1, -1, -1, 0);
  each.one = ONE;
  each.maxSpeed = world.settings.maxSpeed;
  each.dt = world.settings.dt;
  forgetGuided();
  movers.reset(world.awake.count + 1);
  for (let column = 0; column < movers.columnCount; column++) v128.store(movers.cell(column, 0), ZERO);
  for (let slot = 1, count = movers.count; slot < count; slot++) loadMover(slot, awake[slot - 1]);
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
  const substep = each.substep;
  for (let slot = 1, count = movers.count; slot < count; slot++) shift[slot] += velocity[slot] * substep;
}
