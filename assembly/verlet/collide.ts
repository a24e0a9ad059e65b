/**
 * Points against tiles and colliders, last in each substep. Bodies that can move come first, so that a point which is
 * squeezed between one and the ground ends up outside the ground.
 */

import { widened } from "../math/bounds";
import { PointCluster, refreshCluster, SoftBroadPhase } from "./broad-phase";
import { resolvePenetration } from "./collision-response";
import { Coupling } from "./coupling";
import { depenetratePoint } from "./depenetration";
import { findPenetration, OVERLAP_TOLERANCE, PenetrationKind, PointPenetration } from "./narrow-phase";
import { pairOf, setPair } from "./pairs";
import { clearContacts } from "./point-contacts";
import { SoftView } from "./view";

/** A point is put out of at most this many static surfaces in a substep. */
const MOST_ROUNDS = 4;

const penetration = new PointPenetration();

/** @inline */
function undoMove(soft: SoftView, point: i32): void {
  setPair(soft.displacement[point], pairOf(soft.previousDisplacement[point]));
}

/** Each point meets each body once, and by its worst part, so that there is no seam inside one. */
function collideWithMovables(
  soft: SoftView,
  coupling: Coupling,
  broadPhase: SoftBroadPhase,
  cluster: PointCluster,
  time: f32,
): void {
  const obstacles = broadPhase.obstacles.items;
  const end = cluster.firstStatic;
  for (let index = cluster.firstObstacle; index < end; index++) {
    const obstacle = obstacles[index];
    obstacle.sweptBounds = widened(obstacle.endBounds, coupling.of(obstacle.movableBody).maxDeviation);
  }
  for (let point = cluster.firstPoint; point < cluster.endPoint; point++) {
    for (let from = cluster.firstObstacle, to = from; from < end; from = to) {
      while (to < end && obstacles[to].movableBody === obstacles[from].movableBody) to++;
      if (findPenetration(soft, coupling, obstacles, from, to, point, time, 0, penetration))
        resolvePenetration(soft, coupling, point, penetration, time);
    }
  }
}

/**
 * A point that still crosses a surface after all its rounds stays where it was. So does one that is buried, except in the
 * step's first substep, when it looks for a way out.
 */
function collideWithStatics(
  soft: SoftView,
  coupling: Coupling,
  broadPhase: SoftBroadPhase,
  cluster: PointCluster,
  time: f32,
  isFirstSubstep: bool,
): void {
  const obstacles = broadPhase.obstacles.items;
  const from = cluster.firstStatic;
  const to = cluster.endObstacle;
  for (let point = cluster.firstPoint; point < cluster.endPoint; point++) {
    let leastDepth: f32 = 0;
    for (
      let round = 0;
      findPenetration(soft, coupling, obstacles, from, to, point, time, leastDepth, penetration);
      round++
    ) {
      const isBuried = penetration.kind === PenetrationKind.Buried;
      if (isBuried && isFirstSubstep)
        depenetratePoint(
          soft,
          broadPhase.filter,
          point,
          penetration.obstacle,
          penetration.normalX,
          penetration.normalY,
        );
      if (isBuried || round === MOST_ROUNDS) {
        if (penetration.kind !== PenetrationKind.Overlap) undoMove(soft, point);
        break;
      }
      resolvePenetration(soft, coupling, point, penetration, time);
      leastDepth = soft.state.radius * OVERLAP_TOLERANCE;
    }
  }
}

/** Collides a soft body's points at the end of a substep. Its clusters are rows `from` to `to`. */
export function collidePoints(
  soft: SoftView,
  coupling: Coupling,
  broadPhase: SoftBroadPhase,
  from: i32,
  to: i32,
  substepsLeft: i32,
): void {
  const time = soft.timeAfter(substepsLeft);
  clearContacts(soft);
  broadPhase.filter.setFor(soft);
  for (let index = from; index < to; index++) {
    const cluster = broadPhase.clusters[index];
    refreshCluster(soft, broadPhase, cluster, substepsLeft);
    if (cluster.firstObstacle < cluster.firstStatic) {
      collideWithMovables(soft, coupling, broadPhase, cluster, time);
      refreshCluster(soft, broadPhase, cluster, substepsLeft);
    }
    if (cluster.firstStatic < cluster.endObstacle)
      collideWithStatics(soft, coupling, broadPhase, cluster, time, substepsLeft === soft.state.substeps);
  }
}
