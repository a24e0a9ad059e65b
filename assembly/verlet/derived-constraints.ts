/**
 * The constraints that are added to the user's links.
 *
 * One pass over the links carries a pull only a link or two, so on their own they stretch with the square of a rope's
 * length, and with its load. Two kinds of upper limit carry it farther. Neither acts until the links between its ends are
 * overstretched, so a rope still goes slack and still drapes.
 *
 * - A strand is a run of links with no branch, held point or heavy point inside it. Coarse links join its two ends, then
 *   the ends of each half, and so on (after Müller's "Hierarchical Position Based Dynamics").
 * - Long-range constraints join each load to the held points next to it, and act on the rigid body itself.
 */

import { List, NONE } from "../memory/table";
import { FARTHEST } from "../state/constants";
import { LongRangeConstraint, SoftFlag } from "../state/soft";
import { farEndOf, LinkGraph } from "./link-graph";
import { isLinkActive, linkPointA, linkPointB, linkRestLength, linkStiffness } from "./link-lanes";
import { UnpackedLink } from "./link-packing";
import { SoftView } from "./view";

@unmanaged
export class LongRangeDraft extends LongRangeConstraint {
  /** The draft before this one that has the same `from`. */
  previous: i32;
}

@unmanaged
export class DerivedConstraints {
  coarseLinks: List<UnpackedLink> = new List<UnpackedLink>();
  longRange: List<LongRangeDraft> = new List<LongRangeDraft>();
  /** By point: the last of `longRange` that starts from it. */
  lastFrom: List<i32> = new List<i32>();

  clear(pointCount: i32): void {
    this.coarseLinks.count = this.longRange.count = 0;
    this.lastFrom.reset(pointCount);
    this.lastFrom.items.fill(pointCount, 0xff);
  }

  addLongRange(from: i32, to: i32, next: i32, maxLength: f32): void {
    const draft = this.longRange.next();
    draft.from = from;
    draft.to = to;
    draft.next = next;
    draft.maxLength = maxLength;
    draft.previous = this.lastFrom[from];
    this.lastFrom[from] = this.longRange.count - 1;
  }
}

@unmanaged
class StrandPoint {
  /** From the strand's start, with every link at its longest. */
  distance: f64;
  point: i32;
  padding: i32;
}

const strandScratch = new List<StrandPoint>();
const queue = new List<i32>();

/** The longest that a link may get. One that is elastic and can tear has no limit, so that it does tear. */
function maxLengthOf(soft: SoftView, lane: i32): f32 {
  const stiffness = linkStiffness(soft, lane);
  return stiffness < 1 && soft.state.tearAt > 0 ? FARTHEST : min(linkRestLength(soft, lane) / stiffness, FARTHEST);
}

function addStrandPoint(strand: List<StrandPoint>, point: i32, distance: f64): void {
  const added = strand.next();
  added.point = point;
  added.distance = distance;
}

/** Lists the strand that leaves `start` by a half-edge. Its inner points are marked visited, and get their `nextInStrand`. */
function walkStrand(soft: SoftView, graph: LinkGraph, start: i32, firstHalfEdge: i32, out: List<StrandPoint>): void {
  out.count = 0;
  addStrandPoint(out, start, 0);
  let point = start;
  for (let halfEdge = firstHalfEdge; ; ) {
    const next = farEndOf(soft, halfEdge);
    if (point !== start) soft.attachment[point].nextInStrand = next;
    point = next;
    addStrandPoint(out, point, out[out.count - 1].distance + maxLengthOf(soft, halfEdge >> 1));
    if (graph.endsStrand(point)) return;
    const vertex = graph.vertices[point];
    const back = halfEdge ^ 1;
    vertex.isVisited = 1;
    halfEdge = vertex.firstHalfEdge === back ? graph.nextHalfEdge[back] : vertex.firstHalfEdge;
  }
}

function addCoarseLink(first: StrandPoint, last: StrandPoint, out: List<UnpackedLink>): void {
  const length = <f32>(last.distance - first.distance);
  if (first.point === last.point || length >= FARTHEST) return;
  const link = out.next();
  link.a = first.point;
  link.b = last.point;
  link.restLength = length;
  link.stiffness = 1;
}

