import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { box, circle, expectNear, NO_GRAVITY, SCALES, stage, times, trace } from "../support/stage.js";
import { gapOf, peakOf } from "./rig.js";

const DEGREE = Math.PI / 180;
const ORIGIN = { x: 0, y: 0 };
const LEVEL = { x: 1, y: 0 };

describe.each(SCALES)("at %d units to the metre", (m) => {
  test.each([
    [1, 3],
    [0.5, 3],
    [0.4, 2],
  ])("a slider of %d m does not turn under a load welded %d m to its side", (size, arm) => {
    const { world, add } = stage(m, { sleep: false });
    const carriage = add({ shape: box(size), mass: 1 });
    const load = add({ x: arm, shape: box(size), mass: 1 });
    world.createJoint(null, carriage, { type: "prismatic", axis: LEVEL });
    world.createJoint(carriage, load, { type: "fixed", anchor: ORIGIN });
    world.step(1800);
    expectNear(carriage.angle, 0, 0.2 * DEGREE);
  });

  test.each([1, -2.5, 8])("a wheel's motor springs to %d rad", (position) => {
    const { world, add } = stage(m, NO_GRAVITY);
    const wheel = add({ shape: circle(0.4) });
    const motor = { position, hertz: 2, dampingRatio: 1 };
    world.createJoint(null, wheel, { type: "wheel", axis: LEVEL, spring: { hertz: 4 }, motor });
    world.step(240);
    expectNear(wheel.angle, position, 0.01);
  });

  test.each([0.5, -2])("a slider holds a reference angle of %d", (referenceAngle) => {
    const { world, add } = stage(m);
    const carriage = add({ shape: box(1) });
    world.createJoint(null, carriage, { type: "prismatic", axis: LEVEL, referenceAngle });
    world.step(120);
    expectNear(carriage.angle, referenceAngle, 0.001);
  });

  test.each([
    [2, 10],
    [0.5, 10],
    [6, 5],
  ])("a bar of %d m keeps turning about its end at %d rad/s", (length, spin) => {
    const { world, add } = stage(m, NO_GRAVITY);
    const bar = add({ x: length / 2, shape: box(length, length / 10), angularVelocity: spin, vy: (spin * length) / 2 });
    world.createJoint(null, bar, { type: "revolute", anchor: ORIGIN });
    world.step(1800);
    expectNear(bar.angularVelocity, spin, 0.02 * spin);
  });

  test("a wheel that turns several radians a step stays on a pin through its rim", () => {
    const { world, add } = stage(m, NO_GRAVITY);
    const wheel = add({ x: 0.1, shape: circle(0.2), angularVelocity: 120, vy: 12 });
    const pin = world.createJoint(null, wheel, { type: "revolute", anchor: ORIGIN });
    expect(peakOf(world, () => gapOf(pin), 120)).toBeLessThan(0.03 * m);
    expect(wheel.angularVelocity).toBeGreaterThan(80);
  });

  describe.each([0.5, 2])("a pendulum of %d m", (length) => {
    test.each(["revolute", "distance", "rope"])("keeps its energy for a minute on a %s joint", (type) => {
      const { world, add } = stage(m, { sleep: false });
      const bob = add({ x: length, shape: circle(0.05) });
      world.createJoint(null, bob, type === "revolute" ? { type, anchor: ORIGIN } : { type });
      const energy = () =>
        ((bob.vx / m) ** 2 + (bob.vy / m) ** 2 + (0.05 * bob.angularVelocity) ** 2 / 2) / 2 + 10 * (length - bob.y / m);
      world.step(3480);
      const mean = trace(world, 120, energy).reduce((sum, each) => sum + each) / 120;
      expect(mean / (10 * length)).toBeGreaterThan(0.95);
      expect(mean / (10 * length)).toBeLessThan(1.01);
    });
  });

  test.each([3, 10, 40])("a slider that runs into its limit at %d m/s stops there", (speed) => {
    const { world, add } = stage(m, NO_GRAVITY);
    for (const max of [0.97, 1, 1.013]) {
      const carriage = add({ shape: box(0.5), vx: speed, mask: [] });
      const slider = world.createJoint(null, carriage, {
        type: "prismatic",
        axis: LEVEL,
        limits: { min: 0, max: max * m },
      });
      expectNear(
        peakOf(world, () => slider.position / m, 60),
        max,
        0.0015,
      );
    }
  });

  test.each([
    [3, 600, 50_000],
    [3, 600, 60_000],
    [1, 20, 1000],
  ])("a door of %d m and %d kg stays on its hinge under %d N·s", (width, mass, impulse) => {
    const { world, add } = stage(m, NO_GRAVITY);
    const door = add({ x: width / 2, shape: box(width, 0.2), mass });
    const hinge = world.createJoint(null, door, { type: "revolute", anchor: ORIGIN });
    door.applyImpulse({ x: 0, y: impulse * m }, { x: width * m, y: 0 });
    expect(peakOf(world, () => gapOf(hinge), 120)).toBeLessThan(0.1 * m);
    expect(door.angularVelocity).toBeLessThan(15.01 * Math.PI);
  });

  test("a motor turns a body no faster than the cap on its spin", () => {
    const { world, add } = stage(m, NO_GRAVITY);
    const blade = add({ shape: box(1, 0.1) });
    world.createJoint(null, blade, { type: "revolute", motor: { velocity: 200 } });
    world.step(60);
    expectNear(blade.angle, 15 * Math.PI, 0.1);
    expectNear(blade.angularVelocity, 15 * Math.PI, 0.01);
  });

  test.each(["motor", "torque"])("a paddle made over a crowd of small balls still answers its %s", (drive) => {
    const { world, add } = stage(m, NO_GRAVITY);
    const paddle = add({ shape: box(40, 1), mass: 1200 });
    times(30, (i) => add({ x: i * 1.2 - 17.4, shape: circle(0.2), mass: 0.01 }));
    if (drive === "motor") world.createJoint(null, paddle, { type: "revolute", motor: { velocity: 5 } });
    // α = 10 rad/s² turns it as far in a second.
    else world.on("beforeStep", () => paddle.applyTorque(10 * 100 * 1601 * m * m));
    world.step(60);
    expectNear(paddle.angle, 5, 0.1);
  });

  test.each([
    [8, 0.25, 0.06],
    [6, 0.5, 0.03],
  ])("a beam of %d welded pieces, %d m thick, sags little", (count, thickness, share) => {
    const { world, add } = stage(m, { sleep: false });
    let last = null;
    for (let i = 0; i < count; i++) {
      const piece = add({ x: i + 0.5, shape: box(1, thickness) });
      world.createJoint(last, piece, { type: "fixed", anchor: { x: i * m, y: 0 } });
      last = piece;
    }
    world.step(1200);
    const tip = trace(world, 120, () => last.toWorld({ x: 0.5 * m, y: 0 }).y / m);
    expect(Math.max(...tip)).toBeLessThan(share * count);
    expect(Math.max(...tip) - Math.min(...tip)).toBeLessThan(0.01);
  });
});

