import { Random } from "thud2d/math";
import { PAIR_EVENTS } from "../support/stage.js";
import { Digest } from "./digest.js";
import { addQueries } from "./queries.js";

const EVENTS = [...PAIR_EVENTS, "sleep", "wake", "jointBreak", "tear"];

function addMotion(digest, world) {
  for (const b of world.bodies()) digest.add(b.x, b.y, b.angle, b.vx, b.vy, b.angularVelocity, b.mass, b.sleeping);
  for (const joint of world.joints()) digest.add(joint.position, joint.reaction, joint.reactionTorque);
  for (const soft of world.softBodies()) digest.add(soft.points, soft.links, soft.sleeping);
  for (const c of world.characters()) {
    digest.add(c.grounded, c.onWall, c.onCeiling, c.crushed, c.groundBody, c.groundNormal, c.wallNormal);
  }
}

/**
 * Runs a scene, and gives four digests at its first step and at each third of the way. `state` is the world's own hash,
 * which also changes with the layout of a table. The others are read through the interface, and do not.
 */
export function record({ world, steps, play }) {
  const [motion, events, queries] = [new Digest(), new Digest(), new Digest()];
  const random = new Random(1);
  const checkpoints = {};
  for (const name of EVENTS) world.on(name, (event) => events.add(world.stepCount, name, event));

  for (let step = 1; step <= steps; step++) {
    play?.(step, motion);
    world.step();
    if (step > 1 && step % 20) continue;
    addMotion(motion, world);
    addQueries(queries, world, random);
    if (step > 1 && step % (steps / 3)) continue;
    checkpoints[step] = { state: world.hash(), motion: motion.read(), events: events.read(), queries: queries.read() };
  }
  world.dispose();
  return checkpoints;
}
