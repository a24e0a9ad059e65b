/** What happens inside a worker: build the world, step it, and report. */

import { callback } from "../input/check.js";
import { invalid, PhysicsError } from "../input/error.js";
import { World } from "../internal.js";
import { failed } from "./failure.js";
import type { Result, Task } from "./types.js";

/** What a module's default export returns. */
export interface Simulation {
  world: World;
  result?(): unknown;
}

/** The second argument serves a module that cannot import the package by name, as in a Web Worker. */
export async function buildSimulation(url: string, params: unknown): Promise<Simulation> {
  const { default: exported } = await import(url);
  // CommonJS that was compiled from an ES module has its default one level down.
  const build = callback(exported?.default ?? exported, "the module's default export");
  const built = await build(params, { World, PhysicsError });
  // Not `instanceof`: a bundled module brings its own copy of the class.
  if (typeof built?.world?.hash !== "function") throw invalid("what the module returns", "{ world, result? }", built);
  if (built.result !== undefined) callback(built.result, "the module's result");
  return built;
}

/** Copies the typed arrays in a value. Sending a view, such as `world.poses.x`, would send all of the kernel's memory. */
function withoutViews(value: unknown, copies: Map<object, object>): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (ArrayBuffer.isView(value) && "slice" in value) return Uint8Array.prototype.slice.call(value);
  if (!Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype) return value;
  if (copies.has(value)) return copies.get(value);
  const copy = (Array.isArray(value) ? [...value] : { ...value }) as Record<string, unknown>;
  copies.set(value, copy);
  for (const key of Object.keys(copy)) copy[key] = withoutViews(copy[key], copies);
  return copy;
}

/** What `result()` gives, in a form that outlives the world and can leave the thread. */
export async function valueFrom(simulation: Simulation): Promise<unknown> {
  return structuredClone(withoutViews(await simulation.result?.(), new Map()));
}

export async function simulate({ job, scenes }: Task): Promise<Result> {
  const start = performance.now();
  try {
    const simulation =
      "scene" in job ? { world: World.load(job.scene) } : await buildSimulation(job.module, job.params);
    const { world } = simulation;
    try {
      world.step(job.steps);
      const hash = world.hash();
      const scene = scenes ? structuredClone(world.save({ exact: true })) : undefined;
      const value = await valueFrom(simulation);
      const ms = performance.now() - start;
      return { id: job.id, hash, ms, ...(value !== undefined && { value }), ...(scene && { scene }) };
    } finally {
      world.dispose();
    }
  } catch (error) {
    return failed(job.id, error);
  }
}
