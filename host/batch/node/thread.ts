// What piscina loads in each thread.
import { Console } from "node:console";
import { startKernel } from "../../internal.js";
import { simulate } from "../simulate.js";
import type { Result, Task } from "../types.js";

// Standard output is left to the results.
globalThis.console = new Console(process.stderr);

export function warmUp(): void {
  startKernel();
}

export default async function run(task: Task): Promise<Result> {
  const result = await simulate(task);
  // The thread may be stopped as soon as it answers, and what it has logged would go with it.
  if (process.stderr.writableLength > 0) await new Promise((flushed) => process.stderr.write("", flushed));
  return result;
}
