/**
 * Jobs travel through one BullMQ queue, which hands a dead worker's job to another. Results come back through a Redis
 * list for each batch: BullMQ's own event stream is trimmed, and would keep every final scene until then.
 * A job may thus run twice, but only its first result counts, and both are the same.
 */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { Deserializer, Serializer } from "node:v8";
import type { Redis, RedisOptions } from "ioredis";
import { PhysicsError } from "../../input/error.js";
import { messageOf } from "../failure.js";
import { moduleUrl } from "../node/files.js";
import type { Result, Task } from "../types.js";

export const QUEUE = "thud2d";

/** A module as machines with different folders can agree on it. A sender that lacks the file gives no `digest`. */
export interface ModuleName {
  url: string;
  name: string;
  digest?: string;
}

export interface Request {
  task: Task;
  module: ModuleName | undefined;
  /** Hashes hold within one release. */
  version: string;
  replyTo: string;
}

export interface Reply {
  ticket: string;
  result: Result;
}

/** The structured clone that threads use too, so that a value is the same either way. JSON would lose NaN and typed arrays. */
export function encode(message: Request | Reply): string {
  const serializer = new Serializer();
  serializer.writeHeader();
  serializer.writeValue(message);
  return serializer.releaseBuffer().toString("base64");
}

export function decode<Message extends Request | Reply>(text: string): Message {
  const deserializer = new Deserializer(Buffer.from(text, "base64"));
  deserializer.readHeader();
  return deserializer.readValue();
}

export function nameModule(module: string): ModuleName {
  const url = moduleUrl(module);
  try {
    const path = fileURLToPath(url);
    const source = readFileSync(path, "latin1").replaceAll("\r\n", "\n");
    return { url, name: basename(path), digest: createHash("sha256").update(source).digest("hex") };
  } catch {
    return { url, name: basename(module) };
  }
}

/** The peers are optional, so they load only when a queue is used. */
export async function loadPeers(): Promise<[typeof import("bullmq"), typeof import("ioredis")]> {
  try {
    return await Promise.all([import("bullmq"), import("ioredis")]);
  } catch (cause) {
    throw new PhysicsError("unsupported", "a queue needs two more packages: npm install bullmq ioredis", { cause });
  }
}

/** It names the host alone, as the URL may hold a password. */
export function unreachable(url: string, cause: unknown): PhysicsError {
  const reason = (cause as NodeJS.ErrnoException | undefined)?.code ?? messageOf(cause);
  return new PhysicsError("unsupported", `cannot use the queue at ${new URL(url).host}: ${reason}`, { cause });
}

const CONNECT_MS = 10_000;

/** Fails at once if Redis is not there, where ioredis would try for ever. */
export async function connect(url: string, retryStrategy: RedisOptions["retryStrategy"]): Promise<Redis> {
  const [, { Redis }] = await loadPeers();
  const redis = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null, retryStrategy });
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      timer = setTimeout(reject, CONNECT_MS, "no answer");
      redis.on("error", reject).connect().then(resolve, reject);
    });
    return redis;
  } catch (cause) {
    redis.disconnect();
    throw unreachable(url, cause);
  } finally {
    clearTimeout(timer);
  }
}
