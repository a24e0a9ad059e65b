import fc from "fast-check";
import { PhysicsError } from "thud2d";
import { atan2, cos, sin } from "thud2d/math";
import { expect, test } from "vitest";

const number = fc.oneof(
  fc.integer({ min: -1e6, max: 1e6 }).map((n) => n / 1e5),
  fc.integer().map((n) => n / 1e3),
);

test("trigonometry needs no world, and is good to about seven digits", () => {
  const agrees = (a, b) => {
    expect(Math.abs(sin(a) - Math.sin(a))).toBeLessThan(5e-7);
    expect(Math.abs(cos(a) - Math.cos(a))).toBeLessThan(5e-7);
    expect(Math.abs(atan2(a, b) - Math.atan2(a, b))).toBeLessThan(5e-7);
  };
  fc.assert(fc.property(number, number, agrees), { numRuns: 2000 });
  expect([sin(0), cos(0), atan2(0, 0)]).toEqual([0, 1, 0]);
});

test("what is not a finite number is refused", () => {
  for (const call of [() => sin(Number.NaN), () => cos("1"), () => atan2(1)]) expect(call).toThrow(PhysicsError);
});
