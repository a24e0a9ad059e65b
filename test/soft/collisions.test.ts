import fc from "fast-check";
import { type Hit, type Shape, World } from "thud2d";
import { describe, expect, test } from "vitest";
import { all, at, box, circle, floor, particle, peak, ring } from "./rig.js";

const NO_GRAVITY = { gravity: { x: 0, y: 0 } };

/** Summed over the points of the world's first soft body. */
function squaredSpeeds(world: World): number {
  const points = world.save().softBodies?.[0].points ?? [];
  return points.reduce((sum, { vx = 0, vy = 0 }) => sum + vx * vx + vy * vy, 0);
}

function tileFloor(world: World, rows = 1) {
  return world.createTilemap({ tileSize: 16, x: -512, y: 0, rows: Array(rows).fill("#".repeat(64)) });
}

function boxFloor(world: World) {
  for (let x = -504; x < 512; x += 16) world.createBody({ type: "static", x, y: 8, shape: box(16) });
}

function lineFloor(world: World) {
  const vertices = Array.from({ length: 65 }, (_, i) => ({ x: 16 * i - 512, y: 0 }));
  world.createBody({ type: "static", shape: { type: "polyline", vertices } });
}

/** A point with this velocity after one step. */
function shoot(world: World, x: number, y: number, vx: number, vy: number, options = {}) {
  const point = particle(world, x, y, options);
  point.applyForce(0, { x: vx * 60, y: vy * 60 });
  return point;
}

test.each([
  ["tiles", tileFloor],
  ["thick tiles", (world: World) => tileFloor(world, 5)],
  ["boxes", boxFloor],
])("a point that is sunk in a floor of %s, by a seam, leaves through the top", (_, build) => {
  for (const [x, depth] of [
    [1, 3],
    [-1, 3],
    [0, 3],
    [16.5, 7],
    [255, 3],
    [257, 0],
  ]) {
    for (const radius of [0, 2, 5]) {
      const world = new World();
      build(world);
      const point = particle(world, x, depth, { radius });
      expect(peak(world, 10, () => -at(point, 0).y)).toBeLessThan(radius + 0.1);
      expect(at(point, 0).x).toBeCloseTo(x, 2);
      expect(at(point, 0).y).toBeCloseTo(-radius, 0.5);
    }
  }
});

describe.each([
  ["tiles", tileFloor],
  ["boxes", boxFloor],
  ["a polyline", lineFloor],
])("on %s", (_, build) => {
  test.each([0, 2])("a point of radius %d slides over the seams with no snag or hop", (radius) => {
    const world = new World();
    build(world);
    const point = shoot(world, -400, -radius - 0.05, 600, 0, { radius, friction: 0 });
    expect(peak(world, 60, () => -at(point, 0).y)).toBeLessThan(radius + 0.1);
    expect(at(point, 0).x).toBeCloseTo(196, -1);
  });

  test("no point passes, at any speed", () => {
    const speed = fc.integer({ min: 100, max: 20_000 });
    fc.assert(
      fc.property(speed, fc.integer({ min: -40, max: 40 }), fc.constantFrom(0, 1, 4), (vy, x, radius) => {
        const world = new World();
        build(world);
        const point = shoot(world, x, -30, x * 10, vy, { radius, iterations: 1 + (vy % 8) });
        expect(peak(world, 20, () => at(point, 0).y)).toBeLessThanOrEqual(-radius + 0.01);
        world.dispose();
      }),
      { numRuns: 40 },
    );
  });

  test("no yank on a pin pulls a rope's other points through", () => {
    const world = new World();
    build(world);
    const rope = world.createRope({ from: { x: 0, y: -20 }, to: { x: 100, y: -20, free: true }, segments: 10 });
    rope.pin(0, { x: 0, y: 900 });
    expect(peak(world, 60, () => Math.max(...all(rope).map(({ y }, i) => (i ? y : -9))))).toBeLessThan(0);
  });
});

test("a rope or a cloth that lands end on folds, and does not stand", () => {
  const world = new World();
  floor(world, 120);
  const [from, to] = [0, 100].map((y) => ({ x: -500, y, free: true }));
  const rope = world.createRope({ from, to, segments: 10 });
  const cloth = world.createCloth({ x: 0, y: 0, columns: 8, rows: 11, spacing: 10, pin: "none" });
  world.step(300);
  for (const soft of [rope, cloth]) expect(Math.min(...all(soft).map(({ y }) => y))).toBeGreaterThan(95);
});

