/**
 * Ropes, cloth and soft bodies: Verlet points in substeps of one pass each (Macklin and others, "Small Steps in Physics
 * Simulation"). Many passes in one step were rejected: for the same work, a rope sags several times as far.
 */
import { wakeWithin } from "../collision/waking";
import { Bounds, overlaps, widened } from "../math/bounds";
import { List } from "../memory/table";
import { refreshAwake } from "../queries/filing";
import { SoftFlag } from "../state/soft";
import { world } from "../state/world";
import {
  followBodies,
  isTugged,
  reviewAttachments,
  solveAttachments,
  startAttachments,
  wakeAttachedBodies,
} from "./attachments";
import { collidePatches } from "./collide";
import { befores, enterSoft, own, shifts, soft } from "./current";
import { prepareLinks, relaxLinks, relaxRigidLinks, tearLinks } from "./links";
import { finishPartners, handOnLoads, tracePartners } from "./partners";
import { addPatches, measureMovers, moversTravel, obstacles, patches } from "./patches";
import { listHolds, plan } from "./plan";
import { advancePoints, boundsOfPoints, finishPoints, gatherForces, keepArea, stopPoints } from "./points";
import { paidOut, solveSpans, startSpans } from "./spans";
import { editMooring, forgetLoad, tidySoftTables } from "./storage";
import { collidesWith, noteAttachedBodies } from "./surfaces";

/** A soft body on its way through the step. */
@unmanaged
class Run {
  row: i32;
  firstPatch: i32;
  endPatch: i32;
  substepsLeft: i32;
}

/** The soft bodies that are stepped in this step, and those of them that share rigid bodies and so go in time together. */
const stepped = new List<i32>();
const coupled = new List<i32>();
const runs = new List<Run>();
const hits = new List<i32>();

/** Wakes the current soft body, and whatever sleeps on it. */
export function rouse(): void {
  soft.flags &= ~SoftFlag.Asleep;
  soft.restTime = 0;
  if (soft.has(SoftFlag.Bearing)) wakeWithin(widened(soft.bounds, soft.radius));
}

/** Before pairs are found. */
export function prepareSoftBodies(): void {
  tidySoftTables();
  for (let row = 0; row < world.softBodies.count; row++) {
    if (!world.softBodies.soft[row].has(SoftFlag.Alive)) continue;
    enterSoft(row);
    // The list of holds is part of the plan, and the plan depends on the holds.
    if (soft.has(SoftFlag.Stale)) listHolds();
    if (reviewAttachments() || (soft.restTime === 0 && !soft.has(SoftFlag.Asleep))) {
      rouse();
      wakeAttachedBodies();
    }
    if (soft.has(SoftFlag.Stale)) plan();
  }
  handOnLoads();
}

function isNearAwakeBody(): bool {
  if (!world.awake.count) return false;
  refreshAwake();
  noteAttachedBodies();
  hits.count = 0;
  world.index.awake.query(widened(soft.bounds, soft.radius + moversTravel), hits);
  for (let i = 0; i < hits.count; i++) if (collidesWith(hits[i])) return true;
  return false;
}

/** The points keep their speeds, which wait in the column of gains, and none is taken through a wall. */
function settle(run: Run): void {
  const speeds = own(world.softPoints.gain);
  for (let point = 0; point < soft.pointRoom; point += 2) {
    speeds.setWide(point, shifts.wideAt(point) - befores.wideAt(point));
    befores.setWide(point, shifts.wideAt(point));
  }
  for (let pass = 0; pass < soft.substeps; pass++) relaxRigidLinks(paidOut(0));
  if (run.firstPatch < run.endPatch) collidePatches(run.firstPatch, run.endPatch, soft.substeps);
  for (let point = 0; point < soft.pointRoom; point += 2)
    befores.setWide(point, shifts.wideAt(point) - speeds.wideAt(point));
  startAttachments();
  soft.flags &= ~SoftFlag.Unsettled;
}

