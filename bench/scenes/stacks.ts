/** Scenes that should stand still. */
import { smallGame } from "./piles.js";
import { drift, type Pose, within } from "./quality.js";
import { type BodyPlan, body, box, type Scene, shuffled } from "./scene.js";

function pyramidOf(base: number, x: number, floor: number): BodyPlan[] {
  const bodies: BodyPlan[] = [];
  for (let row = 0; row < base; row++) {
    for (let i = 0; i < base - row; i++)
      bodies.push(body("dynamic", x + i - (base - row - 1) / 2, floor - 0.5 - row, [box(1, 1)]));
  }
  return bodies;
}

/** One more box drops onto the floor at `probeX`. It lands only if the scene is really simulated. */
function standing(stacked: BodyPlan[], probeX: number): Scene {
  const landed = { label: "probe y", ok: within(0, 0.05), of: (poses: readonly Pose[]) => poses[stacked.length].y };
  const bodies = [...stacked, body("dynamic", probeX, -3, [box(1, 1)])];
  return { gravity: 10, sleep: false, steps: 200, bodies, quality: [drift(stacked), landed] };
}

const floor = (): BodyPlan => body("static", 0, 1, [box(200, 2)]);

export const pyramid = (base: number = 100): Scene => standing([floor(), ...pyramidOf(base, 0, 0)], 80);
export const shuffledPyramid = (): Scene => standing(shuffled([floor(), ...pyramidOf(60, 0, 0)], 11), 80);

export function manyPyramids(): Scene {
  const bodies: BodyPlan[] = [];
  for (let level = 0; level < 10; level++) {
    bodies.push(body("static", 0, -14 * level + 0.5, [box(130, 1)]));
    for (let i = 0; i < 10; i++) bodies.push(...pyramidOf(10, 12 * (i - 4.5), -14 * level));
  }
  return standing(bodies, 63);
}

export function mostlyAsleep(): Scene {
  const shelves: BodyPlan[] = [];
  for (let level = 0; level < 40; level++) {
    shelves.push(body("static", 0, 10 + 3 * level, [box(760, 1)]));
    for (let i = 0; i < 500; i++) shelves.push(body("dynamic", 1.5 * (i - 249.5), 9 + 3 * level, [box(1, 1)]));
  }
  const game = smallGame();
  const ofGame = game.quality.map((figure) => ({
    ...figure,
    of: (poses: readonly Pose[]) => figure.of(poses.slice(shelves.length)),
  }));
  return {
    ...game,
    warmUp: 90,
    steps: 1000,
    bodies: [...shelves, ...game.bodies],
    quality: [drift(shelves), ...ofGame],
  };
}
