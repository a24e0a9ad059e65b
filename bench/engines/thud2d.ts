import type { Body, Joint, Package, World } from "../package.js";
import type { Scene } from "../scenes/scene.js";
import type { Simulation } from "./simulation.js";

export interface Built extends Simulation {
  world: World;
  bodies: Body[];
  joints: Joint[];
}

export function buildInThud2d({ World }: Pick<Package, "World">, scene: Scene): Built {
  const world = new World({ pixelsPerMeter: 1, gravity: { x: 0, y: scene.gravity }, sleep: scene.sleep });
  const bodies = scene.bodies.map((plan) => world.createBody(plan));
  const joints = (scene.joints ?? []).map(({ a, b, ...options }) => world.createJoint(bodies[a], bodies[b], options));
  if (scene.tiles) world.createTilemap({ tileSize: 1, rows: scene.tiles, friction: 0.6 });
  return {
    world,
    bodies,
    joints,
    step: () => world.step(),
    poses: () => bodies.map(({ x, y, angle }) => ({ x, y, angle })),
    dispose: () => world.dispose(),
  };
}
