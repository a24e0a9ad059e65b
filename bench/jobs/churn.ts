/** Each step creates 200 bodies, destroys the oldest 200, and reads all 2,000 positions. */
import { loadRapier } from "../engines/rapier.js";
import type { Body, Package } from "../package.js";
import { within } from "../scenes/quality.js";
import type { Contender, Workload } from "../workload.js";

interface Emitter<Bullet> {
  spawn(x: number): Bullet;
  destroy(bullet: Bullet): void;
  heightOf(bullet: Bullet): number;
  step(): void;
  dispose(): void;
}

function emitting<Bullet>({ spawn, destroy, heightOf, step, dispose }: Emitter<Bullet>): Contender {
  const waves: Bullet[][] = [];
  let total = 0;
  return {
    step() {
      waves.push(Array.from({ length: 200 }, (_, x) => spawn(x)));
      if (waves.length > 10) waves.shift()?.forEach(destroy);
      step();
      total = 0;
      for (const wave of waves) for (const bullet of wave) total += heightOf(bullet);
    },
    figures: () => [total / 2000],
    dispose,
  };
}

function ours({ World }: Package): Contender {
  const world = new World({ pixelsPerMeter: 1, gravity: { x: 0, y: 0 } });
  return emitting<Body>({
    spawn: (x) => world.createBody({ x, y: 0, vy: 60, shape: { type: "circle", radius: 0.25 } }),
    destroy: (bullet) => bullet.destroy(),
    heightOf: (bullet) => bullet.y,
    step: () => world.step(),
    dispose: () => world.dispose(),
  });
}

async function inRapier(): Promise<Contender> {
  const { World, RigidBodyDesc, ColliderDesc } = await loadRapier();
  const world = new World({ x: 0, y: 0 });
  return emitting({
    spawn(x: number) {
      const bullet = world.createRigidBody(RigidBodyDesc.dynamic().setTranslation(x, 0).setLinvel(0, 60));
      world.createCollider(ColliderDesc.ball(0.25), bullet);
      return bullet;
    },
    destroy: (bullet) => world.removeRigidBody(bullet),
    heightOf: (bullet) => bullet.translation().y,
    step: () => world.step(),
    dispose: () => world.free(),
  });
}

export function churn(): Workload {
  return { steps: 300, quality: [{ label: "mean y m", ok: within(0.02) }], ours, peers: { Rapier: inRapier } };
}
