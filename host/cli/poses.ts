import type { World } from "../internal.js";
import { type Arguments, UsageError } from "./arguments.js";
import type { Output } from "./output.js";

const COLUMNS = ["step", "id", "x", "y", "angle", "vx", "vy", "angularVelocity"] as const;
const CHUNK = 1 << 16;

export type PoseFormat = "csv" | "ndjson";

export function poseFormat(given: Arguments): PoseFormat {
  const format = given.text("format") ?? (/\.(ndjson|jsonl?)$/i.test(given.text("poses") ?? "") ? "ndjson" : "csv");
  if (format === "csv" || format === "ndjson") return format;
  throw new UsageError(`--format must be csv or ndjson, but got ${format}`);
}

/** One row for each body, each time that it is asked. */
export class PoseWriter {
  readonly #output: Output;
  readonly #format: PoseFormat;
  #pending: string;

  constructor(output: Output, format: PoseFormat) {
    this.#output = output;
    this.#format = format;
    this.#pending = format === "csv" ? `${COLUMNS.join(",")}\n` : "";
  }

  async record(world: World): Promise<void> {
    const step = world.stepCount;
    for (const { id, x, y, angle, vx, vy, angularVelocity } of world.bodies()) {
      const row = { step, id, x, y, angle, vx, vy, angularVelocity };
      this.#pending += `${this.#format === "csv" ? COLUMNS.map((name) => row[name]).join(",") : JSON.stringify(row)}\n`;
      if (this.#pending.length > CHUNK) await this.flush();
    }
  }

  async flush(): Promise<void> {
    const text = this.#pending;
    this.#pending = "";
    await this.#output.write(text);
  }
}
