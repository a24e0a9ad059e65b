import { World } from "thud2d";
import { Random } from "thud2d/math";
import { expect, test } from "vitest";
import { box, NO_GRAVITY, times } from "../support/stage.js";

test.each([1, 2, 3])(
  "after a restore, queries find each body where it is, whatever was done to it, seed %i",
  (seed) => {
    const [random, world] = [new Random(seed), new World(NO_GRAVITY)];
    const any = (items) => items[Math.floor(random.next() * items.length)];
    // Few places, so that a new body often takes the row and the pose of an old one.
    const place = () => 100 * any([0, 1, 2]);
    const part = () => ({ shape: box(10), offset: { x: 0, y: place() } });
    const create = () => world.createBody({ type: "static", x: place(), colliders: times(2, part) });
    times(40, create);
    const saved = [world.snapshot()];
    const edits = [
      create,
      (body) => body.destroy(),
      (body) => body.addCollider(part()),
      (body) => Object.assign(body, { x: place() }),
      (body) => Object.assign(body, { enabled: !body.enabled }),
      (body) => Object.assign(body, { type: any(["static", "kinematic"]) }),
      () => world.step(),
      () => saved.push(world.snapshot()),
    ];
    for (let round = 0; round < 100; round++) {
      times(8, () => any(edits)(any(world.bodies())));
      world.restore(any(saved));
      const point = { x: place(), y: place() };
      const covers = (body) => body.x === point.x && body.colliders.some(({ offset }) => offset.y === point.y);
      const expected = world.bodies().filter((body) => body.enabled && covers(body));
      expect(world.queryPoint(point).map(({ id }) => id)).toEqual(expected.map(({ id }) => id));
    }
  },
);
