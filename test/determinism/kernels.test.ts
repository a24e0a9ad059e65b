import { beforeAll, expect, test } from "vitest";
import { DEBUG_KERNEL, record, replayInNode } from "./recording.js";

const recording = record();
let release: ReturnType<typeof replayInNode>;

beforeAll(() => {
  release = replayInNode(recording);
});

test("the recording keeps the scene changing, and raises every kind of event", () => {
  expect(new Set(release.hashes).size).toBe(60);
  expect(Object.keys(release.events).filter((name) => !release.events[name])).toEqual([]);
});

test("the debug kernel gives the release kernel's hash at every 60th of 3,600 steps", () => {
  expect(release.ranSupplied).toBe(false);
  expect(replayInNode(recording, DEBUG_KERNEL)).toEqual({ ...release, ranSupplied: true });
});

test("one slightly different input shows in the next hash", () => {
  const changed = recording.slice(0, 180).with(70, { ...recording[70], moveX: 0.01 });
  const { hashes } = replayInNode(changed);
  expect(hashes.map((hash, i) => hash === release.hashes[i])).toEqual([true, false, false]);
});
