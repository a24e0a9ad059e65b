import { readFileSync } from "node:fs";
import fc from "fast-check";

fc.configureGlobal({ seed: Number(process.env.SEED ?? 1) });

// The debug kernel checks its assertions, and validates every structure after each step.
if (process.env.KERNEL === "debug") {
  const { loadKernel } = await import("thud2d");
  await loadKernel(readFileSync(new URL("../build/debug.wasm", import.meta.url)));
}
