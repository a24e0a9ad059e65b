import type { Vec2 } from "../package.js";
import { escaped, hingeGap, type PoseFigure, pastLimits, travel, within } from "./quality.js";
import {
  type BodyPlan,
  body,
  box,
  capsule,
  circle,
  inRoom,
  type Part,
  type Plan,
  pinnedAt,
  random,
  room,
  type Scene,
} from "./scene.js";

/** Keeps a fallen doll from twitching for ever. */
const JOINT_FRICTION = { velocity: 0, maxForce: 0.01 };

/**
 * Adds a figure 1.8 m tall, seen from the front, with its feet at `feet`: ten bodies and nine hinges with limits.
 * Returns the place of its torso.
 */
export function addRagdoll(plan: Plan, feet: Vec2, motion?: Partial<BodyPlan>): number {
  const add = (x: number, height: number, part: Part): number =>
    plan.bodies.push(body("dynamic", feet.x + x, feet.y - height, [part], motion)) - 1;
  const hinge = (a: number, b: number, height: number, ...range: [number, number]): void => {
    const ends = pinnedAt(plan, a, b, { x: plan.bodies[b].x, y: feet.y - height });
    const limits = { min: Math.min(...range), max: Math.max(...range) };
    plan.joints.push({ type: "revolute", ...ends, limits, motor: JOINT_FRICTION });
  };

  const torso = add(0, 1.2, capsule(0.17, 0.15));
  hinge(torso, add(0, 1.66, circle(0.13)), 1.52, -0.5, 0.5);
  for (const side of [-1, 1]) {
    const outward = -side;
    const upperArm = add(0.25 * side, 1.3, capsule(0.11, 0.06));
    hinge(torso, upperArm, 1.44, -0.1 * outward, 2.2 * outward);
    hinge(upperArm, add(0.25 * side, 0.98, capsule(0.11, 0.055)), 1.14, -0.2 * outward, 2 * outward);
    const thigh = add(0.095 * side, 0.68, capsule(0.15, 0.075));
    hinge(torso, thigh, 0.9, -0.3 * outward, 1.1 * outward);
    hinge(thigh, add(0.095 * side, 0.23, capsule(0.165, 0.065)), 0.46, -1.8 * outward, 0.1 * outward);
  }
  return torso;
}

/** A doll is thrown down twelve steep stairs, whose foot is at the origin. Its torso is `bodies[torso]`. */
export function ragdollOnStairs(): Scene & Plan & { torso: number } {
  const plan: Plan = { bodies: room(30, 12), joints: [] };
  for (let stair = 1; stair <= 12; stair++) {
    plan.bodies.push(body("static", 0.15 - 0.3 * stair, -0.175 * stair, [box(0.3, 0.35 * stair)], { friction: 0.2 }));
  }
  const torso = addRagdoll(plan, { x: -3.45, y: -4.3 }, { vx: 2 });
  // One doll's tumble is chaotic, so where it stops along the floor says nothing.
  const landed: PoseFigure = { label: "torso y m", ok: within(0, 0.5), of: (poses) => poses[torso].y };
  const quality = [landed, pastLimits(plan.joints, 0.5), hingeGap(plan.joints, 1)];
  return { gravity: 10, sleep: true, steps: 300, ...plan, torso, quality };
}

export function ragdollRain(count: number = 500): Scene {
  const next = random(9);
  const plan: Plan = { bodies: room(64, 40), joints: [] };
  for (let i = 0; i < count; i++) {
    const feet = { x: 1.2 * ((i % 50) - 24.5) + 0.3 * next(), y: -1 - 2.2 * Math.floor(i / 50) };
    addRagdoll(plan, feet, { vx: 2 * next() - 1 });
  }
  const quality = [
    travel(plan.bodies),
    pastLimits(plan.joints),
    hingeGap(plan.joints),
    escaped(plan.bodies, inRoom(64, 40)),
  ];
  return { gravity: 10, sleep: true, steps: 240, ...plan, quality };
}
