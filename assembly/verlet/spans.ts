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
  softSubstep,
  spanAt,
  spanRow,
} from "./current";
import { partnerOf, pose } from "./partners";
import { strongestPull } from "./plan";

/** A bend holds only if at least this share of the pull on it goes into the surface. A fold on a floor would slide. */
const SEATED: f32 = 0.3;

/** With bends, a way's length wobbles as points slide round them. Only this share of that is put right in a second. */
const WOBBLE_RATE: f32 = 20;

/** An end of the way, or a bend in it. */
@unmanaged
class Waypoint {
  point: i32;
  /** The body that takes the pull here, or `NONE`. */
  body: i32;
  /** From the position of the span's first point. */
  x: f32;
  y: f32;
  /** How far it has gone in this substep. */
  moveX: f32;
  moveY: f32;
  /** From that body's centre. */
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

const ahead = new Waypoint();

/** @inline */
function substepBefore(time: f32): f32 {
  return larger(time - 1 / <f32>soft.substeps, 0);
}

function placeEnd(point: i32, time: f32): void {
  const start = time > 0 ? befores[point] : shifts[point];
  ahead.body = NONE;
  ahead.x = start.x;
  ahead.y = start.y;
  ahead.moveX = shifts[point].x - start.x;
  ahead.moveY = shifts[point].y - start.y;
  if (knots[point].hold !== Hold.Attached) return;
  ahead.body = locateAnchor(point, substepBefore(time)).body;
  ahead.x = anchor.x;
  ahead.y = anchor.y;
  locateAnchor(point, time);
  ahead.moveX = anchor.x - ahead.x;
  ahead.moveY = anchor.y - ahead.y;
  ahead.armX = anchor.armX;
  ahead.armY = anchor.armY;
}

/** A bend is on the surface that its point lay by, and moves with that. The light point itself is too restless. */
function placeBend(point: i32, time: f32): void {
  const start = time > 0 ? befores[point] : shifts[point];
  const footing = footings[point];
  ahead.x = start.x - footing.normalX * footing.gap;
  ahead.y = start.y - footing.normalY * footing.gap;
  ahead.moveX = ahead.moveY = 0;
  ahead.body = NONE;
  if (!world.bodies.has(footing.body, BodyFlag.Dynamic | BodyFlag.Kinematic)) return;
  const partner = partnerOf(footing.body);
  const x = positions[point].x - partner.centerX + ahead.x;
  const y = positions[point].y - partner.centerY + ahead.y;
  partner.poseAt(substepBefore(time));
  const localX = pose.localX(x, y);
  const localY = pose.localY(x, y);
  partner.poseAt(time);
  ahead.body = footing.body;
  ahead.moveX = pose.outerX(localX, localY) - x;
  ahead.moveY = pose.outerY(localX, localY) - y;
  ahead.armX = x + ahead.moveX - pose.x;
  ahead.armY = y + ahead.moveY - pose.y;
}

/** Extends the way to a point, and pulls it taut behind. */
function extendWay(span: Span, point: i32, time: f32): void {
  if (point === span.from || point === span.to) placeEnd(point, time);
  else placeBend(point, time);
  ahead.point = point;
  ahead.x += positions[point].x - positions[span.from].x + ahead.moveX;
  ahead.y += positions[point].y - positions[span.from].y + ahead.moveY;
  while (way.count > 1 && !lastBendHolds(ahead.x, ahead.y)) way.count--;
  memory.copy(changetype<usize>(way.next()), changetype<usize>(ahead), offsetof<Waypoint>());
}

/** Fills `way`, and returns how much too long it is. */
function findWay(span: Span, time: f32): f32 {
  way.count = 0;
  extendWay(span, span.from, time);
  for (let point = span.next; soft.has(SoftFlag.Touching) && point !== span.to; point = knots[point].nextAlong) {
    if (footings[point].exists) extendWay(span, point, time);
  }
  extendWay(span, span.to, time);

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

/** The same for all the bends that lie on bodies. Those on one body act on it together. */
function yieldOfBends(): f32 {
  let total: f32 = 0;
  let x: f32 = 0;
  let y: f32 = 0;
  let twist: f32 = 0;
  for (let i = 1; i + 1 < way.count; i++) {
    const bend = way[i];
    if (bend.body === NONE) continue;
    // The strand slides over the body, so it can only press on it.
    const footing = footings[bend.point];
    const pressure = dot(bend.pullX, bend.pullY, footing.normalX, footing.normalY);
    bend.pullX = footing.normalX * pressure;
    bend.pullY = footing.normalY * pressure;
    x += bend.pullX;
    y += bend.pullY;
    twist += cross(bend.armX, bend.armY, bend.pullX, bend.pullY);
    if (i + 2 < way.count && way[i + 1].body === bend.body) continue;
    const partner = partnerOf(bend.body);
    partner.engage();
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

/** How far a waypoint has drawn the way out in this substep. */
function drawOf(waypoint: Waypoint): f32 {
  return -dot(waypoint.moveX, waypoint.moveY, waypoint.pullX, waypoint.pullY);
}

/** The part of an error that is to be put right now. */
function withoutWobble(error: f32): f32 {
  let drawn: f32 = 0;
  for (let i = 0; i < way.count; i++) drawn += drawOf(way[i]);
  return clamp(drawn + (error - drawn) * smaller(WOBBLE_RATE * softSubstep(), 1), 0, error);
}

function tug(waypoint: Waypoint, tension: f32, time: f32): void {
  const x = waypoint.pullX * tension;
  const y = waypoint.pullY * tension;
  const mobility = mobilities[waypoint.point].x;
  if (waypoint.body === NONE) nudge(shifts[waypoint.point], x * mobility, y * mobility);
  else partnerOf(waypoint.body).push(x, y, cross(waypoint.armX, waypoint.armY, x, y), time);
}

function tighten(error: f32, time: f32): void {
  const first = way[0];
  const last = way[way.count - 1];
  const firstYield = yieldOfEnd(first);
  const lastYield = yieldOfEnd(last);
  const bendYield = yieldOfBends();
  const total = firstYield + lastYield + bendYield;
  if (!(total > 1e-30)) return;

  const strongest = strongestPull();
  const tension = smaller((way.count > 2 ? withoutWobble(error) : error) / total, strongest);
  let firstTension = tension;
  let lastTension = tension;
  if (way.count > 2 && firstYield > 0 && lastYield > 0) {
    // Each end takes back what it drew out, as far as friction lets their tensions differ.
    const grip = gripOfBends();
    const endsError = tension * (firstYield + lastYield);
    const stuck = (endsError + drawOf(first) - drawOf(last)) / (2 * firstYield);
    firstTension = clamp(
      stuck,
      endsError / (firstYield + lastYield * grip),
      endsError / (firstYield + lastYield / grip),
    );
    lastTension = clamp((endsError - firstTension * firstYield) / lastYield, firstTension / grip, firstTension * grip);
  }
  tug(first, firstTension, time);
  tug(last, lastTension, time);
  for (let i = 1; i + 1 < way.count; i++) if (way[i].body !== NONE) tug(way[i], tension, time);
}

/** How much too long a span was when the step began. It is kept in the span's row of a derived column. @inline */
function excessAt(index: i32): usize {
  return aparts.addressOf(spanRow(index));
}

export function startSpans(): void {
  for (let index = 0; index < soft.spanCount; index++) store<f32>(excessAt(index), findWay(spanAt(index), 0));
}

/** A span that starts too long is reeled in at a walking pace, so that it is no catapult. */
function excessLeft(index: i32, time: f32): f32 {
  return larger(load<f32>(excessAt(index)) - metres(PUSH_OUT_SPEED) * world.settings.dt * time, 0);
}

/** The factor by which a rope's links must be longer for now, or they would be the catapult. */
export function paidOut(time: f32): f32 {
  let factor: f32 = 1;
  for (let index = 0; soft.has(SoftFlag.Rope) && index < soft.spanCount; index++) {
    const span = spanAt(index);
    const isTied = knots[span.from].hold === Hold.Attached || knots[span.to].hold === Hold.Attached;
    if (isTied && span.length > 0) factor = larger(factor, 1 + smaller(excessLeft(index, time) / span.length, 1e6));
  }
  return factor;
}

export function solveSpans(time: f32): void {
  for (let index = 0; index < soft.spanCount; index++) {
    const error = findWay(spanAt(index), time) - excessLeft(index, time);
    if (error > 0) tighten(error, time);
  }
}
