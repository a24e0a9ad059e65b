// Each joint type, with each of its options, for a minute under an off-centre load. A slow drift shows only here.
import { describe, test } from "vitest";
import { box, expectNear } from "../support/stage.js";
import { gapOf, metricWorld } from "./rig.js";

const at = (x, y) => ({ x, y });
const [ORIGIN, RIGHT, DOWN] = [at(0, 0), at(1, 0), at(0, 1)];

/** The load is a square whose centre is `ARM` to the right of its anchor. */
const [G, MASS, SIDE, ARM] = [10, 2, 1, 0.6];
const [WEIGHT, MOMENT] = [MASS * G, MASS * G * ARM];
const OWN_INERTIA = (MASS * SIDE ** 2) / 6;
const INERTIA = OWN_INERTIA + MASS * ARM ** 2;
/** A rigid joint is a spring of 60 Hz, and gives way by g / ω² = 0.07 mm times its leverage, which is up to ten here. */
const [METRES, RADIANS] = [0.001, 0.002];

const omegaSquared = ({ hertz }) => (2 * Math.PI * hertz) ** 2;
const SPRING = { hertz: 2, dampingRatio: 1 };
const SAG = G / omegaSquared(SPRING);
/** Stops a swing, and changes no state of rest. */
const DAMPED = { linearDamping: 2, angularDamping: 2 };

/** The angle below level at which a torsion spring bears the load: k (θ − rest) = m g r cos θ. */
function droop(stiffness, rest) {
  let angle = rest;
  for (let i = 0; i < 200; i++) angle += (rest + (MOMENT * Math.cos(angle)) / stiffness - angle) / 4;
  return angle;
}

/** 2π √(I / m g r) over the arithmetic-geometric mean of 1 and cos(amplitude / 2). */
function pendulumPeriod(amplitude) {
  let [a, b] = [1, Math.cos(amplitude / 2)];
  for (let i = 0; i < 6; i++) [a, b] = [(a + b) / 2, Math.sqrt(a * b)];
  return (2 * Math.PI * Math.sqrt(INERTIA / MOMENT)) / a;
}

// A check takes the joint, the load and the time, and gives [value, truth, tolerance] by name.
const pinned = (joint) => ({ gap: [gapOf(joint), 0, METRES] });
const onRail = (joint, axis) => {
  const [a, b] = [joint.worldAnchorA, joint.worldAnchorB];
  return { aside: [((b.x - a.x) * axis.y - (b.y - a.y) * axis.x) / Math.hypot(axis.x, axis.y), 0, METRES] };
};
const turnedTo = (load, angle, tolerance = RADIANS) => ({ angle: [load.angle, angle, tolerance] });
const placedAt = (joint, position, tolerance = METRES) => ({ position: [joint.position, position, tolerance] });
const bearing = (joint, torque = 0) => ({
  force: [joint.reaction.y, -WEIGHT, 0.01 * WEIGHT],
  torque: [joint.reactionTorque, -torque, 0.01 * MOMENT],
});
/** With its centre under its anchor. */
const hanging = (joint, load) => ({ ...turnedTo(load, Math.PI / 2), ...bearing(joint) });

const SLOPE = at(4, 3);
const FROM_ABOVE = { worldAnchorA: at(0, -1) };
const STRONG_ENOUGH = { breakForce: 3 * WEIGHT, breakTorque: 3 * MOMENT };

/** The joint's options, its check, and any options of the load. */
const REVOLUTE = {
  "hangs its load": [{}, hanging, DAMPED],
  "rests on a limit": [
    { limits: { min: -1, max: 0.02 } },
    (joint, load) => ({ ...turnedTo(load, 0.02), ...bearing(joint, MOMENT) }),
  ],
  "measures its limits from a reference angle": [
    { referenceAngle: 0.5, limits: { min: -1, max: 0.2 } },
    (joint, load) => ({
      ...turnedTo(load, 0.7),
      ...placedAt(joint, 0.2, RADIANS),
      ...bearing(joint, MOMENT * Math.cos(0.7)),
    }),
  ],
  // A thousandth of the way, as the torque rises and falls.
  "keeps a motor's speed": [{ motor: { velocity: -2 } }, (_, load, t) => turnedTo(load, -2 * t, 0.002 * t)],
  "is held by a brake": [
    { motor: { velocity: 0, maxForce: 2 * MOMENT } },
    (joint, load) => ({ ...turnedTo(load, 0), ...bearing(joint, MOMENT) }),
  ],
  "stalls where the load meets its motor's torque": [
    { motor: { velocity: -10, maxForce: MOMENT / 2 } },
    (joint, load) => ({ ...turnedTo(load, Math.PI / 3), ...bearing(joint, MOMENT / 2) }),
    DAMPED,
  ],
  "is driven against a limit": [
    { motor: { velocity: -1 }, limits: { min: -0.5, max: 1 } },
    (_, load) => turnedTo(load, -0.5),
  ],
  "droops on a motor's spring": [
    { motor: { position: -0.3, ...SPRING } },
    (_, load) => turnedTo(load, droop(INERTIA * omegaSquared(SPRING), -0.3)),
  ],
};

