import { World } from "thud2d";
import { describe, expect, test } from "vitest";
import { BALL, errorOf, gapOf, hingedChain, metricWorld, PLANK, peakOf, periodOf } from "./rig";

const ORIGIN = { x: 0, y: 0 };
const TURN = 2 * Math.PI;

describe("revolute", () => {
  test("a rod swings with the period of a physical pendulum", () => {
    const world = metricWorld();
    const rod = world.createBody({ x: Math.sin(0.1), y: Math.cos(0.1), angle: Math.PI / 2 - 0.1, shape: PLANK });
    world.createJoint(null, rod, { type: "revolute", anchor: ORIGIN });
    const gyration = (2 ** 2 + 0.2 ** 2) / 12 + 1;
    expect(
      errorOf(
        periodOf(world, () => rod.x),
        TURN * Math.sqrt(gyration / 10),
      ),
    ).toBeLessThan(0.005);
  });

  test("it bears the weight that hangs from it", () => {
    const world = metricWorld();
    const weight = world.createBody({ y: 1, shape: BALL, mass: 7 });
    const joint = world.createJoint(null, weight, { type: "revolute", anchor: ORIGIN });
    world.step(60);
    expect(joint.reaction.y).toBeCloseTo(-70, 1);
    expect(joint.reactionForce).toBeCloseTo(70, 1);
    expect(weight.sleeping).toBe(true);
  });

  test("a motor keeps its speed, and the angle counts whole turns", () => {
    const world = metricWorld();
    const arm = world.createBody({ x: 1, shape: PLANK });
    const joint = world.createJoint(null, arm, { type: "revolute", anchor: ORIGIN, motor: { velocity: 10 } });
    world.step(600);
    expect(errorOf(joint.position, 100)).toBeLessThan(0.005);
    expect(gapOf(joint)).toBeLessThan(0.005);
  });

  test("limits hold after many turns", () => {
    const world = metricWorld(0);
    const wheel = world.createBody({ shape: PLANK });
    const limits = { min: -1, max: 5 * TURN };
    const joint = world.createJoint(null, wheel, { type: "revolute", limits, motor: { velocity: 20 } });
    expect(peakOf(world, () => joint.position, 300)).toBeCloseTo(limits.max, 2);
    joint.motor = { velocity: -20 };
    expect(peakOf(world, () => -joint.position, 300)).toBeCloseTo(1, 2);
  });

  test("a motor gives no more than its torque", () => {
    const world = metricWorld(0);
    const disc = world.createBody({ shape: { type: "circle", radius: 1 }, mass: 4 });
    const joint = world.createJoint(null, disc, { type: "revolute", motor: { velocity: 100, maxForce: 6 } });
    world.step(60);
    expect(disc.angularVelocity).toBeCloseTo(3, 2);
    expect(joint.reactionTorque).toBeCloseTo(6, 2);
  });

  test("a position motor is a spring of the given frequency", () => {
    const world = metricWorld(0);
    const disc = world.createBody({ shape: PLANK });
    const motor = { position: 0.5, hertz: 2, dampingRatio: 0 };
    const joint = world.createJoint(null, disc, { type: "revolute", motor });
    expect(
      errorOf(
        periodOf(world, () => joint.position - 0.5, 4),
        0.5,
      ),
    ).toBeLessThan(0.01);
    joint.motor = { position: -8, hertz: 2, dampingRatio: 1 };
    world.step(180);
    expect(joint.position).toBeCloseTo(-8, 1);
  });

  test("a limit bears the torque of a level arm", () => {
    const world = metricWorld();
    const arm = world.createBody({ x: 1, shape: PLANK, mass: 3 });
    const joint = world.createJoint(null, arm, { type: "revolute", anchor: ORIGIN, limits: { min: -1, max: 0 } });
    world.step(90);
    expect(Math.abs(joint.position)).toBeLessThan(0.005);
    expect(errorOf(joint.reactionTorque, -30)).toBeLessThan(0.01);
  });

  test("two free bodies keep their momentum", () => {
    const world = metricWorld(0);
    const a = world.createBody({ shape: PLANK, mass: 2, vy: 3 });
    const b = world.createBody({ x: 2, shape: PLANK, mass: 5, vx: -1 });
    world.createJoint(a, b, { type: "revolute", anchor: { x: 1, y: 0 } });
    world.step(300);
    expect(2 * a.vx + 5 * b.vx).toBeCloseTo(-5, 2);
    expect(2 * a.vy + 5 * b.vy).toBeCloseTo(6, 2);
  });

  test.each([
    [30, 0.5, 100, { type: "box", width: 0.5, height: 0.125 }],
    [30, 0.5, 100, { type: "capsule", halfHeight: 0.2, radius: 0.05, axis: "x" }],
    [12, 1, 200, { type: "box", width: 1, height: 0.1 }],
    [50, 0.4, 40, { type: "circle", radius: 0.15 }],
  ])("%i hinged links of %f m hold %i times a link's mass, released level", (links, length, load, shape) => {
    const world = metricWorld();
    const { joints } = hingedChain(world, { links, length, load, shape });
    const stretch = () => joints.reduce((sum, joint) => sum + gapOf(joint), 0) / (links * length);
    expect(peakOf(world, stretch, 600)).toBeLessThan(0.1);
  });

  test.each([1, 10, 30])("a chain that hangs under %i links' mass comes to rest", (load) => {
    const world = metricWorld(0, { gravity: { x: 10, y: 0 } });
    const chain = hingedChain(world, { links: 15, length: 0.5, load, shape: { type: "box", width: 0.5, height: 0.1 } });
    world.step(600);
    expect(chain.load.sleeping).toBe(true);
  });
});

