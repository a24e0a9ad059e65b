/**
 * Random sequences of every call, from inside listeners too, on the debug kernel, which validates its structures after
 * each step. FUZZ_CALLS says how many calls to make, and SEED which.
 */
import { readFileSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { loadKernel, World } from "thud2d";
import { Random } from "thud2d/math";
import { expect, test } from "vitest";
import { polyline } from "../support/stage.js";
import { Model } from "./model.js";
import { Run } from "./run.js";
import { LAYERS } from "./values.js";

await loadKernel(readFileSync(new URL("../../build/debug.wasm", import.meta.url)));

const CALLS = Number(process.env.FUZZ_CALLS ?? 6000);
const FIRST_SEED = Number(process.env.SEED ?? 1);
const BATCH = 50_000;
const ROUNDS = 40;

function checkExactSave(run, mark, seeds, seen) {
  run.goBackTo(mark);
  const loaded = new Run(World.load(JSON.stringify(run.world.save({ exact: true }))), mark.model.copy(), run);
  loaded.ledger.open = new Set(mark.open);
  for (const [i, seed] of seeds.entries()) expect(loaded.play(seed, 0), `round ${i} after an exact save`).toBe(seen[i]);
  loaded.world.dispose();
}

/** Returns how many calls it made, repeats aside. */
function fuzzOneWorld(seed) {
  const random = new Random(seed);
  const world = new World({ layers: LAYERS, substeps: random.int(1, 4), sleep: { time: 0.1, speed: 10 } });
  const run = new Run(world, new Model(), { isWild: seed % 4 === 0, hasFilters: seed % 3 === 0 });
  run.model.addBody(
    world.createBody({
      type: "static",
      shape: { ...polyline(-200, -200, 200, -200, 200, 160, -200, 160), loop: true },
    }),
  );

  const seeds = Array.from({ length: ROUNDS }, () => random.next());
  const marks = [];
  const seen = seeds.map((each) => {
    marks.push(run.mark());
    return run.play(each, random.next());
  });
  const { calls } = run;

  for (const from of [random.int(0, ROUNDS - 1), random.int(0, ROUNDS - 1)]) {
    run.goBackTo(marks[from]);
    for (let i = from; i < Math.min(from + 6, ROUNDS); i++)
      expect(run.play(seeds[i], random.next()), `round ${i}, restored to ${from}`).toBe(seen[i]);
  }
  const from = random.int(0, ROUNDS - 1);
  if (!run.hasFilters) checkExactSave(run, marks[from], seeds.slice(from, from + 6), seen.slice(from));

  for (const body of world.bodies()) body.destroy();
  run.finish();
  expect([...run.ledger.open, ...run.ledger.faults], "enters with no exit").toEqual([]);
  world.dispose();
  return calls;
}

const batches = Array.from({ length: Math.ceil(CALLS / BATCH) }, (_, i) => [
  Math.min(BATCH, CALLS - i * BATCH),
  FIRST_SEED + i * 1000,
]);

test.each(batches)(
  "%d random calls from seed %d keep to the model, and repeat after a restore or an exact save",
  async (wanted, first) => {
    for (let seed = first, calls = 0; calls < wanted; seed++) {
      try {
        calls += fuzzOneWorld(seed);
      } catch (cause) {
        throw new Error(`SEED=${seed}: ${cause.message}`, { cause });
      }
      await nextTurn();
    }
  },
);
