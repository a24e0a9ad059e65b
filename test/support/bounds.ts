/** Bounds on a measurement, whose failure names it and gives its value. */
import { expect } from "vitest";

export function expectOver(actual, least, what) {
  expect(actual, `${what} is ${actual}`).toBeGreaterThan(least);
}

export function expectUnder(actual, most, what) {
  expect(actual, `${what} is ${actual}`).toBeLessThan(most);
}

export function expectBetween(actual, least, most, what) {
  expectOver(actual, least, what);
  expectUnder(actual, most, what);
}

/** That none of the trials is `wrong`. */
export function expectNone(trials, wrong, what) {
  const count = trials.filter(wrong).length;
  expect(count, `${count} of ${trials.length} ${what}`).toBe(0);
}