test.each(["lockX", "lockY"])("a weld holds a body that has %s, wherever its anchor is", (lock) => {
  for (let k = 0; k < 40; k++) {
    const { world, add } = stage(50);
    const body = add({ x: 0.4, shape: box(0.45), angle: k, [lock]: true });
    world.createJoint(null, body, { type: "fixed", anchor: { x: 0, y: (k - 20) / 2 } });
    expect(peakOf(world, () => body.speed, 30)).toBeLessThan(10);
    expectNear(body.angle, k, 0.01);
  }
});

test.each([
  ["fixed", {}],
  ["revolute", { limits: { min: 0, max: 0.01 } }],
  ["prismatic", { axis: LEVEL, limits: { min: 0, max: 0.01 } }],
])("an arm of unlike masses on %s joints comes to rest", (type, options) => {
  const piece = fc.record({
    size: fc.double({ min: 0.25, max: 0.65, noNaN: true }),
    mass: fc.constantFrom(0.2, 0.5, 1, 3),
    y: fc.double({ min: -0.2, max: 0.2, noNaN: true }),
  });
  const arm = fc.array(piece, { minLength: 2, maxLength: 3 });
  const comesToRest = (pieces) => {
    const { world, add } = stage(1, { sleep: false });
    let last = null;
    pieces.forEach(({ size, mass, y }, i) => {
      const body = add({ x: 0.4 + 0.8 * i, mass, mask: [], shape: box(size) });
      world.createJoint(last, body, { type, anchor: { x: 0.8 * i, y }, ...options });
      last = body;
    });
    world.step(900);
    expect(peakOf(world, () => last.speed, 60)).toBeLessThan(0.1);
  };
  fc.assert(fc.property(arm, comesToRest), { numRuns: 30 });
});
