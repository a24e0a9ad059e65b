/**
 * The rigid bodies that soft bodies pull, push or are moved by.
 *
 * The rigid solver has already taken each through the step. Here it goes along that path again, substep by substep, and
 * what soft bodies do to it is added as a correction, which it is given at the end. The last step's force is handed to the
 * rigid solver in advance, and taken off again here. So under a steady load the correction is nothing, and the body's
 * contacts and joints feel the true force.
 *
 * Time runs from 0 to 1 over the step. A vector is x, y and a turn.
 */
import { fastBodies } from "../collision/paths";
import { sweepFastBodies } from "../collision/sweeps";
import { wake } from "../collision/waking";
import { rowOf, setRow } from "../math/rows";
import { rotation, rotationOf, TURN } from "../math/trig";
import { clamp, cross, dot, Frame, larger, lengthOf, smaller, turnedX, turnedY } from "../math/vector";
import { above, between, both, firstLane, HALF, Mask, magnitude, Wide, where, wide, ZERO } from "../math/wide";
import { List } from "../memory/table";
import { refileBody } from "../queries/filing";
import { BodyFlag, Mark } from "../state/bodies";
import { FARTHEST, LARGEST_TURN, SLOP } from "../state/constants";
import { metres, world } from "../state/world";
import { soft } from "./current";
import { editMooring } from "./storage";

const MOTION_LANES: Mask = i32x4(-1, -1, -1, 0);
/** A correction under this many metres leaves the body's manifolds good. */
const UNFELT: f32 = 1e-4;
/** The force that is handed on stays within this share of the rigid solver's limits, or it could not be taken off again. */
const HANDED_SHARE: f32 = 0.25;

/** @inline */
function yOf(vector: Wide): f32 {
  return f32x4.extract_lane(vector, 1);
}

/** @inline */
function turnOf(vector: Wide): f32 {
  return f32x4.extract_lane(vector, 2);
}

/** @inline */
function linearSize(vector: Wide): f32 {
  return lengthOf(firstLane(vector), yOf(vector));
}

/** How far the last `Partner.poseAt` was from the body's pose after the rigid solver, about its centre of mass. */
export const pose = new Frame();

@unmanaged
export class Partner {
  /** The rigid solver's path: how far it went, and its acceleration on the way. */
  travel: Wide;
  bend: Wide;
  /** The acceleration that was handed on in advance. */
  advance: Wide;
  /** What pushes have added, as `base + rate × time`. */
  base: Wide;
  rate: Wide;
  /** Zero for a body that cannot move, or that sleeps. */
  inverseMass: Wide;
  centerX: f32;
  centerY: f32;
  body: i32;
  /** One over the number of substeps of the soft body that pushes it. */
  substepShare: f32;

  private correctionAt(time: f32): Wide {
    return this.base + (this.rate - this.advance * wide((time + this.substepShare) / 2)) * wide(time);
  }

  poseAt(time: f32): void {
    const offset = this.correctionAt(time) - (this.travel + this.bend * wide(time / 2)) * wide(1 - time);
    rotationOf(clamp(turnOf(offset), -1e4, 1e4));
    pose.set(firstLane(offset), yOf(offset), rotation.cos, rotation.sin);
  }

  /** How far the place where a push acts gives way along it, times the push. The twist is the push's moment. */
  yieldTo(x: f32, y: f32, twist: f32): f32 {
    const inverse = this.inverseMass;
    return firstLane(inverse) * x * x + yOf(inverse) * y * y + turnOf(inverse) * twist * twist;
  }

  /** A push is a mass times the distance that it moves in the substep which ends at `time`. */
  push(x: f32, y: f32, twist: f32, time: f32): void {
    const move = between(f32x4(x, y, twist, 0) * this.inverseMass, wide(-FARTHEST), wide(FARTHEST));
    const speed = where(above(magnitude(move), ZERO), move) * wide(<f32>soft.substeps);
    this.rate += speed;
    this.base += speed * wide(1 / <f32>soft.substeps - time);
  }

  /** Lets it be pushed. A soft body that is moving wakes it, and one that has come to rest lets it sleep. */
  engage(): void {
    const bodies = world.bodies;
    if (!bodies.has(this.body, BodyFlag.Dynamic)) return;
    if (soft.restTime === 0) wake(this.body);
    if (bodies.slot[this.body]) this.inverseMass = both(MOTION_LANES, rowOf(bodies.inverseMass[this.body]));
    if (this.substepShare === 0) this.substepShare = 1 / <f32>soft.substeps;
  }

  /** Call once the rigid solver has finished with the body. */
  trace(): void {
    const bodies = world.bodies;
    const body = this.body;
    const frame = bodies.frame[body];
    const previous = bodies.previous[body];
    const armX = turnedX(frame.cos, frame.sin, bodies.bulk[body].centerX, bodies.bulk[body].centerY);
    const armY = turnedY(frame.cos, frame.sin, bodies.bulk[body].centerX, bodies.bulk[body].centerY);
    this.centerX = frame.x + armX;
    this.centerY = frame.y + armY;
    if (!bodies.slot[body]) return;

    rotationOf(previous.turned);
    const swingX = armX - dot(rotation.cos, rotation.sin, armX, armY);
    const swingY = armY - cross(rotation.cos, rotation.sin, armX, armY);
    this.travel = f32x4(frame.x - previous.x + swingX, frame.y - previous.y + swingY, previous.turned, 0);
    if (!bodies.has(body, BodyFlag.Dynamic)) return;
    // The parabola that ends at its present velocity, unless only a collision could have bent the path so far.
    const dt = wide(world.settings.dt);
    const fall = f32x4(world.settings.gravityX, world.settings.gravityY, 0, 0) * wide(bodies.tuning[body].gravityScale);
    const most = magnitude(fall * dt * dt) + magnitude(this.advance);
    this.bend = between((both(MOTION_LANES, rowOf(bodies.velocity[body])) * dt - this.travel) / HALF, -most, most);
  }

