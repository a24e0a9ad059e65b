import { World } from "thud2d";
import { describe, expect, test } from "vitest";
import { all, at, box, circle, floor, last, lengthOf, linkLengths, peak } from "./rig.js";

const ORIGIN = { x: 0, y: 0 };
const SI = { pixelsPerMeter: 1, gravity: { x: 0, y: 10 } };

function pendulum(mass: number, x: number, y: number, options = {}) {
  const world = new World();
  const load = world.createBody({ x, y, mass, shape: box(20) });
  return { world, load, rope: world.createRope({ from: ORIGIN, to: load, segments: 20, ...options }) };
}

describe("a 1 kg rope", () => {
  test.each([
    [10, 20, 5],
    [100, 20, 5],
    [1000, 20, 5],
    [100, 7, 2],
    [100, 60, 10],
  ])("holds %d kg, released level, on %d segments over %d m, within 2%%", (mass, segments, length) => {
    const world = new World(SI);
    const load = world.createBody({ x: length, y: 0, mass, shape: circle(0.25) });
    const rope = world.createRope({ from: ORIGIN, to: load, segments });
    const stretch = peak(world, 360, () => Math.max(lengthOf(rope), Math.hypot(load.x, load.y)));
    expect(stretch / length).toBeLessThan(1.02);
    expect(last(rope)).toEqual({ x: load.x, y: load.y });
  });

  test("holds a heavy point of its own, at its end or in its middle", () => {
    for (const heavy of [10, 20]) {
      const world = new World(SI);
      const points = Array.from({ length: 21 }, (_, i) => ({
        x: i / 4,
        y: 0,
        mass: i === heavy ? 100 : 0.05,
        pinned: !i,
      }));
      const chain = world.createSoftBody({ points, links: points.slice(1).map((_, a) => ({ a, b: a + 1 })) });
      expect(peak(world, 240, () => lengthOf(chain))).toBeLessThan(5.1);
    }
  });

  test("swings a heavy load with a pendulum's period, and keeps its energy", () => {
    const { world, load } = pendulum(100, 250 * Math.sin(0.2), 250 * Math.cos(0.2));
    const period = 2 * Math.PI * Math.sqrt(250 / 980) * (1 + 0.2 ** 2 / 16);
    world.step(Math.round(2.25 * period * 60));
    expect(Math.abs(load.x)).toBeLessThan(2);
    expect(-load.vx / Math.sqrt(2 * 980 * 250 * (1 - Math.cos(0.2)))).toBeCloseTo(1, 1);
  });

  test.each([1, 20])("of %d segments goes slack under a load that is thrown up, and catches it again", (segments) => {
    const { world, load } = pendulum(100, 0, 200, { segments });
    world.step(120);
    load.vy = -400;
    expect(peak(world, 30, () => 200 - load.y) / (400 ** 2 / 1960)).toBeCloseTo(1, 1);
    expect(peak(world, 90, () => load.y)).toBeLessThan(201);
  });

  test.each(["cut", "release", "destroy"])("lets a sleeping load fall freely after %s", (how) => {
    const { world, load, rope } = pendulum(100, 0, 200);
    world.step(120);
    expect(load.sleeping).toBe(true);
    if (how === "cut") rope.cut({ x: -10, y: 95 }, { x: 10, y: 95 });
    else if (how === "release") rope.release(20);
    else rope.destroy();
    world.step(30);
    expect((load.y - 200) / 122.5).toBeCloseTo(1, 1);
  });

  test.each([4, 5, 20])("of %d segments with length to spare starts unstrained, and flings nothing", (segments) => {
    const world = new World();
    floor(world, 62);
    const load = world.createBody({ y: 54, shape: box(16) });
    const rope = world.createRope({ from: { x: 0, y: -10 }, to: load, segments, length: 80 });
    for (const length of linkLengths(rope)) expect(length).toBeCloseTo(80 / segments, 3);
    expect(peak(world, 120, () => 54 - load.y)).toBeLessThan(8);
  });

  test("that is too short reels its load in, and is no catapult", () => {
    const { world, load } = pendulum(1, 0, 200, { length: 100 });
    expect(peak(world, 120, () => load.speed)).toBeLessThan(200);
    expect(load.y).toBeCloseTo(100, 0);
  });

  test("that can tear bears 100 kg, and not 5,000", () => {
    for (const mass of [100, 5000]) {
      const { world, load, rope } = pendulum(mass, 200, 0, { tearAt: 1.5 });
      world.step(120);
      expect(rope.links.length === 40).toBe(mass === 100);
      expect(load.y < 201).toBe(mass === 100);
    }
  });

  test("holds a heavy body through a light one and a second rope", () => {
    const { world, load: light } = pendulum(1, 100, 0);
    const heavy = world.createBody({ x: 200, y: 0, mass: 100, shape: box(10) });
    world.createRope({ from: light, to: heavy, segments: 10 });
    const length = () => Math.hypot(light.x, light.y) + Math.hypot(heavy.x - light.x, heavy.y - light.y);
    expect(peak(world, 300, length)).toBeLessThan(204);
  });

  test("as a bridge bears a heavy ball", () => {
    const world = new World();
    const rope = world.createRope({ from: ORIGIN, to: { x: 300, y: 0 }, length: 310, segments: 40 });
    const ball = world.createBody({ x: 150, y: -30, mass: 50, shape: circle(20), linearDamping: 1 });
    world.step(300);
    expect(lengthOf(rope)).toBeLessThan(310 * 1.02);
    expect(ball.y + 22).toBeCloseTo(Math.sqrt(155 ** 2 - 150 ** 2), -0.5);
    expect(ball.speed).toBeLessThan(5);
  });
});

