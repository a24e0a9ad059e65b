import { World } from "thud2d";
import { expect, test } from "vitest";
import { buildInThud2d } from "../../bench/engines/thud2d";
import { carOnBridge } from "../../bench/scenes/car";
import { ragdollOnStairs } from "../../bench/scenes/ragdoll";
import { gapOf, peakOf } from "./rig";

test("a ragdoll falls down stairs and sleeps, with its limits held within 2°", () => {
  const scene = ragdollOnStairs();
  const { world, bodies, joints } = buildInThud2d({ World }, scene);
  const torso = bodies[scene.torso];
  const top = torso.y;
  const excess = () =>
    Math.max(...joints.map(({ position, limits }) => Math.max(position - limits.max, limits.min - position)));
  expect(peakOf(world, excess, 900) * (180 / Math.PI)).toBeLessThan(2);
  expect(torso.y - top).toBeGreaterThan(3);
  expect(world.stats.awakeBodies).toBe(0);
});

test("a car drives over a plank bridge", () => {
  const scene = carOnBridge();
  const { world, bodies, joints } = buildInThud2d({ World }, scene);
  const chassis = bodies[scene.chassis];
  const hinges = joints.filter((joint) => joint.type === "revolute");
  const farBank = Math.max(...hinges.map((hinge) => hinge.worldAnchorA.x));
  expect(peakOf(world, () => Math.max(...hinges.map(gapOf)), scene.steps)).toBeLessThan(0.03);
  expect(chassis.x).toBeGreaterThan(farBank);
  expect(Math.abs(chassis.angle)).toBeLessThan(0.2);
});
