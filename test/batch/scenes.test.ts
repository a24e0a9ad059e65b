import { World } from "thud2d";
import { runBatch } from "thud2d/batch";
import { expect, test } from "vitest";
import pile from "./fixtures/pile.mjs";
import { collect, direct, pileJob } from "./support.js";

test("a scene job continues its world, a bad one fails alone, and final scenes come back", async () => {
  const { world } = await pile({ seed: 8 });
  world.step(20);
  const jobs = [
    { id: "scene", steps: 10, scene: world.save({ exact: true }) },
    { id: "bad", steps: 10, scene: { format: "thud2d-scene", version: 1, bodies: [{ x: "left" }] } },
    pileJob("module", { seed: 8 }),
  ];
  const results = await collect(runBatch(jobs, { workers: 1, scenes: true }));
  expect(results.bad.error).toMatch(/bodies\[0\]\.x/);
  for (const { hash, scene } of [results.scene, results.module]) {
    expect(hash).toBe((await direct({ seed: 8 }, 30)).hash);
    const loaded = World.load(scene);
    loaded.step(30);
    expect(loaded.hash()).toBe((await direct({ seed: 8 }, 60)).hash);
  }
});
