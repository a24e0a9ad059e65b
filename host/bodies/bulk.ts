import type { Core } from "../core/core.js";
import { list, pairs } from "../input/check.js";
import { invalid } from "../input/error.js";
import { BulkEntry } from "../kernel/generated/layout.js";
import { f32, i32, kernel } from "../kernel/instance.js";
import { BodyHandle } from "./body.js";

/** Checks a list of bodies and an x, y pair for each, and hands them to the kernel. */
export function writeBulk(core: Core, bodies: unknown, values: unknown, name: string, largest: number): void {
  const handles = list(bodies, "bodies");
  const numbers = pairs(values, name, largest);
  if (numbers.length !== handles.length * 2)
    throw invalid(`${name}.length`, `${handles.length * 2}, two for each body`, numbers.length);

  core.forEdit();
  let word = kernel.reserveBulk(handles.length) >> 2;
  for (let i = 0; i < handles.length; i++, word += BulkEntry.WORDS) {
    const body = handles[i];
    const isSound = body instanceof BodyHandle && body.core === core && body.alive;
    const { row } = isSound ? body : core.bodies.check(body, `bodies[${i}]`);
    core.bodyChanges.add(row);
    i32[word + BulkEntry.body] = row;
    f32[word + BulkEntry.x] = numbers[2 * i];
    f32[word + BulkEntry.y] = numbers[2 * i + 1];
  }
}
