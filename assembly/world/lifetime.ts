import { release } from "../memory/heap";
import { enterWorld, tableAt, tableCount, WorldState, world } from "../state/world";
import { releaseWorkTables } from "./step";
import { releaseBodyView } from "./views";

/** A world with more has grown the shared work tables past what the next is likely to need. */
const MANY_PARTS: i32 = 4096;

/** Enters the new world, and returns its address. */
export function createWorld(dt: f32, substeps: i32, metre: f32, maxSpeed: f32, sleepSpeed: f32, sleepTime: f32): usize {
  const address = changetype<usize>(new WorldState());
  enterWorld(address);
  const settings = world.settings;
  settings.nextId = 1;
  settings.dt = dt;
  settings.substeps = substeps;
  settings.metre = metre;
  settings.maxSpeed = maxSpeed;
  settings.sleepSpeed = sleepSpeed;
  // Summed steps may fall just short of a time that is a whole number of them.
  settings.sleepTime = max<f32>(0, sleepTime - dt / 2);
  world.bodies.movingRows = changetype<usize>(world.awake);
  world.joints.movingRows = changetype<usize>(world.awakeJoints);
  return address;
}

export function disposeWorld(address: usize): void {
  enterWorld(address);
  if (world.parts.count > MANY_PARTS) releaseWorkTables();
  if (world.bodies.count > MANY_PARTS) releaseBodyView();
  for (let index = 0; index < tableCount(); index++) tableAt(index).dispose();
  world.index.dispose();
  world.events.dispose();
  world.staleMasses.dispose();
  world.earlierCollisions.dispose();
  release(changetype<usize>(world.subscriptions));
  release(changetype<usize>(world.settings));
  release(address);
}

/** The world's own memory. The work tables of a step belong to no world. */
export function worldBytes(): f64 {
  let bytes = <f64>(world.index.bytes + world.events.bytes + world.earlierCollisions.bytes);
  for (let index = 0; index < tableCount(); index++) bytes += <f64>tableAt(index).bytes;
  return bytes;
}