describe("over a peg", () => {
  function drape(left: number, right: number, friction: number, radius = 30) {
    const world = new World();
    world.createBody({ type: "static", shape: circle(radius), friction });
    const [a, b] = [left, right].map((mass, side) =>
      world.createBody({ x: 400 * side - 200, y: -radius - 3, mass, shape: box(10), mask: [], linearDamping: 3 }),
    );
    return { world, a, b, rope: world.createRope({ from: a, to: b, segments: 40, friction }) };
  }

  test.each([8, 30])("of radius %d, a rope drapes with 100 kg a side, and keeps its length", (radius) => {
    const { world, a, b, rope } = drape(100, 100, 0.5, radius);
    expect(peak(world, 480, () => lengthOf(rope))).toBeLessThan(408);
    for (const load of [a, b]) expect(load.y).toBeCloseTo(200 - ((radius + 2) * Math.PI) / 2, -1);
    for (const { x, y } of all(rope)) expect(Math.hypot(x, y)).toBeGreaterThan(radius + 1.9);
  });

  test("with no friction, two loads move as in Atwood's machine", () => {
    const { world, a, b } = drape(100, 100, 0);
    world.step(360);
    a.linearDamping = b.linearDamping = 0;
    b.mass = 150;
    world.step(30);
    expect(b.vy / ((980 * 50) / 250 / 2)).toBeCloseTo(1, 1);
    expect(a.vy / b.vy).toBeCloseTo(-1, 1);
  });

  test.each([
    [4, false],
    [6, true],
  ])("friction holds by the capstan equation: at %d to 1 it slips: %s", (ratio, slips) => {
    const { world, b } = drape(20, 20, 0.5);
    world.step(360);
    const { y } = b;
    b.mass = 20 * ratio;
    world.step(60);
    expect(b.y - y > 5).toBe(slips);
    expect(ratio > Math.exp(0.5 * Math.PI)).toBe(slips);
  });
});

