import { describe, expect, test } from "vitest";
import {
  box,
  capsule,
  circle,
  expectNear,
  NO_GRAVITY,
  polyline,
  SCALES,
  scaled,
  shapesOfSize,
  stage,
  trace,
} from "../support/stage.js";

const SHAPES = shapesOfSize(0.5);

/** The height of each of a dropped body's first apexes, by energy, so that it does not matter where the steps fall. */
function apexes(m, options, height, count) {
  const { world, add, addFloor } = stage(m);
  addFloor();
  const body = add({ y: -height - 0.25, ...options });
  const found = [];
  for (let i = 0; i < 20_000 && found.length < count; i++) {
    const wasRising = body.vy < -0.01 * m;
    world.step();
    if (wasRising && body.vy >= -0.01 * m) found.push(-body.y / m - 0.25 + (body.vy / m) ** 2 / 20);
  }
  expect(found).toHaveLength(count);
  return { world, body, found };
}

describe.each(SCALES)("at %d px/m", (m) => {
  describe.each(Object.keys(SHAPES))("a %s", (name) => {
    const shape = SHAPES[name];

    test.each([0.1, 0.5, 7, 90])("of restitution 1 leaves a wall at the %d m/s that it came with", (speed) => {
      const { world, add } = stage(m, NO_GRAVITY);
      add({ type: "static", y: 1, shape: box(10, 1) });
      const body = add({ vy: speed, restitution: 1, shape });
      world.step(200);
      expectNear(body.vy / m, -speed, speed * 0.01, "vy");
    });

    test.each([2, 0.6, 9])("of restitution 1 comes back to %d m on each of 20 bounces", (height) => {
      // Its pieces are not symmetric, so it would sooner or later trade height for spin.
      const fixedRotation = name === "concave";
      for (const apex of apexes(m, { shape, fixedRotation, restitution: 1 }, height, 20).found)
        expectNear(apex, height, height * 0.02);
    });

    test.each([
      [0.5, 2],
      [0.8, 3],
      [0.3, 5],
    ])("of restitution %d, dropped %d m, rises by its square and then sleeps", (restitution, height) => {
      const { world, body, found } = apexes(m, { shape, restitution }, height, 1);
      expectNear(found[0] / (height * restitution ** 2), 1, 0.05);
      world.step(900);
      expect(body.sleeping).toBe(true);
    });
  });

  test.each([
    [1, 0, 1, 1],
    [0, 0.5, 1, 3],
    [0, 0, 5, 2],
    [1.5, 0.2, 1, 1],
  ])(
    "restitutions %d and %d use the larger, and masses %d and %d keep their momentum",
    (first, second, massA, massB) => {
      const { world, add } = stage(m, NO_GRAVITY);
      const a = add({ vx: 3, shape: circle(0.5), restitution: first, mass: massA });
      const b = add({ x: 2, shape: circle(0.5), restitution: second, mass: massB });
      world.step(60);
      expectNear((b.vx - a.vx) / m, 3 * Math.max(first, second), 0.03);
      expectNear((a.vx * massA + b.vx * massB) / m, 3 * massA, 1e-3);
    },
  );

  test.each([
    [0.5, 0.5],
    [0.2, 0.8],
    [0.9, 0.1],
  ])("frictions %d and %d stop a sliding box as their geometric mean does", (first, second) => {
    const { world, add, addFloor } = stage(m);
    addFloor({ friction: first });
    const body = add({ y: -0.25, vx: 6, shape: box(1, 0.5), friction: second });
    world.step(240);
    expectNear(body.x / m / (36 / (20 * Math.sqrt(first * second))), 1, 0.02);
  });

  test.each([0.2, 0.42, 0.52, 0.9])("a box on a slope of %d rad slides only past its angle of friction", (angle) => {
    const { world, add, addFloor } = stage(m, { gravity: { x: 10 * Math.sin(angle), y: 10 * Math.cos(angle) } });
    addFloor();
    const body = add({ y: -0.25, shape: box(2, 0.5) });
    world.step(120);
    expectNear(body.vx / m, 20 * Math.max(0, Math.sin(angle) - 0.5 * Math.cos(angle)), 0.05);
  });

  test("a sliding disc ends up rolling at two thirds of its speed", () => {
    const { world, add, addFloor } = stage(m);
    addFloor();
    const disc = add({ y: -0.4, vx: 6, shape: circle(0.4) });
    world.step(120);
    expectNear(disc.vx / m, 4, 0.04);
    expectNear(disc.angularVelocity, 10, 0.1);
  });

  describe.each([
    ["box", {}],
    ["polyline", { y: 0, shape: polyline(-50, 0, 0.5, 0, 50, 0) }],
    ["reversed polyline", { y: 0, shape: polyline(50, 0, 0.5, 0, -50, 0) }],
    ["kinematic capsule", { type: "kinematic", shape: capsule(50, 0.5, "x") }],
  ])("a conveyor (%s)", (_, belt) => {
    test.each(["box", "hexagon", "circle"])("carries a %s, and turns it round when it is reversed", (name) => {
      const { world, add, addFloor } = stage(m);
      const floor = addFloor({ ...belt, surfaceSpeed: 2 });
      const load = add({ y: -0.25, shape: SHAPES[name], fixedRotation: true });
      world.step(90);
      expectNear(load.vx / m, 2, 0.02);
      floor.colliders[0].surfaceSpeed = 0;
      world.step(120);
      expect(load.sleeping).toBe(true);
      floor.setSurface({ surfaceSpeed: -1 * m });
      world.step(90);
      expectNear(load.vx / m, -1, 0.02);
      expect(floor.x).toBe(0);
    });
  });

  test.each(Object.keys(SHAPES))("a %s rests as far from the floor as both skins make", (name) => {
    const { world, add } = stage(m);
    add({ type: "static", y: 0.5, colliders: [{ shape: box(20, 1), contactSkin: 0.1 }] });
    const body = add({ y: -3, colliders: [{ shape: SHAPES[name], contactSkin: 0.05 }] });
    expect(Math.max(...trace(world, 180, () => body.y / m))).toBeLessThan(-0.3);
    expectNear(body.y / m, -0.4, 0.005);
    expectNear(body.bounds.maxY / m, -0.15, 0.005, "its bounds");
    body.colliders[0].contactSkin = 0;
    world.step(60);
    expectNear(body.y / m, -0.35, 0.005);
  });

  test("a change of friction or restitution acts on a contact that is already there", () => {
    const { world, add, addFloor } = stage(m, { gravity: { x: 2, y: 10 } });
    const floor = addFloor();
    const body = add({ y: -0.25, shape: box(1, 0.5) });
    world.step(90);
    expect(body.sleeping).toBe(true);
    floor.colliders[0].friction = 0;
    world.step(60);
    expectNear(body.vx / m, 2, 0.02);
    body.colliders[0].restitution = 1;
    body.applyImpulse(scaled({ x: 0, y: 4 * body.mass }, m));
    world.step(2);
    expect(body.vy / m).toBeLessThan(-3.5);
  });
});
