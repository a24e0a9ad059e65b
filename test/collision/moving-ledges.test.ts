import { World } from "thud2d";
import { expect, test } from "vitest";

const SHAPES = [
  { type: "box", width: 12, height: 12 },
  { type: "circle", radius: 6 },
];

test.each([0, -120, 120])("a one-way lift moving at %i px/s catches 100 landings, and lets 100 jumps through", (vy) => {
  const world = new World({ gravity: { x: 0, y: 200 } });
  const lift = world.createBody({
    type: "kinematic",
    x: 3000,
    vy,
    oneWay: true,
    shape: { type: "box", width: 6100, height: 4 },
  });
  const launch = (way) =>
    Array.from({ length: 100 }, (_, i) =>
      world.createBody({
        x: 60 * i + 15 * way,
        y: -way * (30 + 0.7 * i),
        vy: way * (300 + 27 * i),
        shape: SHAPES[i % 2],
      }),
    );
  const [landing, jumping] = [launch(1), launch(-1)];
  world.step(30);
  for (const body of [...landing, ...jumping]) expect(body.y).toBeLessThan(lift.y - 7);
});
