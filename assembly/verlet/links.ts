/** Links and cords, four at a time. Points stay as x, y pairs, two to a vector, so that nothing has to be transposed. */
import { Quad } from "../math/rows";
import { Point } from "../math/vector";
import {
  above,
  atLeast,
  between,
  equal,
  firstLane,
  greatest,
  laneBits,
  ONE,
  root,
  unless,
  Wide,
  where,
  wide,
  ZERO,
} from "../math/wide";
import { Column } from "../memory/column";
import { NONE } from "../memory/table";
import { addEvent, EventKind } from "../state/events";
import { BlockLayout, FourPairs, LinkBlock, SoftFlag } from "../state/soft";
import { world } from "../state/world";
import { aparts, blocks, Link, notes, positions, shifts, soft, softRow } from "./current";

/** Keeps a link of no length from dividing by zero. */
const LEAST_SQUARE: f32 = 1e-24;
/** A link that is pushed end on steps aside by this share of the push. A perfectly straight rope would stand as a column. */
const BUCKLING: f32 = 0.01;

export enum LinkPass {
  Buckling,
  /** They only pull. */
  Cords,
  /** Only the links that are rigid. */
  Rigid,
}

/** The ends of the last block that was measured, and the way from the first to the second. @registers */
namespace ends {
  export let lowA: Wide;
  export let highA: Wide;
  export let lowB: Wide;
  export let highB: Wide;
  export let low: Wide;
  export let high: Wide;
}

/** The addresses of the last block's points. @registers */
namespace at {
  export let a0: usize;
  export let a1: usize;
  export let a2: usize;
  export let a3: usize;
  export let b0: usize;
  export let b1: usize;
  export let b2: usize;
  export let b3: usize;
}

/** @inline */
function loadTwo(first: usize, second: usize): Wide {
  return v128.load64_lane(second, v128.load64_zero(first), 1);
}

/** @inline */
function storeTwo(first: usize, second: usize, pairs: Wide): void {
  v128.store64_lane(first, pairs, 0);
  v128.store64_lane(second, pairs, 1);
}

/** @inline */
function loadEnds(points: Column<Point>, a: Quad, b: Quad): void {
  at.a0 = points.addressOf(a.lane0);
  at.a1 = points.addressOf(a.lane1);
  at.a2 = points.addressOf(a.lane2);
  at.a3 = points.addressOf(a.lane3);
  at.b0 = points.addressOf(b.lane0);
  at.b1 = points.addressOf(b.lane1);
  at.b2 = points.addressOf(b.lane2);
  at.b3 = points.addressOf(b.lane3);
  ends.lowA = loadTwo(at.a0, at.a1);
  ends.highA = loadTwo(at.a2, at.a3);
  ends.lowB = loadTwo(at.b0, at.b1);
  ends.highB = loadTwo(at.b2, at.b3);
}

/** The lengths of the four links in `ends`. @inline */
function lengthsOf(apart: FourPairs): Wide {
  ends.low = ends.lowB - ends.lowA;
  ends.high = ends.highB - ends.highA;
  ends.low += apart.low;
  ends.high += apart.high;
  const low = ends.low * ends.low;
  const high = ends.high * ends.high;
  return root(v128.shuffle<f32>(low, high, 0, 2, 4, 6) + v128.shuffle<f32>(low, high, 1, 3, 5, 7) + wide(LEAST_SQUARE));
}

/** The first two lanes, each twice, to scale two pairs. @inline */
function lowTwice(value: Wide): Wide {
  return v128.shuffle<f32>(value, value, 0, 0, 1, 1);
}

/** @inline */
function highTwice(value: Wide): Wide {
  return v128.shuffle<f32>(value, value, 2, 2, 3, 3);
}

/** @inline */
function quarterTurned(pairs: Wide): Wide {
  return v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2) * f32x4(-1, 1, -1, 1);
}

