import { between } from "../input/check.js";
import { startKernel } from "../kernel/instance.js";

const LARGEST_ARGUMENT = 1e15;
const argument = (value: unknown, name: string): number => between(value, name, -LARGEST_ARGUMENT, LARGEST_ARGUMENT);

/** The kernel's sine: the same bits on every machine, and within 5e-7 of the true value. */
export function sin(angle: number): number {
  return startKernel().sine(argument(angle, "angle")) + 0;
}

/** The kernel's cosine: the same bits on every machine, and within 5e-7 of the true value. */
export function cos(angle: number): number {
  return startKernel().cosine(argument(angle, "angle")) + 0;
}

/** The angle of (x, y), from −π to π, with the same bits on every machine. */
export function atan2(y: number, x: number): number {
  return startKernel().arctangent(argument(y, "y"), argument(x, "x"));
}
