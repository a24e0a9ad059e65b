// `thud2d/batch` outside Node. The build puts it in the place of index.ts, whose types it shares.

import { PhysicsError } from "../input/error.js";
import type { runBatch as runInNode } from "./index.js";
import { streamResults } from "./stream.js";
import { openWebWorkers } from "./web/workers.js";

export const runBatch: typeof runInNode = (jobs, options = {}) =>
  streamResults(jobs, options, async ({ queue, workers }) => {
    if (queue !== undefined) throw new PhysicsError("unsupported", "queue needs Node: a browser cannot reach Redis");
    if (typeof Worker === "undefined")
      throw new PhysicsError("unsupported", "this build of runBatch needs Web Workers");
    return openWebWorkers(workers);
  });
