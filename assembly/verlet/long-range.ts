/**
 * Long-range constraints, which extend long-range attachments to ends that move. Each keeps the taut path between two held
 * or heavy points within a length, and moves those points directly, so that the light ones between them never have to pass
 * the force on.
 *
 * tension = error / inverse effective mass. A tension here is a positional impulse: a force times h².
 */

import { clamp, cross, dot, larger, lengthOf, smaller } from "../math/vector";
import { List, NONE } from "../memory/table";
import { PUSH_OUT_SPEED } from "../state/constants";
import { SoftFlag } from "../state/soft";
import { metres, world } from "../state/world";
import { Coupling } from "./coupling";
import { addTo } from "./pairs";
import { findTautPath, Waypoint } from "./taut-path";
import { maxTension } from "./tearing";
import { SoftView } from "./view";

/** With bends, a path's length jitters as points slide round them. Error of that kind decays at this rate a second. */
const JITTER_DECAY_RATE: f32 = 20;

const pathScratch = new List<Waypoint>();

function inverseEffectiveMassOfEnd(soft: SoftView, coupling: Coupling, end: Waypoint): f32 {
  if (end.body === NONE) return soft.inverseMass[end.point].x;
  const angular = cross(end.armX, end.armY, end.forceX, end.forceY);
  return coupling.of(end.body).inverseEffectiveMass(end.forceX, end.forceY, angular);
}

/**
 * Turns the force of each bend on a body along its normal, since the strand slides over the body and can only press on it.
 * Returns the inverse effective mass of those bodies. Bends in a row on one body share one Jacobian.
 */
function prepareBends(soft: SoftView, coupling: Coupling, path: List<Waypoint>): f32 {
  let total: f32 = 0;
  let x: f32 = 0;
  let y: f32 = 0;
  let angular: f32 = 0;
  for (let i = 1; i + 1 < path.count; i++) {
    const bend = path[i];
    if (bend.body === NONE) continue;
    const contact = soft.contact[bend.point];
    const normalForce = dot(bend.forceX, bend.forceY, contact.normalX, contact.normalY);
    bend.forceX = contact.normalX * normalForce;
    bend.forceY = contact.normalY * normalForce;
    x += bend.forceX;
    y += bend.forceY;
    angular += cross(bend.armX, bend.armY, bend.forceX, bend.forceY);
    if (i + 2 < path.count && path[i + 1].body === bend.body) continue;
    const coupled = coupling.of(bend.body);
    coupled.activate(soft.state);
    total += coupled.inverseEffectiveMass(x, y, angular);
    x = y = angular = 0;
  }
  return total;
}

/** The greatest ratio of the two ends' tensions: the capstan equation's e^(μθ), to second order at each bend. */
function capstanRatio(soft: SoftView, path: List<Waypoint>): f32 {
  let ratio: f32 = 1;
  for (let i = 1; i + 1 < path.count; i++) {
    const exponent = soft.contact[path[i].point].friction * lengthOf(path[i].forceX, path[i].forceY);
    ratio = smaller(ratio * (1 + exponent * (1 + exponent / 2)), 1e6);
  }
  return ratio;
}

/** Makes every move relative to what the strand is bent over, since that is what it sticks to or slides on. */
function subtractDriftOfBends(path: List<Waypoint>): void {
  let x: f32 = 0;
  let y: f32 = 0;
  for (let i = 1; i + 1 < path.count; i++) {
    x += path[i].driftX;
    y += path[i].driftY;
  }
  const bends = <f32>(path.count - 2);
  for (let i = 0; i < path.count; i++) {
    path[i].moveX -= x / bends;
    path[i].moveY -= y / bends;
  }
}

/** How much a waypoint's move in this substep has lengthened the path. */
function lengtheningBy(waypoint: Waypoint): f32 {
  return -dot(waypoint.moveX, waypoint.moveY, waypoint.forceX, waypoint.forceY);
}

/** The part of an error to correct now: all that this substep's moves explain, and a share of the rest. */
function withoutJitter(soft: SoftView, path: List<Waypoint>, error: f32): f32 {
  let explained: f32 = 0;
  for (let i = 0; i < path.count; i++) explained += lengtheningBy(path[i]);
  return clamp(explained + (error - explained) * smaller(JITTER_DECAY_RATE * soft.substepTime, 1), 0, error);
}

