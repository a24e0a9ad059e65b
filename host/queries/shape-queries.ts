/** Shapes that are in no world. The kernel gets them measured from the first, so they keep their precision anywhere. */
import { finite, orDefault, direction as readDirection, record } from "../input/check.js";
import { PhysicsError } from "../input/error.js";
import { ORIGIN } from "../input/vectors.js";
import { idleKernel } from "../kernel/access.js";
import { Impact } from "../kernel/generated/layout.js";
import { f32, i32, kernel } from "../kernel/instance.js";
import { anyShape } from "../shapes/options.js";
import { writeShape } from "../shapes/write.js";
import type { Separation } from "../types/bodies.js";
import type { Vec2 } from "../types/common.js";
import type { Placed, RayHit, SweepHit } from "../types/geometry.js";
import { readPoint, readReach } from "./arguments.js";
import { pointAt, separationAt } from "./results.js";

/** Other keys are let through, so that a game's own objects can be passed as they are. */
function readPlaced(value: unknown, name: string): Required<Placed> {
  idleKernel();
  const given = record(value, name);
  const { x, y } = readPoint(given, name);
  return {
    shape: anyShape(given.shape, `${name}.shape`),
    x,
    y,
    angle: finite(orDefault(given.angle, 0), `${name}.angle`),
  };
}

function tooSmall(name: string): PhysicsError {
  return new PhysicsError("limit", `${name}.shape is too small for 32-bit floats to keep its outline where it is`);
}

function keep(b: Required<Placed>, origin: Vec2): void {
  writeShape(b.shape, { x: b.x - origin.x, y: b.y - origin.y }, b.angle);
  if (!kernel.keepShape()) throw tooSmall("b");
}

/** Hands both shapes to the kernel, and returns the first. */
function writePair(first: unknown, second: unknown): Placed {
  const [a, b] = [readPlaced(first, "a"), readPlaced(second, "b")];
  keep(b, a);
  writeShape(a.shape, ORIGIN, a.angle);
  return a;
}

export function separateShapes(a: unknown, b: unknown): Separation {
  const { x, y } = writePair(a, b);
  const address = kernel.separateFromKept();
  if (!address) throw tooSmall("a");
  return separationAt(address, x, y);
}

export function sweepShape(a: unknown, motionValue: unknown, b: unknown): SweepHit | null {
  const motion = readPoint(motionValue, "motion");
  const length = Math.sqrt(motion.x * motion.x + motion.y * motion.y);
  const { x, y } = writePair(a, b);
  const word = kernel.sweepAtKept(length && motion.x / length, length && motion.y / length, length) >> 2;
  if (!word) return null;
  const time = length && Math.min(f32[word + Impact.distance] / length, 1);
  return { time, normal: pointAt(word + Impact.normalX), point: pointAt(word + Impact.x, x, y) };
}

export function raycastShape(origin: unknown, direction: unknown, maxDistance: unknown, b: unknown): RayHit | null {
  const from = readPoint(origin, "origin");
  const along = readDirection(direction, "direction");
  const reach = readReach(maxDistance, "maxDistance");
  keep(readPlaced(b, "b"), from);
  const word = kernel.castRayAtKept(along.x, along.y, reach) >> 2;
  if (!word) return null;
  return {
    distance: f32[word + Impact.distance],
    point: pointAt(word + Impact.x, from.x, from.y),
    normal: pointAt(word + Impact.normalX),
    inside: i32[word + Impact.inside] !== 0,
  };
}