const PRISMATIC = {
  "coasts along a level rail": [{ axis: RIGHT }, (joint, _, t) => placedAt(joint, 0.1 * t, 0.01), { vx: 0.1 }],
  "rests on a limit": [
    { axis: SLOPE, limits: { min: -1, max: 0.5 } },
    (joint) => ({ ...placedAt(joint, 0.5), ...bearing(joint, MOMENT) }),
  ],
  "holds a reference angle": [
    { axis: SLOPE, referenceAngle: 0.4, limits: { min: 0, max: 0 } },
    (joint) => ({ ...placedAt(joint, 0), ...bearing(joint, MOMENT * Math.cos(0.4)) }),
  ],
  "keeps a motor's speed": [
    { axis: SLOPE, motor: { velocity: -0.05 } },
    (joint, _, t) => ({ ...placedAt(joint, -0.05 * t, 2 * METRES), ...bearing(joint, MOMENT) }),
  ],
  "is held by a brake": [{ axis: DOWN, motor: { velocity: 0, maxForce: 2 * WEIGHT } }, (joint) => placedAt(joint, 0)],
  // At the speed where damping takes up what the brake cannot: (m g − F) / (m c).
  "slips through a weak brake": [
    { axis: DOWN, motor: { velocity: 0, maxForce: 0.99 * WEIGHT } },
    (_, load) => ({ speed: [load.vy, (0.01 * G) / DAMPED.linearDamping, 0.001] }),
    DAMPED,
  ],
  "is driven against a limit": [
    { axis: DOWN, motor: { velocity: -1 }, limits: { min: -0.5, max: 1 } },
    (joint) => placedAt(joint, -0.5),
  ],
  "sags on a motor's spring": [
    { axis: DOWN, motor: { position: -0.5, ...SPRING } },
    (joint) => placedAt(joint, SAG - 0.5),
  ],
};

const SHORT_TRAVEL = { axis: DOWN, limits: { min: -0.01, max: 0.01 } };
const WHEEL = {
  "sags on its spring": [
    { axis: DOWN },
    (joint, load) => ({ ...placedAt(joint, SAG), ...hanging(joint, load) }),
    DAMPED,
  ],
  "rests on a limit": [SHORT_TRAVEL, (joint, load) => ({ ...placedAt(joint, 0.01), ...hanging(joint, load) }), DAMPED],
  "keeps a motor's speed": [{ axis: SLOPE, motor: { velocity: 2 } }, (_, load, t) => turnedTo(load, 2 * t, 0.002 * t)],
  "is held by a brake": [
    // With no travel, since the jolt of reaching a limit would slip the brake.
    { axis: DOWN, limits: { min: 0, max: 0 }, motor: { velocity: 0, maxForce: 2 * MOMENT } },
    (joint, load) => ({ ...turnedTo(load, 0), ...placedAt(joint, 0), ...bearing(joint, MOMENT) }),
  ],
  "droops on a motor's spring, from a reference angle": [
    { ...SHORT_TRAVEL, referenceAngle: 0.5, motor: { position: -0.8, ...SPRING } },
    (_, load) => turnedTo(load, droop(OWN_INERTIA * omegaSquared(SPRING), -0.3)),
  ],
};

