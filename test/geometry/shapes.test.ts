import fc from "fast-check";
import type { Shape } from "thud2d";
import { overlap, raycast, separation, sweep } from "thud2d/geometry";
import { Random } from "thud2d/math";
import { describe, expect, test } from "vitest";
import { along, at, figureOf, gap, heading, placed, pointFigure, randomShape, spread, travel } from "./truth.js";

const RUNS = Number(process.env.RUNS ?? 1);
const box = (x: number, y: number, width: number, height: number) => ({
  shape: { type: "box", width, height } as Shape,
  x: x + width / 2,
  y: y + height / 2,
});
const outline = (type: "polygon" | "polyline", ...xy: number[]) => ({
  shape: { type, vertices: xy.flatMap((x, i) => (i % 2 ? [] : [at(x, xy[i + 1])])) } as Shape,
  x: 0,
  y: 0,
});
const near = (x: number, y: number) => ({ x: expect.closeTo(x, 3), y: expect.closeTo(y, 3) });
const cup = outline("polygon", 0, 0, 10, 0, 10, 30, 20, 30, 20, 0, 30, 0, 30, 40, 0, 40);

describe("overlap", () => {
  test("a box inside another leaves by the nearest side, as boxes or as polygons", () => {
    expect(overlap(box(2, 4, 2, 2), box(0, 0, 10, 10))).toEqual(at(-4, 0));
    expect(overlap(outline("polygon", 2, 4, 4, 4, 4, 6, 2, 6), outline("polygon", 0, 0, 10, 0, 10, 10, 0, 10))).toEqual(
      at(-4, 0),
    );
  });

  test("two triangles", () => {
    expect(overlap(outline("polygon", 10, 8, 0, 8, 5, 4), outline("polygon", 4, 10, 7, 4, 1, 5))).toEqual(near(0, -4));
  });

  test("touching is not overlapping", () => {
    expect(overlap(box(0, 0, 10, 10), box(10, 3, 10, 10))).toBeNull();
    expect(overlap(box(10, 5, 10, 25), cup)).toBeNull();
  });

  test("circles on one spot still part", () => {
    const circle = { shape: { type: "circle", radius: 3 } as Shape, x: 1, y: 1 };
    const way = overlap(circle, circle) ?? at(0, 0);
    expect(Math.hypot(way.x, way.y)).toBeCloseTo(6);
  });

  test("a box leaves the inner corner of a cup both ways at once, and one too wide leaves by the top", () => {
    expect(overlap(box(9, 28, 4, 4), cup)).toEqual(near(1, -2));
    expect(overlap(box(9, -4, 12, 10), cup)).toEqual(near(0, -6));
    expect(overlap(box(11, 5, 10, 10), cup)).toEqual(near(-1, 0));
  });

  test("keeps its precision far from the origin", () => {
    expect(overlap(box(5e8 + 2, 4, 2, 2), box(5e8, 0, 10, 10))).toEqual(at(-4, 0));
  });

  test("gears of 200 teeth part", () => {
    const vertices = Array.from({ length: 400 }, (_, i) =>
      along(at(0, 0), heading((i * Math.PI) / 200), i % 2 ? 100 : 90),
    );
    const shape: Shape = { type: "polygon", vertices };
    const way = overlap({ shape, x: 150, y: 0 }, { shape, x: 0, y: 0 }) ?? at(0, 0);
    expect(Math.hypot(way.x, way.y)).toBeGreaterThan(40);
    expect(overlap({ shape, x: 150 + way.x * 1.001, y: way.y * 1.001 }, { shape, x: 0, y: 0 })?.x ?? 0).toBeCloseTo(
      0,
      1,
    );
  });
});

describe("sweep and raycast", () => {
  test("a sweep that passes far to one side misses", () => {
    expect(sweep(box(0, 0, 10, 10), at(20, 0), box(20, 500, 10, 10))).toBeNull();
  });

  test("a sweep that starts touching a wall hits at once, but may leave it or slide along it", () => {
    const [mover, wall] = [box(10, 0, 10, 10), box(0, -50, 10, 100)];
    expect(sweep(mover, at(-5, 0), wall)).toMatchObject({ time: 0, normal: at(1, 0) });
    for (const motion of [at(5, 0), at(0, 20), at(0, 0)]) expect(sweep(mover, motion, wall)).toBeNull();
  });

  test("a box that brushes a corner passes", () => {
    expect(sweep(box(0, 32, 16, 16), at(-4, -4), box(16, 0, 32, 32))).toBeNull();
    expect(sweep(box(0, 0, 10, 10), at(50, 0), box(20, 10, 10, 10))).toBeNull();
  });

  test("a sweep that starts overlapping has time 0 and the normal of the way out", () => {
    expect(sweep(box(2, 4, 2, 2), at(0, 0), box(0, 0, 10, 10))).toMatchObject({ time: 0, normal: at(-1, 0) });
  });

  test("parallel segments do not pass through each other", () => {
    expect(sweep(outline("polyline", 0, 0, 10, 0), at(0, 20), outline("polyline", 5, 5, 20, 5))?.time).toBeCloseTo(
      0.25,
    );
  });

  test("every point in a concave shape is inside, seams included", () => {
    for (let x = 1; x < 30; x++) {
      for (let y = 31; y < 40; y++)
        expect(raycast(at(x, y), at(1, -2), 5, cup)).toMatchObject({ inside: true, distance: 0 });
    }
  });
});