describe("prismatic", () => {
  const slider = (world, options) => {
    const cart = world.createBody({ shape: PLANK, mass: 2, angularVelocity: 3 });
    return [cart, world.createJoint(null, cart, { type: "prismatic", axis: { x: 4, y: 3 }, ...options })];
  };

  test("it slides as on a frictionless slope, and does not turn", () => {
    const world = metricWorld();
    const [cart, joint] = slider(world, {});
    world.step(120);
    expect(errorOf(joint.position, 0.5 * 6 * 2 ** 2)).toBeLessThan(0.005);
    expect(cart.y / cart.x).toBeCloseTo(0.75, 3);
    expect(cart.angle).toBeCloseTo(0, 3);
    expect(errorOf(joint.reactionForce, 2 * 8)).toBeLessThan(0.01);
  });

  test("its motor climbs to the limit, and no farther", () => {
    const world = metricWorld();
    const [, joint] = slider(world, { motor: { velocity: -2 }, limits: { min: -3, max: 1 } });
    world.step(60);
    expect(joint.position).toBeCloseTo(-2, 2);
    expect(peakOf(world, () => -joint.position, 120)).toBeCloseTo(3, 2);
    joint.motor = null;
    expect(peakOf(world, () => joint.position, 180)).toBeCloseTo(1, 2);
  });

  test("its axis turns with the first body", () => {
    const world = metricWorld(0);
    const hub = world.createBody({ type: "kinematic", angularVelocity: 1 });
    const bead = world.createBody({ x: 1, vy: 1, shape: BALL });
    const joint = world.createJoint(hub, bead, { type: "prismatic", axis: { x: 1, y: 0 } });
    world.step(90);
    expect(errorOf(joint.position, Math.cosh(1.5))).toBeLessThan(0.01);
    expect(Math.atan2(bead.y, bead.x)).toBeCloseTo(1.5, 2);
  });
});

describe("wheel", () => {
  test("the suspension sags by g / ω², while the motor turns the wheel", () => {
    const world = metricWorld();
    const wheel = world.createBody({ shape: { type: "circle", radius: 0.4 } });
    const options = { type: "wheel", axis: { x: 0, y: 1 }, spring: { hertz: 2 }, motor: { velocity: 80 } };
    const joint = world.createJoint(null, wheel, options);
    world.step(180);
    expect(errorOf(joint.position, 10 / (2 * TURN) ** 2)).toBeLessThan(0.01);
    expect(wheel.angularVelocity).toBeCloseTo(80, 2);
    joint.limits = { min: -0.01, max: 0.02 };
    world.step(60);
    expect(joint.position).toBeCloseTo(0.02, 3);
  });
});

describe("fixed", () => {
  test("a cantilever keeps the angle that it had, and bears its moment", () => {
    const world = metricWorld();
    const wall = world.createBody({ type: "static", angle: 1 });
    const beam = world.createBody({ x: 1, angle: 7, shape: PLANK, mass: 2 });
    const joint = world.createJoint(wall, beam, { type: "fixed", anchor: ORIGIN });
    world.step(90);
    expect(beam.angle).toBeCloseTo(7, 2);
    expect(errorOf(joint.reactionTorque, -20)).toBeLessThan(0.01);
    expect(errorOf(joint.reaction.y, -20)).toBeLessThan(0.01);
  });

  test("with a spring it twists at that frequency", () => {
    const world = metricWorld(0);
    const beam = world.createBody({ shape: PLANK, angularVelocity: 2 });
    world.createJoint(null, beam, { type: "fixed", spring: { hertz: 1.5, dampingRatio: 0 } });
    expect(
      errorOf(
        periodOf(world, () => beam.angle, 5),
        1 / 1.5,
      ),
    ).toBeLessThan(0.01);
  });
});

