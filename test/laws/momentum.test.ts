import fc from "fast-check";
import { expect, test } from "vitest";
import { distance } from "./generator/frame.js";
import { anyScene, build, run } from "./generator/scene.js";
import { watchTotals } from "./support/totals.js";

const SECONDS = 1.5;
const WITHOUT = {
  external: "it takes momentum out of the scene",
};

/** The changes with no gravity, as shares of √(2 m E): the momentum if everything went the same way. */
function changeIn(scene) {
  const stage = build({ ...scene, gravity: 0 });
  const [read, ends] = [watchTotals(stage), []];
  run(stage, SECONDS, (time) => (!ends.length || time === SECONDS) && ends.push(read()));
  const [first, last] = ends;
  const measure = Math.max(Math.sqrt(2 * first.mass * Math.max(first.kinetic, last.kinetic)), 0.1);
  return {
    linear: distance(last.momentum, first.momentum) / measure,
    angular: Math.abs(last.angularMomentum - first.angularMomentum) / measure,
    hasAttachments: stage.traits.has("attached"),
  };
}

test("linear momentum stays", () => {
  const property = fc.property(anyScene(WITHOUT), (scene) => {
    const { linear, hasAttachments } = changeIn(scene);
    // Only rounding, but for an attached point, whose velocity can only be estimated from its body's.
    expect(linear).toBeLessThan(hasAttachments ? 0.02 : 1e-3);
  });
  fc.assert(property, { numRuns: 100 });
});

test("angular momentum stays", () => {
  const without = { ...WITHOUT, fast: "its contacts act where it was up to a step before" };
  const property = fc.property(anyScene(without), (scene) => {
    // In metres. A contact's levers are fixed for a step, in which its two sides slide apart by a few centimetres.
    expect(changeIn(scene).angular).toBeLessThan(0.03);
  });
  fc.assert(property, { numRuns: 100 });
});
