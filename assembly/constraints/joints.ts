/** The joint solver's passes. Joints are coloured as contacts are, with a group for each kind. */
import { refreshAwakeJoints } from "../collision/jointed";
import { Quad } from "../math/rows";
import { above, laneBits, ONE, wide, ZERO } from "../math/wide";
import { List, NONE } from "../memory/table";
import { BodyFlag } from "../state/bodies";
import { JOINT_CYCLES, JOINT_DAMPING_RATIO, JOINT_STRAIN, STRAINED_PASSES } from "../state/constants";
import { addEvent, EventKind } from "../state/events";
import { JointFlag, JointKind } from "../state/joints";
import { metres, world } from "../state/world";
import { Colouring } from "./colouring";
import { JointBlock, jointBlockBytes } from "./joint-block";
import { rigid } from "./joint-parts";
import { jointSlots, prepareJointBlock, storeJointBlock } from "./joint-setup";
import { movers } from "./movers";
import { soften, softness, substepTime } from "./softness";

enum JointPass {
  Prepare,
  Correct,
  Relax,
  Store,
}

const colouring = new Colouring();
const blocks = new List<v128>();

const strained = new List<usize>();

/** @inline */
function blockCount(kind: JointKind): i32 {
  return (colouring.groupStarts[kind + 1] - colouring.groupStarts[kind]) >> 2;
}

function colourJoints(): void {
  const joints = world.joints;
  const bodies = world.bodies;
  const awake = world.awakeJoints;
  jointSlots.reset(joints.count + 1);
  colouring.begin(JointKind.Count, awake.count, movers.count);
  for (let i = 0; i < awake.count; i++) {
    const joint = awake.items[i];
    const ends = joints.ends[joint];
    const slots = jointSlots.items[joint];
    const onWorld = ends.bodyA === NONE || (ends.flags & JointFlag.Mouse) !== 0;
    const movesA = !onWorld && bodies.has(ends.bodyA, BodyFlag.Dynamic);
    slots.slotA = onWorld ? 0 : bodies.slot[ends.bodyA];
    slots.slotB = bodies.slot[ends.bodyB];
    colouring.add(
      joint,
      ends.kind,
      movesA ? slots.slotA : 0,
      bodies.has(ends.bodyB, BodyFlag.Dynamic) ? slots.slotB : 0,
    );
  }

  // The spare row past the end is the padding: a joint of no size, between two bodies that cannot move.
  for (let column = 0; column < joints.columnCount; column++) v128.store(joints.cell(column, joints.count), ZERO);
  jointSlots[joints.count].slotA = jointSlots[joints.count].slotB = 0;
  colouring.finish(joints.count);
}

function reportBroken(rows: Quad, lanes: i32): void {
  for (let bits = lanes; bits; bits &= bits - 1)
    addEvent(world.events, EventKind.JointBreak, rows.at(ctz(bits)), NONE, NONE);
}

/** The first round takes every block, and each later one those that were found strained. @inline */
function correctKind(kind: JointKind, firstBlock: usize): void {
  const limit = wide(metres(JOINT_STRAIN) * metres(JOINT_STRAIN));
  for (let round = 0, count = blockCount(kind); round < STRAINED_PASSES && count; round++) {
    const queued = count;
    count = 0;
    for (let i = 0; i < queued; i++) {
      const at = round ? strained.items[i] : firstBlock + <usize>i * jointBlockBytes(kind);
      strained.items[count] = at;
      count += i32(laneBits(above(changetype<JointBlock>(at).correct(kind), limit)) !== 0);
    }
  }
}

/** Returns where the next kind's blocks begin. @inline */
function runKind(pass: JointPass, kind: JointKind, firstBlock: usize): usize {
  const end = firstBlock + <usize>blockCount(kind) * jointBlockBytes(kind);
  if (pass === JointPass.Correct) {
    correctKind(kind, firstBlock);
    return end;
  }
  for (let at = firstBlock, lane = colouring.groupStarts[kind]; at < end; at += jointBlockBytes(kind), lane += 4) {
    const block = changetype<JointBlock>(at);
    const rows = colouring.lanes.items.quadAt(lane);
    if (pass === JointPass.Relax) block.relax(kind);
    else if (pass === JointPass.Prepare) prepareJointBlock(block, rows, kind);
    else reportBroken(rows, storeJointBlock(block, rows, kind));
  }
  return end;
}

/** Plain hinges, the most common by far, get a routine of their own. The other kinds share one. @inline */
function runPass(pass: JointPass): void {
  soften(wide(JOINT_CYCLES / substepTime()), wide(JOINT_DAMPING_RATIO));
  rigid.rate = pass === JointPass.Correct ? softness.rate : ZERO;
  rigid.firmness = pass === JointPass.Correct ? softness.firmness : ONE;
  rigid.substepsPerSecond = wide(1 / substepTime());
  let at = runKind(pass, JointKind.Hinge, blocks.items.addressOf(0));
  for (let kind = JointKind.Hinge + 1; kind < JointKind.Count; kind++) at = runKind(pass, kind, at);
}

/** Returns whether any joint is awake. */
export function prepareJoints(): bool {
  refreshAwakeJoints();
  if (!world.awakeJoints.count) return false;
  colourJoints();
  let bytes: usize = 0;
  for (let kind = 0; kind < JointKind.Count; kind++) {
    bytes += <usize>blockCount(kind) * jointBlockBytes(kind);
  }
  blocks.reset(<i32>(bytes >> 4));
  strained.reset(colouring.lanes.count >> 2);
  runPass(JointPass.Prepare);
  return true;
}

export function correctJoints(): void {
  runPass(JointPass.Correct);
}

export function relaxJoints(): void {
  runPass(JointPass.Relax);
}

/** A joint that has broken raises its event, and the host then destroys it. */
export function storeJoints(): void {
  runPass(JointPass.Store);
}
