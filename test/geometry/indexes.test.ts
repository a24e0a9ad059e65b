import fc from "fast-check";
import type { Bounds } from "thud2d";
import { Quadtree, SpatialHash } from "thud2d/geometry";
import { Random } from "thud2d/math";
import { describe, expect, test } from "vitest";

const square = (x: number, y: number, size: number): Bounds => ({ minX: x, minY: y, maxX: x + size, maxY: y + size });
const meet = (a: Bounds, b: Bounds) => a.minX <= b.maxX && b.minX <= a.maxX && a.minY <= b.maxY && b.minY <= a.maxY;

describe.each([
  ["SpatialHash", () => new SpatialHash()],
  ["SpatialHash with a cell size", () => new SpatialHash({ cellSize: 64 })],
  ["Quadtree", () => new Quadtree()],
])("%s", (_, create) => {
  test("nine items as large as the whole index are found once each", () => {
    const index = create();
    for (let id = 0; id < 9; id++) index.set(id, square(0, 0, 1000));
    expect([...index.query(square(0, 0, 1000))]).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8]);
    expect(index.pairs()).toHaveLength(72);
  });

  test("agrees with brute force after any edits", () => {
    const property = fc.property(fc.noShrink(fc.noBias(fc.nat())), (seed) => {
      const [random, index, truth] = [new Random(seed), create(), new Map<number, Bounds>()];
      const reach = [50, 500, 1e6][seed % 3];
      const anyBox = () =>
        square(random.int(-reach, reach), random.int(-reach, reach), [0, 10, 10, 30, reach][random.int(0, 4)]);
      for (let edit = 0; edit < 600; edit++) {
        const [choice, id, bounds] = [random.next(), random.int(0, 150) * 28_000_000, anyBox()];
        if (choice < 0.7) {
          index.set(id, bounds);
          truth.set(id, bounds);
        } else if (choice < 0.85) {
          index.delete(id);
          truth.delete(id);
        } else if (choice < 0.852) {
          index.clear();
          truth.clear();
        } else if (choice < 0.99) {
          const expected = [...truth].flatMap(([each, box]) => (meet(box, bounds) ? [each] : []));
          expect([...index.query(bounds)]).toEqual(expected.sort((a, b) => a - b));
        } else {
          const expected = [...truth].flatMap(([a, box]) =>
            [...truth].flatMap(([b, other]) => (a < b && meet(box, other) ? [`${a} ${b}`] : [])),
          );
          const found = [...index.pairs()].flatMap((a, i, all) => (i % 2 ? [] : [`${a} ${all[i + 1]}`]));
          expect(found.sort()).toEqual(expected.sort());
        }
      }
      index.dispose();
    });
    fc.assert(property, { numRuns: 12 * Number(process.env.RUNS ?? 1) });
  });

  test("refuses bad input, and use after dispose", () => {
    const index = create();
    expect(() => index.set(-1, square(0, 0, 1))).toThrow(/^id must/);
    expect(() => index.set(1, square(0, 0, -1))).toThrow(/^bounds\.maxX must be at least minX/);
    expect(() => index.query(square(0, NaN, 1))).toThrow(/^bounds\.minY must/);
    expect(index.pairs()).toHaveLength(0);
    index.dispose();
    index.dispose();
    expect(() => index.pairs()).toThrow(expect.objectContaining({ code: "destroyed" }));
  });
});
