/**
 * The rigid bodies that soft bodies pull, push or are moved by.
 *
 * The rigid solver has already taken each through the step. Here it goes along that path again, substep by substep, and
 * what soft bodies do to it is added as a correction, which it is given at the end. The last step's force is handed to the
 * rigid solver in advance, and taken off again here. So under a steady load the correction is nothing, and the body's
 * contacts and joints feel the true force.
 *
 * A heavier body that is pressed against it is a rider, and is corrected with it as one. A light platform would otherwise
 * be pulled up through its load.
 *
 * Time runs from 0 to 1 over the step. A vector is x, y and a turn.
 */

import { fastBodies } from "../collision/paths";
import { sweepBodies } from "../collision/sweeps";
import { wake } from "../collision/waking";
import { rowOf, setRow } from "../math/rows";
import { angularOf, limited, linearSize, SPATIAL_LANES, yOf } from "../math/spatial-vector";
import { rotation, rotationOf, TURN } from "../math/trig";
import { clamp, cross, dot, Frame, larger, lengthOf, smaller, turnedX, turnedY } from "../math/vector";
import { above, between, both, finiteOrZero, firstLane, HALF, magnitude, ONE, Wide, where, wide } from "../math/wide";
import { List, NONE } from "../memory/table";
import { refileBody } from "../queries/filing";
import { BodyFlag, Mark } from "../state/bodies";
import { FARTHEST, LARGEST_TURN, SLOP } from "../state/constants";
import { metres, world } from "../state/world";
import { soft } from "./current";
import { bodyAcross, contactOf, firstSideOf, forgetNeighbours, sideAfter } from "./neighbours";
import { editMooring } from "./storage";

/** A correction under this many metres leaves the body's manifolds good. */
const UNFELT: f32 = 1e-4;
/** The force that is handed on stays within this share of the rigid solver's limits, or it could not be taken off again. */
const HANDED_SHARE: f32 = 0.25;
/** With riders, this share of a change in that force is handed on. */
const RIDDEN_HEED: f32 = 0.2;

/** The same rigid motion, at a place that is this far off. */
function motionAt(motion: Wide, x: f32, y: f32): Wide {
  return motion + f32x4(-y, x, 0, 0) * wide(angularOf(motion));
}

/** The same force and torque, about a place that is this far off. */
function loadAbout(load: Wide, x: f32, y: f32): Wide {
  return load - f32x4(0, 0, cross(x, y, firstLane(load), yOf(load)), 0);
}

/** Takes out of a vector what goes into the static surfaces that the body is against. */
function alongWalls(body: i32, vector: Wide): Wide {
  const frame = world.bodies.frame[body];
  const previous = world.bodies.previous[body];
  let free = vector;
  for (let side = firstSideOf(body); side !== NONE; side = sideAfter(side)) {
    const contact = contactOf(side);
    const x = side & 1 ? contact.normalX : -contact.normalX;
    const y = side & 1 ? contact.normalY : -contact.normalY;
    const gap = contact.manifold.gap + dot(x, y, frame.x - previous.x, frame.y - previous.y);
    if (gap > metres(SLOP) || !world.bodies.isStatic(bodyAcross(side))) continue;
    free -= f32x4(x, y, 0, 0) * wide(smaller(dot(x, y, firstLane(free), yOf(free)), 0));
  }
  return free;
}

const pulledBodies = new List<i32>();

