import { World } from "thud2d";
import { describe, expect, test } from "vitest";
import { box, circle, expectNear, NO_GRAVITY, refusal, SCALES, scaled, stage, times, trace } from "../support/stage.js";

test.each([1, 16, 50, 100])("the default gravity and top speed scale to %d px/m", (pixelsPerMeter) => {
  const world = new World({ pixelsPerMeter });
  const fast = world.createBody({ vx: 1e9, gravityScale: 0 });
  world.step();
  expectNear(world.gravity.y / pixelsPerMeter, 19.6, 1e-9);
  expectNear(fast.vx / pixelsPerMeter, 400, 1e-3);
});

describe.each(SCALES)("at %d px/m", (m) => {
  test.each([
    [60, 4, 1],
    [30, 8, -0.5],
    [144, 1, 2],
  ])("at %d Hz, %d substeps and gravity scale %d, a fall follows g·t²/2", (stepRate, substeps, gravityScale) => {
    const { world, add } = stage(m, { stepRate, substeps });
    const body = add({ vx: 3, gravityScale, shape: circle(1) });
    world.step(2 * stepRate);
    expectNear(body.vy / m / gravityScale, 20, 1e-2);
    expectNear(body.y / m / gravityScale, 20, 0.1);
    expectNear(body.x / m, 6, 1e-3);
  });

  test("damping is an exponential decay", () => {
    const { world, add } = stage(m, NO_GRAVITY);
    const body = add({ vx: 10, angularVelocity: 10, linearDamping: 2, angularDamping: 0.5, shape: box(1) });
    world.step(60);
    expectNear(body.vx / m, 10 * Math.exp(-2), 0.02);
    expectNear(body.angularVelocity, 10 * Math.exp(-0.5), 0.02);
  });

  test("forces add up and last for one step, and impulses act at once", () => {
    const { world, add } = stage(m, NO_GRAVITY);
    const body = add({ shape: box(1), mass: 6 });
    body.applyForce({ x: 120 * m, y: 0 });
    body.applyForce({ x: 240 * m, y: 0 }, { x: 0, y: -0.5 * m });
    body.applyTorque(60 * m * m);
    expect(body.vx).toBe(0);
    world.step(5);
    expectNear(body.vx / m, 1, 1e-4);
    expectNear(body.angularVelocity, 3, 1e-4);
    body.applyImpulse({ x: 0, y: 12 * m });
    body.applyAngularImpulse(-3 * m * m);
    expectNear(body.vy / m, 2, 1e-4);
    expectNear(body.angularVelocity, 0, 1e-4);
    expectNear(body.speed / m, Math.sqrt(5), 1e-4);
  });

  test.each([
    ["lockX", "x", "vx"],
    ["lockY", "y", "vy"],
    ["fixedRotation", "angle", "angularVelocity"],
  ])("%s ignores forces and contacts, and not a written velocity", (lock, place, velocity) => {
    const { world, add } = stage(m, { gravity: { x: 1, y: 1 } });
    const body = add({ shape: box(1), [lock]: true });
    add({ x: -2, y: -1.7, vx: 9, vy: 9, angle: 0.5, shape: box(1) });
    body.applyImpulse({ x: 0.1, y: 0.1 }, { x: 1, y: 0 });
    world.step(30);
    expect(body[place]).toBe(0);
    expect(body.speed).toBeGreaterThan(0.1 * m);
    body[velocity] = 2;
    world.step(30);
    expectNear(body[place], 1, 1e-3);
    body[lock] = false;
    body.applyImpulse({ x: m, y: m }, { x: body.x + m, y: body.y });
    expect(body[velocity]).toBeGreaterThan(2.5);
  });

  test("maxSpeed caps a fall and a throw, and keeps the direction", () => {
    const { world, add } = stage(m, { maxSpeed: 8 });
    const [falling, thrown, free] = [
      add({ maxSpeed: 3 }),
      add({ maxSpeed: 5, vx: 30, vy: 40, gravityScale: 0 }),
      add({}),
    ];
    world.step(120);
    const before = falling.y;
    world.step(60);
    expectNear((falling.y - before) / m, 3, 1e-3);
    expectNear(falling.vy / m, 3, 1e-4);
    expectNear(thrown.x / m, 9, 1e-2);
    expectNear(thrown.y / m, 12, 1e-2);
    expectNear(free.vy / m, 8, 1e-4);
  });

  test.each([
    [Math.PI / 2, 0.7, 0],
    [Math.PI / 2, -2.5, Math.PI],
    [Math.PI / 4, 0.7, Math.PI / 4],
    [0, 0.7, 0.7],
  ])("a snapAngle of %d turns a heading of %d to %d", (snapAngle, heading, snapped) => {
    const { world, add } = stage(m, NO_GRAVITY);
    const body = add({ snapAngle, vx: 5 * Math.cos(heading), vy: 5 * Math.sin(heading) });
    world.step(60);
    expectNear(body.x / m, 5 * Math.cos(snapped), 1e-3);
    expectNear(body.y / m, 5 * Math.sin(snapped), 1e-3);
  });

  test("spin is capped at an eighth of a turn a step, except for a centred circle, and whole turns are counted", () => {
    const { world, add } = stage(m, NO_GRAVITY);
    const [square, wheel] = [box(1), circle(1)].map((shape, i) => add({ x: 5 * i, shape, angularVelocity: 300 }));
    world.step(60);
    expectNear(square.angle, 15 * Math.PI, 1e-2);
    expectNear(wheel.angle, 300, 1e-2);
  });

  test("a kinematic body keeps its velocity, whatever it pushes or passes through", () => {
    const { world, add } = stage(m);
    const pusher = add({ type: "kinematic", vx: 2, shape: box(1) });
    add({ type: "static", x: 1, y: 0.7, shape: box(0.5, 0.6) });
    const crate = add({ x: 3, shape: box(1), gravityScale: 0, mass: 1000 });
    pusher.applyImpulse({ x: 0, y: 1000 });
    world.step(180);
    expectNear(pusher.x / m, 6, 1e-3);
    expect(pusher.y).toBe(0);
    expectNear(crate.x / m, 7, 0.03);
  });

  test("moveTo arrives exactly in the next step, and stops", () => {
    const { world, add } = stage(m);
    const body = add({ type: "kinematic", shape: box(1) });
    body.moveTo({ x: 3 * m, y: -700 * m }, 2);
    expect(body.x).toBe(0);
    for (const pose of trace(world, 3, () => [body.x, body.y, body.angle, body.speed]))
      expect(pose).toEqual([3 * m, -700 * m, 2, 0]);
    expect(() => add({}).moveTo({ x: 0, y: 0 })).toThrow(refusal("unsupported"));
  });

  test("moveTo carries its riders, even those that were asleep", () => {
    const { world, add } = stage(m);
    const lift = add({ type: "kinematic", y: 0.5, shape: box(4, 1) });
    const rider = add({ y: -0.5, shape: box(1), friction: 1 });
    world.step(90);
    expect(rider.sleeping).toBe(true);
    for (let i = 1; i <= 300; i++) {
      const swing = 1 - Math.cos(i / 40);
      lift.moveTo(scaled({ x: swing, y: 0.5 - swing }, m));
      world.step();
      expectNear((rider.x - lift.x) / m, 0, 0.02, "slip");
      expectNear((lift.y - rider.y) / m, 1, 0.01, "height");
    }
  });
});

test("calls in bulk do what the single calls do", () => {
  const [single, bulk] = [new World(), new World()];
  const numbers = Float32Array.from(times(202, (i) => ((i * 37) % 101) * 9));
  const options = { shape: box(20), friction: 0.2, tags: ["crate"] };
  const pairAt = (i) => ({ x: numbers[2 * i], y: numbers[2 * i + 1] });
  const singles = times(101, (i) => single.createBody({ ...options, ...pairAt(i) }));
  for (const [i, body] of singles.entries()) {
    [body.vx, body.vy] = [pairAt(i).x, pairAt(i).y];
    body.applyForce(pairAt(i));
  }
  const bodies = bulk.createBodies(options, numbers);
  bulk.setVelocities(bodies, numbers);
  bulk.applyForces(bodies, [...numbers]);
  single.step(20);
  bulk.step(20);
  expect(bulk.hash()).toBe(single.hash());
  expect(bodies[100].tags).toEqual(["crate"]);
});
