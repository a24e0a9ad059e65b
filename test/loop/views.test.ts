import { type Body, World } from "thud2d";
import { expect, test } from "vitest";
import { box, circle, times } from "../support/stage.js";

const star = (corners: number) => ({
  type: "polygon",
  vertices: times(corners, (i) => {
    const [angle, radius] = [(2 * Math.PI * i) / corners, i % 2 ? 6 : 9];
    return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
  }),
});

const CALLS: Record<string, (body: Body, world: World) => unknown> = {
  type: (body) => Object.assign(body, { type: "static" }),
  applyForce: (body) => body.applyForce({ x: 5, y: 0 }),
  "a teleport": (body) => Object.assign(body, { y: -500 }),
  setShape: (body) => body.colliders[0].setShape(star(60)),
  destroy: (body) => body.destroy(),
  "a query": (body, world) => world.queryRadius(body, 300),
  "a snapshot": (body, world) => body.index % 100 || world.restore(world.snapshot()),
  "another world's growth": (body) => body.index || new World().createBodies({ shape: box(1) }, new Float32Array(1e5)),
};

test.each(Object.entries(CALLS).flatMap(([name, call]) => [300, 4000].map((count) => ({ name, call, count }))))(
  "views hold through a loop that calls $name on $count bodies",
  ({ call, count }) => {
    const world = new World();
    const places = times(count, (i) => [i * 25, 0]).flat();
    const bodies = world.createBodies({ shape: circle(10), sleeping: true }, places);
    const rope = world.createRope({ from: { x: 0, y: -900 }, to: { x: 80, y: -900 }, segments: 8 });
    const { x } = world.poses;
    const views = [world.renderPoses.x, world.velocities.vx, rope.points, rope.renderPoints, rope.links];
    const expected = views.map((view) => Array.from(view));
    const read = bodies.map((body) => {
      call(body, world);
      return x[body.index];
    });
    expect(read).toEqual(times(count, (i) => i * 25));
    expect(views.map((view) => Array.from(view))).toEqual(expected);
    world.dispose();
  },
);

test("a soft body's views hold when one that was made before it is destroyed", () => {
  const world = new World();
  const [first, second, third] = times(3, (i) =>
    world.createCloth({ x: 100 * i, y: 0, columns: 4, rows: 3, spacing: 5 }),
  );
  const { points, links } = second;
  const expected = [Array.from(points), Array.from(links)];
  first.destroy();
  expect(third.points[0]).toBe(200);
  expect([Array.from(points), Array.from(links)]).toEqual(expected);
});
