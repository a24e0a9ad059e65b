/**
 * Ropes, cloth and soft bodies, by position-based dynamics: Verlet points in substeps of one pass each (Macklin and others,
 * "Small Steps in Physics Simulation"). Many passes in one step were rejected: for the same work, a rope sags several
 * times as far.
 *
 * The three phases are `prepareSoftBodies`, `stepSoftBodies` and `finishSoftBodies`. In this folder h is the substep in
 * seconds, and `time` runs from 0 to 1 over the step.
 */

import { Point } from "../math/vector";
import { List } from "../memory/table";
import { SoftFlag } from "../state/soft";
import { world } from "../state/world";
import { beginAttachments, refreshAttachments, snapToAnchors, solveAttachments } from "./attachments";
import { addClusters, indexBodyTravel, SoftBroadPhase } from "./broad-phase";
import { collidePoints } from "./collide";
import { Coupling } from "./coupling";
import { cachePositionDeltas, solveLinks, solveRigidLinks } from "./distance-constraints";
import { beginPins, beginPoints, boundsOfSoftBody, finishPoints, integratePoints, movePins } from "./integration";
import { beginLongRange, restLengthScale, solveLongRange } from "./long-range";
import { solvePressure } from "./pressure";
import { listHeldPoints, rebuildConstraints } from "./rebuild";
import { mayBeDisturbed, updateSoftSleep, wakeAttachedBodies, wakeSoftBody } from "./sleep";
import { compactSoftTables } from "./storage";
import { tearLinks } from "./tearing";
import { SoftView } from "./view";

/** What lasts from one phase to the next. */
@unmanaged
export class SoftStep {
  coupling: Coupling = new Coupling();
  /** The rows of the soft bodies that were stepped. */
  stepped: List<i32> = new List<i32>();
}

/** A soft body on its way through the substeps. */
@unmanaged
class SteppingSoftBody extends SoftView {
  firstCluster: i32;
  endCluster: i32;
  substepsLeft: i32;
}

const view = new SoftView();
const group = new List<SteppingSoftBody>();
const broadPhaseScratch = new SoftBroadPhase();
const coupledRows = new List<i32>();
const savedMoves = new List<Point>();

/** Before the rigid bodies' pairs are found: catches up with edits, wakes what they disturb, and feeds loads forward. */
export function prepareSoftBodies(softStep: SoftStep): void {
  compactSoftTables();
  for (let row = 0; row < world.softBodies.count; row++) {
    if (!world.softBodies.state[row].has(SoftFlag.Alive)) continue;
    const soft = view.open(row);
    // The next line walks this list. It may change holds too, so a rebuild makes the list again.
    if (soft.has(SoftFlag.NeedsRebuild)) listHeldPoints(soft);
    const wasMoved = refreshAttachments(soft);
    const isMoving = soft.state.restTime === 0 && !soft.has(SoftFlag.Asleep);
    if (wasMoved || isMoving || soft.has(SoftFlag.NeedsRebuild)) {
      wakeSoftBody(soft.state);
      wakeAttachedBodies(soft);
    }
    if (soft.has(SoftFlag.NeedsRebuild)) rebuildConstraints(soft);
  }
  softStep.coupling.feedLoadsForward();
}

/** Pre-stabilisation: takes the error out of the rigid links. Points keep their velocities, and pass through no wall. */
function projectInitialError(soft: SteppingSoftBody, coupling: Coupling, broadPhase: SoftBroadPhase): void {
  const state = soft.state;
  const current = soft.displacement;
  const previous = soft.previousDisplacement;
  savedMoves.reset(state.paddedPointCount);
  for (let point = 0; point < state.paddedPointCount; point += 2) {
    savedMoves.items.setWide(point, current.wideAt(point) - previous.wideAt(point));
    previous.setWide(point, current.wideAt(point));
  }
  for (let pass = 0; pass < state.substeps; pass++) solveRigidLinks(soft, restLengthScale(soft, 0));
  if (soft.firstCluster < soft.endCluster)
    collidePoints(soft, coupling, broadPhase, soft.firstCluster, soft.endCluster, state.substeps);
  for (let point = 0; point < state.paddedPointCount; point += 2)
    previous.setWide(point, current.wideAt(point) - savedMoves.items.wideAt(point));
  beginAttachments(soft, coupling);
  state.flags &= ~SoftFlag.NeedsProjection;
}

