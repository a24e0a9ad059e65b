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
    "bounce+jointed": "a joint has no restitution, so the part of a blow that it takes up is lost",
  };
  const property = fc.property(anyScene(without), (scene) => {
    const stage = build(scene);
    let fastestSpin = 0;
    stage.world.on("afterStep", () => {
      for (const body of stage.world.bodies()) fastestSpin = Math.max(fastestSpin, Math.abs(body.angularVelocity));
    });
    // The substeps are of the first order, so a triple pendulum whose links spin at 12 rad/s loses 0.7% a second.
    const { totals, tolerance } = energiesOf(stage, 6, 0.05);
    // The cap on spin, an eighth of a turn a step, takes energy.
    fc.pre(fastestSpin < 14.99 * Math.PI);
    expect(Math.abs(totals.at(-1).energy - totals[0].energy), "the change").toBeLessThan(tolerance);
  });
  fc.assert(property, { numRuns: 100 });
});
