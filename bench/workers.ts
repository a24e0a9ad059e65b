/** How a batch scales: two workers against one, on the same worlds. Starting and stopping the workers is timed too. */
import { availableParallelism } from "node:os";
import type * as batch from "../host/batch/index.js";

const BODIES = 200;
const STEPS = 120;

export interface Scaling {
  worlds: number;
  /** Seconds for the whole batch: the best of the rounds, since a busy machine only ever adds time. */
  oneWorker: number;
  twoWorkers: number;
  ratio: number;
  /** The share of one worker's time that is spent outside its jobs. */
  overhead: number;
}

function* jobs(worlds: number): Generator<batch.Job> {
  for (let seed = 0; seed < worlds; seed++) {
    yield { id: String(seed), steps: STEPS, module: "bench/workers-job.mjs", params: { seed, bodies: BODIES } };
  }
}

async function timeBatch(worlds: number, workers: number): Promise<{ seconds: number; busy: number; hashes: string }> {
  const entry = "thud2d/batch";
  const { runBatch }: typeof batch = await import(entry);
  const hashes: string[] = [];
  let busy = 0;
  const start = performance.now();
  for await (const result of runBatch(jobs(worlds), { workers })) {
    if ("error" in result) throw new Error(result.error);
    hashes[Number(result.id)] = result.hash;
    busy += result.ms / 1000;
  }
  return { seconds: (performance.now() - start) / 1000, busy, hashes: hashes.join() };
}

/** Measures, prints and returns the scaling. It throws if the results depend on the number of workers. */
export async function benchWorkers({ worlds = 1000, rounds = 2 } = {}): Promise<Scaling> {
  let [oneWorker, twoWorkers, overhead] = [Infinity, Infinity, 0];
  for (let round = 0; round < rounds; round++) {
    const [one, two] = [await timeBatch(worlds, 1), await timeBatch(worlds, 2)];
    if (one.hashes !== two.hashes) throw new Error("two workers gave other hashes than one");
    if (one.seconds < oneWorker) [oneWorker, overhead] = [one.seconds, 1 - one.busy / one.seconds];
    twoWorkers = Math.min(twoWorkers, two.seconds);
  }
  const ratio = oneWorker / twoWorkers;
  console.log(
    `\nworkers: ${worlds} worlds of ${BODIES} bodies, ${STEPS} steps each, on ${availableParallelism()} cores`,
  );
  console.log(
    `  1 worker  ${oneWorker.toFixed(2).padStart(7)} s, ${(overhead * 100).toFixed(1)}% of it outside the jobs`,
  );
  console.log(
    `  2 workers ${twoWorkers.toFixed(2).padStart(7)} s, ${ratio.toFixed(2)} times the speed, with equal hashes`,
  );
  return { worlds, oneWorker, twoWorkers, ratio, overhead };
}