describe("friction", () => {
  test.each([0.2, 0.8])("of %d stops a point in the distance that Coulomb's law gives", (friction) => {
    const world = new World();
    floor(world, 2, { friction: 0.5 });
    const point = shoot(world, 0, 0, 300, 0, { friction });
    world.step(120);
    expect(at(point, 0).x / (300 ** 2 / (2 * 980 * Math.sqrt(friction * 0.5)))).toBeCloseTo(1, 1);
  });

  test.each([
    [0.4, false],
    [0.55, true],
  ])("of 0.5 on a slope of %d rad lets it slide: %s", (angle, slides) => {
    const world = new World();
    world.createBody({ type: "static", angle, shape: box(2000, 20) });
    const point = particle(world, 12 * Math.sin(angle), -12 * Math.cos(angle));
    world.step(120);
    expect(at(point, 0).x - 12 * Math.sin(angle) > 0.05).toBe(slides);
  });

  test("carries a point along with a conveyor, or a moving platform", () => {
    for (const options of [{ surfaceSpeed: 60 }, { type: "kinematic", vx: 60 }]) {
      const world = new World();
      floor(world, 2, options);
      const point = particle(world, 0, 0);
      world.step(30);
      const { x } = at(point, 0);
      world.step(60);
      expect(at(point, 0).x - x).toBeCloseTo(60, 0);
    }
  });
});

test("layers, masks and sensors decide what a point lands on", () => {
  const lands = (surface: object, options: object) => {
    const world = new World({ layers: { rope: ["wall"], ghost: [] } });
    floor(world, 10, surface);
    const point = particle(world, 0, 0, options);
    world.step(40);
    return at(point, 0).y < 10;
  };
  expect(lands({ layer: "wall" }, { layer: "rope" })).toBe(true);
  expect(lands({ layer: "ghost" }, { layer: "rope" })).toBe(false);
  expect(lands({ layer: "wall" }, { layer: "rope", mask: ["ghost"] })).toBe(false);
  expect(lands({ layer: "wall", mask: ["ghost"] }, { layer: "rope" })).toBe(false);
  expect(lands({ sensor: true }, {})).toBe(false);
});

test("a point jumps up through a one-way tile, and lands on it", () => {
  const world = new World();
  world.createTilemap({ tileSize: 16, x: -32, rows: ["----"] });
  const point = shoot(world, 0.5, 40, 0, -400);
  world.step(90);
  expect(at(point, 0).x).toBeCloseTo(0.5, 2);
  expect(at(point, 0).y).toBeCloseTo(-2, 2);
});

describe.each(["static", "kinematic"] as const)("a %s one-way surface", (type) => {
  const line: Shape = {
    type: "polyline",
    vertices: [
      { x: -1.2, y: -0.3 },
      { x: -0.3, y: 0 },
      { x: 0.4, y: 0 },
      { x: 1.2, y: -0.2 },
    ],
  };

  test.each([line, box(2.4, 0.3)])("of type $type gives no energy to a rope that drifts through it", (shape) => {
    for (let run = 0; run < 60; run++) {
      const world = new World({ ...NO_GRAVITY, pixelsPerMeter: 1, sleep: false });
      world.createBody({ type, shape, oneWay: true });
      const [y, vy] = [-0.3 + run / 100, -0.3 + (run % 7) / 10];
      const [from, to] = [1.4, 1.7].map((x) => ({ x, y, free: true }));
      const rope = world.createRope({ from, to, segments: 1, mass: 2, damping: 0 });
      for (const point of [0, 1]) rope.applyForce(point, { x: -60, y: 60 * vy });
      world.step();
      const start = squaredSpeeds(world);
      expect(peak(world, 120, () => squaredSpeeds(world))).toBeLessThan(start * 1.01);
      world.dispose();
    }
  });

  test("lifts a point that lies half in it to its radius, with no hop", () => {
    const world = new World({ sleep: false });
    floor(world, 0, { type, oneWay: true });
    const point = particle(world, 0, -0.5, { radius: 2 });
    expect(peak(world, 300, () => -at(point, 0).y)).toBeLessThan(2.01);
    expect(at(point, 0).y).toBeCloseTo(-2, 1);
  });
});

test("a point that is made inside a kinematic body leaves it at no more than the push-out speed", () => {
  const world = new World({ ...NO_GRAVITY, pixelsPerMeter: 1 });
  world.createBody({ type: "kinematic", shape: box(2) });
  const point = particle(world, 0, -0.5);
  expect(Math.sqrt(peak(world, 30, () => squaredSpeeds(world)))).toBeLessThan(3.01);
  expect(at(point, 0).y).toBeLessThan(-1);
});

