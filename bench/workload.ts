import { buildInBox2d } from "./engines/box2d.js";
import { buildInRapier, suitsRapier } from "./engines/rapier.js";
import type { Simulation } from "./engines/simulation.js";
import { buildInThud2d } from "./engines/thud2d.js";
import type { Package } from "./package.js";
import type { Figure } from "./scenes/quality.js";
import type { Scene } from "./scenes/scene.js";
import { mean } from "./statistics.js";

export const PEERS = ["Box2D", "Rapier", "JavaScript"] as const;
export type Peer = (typeof PEERS)[number];

/** One engine's go at a workload. */
export interface Contender {
  step(): void;
  /** Called after each turn, and not timed. */
  sample?(): void;
  /** One for each entry of the workload's `quality`. */
  figures(): number[];
  dispose(): void;
}

export interface Workload {
  steps: number;
  warmUp?: number;
  quality: Figure[];
  ours(thud2d: Package): Contender;
  /** Quality is judged against the first. */
  peers: Partial<Record<Peer, () => Contender | Promise<Contender>>>;
}

function judged({ quality }: Scene, { step, poses, dispose }: Simulation): Contender {
  const samples = quality.map((): number[] => []);
  return {
    step,
    dispose,
    sample() {
      if (!quality.some(({ overRun }) => overRun)) return;
      const now = poses();
      for (const [i, figure] of quality.entries()) if (figure.overRun) samples[i].push(figure.of(now));
    },
    figures() {
      const ends = poses();
      if (!ends.every(({ x, y, angle }) => Number.isFinite(x + y + angle))) throw new Error("a pose is not finite");
      return quality.map((figure, i) => (figure.overRun ? mean(samples[i]) : figure.of(ends)));
    },
  };
}

export function stepping(scene: Scene): Workload {
  const contender = (simulation: Simulation): Contender => judged(scene, simulation);
  const peers: Workload["peers"] = { Box2D: async () => contender(await buildInBox2d(scene)) };
  if (suitsRapier(scene)) peers.Rapier = async () => contender(await buildInRapier(scene));
  return { ...scene, ours: (thud2d) => contender(buildInThud2d(thud2d, scene)), peers };
}