/** Moves a body after the rigid solver, about its centre of mass. `speed` is a distance in a step. */
function correctBody(body: i32, move: Wide, speed: Wide): void {
  const bodies = world.bodies;
  const settings = world.settings;
  const pace = bodies.pace[body];
  const free = both(SPATIAL_LANES, above(rowOf(bodies.inverseMass[body]), wide(0)));
  const correction = where(free, limited(alongWalls(body, move), settings.maxSpeed * settings.dt, LARGEST_TURN));
  const velocity = bodies.velocity[body];
  const restTime = velocity.restTime;
  const sum = rowOf(velocity) + where(free, alongWalls(body, speed)) / wide(settings.dt);
  setRow(velocity, limited(sum, smaller(pace.maxSpeed, settings.maxSpeed), pace.maxTurn / settings.dt));

  const frame = bodies.frame[body];
  const bulk = bodies.bulk[body];
  const motion = bodies.motion[body];
  const angle = motion.angle + angularOf(correction);
  const wraps = nearest<f32>(angle / TURN);
  motion.angle = angle - wraps * TURN;
  motion.turns += wraps;
  bodies.previous[body].turned += angularOf(correction);
  rotationOf(motion.angle);
  const cosChange = frame.cos - rotation.cos;
  const sinChange = frame.sin - rotation.sin;
  const x = frame.x + (firstLane(correction) + turnedX(cosChange, sinChange, bulk.centerX, bulk.centerY));
  const y = frame.y + (yOf(correction) + turnedY(cosChange, sinChange, bulk.centerX, bulk.centerY));
  frame.set(clamp(x, -FARTHEST, FARTHEST), clamp(y, -FARTHEST, FARTHEST), rotation.cos, rotation.sin);
  refileBody(body);

  const distance = linearSize(correction) + abs(angularOf(correction)) * bulk.reach;
  if (distance > metres(UNFELT)) motion.marks |= Mark.Disturbed;
  if (distance > metres(SLOP)) pulledBodies.push(body);
  velocity.restTime = distance > pace.restSpeed * settings.dt ? 0 : restTime;
}

@unmanaged
class Rider {
  body: i32;
  /** Where it is pressed on, from its partner's own centre of mass. */
  x: f32;
  y: f32;
}

const riders = new List<Rider>();

/** How far the last `Partner.poseAt` was from the body's pose after the rigid solver, about the partner's centre. */
export const pose = new Frame();

@unmanaged
export class Partner {
  /** The rigid solver's path: how far it went, and its acceleration on the way. */
  travel: Wide;
  bend: Wide;
  /** What was handed on in advance: a force, and once it is traced, an acceleration. */
  advance: Wide;
  /** What pushes have added, as `base + rate × time`. */
  base: Wide;
  rate: Wide;
  /** With its riders. Zero for a body that cannot move, or that sleeps. */
  inverseMass: Wide;
  /** The centre of mass, with its riders: in the world, from the body's origin, and from the body's own centre. */
  centerX: f32;
  centerY: f32;
  armX: f32;
  armY: f32;
  offsetX: f32;
  offsetY: f32;
  body: i32;
  /** One over the number of substeps of the soft body that pushes it, or 0 while none does. */
  substepShare: f32;
  firstRider: i32;
  endRider: i32;

  private correctionAt(time: f32): Wide {
    return this.base + (this.rate - this.advance * wide((time + this.substepShare) / 2)) * wide(time);
  }

  poseAt(time: f32): void {
    const offset = this.correctionAt(time) - (this.travel + this.bend * wide(time / 2)) * wide(1 - time);
    rotationOf(clamp(angularOf(offset), -1e4, 1e4));
    pose.set(firstLane(offset), yOf(offset), rotation.cos, rotation.sin);
  }

  /** No place on the body is ever farther than this from where the rigid solver left it. */
  get wander(): f32 {
    const most = magnitude(this.travel) + magnitude(this.bend) + magnitude(this.advance);
    const pushed = most + magnitude(this.base) + magnitude(this.rate);
    const reach = world.bodies.bulk[this.body].reach + lengthOf(this.offsetX, this.offsetY);
    return linearSize(pushed) + smaller(angularOf(pushed), 2) * reach;
  }

  /** How far the place where a push acts gives way along it, times the push. The twist is the push's moment. */
  yieldTo(x: f32, y: f32, twist: f32): f32 {
    const inverse = this.inverseMass;
    return firstLane(inverse) * x * x + yOf(inverse) * y * y + angularOf(inverse) * twist * twist;
  }

  /** A push is a mass times the distance that it moves in the substep which ends at `time`. */
  push(x: f32, y: f32, twist: f32, time: f32): void {
    const move = between(f32x4(x, y, twist, 0) * this.inverseMass, wide(-FARTHEST), wide(FARTHEST));
    const speed = where(above(magnitude(move), wide(0)), move) * wide(<f32>soft.substeps);
    this.rate += speed;
    this.base += speed * wide(1 / <f32>soft.substeps - time);
  }

