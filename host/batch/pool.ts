/**
 * Makes a job fail alone, the same way in Node and in browsers. Each thread runs one job at a time, so a death or a hang
 * has one suspect, and stopping the thread harms no other job. Threads start when there is work for them.
 */

import { PhysicsError } from "../input/error.js";
import { failed, messageOf } from "./failure.js";
import type { Result, Runner, Task, Thread } from "./types.js";

/** A place for one thread. It is empty at first, and after its thread has died. */
interface Seat {
  thread?: Promise<Thread>;
}

const LATE = Symbol("late");

async function inTime(work: Promise<Result>, seconds: number | undefined): Promise<Result> {
  if (seconds === undefined) return work;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const alarm = new Promise<never>((_, reject) => {
    timer = setTimeout(reject, seconds * 1000, LATE);
  });
  return Promise.race([work, alarm]).finally(() => clearTimeout(timer));
}

async function vacate(seat: Seat): Promise<void> {
  const thread = await seat.thread?.catch(() => undefined);
  await thread?.stop();
  seat.thread = undefined;
}

export class Pool implements Runner {
  readonly appetite: number;
  readonly #seats: Seat[];
  readonly #free: Seat[];
  readonly #waiting: ((seat: Seat) => void)[] = [];
  readonly #startThread: () => Promise<Thread>;
  #closed = false;

  /** `startThread` resolves once the worker is ready, so that its start-up does not count against a time limit. */
  constructor(size: number, startThread: () => Promise<Thread>) {
    // One task runs and one waits, so that no thread idles while the caller handles a result.
    this.appetite = 2 * size;
    this.#seats = Array.from({ length: size }, () => ({}));
    this.#free = [...this.#seats];
    this.#startThread = startThread;
  }

  async run(task: Task): Promise<Result> {
    const seat = this.#free.pop() ?? (await new Promise<Seat>((resolve) => this.#waiting.push(resolve)));
    try {
      return await this.#runIn(seat, task);
    } finally {
      const next = this.#waiting.shift();
      if (next) next(seat);
      else this.#free.push(seat);
    }
  }

  async #runIn(seat: Seat, task: Task): Promise<Result> {
    if (this.#closed) throw new Error("the pool is closed");
    const fresh = seat.thread === undefined;
    seat.thread ??= this.#startThread().catch((cause: unknown) => {
      throw new PhysicsError("unsupported", `a worker could not be started: ${messageOf(cause)}`, { cause });
    });
    const thread = await seat.thread;
    try {
      return await inTime(thread.run(task), task.timeout);
    } catch (error) {
      await vacate(seat);
      if (error === LATE) return failed(task.job.id, `timed out after ${task.timeout} s`);
      // A timer that an earlier job left behind may be the killer. Only a fresh thread shows that this job is.
      return fresh ? failed(task.job.id, `its worker died: ${messageOf(error)}`) : this.#runIn(seat, task);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all(this.#seats.map(vacate));
  }
}
