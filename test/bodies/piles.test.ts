import { Random } from "thud2d/math";
import { expect, test } from "vitest";
import { box, capsule, circle, expectNear, polygon, stage, times } from "../support/stage.js";

function pit(width) {
  const { world, add, addFloor } = stage(50);
  addFloor();
  for (const side of [-1, 1]) add({ type: "static", x: (side * (width + 1)) / 2, y: -50, shape: box(1, 100) });
  return { world, add };
}

const SHAPES = {
  triangles: (r) => polygon(r, 0, -r / 2, r * 0.87, -r / 2, -r * 0.87),
  capsules: (r) => capsule(r / 2, r / 2),
};

function sleepsInTime(shapeOf, seed) {
  const random = new Random(seed);
  const { world, add } = pit(16);
  times(300, (i) => {
    const shape = shapeOf(random.range(0.25, 0.45));
    add({ x: (i % 15) - 7 + random.range(0, 0.05), y: -1 - Math.floor(i / 15), shape });
  });
  world.step(15 * 60);
  return world.stats.awakeBodies === 0;
}

test.each([1, 2, 3, 4])("a pile of 300 triangles falls asleep (seed %d)", (seed) => {
  expect(sleepsInTime(SHAPES.triangles, seed)).toBe(true);
});

// Nothing resists rolling, so now and then a capsule that is left on its end is right to rock on.
test("nearly every pile of 300 capsules falls asleep", () => {
  expect(times(40, (seed) => sleepsInTime(SHAPES.capsules, seed)).filter(Boolean).length).toBeGreaterThanOrEqual(37);
});

test("a pile of balls that is seventy deep is not crushed by its own weight", () => {
  const random = new Random(1);
  const [count, radius, width] = [1600, 0.14, 6.8];
  const { world, add } = pit(width);
  const balls = times(count, (i) =>
    add({
      x: 0.32 * ((i % 20) - 9.5) + random.range(0, 0.02),
      y: -0.2 - 0.32 * Math.floor(i / 20),
      shape: circle(radius),
    }),
  );
  world.step(600);
  const height = (2 * balls.reduce((sum, ball) => sum - ball.y / 50, 0)) / count;
  // Discs that do not overlap fill about 0.82 of a random heap, and 0.91 at the very most.
  expectNear((count * Math.PI * radius ** 2) / (width * height), 0.86, 0.1, "the share of the pit that is filled");
});