function startRun(row: i32): void {
  const index = world.index;
  enterSoft(row);
  const run = runs.next();
  run.row = row;
  run.substepsLeft = soft.substeps;
  run.firstPatch = patches.count;
  if (soft.mask && index.statics.count + index.maps.count + index.sleepers.count + world.awake.count) addPatches();
  run.endPatch = patches.count;
  soft.flags &= ~(SoftFlag.Bearing | SoftFlag.Jostled);
  prepareLinks();
  if (soft.has(SoftFlag.Attached)) startAttachments();
  startSpans();
  if (soft.has(SoftFlag.Unsettled)) settle(run);
  gatherForces();
}

function runSubstep(run: Run): void {
  enterSoft(run.row);
  const left = run.substepsLeft--;
  const time: f32 = 1 - <f32>(left - 1) / <f32>soft.substeps;
  advancePoints(left);
  solveSpans(time);
  if (soft.pressure > 0) keepArea();
  relaxLinks(paidOut(time));
  if (soft.has(SoftFlag.Attached)) solveAttachments(time);
  collidePatches(run.firstPatch, run.endPatch, left);
  if (soft.tearAt > 0) tearLinks(left === 1);
}

/** Takes some soft bodies through the step side by side, each at its own rate of substeps. */
function runTogether(rows: List<i32>, first: i32): void {
  const softs = world.softBodies.soft;
  let ticks = 0;
  runs.count = patches.count = obstacles.count = 0;
  for (let i = first; i < rows.count; i++) {
    startRun(rows[i]);
    ticks = max(ticks, soft.substeps);
  }
  for (let ticksLeft = ticks - 1; ticksLeft >= 0; ticksLeft--) {
    for (let i = 0; i < runs.count; i++) {
      if ((runs[i].substepsLeft - 1) * ticks >= ticksLeft * softs[runs[i].row].substeps) runSubstep(runs[i]);
    }
  }
}

function finishSoftBody(row: i32): void {
  const settings = world.settings;
  enterSoft(row);
  const farthest = finishPoints();
  const isGusty = soft.turbulence > 0 && (soft.windX !== 0 || soft.windY !== 0);
  soft.restTime = farthest <= settings.sleepSpeed * settings.dt && !isGusty ? soft.restTime + settings.dt : 0;
  followBodies();
  soft.bounds = boundsOfPoints();
  soft.mark(SoftFlag.Asleep, soft.restTime > settings.sleepTime && !soft.has(SoftFlag.Jostled) && !isTugged());
  if (soft.has(SoftFlag.Asleep)) stopPoints();
}

/** After the rigid bodies have moved. */
export function stepSoftBodies(): void {
  tracePartners();
  measureMovers();
  stepped.count = coupled.count = 0;
  for (let row = 0; row < world.softBodies.count; row++) {
    if (!world.softBodies.soft[row].has(SoftFlag.Alive)) continue;
    enterSoft(row);
    if (soft.has(SoftFlag.Asleep) && !isTugged() && !isNearAwakeBody()) continue;
    stepped.push(row);
    if (soft.has(SoftFlag.Attached | SoftFlag.Bearing)) coupled.push(row);
    else runTogether(stepped, stepped.count - 1);
  }
  runTogether(coupled, 0);
  finishPartners();
  for (let i = 0; i < stepped.count; i++) finishSoftBody(stepped[i]);
}

/** Something static or asleep was edited in this box. */
export function wakeSoftBodiesWithin(bounds: Bounds): void {
  for (let row = 0; row < world.softBodies.count; row++) {
    const sleeper = world.softBodies.soft[row];
    if (!sleeper.has(SoftFlag.Alive) || !overlaps(widened(sleeper.bounds, sleeper.radius), bounds)) continue;
    sleeper.flags &= ~SoftFlag.Asleep;
    sleeper.restTime = 0;
  }
}

/** The body is about to be destroyed. Its points find that out in the next step. */
export function releaseSoftAnchors(body: i32): void {
  if (body >= world.softAnchors.count) return;
  forgetLoad(body);
  editMooring(body).generation++;
}
