/**
 * Works out, whenever a hold or a link has changed, how a soft body is to be solved.
 *
 * One pass over the links carries a pull only a link or two, so on their own they stretch with the square of a rope's
 * length, and with its load. Two kinds of limit carry it farther. Neither acts until the links between its ends are
 * overstretched, so a rope still goes slack and still drapes.
 *
 * - A strand is a run of links with no branch, hold or weight in it. Cords tie its two ends together, then the ends of
 *   each half, and so on (after Müller's "Hierarchical Position Based Dynamics").
 * - Spans tie each load to the holds next to it, and act on the rigid body itself.
 */
import { larger } from "../math/vector";
import { List, NONE } from "../memory/table";
import { FARTHEST } from "../state/constants";
import { Hold, SoftFlag, Span } from "../state/soft";
import { metres } from "../state/world";
import { knots, Link, mobilities, soft, softSubstep, spanAt } from "./current";
import { noteLayouts } from "./links";
import { colourLinks, dealLinks, editBlocks, forgetLoad, looseLinks } from "./storage";

/** A link's stiffness is the share of its error that it would take up in one move of this many seconds. */
export const STIFFNESS_TIME: f32 = 1.0 / 120;
/** A point that outweighs a neighbour by this much is a load, and ends a strand. */
const LOAD_RATIO: f32 = 4;
/** What can tear bears this many times its own weight on Earth, for each unit by which `tearAt` passes 1. */
const STRENGTH: f32 = 2000;
const EARTH_GRAVITY: f32 = 9.8;

/** A point of the graph of whole links. An arm is a link seen from one end: twice its lane, plus 1 from its second. */
@unmanaged
class Junction {
  firstArm: i32;
  degree: i32;
  isLoad: i32;
  isWalked: i32;
  /** The nearest held point, and how far it is along the links. */
  source: i32;
  distance: f32;
  /** The latest of the spans that were filed under this point. */
  lastSpan: i32;
}

@unmanaged
class DraftSpan extends Span {
  earlier: i32;
}

const junctions = new List<Junction>();
const nextArm = new List<i32>();
const spans = new List<DraftSpan>();
/** The points of one strand, or a queue of them, and how far along the strand each is. */
const walk = new List<i32>();
const distances = new List<f64>();

/** @inline */
function pulls(link: Link): bool {
  return link.number !== NONE && link.stiffness > 0;
}

function farEndOf(arm: i32): i32 {
  return arm & 1 ? Link.at(arm >> 1).a : Link.at(arm >> 1).b;
}

/** The longest that a link gets. One that is elastic and can tear is left to do so. */
function reachOf(link: Link): f32 {
  return link.stiffness < 1 && soft.tearAt > 0 ? FARTHEST : min(link.rest / link.stiffness, FARTHEST);
}

/** @inline */
function isHeld(point: i32): bool {
  return knots[point].hold === Hold.Pinned || knots[point].hold === Hold.Attached;
}

/** The most force that a cord or a span bears, times the square of the substep. */
export function strongestPull(): f32 {
  if (!soft.tearAt) return f32.MAX_VALUE;
  return (soft.tearAt - 1) * STRENGTH * soft.mass * metres(EARTH_GRAVITY) * softSubstep() * softSubstep();
}

export function listHolds(): void {
  soft.firstHeld = NONE;
  soft.flags &= ~SoftFlag.Attached;
  for (let point = soft.pointCount - 1; point >= 0; point--) {
    const knot = knots[point];
    mobilities[point].x = mobilities[point].y = knot.hold === Hold.Pinned ? 0 : 1 / knot.mass;
    if (knot.hold === Hold.Free) continue;
    knot.nextHeld = soft.firstHeld;
    soft.firstHeld = point;
    if (knot.hold !== Hold.Attached) continue;
    soft.flags |= SoftFlag.Attached;
    forgetLoad(knot.body);
  }
}

