import { World } from "thud2d";
import { Random } from "thud2d/math";
import { record as recordInputs } from "../../determinism/recording.js";
import { createScene } from "../../determinism/scene.js";
import { createEverything } from "../../scenes/everything.js";
import { applyEdit, createCrowd, EDIT_NAMES } from "../../support/edits.js";

/** Every edit, to bodies awake and asleep, with snapshots that are reused and restored. */
export function edits() {
  const [world, random] = [createCrowd(), new Random(4)];
  let snapshot = world.snapshot();
  function play(step, log) {
    const resting = step % 200 > 120;
    if (!resting) applyEdit(world, [EDIT_NAMES[step % EDIT_NAMES.length], random.int(0, 999), random.int(0, 99_999)]);
    if (step % 50 === 0) snapshot = world.snapshot(snapshot);
    if (step % 50 === 15) world.restore(snapshot);
    if (step % 50 === 30) world.preview(3, () => log.add(world.bodies().map(({ y }) => y)));
    if (step % 10 === 0) world.advance(0.021);
    if (step % 10 === 0) log.add(world.bodies().map(({ index }) => world.renderPoses.angle[index]));
  }
  return { world, steps: 600, play };
}

/** Every feature in one room, under a player's input. */
export function game() {
  const [{ world, apply }, inputs] = [createScene(), recordInputs()];
  return { world, steps: 480, play: (step) => apply(inputs[step]) };
}

/** A world with settings of its own that goes on from an exact save. */
export function reloaded() {
  const original = createEverything();
  original.step(30);
  const world = World.load(original.save({ exact: true }));
  original.dispose();
  return { world, steps: 120 };
}