function beginSubsteps(soft: SteppingSoftBody, coupling: Coupling, broadPhase: SoftBroadPhase): void {
  const state = soft.state;
  const index = world.index;
  soft.substepsLeft = state.substeps;
  soft.firstCluster = broadPhase.clusters.count;
  if (state.mask && index.statics.count + index.maps.count + index.sleepers.count + world.awake.count)
    addClusters(soft, broadPhase.clusters);
  soft.endCluster = broadPhase.clusters.count;
  state.flags &= ~(SoftFlag.NearDynamicBody | SoftFlag.NearAwakeBody);
  cachePositionDeltas(soft, 0, state.linkBlocks + state.coarseBlocks);
  if (state.has(SoftFlag.Attached)) beginAttachments(soft, coupling);
  beginLongRange(soft, coupling);
  if (state.has(SoftFlag.NeedsProjection)) projectInitialError(soft, coupling, broadPhase);
  beginPoints(soft, 0, state.paddedPointCount);
  beginPins(soft);
}

function runSubstep(soft: SteppingSoftBody, coupling: Coupling, broadPhase: SoftBroadPhase): void {
  const state = soft.state;
  const substepsLeft = soft.substepsLeft--;
  const time = soft.timeAfter(substepsLeft);
  integratePoints(soft, 0, state.paddedPointCount);
  movePins(soft, substepsLeft);
  solveLongRange(soft, coupling, time);
  if (state.pressure > 0) solvePressure(soft);
  solveLinks(soft, restLengthScale(soft, time));
  if (state.has(SoftFlag.Attached)) solveAttachments(soft, coupling, time);
  collidePoints(soft, coupling, broadPhase, soft.firstCluster, soft.endCluster, substepsLeft);
  if (state.tearAt > 0) tearLinks(soft, substepsLeft === 1);
}

/** Takes `rows[from]` to `rows[to − 1]` through the step side by side, each at its own rate of substeps. */
function stepTogether(rows: List<i32>, from: i32, to: i32, coupling: Coupling, broadPhase: SoftBroadPhase): void {
  let ticks = 0;
  group.count = broadPhase.clusters.count = broadPhase.obstacles.count = 0;
  for (let i = from; i < to; i++) {
    const soft = group.next();
    soft.open(rows[i]);
    beginSubsteps(soft, coupling, broadPhase);
    ticks = max(ticks, soft.state.substeps);
  }
  for (let ticksLeft = ticks - 1; ticksLeft >= 0; ticksLeft--) {
    for (let i = 0; i < group.count; i++) {
      const soft = group[i];
      // Its next substep is due if it ends no later than this tick does.
      if ((soft.substepsLeft - 1) * ticks >= ticksLeft * soft.state.substeps) runSubstep(soft, coupling, broadPhase);
    }
  }
}

/**
 * After the rigid bodies have moved: runs the substeps, and corrects the rigid bodies. Those that it moves far are appended
 * to `pulled`. Sweep them before `finishSoftBodies`, so that no rope drags one through a wall.
 */
export function stepSoftBodies(softStep: SoftStep, pulled: List<i32>): void {
  const coupling = softStep.coupling;
  const stepped = softStep.stepped;
  const broadPhase = broadPhaseScratch;
  coupling.reconstructPaths();
  indexBodyTravel(broadPhase);
  stepped.count = coupledRows.count = 0;
  for (let row = 0; row < world.softBodies.count; row++) {
    const state = world.softBodies.state[row];
    if (!state.has(SoftFlag.Alive)) continue;
    if (state.has(SoftFlag.Asleep) && !mayBeDisturbed(view.open(row), broadPhase)) continue;
    stepped.push(row);
    // Those that may share a rigid body must keep time with each other. The rest go one by one, and stay in cache.
    if (state.has(SoftFlag.Attached | SoftFlag.NearDynamicBody)) coupledRows.push(row);
    else stepTogether(stepped, stepped.count - 1, stepped.count, coupling, broadPhase);
  }
  stepTogether(coupledRows, 0, coupledRows.count, coupling, broadPhase);
  coupling.applyCorrections(pulled);
}

/** Once the rigid bodies are where they will stay: sets the positions and the bounds, and decides on sleep. */
export function finishSoftBodies(softStep: SoftStep): void {
  if (softStep.stepped.count) world.index.softFresh = 0;
  for (let i = 0; i < softStep.stepped.count; i++) {
    const soft = view.open(softStep.stepped[i]);
    const farthestMove = finishPoints(soft, 0, soft.state.paddedPointCount);
    snapToAnchors(soft);
    soft.state.bounds = boundsOfSoftBody(soft);
    updateSoftSleep(soft, farthestMove);
  }
}
