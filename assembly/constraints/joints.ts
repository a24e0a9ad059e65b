/** The joint solver's passes. Joints are coloured as contacts are, with a group for each kind. */

import { refreshAwakeJoints } from "../collision/jointed";
import { Rows, rowAt } from "../math/rows";
import { dot } from "../math/vector";
import { above, between, either, laneBits, ONE, root, wide, ZERO } from "../math/wide";
import { Column } from "../memory/column";
import { List, NONE } from "../memory/table";
import { BodyFlag } from "../state/bodies";
import {
  ARC_SHARE,
  HEAVY_JOINT_CYCLES,
  HEAVY_JOINT_PASSES,
  HEAVY_LOCK_CYCLES,
  HEAVY_LOCK_DAMPING_RATIO,
  HEAVY_LOCK_PASSES,
  JOINT_CYCLES,
  JOINT_DAMPING_RATIO,
  LEAST_STRAIN,
  MOST_STRAIN,
  STRAIN_ANGLE,
  STRAIN_CHECK_STEPS,
  STRAIN_SHARE,
  UNBENDING_ROUNDS,
} from "../state/constants";
import { addEvent, EventKind } from "../state/events";
import { JointFlag, JointKind } from "../state/joints";
import { metres, world } from "../state/world";
import { Colouring } from "./colouring";
import { hasAngleLock, JointBlock, jointBlockBytes } from "./joint-block";
import { rigid } from "./joint-parts";
import { prepareJointBlock, storeJointBlock } from "./joint-setup";
import { movers } from "./movers";
import { soften, softness, substepTime } from "./softness";

enum JointPass {
  Prepare,
  Correct,
  Reinforce,
  Relax,
  Store,
}

enum Weight {
  Light,
  Heavy,
}

const colouring = new Colouring();
/** The index of the world whose joints are in `colouring`. */
let colouredFor: usize = 0;
const blocks = new List<v128>();

/** The heavy joints of each kind are a group of their own, after all the light ones. */
const GROUPS: i32 = JointKind.Count * 2;
/** Where each group's blocks begin, and then where the last one's end. */
const groupBlocks = changetype<Column<usize>>(memory.data((GROUPS + 1) * 4, 16));

/** @inline */
function groupOf(weight: Weight, kind: JointKind): i32 {
  return weight * JointKind.Count + kind;
}

/** The slot that a body takes its colours under. @inline */
function colourSlot(body: i32): i32 {
  return world.bodies.has(body, BodyFlag.Dynamic) ? world.bodies.slot[body] : 0;
}

/** Joints seldom change, so their colours are kept. Dealing them again would give the same ones. */
function colourJoints(): void {
  const joints = world.joints;
  const awake = world.awakeJoints;
  if (world.index.jointsColoured && colouredFor === changetype<usize>(world.index)) return;
  colouredFor = 0;
  colouring.begin(GROUPS, awake.count, movers.count);
  for (let i = 0; i < awake.count; i++) {
    const ends = joints.ends[awake[i]];
    const onWorld = ends.bodyA === NONE || (ends.flags & JointFlag.Mouse) !== 0;
    const group = groupOf(ends.flags & JointFlag.Heavy ? Weight.Heavy : Weight.Light, ends.kind);
    colouring.add(awake[i], group, onWorld ? 0 : colourSlot(ends.bodyA), colourSlot(ends.bodyB));
  }
  colouring.finish(joints.count);
  world.index.jointsColoured = 1;
  colouredFor = changetype<usize>(world.index);
}

/** @inline */
function storeBlock(block: JointBlock, rows: Rows, kind: JointKind): void {
  for (let bits = storeJointBlock(block, rows, kind); bits; bits &= bits - 1) {
    addEvent(world.events, EventKind.JointBreak, rowAt(rows, ctz(bits)), NONE, NONE);
  }
  if (world.settings.tick % STRAIN_CHECK_STEPS) return;
  const levers =
    root(dot(block.leverAX, block.leverAY, block.leverAX, block.leverAY)) +
    root(dot(block.leverBX, block.leverBY, block.leverBX, block.leverBY));
  const limit = between(levers * wide(STRAIN_SHARE), wide(metres(LEAST_STRAIN)), wide(metres(MOST_STRAIN)));
  const isStrained = either(above(block.strain(kind), limit * limit), above(block.bend(kind), wide(STRAIN_ANGLE)));
  for (let bits = laneBits(isStrained); bits; bits &= bits - 1) {
    const joint = rowAt(rows, ctz(bits));
    if (world.joints.ends[joint].flags & JointFlag.Heavy) continue;
    world.joints.ends[joint].flags |= JointFlag.Heavy;
    world.joints.touch(joint);
    world.index.jointsColoured = 0;
  }
}