function addArm(point: i32, arm: i32, other: i32): void {
  const junction = junctions[point];
  nextArm[arm] = junction.firstArm;
  junction.firstArm = arm;
  junction.degree++;
  if (knots[point].mass > knots[other].mass * LOAD_RATIO) junction.isLoad = 1;
}

function buildGraph(): void {
  junctions.count = 0;
  junctions.extend(soft.pointCount);
  nextArm.reset(soft.linkBlocks * 8);
  for (let point = 0; point < soft.pointCount; point++) {
    const junction = junctions[point];
    junction.firstArm = junction.source = junction.lastSpan = NONE;
    junction.isLoad = i32(isHeld(point));
  }
  for (let lane = 0; lane < soft.linkBlocks * 4; lane++) {
    const link = Link.at(lane);
    if (!pulls(link)) continue;
    addArm(link.a, lane * 2, link.b);
    addArm(link.b, lane * 2 + 1, link.a);
  }
}

/**
 * Compliance as in XPBD (Macklin, Müller and Chentanez). The next link along undoes some of each link's work, which acts as
 * a compliance of its own, of half the mobility of the point that they share. That much is left out, so that the sum is the
 * same at any substep.
 */
function shareOut(link: Link): void {
  const mobilityA = mobilities[link.a].x;
  const mobilityB = mobilities[link.b].x;
  const moves = STIFFNESS_TIME / softSubstep();
  const wanted: f32 = (1 / knots[link.a].mass + 1 / knots[link.b].mass) * (1 / link.stiffness - 1) * moves * moves;
  const shared = (junctions[link.a].degree > 1 ? mobilityA : 0) + (junctions[link.b].degree > 1 ? mobilityB : 0);
  const total = mobilityA + mobilityB + larger(wanted - shared / 2, 0);
  if (total > 0) link.setShares(mobilityA / total, mobilityB / total, 0);
  else link.setShares(0, 0, 0);
}

function addSpan(from: i32, to: i32, next: i32, length: f32): void {
  const span = spans.next();
  span.from = from;
  span.to = to;
  span.next = next;
  span.length = length;
  span.earlier = junctions[from].lastSpan;
  junctions[from].lastSpan = spans.count - 1;
}

/** @inline */
function endsStrand(point: i32): bool {
  return junctions[point].degree !== 2 || junctions[point].isLoad !== 0;
}

function addCord(first: i32, last: i32): void {
  const length = <f32>(distances[last] - distances[first]);
  if (walk[first] === walk[last] || length >= FARTHEST) return;
  const cord = looseLinks.next();
  cord.a = walk[first];
  cord.b = walk[last];
  cord.rest = length;
  cord.stiffness = 1;
}

/** The longest come first, so that they get the first colours. */
function addCords(links: i32): void {
  for (let stride = 1 << (32 - clz(links - 1)); stride > 1; stride >>= 1) {
    for (let first = 0; first + (stride >> 1) < links; first += stride) addCord(first, min(first + stride, links));
  }
}

function followStrand(start: i32, firstArm: i32): void {
  walk.count = distances.count = 0;
  walk.push(start);
  distances.push(0);
  let point = start;
  for (let arm = firstArm; ; ) {
    const next = farEndOf(arm);
    if (point !== start) knots[point].nextAlong = next;
    point = next;
    walk.push(point);
    distances.push(distances[distances.count - 1] + reachOf(Link.at(arm >> 1)));
    if (endsStrand(point)) break;
    junctions[point].isWalked = 1;
    const back = arm ^ 1;
    arm = junctions[point].firstArm === back ? nextArm[back] : junctions[point].firstArm;
  }
  const links = walk.count - 1;
  addCords(links);
  const isLoaded = junctions[start].isLoad && junctions[point].isLoad;
  if (isLoaded && (links > 1 || isAttached(start) || isAttached(point)))
    addSpan(start, point, walk[1], <f32>distances[links]);
}

