import { World } from "thud2d";
import { describe, expect, test } from "vitest";
import {
  box,
  capsule,
  circle,
  expectNear,
  polygon,
  refusal,
  SCALES,
  scaled,
  shapesOfSize,
  stage,
} from "../support/stage.js";

/** Each property's default, and another value. */
const BODY = {
  type: ["dynamic", "kinematic"],
  x: [0, 12.5],
  y: [0, -3],
  angle: [0, 1.25],
  vx: [0, 4],
  vy: [0, -8],
  angularVelocity: [0, 0.5],
  mass: [1, 2.5],
  gravityScale: [1, -2],
  linearDamping: [0, 0.25],
  angularDamping: [0, 3],
  fixedRotation: [false, true],
  lockX: [false, true],
  lockY: [false, true],
  maxSpeed: [20_000, 30],
  snapAngle: [0, 0.5],
  bullet: [false, true],
  canSleep: [true, false],
  sleeping: [false, true],
  enabled: [true, false],
  scaleX: [1, -1],
  scaleY: [1, -1],
  tags: [[], ["a", "b"]],
  data: [undefined, { any: "thing" }],
};

const COLLIDER = {
  friction: [0.5, 0.1],
  restitution: [0, 1.2],
  surfaceSpeed: [0, -30],
  sensor: [false, true],
  layer: ["default", 7],
  mask: [
    ["default", ...Array.from({ length: 31 }, (_, i) => i + 1)],
    [3, 31],
  ],
  oneWay: [null, { direction: { x: 1, y: 0 }, margin: 2, tolerance: 0.5 }],
  density: [1, 0.3],
  contactSkin: [0, 1.5],
  enabled: [true, false],
  data: [undefined, 42],
};

describe.each([
  ["body", BODY, (world, options) => world.createBody({ shape: box(50), ...options })],
  ["collider", COLLIDER, (world, options) => world.createBody({}).addCollider({ shape: box(50), ...options })],
])("a %s", (_, table, create) => {
  const read = (handle) => Object.fromEntries(Object.keys(table).map((key) => [key, handle[key]]));
  const defaults = Object.fromEntries(Object.entries(table).map(([key, [value]]) => [key, value]));

  test.each(Object.entries(table))("takes %s at creation or later, and keeps it once destroyed", (key, [, value]) => {
    const world = new World();
    const [given, written] = [create(world, { [key]: value }), create(new World(), {})];
    expect(read(written)).toEqual(defaults);
    written[key] = value;
    const expected = { ...defaults, [key]: value };
    expect(read(given)).toEqual(expected);
    expect(read(written)).toEqual(expected);

    written.destroy();
    written.destroy();
    world.dispose();
    expect([given.alive, written.alive]).toEqual([false, false]);
    expect(read(given)).toEqual(expected);
    expect(read(written)).toEqual(expected);
  });
});

test("an index is reused, an id never is, and an old handle cannot reach the new body", () => {
  const world = new World();
  const old = world.createBody({ x: 1, shape: box(1) });
  old.destroy();
  const fresh = world.createBody({ x: 2, shape: box(1) });
  expect(fresh.index).toBe(old.index);
  expect(fresh.id).not.toBe(old.id);
  expect(() => (old.x = 9)).toThrow(refusal("destroyed"));
  old.destroy();
  old.colliders[0].destroy();
  expect([fresh.alive, fresh.colliders[0].alive, fresh.x, world.body(old.id)]).toEqual([true, true, 2, undefined]);
  expect(world.body(fresh.id)).toBe(fresh);
  expect(world.bodies().map((body) => body.id)).toEqual([fresh.id]);
});

test("a body's surface is the default of its colliders, and setSurface writes to them all", () => {
  const body = new World().createBody({
    friction: 0.9,
    density: 2,
    colliders: [{ shape: box(1) }, { shape: circle(1), friction: 0.1 }],
  });
  body.addCollider({ shape: box(2) });
  expect(body.colliders.map(({ friction, density }) => [friction, density])).toEqual([
    [0.9, 2],
    [0.1, 2],
    [0.9, 2],
  ]);
  body.setSurface({ restitution: 0.4 });
  expect(body.colliders.map(({ friction, restitution }) => [friction, restitution])).toEqual([
    [0.9, 0.4],
    [0.1, 0.4],
    [0.9, 0.4],
  ]);
});

test("the options are copied, so a later change to them does nothing", () => {
  const options = { tags: ["a"], colliders: [{ shape: polygon(0, 0, 9, 0, 0, 9), offset: { x: 1, y: 2 } }] };
  const { tags, colliders } = new World().createBody(options);
  options.tags.push("b");
  options.colliders[0].offset.x = options.colliders[0].shape.vertices[0].x = 5;
  expect([tags, colliders[0].offset.x, colliders[0].shape.vertices[0].x]).toEqual([["a"], 1, 0]);
});

