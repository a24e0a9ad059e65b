import { describe, expect, test } from "vitest";
import {
  box,
  capsule,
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

const SHOTS = { ...shapesOfSize(0.1), capsule: capsule(0.05, 0.03) };

/** A hundred shots in a column, which reach x = 0 at every phase of a step. They do not meet each other. */
const volley = (add, options) =>
  times(100, (i) => add({ x: -10 - i * 0.053, y: i * 0.3 - 15, layer: 1, mask: [0], ...options }));
const passed = (shots, x = 0) => shots.filter((shot) => !(shot.x < x)).length;

describe.each(SCALES)("at %d px/m", (m) => {
  describe.each(Object.keys(SHOTS))("of a hundred shots (%s)", (name) => {
    const shape = SHOTS[name];

    test.each([
      ["a 0.1 m wall at 300 m/s", box(0.1, 400), { vx: 300 }],
      ["a 0.01 m wall at 40 m/s", box(0.01, 400), { vx: 40 }],
      [
        "a polyline, at a slant and spinning",
        polyline(...times(81, (i) => [0, i * 5 - 200]).flat()),
        { vx: 200, vy: 50, angularVelocity: 40 },
      ],
      ["a capsule, bouncing", capsule(200, 0.02), { vx: 390, restitution: 0.7 }],
    ])("none passes %s", (_, wall, options) => {
      const { world, add } = stage(m, NO_GRAVITY);
      add({ type: "static", shape: wall });
      const shots = volley(add, { shape, ...options });
      const hit = new Set();
      world.on("collisionEnter", ({ other }) => hit.add(other));
      world.step(40);
      expect(passed(shots)).toBe(0);
      expect(hit.size).toBe(100);
    });

    test.each([
      ["dynamic", { mass: 1e4 }],
      ["dynamic", { mass: 1e4, sleeping: true }],
      ["dynamic", { mass: 1e4, bullet: true }],
      ["dynamic", { mass: 30 }],
      ["kinematic", {}],
      ["kinematic", { vx: -20 }],
      ["kinematic", { vx: 50 }],
      ["dynamic", { mass: 1e4, vx: -20 }],
    ])("none passes a %s plank (%j), as a bullet", (type, options) => {
      const { world, add } = stage(m, NO_GRAVITY);
      const plank = add({ type, shape: box(0.1, 60), fixedRotation: true, ...options });
      const shots = volley(add, { shape, vx: 300, bullet: true });
      world.step(30);
      expect(passed(shots, plank.x)).toBe(0);
    });

    test("all stay inside a closed room, whose corners they hit at 300 m/s", () => {
      const { world, add } = stage(m);
      add({ type: "static", shape: { ...polyline(-3, -3, 3, -3, 4, 3, -3, 2), loop: true } });
      const shots = times(100, (i) =>
        add({ shape, vx: 300 * Math.cos(i), vy: 300 * Math.sin(i), restitution: (i % 5) / 4, layer: 1, mask: [0] }),
      );
      world.step(90);
      expect(shots.filter((shot) => !(Math.hypot(shot.x, shot.y) < 5 * m)).length).toBe(0);
    });
  });

  test("a fast body that clears a corner by more than the 2 cm at which contacts begin is not slowed", () => {
    const { world, add } = stage(m, NO_GRAVITY);
    add({ type: "static", y: 0.575, shape: box(1) });
    const shots = volley(add, { y: 0, vx: 100, shape: circle(0.05) });
    world.step(30);
    for (const shot of shots) expectNear(shot.vx / m, 100, 0.5, "vx");
  });

  test("a fast spinner does not swing through a thin post", () => {
    const { world, add } = stage(m, NO_GRAVITY);
    add({ type: "static", x: 1.5 * Math.cos(1.1), y: 1.5 * Math.sin(1.1), shape: circle(0.05) });
    const blade = add({ shape: box(4, 0.05), angularVelocity: 45, lockX: true, lockY: true });
    expect(Math.max(...trace(world, 30, () => blade.angle))).toBeLessThan(1.1);
  });

  test("a sweep obeys layers and contact filters", () => {
    const { world, add } = stage(m, NO_GRAVITY);
    add({ type: "static", x: -3, shape: box(0.1, 60), layer: 2 });
    add({ type: "static", x: -2, shape: box(0.1, 60) }).colliders[0].setContactFilter(() => false);
    add({ type: "static", shape: box(0.1, 60) });
    const shots = volley(add, { shape: circle(0.05), vx: 300 });
    world.step(20);
    for (const shot of shots) expectNear(shot.x / m, -0.1, 0.01, "x");
  });

  describe.each(["dynamic", "kinematic"])("a %s body", (type) => {
    describe.each([
      ["a static sensor", {}, { type: "static", sensor: true }],
      ["a kinematic sensor", {}, { type: "kinematic", sensor: true }],
      ["a wall, being the sensor itself", { sensor: true }, { type: "static" }],
      ["a crate, being a sensor and a bullet", { sensor: true, bullet: true }, {}],
      ["a crate, being the sensor itself", { sensor: true }, {}],
    ])("that crosses %s", (_, own, theirs) => {
      test.each([120, 17, 390])("at %d m/s raises one enter and one exit, and is not pushed", (vx) => {
        for (const [i, shape] of Object.values(SHOTS).entries()) {
          const { world, add } = stage(m, NO_GRAVITY);
          const gate = add({ shape: box(0.2, 4), ...theirs });
          const mover = add({ type, x: -5 - i * 0.31, vx, shape, ...own });
          const heard = listen(world);
          world.step(40);
          expect(namesOf(heard)).toEqual(["triggerEnter", "triggerExit"]);
          expect([mover.vx, mover.vy, gate.x]).toEqual([vx * m, 0, 0]);
        }
      });
    });
  });

  test("neither a teleport nor a shot that a wall stops sets off the sensor beyond", () => {
    const { world, add } = stage(m, NO_GRAVITY);
    add({ type: "static", shape: box(0.1, 60) });
    const heard = listen(add({ type: "static", x: 1, shape: box(0.2, 60), sensor: true }));
    const [jumper] = volley(add, { shape: circle(0.05), vx: 300 });
    world.step(10);
    jumper.x = 5 * m;
    world.step(2);
    expect(heard).toHaveLength(0);
  });
});
