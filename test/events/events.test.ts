import { World } from "thud2d";
import { describe, expect, test, vi } from "vitest";
import {
  box,
  circle,
  expectNear,
  listen,
  NO_GRAVITY,
  namesOf,
  PAIR_EVENTS,
  polyline,
  refusal,
  SCALES,
  shapesOfSize,
  stage,
  times,
} from "../support/stage.js";

const TYPES = ["dynamic", "kinematic", "static"];

describe.each(SCALES)("at %d px/m", (m) => {
  /** A box at rest on a floor, inside a trigger. */
  function resting(steps = 10) {
    const { world, add, addFloor } = stage(m);
    const floor = addFloor({ layer: 1 });
    const zone = add({ type: "static", y: -1, shape: box(4), sensor: true });
    const body = add({ y: -0.5, shape: box(1), mass: 3 });
    const heard = listen(world);
    world.step(steps);
    expect(namesOf(heard.splice(0))).toEqual(["collisionEnter", "triggerEnter"]);
    return { world, add, floor, zone, body, heard };
  }

  describe.each([
    ["awake", 10],
    ["asleep", 90],
  ])("a body that is %s, on a floor and in a trigger,", (_, steps) => {
    test("is destroyed, and its index reused: one exit of each kind names the old body", () => {
      const { world, add, body, heard } = resting(steps);
      body.destroy();
      const heir = add({ x: 50, y: -50, shape: box(1) });
      world.step(3);
      expect(heir.index).toBe(body.index);
      expect(namesOf(heard)).toEqual(["collisionExit", "triggerExit"]);
      for (const { other, otherCollider } of heard)
        expect([other.id, otherCollider.id]).toEqual([body.id, body.colliders[0].id]);
    });

    test.each([
      ["disabled", ({ body }) => (body.enabled = false), ["collisionExit", "triggerExit"]],
      ["teleported", ({ body }) => (body.y = -50 * m), ["collisionExit", "triggerExit"]],
      ["made static", ({ body }) => (body.type = "static"), ["collisionExit", "triggerExit"]],
      ["made kinematic", ({ body }) => (body.type = "kinematic"), ["collisionExit"]],
      ["made a sensor", ({ body }) => body.setSurface({ sensor: true }), ["collisionExit", "triggerEnter"]],
      ["masked", ({ body }) => body.setSurface({ mask: [1] }), ["triggerExit"]],
      ["left with no collider", ({ body }) => body.colliders[0].destroy(), ["collisionExit", "triggerExit"]],
      ["left with no floor", ({ floor }) => floor.destroy(), ["collisionExit"]],
      ["left with no trigger", ({ zone }) => zone.destroy(), ["triggerExit"]],
      ["left by the trigger", ({ zone }) => (zone.x = 50 * m), ["triggerExit"]],
      ["given a new friction", ({ body }) => body.setSurface({ friction: 1 }), []],
      ["given another shape of its size", ({ body }) => body.colliders[0].setShape(shapesOfSize(m).concave), []],
      [
        "switched off and on",
        ({ body }) => Object.assign(Object.assign(body, { enabled: false }), { enabled: true }),
        [],
      ],
    ])("is %s", (_, edit, expected) => {
      const scene = resting(steps);
      const own = listen(scene.body);
      edit(scene);
      scene.world.step(3);
      expect(namesOf(scene.heard)).toEqual(expected);
      expect(namesOf(own)).toEqual(expected);
    });
  });

  test("falling asleep ends nothing, and a trigger goes on staying", () => {
    const { world, body, heard } = resting(90);
    expect(body.sleeping).toBe(true);
    const stays = listen(world, ["triggerStay"]);
    world.step(5);
    expect([heard.length, stays.length]).toEqual([0, 5]);
  });

  test("a collision has its normal, points, depth and impulse, from each listener's side", () => {
    const { world, floor, body } = resting(20);
    const lists = [body.colliders[0], floor, world].map((target) => listen(target, ["collisionStay"]));
    world.step();
    const [own, theirs, worlds] = lists.flat();
    expect([own.self.id, theirs.self.id, worlds.self.id]).toEqual([body.id, floor.id, floor.id]);
    expectNear(own.normal.y, 1, 1e-4);
    expectNear(theirs.normal.y, -1, 1e-4);
    expectNear(own.impulse / m, (3 * 10) / 60, 0.005);
    expectNear(own.depth / m, 0, 0.002);
    expect(own.points.map(({ x }) => x / m).sort()).toEqual([expect.closeTo(-0.5, 2), expect.closeTo(0.5, 2)]);
    expect(own.points).toContainEqual(own.point);
    expectNear(own.point.y / m, 0, 0.002);
  });

  test.each([0.4, 3, 25, 200].flatMap((speed) => [0, 1].map((bounce) => [speed, bounce])))(
    "a hit at %d m/s with restitution %d enters once, with the whole change of momentum",
    (vx, restitution) => {
      for (let phase = 0; phase < 8; phase++) {
        const { world, add } = stage(m, NO_GRAVITY);
        add({ type: "static", x: 1, shape: box(1) });
        const ball = add({ x: (-vx * (3 + phase / 8)) / 60, vx, restitution, mass: 2, shape: circle(0.5) });
        const [heard, pushes] = [listen(ball), listen(ball, ["collisionEnter", "collisionStay"])];
        world.step(30);
        expect(namesOf(heard).slice(0, 1 + restitution)).toEqual(
          ["collisionEnter", "collisionExit"].slice(0, 1 + restitution),
        );
        expect(heard.length).toBeLessThan(3);
        // A slow approach can be stopped over two steps.
        const impulse = pushes[0].impulse + (vx < 1 && pushes[1] ? pushes[1].impulse : 0);
        expectNear(impulse / m / (2 * vx), 1 + restitution, 0.05, "the share of the momentum");
      }
    },
  );

  test.each(TYPES.flatMap((a) => TYPES.map((b) => [a, b])))(
    "a %s sensor senses a %s body or sensor, unless both are static",
    (a, b) => {
      for (const sensor of [false, true]) {
        const { world, add } = stage(m, NO_GRAVITY);
        const visitor = add({ type: b, shape: box(1), sensor });
        const zone = add({ type: a, shape: circle(1), sensor: true });
        const heard = listen(world);
        world.step(60);
        const expected = a === "static" && b === "static" ? [] : [["triggerEnter", (sensor ? visitor : zone).id]];
        expect(heard.map(({ name, self }) => [name, self.id])).toEqual(expected);
      }
    },
  );

  test("a sleeping body is sensed by a sensor that is made around it, and a body that is made asleep by one that was there", () => {
    const { world, add, body } = resting(90);
    const heard = listen(add({ type: "static", y: -1.2, shape: box(20, 1), sensor: true }), ["triggerEnter"]);
    world.step(60);
    const sleeper = add({ x: 8, y: -1.2, shape: box(1), sleeping: true });
    world.step();
    expect(heard.map(({ other }) => other.id)).toEqual([body.id, sleeper.id]);
  });

  test("two bodies enter one pickup in one step: it is collected once, and enters and exits balance", () => {
    const { world, add } = stage(m, NO_GRAVITY);
    const coin = add({ type: "static", shape: circle(0.5), sensor: true });
    for (const side of [-1, 1]) add({ x: 2 * side, vx: -3 * side, shape: circle(0.2) });
    const collect = vi.fn(() => coin.destroy());
    coin.on("triggerEnter", collect);
    const heard = listen(world, ["triggerEnter", "triggerStay", "triggerExit"]);
    world.step(30);
    expect(collect).toHaveBeenCalledOnce();
    expect(namesOf(heard)).toEqual(["triggerEnter", "triggerExit"]);
    expect(heard[1].other).toBe(heard[0].other);
  });

  test.each(Object.keys(shapesOfSize(1)))("a %s that slides along a polyline enters once", (name) => {
    const { world, add } = stage(m);
    add({ type: "static", shape: polyline(...times(40, (i) => [i / 2, 0]).flat()) });
    const heard = listen(add({ x: 1, y: -0.5, vx: 5, friction: 0, shape: shapesOfSize(1)[name], fixedRotation: true }));
    world.step(180);
    expect(namesOf(heard)).toEqual(["collisionEnter"]);
  });
});

