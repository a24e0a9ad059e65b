import { World } from "thud2d";
import { describe, expect, test } from "vitest";
import { all, areaOf, at, floor, last, lengthOf, linkLengths, particle, ring } from "./rig.js";

const NO_GRAVITY = { gravity: { x: 0, y: 0 } };

describe("a link of rest length 10 between 0 and 20", () => {
  test.each([
    [{ pinned: true }, {}, 0, 10],
    [{ mass: 1 }, { mass: 100 }, 9.9, 19.9],
    [{ mass: 3 }, { mass: 1 }, 2.5, 12.5],
  ])("with ends %o and %o goes to (%d, %d) and stays", (first, second, a, b) => {
    for (const iterations of [1, 2, 8]) {
      const world = new World(NO_GRAVITY);
      const points = [
        { x: 0, y: 0, ...first },
        { x: 20, y: 0, ...second },
      ];
      const soft = world.createSoftBody({ points, links: [{ a: 0, b: 1, length: 10 }], iterations });
      for (const steps of [1, 20]) {
        world.step(steps);
        expect(at(soft, 0).x).toBeCloseTo(a, 2);
        expect(at(soft, 1).x).toBeCloseTo(b, 2);
      }
    }
  });
});

describe("free points", () => {
  test.each([30, 60, 120])("of any mass fall together, as the damped formula says, at %d Hz", (stepRate) => {
    for (const damping of [0, 0.6, 3]) {
      const world = new World({ stepRate });
      const points = [1, 10].map((mass) => ({ x: mass, y: 0, mass }));
      const soft = world.createSoftBody({ points, links: [], damping });
      world.step(stepRate);
      const fall = damping ? (980 / damping) * (1 - (1 - Math.exp(-damping)) / damping) : 490;
      expect(at(soft, 0).y).toBe(at(soft, 1).y);
      expect(Math.abs(at(soft, 0).y / fall - 1)).toBeLessThan(0.01);
    }
  });

  test("fall the same far from the origin, in many substeps", () => {
    const world = new World();
    const soft = particle(world, 1e5, 1e5, { iterations: 64 });
    world.step(60);
    expect(at(soft, 0).y - 1e5).toBeCloseTo(490, 0);
  });

  test.each([false, true])("start from rest when released from a pin (moved first: %s)", (moved) => {
    const world = new World({ sleep: false });
    const [held, fresh] = [particle(world, 0, 0), particle(world, 0, 0)];
    world.step(5);
    held.pin(0, { x: moved ? 500 : 0, y: 0 });
    fresh.pin(0, { x: 0, y: 0 });
    world.step(600);
    if (moved) held.pin(0, { x: 0, y: 0 });
    held.release(0);
    world.step(30);
    expect(at(held, 0).x).toBe(0);
    expect(at(held, 0).y).toBeCloseTo(122.5, -0.5);
    expect(at(fresh, 0)).toEqual({ x: 0, y: 0 });
  });

  test("take a force for one step, by their mass", () => {
    const world = new World(NO_GRAVITY);
    const soft = particle(world, 0, 0, { mass: 2 });
    soft.applyForce(0, { x: 6000, y: 0 });
    soft.applyForce(0, { x: 6000, y: 0 });
    world.step();
    const { x } = at(soft, 0);
    world.step(60);
    expect(at(soft, 0).x - x).toBeCloseTo(100, 1);
  });
});

test("a pin is where it is put at once, and the rope follows", () => {
  const world = new World();
  const rope = world.createRope({ from: { x: 0, y: 0 }, to: { x: 0, y: 100, free: true }, segments: 10, damping: 5 });
  rope.pin(0, { x: 40, y: -20 });
  expect(at(rope, 0)).toEqual({ x: 40, y: -20 });
  world.step(300);
  expect(at(rope, 0)).toEqual({ x: 40, y: -20 });
  expect(last(rope).x).toBeCloseTo(40, 0);
  expect(last(rope).y).toBeCloseTo(80, 0);
});

test.each([
  [20, 300, 400],
  [40, 300, 330],
  [40, 100, 400],
  [120, 300, 400],
])("a chain of %d links across %d, %d long, hangs as a catenary", (segments, span, length) => {
  let [low, high] = [1, 1e4];
  for (let i = 0; i < 60; i++) {
    const middle = (low + high) / 2;
    if (2 * middle * Math.sinh(span / 2 / middle) > length) low = middle;
    else high = middle;
  }
  const world = new World();
  const rope = world.createRope({ from: { x: 0, y: 0 }, to: { x: span, y: 0 }, length, segments, damping: 3 });
  world.step(600);
  // By distance along the chain, since the steep sides magnify any error in x.
  const sag = Math.hypot(low, length / 2) - low;
  all(rope).forEach(({ x, y }, i) => {
    const along = (i / segments - 0.5) * length;
    const error = Math.hypot(x - span / 2 - low * Math.asinh(along / low), y - (sag + low - Math.hypot(low, along)));
    expect(error).toBeLessThan(0.025 * sag);
  });
});

