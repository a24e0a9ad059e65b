/** The host's calls that create, change and read soft bodies. It has checked every argument. */
import { wake } from "../collision/waking";
import { clamp, cross, larger } from "../math/vector";
import { wide } from "../math/wide";
import { Column } from "../memory/column";
import { List, NONE } from "../memory/table";
import { TOUCH_DISTANCE } from "../state/constants";
import { Hold, Soft, SoftFlag } from "../state/soft";
import { metres, world } from "../state/world";
import { followBody, holdOf } from "../verlet/attachments";
import {
  befores,
  enterSoft,
  knots,
  Link,
  nudge,
  own,
  positions,
  setPair,
  shifts,
  soft,
  softSubstep,
} from "../verlet/current";
import { breakLink } from "../verlet/links";
import { boundsOfPoints, enclosedArea } from "../verlet/points";
import { rouse } from "../verlet/step";
import { colourLinks, dealLinks, editMooring, forgetLoad, looseLinks, tidySoftTables } from "../verlet/storage";

/** Forces add up to no more than this, so that one times any inverse mass is finite. */
const LARGEST_SOFT_FORCE: f32 = 1e24;

@unmanaged
class PointInput {
  x: f32;
  y: f32;
  vx: f32;
  vy: f32;
  mass: f32;
  hold: Hold;
}

const softInput = new Soft();
const pointInputs = new List<PointInput>();

// The host fills these three, and then calls `createSoftBody`.
export function softInputAddress(): usize {
  return changetype<usize>(softInput);
}

export function reserveSoftPoints(count: i32): usize {
  pointInputs.reset(count);
  return changetype<usize>(pointInputs.items);
}

export function reserveSoftLinks(count: i32): usize {
  looseLinks.reset(count);
  return changetype<usize>(looseLinks.items);
}

function placePoints(): void {
  const previous = own(world.softPoints.previous);
  for (let point = 0; point < soft.pointCount; point++) {
    const input = pointInputs[point];
    nudge(positions[point], input.x, input.y);
    nudge(previous[point], input.x, input.y);
    nudge(befores[point], -input.vx * softSubstep(), -input.vy * softSubstep());
    knots[point].mass = input.mass;
    knots[point].hold = input.hold;
    soft.mass += input.mass;
  }
}

/** Any refusal comes before anything is made. A rest area of 0 stands for the area that the points enclose. */
export function createSoftBody(): i32 {
  const points = world.softPoints;
  softInput.pointCount = pointInputs.count;
  // A world that is never stepped closes its gaps here, whenever the table is about to double.
  if (clz(points.count) !== clz(points.count + softInput.pointRoom)) tidySoftTables();
  const linkBlocks = colourLinks(pointInputs.count);
  points.reserve(points.count + softInput.pointRoom);
  world.softLinks.reservePaged(world.softLinks.count + linkBlocks);
  const row = world.softBodies.take();

  const made = world.softBodies.soft[row];
  memory.copy(changetype<usize>(made), changetype<usize>(softInput), offsetof<Soft>());
  made.flags |= SoftFlag.Alive | SoftFlag.Stale;
  made.firstPoint = points.extend(made.pointRoom);
  made.firstBlock = world.softLinks.addRows(linkBlocks);
  made.linkBlocks = made.blockRoom = linkBlocks;
  made.linkCount = looseLinks.count;
  made.radius = larger(made.radius, metres(TOUCH_DISTANCE));
  enterSoft(row);
  placePoints();
  dealLinks(0);
  if (made.pressure > 0 && made.restArea === 0) made.restArea = enclosedArea();
  made.bounds = boundsOfPoints();
  return row;
}

/** Wakes the body that a point is attached to, which must no longer count on its pull. */
function untie(point: i32): void {
  const knot = knots[point];
  if (holdOf(knot) !== Hold.Attached) return;
  wake(knot.body);
  forgetLoad(knot.body);
}

export function destroySoftBody(row: i32): void {
  enterSoft(row);
  rouse();
  for (let point = 0; point < soft.pointCount; point++) untie(point);
  world.softBodies.free(row);
}

/** A point that was or becomes a pin is at rest. */
function setHold(point: i32, hold: Hold): void {
  const knot = knots[point];
  untie(point);
  if (knot.hold === Hold.Pinned || hold === Hold.Pinned) {
    setPair(shifts[point], wide(0));
    setPair(befores[point], wide(0));
  }
  knot.hold = hold;
  soft.flags |= SoftFlag.Stale;
  rouse();
}

