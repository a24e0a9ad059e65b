import type { Vec2 } from "../package.js";
import { hingeGap, type PoseFigure, within } from "./quality.js";
import { body, box, circle, type Plan, pinnedAt, type Scene } from "./scene.js";

const WHEEL_RADIUS = 0.4;
const SUSPENSION = { axis: { x: 0, y: 1 }, spring: { hertz: 5, dampingRatio: 0.7 }, limits: { min: -0.25, max: 0.25 } };

/** Adds a car that stands on `ground` and drives toward +x at `speed`, by both wheels. Returns the place of its chassis. */
export function addCar(plan: Plan, ground: Vec2, speed: number = 5): number {
  const parts = [box(3, 0.4), box(1.4, 0.4, { x: -0.2, y: -0.4 })];
  const chassis = plan.bodies.push(body("dynamic", ground.x, ground.y - 0.9, parts)) - 1;
  const motor = { velocity: speed / WHEEL_RADIUS, maxForce: 2.5 };
  for (const side of [-1, 1]) {
    const hub = { x: ground.x + side, y: ground.y - WHEEL_RADIUS };
    const wheel = plan.bodies.push(body("dynamic", hub.x, hub.y, [circle(WHEEL_RADIUS)], { friction: 1.5 })) - 1;
    plan.joints.push({ type: "wheel", ...pinnedAt(plan, chassis, wheel, hub), ...SUSPENSION, motor });
  }
  return chassis;
}

/** Adds two banks whose tops are at y = 0, and 1 m planks that span the gap from x = 0. */
export function addBridge(plan: Plan, planks: number): void {
  const first = plan.bodies.push(body("static", -10, 1, [box(20, 2)])) - 1;
  for (let i = 0; i < planks; i++) plan.bodies.push(body("dynamic", i + 0.5, 0.125, [box(1, 0.25)], { density: 4 }));
  plan.bodies.push(body("static", planks + 50, 1, [box(100, 2)]));
  for (let x = 0; x <= planks; x++) {
    plan.joints.push({ type: "revolute", ...pinnedAt(plan, first + x, first + x + 1, { x, y: 0.125 }) });
  }
}

/** The bridge runs from x = 0 to x = 20. The car's chassis is `bodies[chassis]`. */
export function carOnBridge(): Scene & Plan & { chassis: number } {
  const plan: Plan = { bodies: [], joints: [] };
  addBridge(plan, 20);
  const chassis = addCar(plan, { x: -6, y: 0 });
  const reached: PoseFigure = { label: "car x m", ok: within(0.1), of: (poses) => poses[chassis].x };
  return { gravity: 10, sleep: true, steps: 480, ...plan, chassis, quality: [reached, hingeGap(plan.joints, 0.5)] };
}
