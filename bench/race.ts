/**
 * Times one workload in several engines. They take turns in short bursts, in one process, so that a machine whose speed
 * drifts slows them all alike. A simulation changes as it runs, so every engine must run exactly the same steps: each
 * sample is one burst, and Benchmark.js's own choice of counts is turned off.
 */
import Benchmark from "benchmark";
import type { Package } from "./package.js";
import { mixedPile } from "./scenes/piles.js";
import { ragdollRain } from "./scenes/ragdoll.js";
import { millisecondsOf } from "./statistics.js";
import { type Contender, PEERS, type Peer, stepping, type Workload } from "./workload.js";

const TURNS = 20;

export interface Timing {
  /** The mean time of a step, and the longest. */
  ms: number;
  slowestMs: number;
}

export interface Result extends Timing {
  /** `ratio` is the peer's time over ours. */
  peers: (Timing & { peer: Peer; ratio: number })[];
  /** Beside the first peer. */
  quality: { label: string; ours: number; theirs: number; ok: boolean }[];
}

export interface RaceOptions {
  peers?: readonly Peer[];
  /** The share of the workload's steps to run. */
  share?: number;
}

/** A deferred benchmark yields to a timer after each sample, so those that are started together take turns. */
function runInTurns(contender: Contender, turns: number, burst: number): Promise<Timing> {
  return new Promise((resolve, reject) => {
    let slowestMs = 0;
    const fn = (deferred: Benchmark.Deferred): void => {
      for (let i = 0; i < burst; i++) slowestMs = Math.max(slowestMs, millisecondsOf(contender.step));
      deferred.resolve();
    };
    const fixedCounts = { minSamples: turns, minTime: Number.MIN_VALUE, maxTime: Number.NEGATIVE_INFINITY };
    const benchmark = new Benchmark({ fn, defer: true, delay: 0, ...fixedCounts });
    benchmark.on("cycle", () => contender.sample?.());
    benchmark.on("error", () => reject(benchmark.error));
    benchmark.on("complete", () => resolve({ ms: (1000 * benchmark.stats.mean) / burst, slowestMs }));
    benchmark.run();
  });
}

export async function race(
  thud2d: Package,
  workload: Workload,
  { peers = PEERS, share = 1 }: RaceOptions = {},
): Promise<Result> {
  const rivals = Object.entries(workload.peers).filter(([peer]) => peers.includes(peer as Peer));
  const contenders = [workload.ours(thud2d)];
  for (const [, build] of rivals) contenders.push(await build());
  for (const { step } of contenders) for (let i = 0; i < (workload.warmUp ?? 5); i++) step();

  const steps = Math.ceil(share * workload.steps);
  const burst = Math.max(1, Math.floor(steps / TURNS));
  const [timing, ...others] = await Promise.all(
    contenders.map((one) => runInTurns(one, Math.ceil(steps / burst), burst)),
  );
  const [ours, theirs] = contenders.slice(0, 2).map((contender) => contender.figures());
  for (const contender of contenders) contender.dispose();
  return {
    ...timing,
    peers: others.map((other, i) => ({ peer: rivals[i][0] as Peer, ...other, ratio: other.ms / timing.ms })),
    quality: theirs
      ? workload.quality.map(({ label, ok }, i) => ({
          label,
          ours: ours[i],
          theirs: theirs[i],
          ok: ok(ours[i], theirs[i]),
        }))
      : [],
  };
}

/** WebAssembly starts in a baseline compiler. Without this, the first workload would time that. */
export async function warmEngines(thud2d: Package, peers?: readonly Peer[]): Promise<void> {
  for (const scene of [mixedPile(300, 30), ragdollRain(20)]) await race(thud2d, stepping(scene), { peers });
}
