import { type BodyOptions, type Shape, World } from "thud2d";
import { Random } from "thud2d/math";
import { describe, expect, test } from "vitest";
import { along, at, heading } from "../geometry/truth.js";

const [RIGHT, LEFT, DOWN, UP] = [at(1, 0), at(-1, 0), at(0, 1), at(0, -1)];
const box = (width: number, height = width): Shape => ({ type: "box", width, height });
const ball = (radius: number): Shape => ({ type: "circle", radius });
const ids = (bodies: { id: number }[]) => bodies.map((body) => body.id);

function worldOf(...options: BodyOptions[]) {
  const world = new World({ gravity: at(0, 0) });
  return { world, bodies: options.map((each) => world.createBody(each)) };
}

function mapOf(...rows: string[]) {
  const world = new World();
  world.createTilemap({ tileSize: 16, rows, legend: { i: { friction: 0 }, s: { sensor: true } } });
  return world;
}

describe("rays", () => {
  test("a piercing ray through one target has one hit, however many pieces it crosses", () => {
    const vertices = [at(0, 0), at(10, 0), at(10, 30), at(20, 30), at(20, 0), at(30, 0), at(30, 40), at(0, 40)];
    const { world } = worldOf({ shape: { type: "polygon", vertices } });
    expect(world.raycastAll(at(-10, 5), RIGHT, 100).map((hit) => hit.distance)).toEqual([10]);
    expect(world.raycast(at(5, 5), RIGHT, 100, { ignoreStart: true })?.distance).toBe(15);
  });

  test.each([box(20), ball(10)])("a ray that starts inside a $type, or on it", (shape) => {
    const { world } = worldOf({ shape });
    expect(world.raycast(at(1, 1), at(0, 5), 0)).toMatchObject({
      distance: 0,
      inside: true,
      normal: UP,
      point: at(1, 1),
    });
    expect(world.raycast(at(1, 1), DOWN, 50, { ignoreStart: true })).toBeNull();
    expect(world.raycast(at(10, 0), LEFT, 50)).toMatchObject({ distance: 0, inside: false, normal: RIGHT });
    expect(world.raycast(at(10, 0), RIGHT, 50)).toBeNull();
  });

  test("none slips through the joints of a polyline, and a reflection leaves the wall", () => {
    const [random, centre] = [new Random(3), at(3000, -2000)];
    const vertices = Array.from({ length: 200 }, (_, i) => along(centre, heading((i * Math.PI) / 100), 500));
    const { world } = worldOf({ type: "static", shape: { type: "polyline", vertices, loop: true } });
    for (const vertex of vertices) {
      const from = along(centre, heading(random.range(0, 7)), random.range(0, 400));
      const hit = world.raycast(from, at(vertex.x - from.x, vertex.y - from.y), Infinity);
      expect(hit?.distance).toBeCloseTo(Math.hypot(vertex.x - from.x, vertex.y - from.y), 1);
      expect(hit && world.raycast(hit.point, hit.normal, Infinity)?.distance).toBeGreaterThan(990);
    }
  });

  test("a one-way collider is solid, facing or ignored", () => {
    const { world } = worldOf({ type: "static", shape: box(100, 10), oneWay: true });
    const hits = (oneWay?: "facing" | "ignore") =>
      [
        [at(0, -20), DOWN],
        [at(0, 20), UP],
        [at(-80, 0), RIGHT],
        [at(0, 2), DOWN],
      ].map(
        ([from, way]) =>
          [
            world.raycast(from, way, 50, { oneWay }) !== null,
            world.castShape(ball(2), from, way, 50, { oneWay }) !== null,
          ].filter(Boolean).length,
      );
    expect([hits(), hits("facing"), hits("ignore")]).toEqual([
      [2, 2, 2, 2],
      [2, 0, 0, 0],
      [0, 0, 0, 0],
    ]);
    expect(world.castShape(ball(2), at(0, -6.9), DOWN, 5, { oneWay: "facing" })?.distance).toBe(0);
  });
});