const FIXED = {
  "holds its load level": [
    STRONG_ENOUGH,
    (joint, load) => ({ ...pinned(joint), ...turnedTo(load, 0), ...bearing(joint, MOMENT) }),
  ],
  "holds a reference angle": [
    { referenceAngle: -1 },
    (joint, load) => ({ ...pinned(joint), ...turnedTo(load, -1), ...bearing(joint, MOMENT * Math.cos(1)) }),
  ],
  "bears its load on a spring": [{ spring: SPRING }, (joint, load) => bearing(joint, MOMENT * Math.cos(load.angle))],
};

const hangsAt = (length) => (joint, load) => ({ ...placedAt(joint, length), ...hanging(joint, load) });
const LINK = {
  "keeps the length that it was made with": [FROM_ABOVE, hangsAt(1), DAMPED],
  "keeps a given length": [{ ...FROM_ABOVE, length: 1.3 }, hangsAt(1.3), DAMPED],
};
const SPRING_JOINT = {
  "stretches by g / ω²": [{ ...FROM_ABOVE, ...SPRING }, hangsAt(1 + SAG), DAMPED],
  "stretches by m g / k, from a given length": [
    { ...FROM_ABOVE, stiffness: 80, damping: 5, length: 0.5 },
    hangsAt(0.5 + WEIGHT / 80),
    DAMPED,
  ],
};
const MOUSE = {
  "sags by g / ω² from its target": [{ target: at(1, -1), spring: SPRING }, hangsAt(SAG), DAMPED],
  "lets a load past its force sink": [
    { target: ORIGIN, maxForce: 0.99 * WEIGHT },
    (_, load) => ({ speed: [load.vy, (0.01 * G) / DAMPED.linearDamping, 0.001] }),
    DAMPED,
  ],
};

/** Each type's rows, and what it must hold in all of them. */
const TYPES = {
  revolute: [REVOLUTE, pinned],
  prismatic: [
    PRISMATIC,
    (joint, load, { axis, referenceAngle = 0 }) => ({ ...onRail(joint, axis), ...turnedTo(load, referenceAngle) }),
  ],
  wheel: [WHEEL, (joint, _, { axis }) => onRail(joint, axis)],
  fixed: [FIXED],
  distance: [LINK],
  rope: [LINK],
  spring: [SPRING_JOINT],
  mouse: [MOUSE],
};

function hang(options, more, onBody) {
  const world = metricWorld(G, { sleep: false });
  // So heavy that the formulas for the fixed world still hold.
  const base = onBody ? world.createBody({ shape: box(20), mass: 2000 * MASS, mask: [] }) : null;
  if (base) world.createJoint(null, base, { type: "fixed" });
  const load = world.createBody({ x: ARM, shape: box(SIDE), mass: MASS, ...more });
  const spring = options.type === "wheel" && { spring: SPRING };
  const anchors = { ...(options.type !== "mouse" && { worldAnchorA: ORIGIN }), worldAnchorB: ORIGIN };
  return { world, load, joint: world.createJoint(base, load, { ...anchors, ...spring, ...options }) };
}

describe.each(Object.keys(TYPES))("a %s joint", (type) => {
  const [rows, always] = TYPES[type];
  const bases = type === "mouse" ? ["the world"] : ["the world", "a dynamic body"];
  test.each(bases.flatMap((base) => Object.keys(rows).map((name) => [base, name])))("on %s %s", (base, name) => {
    const [options, check, more] = rows[name];
    const { world, load, joint } = hang({ type, ...options }, more, base !== "the world");
    // The first ten seconds let it settle.
    world.step(600);
    for (let t = 11; t <= 60; t++) {
      world.step(60);
      const figures = { ...always?.(joint, load, options), ...check(joint, load, t), alive: [+joint.alive, 1, 0] };
      for (const [what, figure] of Object.entries(figures)) expectNear(...figure, `at ${t} s, the ${what}`);
    }
    world.dispose();
  });
});

test("a free hinge swings with the period of a physical pendulum, released level", () => {
  const { world, load } = hang({ type: "revolute" }, {}, false);
  const passes = [];
  for (let step = 0, before = load.x; step < 3600; step++, before = load.x) {
    world.step();
    if (before > 0 && load.x <= 0) passes.push((step + before / (before - load.x)) / 60);
  }
  // The period falls by 1% for each 4% of energy that is lost.
  const period = pendulumPeriod(Math.PI / 2);
  expectNear(passes.at(-1) - passes.at(-2), period, 0.01 * period, "the last period");
});
