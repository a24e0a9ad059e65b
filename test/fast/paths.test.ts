import { World } from "thud2d";
import { describe, test } from "vitest";
import { expectBetween } from "../support/bounds.js";
import { addRoom, DT, ELASTIC, speedOf } from "../support/measures.js";
import { box, circle, expectNear, NO_GRAVITY, polyline, times, trace } from "../support/stage.js";

describe.each([
  [1000, 200, 96, 1],
  [4000, 200, 96, 1],
  [2500, 200, 96, -1],
  [3000, 400, 128, 1],
])(
  "a ball at %d px/s in a loop of radius %d and %d segments to the half, heading %d",
  (speed, radius, segments, heading) => {
    function rideHalf() {
      const world = new World(NO_GRAVITY);
      const corners = times(2 * segments, (i) => ((i + 0.5) * Math.PI) / segments);
      const outline = polyline(...corners.flatMap((angle) => [radius * Math.sin(angle), radius * Math.cos(angle)]));
      world.createBody({ type: "static", shape: { ...outline, loop: true }, friction: 0 });
      const y = radius * Math.cos(Math.PI / segments / 2) - 9;
      const ball = world.createBody({ y, vx: heading * speed, shape: circle(9), friction: 0 });
      for (let [step, before] = [0, 0]; step < 600; step++) {
        world.step();
        const turned = Math.PI - Math.atan2(heading * ball.x, -ball.y);
        if (turned >= Math.PI) return { ball, seconds: (step + (Math.PI - before) / (turned - before)) * DT };
        before = turned;
      }
      return { ball, seconds: Infinity };
    }

    test("rides half of it in the time that its speed gives", () => {
      const seconds = (Math.PI * (radius - 9)) / speed;
      expectNear(rideHalf().seconds, seconds, 0.15 * seconds, "the time");
    });

    test("keeps its speed", () => {
      expectBetween(speedOf(rideHalf().ball) / speed, 0.9, 1.001, "the share of its speed");
    });
  },
);

test.each([
  [2300, 208, "x", false],
  [2300, 400, "x", true],
  [5000, 300, "y", false],
])(
  "an elastic ball at %d px/s in a room of %d px, along %s, goes speed × time (bullet: %s)",
  (speed, size, axis, bullet) => {
    const world = new World(NO_GRAVITY);
    addRoom(world, size, size, ELASTIC);
    const ball = world.createBody({ [`v${axis}`]: speed, shape: circle(10), bullet, ...ELASTIC });
    const headings = trace(world, 1200, () => Math.sign(ball[`v${axis}`]));
    const bounces = headings.filter((heading, i) => heading !== (headings[i - 1] ?? 1)).length;
    const expected = (speed * 1200 * DT) / (size - 20);
    expectNear(bounces / expected, 1, 0.02, "the share of the bounces");
  },
);

test.each([
  ["ball", 3000, 1500, circle(5)],
  ["ball", -6000, 900, circle(5)],
  ["box", 3000, 1500, box(10)],
])("a %s that lands on ice at (%d, %d) px/s slides on for the rest of that step", (_, vx, vy, shape) => {
  const world = new World(NO_GRAVITY);
  world.createBody({ type: "static", y: 60, shape: box(4000, 20), friction: 0 });
  const puck = world.createBody({ y: 12, vx, vy, shape, friction: 0, fixedRotation: true });
  world.step(6);
  expectNear(puck.x, vx * 6 * DT, 2, "x");
  expectNear(puck.y, 45, 1, "y");
});