describe("stiffness", () => {
  function hang(stiffness: number, stepRate: number, iterations: number) {
    const world = new World({ stepRate });
    const options = { stiffness, iterations, damping: 5 };
    const rope = world.createRope({ from: { x: 0, y: 0 }, to: { x: 0, y: 200, free: true }, segments: 20, ...options });
    const cloth = world.createCloth({ x: 0, y: 0, columns: 4, rows: 21, spacing: 10, ...options });
    world.step(stepRate * 4);
    return [last(rope).y, last(cloth).y];
  }

  test.each([0.2, 0.5, 0.8])("of %d stretches by Hooke's law, at any step rate and iteration count", (stiffness) => {
    // A link with n points below it carries n weights.
    const stretch = ((2 * (1 / stiffness - 1)) / 120 ** 2) * 980 * ((20 * 21) / 2);
    for (const [stepRate, iterations] of [
      [30, 4],
      [60, 4],
      [120, 4],
      [60, 8],
      [60, 32],
    ]) {
      for (const y of hang(stiffness, stepRate, iterations)) expect((y - 200) / stretch).toBeCloseTo(1, 1);
    }
  });

  test("of 1 keeps a long rope's length, even in one substep", () => {
    const world = new World();
    const to = { x: 0, y: 1000, free: true };
    const ropes = [1, 8].map((iterations) => world.createRope({ from: { x: 0, y: 0 }, to, segments: 200, iterations }));
    world.step(120);
    for (const rope of ropes) expect(Math.abs(last(rope).y / 1000 - 1)).toBeLessThan(0.02);
    expect(lengthOf(ropes[1])).toBeLessThan(1010);
  });
});

describe("wind", () => {
  function blow(turbulence: number) {
    const world = new World();
    const rope = world.createRope({ from: { x: 0, y: 0 }, to: { x: 0, y: 100, free: true }, segments: 10, damping: 4 });
    rope.wind = { x: 490, y: 0 };
    rope.turbulence = turbulence;
    world.step(400);
    return { world, rope };
  }

  test("tilts a rope to the sum of it and gravity", () => {
    const { rope } = blow(0);
    expect(last(rope).x / last(rope).y).toBeCloseTo(0.5, 2);
    expect(rope.sleeping).toBe(true);
  });

  test("with turbulence keeps it moving, the same way every time", () => {
    const [first, second] = [blow(1), blow(1)];
    expect(first.world.hash()).toBe(second.world.hash());
    const before = last(first.rope);
    first.world.step(20);
    expect(Math.abs(last(first.rope).x - before.x)).toBeGreaterThan(1);
  });
});

describe("pressure", () => {
  function drop(pressure: number | undefined, winding: number) {
    const world = new World();
    floor(world, 100);
    const ball = world.createSoftBody({ ...ring(20, 40, winding), pressure });
    const area = areaOf(ball);
    world.step(240);
    return { world, ball, share: () => areaOf(ball) / area };
  }

  test.each([1, -1])("keeps an outline's area (winding %d), which would otherwise collapse", (winding) => {
    expect(drop(1, winding).share()).toBeCloseTo(1, 1);
    expect(drop(0.1, winding).share()).toBeLessThan(drop(1, winding).share());
    expect(drop(undefined, winding).share()).toBeLessThan(0.3);
  });

  test("is lost when the outline is cut", () => {
    const { world, ball } = drop(1, 1);
    expect(ball.cut({ x: 3, y: -50 }, { x: 3, y: 80 })).toBe(1);
    world.step(180);
    expect(Math.min(...all(ball).map(({ y }) => y))).toBeGreaterThan(85);
  });
});

describe("tearing and cutting", () => {
  test("a rope that is pulled apart tears once, and the event names the link", () => {
    const world = new World();
    const rope = world.createRope({ from: { x: 0, y: 0 }, to: { x: 200, y: 0 }, segments: 20, tearAt: 1.5 });
    const tears: { a: number; b: number }[] = [];
    world.on("tear", ({ softBody, a, b }) => softBody === rope && tears.push({ a, b }));
    world.step(60);
    expect(tears).toEqual([]);
    for (let x = 200; x < 500; x += 2) {
      rope.pin(20, { x, y: 0 });
      world.step();
    }
    expect(tears).toHaveLength(1);
    const whole = Array.from({ length: 20 }, (_, a) => [a, a + 1]).filter(([a]) => a !== tears[0].a);
    expect(tears[0].b).toBe(tears[0].a + 1);
    expect([...rope.links]).toEqual(whole.flat());
  });

  test("no link of a yanked cloth stays past its limit, and each that goes has its event", () => {
    const world = new World();
    const cloth = world.createCloth({ x: 0, y: 0, columns: 12, rows: 12, spacing: 10, tearAt: 2 });
    const count = cloth.links.length / 2;
    let tears = 0;
    world.on("tear", () => tears++);
    for (let i = 0; i < 30; i++) {
      cloth.pin(138, { x: 60, y: 110 + 30 * i });
      world.step();
      expect(Math.max(...linkLengths(cloth))).toBeLessThan(20.001);
    }
    expect(tears).toBeGreaterThan(0);
    expect(cloth.links.length / 2).toBe(count - tears);
  });

  test("a cut takes the links that cross it, and what is cut off falls", () => {
    const world = new World();
    const cloth = world.createCloth({ x: 0, y: 0, columns: 6, rows: 5, spacing: 10 });
    expect(cloth.cut({ x: -20, y: 15 }, { x: -1, y: 15 })).toBe(0);
    expect(cloth.cut({ x: -5, y: 15 }, { x: 25, y: 15 })).toBe(3);
    expect(cloth.cut({ x: -5, y: 15 }, { x: 55, y: 15 })).toBe(3);
    world.step(60);
    expect(at(cloth, 11).y).toBeCloseTo(10, 0);
    expect(at(cloth, 12).y).toBeGreaterThan(400);
  });

  test("a cut through a rope's point takes one link", () => {
    const rope = new World().createRope({ from: { x: 0, y: 0 }, to: { x: 100, y: 0 }, segments: 10 });
    expect(rope.cut({ x: 50, y: -5 }, { x: 50, y: 5 })).toBe(1);
  });
});
