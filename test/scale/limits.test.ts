import { World } from "thud2d";
import { expect, test } from "vitest";
import { box, circle, expectNear, refusal, times } from "../support/stage.js";

/** A gear, so that half of its vertices are concave. */
const gear = (count) =>
  times(count, (i) => {
    const [radius, angle] = [i % 4 < 2 ? 5000 : 4990, (2 * Math.PI * i) / count];
    return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
  });

test.each([
  ["polygon", 4096, {}],
  ["polyline", 65_536, { loop: true }],
])("a %s of %d vertices holds a box, and one more vertex is refused", (type, count, more) => {
  const world = new World();
  const create = (vertices) => world.createBody({ type: "static", shape: { type, vertices, ...more } });
  expect(() => create(gear(count + 1))).toThrow(refusal("limit"));
  expect(create(gear(count)).colliders).toHaveLength(1);
  const crate = world.createBody({ y: -5030, shape: box(40) });
  world.step(40);
  expectNear(crate.y, -5020, 0.5);
  world.dispose();
});

test("a map of 8,192 by 8,192 tiles works in its far corner", () => {
  const world = new World();
  const map = world.createTilemap({ tileSize: 16, width: 8192, height: 8192, tiles: new Uint8Array(8192 ** 2) });
  map.set(8191, 8191, 1);
  const ball = world.createBody({ x: 8191.5 * 16, y: 8188 * 16, shape: circle(4) });
  world.step(60);
  expectNear(ball.y, 8191 * 16 - 4, 0.25);
  expect(world.raycast({ x: 0, y: 8191.5 * 16 }, { x: 1, y: 0 }, Infinity).tile).toEqual({ x: 8191, y: 8191 });
  world.dispose();
});

test.each([
  ["bodies", (world) => world.createBodies({}, new Float32Array(4_000_002))],
  ["tiles", (world) => world.createTilemap({ tileSize: 1, width: 1e5, height: 1e5, tiles: { length: 1e10 } })],
  ["points", (world) => world.createCloth({ x: 0, y: 0, columns: 1e5, rows: 1e5, spacing: 1 })],
  ["layers", () => new World({ layers: { first: times(31, String) } })],
])("too many %s are refused before any is made", (_, call) => {
  const world = new World();
  const hash = world.hash();
  expect(() => call(world)).toThrow(refusal("limit"));
  expect(world.hash()).toBe(hash);
});

test("ten times the bodies take at most eleven times the room in a snapshot, and in a saved scene", () => {
  const [small, large] = [500, 5000].map((count) => {
    const world = new World({ gravity: { x: 0, y: 0 } });
    world.createBodies({ shape: box(10) }, times(count, (i) => [(i % 50) * 10, Math.floor(i / 50) * 10]).flat());
    world.step();
    return [
      world.snapshot().byteLength,
      JSON.stringify(world.save()).length,
      JSON.stringify(world.save({ exact: true })).length,
    ];
  });
  for (const [i, bytes] of large.entries()) expect(bytes / small[i]).toBeLessThan(11);
});
