import fc from "fast-check";
import { PhysicsError } from "thud2d";
import { Random } from "thud2d/math";
import { expect, test } from "vitest";

const take = (count, draw) => Array.from({ length: count }, draw);

/** Pearson's statistic for six equally likely buckets. One fair sample in a thousand passes 20.5. */
function chiSquared(buckets) {
  const expected = buckets.length / 6;
  return take(6, (_, i) => buckets.filter((bucket) => bucket === i).length).reduce(
    (sum, count) => sum + (count - expected) ** 2 / expected,
    0,
  );
}

test("the sequence is that of xoshiro128**", () => {
  const random = new Random(0);
  random.state = [1, 2, 3, 4];
  expect(take(6, () => random.next() * 2 ** 32)).toEqual([11520, 0, 5927040, 70819200, 2031721883, 1637235492]);
});

test("a seed repeats, and other seeds do not", () => {
  expect(new Random(7).state).toEqual(new Random(7).state);
  expect(new Random(-0).state).toEqual(new Random(0).state);
  const seeds = [0, 1, -1, 0.5, 2 ** 32, 2 ** 32 + 1, 1.7e12, 1.7e12 + 1, 2 ** 53 - 1];
  expect(new Set(seeds.map((seed) => new Random(seed).next())).size).toBe(seeds.length);
  expect(chiSquared(take(6000, (_, seed) => new Random(seed).int(0, 5)))).toBeLessThan(20.5);
});

test("a state survives JSON, and is a copy", () => {
  const random = new Random(3);
  const { state } = random;
  const ahead = take(5, () => random.next());
  random.state = JSON.parse(JSON.stringify(state));
  expect(take(5, () => random.next())).toEqual(ahead);
});

test.each([1, 2 ** 29, 2 ** 50])(
  "int is fair over six buckets of %d, where a remainder alone would not be",
  (width) => {
    const random = new Random(11);
    expect(chiSquared(take(6000, () => Math.floor(random.int(0, 6 * width - 1) / width)))).toBeLessThan(20.5);
  },
);

test("draws keep to their bounds", () => {
  fc.assert(
    fc.property(fc.integer(), fc.integer(), fc.nat(3), (seed, min, width) => {
      const random = new Random(seed);
      expect(new Set(take(100, () => random.int(min, min + width) - min))).toEqual(
        new Set(take(width + 1, (_, i) => i)),
      );
      const value = random.range(min, min + width + 0.5);
      expect(value >= min && value < min + width + 0.5).toBe(true);
    }),
  );
  const random = new Random(1);
  expect(take(20, () => random.range(2 ** 53, 2 ** 53 + 2))).not.toContain(2 ** 53 + 2);
  expect(chiSquared(take(6000, () => Math.floor(random.range(-3, 3)) + 3))).toBeLessThan(20.5);
});

test("bad input is refused, and changes nothing", () => {
  const random = new Random(5);
  const states = [[0, 0, 0, 0], [1, 2, 3], [1, 2, 3, 0.5], "1234"];
  const calls = [
    () => new Random(Number.NaN),
    () => random.int(2, 1),
    () => random.int(0, 1.5),
    () => random.range(1, 0),
    ...states.map((state) => () => Object.assign(random, { state })),
  ];
  for (const call of calls) expect(call).toThrow(PhysicsError);
  expect(random.state).toEqual(new Random(5).state);
});
