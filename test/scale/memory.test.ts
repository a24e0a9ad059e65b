import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { World } from "thud2d";
import { Random } from "thud2d/math";
import { expect, test } from "vitest";

const MB = 1e6;

/** Each probe gets a process of its own, where no other test has touched the kernel's memory. */
async function measure(probe, ...flags) {
  const script = fileURLToPath(new URL("./probes.mjs", import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, ["--expose-gc", ...flags, script, probe]);
  return JSON.parse(stdout);
}

test("100,000 awake circles need under 100 MB", async () => {
  const { awakeBodies, contacts, kernel } = await measure("awakeCircles");
  expect(awakeBodies).toBe(100_000);
  expect(contacts).toBeGreaterThan(5000);
  expect(kernel).toBeLessThan(100 * MB);
});

test("a world holds, steps and searches 1,000,000 bodies", async () => {
  expect(await measure("millionBodies")).toMatchObject({ awakeBodies: 1_000_000, falls: true, found: true });
});

test.each([
  ["100,000 steps of churn", "churn"],
  ["10,000 worlds that are disposed", "disposedWorlds"],
  ["worlds that are dropped without dispose", "droppedWorlds"],
])("memory is flat over %s", async (_, probe) => {
  const { kernel, heap } = await measure(probe);
  expect(kernel).toBeLessThan(0.2 * MB);
  expect(heap).toBeLessThan(1 * MB);
});

test("a step, a reused snapshot, a restore, the views and a body's numbers allocate nothing in JavaScript", async () => {
  const { control, ...calls } = await measure("allocation", "--no-concurrent-recompilation");
  expect(control).toBeGreaterThan(16);
  // The smallest object takes 16 bytes.
  expect(Object.entries(calls).filter(([, bytes]) => !(bytes < 8))).toEqual([]);
});

test("too many overlapping pairs are refused, and the world goes on once they are gone", async () => {
  expect(await measure("tooManyPairs")).toEqual({
    refusal: expect.stringMatching(/^PhysicsError limit: too many/),
    goesOn: true,
    othersGoOn: true,
  });
});

test("out of memory, a call is refused whole, and this world and the others go on", async () => {
  const { results, othersGoOn } = await measure("outOfMemory", "--wasm-max-mem-pages=200");
  expect(results).toHaveLength(5);
  for (const result of results) {
    expect(result).toMatchObject({
      refusal: expect.stringMatching(/^PhysicsError limit: out of memory/),
      isWhole: true,
      others: [],
      goesOn: true,
    });
  }
  expect(othersGoOn).toBe(true);
});

test("a small world does not go on paying for a large one that has gone", () => {
  const ball = { shape: { type: "circle", radius: 1 } };
  const [small, large] = [new World(), new World()];
  small.createBody(ball);
  large.createBodies(
    ball,
    Float32Array.from({ length: 40_000 }, (_, i) => 3 * i),
  );
  large.step();
  large.dispose();
  small.step();
  expect(small.stats.memoryBytes).toBeLessThan(0.1 * MB);
});

test("a world's memory does not count the work tables that a large neighbour fills", () => {
  const [small, large] = [new World(), new World()];
  const ball = { shape: { type: "circle", radius: 1 } };
  small.createBody(ball);
  small.step();
  const alone = small.stats.memoryBytes;
  large.createBodies(
    ball,
    Float32Array.from({ length: 40_000 }, (_, i) => i),
  );
  large.step();
  expect(small.stats.memoryBytes).toBe(alone);
  large.dispose();
});

test("worlds that grow and are disposed in random order leave each other whole", () => {
  const random = new Random(1);
  const grow = (world) => {
    for (let i = 0; i < 5; i++) world.createBody({ x: world.stats.bodies, shape: { type: "circle", radius: 1 } });
    world.step();
  };
  const reference = new World();
  const hashes = Array.from({ length: 40 }, () => {
    grow(reference);
    return reference.hash();
  });
  const worlds = Array.from({ length: 100 }, () => new World());
  for (let i = 0; i < 5000; i++) {
    const index = Math.floor(random.next() * worlds.length);
    const world = worlds[index];
    grow(world);
    expect(world.hash()).toBe(hashes[world.stepCount - 1]);
    if (world.stepCount < hashes.length && random.next() < 0.9) continue;
    world.dispose();
    worlds[index] = new World();
  }
});

test("a large world gives back the work tables that it filled", async () => {
  const { own, taken, grown } = await measure("afterLargeWorld");
  expect(own).toBeLessThan(0.6 * taken);
  expect(grown).toBe(0);
});
