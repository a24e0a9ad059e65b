import fc from "fast-check";
import { PhysicsError } from "thud2d";
import { fixed, fixedVec } from "thud2d/math";
import { expect, test } from "vitest";

const ONE = 65_536;
const MIN = -(2 ** 31);
const MAX = 2 ** 31 - 1;
const { from, toNumber } = fixed;
const any = fc.oneof(
  fc.integer({ min: MIN, max: MAX }),
  fc.integer({ min: -1e7, max: 1e7 }),
  fc.integer({ min: -99, max: 99 }),
);
const vector = fc.record({ x: any, y: any });
const clamp = (exact) => Math.max(MIN, Math.min(MAX, Number(exact)));
const always = (...args) => fc.assert(fc.property(...args), { numRuns: 2000 });
const expectWithin = (units, raw, truth) => expect(Math.abs(raw - truth * ONE)).toBeLessThanOrEqual(units);

test.each([1, 4, 100, 32_767])("the square root of %d is right to the last place", (value) => {
  expectWithin(0.5, fixed.sqrt(from(value)), Math.sqrt(value));
});

test.each([200, 0.003])("the length of (%d, 0) neither overflows nor vanishes", (x) => {
  expectWithin(1, fixedVec.length({ x: from(x), y: from(0) }), x);
});

test("damping treats both signs alike, and comes to rest", () => {
  let [right, left] = [from(1), from(-1)];
  for (let i = 0; i < 1000; i++) {
    [right, left] = [fixed.mul(right, from(0.99)), fixed.mul(left, from(0.99))];
    expect(right + left).toBe(0);
  }
  expect([right, left]).toEqual([0, 0]);
});

test("conversion rounds to the nearest, saturates and never gives −0", () => {
  expect([1.5, -1.5, 1e-9, -1e-9, 0.6 / ONE, -0.6 / ONE, 1e300, -40_000].map(from)).toEqual([
    98_304,
    -98_304,
    0,
    0,
    1,
    -1,
    MAX,
    MIN,
  ]);
  always(any, (a) => from(toNumber(a)) === a);
});

test("arithmetic equals BigInt's, saturated", () => {
  always(any, any, (a, b) => {
    const [p, q] = [BigInt(a), BigInt(b)];
    const results = ["add", "sub", "mul", "min", "max", "neg", "abs"].map((name) => fixed[name](a, b));
    expect(results).toEqual(
      [p + q, p - q, (p * q) / 65_536n, p < q ? p : q, p < q ? q : p, -p, p < 0 ? -p : p].map(clamp),
    );
    if (b) expect(fixed.div(a, b)).toBe(clamp((p * 65_536n) / q));
  });
  expect([fixed.neg(MIN), fixed.abs(MIN), fixed.mul(MIN, MIN)]).toEqual([MAX, MAX, MAX]);
});

test("roots and lengths are the nearest integers", () => {
  const isNearest = (root, square) => {
    const twice = 2n * BigInt(root);
    return (root === 0 || (twice - 1n) ** 2n < 4n * square) && (root === MAX || 4n * square < (twice + 1n) ** 2n);
  };
  always(any, (a) => a < 0 || isNearest(fixed.sqrt(a), BigInt(a) * 65_536n));
  always(vector, (v) => isNearest(fixedVec.length(v), BigInt(v.x) ** 2n + BigInt(v.y) ** 2n));
});

test("trigonometry is within one unit at every size", () => {
  always(any, any, (a, b) => {
    expectWithin(1, fixed.sin(a), Math.sin(a / ONE));
    expectWithin(1, fixed.cos(a), Math.cos(a / ONE));
    expectWithin(1, fixed.atan2(a, b), Math.atan2(a, b));
  });
});

test("trigonometry is exact on the axes, and symmetric", () => {
  expect([fixed.sin(0), fixed.cos(0), fixed.sin(from(Math.PI / 2)), fixed.cos(from(Math.PI))]).toEqual([
    0,
    ONE,
    ONE,
    -ONE,
  ]);
  expect([fixed.atan2(0, 0), fixed.atan2(0, -1), fixed.atan2(-1, 0)]).toEqual([0, from(Math.PI), from(-Math.PI / 2)]);
  always(fc.nat(MAX), (a) => fixed.sin(a) + fixed.sin(-a) === 0 && fixed.cos(a) === fixed.cos(-a));
});

test("vectors work part by part, and a dot product survives terms that cancel", () => {
  always(vector, vector, (a, b) => {
    expect(fixedVec.add(a, b)).toEqual({ x: clamp(a.x + b.x), y: clamp(a.y + b.y) });
    expect(fixedVec.sub(a, b)).toEqual({ x: clamp(a.x - b.x), y: clamp(a.y - b.y) });
    expect(fixedVec.scale(a, b.x)).toEqual({ x: fixed.mul(a.x, b.x), y: fixed.mul(a.y, b.x) });
    expect(fixedVec.dot(a, b)).toBe(clamp((BigInt(a.x) * BigInt(b.x) + BigInt(a.y) * BigInt(b.y)) / 65_536n));
  });
  expect(fixedVec.dot({ x: MAX, y: MAX - ONE }, { x: MAX, y: -MAX })).toBe(MAX);
  expect(fixedVec.dot({ x: MAX, y: MAX - 1 }, { x: MAX, y: -MAX })).toBe(32_767);
});

test("normalize keeps the direction of the shortest and the longest vectors", () => {
  always(fc.oneof(vector, fc.constantFrom({ x: 1, y: 1 }, { x: MIN, y: MIN }, { x: 0, y: 0 })), (v) => {
    const length = Math.hypot(v.x, v.y) || 1;
    expectWithin(0.51, fixedVec.normalize(v).x, v.x / length);
    expectWithin(0.51, fixedVec.normalize(v).y, v.y / length);
  });
});

test.each([
  [() => fixed.div(ONE, 0), /zero/],
  [() => fixed.sqrt(-1), /zero or more/],
  [() => from(Number.NaN), /finite/],
  [() => fixed.mul(ONE, 0.5), /b must be a fixed-point/],
  [() => fixed.sin(undefined), /angle/],
  [() => fixedVec.length(null), /x and y/],
  [() => fixedVec.dot({ x: 1, y: 0.5 }, { x: 1, y: 1 }), /y must be/],
])("bad input is refused: %s", (call, message) => {
  expect(call).toThrow(PhysicsError);
  expect(call).toThrow(message);
});