/** @inline */
function layouts(): Column<BlockLayout> {
  return changetype<Column<BlockLayout>>(world.softLinks.layout.addressOf(soft.firstBlock));
}

/** Whether these lanes are a point plus these numbers. @inline */
function follows(lanes: v128, first: i32, numbers: v128): bool {
  return !v128.any_true(v128.xor(i32x4.sub(lanes, numbers), i32x4.splat(first)));
}

function layoutOf(block: LinkBlock): BlockLayout {
  const a = block.a.lane0;
  if (follows(block.lanesA, a, i32x4(0, 1, 2, 3)) && follows(block.lanesB, block.b.lane0, i32x4(0, 1, 2, 3)))
    return BlockLayout.Rungs;
  const isDashed = follows(block.lanesA, a, i32x4(0, 2, 4, 6)) && follows(block.lanesB, a, i32x4(1, 3, 5, 7));
  return isDashed ? BlockLayout.Dashes : BlockLayout.Scattered;
}

/** Call once the current soft body's rows are open for editing, after any change to its links. */
export function noteLayouts(): void {
  for (let index = 0; index < soft.linkBlocks; index++) layouts()[index] = layoutOf(blocks[index]);
}

/** Once a step, since positions change only between steps. */
export function prepareLinks(): void {
  for (let index = 0; index < soft.linkBlocks + soft.cordBlocks; index++) {
    loadEnds(positions, blocks[index].a, blocks[index].b);
    aparts[index].low = ends.lowB - ends.lowA;
    aparts[index].high = ends.highB - ends.highA;
  }
}

/** Moves the ends of each link along it, by their shares of its strain. @inline */
function moveEnds(block: LinkBlock, strain: Wide): void {
  const pullA = strain * block.shareA;
  const pullB = strain * block.shareB;
  ends.lowA += ends.low * lowTwice(pullA);
  ends.highA += ends.high * highTwice(pullA);
  ends.lowB -= ends.low * lowTwice(pullB);
  ends.highB -= ends.high * highTwice(pullB);
}

/** @inline */
function storeEnds(): void {
  storeTwo(at.a0, at.a1, ends.lowA);
  storeTwo(at.a2, at.a3, ends.highA);
  storeTwo(at.b0, at.b1, ends.lowB);
  storeTwo(at.b2, at.b3, ends.highB);
}

/** @inline */
function relaxEnds(block: LinkBlock, apart: FourPairs): void {
  moveEnds(block, ONE - block.rest / lengthsOf(apart));
}

/** In a regular mesh most blocks have their points side by side, and can load them whole. */
function relaxPlainLinks(): void {
  const points = shifts;
  const blockRows = blocks;
  const apartRows = aparts;
  const layoutRows = layouts();
  for (let index = 0, end = soft.linkBlocks; index < end; index++) {
    const block = blockRows[index];
    const apart = apartRows[index];
    const a = block.a.lane0;
    const b = block.b.lane0;
    const layout = layoutRows[index];
    if (layout === BlockLayout.Rungs) {
      ends.lowA = points.wideAt(a);
      ends.highA = points.wideAt(a + 2);
      ends.lowB = points.wideAt(b);
      ends.highB = points.wideAt(b + 2);
      relaxEnds(block, apart);
      points.setWide(a, ends.lowA);
      points.setWide(a + 2, ends.highA);
      points.setWide(b, ends.lowB);
      points.setWide(b + 2, ends.highB);
    } else if (layout === BlockLayout.Dashes) {
      const run = points.addressOf(a);
      ends.lowA = v128.shuffle<f64>(v128.load(run), v128.load(run, 16), 0, 2);
      ends.lowB = v128.shuffle<f64>(v128.load(run), v128.load(run, 16), 1, 3);
      ends.highA = v128.shuffle<f64>(v128.load(run, 32), v128.load(run, 48), 0, 2);
      ends.highB = v128.shuffle<f64>(v128.load(run, 32), v128.load(run, 48), 1, 3);
      relaxEnds(block, apart);
      v128.store(run, v128.shuffle<f64>(ends.lowA, ends.lowB, 0, 2));
      v128.store(run, v128.shuffle<f64>(ends.lowA, ends.lowB, 1, 3), 16);
      v128.store(run, v128.shuffle<f64>(ends.highA, ends.highB, 0, 2), 32);
      v128.store(run, v128.shuffle<f64>(ends.highA, ends.highB, 1, 3), 48);
    } else {
      loadEnds(points, block.a, block.b);
      relaxEnds(block, apart);
      storeEnds();
    }
  }
}

