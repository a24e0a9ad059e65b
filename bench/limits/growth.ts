/** How the cost of each call grows with the world: `node scripts/run.mjs bench/limits/growth.ts`, after a build. */
import { type Body, loadPackage } from "../package.js";

const { World } = await loadPackage();

const SIZES = [10_000, 100_000];
const ROUNDS = 3;
const PITCH = 30;
const STEPS = 10;
const QUERIES = 10_000;

/** Processor time, so that other programs on the machine matter less. */
function microseconds(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return user + system;
}

/** In microseconds for each body, or for each query. */
function measure(count: number): Record<string, number> {
  const world = new World({ gravity: { x: 0, y: 0 } });
  const side = Math.ceil(Math.sqrt(count));
  const bodies: Body[] = [];
  let scene = "";
  const forEachBody = (work: () => void): number => microseconds(work) / count;
  const costs = {
    create: forEachBody(() => {
      for (let i = 0; i < count; i++) {
        const [x, y] = [(i % side) * PITCH, Math.floor(i / side) * PITCH];
        bodies.push(
          world.createBody({
            x,
            y,
            vx: 200 * Math.sin(i * i),
            vy: 200 * Math.cos(i * i),
            shape: { type: "circle", radius: 10 },
          }),
        );
      }
    }),
    step: forEachBody(() => world.step(STEPS)) / STEPS,
    query:
      microseconds(() => {
        for (let i = 0; i < QUERIES; i++) world.queryRadius(bodies[(i * 7919) % count], PITCH);
      }) / QUERIES,
    save: forEachBody(() => {
      scene = JSON.stringify(world.save());
    }),
    load: forEachBody(() => World.load(scene).dispose()),
    destroy: forEachBody(() => {
      for (const body of bodies) body.destroy();
    }),
  };
  world.dispose();
  return costs;
}

const rounds = Array.from({ length: ROUNDS }, () => SIZES.map(measure));
console.log(`µs each\t${SIZES.join("\t")}\tratio`);
for (const call of Object.keys(rounds[0][0])) {
  const [small, large] = SIZES.map((_, size) => Math.min(...rounds.map((round) => round[size][call])));
  console.log([call, ...[small, large, large / small].map((value) => value.toFixed(2))].join("\t"));
}
