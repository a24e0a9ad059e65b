/** Cloths hung by their top corners, beside the usual Verlet loop in typed-array JavaScript. */
import type { Package, World } from "../package.js";
import { noWorse } from "../scenes/quality.js";
import type { Contender, Workload } from "../workload.js";

const [SIDE, SPACING, PASSES, CLOTHS] = [50, 8, 8, 10];

/** Pairs of offsets into a list of x, y pairs. */
const LINKS = Int32Array.from(
  Array.from({ length: SIDE * SIDE }, (_, i) => [
    ...(i >= SIDE ? [i - SIDE, i] : []),
    ...(i % SIDE ? [i - 1, i] : []),
  ]).flat(),
  (point) => 2 * point,
);

function figuresOf(points: Float32Array): number[] {
  let strain = 0;
  for (let link = 0; link < LINKS.length; link += 2) {
    const [a, b] = LINKS.subarray(link, link + 2);
    strain += Math.abs(Math.hypot(points[b] - points[a], points[b + 1] - points[a + 1]) / SPACING - 1);
  }
  const middleOfTop = SIDE / 2;
  return [(200 * strain) / LINKS.length, points[2 * middleOfTop + 1]];
}

export function buildCloths({ World }: Package, count: number = CLOTHS): Contender & { world: World } {
  const world = new World({ sleep: false });
  const weave = {
    columns: SIDE,
    rows: SIDE,
    spacing: SPACING,
    iterations: PASSES,
    stiffness: 1,
    pin: "corners",
  } as const;
  const cloths = Array.from({ length: count }, (_, i) => world.createCloth({ ...weave, x: 500 * i, y: 0 }));
  return {
    world,
    step: () => world.step(),
    figures: () => figuresOf(cloths[0].points),
    dispose: () => world.dispose(),
  };
}

function relax(points: Float32Array, weights: Float32Array): void {
  for (let link = 0; link < LINKS.length; link += 2) {
    const a = LINKS[link];
    const b = LINKS[link + 1];
    const dx = points[b] - points[a];
    const dy = points[b + 1] - points[a + 1];
    const length = Math.sqrt(dx * dx + dy * dy);
    const error = (length - SPACING) / (length * (weights[a] + weights[b]));
    points[a] += weights[a] * error * dx;
    points[a + 1] += weights[a] * error * dy;
    points[b] -= weights[b] * error * dx;
    points[b + 1] -= weights[b] * error * dy;
  }
}

function plainCloth(): { points: Float32Array; step(): void } {
  const points = Float32Array.from(
    { length: 2 * SIDE * SIDE },
    (_, k) => SPACING * (k % 2 ? Math.floor(k / 2 / SIDE) : (k / 2) % SIDE),
  );
  const before = points.slice();
  const weights = points.map((_, k) => (k >> 1 === 0 || k >> 1 === SIDE - 1 ? 0 : 1));
  const step = (): void => {
    for (let k = 0; k < points.length; k++) {
      const now = points[k];
      points[k] += weights[k] * (0.99 * (now - before[k]) + (k & 1 ? 980 / 3600 : 0));
      before[k] = now;
    }
    for (let pass = 0; pass < PASSES; pass++) relax(points, weights);
  };
  return { points, step };
}

function inJavaScript(): Contender {
  const cloths = Array.from({ length: CLOTHS }, plainCloth);
  const step = (): void => {
    for (const cloth of cloths) cloth.step();
  };
  return { step, figures: () => figuresOf(cloths[0].points), dispose: () => cloths.splice(0) };
}

export function cloth(): Workload {
  const quality = [
    { label: "mean strain %", ok: noWorse(0.5) },
    { label: "sag px", ok: (sag: number) => sag > 1 },
  ];
  return { steps: 200, quality, ours: buildCloths, peers: { JavaScript: inJavaScript } };
}