function relax(first: i32, end: i32, pass: LinkPass, paidOut: f32): void {
  const points = shifts;
  // A rope of one link has no joint to fold at.
  const onlyPulls = soft.linkCount === 1 && soft.has(SoftFlag.Rope);
  for (let index = first; index < end; index++) {
    const block = blocks[index];
    loadEnds(points, block.a, block.b);
    const length = lengthsOf(aparts[index]);
    let error = length - block.rest * wide(paidOut);
    if (pass === LinkPass.Cords) {
      error = between(error, ZERO, notes[index].strength);
    } else if (pass === LinkPass.Rigid) {
      error = where(equal(notes[index].stiffness, ONE), error);
    } else {
      const aside = where(above(ZERO, error), wide(BUCKLING));
      ends.low += quarterTurned(ends.low) * lowTwice(aside);
      ends.high += quarterTurned(ends.high) * highTwice(aside);
    }
    moveEnds(block, (onlyPulls ? atLeast(error, ZERO) : error) / length);
    storeEnds();
  }
}

export function relaxLinks(paidOut: f32): void {
  relax(soft.linkBlocks, soft.linkBlocks + soft.cordBlocks, LinkPass.Cords, paidOut);
  const buckles = soft.has(SoftFlag.Rope) || (soft.has(SoftFlag.Cloth) && soft.has(SoftFlag.Touching));
  if (buckles) relax(0, soft.linkBlocks, LinkPass.Buckling, paidOut);
  else relaxPlainLinks();
}

export function relaxRigidLinks(paidOut: f32): void {
  relax(0, soft.linkBlocks, LinkPass.Rigid, paidOut);
}

/** The cords and spans go with it, until the next plan. An outline that is opened loses its pressure. */
export function breakLink(lane: i32): void {
  const link = Link.at(lane);
  const apart = abs(link.a - link.b);
  if (apart === 1 || apart === soft.pointCount - 1) soft.pressure = 0;
  world.softLinks.touch(soft.firstBlock + (lane >> 2));
  link.join(NONE, soft.pointCount, soft.pointCount, 0, 0);
  layouts()[lane >> 2] = BlockLayout.Scattered;
  soft.cordBlocks = soft.spanCount = 0;
  soft.flags |= SoftFlag.Stale;
}

function tear(lane: i32): void {
  addEvent(world.events, EventKind.Tear, softRow, Link.at(lane).a, Link.at(lane).b);
  breakLink(lane);
}

/**
 * Until the step's last substep only the worst link tears, which most often relieves the rest. Tearing all at once would
 * turn a rope that is pulled too hard into confetti.
 */
export function tearLinks(isLast: bool): void {
  let worstLane = NONE;
  let worst = soft.tearAt;
  for (let index = 0; index < soft.linkBlocks; index++) {
    const rest = blocks[index].rest;
    loadEnds(shifts, blocks[index].a, blocks[index].b);
    const stretch = unless(equal(rest, ZERO), lengthsOf(aparts[index]) / rest);
    let over = laneBits(above(stretch, wide(worst)));
    if (!over) continue;
    if (isLast) {
      for (; over; over &= over - 1) tear(index * 4 + ctz(over));
    } else {
      worst = firstLane(greatest(stretch));
      worstLane = index * 4 + ctz(laneBits(equal(stretch, wide(worst))));
    }
  }
  if (worstLane !== NONE) tear(worstLane);
}