test("toWorld turns +x toward +y, and toLocal undoes it", () => {
  const body = new World().createBody({ x: 10, y: 20, angle: Math.PI / 2 });
  const point = body.toWorld({ x: 3, y: 1 });
  expect(point).toEqual({ x: expect.closeTo(9, 4), y: expect.closeTo(23, 4) });
  expect(body.toLocal(point)).toEqual({ x: expect.closeTo(3, 4), y: expect.closeTo(1, 4) });
});

test.each([
  [{ shape: box(4, 2), angle: Math.PI / 2 }, [-1, -2, 1, 2]],
  [{ shape: { ...box(4, 2), borderRadius: 1 } }, [-2, -1, 2, 1]],
  [{ shape: capsule(3, 1), x: 10 }, [9, -4, 11, 4]],
  [{ shape: capsule(3, 1, "x"), scaleX: 2, scaleY: 2 }, [-8, -2, 8, 2]],
  [{ shape: circle(1), scaleX: 3, scaleY: -3 }, [-3, -3, 3, 3]],
  [{ shape: box(2), scaleX: 3, scaleY: 0.5 }, [-3, -0.5, 3, 0.5]],
  [{ shape: polygon(0, 0, 4, 0, 0, 2), scaleX: -1 }, [-4, 0, 0, 2]],
  [{ shape: box(2), colliders: [{ shape: circle(1), offset: { x: 5, y: 1 } }], scaleX: -1 }, [-6, -1, 1, 2]],
])("the bounds of %j are %j", (options, expected) => {
  const body = new World().createBody(options);
  const read = ({ minX, minY, maxX, maxY }) => [minX, minY, maxX, maxY];
  expect(read(body.bounds)).toEqual(expected.map((side) => expect.closeTo(side, 4)));
  body.destroy();
  expect(read(body.bounds)).toEqual(expected.map((side) => expect.closeTo(side, 4)));
});

describe.each(SCALES)("live edits at %d px/m", (m) => {
  test("a change of type clears the velocity, and takes effect in the next step", () => {
    const { world, add, addFloor } = stage(m);
    addFloor();
    const body = add({ y: -3, vx: 1, angularVelocity: 1, shape: box(1) });
    for (const type of ["static", "kinematic"]) {
      body.type = type;
      world.step(10);
      expect([body.y, body.vx, body.angularVelocity]).toEqual([-3 * m, 0, 0]);
    }
    body.type = "dynamic";
    world.step(120);
    expectNear(body.y / m, -0.5, 0.005);
    expectNear(body.mass, 1, 1e-5);
  });

  test("a disabled body keeps its state and takes no part", () => {
    const { world, add } = stage(m);
    const pooled = add({ vx: 2, shape: box(4), enabled: false });
    const falling = add({ y: -3, shape: box(1) });
    world.step(120);
    expect([pooled.x, pooled.y, pooled.vx, falling.x]).toEqual([0, 0, 2 * m, 0]);
    expectNear(falling.vy / m, 20, 0.01);
    pooled.enabled = true;
    world.step(30);
    expectNear(pooled.x / m, 1, 1e-3);
  });

  test.each(Object.keys(shapesOfSize(1)))("a resting %s follows changes of shape, offset and scale", (name) => {
    const { world, add, addFloor } = stage(m);
    addFloor();
    const body = add({ y: -0.5, shape: box(1), fixedRotation: true });
    const expectHeight = (height) => {
      world.step(120);
      expectNear(-body.y / m, height, 0.005, "height");
    };
    expectHeight(0.5);
    body.colliders[0].setShape(scaled(shapesOfSize(0.6)[name], m), { offset: { x: 0, y: 0.1 * m } });
    expectHeight(0.4);
    body.scaleX = body.scaleY = 1.5;
    expectHeight(0.6);
    body.scaleY = -1.5;
    expectHeight(0.3);
    body.scaleY = 0;
    world.step(3);
    body.scaleY = 1.5;
    expectHeight(0.6);
    const leg = body.addCollider(scaled({ shape: box(0.2), offset: { x: 0, y: 0.4 } }, m));
    expectHeight(0.75);
    leg.destroy();
    expectHeight(0.6);
  });

  test("a mirrored ramp sends a ball the other way", () => {
    const ends = [1, -1].map((scaleX) => {
      const { world, add } = stage(m);
      add({ type: "static", shape: polygon(-2, 0, 2, 2, -2, 2) }).scaleX = scaleX;
      const ball = add({ shape: circle(0.3) });
      world.step(60);
      return ball.x / m;
    });
    expect(ends[0]).toBeGreaterThan(0.5);
    expectNear(ends[1], -ends[0], 1e-3);
  });
});