/** @inline */
function isAttached(point: i32): bool {
  return knots[point].hold === Hold.Attached;
}

/** Returns whether the links branch anywhere. */
function followStrands(): bool {
  let branches = false;
  for (let point = 0; point < soft.pointCount; point++) {
    if (!endsStrand(point)) continue;
    if (junctions[point].degree > 2) branches = true;
    for (let arm = junctions[point].firstArm; arm !== NONE; arm = nextArm[arm]) {
      const next = farEndOf(arm);
      if (endsStrand(next) ? next > point : !junctions[next].isWalked) followStrand(point, arm);
    }
  }
  return branches;
}

/** Spreads out from all the holds at once, breadth first. Any way along the links is a sound limit. */
function findNearestHolds(): void {
  walk.count = 0;
  for (let point = soft.firstHeld; point !== NONE; point = knots[point].nextHeld) {
    if (!isHeld(point)) continue;
    junctions[point].source = point;
    walk.push(point);
  }
  for (let i = 0; i < walk.count; i++) {
    const here = junctions[walk[i]];
    for (let arm = here.firstArm; arm !== NONE; arm = nextArm[arm]) {
      const there = junctions[farEndOf(arm)];
      const distance = here.distance + reachOf(Link.at(arm >> 1));
      if (there.source === NONE) walk.push(farEndOf(arm));
      else if (distance >= there.distance) continue;
      there.source = here.source;
      there.distance = distance;
    }
  }
}

/** Filed under the pin, if there is one, since a load may face a great many. */
function offerSpan(a: i32, b: i32, length: f32): void {
  const from = isAttached(a) === isAttached(b) ? min(a, b) : isAttached(a) ? b : a;
  const to = a + b - from;
  for (let index = junctions[from].lastSpan; index !== NONE; index = spans[index].earlier) {
    if (spans[index].to !== to) continue;
    if (spans[index].next === to) spans[index].length = min(spans[index].length, length);
    return;
  }
  addSpan(from, to, to, length);
}

/** In a mesh, two holds are next to each other where a link joins the points that are nearest to each. */
function spanMesh(): void {
  findNearestHolds();
  for (let lane = 0; lane < soft.linkBlocks * 4; lane++) {
    const link = Link.at(lane);
    if (!pulls(link)) continue;
    const a = junctions[link.a];
    const b = junctions[link.b];
    if (a.source === b.source || !(isAttached(a.source) || isAttached(b.source))) continue;
    if (isAttached(a.source) && isAttached(b.source) && knots[a.source].body === knots[b.source].body) continue;
    offerSpan(a.source, b.source, a.distance + reachOf(link) + b.distance);
  }
}

function writeLimits(): void {
  const cordBlocks = colourLinks(soft.pointCount);
  editBlocks(soft.linkBlocks + cordBlocks + spans.count);
  soft.cordBlocks = cordBlocks;
  soft.spanCount = spans.count;
  dealLinks(soft.linkBlocks);
  for (let lane = soft.linkBlocks * 4; lane < (soft.linkBlocks + cordBlocks) * 4; lane++) {
    const cord = Link.at(lane);
    const total = mobilities[cord.a].x + mobilities[cord.b].x;
    if (total > 0) cord.setShares(mobilities[cord.a].x / total, mobilities[cord.b].x / total, strongestPull() * total);
  }
  for (let i = 0; i < spans.count; i++)
    memory.copy(changetype<usize>(spanAt(i)), changetype<usize>(spans[i]), offsetof<Span>());
}

export function plan(): void {
  listHolds();
  buildGraph();
  looseLinks.count = spans.count = 0;
  if (followStrands() && soft.has(SoftFlag.Attached)) spanMesh();
  writeLimits();
  noteLayouts();
  for (let lane = 0; lane < soft.linkBlocks * 4; lane++) if (pulls(Link.at(lane))) shareOut(Link.at(lane));
  soft.flags &= ~SoftFlag.Stale;
}
