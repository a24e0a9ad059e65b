import { availableParallelism } from "node:os";
import { Pool } from "../pool.js";
import type { Runner, Thread } from "../types.js";
import { moduleUrl, THREAD_FILE } from "./files.js";

/** A piscina of one thread, because `Pool` has to choose which thread runs a job again. */
async function startThread(): Promise<Thread> {
  const { Piscina } = await import("piscina");
  // With atomics, a thread's event loop stands still between jobs, and the worlds that they dropped are never freed.
  const piscina = new Piscina({ filename: THREAD_FILE, minThreads: 1, maxThreads: 1, atomics: "disabled" });
  // A death between two jobs is nobody's result, and piscina replaces the thread.
  piscina.on("error", () => {});
  let stopped: Promise<void> | undefined;
  const stop = (): Promise<void> => (stopped ??= piscina.destroy());
  try {
    await piscina.run(undefined, { name: "warmUp" });
  } catch (error) {
    await stop();
    throw error;
  }
  return {
    run: ({ job, ...task }) =>
      piscina.run({ ...task, job: "module" in job ? { ...job, module: moduleUrl(job.module) } : job }),
    stop,
  };
}

export const openThreads = (size: number = availableParallelism()): Runner => new Pool(size, startThread);