describe("distance, rope and spring", () => {
  test.each([1, 50])("a pendulum has its period at %i px/m", (scale) => {
    const world = new World({ pixelsPerMeter: scale, gravity: { x: 0, y: 10 * scale } });
    const bob = world.createBody({ x: 0.2 * scale, y: 2 * scale, shape: { type: "circle", radius: 0.1 * scale } });
    const joint = world.createJoint(null, bob, { type: "distance" });
    expect(
      errorOf(
        periodOf(world, () => bob.x),
        TURN * Math.sqrt(joint.length / scale / 10),
      ),
    ).toBeLessThan(0.005);
    expect(errorOf(joint.position, Math.hypot(0.2, 2) * scale)).toBeLessThan(0.001);
  });

  test("a distance joint pushes, and takes a new length", () => {
    const world = metricWorld();
    const bob = world.createBody({ y: -1, shape: BALL, lockX: true });
    const joint = world.createJoint(null, bob, { type: "distance" });
    world.step(60);
    expect(bob.y).toBeCloseTo(-1, 2);
    joint.length = 3;
    world.step(60);
    expect(bob.y).toBeCloseTo(-3, 2);
  });

  test("a rope is slack until its length, and then holds", () => {
    const world = metricWorld();
    const bob = world.createBody({ shape: BALL, mass: 5 });
    const joint = world.createJoint(null, bob, { type: "rope", length: 6 });
    world.step(60);
    expect([joint.reactionForce, Math.round(bob.vy * 100)]).toEqual([0, 1000]);
    expect(peakOf(world, () => bob.y, 60)).toBeCloseTo(6, 2);
    expect(joint.reactionForce).toBeCloseTo(50, 0);
  });

  test.each([
    [{ hertz: 1.25 }, 0.8],
    [{ stiffness: 300 }, TURN * Math.sqrt(3 / 300)],
  ])("an undamped spring %o keeps its period and its swing", (spring, period) => {
    const world = metricWorld(0);
    const bob = world.createBody({ x: 2.5, shape: BALL, mass: 3 });
    world.createJoint(null, bob, { type: "spring", length: 2, ...spring });
    expect(
      errorOf(
        periodOf(world, () => bob.x - 2, 5),
        period,
      ),
    ).toBeLessThan(0.005);
    expect(peakOf(world, () => bob.x - 2, 60)).toBeGreaterThan(0.44);
  });

  test("damping shrinks each swing as its ratio says", () => {
    const world = metricWorld(0);
    const bob = world.createBody({ x: 3, shape: BALL });
    world.createJoint(null, bob, { type: "spring", length: 2, hertz: 1, dampingRatio: 0.2 });
    const overshoot = Math.exp((-Math.PI * 0.2) / Math.sqrt(1 - 0.2 ** 2));
    expect(
      errorOf(
        peakOf(world, () => 2 - bob.x, 60),
        overshoot,
      ),
    ).toBeLessThan(0.01);
  });

  test("a spring stretches by its load over its stiffness", () => {
    const world = metricWorld();
    const bob = world.createBody({ y: 1, shape: BALL, mass: 4 });
    world.createJoint(null, bob, { type: "spring", stiffness: 200, damping: 50 });
    world.step(180);
    expect(bob.y).toBeCloseTo(1.2, 2);
  });
});

describe("mouse", () => {
  test("it brings its anchor to the target, and leaves the body free to turn", () => {
    const world = metricWorld(0);
    const plank = world.createBody({ shape: PLANK, angularDamping: 5 });
    const joint = world.createJoint(null, plank, { type: "mouse", anchorB: { x: 1, y: 0 }, target: { x: 1, y: 0 } });
    joint.target = { x: 1, y: 5 };
    world.step(240);
    expect(gapOf(joint)).toBeLessThan(0.01);
    expect(Math.abs(plank.angle)).toBeGreaterThan(0.5);
  });

  test("it pulls no harder than its force, toward a point of the world", () => {
    const world = metricWorld(0);
    const ground = world.createBody({ type: "static", x: 500, angle: 2 });
    const ball = world.createBody({ shape: BALL, mass: 2 });
    world.createJoint(ground, ball, { type: "mouse", target: { x: 300, y: 400 }, maxForce: 10 });
    world.step(60);
    expect([ball.vx, ball.vy].map((v) => Math.round(v * 100))).toEqual([300, 400]);
  });
});