function applyTension(soft: SoftView, coupling: Coupling, waypoint: Waypoint, tension: f32, time: f32): void {
  const x = waypoint.forceX * tension;
  const y = waypoint.forceY * tension;
  if (waypoint.body === NONE) {
    const inverseMass = soft.inverseMass[waypoint.point].x;
    addTo(soft.displacement[waypoint.point], x * inverseMass, y * inverseMass);
  } else {
    coupling.of(waypoint.body).applyImpulse(x, y, cross(waypoint.armX, waypoint.armY, x, y), time, soft.state.substeps);
  }
}

function shortenPath(soft: SoftView, coupling: Coupling, path: List<Waypoint>, error: f32, time: f32): void {
  const first = path[0];
  const last = path[path.count - 1];
  const inverseFirst = inverseEffectiveMassOfEnd(soft, coupling, first);
  const inverseLast = inverseEffectiveMassOfEnd(soft, coupling, last);
  const inverseEffectiveMass = inverseFirst + inverseLast + prepareBends(soft, coupling, path);
  if (!(inverseEffectiveMass > 1e-30)) return;

  const hasBends = path.count > 2;
  if (hasBends) subtractDriftOfBends(path);
  const tension = smaller(
    (hasBends ? withoutJitter(soft, path, error) : error) / inverseEffectiveMass,
    maxTension(soft),
  );
  let firstTension = tension;
  let lastTension = tension;
  if (hasBends && inverseFirst > 0 && inverseLast > 0) {
    // If the strand sticks, each end undoes its own lengthening. It slips once their tensions differ by the capstan ratio.
    const ratio = capstanRatio(soft, path);
    const endsError = tension * (inverseFirst + inverseLast);
    const sticking = (endsError + lengtheningBy(first) - lengtheningBy(last)) / (2 * inverseFirst);
    firstTension = clamp(
      sticking,
      endsError / (inverseFirst + inverseLast * ratio),
      endsError / (inverseFirst + inverseLast / ratio),
    );
    lastTension = clamp(
      (endsError - firstTension * inverseFirst) / inverseLast,
      firstTension / ratio,
      firstTension * ratio,
    );
  }
  applyTension(soft, coupling, first, firstTension, time);
  applyTension(soft, coupling, last, lastTension, time);
  for (let i = 1; i + 1 < path.count; i++)
    if (path[i].body !== NONE) applyTension(soft, coupling, path[i], tension, time);
}

/** Sets each constraint's `initialError`. */
export function beginLongRange(soft: SoftView, coupling: Coupling): void {
  for (let index = 0; index < soft.state.longRangeCount; index++) {
    const constraint = soft.longRangeConstraint(index);
    soft.initialError[index] = findTautPath(soft, coupling, constraint, 0, pathScratch) - constraint.maxLength;
  }
}

/** A path that starts the step too long is shortened at the push-out speed, so that it does not catapult its load. */
function allowedError(soft: SoftView, index: i32, time: f32): f32 {
  return larger(soft.initialError[index] - metres(PUSH_OUT_SPEED) * world.settings.dt * time, 0);
}

/** The factor by which a rope's links must be longer while that lasts, or they would be the catapult. */
export function restLengthScale(soft: SoftView, time: f32): f32 {
  let scale: f32 = 1;
  if (!soft.has(SoftFlag.Rope)) return scale;
  for (let index = 0; index < soft.state.longRangeCount; index++) {
    const constraint = soft.longRangeConstraint(index);
    if ((soft.isAttached(constraint.from) || soft.isAttached(constraint.to)) && constraint.maxLength > 0)
      scale = larger(scale, 1 + smaller(allowedError(soft, index, time) / constraint.maxLength, 1e6));
  }
  return scale;
}

export function solveLongRange(soft: SoftView, coupling: Coupling, time: f32): void {
  for (let index = 0; index < soft.state.longRangeCount; index++) {
    const constraint = soft.longRangeConstraint(index);
    const length = findTautPath(soft, coupling, constraint, time, pathScratch);
    const error = length - constraint.maxLength - allowedError(soft, index, time);
    if (error > 0) shortenPath(soft, coupling, pathScratch, error, time);
  }
}
