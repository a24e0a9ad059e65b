/** `npm run bench`: thud2d beside its peers. */
import { mkdirSync, writeFileSync } from "node:fs";
import { CATALOGUE } from "./catalogue.js";
import { parseCommand, pick } from "./command.js";
import { brief, table, times } from "./format.js";
import { loadPackage } from "./package.js";
import { type Result, race, type Timing, warmEngines } from "./race.js";
import { describeQuality, isSound } from "./results.js";
import { benchWorkers } from "./workers.js";
import { PEERS } from "./workload.js";

const USAGE = `npm run bench -- [WORKLOAD...] [--peer box2d|rapier|javascript] [--short]

A word picks the workload of that name, or else all whose names contain it. --short runs a tenth of the steps.
"workers" times a batch of worlds on one worker and on two.

${table(
  ["Workload", "What it is"],
  Object.entries(CATALOGUE).map(([name, { about }]) => [name, about]),
)}`;

function print(name: string, result: Result): void {
  const line = (engine: string, { ms, slowestMs }: Timing): string =>
    `  ${engine.padEnd(10)} ${brief(ms).padStart(8)} ms a step, slowest ${brief(slowestMs).padStart(7)} ms`;
  console.log(`\n${name}: ${CATALOGUE[name].about}\n${line("thud2d", result)}`);
  for (const other of result.peers)
    console.log(`${line(other.peer, other)}   thud2d has ${times(other.ratio)} its speed`);
  if (result.peers.length)
    console.log(`  quality, with ${result.peers[0].peer}'s in brackets: ${describeQuality(result)}`);
}

const { values, positionals } = parseCommand(USAGE, {
  peer: { type: "string", multiple: true },
  short: { type: "boolean" },
});
const picked = pick(positionals, [...Object.keys(CATALOGUE), "workers"], "workload");
const names = picked.filter((name) => name in CATALOGUE);
const peers = pick(values.peer ?? [], PEERS, "peer");

const thud2d = await loadPackage();
await warmEngines(thud2d, peers);
const results: Record<string, Result> = {};
for (const name of names) {
  results[name] = await race(thud2d, CATALOGUE[name].make(), { peers, share: values.short ? 0.1 : 1 });
  print(name, results[name]);
}
if (picked.includes("workers")) await benchWorkers(values.short ? { worlds: 100, rounds: 1 } : {});
mkdirSync("build", { recursive: true });
writeFileSync("build/bench.json", `${JSON.stringify(results, null, 2)}\n`);

// The tolerances are meant for a scene that has run to its end.
const unsound = values.short ? [] : names.filter((name) => !isSound(results[name]));
if (unsound.length) console.log(`\nQuality is worse than the peer's in: ${unsound.join(", ")}`);
// Box2D's pool of threads, though idle, would keep the process alive.
process.exit(unsound.length ? 1 : 0);
