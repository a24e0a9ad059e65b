import { fileURLToPath } from "node:url";
import pile from "./fixtures/pile.mjs";

export const PILE = fileURLToPath(new URL("fixtures/pile.mjs", import.meta.url));
export const VALUES = fileURLToPath(new URL("fixtures/values.cjs", import.meta.url));

export const pileJob = (id, params = {}, steps = 30) => ({ id: String(id), steps, module: PILE, params });

/** The truth that a batch must match: the same module, stepped in this thread. */
export async function direct(params, steps = 30) {
  const { world, result } = await pile(params);
  world.step(steps);
  return { hash: world.hash(), value: result() };
}

/** Results by id. It fails if a job has two. */
export async function collect(results) {
  const byId = {};
  for await (const result of results) {
    if (result.id in byId) throw new Error(`two results for ${result.id}`);
    byId[result.id] = result;
  }
  return byId;
}