/** It is there at once. The links feel it go there over the next step. */
export function pinSoftPoint(row: i32, point: i32, x: f32, y: f32): void {
  enterSoft(row);
  if (knots[point].hold !== Hold.Pinned) setHold(point, Hold.Pinned);
  const place = positions[point];
  if (x === place.x && y === place.y) return;
  nudge(shifts[point], place.x - x, place.y - y);
  place.x = x;
  place.y = y;
  rouse();
}

export function attachSoftPoint(row: i32, point: i32, body: i32, x: f32, y: f32): void {
  const generation = editMooring(body).generation;
  enterSoft(row);
  setHold(point, Hold.Attached);
  const knot = knots[point];
  knot.body = body;
  knot.generation = generation;
  knot.anchorX = x;
  knot.anchorY = y;
  knot.hold = holdOf(knot);
  if (knot.hold === Hold.Attached) followBody(point);
}

export function releaseSoftPoint(row: i32, point: i32): void {
  enterSoft(row);
  if (knots[point].hold !== Hold.Free) setHold(point, Hold.Free);
}

export function softHoldOf(row: i32, point: i32): Hold {
  enterSoft(row);
  return holdOf(knots[point]);
}

export function pushSoftPoint(row: i32, point: i32, x: f32, y: f32): void {
  if (x === 0 && y === 0) return;
  enterSoft(row);
  const force = own(world.softPoints.force)[point];
  force.x = clamp(force.x + x, -LARGEST_SOFT_FORCE, LARGEST_SOFT_FORCE);
  force.y = clamp(force.y + y, -LARGEST_SOFT_FORCE, LARGEST_SOFT_FORCE);
  rouse();
}

export function setSoftWind(row: i32, x: f32, y: f32, turbulence: f32): void {
  enterSoft(row);
  if (x === soft.windX && y === soft.windY && turbulence === soft.turbulence) return;
  soft.windX = x;
  soft.windY = y;
  soft.turbulence = turbulence;
  rouse();
}

/** A point that lies on the cut counts as being on one side of it, so a cut through a rope's point takes one link. */
export function cutSoftBody(row: i32, fromX: f64, fromY: f64, toX: f64, toY: f64): i32 {
  enterSoft(row);
  let count = 0;
  for (let lane = 0; lane < soft.linkBlocks * 4; lane++) {
    if (Link.at(lane).number === NONE) continue;
    const a = positions[Link.at(lane).a];
    const b = positions[Link.at(lane).b];
    const sideA = cross<f64>(toX - fromX, toY - fromY, a.x - fromX, a.y - fromY);
    const sideB = cross<f64>(toX - fromX, toY - fromY, b.x - fromX, b.y - fromY);
    const sideFrom = cross<f64>(<f64>b.x - a.x, <f64>b.y - a.y, fromX - a.x, fromY - a.y);
    const sideTo = cross<f64>(<f64>b.x - a.x, <f64>b.y - a.y, toX - a.x, toY - a.y);
    if (sideA > 0 === sideB > 0 || sideFrom * sideTo > 0) continue;
    breakLink(lane);
    count++;
  }
  if (count) rouse();
  return count;
}

/** Fills a view with the points at `alpha` of the way through the last step, and returns its address. */
export function viewSoftPoints(row: i32, isBlended: bool, alpha: f32): usize {
  enterSoft(row);
  const previous = own(world.softPoints.previous);
  const view = own(isBlended ? world.softPoints.blended : world.softPoints.shown);
  for (let point = 0; point < soft.pointRoom; point += 2) {
    const now = positions.wideAt(point);
    view.setWide(point, now - (now - previous.wideAt(point)) * wide(1 - alpha));
  }
  return changetype<usize>(view);
}

/** Fills the view with the two points of each whole link, in the order that they were given. Returns how many there are. */
export function viewSoftLinks(row: i32): i32 {
  enterSoft(row);
  const view = changetype<Column<i64>>(world.softLinks.shown.addressOf(soft.firstBlock));
  view.fill(soft.linkCount, 0xff);
  for (let lane = 0; lane < soft.linkBlocks * 4; lane++) {
    const link = Link.at(lane);
    if (link.number !== NONE) view[link.number] = ((<i64>link.b) << 32) | link.a;
  }
  let count = 0;
  for (let number = 0; number < soft.linkCount; number++) if (view[number] >= 0) view[count++] = view[number];
  return count;
}
