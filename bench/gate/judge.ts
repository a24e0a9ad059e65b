import { execFileSync } from "node:child_process";
import { buildSync } from "esbuild";
import { median } from "../statistics.js";
import type { Measurement } from "./measure.js";

/** Halfway between no change and the 30% that must be caught. */
export const SLOWEST = 1.15;
/** A part that comes out above this is measured again. */
const SUSPECT = 1.08;
/** Where code and data land in memory favours one side for a whole process, so each attempt has a new one. */
const MOST_ATTEMPTS = 5;

export interface Verdict extends Measurement {
  part: string;
  /** The ratio of each attempt. `ratio` is their median. */
  attempts: number[];
  ok: boolean;
}

const MEASURE = "build/gate/measure.mjs";

function measure(build: string, baseline: string, parts: string[]): Measurement[] {
  // With no baseline compiler, no sample depends on when a function was optimised.
  const output = execFileSync(process.execPath, ["--no-liftoff", MEASURE, build, baseline, ...parts], {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  return JSON.parse(output);
}

const medianOf = (attempts: Measurement[], key: keyof Measurement): number =>
  median(attempts.map((attempt) => attempt[key]));

/** A suspect is measured until most of the possible attempts agree, since the rest cannot then move the median across. */
function isSettled(attempts: Measurement[]): boolean {
  if (attempts.length === 1 && attempts[0].ratio <= SUSPECT) return true;
  const over = attempts.filter(({ ratio }) => ratio > SLOWEST).length;
  return Math.max(over, attempts.length - over) > MOST_ATTEMPTS / 2;
}

/** `build` and `baseline` are bundles of the package. */
export function judge(build: string, baseline: string, parts: string[]): Verdict[] {
  buildSync({
    entryPoints: ["bench/gate/measure.ts"],
    outfile: MEASURE,
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
  });
  const records = parts.map((part) => ({ part, attempts: [] as Measurement[] }));
  for (let open = records; open.length; open = open.filter(({ attempts }) => !isSettled(attempts))) {
    const measurements = measure(
      build,
      baseline,
      open.map(({ part }) => part),
    );
    for (const [i, { attempts }] of open.entries()) attempts.push(measurements[i]);
  }
  return records.map(({ part, attempts }) => {
    const [ms, baselineMs, ratio] = (["ms", "baselineMs", "ratio"] as const).map((key) => medianOf(attempts, key));
    return { part, ms, baselineMs, ratio, attempts: attempts.map((attempt) => attempt.ratio), ok: ratio <= SLOWEST };
  });
}