function overlapping() {
  const world = new World(NO_GRAVITY);
  const zone = world.createBody({ type: "static", shape: box(100), sensor: true });
  return { world, zone, body: world.createBody({ shape: box(10) }) };
}

test("a step runs beforeStep, then each side's collider and body, then the world, then afterStep", () => {
  const { world, zone, body } = overlapping();
  const order = [];
  world.on("afterStep", ({ dt }) => order.push(`after ${1 / dt}`));
  const targets = { world, body, bodyCollider: body.colliders[0], zone, zoneCollider: zone.colliders[0] };
  for (const [name, target] of Object.entries(targets)) target.on("triggerEnter", () => order.push(name));
  world.on("triggerEnter", () => order.push("world again"));
  world.on("beforeStep", () => order.push("before"));
  world.step();
  expect(order).toEqual(["before", "zoneCollider", "zone", "bodyCollider", "body", "world", "world again", "after 60"]);
});

test("a listener can be removed, twice, and by another in the same step", () => {
  const { world, body } = overlapping();
  const listener = vi.fn();
  body.on("triggerStay", () => world.stepCount === 3 && off());
  const off = body.on("triggerStay", listener);
  body.on("triggerStay", listener);
  world.step(4);
  off();
  expect(listener).toHaveBeenCalledTimes(2 + 1 + 1);
});

test("a listener's exception reaches the caller once the others have run, and the world goes on", () => {
  const { world, body } = overlapping();
  body.on("triggerEnter", () => {
    throw new RangeError("mine");
  });
  const heard = listen(world, [...PAIR_EVENTS, "afterStep"]);
  expect(() => world.step()).toThrow(RangeError);
  world.step();
  expect(namesOf(heard)).toEqual(["triggerEnter", "afterStep", "triggerStay", "afterStep"]);
});

test("a listener may edit the world and step another, but may not step, restore or dispose its own", () => {
  const { world } = overlapping();
  const other = overlapping().world;
  const snapshot = world.snapshot();
  world.on("triggerEnter", ({ other: body }) => {
    for (const call of [
      () => world.step(),
      () => world.advance(1),
      () => world.restore(snapshot),
      () => world.dispose(),
    ])
      expect(call).toThrow(refusal("busy"));
    other.step();
    world.createBodies({}, new Float32Array(20_000));
    body.x = 500;
  });
  const heard = listen(world);
  world.step(2);
  expect([namesOf(heard), world.stats.bodies, other.stepCount]).toEqual([["triggerEnter", "triggerExit"], 10_002, 1]);
});

test("a collision listener on a sensor warns once", () => {
  const { zone } = overlapping();
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  zone.colliders[0].on("triggerEnter", () => {});
  expect(warn).not.toHaveBeenCalled();
  for (let i = 0; i < 2; i++) zone.colliders[0].on("collisionEnter", () => {});
  expect(warn).toHaveBeenCalledOnce();
  warn.mockRestore();
});
