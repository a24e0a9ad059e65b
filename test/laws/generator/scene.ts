// The one generator. A scene is plain data: up to six features with a seed each, on a grid of 3 m, drifting together.
import fc from "fast-check";
import { World } from "thud2d";
import { Random } from "thud2d/math";
import { FEATURES, SURROUNDINGS } from "./features.js";
import { add, at, createFrame, ZERO } from "./frame.js";
import { createKit } from "./kit.js";
import { allowedBy } from "./traits.js";

const anySeed = fc.noShrink(fc.noBias(fc.nat(999_999)));

/**
 * `without` names the traits to leave out, each with its reason. A key such as "soft+fast" leaves out only the scenes that
 * have both. A scene shrinks by losing features.
 */
export function anyScene(without = {}) {
  const allowed = allowedBy(Object.keys(without));
  const names = Object.keys(FEATURES).filter((name) => allowed(FEATURES[name]));
  const cell = fc.noShrink(fc.noBias(fc.nat(5)));
  const feature = fc.record({ name: fc.noShrink(fc.noBias(fc.constantFrom(...names))), cell, seed: anySeed });
  const scenes = fc.record({
    features: fc.noBias(fc.uniqueArray(feature, { minLength: 1, maxLength: 6, selector: ({ cell }) => cell })),
    surroundings: anySeed,
    gravity: fc.noBias(fc.constantFrom(0, 10, 4)),
    // Falling asleep stops a body.
    sleep: allowed({ traits: ["absolute", "lossy", "external", "timed"] }) ? fc.boolean() : fc.constant(false),
    without: fc.constant(Object.keys(without)),
  });
  const meetings = Object.keys(without).filter((key) => key.includes("+"));
  return meetings.length ? scenes.filter((scene) => !holdsAny(scene, meetings)) : scenes;
}

function holdsAny(scene, meetings) {
  const { world, traits } = build(scene);
  world.dispose();
  return meetings.some((meeting) => meeting.split("+").every((trait) => traits.has(trait)));
}

function createStage({ gravity, sleep }, { stepRate = 60, ...view } = {}) {
  const frame = createFrame(view);
  const world = new World({ pixelsPerMeter: frame.scale, gravity: frame.vector(at(0, gravity)), sleep, stepRate });
  return { world, frame, bodies: [], joints: [], softBodies: [], scripts: [], traits: new Set() };
}

/** A `nudge` moves each feature by up to `metres`, and if its seed is odd, makes them in the opposite order. */
export function populate(stage, scene, { origin = ZERO, nudge = { seed: 0, metres: 0 } } = {}) {
  const allowed = allowedBy(scene.without);
  const noise = new Random(nudge.seed);
  const jitter = () => at(noise.range(-1, 1) * nudge.metres, noise.range(-1, 1) * nudge.metres);
  const parts = scene.features.map(({ name, cell, seed }) => {
    const place = at(3 * ((cell % 3) - 1), cell < 3 ? -1.5 : 1.5);
    const drift = add(ZERO, place, -(seed % 4) / 3);
    const centre = add(add(origin, place), jitter());
    return [[FEATURES[name]], { name: `${name}${cell}`, seed, centre, drift, jitter }];
  });
  parts.push([
    SURROUNDINGS,
    { name: "surroundings", seed: scene.surroundings, centre: origin, drift: ZERO, jitter: () => ZERO },
  ]);
  if (nudge.seed % 2) parts.reverse();
  for (const [variants, place] of parts) createKit(stage, { ...place, allowed }).choose(variants);
  return stage;
}

export const build = (scene, view = {}) => populate(createStage(scene, view), scene, view);

/** Steps for so long, calls `observe` with the time after each step, and disposes of the world. */
export function run({ world, scripts }, seconds, observe) {
  try {
    for (let step = 1; step <= Math.round(seconds * world.stepRate); step++) {
      for (const script of scripts) script(step / world.stepRate);
      world.step();
      observe(step / world.stepRate);
    }
  } finally {
    world.dispose();
  }
}
