/** Figures that show that thud2d did the same work as a peer, and as well. Speed without them means nothing. */
import type { Vec2 } from "../package.js";
import { mean } from "../statistics.js";
import type { BodyPlan, JointPlan, Part } from "./scene.js";

export interface Pose extends Vec2 {
  angle: number;
}

export type Judge = (ours: number, theirs: number) => boolean;
export interface Figure {
  label: string;
  ok: Judge;
}
export interface PoseFigure extends Figure {
  /** Reads the poses, in the order of the scene's bodies. */
  of(poses: readonly Pose[]): number;
  /** The figure is then the mean over the run, and not the value at its end. */
  overRun?: boolean;
}

export function noWorse(slack: number): Judge {
  return (ours, theirs) => ours <= 1.1 * theirs + slack;
}

export function within(share: number, slack: number = 0): Judge {
  return (ours, theirs) => Math.abs(ours - theirs) <= share * Math.abs(theirs) + slack;
}

const distance = (a: Vec2, b: Vec2): number => Math.hypot(a.x - b.x, a.y - b.y);
const dynamicOf = (bodies: readonly BodyPlan[]): number[] =>
  bodies.flatMap(({ type }, i) => (type === "dynamic" ? [i] : []));

function innerRadius({ shape }: Part): number {
  if (shape.type === "box") return Math.min(shape.width, shape.height) / 2;
  if (shape.type !== "polygon") return shape.radius;
  return Math.hypot(shape.vertices[0].x, shape.vertices[0].y) * Math.cos(Math.PI / shape.vertices.length);
}

/** For each two dynamic bodies whose inner circles overlap: the overlap, as a share of the sum of those radii. */
function overlaps(bodies: readonly BodyPlan[], poses: readonly Pose[]): number[] {
  const discs = dynamicOf(bodies).map((i) => ({ ...poses[i], radius: innerRadius(bodies[i].colliders[0]) }));
  discs.sort((a, b) => a.x - a.radius - (b.x - b.radius));
  const found: number[] = [];
  discs.forEach((a, first) => {
    for (let i = first + 1; i < discs.length && discs[i].x - discs[i].radius < a.x + a.radius; i++) {
      const share = 1 - distance(a, discs[i]) / (a.radius + discs[i].radius);
      if (share > 0) found.push(share);
    }
  });
  return found;
}

export function travel(bodies: readonly BodyPlan[], ok: Judge = within(0.25)): PoseFigure {
  return {
    label: "mean travel m",
    ok,
    of: (poses) => mean(dynamicOf(bodies).map((i) => distance(poses[i], bodies[i]))),
  };
}

export function drift(bodies: readonly BodyPlan[]): PoseFigure {
  const of = (poses: readonly Pose[]): number =>
    bodies.reduce((most, start, i) => Math.max(most, distance(poses[i], start)), 0);
  return { label: "largest drift m", ok: noWorse(0.005), of };
}

export function escaped(bodies: readonly BodyPlan[], inside: (at: Vec2) => boolean): PoseFigure {
  return { label: "escaped", ok: noWorse(0), of: (poses) => dynamicOf(bodies).filter((i) => !inside(poses[i])).length };
}

export function squeeze(bodies: readonly BodyPlan[]): PoseFigure {
  return { label: "mean overlap %", ok: noWorse(0.1), of: (poses) => 100 * mean(overlaps(bodies, poses)) };
}

/** What any loose pile must show. */
export function pile(bodies: readonly BodyPlan[], inside: (at: Vec2) => boolean): PoseFigure[] {
  const deepPairs: PoseFigure = {
    label: "deep pairs",
    ok: (ours, theirs) => ours <= 1.5 * theirs + 2,
    of: (poses) => overlaps(bodies, poses).filter((share) => share > 0.3).length,
  };
  return [travel(bodies), deepPairs, escaped(bodies, inside)];
}

function toWorld({ x, y, angle }: Pose, local: Vec2): Vec2 {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: x + cos * local.x - sin * local.y, y: y + sin * local.x + cos * local.y };
}

/** A gap opens and closes with each blow, so its value at one moment is noise. */
export function hingeGap(joints: readonly JointPlan[], slack: number = 0.1): PoseFigure {
  const hinges = joints.filter(({ type }) => type === "revolute");
  const of = (poses: readonly Pose[]): number =>
    1000 *
    mean(hinges.map(({ a, b, anchorA, anchorB }) => distance(toWorld(poses[a], anchorA), toWorld(poses[b], anchorB))));
  return { label: "mean hinge gap mm", ok: noWorse(slack), of, overRun: true };
}

export function pastLimits(joints: readonly JointPlan[], slack: number = 0.1): PoseFigure {
  const excess = (poses: readonly Pose[], { a, b, limits }: JointPlan): number => {
    const turn = poses[b].angle - poses[a].angle;
    const angle = Math.atan2(Math.sin(turn), Math.cos(turn));
    return limits ? Math.max(0, limits.min - angle, angle - limits.max) : 0;
  };
  const of = (poses: readonly Pose[]): number => (180 / Math.PI) * mean(joints.map((joint) => excess(poses, joint)));
  return { label: "mean past limit °", ok: noWorse(slack), of };
}
