/** How accuracy falls far from the origin: `node scripts/run.mjs bench/limits/distance.ts`, after a build. */
import { loadPackage } from "../package.js";

const { World } = await loadPackage();

const SPEED = 50;
const SIZE = 50;

/** Of a body that moves for a second, as a share of the distance. */
function speedError(at: number): number {
  const world = new World({ gravity: { x: 0, y: 0 } });
  const body = world.createBody({ x: at, vx: SPEED });
  world.step(60);
  return Math.abs((body.x - at) / SPEED - 1);
}

/** Where the top of five dropped boxes ends up, from the floor's middle. */
function stackTop(at: number): { x: number; y: number; sleeps: boolean } {
  const world = new World();
  world.createBody({ type: "static", x: at, y: at + SIZE / 2, shape: { type: "box", width: 1000, height: SIZE } });
  const places = [0, 1, 2, 3, 4].flatMap((level) => [at, at - (0.6 + level * 1.1) * SIZE]);
  const top = world.createBodies({ shape: { type: "box", width: SIZE, height: SIZE } }, places)[4];
  world.step(600);
  return { x: top.x - at, y: top.y - at, sleeps: top.sleeping };
}

const home = stackTop(0);
console.log("px\tspacing\tspeed error\tstack error, px\tsleeps");
for (const at of [1e3, 1e4, 1e5, 5e5, 1e6, 1e7]) {
  const spacing = 2 ** (Math.floor(Math.log2(at)) - 23);
  const { x, y, sleeps } = stackTop(at);
  const errors = [`${(100 * speedError(at)).toFixed(2)}%`, Math.hypot(x - home.x, y - home.y).toFixed(2)];
  console.log([at, spacing.toPrecision(2), ...errors, sleeps].join("\t"));
}