function constrainStrand(soft: SoftView, graph: LinkGraph, strand: List<StrandPoint>, out: DerivedConstraints): void {
  const links = strand.count - 1;
  // The longest come first, so that they get the first colours.
  for (let stride = 1 << (32 - clz(links - 1)); stride > 1; stride >>= 1) {
    for (let first = 0; first + (stride >> 1) < links; first += stride)
      addCoarseLink(strand[first], strand[min(first + stride, links)], out.coarseLinks);
  }
  const from = strand[0].point;
  const to = strand[links].point;
  const joinsLoads = graph.vertices[from].isLoad && graph.vertices[to].isLoad;
  if (joinsLoads && (links > 1 || soft.isAttached(from) || soft.isAttached(to)))
    out.addLongRange(from, to, strand[1].point, <f32>strand[links].distance);
}

/** Returns whether the links branch anywhere. */
function constrainStrands(soft: SoftView, graph: LinkGraph, out: DerivedConstraints): bool {
  let branches = false;
  for (let point = 0; point < soft.state.pointCount; point++) {
    if (!graph.endsStrand(point)) continue;
    const vertex = graph.vertices[point];
    if (vertex.degree > 2) branches = true;
    for (let halfEdge = vertex.firstHalfEdge; halfEdge !== NONE; halfEdge = graph.nextHalfEdge[halfEdge]) {
      const next = farEndOf(soft, halfEdge);
      const isNew = graph.endsStrand(next) ? next > point : !graph.vertices[next].isVisited;
      if (!isNew) continue;
      walkStrand(soft, graph, point, halfEdge, strandScratch);
      constrainStrand(soft, graph, strandScratch, out);
    }
  }
  return branches;
}

/** A breadth-first search from all the held points at once. It may miss the shortest path, but any path is a sound limit. */
function findNearestHeld(soft: SoftView, graph: LinkGraph): void {
  queue.count = 0;
  for (let point = soft.state.firstHeld; point !== NONE; point = soft.attachment[point].nextHeld) {
    if (!soft.isHeld(point)) continue;
    graph.vertices[point].nearestHeld = point;
    queue.push(point);
  }
  for (let i = 0; i < queue.count; i++) {
    const here = graph.vertices[queue[i]];
    for (let halfEdge = here.firstHalfEdge; halfEdge !== NONE; halfEdge = graph.nextHalfEdge[halfEdge]) {
      const next = farEndOf(soft, halfEdge);
      const there = graph.vertices[next];
      const distance = here.distanceToHeld + maxLengthOf(soft, halfEdge >> 1);
      if (there.nearestHeld === NONE) queue.push(next);
      else if (distance >= there.distanceToHeld) continue;
      there.nearestHeld = here.nearestHeld;
      there.distanceToHeld = distance;
    }
  }
}

/** Adds a straight constraint, or shortens the one that these points have. One that follows a strand is left alone. */
function limitDistance(soft: SoftView, a: i32, b: i32, maxLength: f32, out: DerivedConstraints): void {
  // It starts from the pin, if there is one, since an attached point may face a great many and its list would be long.
  const from = soft.isAttached(a) === soft.isAttached(b) ? min(a, b) : soft.isAttached(a) ? b : a;
  const to = a + b - from;
  for (let index = out.lastFrom[from]; index !== NONE; index = out.longRange[index].previous) {
    const draft = out.longRange[index];
    if (draft.to !== to) continue;
    if (draft.next === to) draft.maxLength = min(draft.maxLength, maxLength);
    return;
  }
  out.addLongRange(from, to, to, maxLength);
}

/** In a mesh, two held points are next to each other where a link joins the regions that are nearest to each. */
function constrainMesh(soft: SoftView, graph: LinkGraph, out: DerivedConstraints): void {
  findNearestHeld(soft, graph);
  for (let lane = 0; lane < soft.state.linkBlocks * 4; lane++) {
    if (!isLinkActive(soft, lane)) continue;
    const endA = graph.vertices[linkPointA(soft, lane)];
    const endB = graph.vertices[linkPointB(soft, lane)];
    const a = endA.nearestHeld;
    const b = endB.nearestHeld;
    if (a === b || !(soft.isAttached(a) || soft.isAttached(b))) continue;
    if (soft.isAttached(a) && soft.isAttached(b) && soft.attachment[a].body === soft.attachment[b].body) continue;
    limitDistance(soft, a, b, endA.distanceToHeld + maxLengthOf(soft, lane) + endB.distanceToHeld, out);
  }
}

/** The graph must be newly built. */
export function deriveConstraints(soft: SoftView, graph: LinkGraph, out: DerivedConstraints): void {
  out.clear(soft.state.pointCount);
  if (constrainStrands(soft, graph, out) && soft.has(SoftFlag.Attached)) constrainMesh(soft, graph, out);
}
