import { PhysicsError } from "thud2d";
import { expect, test } from "vitest";

test("a PhysicsError is an Error with a code", () => {
  const error = new PhysicsError("limit", "too many");
  expect(error).toBeInstanceOf(Error);
  expect([error.name, error.code, error.message]).toEqual(["PhysicsError", "limit", "too many"]);
});
