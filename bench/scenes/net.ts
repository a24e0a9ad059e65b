import { hingeGap, travel } from "./quality.js";
import { body, circle, type Plan, pinnedAt, type Scene } from "./scene.js";

/** A square net of hinged discs, hung from every tenth disc of its top row. */
export function jointGrid(side: number = 70): Scene {
  const plan: Plan = { bodies: [], joints: [] };
  for (let i = 0; i < side * side; i++) {
    const [x, y] = [i % side, Math.floor(i / side)];
    plan.bodies.push(body(y === 0 && x % 10 === 0 ? "static" : "dynamic", x, y, [circle(0.4)]));
    if (y > 0) plan.joints.push({ type: "revolute", ...pinnedAt(plan, i - side, i, { x, y: y - 0.5 }) });
    if (x > 0) plan.joints.push({ type: "revolute", ...pinnedAt(plan, i - 1, i, { x: x - 0.5, y }) });
  }
  const sag = travel(plan.bodies, (ours, theirs) => ours > 0.02 && ours < 1.25 * theirs);
  return { gravity: 10, sleep: false, steps: 200, ...plan, quality: [sag, hingeGap(plan.joints)] };
}
