import { describe, expect, test } from "vitest";
import {
  box,
  capsule,
  circle,
  expectNear,
  NO_GRAVITY,
  polyline,
  SCALES,
  shapesOfSize,
  stage,
  times,
  trace,
} from "../support/stage.js";

const { circle: _round, concave: _split, ...STACKABLE } = shapesOfSize(1);

describe.each(SCALES)("at %d px/m", (m) => {
  test.each([...Object.keys(STACKABLE).map((name) => [10, name, 1]), [8, "box", 0.5], [6, "box", 2], [12, "box", 1]])(
    "a stack of %d (%s, %d m) sleeps within a second, and neither creeps nor sinks",
    (count, name, size) => {
      const { world, add, addFloor } = stage(m);
      addFloor();
      const stack = times(count, (i) => add({ y: -(i + 0.5) * size, shape: shapesOfSize(size)[name] }));
      world.step(60);
      expect(world.stats.awakeBodies).toBe(0);
      world.step(59 * 60);
      for (const body of stack) expectNear(body.x / m, 0, 0.002, "creep");
      expectNear(stack.at(-1).y / m, -(count - 0.5) * size, 0.035 * Math.max(1, count / 10) ** 2, "the top");
    },
  );

  test("a stack of ten that may not sleep stands as well for 60 s", () => {
    const { world, add, addFloor } = stage(m, { sleep: false });
    addFloor();
    const stack = times(10, (i) => add({ y: -i - 0.5, shape: box(1) }));
    world.step(3600);
    for (const body of stack) expectNear(body.x / m, 0, 0.002, "creep");
    expectNear(stack[9].y / m, -9.5, 0.035, "the top");
  });

  test.each(Object.keys(STACKABLE))("a %s holds up one of a hundred times its mass", (name) => {
    const { world, add, addFloor } = stage(m, { sleep: false });
    addFloor();
    const light = add({ y: -0.5, shape: STACKABLE[name], mass: 1 });
    const heavy = add({ y: -1.5, shape: STACKABLE[name], mass: 100 });
    world.step(300);
    expectNear((light.y - heavy.y) / m, 1, 0.035, "the distance between them");
    expectNear(light.y / m, -0.5, 0.035, "the lower one");
  });

  const RIDERS = { ...shapesOfSize(1), capsule: capsule(0.25, 0.5, "x") };
  describe.each([
    ["floor", "x", "y"],
    ["wall", "y", "x"],
  ])("driven along a %s of 200 separate boxes", (_, along, across) => {
    test.each([
      ...Object.keys(RIDERS).map((name) => [name, 5, 1]),
      ["box", -12, 0.5],
      ["box", 0.7, 0.32],
      ["box", 40, 1],
    ])("a %s at %d m/s never catches on a seam (%d m apart)", (name, speed, pitch) => {
      const { world, add } = stage(m, { gravity: { [along]: 0, [across]: 10 } });
      for (let i = 0; i < 200; i++)
        add({ type: "static", [along]: Math.sign(speed) * i * pitch, [across]: pitch / 2, shape: box(pitch) });
      const start = name === "capsule" && along === "y" ? -0.75 : -0.5;
      const rider = add({ [along]: Math.sign(speed), [across]: start, shape: RIDERS[name], fixedRotation: true });
      let [slowest, highest] = [1, 0];
      for (let i = 0; i < 2400 && Math.abs(rider[along] / m) < 195 * pitch; i++) {
        const before = rider[along];
        rider[`v${along}`] = speed * m;
        world.step();
        slowest = Math.min(slowest, rider[`v${along}`] / m / speed, (((rider[along] - before) / m) * 60) / speed);
        highest = Math.max(highest, start - rider[across] / m);
      }
      expect(slowest).toBeGreaterThan(0.5);
      expect(highest).toBeLessThan(0.005);
    });
  });

  test.each(Object.keys(RIDERS))("a %s slides over the joints of a polyline, on either side", (name) => {
    for (const down of [1, -1]) {
      const { world, add } = stage(m, { gravity: { x: 0, y: 10 * down } });
      add({ type: "static", shape: polyline(...times(100, (i) => [i * 0.4, 0]).flat()) });
      const rider = add({ x: 1, y: -0.5 * down, vx: 6, friction: 0, shape: RIDERS[name] });
      for (const y of trace(world, 300, () => rider.y / m)) expectNear(y, -0.5 * down, 0.005, "y");
      expectNear(rider.vx / m, 6, 0.06, "vx");
    }
  });

  test("a real step still stops a driven box", () => {
    const { world, add, addFloor } = stage(m);
    addFloor();
    add({ type: "static", x: 3, y: 0.45, shape: box(1) });
    const rider = add({ y: -0.5, shape: box(1), fixedRotation: true });
    world.on("beforeStep", () => (rider.vx = 2 * m));
    world.step(180);
    expectNear(rider.x / m, 2, 0.02, "x");
  });

  test.each([
    [500, "box", box(1)],
    [100, "circle", circle(0.3)],
    [80, "hexagon", shapesOfSize(0.6).hexagon],
  ])("%d bodies (%s) made on one spot part gently, and none is lost", (count, _, shape) => {
    const { world, add } = stage(m, NO_GRAVITY);
    const bodies = times(count, () => add({ shape }));
    const speeds = trace(world, 240, () => Math.max(...bodies.map((body) => body.speed / m)));
    expect(Math.max(...speeds)).toBeLessThan(30);
    const distances = bodies.map((body) => Math.hypot(body.x, body.y) / m);
    expect(Math.max(...distances)).toBeLessThan(120);
    expect(Math.max(...distances)).toBeGreaterThan(1.5);
  });
});
