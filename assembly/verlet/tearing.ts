/** Links that break, by being cut or overstretched. */

import { above, equal, firstLane, greatest, laneBits, unless, wide, ZERO } from "../math/wide";
import { NONE } from "../memory/table";
import { addEvent, EventKind } from "../state/events";
import { BlockLayout, SoftFlag } from "../state/soft";
import { metres, world } from "../state/world";
import { linkLengths } from "./distance-constraints";
import { clearLink, linkPointA, linkPointB } from "./link-lanes";
import { SoftView } from "./view";

/** What can tear bears this many times its own weight on Earth, for each unit by which `tearAt` passes 1. */
const STRENGTH: f32 = 2000;
const EARTH_GRAVITY: f32 = 9.8;

/** The most force that a coarse link or a long-range constraint bears, times h². Past it the links stretch, and tear. */
export function maxTension(soft: SoftView): f32 {
  const state = soft.state;
  if (!state.tearAt) return f32.MAX_VALUE;
  return (state.tearAt - 1) * STRENGTH * state.mass * metres(EARTH_GRAVITY) * soft.substepTime * soft.substepTime;
}

/** The derived constraints go with it, until they are rebuilt. An outline that is opened loses its pressure. */
export function breakLink(soft: SoftView, lane: i32): void {
  const state = soft.state;
  const pointsApart = abs(linkPointA(soft, lane) - linkPointB(soft, lane));
  if (pointsApart === 1 || pointsApart === state.pointCount - 1) state.pressure = 0;
  world.softLinks.markEdited(state.firstBlock + (lane >> 2));
  clearLink(soft, lane);
  soft.layout[lane >> 2] = BlockLayout.Scattered;
  state.coarseBlocks = state.longRangeCount = 0;
  state.flags |= SoftFlag.NeedsRebuild;
}

function tearLink(soft: SoftView, lane: i32): void {
  addEvent(world.events, EventKind.Tear, soft.row, linkPointA(soft, lane), linkPointB(soft, lane));
  breakLink(soft, lane);
}

/**
 * Until the step's last substep only the worst link tears, which most often relieves the rest. Tearing all at once would
 * turn a rope that is pulled too hard into confetti.
 */
export function tearLinks(soft: SoftView, isLastSubstep: bool): void {
  let worstLane = NONE;
  let worst = soft.state.tearAt;
  for (let index = 0, end = soft.state.linkBlocks; index < end; index++) {
    const rest = soft.block[index].restLength;
    const stretch = unless(equal(rest, ZERO), linkLengths(soft, index) / rest);
    let over = laneBits(above(stretch, wide(worst)));
    if (!over) continue;
    if (isLastSubstep) {
      for (; over; over &= over - 1) tearLink(soft, index * 4 + ctz(over));
    } else {
      worst = firstLane(greatest(stretch));
      worstLane = index * 4 + ctz(laneBits(equal(stretch, wide(worst))));
    }
  }
  if (worstLane !== NONE) tearLink(soft, worstLane);
}