  /** Lets it be pushed. A soft body that is moving wakes it, and one that has come to rest lets it sleep. */
  engage(): void {
    const bodies = world.bodies;
    if (!bodies.has(this.body, BodyFlag.Dynamic)) return;
    if (soft.restTime === 0) wake(this.body);
    if (this.substepShare === 0) this.substepShare = 1 / <f32>soft.substeps;
    if (bodies.slot[this.body] && this.firstRider === this.endRider)
      this.inverseMass = both(SPATIAL_LANES, rowOf(bodies.inverseMass[this.body]));
  }

  /** Each rider counts as a point mass where it touches. */
  private weigh(): void {
    const bodies = world.bodies;
    const own = bodies.inverseMass[this.body];
    this.inverseMass = both(SPATIAL_LANES, rowOf(own));
    // Turning about another centre would move it along an axis that is locked.
    if (own.spin > 0 && own.x * own.y === 0) return;

    let sums = f32x4(0, 0, bodies.tuning[this.body].inertia, own.mass);
    this.firstRider = riders.count;
    for (let side = firstSideOf(this.body), last = NONE; side !== NONE; side = sideAfter(side)) {
      const contact = contactOf(side);
      const body = bodyAcross(side);
      const mass = bodies.inverseMass[body].mass;
      const isPressed = contact.totalImpulse > 0 || contact.manifold.gap <= 0;
      if (body === last || mass <= own.mass || !isPressed || !bodies.has(body, BodyFlag.Dynamic)) continue;
      const rider = riders.next();
      rider.body = last = body;
      rider.x = contact.x - (bodies.previous[this.body].x + this.armX);
      rider.y = contact.y - (bodies.previous[this.body].y + this.armY);
      sums += f32x4(rider.x, rider.y, dot(rider.x, rider.y, rider.x, rider.y), 1) * wide(mass);
    }
    this.endRider = riders.count;
    if (this.firstRider === this.endRider) return;
    const mass = f32x4.extract_lane(sums, 3);
    this.offsetX = firstLane(sums) / mass;
    this.offsetY = yOf(sums) / mass;
    const inertia = angularOf(sums) - mass * dot(this.offsetX, this.offsetY, this.offsetX, this.offsetY);
    const together = f32x4(mass, mass, larger(inertia, bodies.tuning[this.body].inertia), 1);
    this.inverseMass = where(above(this.inverseMass, wide(0)), ONE / together);
  }

  /** Call once the rigid solver has finished with the body. */
  trace(): void {
    const bodies = world.bodies;
    const body = this.body;
    const frame = bodies.frame[body];
    const previous = bodies.previous[body];
    const isDynamic = bodies.has(body, BodyFlag.Dynamic);
    this.armX = turnedX(frame.cos, frame.sin, bodies.bulk[body].centerX, bodies.bulk[body].centerY);
    this.armY = turnedY(frame.cos, frame.sin, bodies.bulk[body].centerX, bodies.bulk[body].centerY);
    if (isDynamic && bodies.slot[body]) this.weigh();
    const x = this.armX + this.offsetX;
    const y = this.armY + this.offsetY;
    this.armX = x;
    this.armY = y;
    this.centerX = frame.x + x;
    this.centerY = frame.y + y;
    if (!bodies.slot[body]) return;

    rotationOf(previous.turned);
    const swingX = x - dot(rotation.cos, rotation.sin, x, y);
    const swingY = y - cross(rotation.cos, rotation.sin, x, y);
    this.travel = f32x4(frame.x - previous.x + swingX, frame.y - previous.y + swingY, previous.turned, 0);
    if (!isDynamic) return;
    const dt = wide(world.settings.dt);
    this.advance = loadAbout(this.advance, this.offsetX, this.offsetY) * this.inverseMass * dt * dt;
    // The parabola that ends at its present velocity, unless only a collision could have bent the path so far.
    const fall = f32x4(world.settings.gravityX, world.settings.gravityY, 0, 0) * wide(bodies.tuning[body].gravityScale);
    const most = magnitude(fall * dt * dt) + magnitude(this.advance);
    const velocity = motionAt(both(SPATIAL_LANES, rowOf(bodies.velocity[body])), this.offsetX, this.offsetY);
    this.bend = between((velocity * dt - this.travel) / HALF, -most, most);
  }

