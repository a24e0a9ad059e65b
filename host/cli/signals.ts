import { constants } from "node:os";

let listener: (() => void) | undefined;

/** The next signal resolves this instead of ending the process. */
export function nextSignal(): Promise<void> {
  return new Promise((resolve) => {
    listener = resolve;
  });
}

/** Ends by `process.exit`, so that unfinished files are removed. */
export function exitOnSignals(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => {
      if (!listener) {
        if (process.stderr.isTTY) process.stderr.write("\n");
        process.exit(128 + constants.signals[signal]);
      }
      listener();
      listener = undefined;
    });
  }
}