describe("an attached body", () => {
  test("shares momentum with the rope and the body at its other end", () => {
    const world = new World({ gravity: ORIGIN });
    const a = world.createBody({ x: 0, y: 0, vx: -300, mass: 4, shape: box(10) });
    const b = world.createBody({ x: 100, y: 0, mass: 7, shape: box(10) });
    world.createRope({ from: a, to: b, segments: 10, damping: 0 });
    world.step(20);
    for (const body of [a, b]) expect(body.vx).toBeCloseTo((-300 * 4) / 12, -1);
  });

  test("turns until its centre hangs under the anchor", () => {
    const world = new World();
    const load = world.createBody({ x: 30, y: 100, mass: 20, shape: box(60, 10), angularDamping: 4, linearDamping: 4 });
    const rope = world.createRope({ from: ORIGIN, to: { body: load, point: { x: 0, y: 100 } }, segments: 10 });
    world.step(480);
    expect(load.angle).toBeCloseTo(Math.PI / 2, 1);
    expect(load.y).toBeCloseTo(130, 0);
    expect(last(rope).y).toBeCloseTo(100, 0);
  });

  test("passes the rope's load to its joint", () => {
    const world = new World({ sleep: false });
    const hook = world.createBody({ mass: 5, shape: box(10) });
    const joint = world.createJoint(null, hook, { type: "revolute", anchor: ORIGIN });
    world.createRope({ from: hook, to: world.createBody({ y: 100, mass: 10, shape: box(10) }), segments: 10 });
    world.step(240);
    expect(joint.reactionForce / (16 * 980)).toBeCloseTo(1, 1);
  });

  test("carries a crate five times its mass, and all fall asleep", () => {
    const world = new World();
    const plank = world.createBody({ y: 200, mass: 2, shape: box(100, 10) });
    const ropes = [-50, 50].map((x) =>
      world.createRope({ from: { x, y: 0 }, to: { body: plank, anchor: { x, y: 0 } }, segments: 10 }),
    );
    const crate = world.createBody({ y: 150, mass: 10, shape: box(20) });
    world.step(600);
    expect(crate.y).toBeCloseTo(185, 0);
    expect([plank, crate, ...ropes].map(({ sleeping }) => sleeping)).toEqual([true, true, true, true]);
  });

  test("is dragged along a floor, and not through a thin wall", () => {
    const world = new World();
    floor(world, 10);
    world.createBody({ type: "static", x: 100, y: -20, shape: box(2, 60) });
    const crate = world.createBody({ mass: 5, shape: box(20) });
    const rope = world.createRope({ from: crate, to: { x: 200, y: 0 }, segments: 20, mask: [] });
    const farthest = peak(world, 200, () => {
      rope.pin(20, { x: last(rope).x + 3, y: 0 });
      return crate.x;
    });
    expect(farthest).toBeLessThan(92);
    expect(crate.x).toBeCloseTo(89, 0);
    expect(crate.speed).toBeLessThan(20);
  });

  test("that is kinematic or static takes the rope with it, asleep or not", () => {
    for (const type of ["kinematic", "static"] as const) {
      const world = new World();
      const hook = world.createBody({ type });
      const rope = world.createRope({ from: hook, to: { x: 0, y: 50, free: true }, segments: 5, damping: 5 });
      world.step(120);
      expect(rope.sleeping).toBe(true);
      if (type === "static") hook.x = 30;
      else hook.moveTo({ x: 30, y: 0 });
      world.step(240);
      expect([hook.x, hook.y, at(rope, 0).x]).toEqual([30, 0, 30]);
      expect(last(rope).x).toBeCloseTo(30, 0);
    }
  });

  test("lets go when it is destroyed, and the body that takes its row is not held", () => {
    const { world, load, rope } = pendulum(10, 0, 200);
    world.step(10);
    load.destroy();
    const next = world.createBody({ x: 500, y: 0, shape: box(10) });
    world.step(60);
    expect(next.index).toBe(load.index);
    expect([next.x, Math.round(next.vy)]).toEqual([500, 980]);
    expect(last(rope).y).toBeCloseTo(200, 0);
  });

  test("lets go while it is disabled, and holds again afterwards", () => {
    const world = new World();
    const hook = world.createBody({ type: "static", shape: box(10) });
    const rope = world.createRope({ from: hook, to: { x: 0, y: 50, free: true }, segments: 5 });
    world.step(60);
    hook.enabled = false;
    world.step(20);
    expect(at(rope, 0).y).toBeGreaterThan(40);
    hook.enabled = true;
    world.step();
    expect(at(rope, 0)).toEqual(ORIGIN);
  });

  test.each([1, 0.8])("hangs from a cloth of stiffness %d, at 100 times its mass", (stiffness) => {
    const world = new World();
    const cloth = world.createCloth({ x: 0, y: 0, columns: 11, rows: 11, spacing: 10, stiffness });
    const load = world.createBody({ x: 50, y: 100, mass: 100, shape: box(10) });
    cloth.attach(115, load);
    expect(peak(world, 120, () => load.y)).toBeLessThan(101 / stiffness);
  });
});
