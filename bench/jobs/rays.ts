import { buildInRapier, loadRapier } from "../engines/rapier.js";
import { buildInThud2d } from "../engines/thud2d.js";
import { swarm } from "../scenes/piles.js";
import { within } from "../scenes/quality.js";
import { random } from "../scenes/scene.js";
import { mean } from "../statistics.js";
import type { Workload } from "../workload.js";

const REACH = 30;

/** Rays as x, y, dx, dy and reach, which start all over a rectangle that stands on the origin. */
export function scatterRays(count: number, width: number, height: number): Float32Array {
  const next = random(5);
  const ray = (heading: number): number[] => [
    width * (next() - 0.5),
    -10 - height * next(),
    Math.cos(heading),
    Math.sin(heading),
    REACH,
  ];
  return Float32Array.from(Array.from({ length: count }, () => ray(2 * Math.PI * next())).flat());
}

const figuresOf = (distances: Float32Array): number[] => [
  mean(Array.from(distances, (distance) => Math.min(distance, REACH))),
];

export function rays(count: number = 10_000): Workload {
  const [scene, fan] = [swarm(20_000, 0), scatterRays(count, 200, 100)];
  return {
    steps: 30,
    quality: [{ label: "mean distance m", ok: within(0.02) }],
    ours(thud2d) {
      const { world, dispose } = buildInThud2d(thud2d, scene);
      const distances = new Float32Array(count);
      world.step();
      return { step: () => world.raycastMany(fan, distances), figures: () => figuresOf(distances), dispose };
    },
    peers: {
      async Rapier() {
        const { world, dispose } = await buildInRapier(scene);
        const ray = new (await loadRapier()).Ray({ x: 0, y: 0 }, { x: 0, y: 0 });
        const distances = new Float32Array(count);
        world.step();
        const step = (): void => {
          for (let i = 0; i < count; i++) {
            ray.origin.x = fan[5 * i];
            ray.origin.y = fan[5 * i + 1];
            ray.dir.x = fan[5 * i + 2];
            ray.dir.y = fan[5 * i + 3];
            distances[i] = world.castRay(ray, REACH, true)?.timeOfImpact ?? REACH;
          }
        };
        return { step, figures: () => figuresOf(distances), dispose };
      },
    },
  };
}