describe("tiles", () => {
  test("a ray along a diagonal meets a wall's face, at a seam too", () => {
    const world = mapOf(".#", ".#", ".#");
    expect(world.raycast(at(8, 4), at(1, 1), 100)).toMatchObject({ normal: LEFT, tile: at(1, 0) });
    for (const from of [at(8, 8), at(16, 16)]) {
      for (const way of [at(1, 1), at(1, -1)])
        expect(world.raycast(from, way, 100)).toMatchObject({ normal: LEFT, inside: false });
    }
    expect(mapOf("...", "#i#").raycast(at(8, 8), at(1, 1), 100)?.normal).toEqual(UP);
  });

  test("no ray passes between tiles that share only a corner, or along a seam", () => {
    expect(mapOf(".#", "#.").raycast(at(8, 8), at(1, 1), 100)?.distance).toBeCloseTo(8 * Math.SQRT2);
    expect(mapOf("..#", "..#").raycast(at(-50, 16), RIGHT, 100)).toMatchObject({ distance: 82, normal: LEFT });
  });

  test("a seam is inside, and a ray may leave the wall that it starts in and hit the next", () => {
    const world = mapOf("###.#", "###.#");
    expect(world.queryPoint(at(16, 16))).toHaveLength(1);
    for (const way of [RIGHT, UP, at(-1, -1)]) expect(world.raycast(at(16, 16), way, 100)?.inside).toBe(true);
    expect(world.raycast(at(16, 16), RIGHT, 100, { ignoreStart: true })).toMatchObject({
      distance: 48,
      tile: at(4, 1),
    });
  });

  test.each([box(10), ball(5)])(
    "a $type slides along a floor to the wall, resting on it or a little in it",
    (shape) => {
      const world = mapOf(".....#", "##i###");
      expect(world.castShape(shape, at(8, 11), RIGHT, 200)).toMatchObject({
        distance: 67,
        normal: LEFT,
        tile: at(5, 0),
      });
      expect(world.castShape(shape, at(8, 11.2), RIGHT, 200)).toMatchObject({
        distance: 0,
        inside: true,
        normal: LEFT,
      });
      expect(world.castShape(shape, at(8, 11.2), RIGHT, 200, { ignoreStart: true })?.distance).toBeCloseTo(67);
      expect(world.castShape(shape, at(8, 11.2), DOWN, 200, { ignoreStart: true })?.distance).toBe(0);
      expect(world.castShape(shape, at(8, 11.2), UP, 200, { ignoreStart: true })).toBeNull();
    },
  );

  test("a box that exactly fills an empty cell overlaps nothing", () => {
    expect(mapOf("###", "#.#", "###").queryBounds({ minX: 16, minY: 16, maxX: 32, maxY: 32 })).toEqual([]);
  });

  test("a collider's way out of a floor is up, whatever seam it is on", () => {
    const world = mapOf("....", "####", "####");
    const [crate] = world.createBody({ x: 28, y: 17, shape: box(10) }).colliders;
    const floor = world.raycast(at(2, 2), DOWN, 50)?.collider ?? crate;
    expect(crate.contactWith(floor)).toMatchObject({ distance: -6, normal: DOWN });
    expect(floor.contactWith(crate)).toMatchObject({ distance: -6, normal: UP });
  });
});

