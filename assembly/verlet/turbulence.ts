/** Gusts of wind: two travelling waves on each axis. They are smooth in place and time, and depend on nothing else. */

import { rotations, rotationsOf, TURN } from "../math/trig";
import { HALF, Wide, wide } from "../math/wide";
import { metres, world } from "../state/world";
import { swappedPairs } from "./pairs";

/** Cycles a second, for the x and the y of two points. */
const SLOW_GUSTS: Wide = f32x4(0.53, 0.71, 0.53, 0.71);
const QUICK_GUSTS: Wide = f32x4(1.37, 1.93, 1.37, 1.93);
/** Cycles a metre, along the axis and across it. */
const GUSTS_ALONG: f32 = 0.23;
const GUSTS_ACROSS: f32 = 0.37;
/** Each wave makes whole cycles in this many seconds, so the clock can start again. */
const GUST_PERIOD: f64 = 100;

function wave(cycles: Wide): Wide {
  rotationsOf((cycles - f32x4.nearest(cycles)) * wide(TURN));
  return rotations.sin;
}

/** The world's time, within that period. */
export function gustTime(): f32 {
  const periods = (world.settings.stepCount * world.settings.dt) / GUST_PERIOD;
  return <f32>((periods - floor(periods)) * GUST_PERIOD);
}

/** For two points: from −1 to 1 on each axis. */
export function gustsAt(positions: Wide, time: Wide): Wide {
  const along = positions * wide(GUSTS_ALONG / metres(1));
  const across = swappedPairs(positions) * wide(GUSTS_ACROSS / metres(1));
  return HALF * (wave(time * SLOW_GUSTS - along - across) + wave(time * QUICK_GUSTS - along + across + across));
}
