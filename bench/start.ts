/** `npm start`: drops 10,000 bodies into a pit, and shows where the time goes. */
import { buildInThud2d } from "./engines/thud2d.js";
import { brief, inWords, table } from "./format.js";
import { loadPackage } from "./package.js";
import { profile } from "./profile.js";
import { mixedPile } from "./scenes/piles.js";
import { mean, median, sum } from "./statistics.js";

const [BODIES, STEPS, BAR] = [10_000, 600, 30];
const bar = (share: number): string => "█".repeat(Math.round(BAR * share));

const { world } = buildInThud2d(await loadPackage(), mixedPile(BODIES, 400));

/** A terminal gets one line that is redrawn, and a log ten lines. */
function showProgress(done: number): void {
  const { isTTY } = process.stdout;
  if (done % (isTTY ? 5 : STEPS / 10)) return;
  const { awakeBodies, contacts } = world.stats;
  const line = `${bar(done / STEPS).padEnd(BAR, "░")} step ${done}/${STEPS}, ${awakeBodies} awake, ${contacts} contacts`;
  process.stdout.write(isTTY ? `\r${line}\x1b[K${done === STEPS ? "\n" : ""}` : `${line}\n`);
}

console.log(
  `Dropping ${brief(BODIES)} circles, boxes, capsules and polygons into a pit, for ${STEPS / world.stepRate} s\n`,
);
const { stepMs, phaseMs } = profile(world, STEPS, showProgress);

const total = sum(Object.values(phaseMs));
const rows = Object.entries(phaseMs).map(([phase, ms]) => [inWords(phase), ms.toFixed(3), bar(ms / total)]);
console.log(`\n${table(["Phase", "ms a step", "Share"], rows)}\n`);
console.log(
  `Time per step: mean ${brief(mean(stepMs))} ms, median ${brief(median(stepMs))} ms, slowest ${brief(Math.max(...stepMs))} ms`,
);
console.log(
  `${brief(1000 / world.stepRate / mean(stepMs))} times real time, in ${brief(world.stats.memoryBytes / 1e6)} MB`,
);
