// What each Web Worker runs. The build bundles it, with the kernel, into the text `WEB_WORKER_SOURCE`.
import { startKernel } from "../../internal.js";
import { simulate } from "../simulate.js";
import type { Task } from "../types.js";

// A worker that closes itself tells nobody, and its job would never end.
self.close = () => reportError(new Error("it called close()"));
addEventListener("message", async ({ data }: MessageEvent<Task>) => postMessage({ thud2d: await simulate(data) }));

startKernel();
postMessage({ thud2d: "ready" });
