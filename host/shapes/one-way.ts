/** The `oneWay` option of a surface. */

import { boolean, direction, nonNegative, range, withSchema } from "../input/check.js";
import { type Option, Options, readNested } from "../input/options.js";
import { named } from "../input/schema.js";
import { frozenVector, scaled, type Units } from "../input/values.js";
import { SurfaceInput } from "../kernel/generated/layout.js";
import { f32, kernel } from "../kernel/instance.js";
import type { OneWay } from "../types/bodies.js";
import type { Vec2 } from "../types/common.js";

const UP: Vec2 = Object.freeze({ x: 0, y: -1 });
/** A normal that is exactly at the tolerance still blocks. */
const COSINE_ROUNDING = 1e-5;

/** Kept at the length that it was given, so that it reads back the same. */
function readFacing(value: unknown, name: string): Vec2 {
  const facing = frozenVector(value, name);
  direction(facing, name);
  return facing;
}

const ONE_WAY_OPTIONS = new Options({
  direction: { check: withSchema(readFacing, frozenVector.schema), default: UP },
  margin: { check: nonNegative, default: scaled(4) },
  // Wide enough for a steep ramp, and well short of a ledge's end.
  tolerance: { check: range(0, Math.PI), default: Math.PI / 3 },
} satisfies Record<keyof OneWay, Option>);

type OneWaySpec = Readonly<Required<OneWay>> | null;

export const oneWaySide = withSchema(
  (value: unknown, name: string, units: Units): OneWaySpec =>
    value === false || value === null
      ? null
      : readNested(value === true ? {} : value, name, ONE_WAY_OPTIONS, (given) => ONE_WAY_OPTIONS.read(given, units)),
  named("oneWay", { anyOf: [boolean.schema, { type: "null" }, ONE_WAY_OPTIONS.schema()] }),
);

export function writeOneWay(input: number, oneWay: OneWaySpec): void {
  const facing = oneWay ? direction(oneWay.direction, "direction") : UP;
  f32[input + SurfaceInput.facingX] = facing.x;
  f32[input + SurfaceInput.facingY] = facing.y;
  f32[input + SurfaceInput.margin] = oneWay ? oneWay.margin : 0;
  f32[input + SurfaceInput.leastCosine] = oneWay ? kernel.cosine(oneWay.tolerance) - COSINE_ROUNDING : 0;
}
