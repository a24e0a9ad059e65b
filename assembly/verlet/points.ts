/** Verlet integration, two points to a vector. */
import { Bounds, widened } from "../math/bounds";
import { rotations, rotationsOf, TURN } from "../math/trig";
import { cross, dot, lengthOf } from "../math/vector";
import {
  above,
  atLeast,
  atMost,
  between,
  firstLane,
  greatest,
  HALF,
  magnitude,
  ONE,
  root,
  Wide,
  where,
  wide,
  ZERO,
} from "../math/wide";
import { NONE } from "../memory/table";
import { FARTHEST } from "../state/constants";
import { Hold } from "../state/soft";
import { metres, world } from "../state/world";
import {
  befores,
  knots,
  mobilities,
  nudge,
  own,
  pairOf,
  positions,
  setPair,
  shifts,
  soft,
  softSubstep,
  xFrom,
  yFrom,
} from "./current";
import { STIFFNESS_TIME } from "./plan";

/** Moves under this are dropped, before they decay into the denormal numbers that are slow to work with. */
const LEAST_MOVE: f32 = 1e-18;
/** Turbulence is two waves on each axis. These are their cycles a second, and their cycles a metre along x and y. */
const SLOW_GUSTS: Wide = f32x4(0.53, 0.71, 0.53, 0.71);
const QUICK_GUSTS: Wide = f32x4(1.37, 1.93, 1.37, 1.93);
const GUSTS_ALONG: f32 = 0.23;
const GUSTS_ACROSS: f32 = 0.37;
/** Each of those makes whole cycles in this many seconds, so the clock can start again. */
const GUST_PERIOD: f64 = 100;

/** @inline */
function swapped(pairs: Wide): Wide {
  return v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2);
}

/** The squared length of each pair, in both of its lanes. @inline */
function squares(pairs: Wide): Wide {
  return pairs * pairs + swapped(pairs * pairs);
}

/** @inline */
export function noLongerThan(pairs: Wide, longest: Wide): Wide {
  return where(above(magnitude(pairs), wide(LEAST_MOVE)), pairs * atMost(ONE, longest / root(squares(pairs))));
}

function wave(cycles: Wide): Wide {
  rotationsOf((cycles - f32x4.nearest(cycles)) * wide(TURN));
  return rotations.sin;
}

/** From −1 to 1 on each axis. It is smooth in place and time, and depends on nothing else. */
function gustsAt(places: Wide, time: Wide): Wide {
  const along = places * wide(GUSTS_ALONG / metres(1));
  const across = swapped(places) * wide(GUSTS_ACROSS / metres(1));
  return HALF * (wave(time * SLOW_GUSTS - along - across) + wave(time * QUICK_GUSTS - along + across + across));
}

/** Sums what accelerates each point in this step, and uses up the forces. */
export function gatherForces(): void {
  const settings = world.settings;
  const gains = own(world.softPoints.gain);
  const forces = own(world.softPoints.force);
  const previous = own(world.softPoints.previous);
  const pullX = settings.gravityX + soft.windX;
  const pullY = settings.gravityY + soft.windY;
  const gust = soft.turbulence * lengthOf(soft.windX, soft.windY);
  const cycles = (settings.stepCount * settings.dt) / GUST_PERIOD;
  const time = wide(<f32>((cycles - floor(cycles)) * GUST_PERIOD));
  const squaredSubstep = wide(softSubstep() * softSubstep());
  const largest = wide(settings.maxSpeed * softSubstep());
  for (let point = 0, end = soft.pointRoom; point < end; point += 2) {
    const mobility = mobilities.wideAt(point);
    let pull = f32x4(pullX, pullY, pullX, pullY) + forces.wideAt(point) * mobility;
    if (gust > 0) pull += gustsAt(positions.wideAt(point), time) * wide(gust);
    gains.setWide(point, where(above(mobility, ZERO), between(pull * squaredSubstep, -largest, largest)));
    forces.setWide(point, ZERO);
    previous.setWide(point, positions.wideAt(point));
  }
  // A pin that was moved has its new position already, and a shift that leads back to the old one.
  for (let point = soft.firstHeld; point !== NONE; point = knots[point].nextHeld) {
    if (knots[point].hold === Hold.Pinned) nudge(previous[point], shifts[point].x, shifts[point].y);
  }
}