test("bad input is named", () => {
  expect(() => overlap({ ...cup, x: NaN }, cup)).toThrow(/^a\.x must/);
  expect(() => overlap(cup, { ...cup, shape: { type: "circle", radius: -1 } })).toThrow(/^b\.shape\.radius must/);
  expect(() => raycast(at(0, 0), at(0, 0), 1, cup)).toThrow(/^direction must/);
  expect(() => sweep(cup, at(Infinity, 0), cup)).toThrow(/^motion\.x must/);
});

describe("any two shapes, against brute force", () => {
  function check(runs: number, reach: number, verify: (pair: ReturnType<typeof pairFrom>, random: Random) => void) {
    const property = fc.property(fc.noShrink(fc.noBias(fc.nat())), (seed) => {
      const random = new Random(seed);
      verify(pairFrom(random, reach), random);
    });
    fc.assert(property, { numRuns: runs * RUNS });
  }

  function pairFrom(random: Random, reach: number) {
    const [a, b] = [0, 1].map(() => ({
      shape: randomShape(random, 20),
      x: random.range(-reach, reach),
      y: random.range(-reach, reach),
      angle: random.int(0, 2) ? random.range(-7, 7) : 0,
    }));
    return { a, b, first: figureOf(a.shape, a, a.angle), second: figureOf(b.shape, b, b.angle) };
  }

  test("the way out frees the shape, and no shorter move does", () => {
    check(300, 10, ({ a, b, first, second }, random) => {
      const way = overlap(a, b);
      const [least] = spread(placed(first, way ?? at(0, 0)), (nudged) => -gap(nudged, second), 0.002);
      const wedged = [...Array(90).keys()].some(
        (i) => gap(placed(first, along(way ?? at(0, 0), heading(i * 0.07), 0.01)), second) >= 0,
      );
      expect(least <= 0 || wedged).toBe(true);
      const shorter = way ? Math.hypot(way.x, way.y) - 0.01 : 0;
      for (let i = 0; i < 200 && shorter > 0; i++) {
        const move = along(at(0, 0), heading(random.range(0, 2 * Math.PI)), shorter * (i % 2 ? 1 : random.next()));
        if (gap(placed(first, move), second) > 0)
          expect.fail(`${JSON.stringify(move)} is shorter than ${JSON.stringify(way)}`);
      }
    });
  });

  test("the way out of two tangled polylines ends with them just touching", () => {
    const random = new Random(4);
    const anywhere = () => at(random.range(-20, 20), random.range(-20, 20));
    for (let i = 0; i < 3000; i++) {
      const [a, b] = [4, 5].map((length): Shape => ({ type: "polyline", vertices: Array.from({ length }, anywhere) }));
      const way = overlap({ shape: a, x: 0, y: 0 }, { shape: b, x: 0, y: 0 });
      if (way) expect(Math.abs(gap(figureOf(a, way), figureOf(b, at(0, 0))))).toBeLessThan(2e-3);
    }
  });

  test("separation gives the distance, and a point on each shape", () => {
    check(600, 30, ({ a, b, first, second }) => {
      const { point, otherPoint, normal, distance } = separation(a, b);
      if (distance > 0) expect(distance).toBeCloseTo(gap(first, second), 3);
      else expect(gap(first, second)).toBeLessThan(1e-3);
      expect(gap(pointFigure(point), first)).toBeLessThan(2e-3);
      expect(gap(pointFigure(otherPoint), second)).toBeLessThan(2e-3);
      expect(Math.hypot(normal.x, normal.y)).toBeCloseTo(1, 4);
    });
  });

  test("sweeps and rays stop at the first touch", () => {
    check(600, 40, ({ a, b, first, second }, random) => {
      const way = heading(Math.atan2(b.y - a.y, b.x - a.x) + random.range(-0.6, 0.6));
      const swept = sweep(a, along(at(0, 0), way, 70), b);
      const ray = raycast(a, way, 70, b);
      for (const [probe, hit, distance] of [
        [first, swept, (swept?.time ?? 1) * 70],
        [pointFigure(a), ray, ray?.distance ?? 70],
      ] as const) {
        const [least, most] = spread(probe, (nudged) => Math.min(travel(nudged, way, second), 70));
        expect(distance).toBeGreaterThanOrEqual(least);
        expect(distance).toBeLessThanOrEqual(most);
        if (!hit || distance === 0) continue;
        expect(gap(pointFigure(hit.point), second)).toBeLessThan(0.01);
        expect(hit.normal.x * way.x + hit.normal.y * way.y).toBeLessThanOrEqual(0);
      }
    });
  });
});