test("a rope that is tied to a ray's hit on a tilemap still lands on that map", () => {
  const world = new World();
  world.createTilemap({ tileSize: 16, rows: ["#.........", "#.........", "##########"] });
  const hit = world.raycast({ x: 100, y: 8 }, { x: -1, y: 0 }, 200) as Hit;
  const rope = world.createRope({ from: hit, to: { x: 100, y: 8, free: true }, segments: 10 });
  world.step(120);
  expect(at(rope, 0)).toEqual({ x: 16, y: 8 });
  expect(at(rope, 10).y).toBeCloseTo(30, 2);
});

describe("bodies that move", () => {
  test("a thin, fast paddle sweeps a point before it", () => {
    const world = new World(NO_GRAVITY);
    const point = particle(world, 130, 0);
    world.step(60);
    const paddle = world.createBody({ type: "kinematic", vx: 3000, shape: box(2, 100) });
    expect(peak(world, 20, () => paddle.x - at(point, 0).x)).toBeLessThan(-2.9);
  });

  test("a point shares its momentum with what it hits, and wakes it", () => {
    const world = new World(NO_GRAVITY);
    const ball = world.createBody({ x: 100, mass: 3, shape: circle(10), sleeping: true });
    shoot(world, 0, 0, 400, 0);
    world.step(40);
    expect(ball.vx).toBeCloseTo(100, -1);
  });

  test("a heavy crate presses no rope through a thin floor", () => {
    const world = new World();
    lineFloor(world);
    const ends = [-100, 100].map((x) => ({ x, y: -2, free: true }));
    const rope = world.createRope({ from: ends[0], to: ends[1], segments: 20 });
    const crate = world.createBody({ y: -100, mass: 50, shape: box(40) });
    expect(peak(world, 400, () => Math.max(...all(rope).map(({ y }) => y)))).toBeLessThan(-1.9);
    expect([rope.sleeping, crate.sleeping]).toEqual([true, true]);
  });
});

describe("sleep", () => {
  function resting() {
    const world = new World();
    const map = tileFloor(world);
    const rope = world.createRope({ from: { x: 0, y: -9, free: true }, to: { x: 40, y: -9, free: true }, segments: 4 });
    world.step(90);
    return { world, map, rope };
  }

  test("comes to ropes, cloth and balls, which then keep every bit", () => {
    const world = new World();
    floor(world, 60);
    const softs = [
      world.createRope({ from: { x: 100, y: 0 }, to: { x: 200, y: 0 }, length: 120, segments: 12, damping: 2 }),
      world.createCloth({ x: 300, y: 0, columns: 8, rows: 8, spacing: 10, damping: 2 }),
      world.createSoftBody({ ...ring(16, 30), pressure: 1, damping: 2 }),
    ];
    world.step(600);
    const before = softs.map(all);
    world.step(10);
    expect(softs.map(({ sleeping }) => sleeping)).toEqual([true, true, true]);
    expect(softs.map(all)).toEqual(before);
  });

  test("never comes in a world without it", () => {
    const world = new World({ sleep: false, ...NO_GRAVITY });
    const point = particle(world, 0, 0);
    world.step(120);
    expect(point.sleeping).toBe(false);
  });

  const disturbances: Record<string, (scene: ReturnType<typeof resting>) => unknown> = {
    "a tile that goes": ({ map }) => [31, 32, 33, 34, 35].map((column) => map.set(column, 0, ".")),
    "a map that goes": ({ map }) => map.destroy(),
    gravity: ({ world }) => (world.gravity = { x: 0, y: -980 }),
    wind: ({ rope }) => (rope.wind = { x: 2000, y: 0 }),
    "a force": ({ rope }) => rope.applyForce(0, { x: -50_000, y: 0 }),
    "a pin": ({ rope }) => rope.pin(0, { x: -30, y: -30 }),
    "a body": ({ world }) => world.createBody({ type: "kinematic", x: 80, y: -5, vx: -200, shape: box(20) }),
  };
  test.each(Object.keys(disturbances))("ends with %s", (name) => {
    const scene = resting();
    const before = at(scene.rope, 4);
    expect(scene.rope.sleeping).toBe(true);
    disturbances[name](scene);
    scene.world.step(20);
    const after = at(scene.rope, 4);
    expect(Math.hypot(after.x - before.x, after.y - before.y)).toBeGreaterThan(3);
  });

  test("ends for a ball that sleeps on a bridge, when the bridge is cut", () => {
    const world = new World();
    const rope = world.createRope({
      from: { x: 0, y: 0 },
      to: { x: 200, y: 0 },
      length: 210,
      segments: 30,
      damping: 3,
    });
    const ball = world.createBody({ x: 100, y: -20, shape: circle(15), linearDamping: 3, angularDamping: 3 });
    world.step(600);
    expect(ball.sleeping).toBe(true);
    rope.cut({ x: 20, y: -50 }, { x: 20, y: 50 });
    world.step(90);
    expect(ball.y).toBeGreaterThan(150);
  });
});
