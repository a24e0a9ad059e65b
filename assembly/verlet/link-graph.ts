/**
 * A soft body's active links, as adjacency lists. A half-edge is a link seen from one of its ends: twice its lane, plus 1
 * from end B.
 */

import { List, NONE } from "../memory/table";
import { isLinkActive, linkPointA, linkPointB } from "./link-lanes";
import { SoftView } from "./view";

/** A point that outweighs a neighbour by this much counts as a load. */
const LOAD_RATIO: f32 = 4;

@unmanaged
export class LinkVertex {
  firstHalfEdge: i32;
  degree: i32;
  /** Whether it is held, or much heavier than a neighbour. */
  isLoad: i32;
  // For searches of the graph.
  isVisited: i32;
  nearestHeld: i32;
  distanceToHeld: f32;
}

@unmanaged
export class LinkGraph {
  /** By point. */
  vertices: List<LinkVertex> = new List<LinkVertex>();
  /** By half-edge: the next one from the same point. */
  nextHalfEdge: List<i32> = new List<i32>();

  build(soft: SoftView): void {
    const state = soft.state;
    this.vertices.count = 0;
    this.vertices.extend(state.pointCount);
    this.nextHalfEdge.reset(state.linkBlocks * 8);
    for (let point = 0; point < state.pointCount; point++) {
      const vertex = this.vertices[point];
      vertex.firstHalfEdge = vertex.nearestHeld = NONE;
      vertex.isLoad = i32(soft.isHeld(point));
    }
    for (let lane = 0; lane < state.linkBlocks * 4; lane++) {
      if (!isLinkActive(soft, lane)) continue;
      this.addHalfEdge(soft, linkPointA(soft, lane), lane * 2);
      this.addHalfEdge(soft, linkPointB(soft, lane), lane * 2 + 1);
    }
  }

  private addHalfEdge(soft: SoftView, point: i32, halfEdge: i32): void {
    const vertex = this.vertices[point];
    this.nextHalfEdge[halfEdge] = vertex.firstHalfEdge;
    vertex.firstHalfEdge = halfEdge;
    vertex.degree++;
    if (soft.attachment[point].mass > soft.attachment[farEndOf(soft, halfEdge)].mass * LOAD_RATIO) vertex.isLoad = 1;
  }

  @inline endsStrand(point: i32): bool {
    return this.vertices[point].degree !== 2 || this.vertices[point].isLoad !== 0;
  }
}

export function farEndOf(soft: SoftView, halfEdge: i32): i32 {
  return halfEdge & 1 ? linkPointA(soft, halfEdge >> 1) : linkPointB(soft, halfEdge >> 1);
}
