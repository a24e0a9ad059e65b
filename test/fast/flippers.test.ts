import { describe, test } from "vitest";
import { expectNone } from "../support/bounds.js";
import { DT, inWorld, speedOf } from "../support/measures.js";
import { box, capsule, circle, NO_GRAVITY, polygon, times, trace } from "../support/stage.js";

const [LENGTH, THICKNESS, RADIUS] = [82, 14, 13];
const CLEARANCE = THICKNESS / 2 + RADIUS;
const BLADES = { box: box(LENGTH, THICKNESS), capsule: capsule((LENGTH - THICKNESS) / 2, THICKNESS / 2, "x") };

/** One stroke of 1 rad about the origin, from 0.5 rad below level. `side` is the way that the blade points. */
function flip({ drive, blade, spin, side, fall }, reach, gap) {
  return inWorld({}, (world) => {
    const flipper = world.createBody({
      type: drive === "motor" ? "dynamic" : "kinematic",
      angle: side * 0.5,
      colliders: [{ shape: BLADES[blade], offset: { x: (side * LENGTH) / 2, y: 0 }, density: 10 }],
    });
    const { x, y } = flipper.toWorld({ x: side * reach, y: -CLEARANCE });
    const ball = world.createBody({ x, y: y - gap, vy: fall, shape: circle(RADIUS), bullet: true });
    if (drive === "motor") {
      const limits = { min: Math.min(0, -side), max: Math.max(0, -side) };
      const motor = { velocity: -side * spin };
      world.createJoint(null, flipper, { type: "revolute", anchor: { x: 0, y: 0 }, limits, motor });
    }
    let through = false;
    for (let step = 0; step < Math.ceil(1 / (spin * DT)); step++) {
      if (drive === "kinematic") flipper.angularVelocity = -side * Math.min(spin, (side * flipper.angle + 0.5) / DT);
      world.step();
      through ||= flipper.toLocal(ball).y > 0 && Math.hypot(ball.x, ball.y) < LENGTH;
    }
    // A ball that falls meets the blade nearer the pivot than where it would rest.
    const arm = fall ? Math.min(reach, Math.sqrt(x ** 2 - CLEARANCE ** 2)) : reach;
    return { through, share: speedOf(ball) / (spin * arm) };
  });
}

describe.each(["kinematic", "motor"])("a %s flipper", (drive) => {
  describe.each([
    ["box", 30, 1, 900],
    ["capsule", 30, -1, 900],
    ["capsule", 20, 1, 1500],
  ])("that is a %s, at %d rad/s on side %d, with balls that rest or fall at %d px/s", (blade, spin, side, speed) => {
    const strokes = () =>
      [0, speed].flatMap((fall) =>
        times(100, (i) => flip({ drive, blade, spin, side, fall }, 22 + 0.48 * i, fall ? 3 * (i % 10) : 0)),
      );

    test("goes through none", () => {
      expectNone(strokes(), ({ through }) => through, "go through");
    });

    test("sends each off at its own speed or more", () => {
      const all = strokes();
      const least = Math.min(...all.map(({ share }) => share));
      expectNone(all, ({ share }) => share < 0.95, `are slower than the flipper, the slowest at ${least} of its speed`);
    });
  });
});

/** Whether `left` is ever to the right of `right`, of two bodies that close along x. */
function swap(left, right) {
  return inWorld(NO_GRAVITY, (world) => {
    const [a, b] = [left, right].map((plan) => world.createBody(plan));
    return trace(world, 12, () => a.x > b.x).includes(true);
  });
}

describe.each([
  ["resting", false],
  ["sleeping", true],
])("a %s bullet", (_, sleeping) => {
  test.each([
    ["kinematic", 2400, 1],
    ["kinematic", 6000, -1],
    ["dynamic", 2400, 1],
    ["dynamic", 6000, -1],
  ])("is not passed by a %s bat at %d px/s, heading %d", (type, speed, heading) => {
    const passes = times(50, (i) => {
      const x = -heading * (40 + (speed * DT * i) / 50);
      const bat = { type, x, vx: heading * speed, shape: box(16, 80), density: 10 };
      const ball = { shape: circle(8), bullet: true, sleeping };
      return heading > 0 ? swap(bat, ball) : swap(ball, bat);
    });
    expectNone(passes, Boolean, "go through");
  });
});

test.each([
  ["balls", 50, 50, circle(0.1)],
  ["balls", 200, 20, circle(0.1)],
  ["boxes", 50, 50, box(0.2)],
])("two bullet %s of 0.2 m meet head on at %d and %d m/s", (_, left, right, shape) => {
  const passes = times(20, (i) =>
    inWorld({ ...NO_GRAVITY, pixelsPerMeter: 1 }, (world) => {
      const a = world.createBody({ vx: left, shape, bullet: true });
      const b = world.createBody({ x: 5 + ((left + right) * DT * i) / 20, vx: -right, shape, bullet: true });
      return trace(world, 12, () => a.x > b.x).includes(true);
    }),
  );
  expectNone(passes, Boolean, "pass");
});

test.each([1200, 5000])("a bullet at 600 px/s is not overtaken by a plain ball at %d px/s", (speed) => {
  const passes = times(20, (i) =>
    swap(
      { x: -30 - ((speed - 600) * DT * i) / 20, vx: speed, shape: circle(2) },
      { vx: 600, shape: circle(2), bullet: true },
    ),
  );
  expectNone(passes, Boolean, "pass");
});

/** By the even-odd rule. */
function holds({ vertices }, { x, y }) {
  const crossed = vertices.filter((a, i) => {
    const b = vertices[(i + 1) % vertices.length];
    return a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y);
  });
  return crossed.length % 2 === 1;
}

const CONCAVE = {
  star: polygon(
    ...times(10, (i) => [Math.cos, Math.sin].map((part) => (i % 2 ? 60 : 100) * part((i * Math.PI) / 5))).flat(),
  ),
  hourglass: polygon(-100, -100, 100, -100, 50, 0, 100, 100, -100, 100, -50, 0),
};

describe.each(["kinematic", "dynamic"])("a concave %s body", (type) => {
  test.each(Object.keys(CONCAVE).flatMap((name) => [900, 2000].map((speed) => [name, speed])))(
    "that is a %s keeps no plain ball that hits it at %d px/s",
    (name, speed) => {
      const caught = times(20, (i) =>
        inWorld(NO_GRAVITY, (world) => {
          const rock = world.createBody({ type, shape: CONCAVE[name] });
          const ball = world.createBody({
            x: -150 - (speed * DT * i) / 20,
            y: 4 * i - 38,
            vx: speed,
            shape: circle(4),
          });
          world.step(120);
          return holds(CONCAVE[name], rock.toLocal(ball));
        }),
      );
      expectNone(caught, Boolean, "stay inside");
    },
  );
});

test.each([0.5, -4, -12])(
  "a bullet that clears another by %d px sends it off along their line of centres",
  (clearance) => {
    const offset = 20 + clearance;
    const ball = { shape: circle(10), bullet: true, restitution: 1, friction: 0 };
    const shots = times(40, (phase) =>
      inWorld(NO_GRAVITY, (world) => {
        world.createBody({ ...ball, x: -100 - phase * 0.417, y: offset, vx: 1000 });
        const struck = world.createBody(ball);
        world.step(12);
        return speedOf(struck);
      }),
    );
    const speed = 1000 * Math.sqrt(Math.max(0, 1 - (offset / 20) ** 2));
    expectNone(shots, (each) => Math.abs(each - speed) > 25, `are not near ${speed} px/s, of ${shots}`);
  },
);
