import { describe, expect, test } from "vitest";
import {
  box,
  circle,
  expectNear,
  listen,
  NO_GRAVITY,
  namesOf,
  polyline,
  SCALES,
  shapesOfSize,
  stage,
  times,
  trace,
} from "../support/stage.js";

/** In metres: at 50 px/m, a pixel. */
const PX = 0.02;
const SHAPES = shapesOfSize(16 * PX);
const REST = -8 * PX;

/** Each has its top at y = 0. */
const LEDGES = {
  thick: { type: "static", y: 8 * PX, shape: box(60, 16 * PX) },
  thin: { type: "static", y: PX, shape: box(60, 2 * PX) },
  kinematic: { type: "kinematic", y: 4 * PX, shape: box(60, 8 * PX) },
  polyline: { type: "static", shape: polyline(-30, 0, 0.05, 0, 30, 0) },
};

function ledgeWorld(m, ledge = "thick", oneWay = true) {
  const { world, add } = stage(m, { gravity: { x: 0, y: 19.6 } });
  return { world, add, ledge: add({ ...LEDGES[ledge], oneWay }) };
}

describe.each(SCALES)("at %d px/m", (m) => {
  describe.each(Object.keys(LEDGES))("a %s one-way ledge", (kind) => {
    describe.each(Object.keys(SHAPES))("and a %s", (name) => {
      const shape = SHAPES[name];
      const throwUp = (add, apex) => add({ y: 1, vy: -Math.sqrt(2 * 19.6 * (1 - apex)), shape, fixedRotation: true });

      test.each([6, 2, 13])("that peaks %d px short of clearing it: it falls back, never lifted", (short) => {
        const { world, add } = ledgeWorld(m, kind);
        const body = throwUp(add, REST + short * PX);
        const heard = listen(body);
        expect(Math.min(...trace(world, 70, () => body.y / m))).toBeGreaterThan(REST + (short - 0.1) * PX);
        expect(body.y / m).toBeGreaterThan(1);
        expect(heard).toHaveLength(0);
      });

      test("that clears it: it lands, sleeps, and drops through when told", () => {
        const { world, add } = ledgeWorld(m, kind);
        const body = throwUp(add, REST - 3 * PX);
        const neighbour = add({ x: 2, y: REST, shape });
        const heard = listen(body);
        world.step(90);
        expectNear(body.y / m, REST, 0.005);
        expect(body.sleeping).toBe(true);
        body.dropThrough();
        expect(trace(world, 40, () => body.droppingThrough).indexOf(false)).toBe(11);
        expect(body.y / m).toBeGreaterThan(2);
        expectNear(neighbour.y / m, REST, 0.005);
        expect(namesOf(heard)).toEqual(["collisionEnter", "collisionExit"]);
      });

      test("that lands 100 times, at 300 to 3,000 px/s: none falls through", () => {
        const { world, add } = ledgeWorld(m, kind);
        const bodies = times(100, (i) =>
          add({ x: i * 0.5 - 25, y: -2 - i * 0.017, vy: (300 + i * 27.27) * PX, shape }),
        );
        world.step(60);
        expect(bodies.filter((body) => body.y / m > REST + 0.01).length).toBe(0);
      });
    });
  });

  test.each([
    [true, 3, true],
    [true, 6, false],
    [{ margin: 10 * PX }, 8, true],
    [{ margin: 0 }, 2, false],
  ])("with oneWay %j, a body that is put %d px into a ledge lands: %s", (oneWay, depth, lands) => {
    const { world, add } = ledgeWorld(m, "thick", oneWay);
    const body = add({ y: REST + depth * PX, shape: SHAPES.box });
    world.step(60);
    expect(Math.abs(body.y / m - REST) < 0.005).toBe(lands);
  });

  test("a body passes through a ledge's end, and through a ledge from below at any speed", () => {
    const { world, add } = stage(m, NO_GRAVITY);
    const heard = listen(add({ type: "static", shape: box(2, 0.3), oneWay: true }));
    const alone = { shape: SHAPES.box, layer: 1, mask: [0] };
    const bodies = [3, 40, 300].flatMap((speed) => [
      add({ x: -2, vx: speed, ...alone }),
      add({ y: 2, vy: -speed, ...alone }),
    ]);
    world.step(90);
    expect(bodies.map((body) => body.speed / m)).toEqual([3, 3, 40, 40, 300, 300]);
    expect(heard).toHaveLength(0);
  });

  test.each([-4, -1, 2])("a one-way lift at %d m/s picks a body up, and keeps it", (vy) => {
    const { world, add } = stage(m);
    const lift = add({ type: "kinematic", y: 0.1, vy, shape: box(4, 0.2), oneWay: true });
    const rider = add({ y: -0.8, shape: SHAPES.box });
    world.step(120);
    expectNear((rider.y - lift.y) / m, REST - 0.1, 0.005);
  });

  test.each([
    ["direction", { oneWay: { direction: { x: -3, y: 0 } } }],
    ["angle", { oneWay: true, angle: -Math.PI / 2, shape: box(9, 0.2) }],
    ["mirroring", { oneWay: { direction: { x: 1, y: 0 } }, scaleX: -1 }],
  ])("a gate that faces left by its %s lets bodies out to the left, and not back", (_, gate) => {
    for (const speed of [2, 100]) {
      const { world, add } = stage(m, NO_GRAVITY);
      add({ type: "static", shape: box(0.2, 9), ...gate });
      const ball = add({ x: 1, vx: -speed, shape: circle(0.2) });
      world.step(60);
      expect(ball.x / m).toBeLessThan(-0.9);
      ball.vx = speed * m;
      world.step(120);
      expectNear(ball.x / m, -0.3, 0.01);
    }
  });

  test.each([
    [0.3, 0.5, true],
    [0.7, 0.5, false],
    [1.3, 1.5, true],
  ])("a normal %d rad off its direction, at a tolerance of %d, blocks: %s", (off, tolerance, blocks) => {
    const { world, add } = stage(m, NO_GRAVITY);
    add({ type: "static", shape: circle(1), oneWay: { tolerance } });
    const [x, y] = [Math.sin(off), -Math.cos(off)];
    const ball = add({ x: 2 * x, y: 2 * y, vx: -3 * x, vy: -3 * y, shape: circle(0.2) });
    world.step(40);
    expectNear(ball.speed / m, blocks ? 0 : 3, 0.05);
  });
});