describe("areas", () => {
  test("pushing ten and destroying ten of the results while looping over them all take effect", () => {
    const { world, bodies } = worldOf(...Array.from({ length: 20 }, (_, i) => ({ x: i * 20, shape: ball(5) })));
    for (const [i, body] of world.queryRadius(at(0, 0), 1000).entries()) {
      if (i % 2) body.destroy();
      else body.applyImpulse(at(0, body.mass * 60));
    }
    expect(ids(world.queryRadius(at(0, 0), 1000))).toEqual(ids(bodies.filter((_, i) => i % 2 === 0)));
    expect(world.bodies().map((body) => Math.round(body.vy))).toEqual(Array(10).fill(60));
  });

  test("a box that reaches very far keeps its near side", () => {
    const { world, bodies } = worldOf({ x: 9, shape: box(10) }, { x: 11, shape: box(10) });
    expect(ids(world.queryBounds({ minX: -1e9, minY: -1e9, maxX: 5, maxY: 1e9 }))).toEqual([bodies[0].id]);
  });

  test("nearest finds what is far, and says when the point is inside", () => {
    const { world } = worldOf({ x: 100_000, shape: box(20) });
    expect(world.nearest(at(0, 0), Infinity)).toMatchObject({ distance: 99_990, point: at(99_990, 0), normal: LEFT });
    expect(world.nearest(at(0, 0), 99_000)).toBeNull();
    expect(world.nearest(at(100_008, 0), 0)).toMatchObject({ distance: 0, inside: true, normal: RIGHT });
    expect(new World().nearest(at(0, 0), Infinity)).toBeNull();
  });
});

describe("colliders", () => {
  test("overlapping follows the layers, unless it is given a mask", () => {
    const { bodies } = worldOf(
      { shape: box(50), sensor: true, mask: [1] },
      { shape: ball(5), layer: 1 },
      { shape: ball(5), layer: 2 },
    );
    const [zone, met, unmet] = bodies;
    expect([ids(zone.overlapping()), ids(met.overlapping()), ids(unmet.overlapping())]).toEqual([
      [met.id],
      [zone.id],
      [],
    ]);
    expect(ids(zone.overlapping({ mask: [2] }))).toEqual([unmet.id]);
    zone.destroy();
    expect([zone.overlapping(), met.overlapping()]).toEqual([[], []]);
  });

  test("contactWith gives the closest points within a distance, and ignores skins", () => {
    const [a, b] = worldOf({ colliders: [{ shape: ball(5), contactSkin: 2 }] }, { x: 30, shape: box(10) }).bodies.map(
      (body) => body.colliders[0],
    );
    expect(a.contactWith(b, 20)).toEqual({ point: at(5, 0), otherPoint: at(25, 0), normal: RIGHT, distance: 20 });
    expect(a.contactWith(b, 19)).toBeNull();
  });
});

describe("filters and input", () => {
  test("where may ask other questions, and hears of each collider once", () => {
    const { world, bodies } = worldOf(...[100, 1000, 10_000].map((x) => ({ x, shape: ball(5) })));
    const seen: number[] = [];
    const hit = world.castShape(ball(1), at(0, 0), RIGHT, Infinity, {
      where: ({ body }) => seen.push(world.queryShape(box(500), body, { sensors: "include" })[0].id) === 3,
    });
    expect([hit?.distance, seen]).toEqual([9994, ids(bodies)]);
  });

  test("a bad argument is named, and nothing is written", () => {
    const { world } = worldOf({ shape: ball(5) });
    const distances = Float32Array.of(7, 7);
    expect(() => world.raycastMany(Float32Array.of(0, 0, 1, 0, 9, 0, 0, 0, 0, 9), distances)).toThrow(
      /^rays\[5\.\.9\]: direction/,
    );
    expect([...distances]).toEqual([7, 7]);
    expect(() => world.raycastMany(new Float32Array(15).fill(1), distances)).toThrow(/^distances\.length/);
    expect(() => world.raycast(at(0, 0), RIGHT, -1)).toThrow(/^maxDistance/);
    expect(() => world.queryPoint(at(0, 0), { ignoreStart: true } as object)).toThrow(/^ignoreStart is not an option/);
    expect(() => world.queryPoint(at(0, 0), { mask: ["ghost"] })).toThrow(/^filter\.mask/);
    expect(() => world.queryPoint(at(0, 0), { exclude: worldOf({}).bodies })).toThrow(/another world/);
    world.dispose();
    expect(() => world.queryPoint(at(0, 0))).toThrow(expect.objectContaining({ code: "destroyed" }));
  });
});