/** Each point repeats its last move, damped, and adds its gain. A pin goes its share of the way that it has left. */
export function advancePoints(substepsLeft: i32): void {
  const now = shifts;
  const then = befores;
  const gains = own(world.softPoints.gain);
  const retention = wide(1 / (1 + soft.damping * softSubstep()));
  for (let point = 0, end = soft.pointRoom; point < end; point += 2) {
    const shift = now.wideAt(point);
    now.setWide(point, shift + ((shift - then.wideAt(point)) * retention + gains.wideAt(point)));
    then.setWide(point, shift);
  }
  const remaining = wide(<f32>(substepsLeft - 1) / <f32>substepsLeft);
  for (let point = soft.firstHeld; point !== NONE; point = knots[point].nextHeld) {
    if (knots[point].hold === Hold.Pinned) setPair(now[point], pairOf(then[point]) * remaining);
  }
}

/** Of the positions, with the radius. */
export function boundsOfPoints(): Bounds {
  const places = positions;
  let low = v128.load64_splat(places.addressOf(soft.pointCount - 1));
  let high = low;
  for (let point = 0, last = soft.pointCount - 1; point < last; point += 2) {
    low = atMost(low, places.wideAt(point));
    high = atLeast(high, places.wideAt(point));
  }
  const firsts = v128.shuffle<f64>(low, high, 0, 2);
  const seconds = v128.shuffle<f64>(low, high, 1, 3);
  return widened(v128.shuffle<f64>(atMost(firsts, seconds), atLeast(firsts, seconds), 0, 3), soft.radius);
}

/** Adds the shifts to the positions, and returns the farthest that a point has gone in this step. */
export function finishPoints(): f32 {
  const places = positions;
  const now = shifts;
  const then = befores;
  const previous = own(world.softPoints.previous);
  const fastest = wide(world.settings.maxSpeed * softSubstep());
  let farthest = ZERO;
  for (let point = 0, end = soft.pointRoom; point < end; point += 2) {
    const start = places.wideAt(point);
    const raw = now.wideAt(point);
    const shift = where(
      above(magnitude(raw), wide(LEAST_MOVE)),
      between(raw, -wide(FARTHEST) - start, wide(FARTHEST) - start),
    );
    const place = start + shift;
    const remainder = shift - (place - start);
    places.setWide(point, place);
    now.setWide(point, remainder);
    then.setWide(
      point,
      remainder - noLongerThan(between(raw - then.wideAt(point), -wide(FARTHEST), wide(FARTHEST)), fastest),
    );
    farthest = atLeast(farthest, squares(place - previous.wideAt(point)));
  }
  return sqrt<f32>(firstLane(greatest(farthest)));
}

/** For sleep. It will be drawn where it lies. */
export function stopPoints(): void {
  const previous = own(world.softPoints.previous);
  for (let point = 0; point < soft.pointRoom; point += 2) {
    befores.setWide(point, shifts.wideAt(point));
    previous.setWide(point, positions.wideAt(point));
  }
}

/** Signed by the winding. */
export function enclosedArea(): f32 {
  let twice: f64 = 0;
  for (let point = 0, last = soft.pointCount - 1; point < soft.pointCount; last = point++) {
    twice += cross<f64>(xFrom(0, last), yFrom(0, last), xFrom(0, point), yFrom(0, point));
  }
  return <f32>(twice / 2);
}

/**
 * The area grows, as a point moves, by half the chord between its neighbours, turned a quarter. Returns how much it grows
 * for a unit of push, and moves the points by `push` such units.
 */
function inflate(push: f64): f64 {
  const count = soft.pointCount;
  const firstX = xFrom(0, 0);
  const firstY = yFrom(0, 0);
  let lastX = xFrom(0, count - 1);
  let lastY = yFrom(0, count - 1);
  let growth: f64 = 0;
  for (let point = 0; point < count; point++) {
    const outX: f64 = ((point + 1 < count ? yFrom(0, point + 1) : firstY) - lastY) / 2;
    const outY: f64 = (lastX - (point + 1 < count ? xFrom(0, point + 1) : firstX)) / 2;
    const mobility: f64 = mobilities[point].x;
    lastX = xFrom(0, point);
    lastY = yFrom(0, point);
    growth += mobility * dot(outX, outY, outX, outY);
    nudge(shifts[point], <f32>(push * mobility * outX), <f32>(push * mobility * outY));
  }
  return growth;
}

/** The area is a spring, which at a pressure of 1 is as firm as a link of stiffness 0.5. */
export function keepArea(): void {
  const moves = STIFFNESS_TIME / softSubstep();
  const growth = inflate(0) * (1 + (moves * moves) / soft.pressure);
  if (growth > 0) inflate((soft.restArea - enclosedArea()) / growth);
}
