/** The side of a queue that hands out jobs and collects their results. */
import { randomUUID } from "node:crypto";
import type { Queue } from "bullmq";
import type { Redis } from "ioredis";
import { failed } from "../failure.js";
import { packageVersion } from "../node/files.js";
import type { Result, Runner, Task } from "../types.js";
import {
  connect,
  decode,
  encode,
  loadPeers,
  type ModuleName,
  nameModule,
  QUEUE,
  type Reply,
  unreachable,
} from "./protocol.js";

/** How many remote threads to keep supplied, unless told. */
const FLEET = 128;

class Submitter implements Runner {
  readonly appetite: number;
  readonly #queue: Queue;
  readonly #writer: Redis;
  /** It blocks while it waits, so it is a connection of its own. */
  readonly #reader: Redis;
  readonly #batch = randomUUID();
  readonly #replyTo = `${QUEUE}:results:${this.#batch}`;
  readonly #version = packageVersion();
  readonly #modules = new Map<string, ModuleName>();
  readonly #open = new Map<string, { resolve(result: Result): void; reject(error: unknown): void }>();
  #tickets = 0;
  #fault: unknown;
  readonly #url: string;

  constructor(url: string, queue: Queue, writer: Redis, reader: Redis, workers: number) {
    this.appetite = 2 * workers;
    this.#url = url;
    this.#queue = queue.on("error", this.#fail);
    this.#writer = writer;
    this.#reader = reader;
    this.#collect().catch(this.#fail);
  }

  readonly #fail = (cause: unknown): void => {
    this.#fault ??= unreachable(this.#url, cause);
    for (const { reject } of this.#open.values()) reject(this.#fault);
  };

  async #collect(): Promise<void> {
    for (;;) {
      const popped = await this.#reader.blpop(this.#replyTo, 5);
      if (!popped) continue;
      const { ticket, result } = decode<Reply>(popped[1]);
      this.#open.get(ticket)?.resolve(result);
      this.#open.delete(ticket);
    }
  }

  #name(module: string): ModuleName {
    const name = this.#modules.get(module) ?? nameModule(module);
    this.#modules.set(module, name);
    return name;
  }

  async run(task: Task): Promise<Result> {
    if (this.#fault) throw this.#fault;
    const module = "module" in task.job ? this.#name(task.job.module) : undefined;
    let request: string;
    try {
      request = encode({ task, module, version: this.#version, replyTo: this.#replyTo });
    } catch (error) {
      return failed(task.job.id, error);
    }
    const jobId = `${this.#batch}-${this.#tickets++}`;
    return new Promise((resolve, reject) => {
      this.#open.set(jobId, { resolve, reject });
      this.#queue.add("job", request, { jobId, removeOnComplete: true, removeOnFail: true }).catch(this.#fail);
    });
  }

  /** Withdraws the jobs that no worker has taken. */
  async close(): Promise<void> {
    await Promise.allSettled([...this.#open.keys()].map((ticket) => this.#queue.remove(ticket)));
    await Promise.allSettled([this.#writer.del(this.#replyTo), this.#queue.close()]);
    this.#reader.disconnect();
    this.#writer.disconnect();
  }
}

/** A lost connection ends the batch: Redis may have lost the jobs too, and waiting for those would never end. */
export async function openQueue(url: string, workers: number = FLEET): Promise<Runner> {
  const [{ Queue }] = await loadPeers();
  const writer = await connect(url, () => null);
  const reader = await connect(url, () => null).catch((error: unknown) => {
    writer.disconnect();
    throw error;
  });
  return new Submitter(url, new Queue(QUEUE, { connection: writer }), writer, reader, workers);
}
