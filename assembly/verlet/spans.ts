/**
 * Spans carry loads. Each limits the length of the way between two held or heavy points, and moves those directly, so
 * the light points between them never have to pass the force on. Along a strand the way goes round whatever the strand is
 * bent over, which makes a peg a pulley, and lets a rope bridge bear what lies on it.
 */
import { clamp, cross, dot, larger, lengthOf, smaller } from "../math/vector";
import { List, NONE } from "../memory/table";
import { BodyFlag } from "../state/bodies";
import { PUSH_OUT_SPEED } from "../state/constants";
import { Hold, SoftFlag, Span } from "../state/soft";
import { metres, world } from "../state/world";
import { anchor, locateAnchor } from "./attachments";
import {
  aparts,
  befores,
  footings,
  knots,
  mobilities,
  nudge,
  positions,
  shifts,
  soft,
  spanAt,
  spanRow,
  xFrom,
  yFrom,
} from "./current";
import { partnerOf, pose } from "./partners";
import { strongestPull } from "./plan";

/** A bend holds only if at least this share of the pull on it goes into the surface. A fold on a floor would slide. */
const SEATED: f32 = 0.3;

/** An end of the way, or a bend in it. */
@unmanaged
class Waypoint {
  point: i32;
  /** The dynamic body that takes the pull here, or `NONE`. */
  body: i32;
  /** From the position of the span's first point. */
  x: f32;
  y: f32;
  /** From that body's centre of mass. */
  armX: f32;
  armY: f32;
  /** The force here, for a unit of tension. */
  pullX: f32;
  pullY: f32;
}

const way = new List<Waypoint>();

/** Adds the pull toward a place, and returns how far that is. */
function pullToward(from: Waypoint, x: f32, y: f32): f32 {
  const distance = lengthOf(x - from.x, y - from.y);
  if (distance > 1e-12) {
    from.pullX += (x - from.x) / distance;
    from.pullY += (y - from.y) / distance;
  }
  return distance;
}

/** Whether the last waypoint is pressed on its surface, once the way goes on from it to this place. */
function lastBendHolds(x: f32, y: f32): bool {
  const bend = way[way.count - 1];
  const footing = footings[bend.point];
  bend.pullX = bend.pullY = 0;
  pullToward(bend, way[way.count - 2].x, way[way.count - 2].y);
  pullToward(bend, x, y);
  return -dot(bend.pullX, bend.pullY, footing.normalX, footing.normalY) > SEATED * lengthOf(bend.pullX, bend.pullY);
}

/** Extends the way to a point, and pulls it taut behind. */
function extendWay(origin: i32, point: i32, time: f32): void {
  const isAttached = knots[point].hold === Hold.Attached;
  if (isAttached) locateAnchor(point, time);
  const x = isAttached ? positions[point].x - positions[origin].x + anchor.x : xFrom(origin, point);
  const y = isAttached ? positions[point].y - positions[origin].y + anchor.y : yFrom(origin, point);
  while (way.count > 1 && !lastBendHolds(x, y)) way.count--;
  const waypoint = way.next();
  waypoint.point = point;
  waypoint.body = isAttached ? knots[point].body : NONE;
  waypoint.x = x;
  waypoint.y = y;
  waypoint.armX = anchor.armX;
  waypoint.armY = anchor.armY;
}

/** Fills `way`, and returns how much too long it is. */
function findWay(span: Span, time: f32): f32 {
  way.count = 0;
  extendWay(span.from, span.from, time);
  for (let point = span.next; soft.has(SoftFlag.Touching) && point !== span.to; point = knots[point].nextAlong) {
    if (footings[point].normalX !== 0 || footings[point].normalY !== 0) extendWay(span.from, point, time);
  }
  extendWay(span.from, span.to, time);

  let length: f32 = 0;
  for (let i = 0; i < way.count; i++) {
    const waypoint = way[i];
    waypoint.pullX = waypoint.pullY = 0;
    if (i > 0) length += pullToward(waypoint, way[i - 1].x, way[i - 1].y);
    if (i + 1 < way.count) pullToward(waypoint, way[i + 1].x, way[i + 1].y);
  }
  return length - span.length;
}

/** How far an end gives way to a unit of tension. */
function yieldOfEnd(end: Waypoint): f32 {
  if (end.body === NONE) return mobilities[end.point].x;
  return partnerOf(end.body).yieldTo(end.pullX, end.pullY, cross(end.armX, end.armY, end.pullX, end.pullY));
}

