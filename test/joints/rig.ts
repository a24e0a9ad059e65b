import { World } from "thud2d";

export const BALL = { type: "circle", radius: 0.1 };
export const PLANK = { type: "box", width: 2, height: 0.2 };

export const metricWorld = (gravity = 10, more = {}) =>
  new World({ pixelsPerMeter: 1, gravity: { x: 0, y: gravity }, ...more });

export const gapOf = ({ worldAnchorA: a, worldAnchorB: b }) => Math.hypot(a.x - b.x, a.y - b.y);

/** The mean time between a signal's upward crossings of zero. */
export function periodOf(world, signal, seconds = 10) {
  const crossings = [];
  for (let step = 0, before = signal(); step < seconds * world.stepRate; step++) {
    world.step();
    const now = signal();
    if (before < 0 && now >= 0) crossings.push((step + before / (before - now)) / world.stepRate);
    before = now;
  }
  return (crossings.at(-1) - crossings[0]) / (crossings.length - 1);
}

export function peakOf(world, signal, steps) {
  let peak = Number.NEGATIVE_INFINITY;
  for (let step = 0; step < steps; step++) {
    world.step();
    peak = Math.max(peak, signal());
  }
  return peak;
}

export const errorOf = (value, truth) => Math.abs(value / truth - 1);

/** Links of 1 kg in a level line from the origin, and a load on the end. */
export function hingedChain(world, { links, length, load, shape }) {
  const joints = [];
  let last = null;
  for (let i = 0; i <= links; i++) {
    const body =
      i < links
        ? world.createBody({ x: (i + 0.5) * length, shape, mass: 1, mask: [] })
        : world.createBody({ x: i * length, shape: { type: "circle", radius: length }, mass: load, mask: [] });
    joints.push(world.createJoint(last, body, { type: "revolute", anchor: { x: i * length, y: 0 } }));
    last = body;
  }
  return { joints, load: last };
}
