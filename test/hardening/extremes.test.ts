/** Worlds that are valid, and far from usual. Each must stay finite and keep stepping. */
import { World } from "thud2d";
import { describe, expect, test } from "vitest";
import {
  box,
  capsule,
  circle,
  expectNear,
  listen,
  NO_GRAVITY,
  polyline,
  SCALES,
  shapesOfSize,
  stage,
  times,
} from "../support/stage.js";

const SHAPES = Object.values(shapesOfSize(1));

function run(world, steps) {
  for (let done = 0; done < steps; done += 10) {
    world.step(10);
    const columns = [
      ...Object.values(world.poses),
      ...Object.values(world.velocities),
      ...world.softBodies().map(({ points }) => points),
    ];
    expect(
      columns.every((column) => column.every(Number.isFinite)),
      `finite at step ${world.stepCount}`,
    ).toBe(true);
  }
}

function addRoom(add, half) {
  for (const side of [-half - 1, half + 1]) {
    add({ type: "static", x: side, shape: box(2, 4 * half) });
    add({ type: "static", y: side, shape: box(4 * half, 2) });
  }
}

describe.each(SCALES)("at %d px/m", (m) => {
  test("mass ratios of a million, in a stack and on a chain", () => {
    const { world, add, addFloor } = stage(m);
    addFloor({ shape: box(4000, 1) });
    const stack = times(12, (i) => add({ y: -0.5 - i, shape: SHAPES[i % 6], mass: i % 2 ? 1000 : 0.001 }));
    const links = times(8, (i) => add({ x: 50 + i, y: -30, shape: box(1, 0.2), mass: i === 7 ? 1e6 : 1 }));
    for (const [i, link] of links.entries())
      world.createJoint(links[i - 1] ?? null, link, { type: "revolute", anchor: { x: (49.5 + i) * m, y: -30 * m } });
    run(world, 600);
    for (const body of stack) expect(body.y / m).toBeLessThan(0.5);
  });

  test("restitution 5 in a closed room", () => {
    const { world, add } = stage(m);
    addRoom(add, 5);
    const balls = times(24, (i) =>
      add({ x: (i % 6) * 1.5 - 4, y: Math.floor(i / 6) * 1.5 - 3, shape: SHAPES[i % 6], restitution: 5 }),
    );
    run(world, 600);
    for (const ball of balls) {
      expect(ball.speed / m).toBeLessThan(400.1);
      expect(Math.max(Math.abs(ball.x), Math.abs(ball.y)) / m).toBeLessThan(5.5);
    }
  });

  test("the largest forces, on the lightest and the heaviest bodies", () => {
    const { world, add } = stage(m);
    addRoom(add, 5);
    const bodies = [1e-12, 1, 1e15].flatMap((mass, row) =>
      SHAPES.map((shape, i) => add({ x: i * 1.5 - 4, y: row * 2, shape, mass })),
    );
    world.createJoint(bodies[0], bodies[17], { type: "spring", stiffness: 1e20 });
    world.createJoint(bodies[1], bodies[7], { type: "revolute", motor: { velocity: 1e9 } });
    world.on("beforeStep", () => {
      for (const [i, body] of bodies.entries()) {
        const push = { x: 1e20 * Math.cos(i + world.stepCount), y: 1e20 };
        body.applyForce(push, { x: 1e9, y: -1e9 });
        if (i % 2) body.applyImpulse(push, { x: -1e9, y: 1e9 });
      }
    });
    run(world, 200);
  });

  test("a body squeezed between kinematic walls", () => {
    const { world, add } = stage(m);
    for (const side of [-1, 1]) add({ type: "kinematic", x: 3 * side, vx: -side, shape: box(2, 60) });
    const bodies = SHAPES.map((shape, i) => add({ y: i * 3 - 9, shape, gravityScale: 0 }));
    world.createPlatformer({ y: -20 * m, shape: capsule(m / 2, m / 2), gravity: 0 });
    run(world, 400);
    for (const body of bodies) expect(body.speed / m).toBeLessThan(400.1);
  });

  test("one collider that touches 5,000 others", () => {
    const { world, add, addFloor } = stage(m);
    addFloor({ shape: box(2000, 1) });
    const plank = add({ y: -0.25, shape: box(1600, 0.5), density: 10 });
    const grains = times(5000, (i) => add({ x: (i - 2499.5) * 0.3, y: -0.6, shape: i % 2 ? circle(0.1) : box(0.2) }));
    const heard = listen(plank);
    run(world, 40);
    expect(heard).toHaveLength(5001);
    expect(grains.filter((grain) => Math.abs(grain.y / m + 0.6) > 0.02).length).toBe(0);
  });

  test.each([
    [1, 0],
    [0, 1],
    [0.6, 0.8],
  ])("5,000 bodies on one line, along (%d, %d)", (x, y) => {
    const { world, add } = stage(m, NO_GRAVITY);
    for (let i = 0; i < 5000; i++) add({ x: i * x * 0.99, y: i * y * 0.99, shape: circle(0.5) });
    world.step();
    expect(world.stats.contacts).toBe(4999);
    run(world, 20);
  });

  test("clusters 10 km apart each settle as one does alone", () => {
    const { world, add, addFloor } = stage(m);
    const tops = [0, 1, -1].flatMap((i) =>
      [0, 1].map((j) => {
        const [x, y] = [i * 1e4, j * 1e4];
        addFloor({ x, y: y + 0.5 });
        return { x, y, body: times(5, (level) => add({ x, y: y - 0.6 - level * 1.1, shape: box(1) })).at(-1) };
      }),
    );
    run(world, 300);
    for (const { x, y, body } of tops) {
      expectNear(body.x / m, x, 0.02, "x");
      expectNear(body.y / m, y - 4.5, 0.03, "y");
    }
    expect(world.stats.awakeBodies).toBe(0);
  });
});

