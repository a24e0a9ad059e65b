/**
 * Many worlds at once: on every core of this machine, or on every machine that serves a queue. Each job has a world to
 * itself and the kernel is deterministic, so a result does not depend on where the job ran, or beside what.
 *
 * @module thud2d/batch
 */
import { openThreads } from "./node/threads.js";
import { openQueue } from "./queue/submit.js";
import { streamResults } from "./stream.js";
import type { BatchOptions, Job, Result } from "./types.js";

export type { BatchOptions, BatchSignal, Job, Result } from "./types.js";

/**
 * Runs the jobs, and gives one result for each, in the order in which they end. Jobs are taken only as results are read.
 * A job that throws, passes its time limit or kills its worker gets an `error`, and the others go on. Leaving the loop
 * early stops the workers.
 */
export function runBatch(jobs: Iterable<Job> | AsyncIterable<Job>, options: BatchOptions = {}): AsyncIterable<Result> {
  return streamResults(jobs, options, async ({ queue, workers }) =>
    queue === undefined ? openThreads(workers) : openQueue(queue, workers),
  );
}
