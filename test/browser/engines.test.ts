import { World } from "thud2d";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { bundle, record, replayInNode } from "../determinism/recording.js";
import { inFirefox, launchChromium, serve } from "./browsers.js";

const recording = record();
let inNode: ReturnType<typeof replayInNode>;

beforeAll(() => {
  inNode = replayInNode(recording);
});

async function inChromium(url, outcome) {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  await (await browser.newPage()).goto(url, { waitUntil: "commit" });
  return outcome;
}

/** Runs the `main` of a module in a browser, and gives back what it returns or throws. */
async function run(browser, source: string, files = {}) {
  const report = `main().catch((error) => String(error)).then((value) =>
    fetch("report", { method: "POST", body: JSON.stringify({ value, agent: navigator.userAgent }) }));`;
  const server = await serve({
    "index.html": '<!doctype html><script type="module" src="main.js"></script>',
    "main.js": bundle(`${source}\n${report}`),
    ...files,
  });
  onTestFinished(() => server.close());
  return browser(`${server.url}/index.html`, server.report);
}

test.each([
  ["Chrome", inChromium],
  ["Firefox", inFirefox],
])("%s gives Node's hash at every 60th of 3,600 steps", async (name, browser) => {
  const source = `
    import { replay } from "./replay.js";
    const main = async () => replay(await (await fetch("recording.json")).json());`;
  const { value, agent } = await run(browser, source, { "recording.json": JSON.stringify(recording) });
  expect(agent).toContain(`${name}/`);
  expect(inNode.hashes).toHaveLength(60);
  expect(value).toEqual(inNode);
});

/** Its source runs in the page too. */
function pileNumber(Kind, number) {
  const world = new Kind();
  world.createBody({ type: "static", y: 100, shape: { type: "box", width: 400, height: 20 } });
  for (let i = 0; i < 10; i++)
    world.createBody({ x: i + number / 100, y: -22 * i, shape: { type: "circle", radius: 10 } });
  return world;
}

test("one Chromium page holds 1,000 live worlds, and each runs as it would alone", async () => {
  const { value } = await run(
    inChromium,
    `import { World } from "thud2d";
    async function main() {
      const worlds = Array.from({ length: 1000 }, (_, number) => (${pileNumber})(World, number));
      for (let step = 0; step < 60; step++) for (const world of worlds) world.step();
      return worlds.map((world) => world.hash());
    }`,
  );
  const alone = Array.from({ length: 1000 }, (_, number) => {
    const world = pileNumber(World, number);
    world.step(60);
    const hash = world.hash();
    world.dispose();
    return hash;
  });
  expect(new Set(alone).size).toBe(1000);
  expect(value).toEqual(alone);
});
