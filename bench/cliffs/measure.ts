/**
 * Measures one cliff's two scenes against each other, and prints JSON: `measure CLIFF`. They take turns, and the ratio is
 * the median over the rounds, for the reasons in gate/measure.ts.
 */
import { loadPackage } from "../package.js";
import { median } from "../statistics.js";
import { CLIFFS } from "./catalogue.js";
import type { Sampler } from "./cliff.js";

const [WARM_UP_MS, BUDGET_MS, LEAST_ROUNDS] = [200, 700, 3];

export interface Measurement {
  plainMs: number;
  changedMs: number;
  ratio: number;
}

const lesserOfTwo = async (sample: Sampler): Promise<number> => Math.min(await sample(), await sample());

async function compare(plain: Sampler, changed: Sampler): Promise<Measurement> {
  const warm = performance.now() + WARM_UP_MS;
  while (performance.now() < warm) for (const sample of [plain, changed]) await sample();
  const rounds: number[][] = [];
  const end = performance.now() + BUDGET_MS;
  while (rounds.length < LEAST_ROUNDS || performance.now() < end) {
    rounds.push([await lesserOfTwo(plain), await lesserOfTwo(changed)]);
  }
  return {
    plainMs: median(rounds.map(([plainMs]) => plainMs)),
    changedMs: median(rounds.map(([, changedMs]) => changedMs)),
    ratio: median(rounds.map(([plainMs, changedMs]) => changedMs / plainMs)),
  };
}

const [cliff, thud2d] = [CLIFFS[process.argv[2]], await loadPackage()];
console.log(JSON.stringify(await compare(cliff.build(thud2d, false), cliff.build(thud2d, true))));
