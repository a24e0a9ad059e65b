/**
 * Restitution, once the substeps have stopped the approach. A contact begins a little above or below the surface, and
 * ends the step at yet another height, so the speeds are carried between those heights by energy: v² − 2 × acceleration
 * × gap is constant in flight. Reflecting the speed alone was rejected: an elastic ball then gains or loses height on
 * every bounce.
 */

import { ContactParameters } from "../collision/contact-parameters";
import { Rows } from "../math/rows";
import { lengthOf } from "../math/vector";
import {
  above,
  atLeast,
  below,
  both,
  choose,
  either,
  HALF,
  laneBits,
  magnitude,
  root,
  Wide,
  where,
  wide,
  ZERO,
} from "../math/wide";
import { Column } from "../memory/column";
import { List } from "../memory/table";
import { BOUNCE_STEPS, LOADED_BOUNCE_TIME, SLOWEST_BOUNCE } from "../state/constants";
import { metres, substepTime, world } from "../state/world";
import { ContactBlock, ContactPass, ContactPoint, impulseChange, normalSpeed } from "./contact-block";
import { SolverBodies, VELOCITY } from "./solver-bodies";

/** A block of contacts of which some bounce. */
@unmanaged
export class Bounce {
  /** For each point, the square of the speed that it should leave the surface at. Zero where it does not bounce. */
  leavingSquared1: Wide;
  leavingSquared2: Wide;
  /** What gravity and forces add to the normal speed in a substep. */
  gain: Wide;
  block: usize;
  points: i32;
  padding: u64;
}

/** A stored velocity is the mean over the last substep, which is half a substep's gain behind the true one. @inline */
function leavingSquared(point: ContactPoint, meanSpeed: Wide, gain: Wide, threshold: Wide, restitution: Wide): Wide {
  const speed = meanSpeed + HALF * gain;
  const atSurface = atLeast(speed * speed - gain * wide(2 / substepTime()) * point.startGap, ZERO);
  return where(below(speed, -threshold), restitution * restitution * atSurface);
}

/** Call for a prepared block that has some restitution, before any velocity has changed. */
export function noteBounces(
  block: ContactBlock,
  rows: Rows,
  points: i32,
  parameters: Column<ContactParameters>,
  bodies: SolverBodies,
  bounces: List<Bounce>,
): void {
  const settings = world.settings;
  block.loadBodies(bodies.offsetTo(bodies.gain));
  const gain = block.relativeSpeed(block.normalX, block.normalY, ZERO, ZERO);
  const wasLoaded = above(world.contacts.items.gather(rows).totalImpulse, ZERO);
  const loaded = where(wasLoaded, wide(lengthOf(settings.gravityX, settings.gravityY) * LOADED_BOUNCE_TIME));
  const falling = magnitude(gain) * wide(<f32>settings.substeps * BOUNCE_STEPS);
  const threshold = atLeast(atLeast(loaded, falling), wide(metres(SLOWEST_BOUNCE)));
  const { restitution } = parameters.gather(rows);

  block.loadBodies(VELOCITY);
  block.measureNormalSpeeds(points);
  const first = leavingSquared(block.first, normalSpeed.first, gain, threshold, restitution);
  const second = points === 2 ? leavingSquared(block.second, normalSpeed.second, gain, threshold, restitution) : ZERO;
  if (!laneBits(either(above(first, ZERO), above(second, ZERO)))) return;
  const bounce = bounces.next();
  bounce.leavingSquared1 = first;
  bounce.leavingSquared2 = second;
  bounce.gain = gain;
  bounce.block = changetype<usize>(block);
  bounce.points = points;
}

/**
 * How much slower a point is than it should be. Only a contact that the solver had to push on has really been hit; any
 * other point is free to close its gap.
 */
function speedError(block: ContactBlock, point: ContactPoint, speed: Wide, leavingSquared: Wide, gain: Wide): Wide {
  const target = root(atLeast(leavingSquared + gain * wide(2 / substepTime()) * point.gap, ZERO)) - HALF * gain;
  const wasHit = both(above(leavingSquared, ZERO), above(block.totalImpulse, ZERO));
  return choose(wasHit, target - speed, atLeast(point.gap, ZERO) / wide(-substepTime()) - atLeast(speed, ZERO));
}

export function applyRestitution(bounces: List<Bounce>, pass: ContactPass): void {
  for (let i = 0; i < bounces.count; i++) {
    const bounce = bounces[i];
    const points = bounce.points;
    const block = changetype<ContactBlock>(bounce.block);
    block.loadBodies(VELOCITY);
    block.measureNormalSpeeds(points);
    const error1 = speedError(block, block.first, normalSpeed.first, bounce.leavingSquared1, bounce.gain);
    const error2 =
      points === 2 ? speedError(block, block.second, normalSpeed.second, bounce.leavingSquared2, bounce.gain) : ZERO;
    block.solvePoints(points, error1, error2, ZERO, ZERO, pass, false);
    block.applyNormalImpulses(points, impulseChange.first, impulseChange.second);
    block.storeBodies(VELOCITY);
    block.totalImpulse += impulseChange.first + impulseChange.second;
  }
}
