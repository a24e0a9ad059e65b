import type RAPIER from "@dimforge/rapier2d-compat";
import { type BodyPlan, mergedRows, type Part, type Scene } from "../scenes/scene.js";
import type { Simulation } from "./simulation.js";

export type Rapier = typeof RAPIER;

let rapier: Rapier;

export async function loadRapier(): Promise<Rapier> {
  if (!rapier) {
    rapier = (await import("@dimforge/rapier2d-compat")).default;
    await rapier.init();
  }
  return rapier;
}

function describeCollider({ shape }: Part): RAPIER.ColliderDesc {
  const { ColliderDesc } = rapier;
  if (shape.type === "circle") return ColliderDesc.ball(shape.radius);
  if (shape.type === "box") return ColliderDesc.cuboid(shape.width / 2, shape.height / 2);
  if (shape.type === "capsule") return ColliderDesc.capsule(shape.halfHeight, shape.radius);
  const hull = ColliderDesc.convexHull(Float32Array.from(shape.vertices.flatMap(({ x, y }) => [x, y])));
  if (!hull) throw new Error("Rapier found no hull for a polygon");
  return hull;
}

function createBody(world: RAPIER.World, plan: BodyPlan, canSleep: boolean): RAPIER.RigidBody {
  const kind = ({ static: "fixed", dynamic: "dynamic", kinematic: "kinematicVelocityBased" } as const)[plan.type];
  const description = rapier.RigidBodyDesc[kind]().setTranslation(plan.x, plan.y).setCanSleep(canSleep);
  description.setLinvel(plan.vx, plan.vy).setAngvel(plan.angularVelocity);
  const body = world.createRigidBody(plan.fixedRotation ? description.lockRotations() : description);
  for (const part of plan.colliders) {
    const collider = describeCollider(part).setTranslation(part.offset.x, part.offset.y).setDensity(plan.density);
    world.createCollider(collider.setFriction(plan.friction).setRestitution(plan.restitution), body);
  }
  return body;
}

/** Only plain hinges are carried over. */
export function suitsRapier({ joints = [] }: Scene): boolean {
  return joints.every(({ type, limits, motor }) => type === "revolute" && !limits && !motor);
}

export async function buildInRapier(scene: Scene): Promise<Simulation & { world: RAPIER.World }> {
  const { World, JointData } = await loadRapier();
  const world = new World({ x: 0, y: scene.gravity });
  const bodies = scene.bodies.map((plan) => createBody(world, plan, scene.sleep));
  for (const plan of mergedRows(scene.tiles)) createBody(world, plan, scene.sleep);
  for (const { a, b, anchorA, anchorB } of scene.joints ?? []) {
    world
      .createImpulseJoint(JointData.revolute(anchorA, anchorB), bodies[a], bodies[b], true)
      .setContactsEnabled(false);
  }
  return {
    world,
    step: () => world.step(),
    poses: () => bodies.map((body) => ({ ...body.translation(), angle: body.rotation() })),
    dispose: () => world.free(),
  };
}
