/** One frame of rollback netcode: go back seven steps, then step and save eight times. */
import { buildInRapier, loadRapier } from "../engines/rapier.js";
import { buildInThud2d } from "../engines/thud2d.js";
import type { Package } from "../package.js";
import { smallGame } from "../scenes/piles.js";
import { noWorse } from "../scenes/quality.js";
import type { Contender, Workload } from "../workload.js";

const WINDOW = 8;
const LEAD_IN = 200;

function ours(thud2d: Package): Contender {
  const { world, dispose } = buildInThud2d(thud2d, smallGame());
  world.step(LEAD_IN);
  const ring = [world.snapshot()];
  const step = (): void => {
    world.restore(ring[0]);
    for (let i = 0; i < WINDOW; i++) {
      world.step();
      ring[i] = world.snapshot(ring[i]);
    }
  };
  const figures = (): number[] => {
    const straight = buildInThud2d(thud2d, smallGame()).world;
    straight.step(world.stepCount);
    const diverged = straight.hash() !== world.hash();
    straight.dispose();
    return [ring[0].byteLength / 1000, Number(diverged)];
  };
  return { step, figures, dispose };
}

async function inRapier(): Promise<Contender> {
  const { World } = await loadRapier();
  let { world } = await buildInRapier(smallGame());
  for (let i = 0; i < LEAD_IN; i++) world.step();
  const ring = [world.takeSnapshot()];
  const step = (): void => {
    world.free();
    world = World.restoreSnapshot(ring[0]);
    for (let i = 0; i < WINDOW; i++) {
      world.step();
      ring[i] = world.takeSnapshot();
    }
  };
  return { step, figures: () => [ring[0].byteLength / 1000, Number.NaN], dispose: () => world.free() };
}

export function rollback(): Workload {
  const diverged = { label: "diverged", ok: (count: number) => count === 0 };
  return {
    steps: 100,
    quality: [{ label: "snapshot kB", ok: noWorse(0) }, diverged],
    ours,
    peers: { Rapier: inRapier },
  };
}
