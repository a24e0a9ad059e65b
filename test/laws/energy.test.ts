import fc from "fast-check";
import { expect, test } from "vitest";
import { anyScene, build, run } from "./generator/scene.js";
import { watchTotals } from "./support/totals.js";

/**
 * The totals at every sixth step, and the error that they may have: a `share` of the most kinetic energy, and a lift of
 * 5 mm, by which contacts and joints give way.
 */
function energiesOf(stage, seconds, share) {
  const [read, totals, gravity] = [watchTotals(stage), [], stage.world.gravity.y];
  run(stage, seconds, (time) => stage.world.stepCount % 6 === 1 && totals.push({ time, ...read() }));
  const peak = Math.max(...totals.map(({ kinetic }) => kinetic), 1e-4);
  return { totals, tolerance: share * peak + 0.005 * totals[0].mass * gravity };
}

test("with nothing to do work, energy never grows", () => {
  const without = {
    powered: "it adds energy",
    bounce: "not yet: one pass of restitution can add energy to a body that spins",
    "soft+oneWay": "not yet: a point that is put out of a one-way surface keeps the speed of that move",
    "attached+scenery": "not yet: a rope speeds up a body whose step a sweep has cut short",
    "attached+fast": "not yet: a rope pushes a body along a path that a contact has already changed",
  };
  const property = fc.property(anyScene(without), (scene) => {
    const stage = build(scene);
    // Stepping the velocity first misplaces 1% of a fall's energy, and a swing may give that back on each side.
    const { totals, tolerance } = energiesOf(stage, 2, 0.03);
    // What a spring takes is not counted, so it may give back up to the energy at the start. Every joint is a spring.
    const stores = stage.traits.has("spring") || stage.joints.length > 0;
    let ceiling = totals[0].energy;
    // A body that lands may sink by a step's travel, m v = √(2 m E), and is then lifted out.
    const sunk = Math.max(...totals.map(({ mass, kinetic }) => (scene.gravity * Math.sqrt(2 * mass * kinetic)) / 60));
    for (const { time, energy } of totals) {
      expect(energy - ceiling, `the gain at ${time} s`).toBeLessThan(tolerance);
      if (!stores) ceiling = Math.min(ceiling, energy + sunk);
    }
  });
  fc.assert(property, { numRuns: 100 });
});

test("with nothing to do work or to take it, energy stays", () => {
  const without = {
    powered: "it adds energy",
    lossy: "it takes energy",
    bounce: "not yet: a bounce neither passes through touching bodies nor keeps a spinning body's energy",
  };
  const property = fc.property(anyScene(without), (scene) => {
    // The substeps are of the first order, so a triple pendulum whose links spin at 12 rad/s loses 0.7% a second.
    const { totals, tolerance } = energiesOf(build(scene), 6, 0.05);
    expect(Math.abs(totals.at(-1).energy - totals[0].energy), "the change").toBeLessThan(tolerance);
  });
  fc.assert(property, { numRuns: 100 });
});