/** @inline */
function runBlocks(pass: JointPass, group: i32, kind: JointKind): void {
  const end = groupBlocks[group + 1];
  for (
    let at = groupBlocks[group], lane = colouring.groupStarts[group];
    at < end;
    at += jointBlockBytes(kind), lane += 4
  ) {
    const block = changetype<JointBlock>(at);
    if (pass === JointPass.Correct || pass === JointPass.Reinforce) block.correct(kind, pass === JointPass.Correct);
    else if (pass === JointPass.Relax) block.relax(kind);
    else if (pass === JointPass.Prepare) prepareJointBlock(block, colouring.lanes.items.wideAt(lane), kind);
    else storeBlock(block, colouring.lanes.items.wideAt(lane), kind);
  }
}

function setSoftness(cycles: f32, dampingRatio: f32): void {
  soften(wide(cycles / substepTime()), wide(dampingRatio));
  rigid.rate = softness.rate;
  rigid.firmness = softness.firmness;
}

/** Plain hinges, the most common by far, get a loop of their own. The other kinds share one. @inline */
function runGroup(pass: JointPass, weight: Weight, kind: JointKind): void {
  const group = groupOf(weight, kind);
  if (groupBlocks[group] === groupBlocks[group + 1]) return;
  if (pass === JointPass.Correct || pass === JointPass.Reinforce) {
    if (weight === Weight.Light) setSoftness(JOINT_CYCLES, JOINT_DAMPING_RATIO);
    else if (hasAngleLock(kind)) setSoftness(HEAVY_LOCK_CYCLES, HEAVY_LOCK_DAMPING_RATIO);
    else setSoftness(HEAVY_JOINT_CYCLES, JOINT_DAMPING_RATIO);
  }
  if (kind === JointKind.Hinge) runBlocks(pass, group, JointKind.Hinge);
  if (kind !== JointKind.Hinge) runBlocks(pass, group, kind);
}

/** @inline */
function runPass(pass: JointPass): void {
  rigid.substepsPerSecond = wide(1 / substepTime());
  rigid.arcLead = wide((ARC_SHARE * substepTime()) / 2);
  rigid.rate = ZERO;
  rigid.firmness = ONE;
  for (let weight = Weight.Light; weight <= Weight.Heavy; weight++) {
    for (let kind = JointKind.Hinge; kind < JointKind.Count; kind++) runGroup(pass, weight, kind);
  }
}

/** Returns whether any joint is awake. */
export function prepareJoints(): bool {
  refreshAwakeJoints();
  if (!world.awakeJoints.count) return false;
  colourJoints();
  // The spare row past the end is the padding: a joint of no size, between two bodies that cannot move.
  const joints = world.joints;
  for (let column = 0; column < joints.columnCount; column++) v128.store(joints.cell(column, joints.count), ZERO);
  const starts = colouring.groupStarts;
  groupBlocks[0] = 0;
  for (let group = 0; group < GROUPS; group++) {
    const count = <usize>((starts[group + 1] - starts[group]) >> 2);
    groupBlocks[group + 1] = groupBlocks[group] + count * jointBlockBytes(group % JointKind.Count);
  }
  blocks.reset(<i32>(groupBlocks[GROUPS] >> 4));
  for (let group = 0; group <= GROUPS; group++) groupBlocks[group] += blocks.items.addressOf(0);
  runPass(JointPass.Prepare);
  return true;
}

export function correctJoints(): void {
  runPass(JointPass.Correct);
}

/** The heavy joints' further passes. They come after the contacts', so that they answer those too. */
export function reinforceJoints(): void {
  if (groupBlocks[groupOf(Weight.Heavy, 0)] === groupBlocks[GROUPS]) return;
  for (let pass = 1; pass < HEAVY_LOCK_PASSES; pass++) {
    for (let kind = JointKind.Hinge; kind < JointKind.Count; kind++) {
      if (pass < HEAVY_JOINT_PASSES || hasAngleLock(kind)) runGroup(JointPass.Reinforce, Weight.Heavy, kind);
    }
  }
}

function unbendGroup(group: i32): bool {
  let bent = false;
  for (let at = groupBlocks[group]; at < groupBlocks[group + 1]; at += jointBlockBytes(JointKind.DrivenHinge)) {
    if (changetype<JointBlock>(at).unbend()) bent = true;
  }
  return bent;
}

/** Call after the last substep. A light limb under a falling body gives further than any number of passes can mend. */
export function unbendJoints(): void {
  for (let round = 0; round < UNBENDING_ROUNDS; round++) {
    const lightWereBent = unbendGroup(groupOf(Weight.Light, JointKind.DrivenHinge));
    if (!unbendGroup(groupOf(Weight.Heavy, JointKind.DrivenHinge)) && !lightWereBent) break;
  }
}

export function relaxJoints(): void {
  runPass(JointPass.Relax);
}

/** A joint that has broken raises its event, and the host then destroys it. */
export function storeJoints(): void {
  runPass(JointPass.Store);
}
