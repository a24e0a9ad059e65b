/**
 * Restitution, once the substeps have stopped the approach. A contact begins a little above or below the surface, and
 * ends the step at yet another height, so the speeds are carried between those heights by energy. Reflecting the speed
 * alone was rejected: an elastic ball then gains or loses height on every bounce.
 */

import { terms } from "../collision/terms";
import { Rows, transposed } from "../math/rows";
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
import { List } from "../memory/table";
import { BOUNCE_STEPS, LOADED_BOUNCE_TIME, SLOWEST_BOUNCE } from "../state/constants";
import { IMPULSES_OFFSET } from "../state/contacts";
import { metres, world } from "../state/world";
import { at, ContactBlock, ContactPoint } from "./contact-block";
import { movers, offsetTo, VELOCITY } from "./movers";
import { substepTime } from "./softness";

@unmanaged
class Bounce {
  /** For each point, the square of the speed that it should leave the surface at. Zero where it does not bounce. */
  leaving1: Wide;
  leaving2: Wide;
  /** What gravity and forces add to the gap's speed in a substep. */
  gain: Wide;
  block: usize;
  points: i32;
  padding: u64;
}

const bounces = new List<Bounce>();

export function forgetBounces(): void {
  bounces.count = 0;
}

/** A stored velocity is the mean over the last substep, which is half a substep's gain behind the true one. @inline */
function leavingSquared(point: ContactPoint, meanSpeed: Wide, gain: Wide, slowest: Wide, restitution: Wide): Wide {
  const speed = meanSpeed + HALF * gain;
  const atSurface = atLeast(speed * speed - gain * wide(2 / substepTime()) * point.startGap, ZERO);
  return where(below(speed, -slowest), restitution * restitution * atSurface);
}

/** Call for a prepared block that has some restitution, before any velocity has changed. */
export function noteBounces(block: ContactBlock, rows: Rows, points: i32): void {
  const settings = world.settings;
  block.loadSides(offsetTo(movers.gain));
  const gain = block.speedAlong(block.normalX, block.normalY, ZERO, ZERO);
  world.contacts.items.transposeRows(rows, IMPULSES_OFFSET);
  const loaded = where(
    above(transposed.vector3, ZERO),
    wide(lengthOf(settings.gravityX, settings.gravityY) * LOADED_BOUNCE_TIME),
  );
  const falling = magnitude(gain) * wide(<f32>settings.substeps * BOUNCE_STEPS);
  const slowest = atLeast(atLeast(loaded, falling), wide(metres(SLOWEST_BOUNCE)));

  terms.items.transposeRows(rows);
  const restitution = transposed.vector3;
  block.loadSides(VELOCITY);
  block.measure(points);
  const leaving1 = leavingSquared(block.first, at.first, gain, slowest, restitution);
  const leaving2 = points === 2 ? leavingSquared(block.second, at.second, gain, slowest, restitution) : ZERO;
  if (!laneBits(either(above(leaving1, ZERO), above(leaving2, ZERO)))) return;

  const bounce = bounces.next();
  bounce.leaving1 = leaving1;
  bounce.leaving2 = leaving2;
  bounce.gain = gain;
  bounce.block = changetype<usize>(block);
  bounce.points = points;
}

/**
 * How much slower a point is than it should be. Only a contact that the solver had to push on has really been hit; any
 * other point is free to close its gap.
 */
function shortfall(block: ContactBlock, point: ContactPoint, speed: Wide, leaving: Wide, gain: Wide): Wide {
  const wanted = root(atLeast(leaving + gain * wide(2 / substepTime()) * point.gap, ZERO)) - HALF * gain;
  const hit = both(above(leaving, ZERO), above(block.totalImpulse, ZERO));
  return choose(hit, wanted - speed, atLeast(point.gap, ZERO) / wide(-substepTime()) - atLeast(speed, ZERO));
}

export function applyBounces(): void {
  for (let i = 0; i < bounces.count; i++) {
    const bounce = bounces[i];
    const block = changetype<ContactBlock>(bounce.block);
    block.loadSides(VELOCITY);
    block.measure(bounce.points);
    at.first = shortfall(block, block.first, at.first, bounce.leaving1, bounce.gain);
    at.second = bounce.points === 2 ? shortfall(block, block.second, at.second, bounce.leaving2, bounce.gain) : ZERO;
    block.solve(bounce.points, ZERO, ZERO, false);
    block.pushAt(bounce.points, at.first, at.second);
    block.storeSides(VELOCITY);
    block.totalImpulse += at.first + at.second;
  }
}
