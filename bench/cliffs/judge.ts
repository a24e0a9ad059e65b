import { spawnSync } from "node:child_process";
import { buildSync } from "esbuild";
import { brief, table, times } from "../format.js";
import { CLIFFS } from "./catalogue.js";
import type { Measurement } from "./measure.js";

const MEASURE = "build/cliffs/measure.mjs";
/** With no baseline compiler and no other thread, a sample's processor time is its own. */
const FLAGS = ["--no-liftoff", "--single-threaded", "--expose-gc"];
const TIMEOUT_MS = 60_000;
/** A cliff is in every process and noise is not, so a ratio past its limit is measured again, and the least counts. */
const MOST_ATTEMPTS = 4;
/** No noise explains a ratio this many times its limit. */
const HOPELESS = 3;

export interface Verdict {
  name: string;
  ok: boolean;
  /** Or why there is none. */
  measurement: Measurement | string;
}

/** Each has a process of its own, so that it does not inherit another's heap. */
function measure(name: string): Measurement | string {
  const { status, stdout, stderr, error } = spawnSync(process.execPath, [...FLAGS, MEASURE, name], {
    encoding: "utf8",
    timeout: TIMEOUT_MS,
  });
  return status === 0 ? JSON.parse(stdout) : (error?.message ?? stderr.match(/^\w*Error\b.*/m)?.[0] ?? stderr);
}

function judgeCliff(name: string): Verdict {
  const { limit } = CLIFFS[name];
  let least: Measurement | undefined;
  for (let attempt = 1; ; attempt++) {
    const measurement = measure(name);
    if (typeof measurement === "string") return { name, ok: false, measurement };
    if (!least || measurement.ratio < least.ratio) least = measurement;
    const ok = least.ratio <= limit;
    if (ok || least.ratio > HOPELESS * limit || attempt === MOST_ATTEMPTS) return { name, ok, measurement: least };
  }
}

/** Measures the build in dist/. */
export function judgeCliffs(names: readonly string[]): Verdict[] {
  buildSync({
    entryPoints: ["bench/cliffs/measure.ts"],
    outfile: MEASURE,
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
  });
  return names.map(judgeCliff);
}

export function describeCliffs(verdicts: readonly Verdict[]): string {
  const rows = verdicts.map(({ name, ok, measurement }) => {
    const { change, limit } = CLIFFS[name];
    if (typeof measurement === "string") return [name, change, "", "", "", `${limit}×`, `FAILED: ${measurement}`];
    const { plainMs, changedMs, ratio } = measurement;
    return [
      name,
      change,
      `${brief(plainMs)} ms`,
      `${brief(changedMs)} ms`,
      times(ratio),
      `${limit}×`,
      ok ? "ok" : "CLIFF",
    ];
  });
  return table(["Name", "Change", "Without", "With", "Ratio", "Limit", "Verdict"], rows);
}
