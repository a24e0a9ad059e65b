import { World } from "thud2d";
import { box, circle, times } from "../../support/stage.js";
import { addWall, at } from "./parts.js";

const spring = { hertz: 3, dampingRatio: 0.4 };
const axis = at(3, 1);
const MOTORS = [
  undefined,
  { velocity: 3 },
  { velocity: -20, maxForce: 300 },
  { position: 0.6, velocity: 1, ...spring },
];
const driven = (base, limits) =>
  MOTORS.flatMap((motor) => [
    { ...base, motor },
    { ...base, motor, limits },
  ]);

const KINDS = [
  ...driven({ type: "revolute" }, { min: -0.4, max: 0.9 }),
  ...driven({ type: "prismatic", axis }, { min: -10, max: 15 }),
  ...driven({ type: "wheel", axis, spring }, { min: -2, max: 2 }),
  { type: "revolute", referenceAngle: 1, limits: { min: 0, max: 0 } },
  { type: "prismatic", axis, referenceAngle: 0.3, limits: { min: -5, max: 5 }, collide: true },
  { type: "fixed" },
  { type: "fixed", spring, referenceAngle: -0.5 },
  { type: "fixed", breakTorque: 2000 },
  { type: "distance", length: 20 },
  { type: "distance", length: 20, breakForce: 150 },
  { type: "rope", length: 30, collide: false },
  { type: "spring", length: 15, ...spring },
  { type: "spring", length: 15, stiffness: 30, damping: 0.2 },
];

function addChain(world, x, load, options) {
  let last = null;
  for (let i = 0; i < 12; i++) {
    const link = world.createBody({ x: x + 20 * i + 10, y: 400, shape: box(20, 5), mass: i === 11 ? load : 1 });
    world.createJoint(last, link, { ...options, anchor: at(x + 20 * i, 400) });
    last = link;
  }
  return last;
}

/** Each kind with each option, from the world and from a body that swings, then heavy chains and a hub. */
export function joints() {
  const world = new World();
  addWall(world, 2000, 760, box(6000, 20));
  const all = KINDS.flatMap((options, i) =>
    [0, 200].map((y) => {
      const x = 120 * i;
      const a = y ? world.createBody({ x: x - 15, y, shape: box(40, 12) }) : null;
      if (a) world.createJoint(null, a, { type: "revolute", anchor: at(x - 30, y) });
      const b = world.createBody({ x: x + 18, y, shape: box(30, 10), fixedRotation: i % 13 === 12 });
      return world.createJoint(a, b, { ...options, worldAnchorA: at(x, y), anchorB: at(-18, 1) });
    }),
  );
  addChain(world, 0, 100, { type: "revolute" });
  const whip = addChain(world, 600, 20, { type: "revolute", limits: { min: -0.2, max: 0.2 } });
  addChain(world, 1200, 1, { type: "fixed" });
  const hub = world.createBody({ x: 1800, y: 600, shape: circle(20), mass: 5 });
  const spokes = times(40, (i) => world.createBody({ x: 1600 + 10 * i, y: 520, shape: circle(4) }));
  for (const spoke of spokes) world.createJoint(hub, spoke, { type: "distance" });
  const crank = world.createBody({ type: "kinematic", x: 2300, y: 500, angularVelocity: 3 });
  const rider = world.createBody({ x: 2350, y: 500, shape: box(20) });
  world.createJoint(crank, rider, { type: "revolute", anchor: at(2330, 500) });
  const hand = world.createJoint(null, hub, { type: "mouse", target: hub, anchorB: at(5, 5), maxForce: 9000, spring });

  const each = (type, values) => {
    for (const joint of all) if (joint.alive && joint.type === type) Object.assign(joint, values);
  };
  function play(step) {
    if (step % 50 === 0) hand.target = at(1800 + step, 550);
    if (step === 90) whip.applyImpulse(at(0, -60_000));
    if (step === 150) each("revolute", { motor: { velocity: 0, maxForce: 4000 } });
    if (step === 160) each("prismatic", { limits: { min: -3, max: 3 }, motor: null });
    if (step === 170) each("wheel", { spring: { hertz: 8 }, limits: null });
    if (step === 180) each("rope", { length: 12 });
    if (step === 190 || step === 220) hub.enabled = step === 220;
    if (step === 230) spokes[3].destroy();
    if (step === 240) all[1].destroy();
    if (step === 250) rider.type = "static";
  }
  return { world, steps: 300, play };
}