  private moveBody(): void {
    const bodies = world.bodies;
    const body = this.body;
    const dt = world.settings.dt;
    const correction = limited(this.correctionAt(1), world.settings.maxSpeed * dt, LARGEST_TURN);
    const velocity = bodies.velocity[body];
    const restTime = velocity.restTime;
    const sum = rowOf(velocity) + (this.rate - this.advance) / wide(dt);
    const topSpeed = smaller(bodies.pace[body].maxSpeed, world.settings.maxSpeed);
    setRow(velocity, limited(sum, topSpeed, bodies.pace[body].maxTurn / dt));
    velocity.restTime = restTime;

    const frame = bodies.frame[body];
    const bulk = bodies.bulk[body];
    const motion = bodies.motion[body];
    const angle = motion.angle + turnOf(correction);
    const wraps = nearest<f32>(angle / TURN);
    motion.angle = angle - wraps * TURN;
    motion.turns += wraps;
    bodies.previous[body].turned += turnOf(correction);
    rotationOf(motion.angle);
    const cosChange = frame.cos - rotation.cos;
    const sinChange = frame.sin - rotation.sin;
    const x = frame.x + (firstLane(correction) + turnedX(cosChange, sinChange, bulk.centerX, bulk.centerY));
    const y = frame.y + (yOf(correction) + turnedY(cosChange, sinChange, bulk.centerX, bulk.centerY));
    frame.set(clamp(x, -FARTHEST, FARTHEST), clamp(y, -FARTHEST, FARTHEST), rotation.cos, rotation.sin);
    refileBody(body);

    const distance = linearSize(correction) + abs(turnOf(correction)) * bulk.reach;
    if (distance > metres(UNFELT)) motion.marks |= Mark.Disturbed;
    if (distance > metres(SLOP)) fastBodies.push(body);
    if (distance > bodies.pace[body].restSpeed * dt) velocity.restTime = 0;
  }

  /** A jerk is over in one step, so what is handed on may only double from one step to the next. */
  private keepLoad(): void {
    const settings = world.settings;
    const squaredStep = settings.dt * settings.dt;
    const seed = larger(lengthOf(settings.gravityX, settings.gravityY), metres(10)) * squaredStep;
    const size = linearSize(this.rate);
    const most = smaller((linearSize(this.advance) + seed) * 2, settings.maxSpeed * settings.dt * HANDED_SHARE);
    const kept = limited(this.rate * wide(size > most ? most / size : 1), most, LARGEST_TURN * HANDED_SHARE);
    const load = where(above(this.inverseMass, ZERO), kept / (this.inverseMass * wide(squaredStep)));
    const mooring = editMooring(this.body);
    mooring.x = firstLane(load);
    mooring.y = yOf(load);
    mooring.torque = turnOf(load);
    mooring.substepShare = this.substepShare;
  }

  finish(): void {
    if (this.substepShare === 0 || !world.bodies.slot[this.body]) return;
    this.moveBody();
    this.keepLoad();
  }
}

function limited(vector: Wide, longest: f32, widestTurn: f32): Wide {
  const size = linearSize(vector);
  const scale: f32 = size > longest ? longest / size : 1;
  return f32x4(firstLane(vector) * scale, yOf(vector) * scale, clamp(turnOf(vector), -widestTurn, widestTurn), 0);
}

export const partners = new List<Partner>();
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
  partners.count = 0;
  for (let i = 0; anchors.count && i < world.awake.count; i++) {
    const body = world.awake[i];
    if (body >= anchors.count || !bodies.has(body, BodyFlag.Dynamic)) continue;
    const mooring = anchors.mooring[body];
    if (mooring.x === 0 && mooring.y === 0 && mooring.torque === 0) continue;
    const partner = addPartner(body);
    const load = f32x4(mooring.x, mooring.y, mooring.torque, 0);
    const dt = world.settings.dt;
    partner.inverseMass = both(MOTION_LANES, rowOf(bodies.inverseMass[body]));
    partner.substepShare = mooring.substepShare;
    const advance = load * partner.inverseMass * wide(dt * dt);
    // The body may have been made lighter since.
    if (!(linearSize(advance) <= world.settings.maxSpeed * dt && abs(turnOf(advance)) <= LARGEST_TURN)) continue;
    partner.advance = advance;
    setRow(bodies.force[body], rowOf(bodies.force[body]) + load);
  }
}

export function tracePartners(): void {
  for (let i = 0; i < partners.count; i++) partners[i].trace();
}

/** A body that was pulled far is swept again, so that no rope drags it through a wall. */
export function finishPartners(): void {
  fastBodies.count = 0;
  for (let i = 0; i < partners.count; i++) partners[i].finish();
  if (fastBodies.count) sweepFastBodies();
}