/** The same for all the bends that lie on dynamic bodies. Those on one body act on it together. */
function yieldOfBends(time: f32): f32 {
  const origin = positions[way[0].point];
  let total: f32 = 0;
  let x: f32 = 0;
  let y: f32 = 0;
  let twist: f32 = 0;
  for (let i = 1; i + 1 < way.count; i++) {
    const bend = way[i];
    const body = footings[bend.point].body;
    if (!world.bodies.has(body, BodyFlag.Dynamic)) continue;
    const partner = partnerOf(body);
    partner.engage();
    partner.poseAt(time);
    bend.body = body;
    bend.armX = bend.x - (partner.centerX - origin.x + pose.x);
    bend.armY = bend.y - (partner.centerY - origin.y + pose.y);
    x += bend.pullX;
    y += bend.pullY;
    twist += cross(bend.armX, bend.armY, bend.pullX, bend.pullY);
    if (i + 2 < way.count && footings[way[i + 1].point].body === body) continue;
    total += partner.yieldTo(x, y, twist);
    x = y = twist = 0;
  }
  return total;
}

/** The greatest ratio of the tensions at the two ends. By the capstan equation it is e to the friction times the turn. */
function gripOfBends(): f32 {
  let grip: f32 = 1;
  for (let i = 1; i + 1 < way.count; i++) {
    const exponent = footings[way[i].point].friction * lengthOf(way[i].pullX, way[i].pullY);
    grip = smaller(grip * (1 + exponent * (1 + exponent / 2)), 1e6);
  }
  return grip;
}

/** How far an end has drawn the way out in this substep. */
function drawOf(end: Waypoint, time: f32): f32 {
  let x = shifts[end.point].x - befores[end.point].x;
  let y = shifts[end.point].y - befores[end.point].y;
  if (end.body !== NONE) {
    locateAnchor(end.point, time);
    x = anchor.x;
    y = anchor.y;
    locateAnchor(end.point, time - 1 / <f32>soft.substeps);
    x -= anchor.x;
    y -= anchor.y;
  }
  return -dot(x, y, end.pullX, end.pullY);
}

function tug(waypoint: Waypoint, tension: f32, time: f32): void {
  const x = waypoint.pullX * tension;
  const y = waypoint.pullY * tension;
  const mobility = mobilities[waypoint.point].x;
  if (waypoint.body === NONE) nudge(shifts[waypoint.point], x * mobility, y * mobility);
  else partnerOf(waypoint.body).push(x, y, cross(waypoint.armX, waypoint.armY, x, y), time);
}

/** A point on a body's surface goes where that surface goes: first `direction` is −1, and after the tugs it is 1. */
function carryBends(direction: f32, time: f32): void {
  for (let i = 1; i + 1 < way.count; i++) {
    if (way[i].body === NONE) continue;
    partnerOf(way[i].body).poseAt(time);
    nudge(shifts[way[i].point], pose.x * direction, pose.y * direction);
  }
}

function tighten(error: f32, time: f32): void {
  const first = way[0];
  const last = way[way.count - 1];
  const firstYield = yieldOfEnd(first);
  const lastYield = yieldOfEnd(last);
  const bendYield = yieldOfBends(time);
  const total = firstYield + lastYield + bendYield;
  if (!(total > 1e-30)) return;

  const strongest = strongestPull();
  const tension = smaller(error / total, strongest);
  let firstTension = tension;
  let lastTension = tension;
  if (way.count > 2 && firstYield > 0 && lastYield > 0) {
    // Each end takes back what it drew out, as far as friction lets their tensions differ.
    const grip = gripOfBends();
    const endsError = tension * (firstYield + lastYield);
    const stuck = (endsError + drawOf(first, time) - drawOf(last, time)) / (2 * firstYield);
    firstTension = clamp(
      stuck,
      endsError / (firstYield + lastYield * grip),
      endsError / (firstYield + lastYield / grip),
    );
    lastTension = clamp((endsError - firstTension * firstYield) / lastYield, firstTension / grip, firstTension * grip);
  }
  tug(first, firstTension, time);
  tug(last, lastTension, time);
  carryBends(-1, time);
  for (let i = 1; i + 1 < way.count; i++) if (way[i].body !== NONE) tug(way[i], tension, time);
  carryBends(1, time);
}

/** How much too long a span was when the step began. It is kept in the span's row of a derived column. @inline */
function excessAt(index: i32): usize {
  return aparts.addressOf(spanRow(index));
}

export function startSpans(): void {
  for (let index = 0; index < soft.spanCount; index++) store<f32>(excessAt(index), findWay(spanAt(index), 0));
}

/** A span that starts too long is reeled in at a walking pace, so that it is no catapult. */
export function solveSpans(time: f32): void {
  const reeled = metres(PUSH_OUT_SPEED) * world.settings.dt * time;
  for (let index = 0; index < soft.spanCount; index++) {
    const error = findWay(spanAt(index), time) - larger(load<f32>(excessAt(index)) - reeled, 0);
    if (error > 0) tighten(error, time);
  }
}