  /**
   * A jerk is over in one step, so what is handed on may only double from one step to the next. With riders it changes more
   * slowly still, or their contacts would ring.
   */
  private keepLoad(): void {
    const settings = world.settings;
    const squaredStep = settings.dt * settings.dt;
    const seed = larger(lengthOf(settings.gravityX, settings.gravityY), metres(10)) * squaredStep;
    const heed: f32 = this.firstRider < this.endRider ? RIDDEN_HEED : 1;
    const pull = alongWalls(this.body, this.advance + (this.rate - this.advance) * wide(heed));
    const size = linearSize(pull);
    const most = smaller((linearSize(this.advance) + seed) * 2, settings.maxSpeed * settings.dt * HANDED_SHARE);
    const kept = limited(pull * wide(size > most ? most / size : 1), most, LARGEST_TURN * HANDED_SHARE);
    const force = where(above(this.inverseMass, wide(0)), kept / (this.inverseMass * wide(squaredStep)));
    const load = loadAbout(force, -this.offsetX, -this.offsetY);
    const mooring = editMooring(this.body);
    mooring.x = firstLane(load);
    mooring.y = yOf(load);
    mooring.torque = angularOf(load);
    mooring.substepShare = this.substepShare;
  }

  finish(): void {
    if (this.substepShare === 0 || !world.bodies.slot[this.body]) return;
    const move = finiteOrZero(this.correctionAt(1));
    const speed = finiteOrZero(this.rate - this.advance);
    this.keepLoad();
    correctBody(this.body, motionAt(move, -this.offsetX, -this.offsetY), motionAt(speed, -this.offsetX, -this.offsetY));
    for (let i = this.firstRider; i < this.endRider; i++) {
      const x = riders[i].x - this.offsetX;
      const y = riders[i].y - this.offsetY;
      const slide = f32x4(1, 1, 0, 0);
      correctBody(riders[i].body, motionAt(move, x, y) * slide, motionAt(speed, x, y) * slide);
    }
  }
}

const partners = new List<Partner>();
/** By body: its row in `partners`, if that row names the body. */
const rows = new List<i32>();

function addPartner(body: i32): Partner {
  if (rows.count <= body) rows.extend(body + 1 - rows.count);
  rows[body] = partners.extend(1);
  partners[rows[body]].body = body;
  return partners[rows[body]];
}

/** It holds until the next call. */
export function partnerOf(body: i32): Partner {
  const isKnown = body < rows.count && rows[body] < partners.count && partners[rows[body]].body === body;
  if (!isKnown) addPartner(body).trace();
  return partners[rows[body]];
}

/** Before the rigid solver. */
export function handOnLoads(): void {
  const bodies = world.bodies;
  const anchors = world.softAnchors;
  const dt = world.settings.dt;
  partners.count = 0;
  for (let i = 0; anchors.count && i < world.awake.count; i++) {
    const body = world.awake[i];
    if (body >= anchors.count || !bodies.has(body, BodyFlag.Dynamic)) continue;
    const mooring = anchors.mooring[body];
    if (mooring.x === 0 && mooring.y === 0 && mooring.torque === 0) continue;
    const partner = addPartner(body);
    const load = f32x4(mooring.x, mooring.y, mooring.torque, 0);
    const alone = load * rowOf(bodies.inverseMass[body]) * wide(dt * dt);
    partner.substepShare = mooring.substepShare;
    // The body may have lost its riders, or been made lighter.
    if (!(linearSize(alone) <= world.settings.maxSpeed * dt && abs(angularOf(alone)) <= LARGEST_TURN)) continue;
    partner.advance = load;
    setRow(bodies.force[body], rowOf(bodies.force[body]) + load);
  }
}

export function tracePartners(): void {
  riders.count = 0;
  forgetNeighbours();
  for (let i = 0; i < partners.count; i++) partners[i].trace();
}

/** A body that was pulled far is swept again, so that no rope drags it through a wall. */
export function finishPartners(): void {
  pulledBodies.count = 0;
  for (let i = 0; i < partners.count; i++) partners[i].finish();
  sweepBodies(pulledBodies);
  for (let i = 0; i < pulledBodies.count; i++) fastBodies.push(pulledBodies[i]);
}