test("things that fall for ever stop at the edge of what can be written", () => {
  const world = new World({ gravity: { x: 1e9, y: 1e9 }, maxSpeed: 1e9 });
  const bodies = SHAPES.map((shape, x) =>
    world.createBody({ x: 2 * x, shape, angularVelocity: 3, bullet: x > 3, sensor: x === 1 }),
  );
  world.createJoint(bodies[0], bodies[2], { type: "rope" });
  const runner = world.createPlatformer({ x: -50, shape: box(9), gravity: 1e9, maxFallSpeed: 1e9 });
  world.createCloth({ x: -200, y: 0, columns: 4, rows: 4, spacing: 9, pin: "none" });
  world.createTilemap({ x: 500, y: -500, tileSize: 16, rows: ["##"] });
  run(world, 1000);
  for (const body of [...bodies, runner.body]) expect(Math.abs(body.y)).toBeLessThanOrEqual(1e9);
  expect(World.load(world.save()).stats.bodies).toBe(world.stats.bodies);
});

test("the smallest and the largest shapes, together", () => {
  const world = new World();
  world.createBody({ type: "static", y: 6e8, shape: box(1e9) });
  world.createBody({ type: "static", shape: polyline(-1e9, 9, 0, 9, 1e9, 9) });
  for (const size of [1e-9, 1e-4, 1, 1e4, 1e9]) {
    for (const shape of [circle(size), box(size), box(size, 1), capsule(size, size)])
      world.createBody({ shape, angle: size });
  }
  run(world, 200);
});

test.each([
  { stepRate: 1, substeps: 1 },
  { stepRate: 10_000, substeps: 256 },
  { pixelsPerMeter: 1e-3 },
  { pixelsPerMeter: 1e6 },
  { maxSpeed: 1e-9 },
])("a world of %j", (options) => {
  const world = new World(options);
  world.createTilemap({ x: -32, y: 4, tileSize: 16, rows: ["#/-#"] });
  const bodies = SHAPES.map((shape, y) => world.createBody({ y: -y, shape }));
  world.createJoint(bodies[0], bodies[1], { type: "wheel", axis: { x: 0, y: 1 }, spring: { hertz: 5 } });
  world.createRope({ from: bodies[5], to: { x: 9, y: -9 }, segments: 5 });
  world.createPlatformer({ x: 9, y: -9, shape: box(4) }).moveX = 1;
  run(world, 50);
});

test("a contact that a huge force drags along goes no further than its body can", () => {
  const { world, add, addFloor } = stage(1);
  addFloor();
  const crate = add({ y: -0.5, shape: box(1) });
  world.step(10);
  const heard = listen(world, ["collisionStay"]);
  crate.applyForce({ x: 1e20, y: 0 });
  world.step();
  expectNear(heard[0].point.x, crate.x, 1, "the point");
});
