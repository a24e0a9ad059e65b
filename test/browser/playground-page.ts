// The built playground in Chromium. Tests pause it and press Step, so that what they see does not depend on the machine's speed.
import { fileURLToPath } from "node:url";
import type { Browser } from "playwright-core";
import { build } from "vite";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium, serve } from "./browsers.js";

const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

let browser: Browser;
let server: Awaited<ReturnType<typeof serve>>;

beforeAll(async () => {
  const { output } = await build({ root: inProject("playground"), logLevel: "warn", build: { write: false } });
  server = await serve(
    Object.fromEntries(output.map((file) => [`a/folder/${file.fileName}`, file.code ?? file.source])),
  );
  browser = await launchChromium();
});

afterAll(async () => {
  await browser?.close();
  server?.close();
});

/** Opens a demo, paused at step 0. Anything that the page logs as an error fails the test. */
export async function openDemo(name: string, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  await page.addInitScript(() => {
    let current = null;
    Object.defineProperty(window, "world", {
      get: () => current,
      set(world) {
        current = world;
        document.getElementById("pause").click();
      },
    });
  });
  await page.goto(`${server.url}/a/folder/index.html#${name}`);
  await page.waitForFunction(() => window.world || document.getElementById("error").textContent);
  expect(await page.textContent("#error")).toBe("");

  const frames = () =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const step = (count: number) =>
    page.evaluate((count) => {
      for (let i = 0; i < count; i++) document.getElementById("step").click();
    }, count);

  return {
    page,
    step,
    async hold(keys: string[], steps: number) {
      for (const key of keys) await page.keyboard.down(key);
      await step(steps);
      for (const key of keys) await page.keyboard.up(key);
    },
    /** Moves the mouse to a point of the world. */
    async pointAt(x: number, y: number) {
      await frames();
      const { view, zoom } = await page.evaluate(() => ({ ...window.camera }));
      const corner = await page.locator("#canvas").boundingBox();
      await page.mouse.move(corner.x + (x - view.minX) * zoom, corner.y + (y - view.minY) * zoom);
    },
    /** Where the bodies with this tag are. */
    tagged: (tag: string) =>
      page.evaluate(
        (tag) =>
          window.world
            .bodies()
            .filter(({ tags }) => tags[0] === tag)
            .map(({ x, y }) => ({ x, y })),
        tag,
      ),
    hero: () =>
      page.evaluate(() => {
        const [{ body, grounded, groundBody, gravity }] = window.world.characters();
        return { x: body.x, y: body.y, grounded, gravity, on: groundBody?.tags[0] };
      }),
    placeHero: (x: number, y: number) =>
      page.evaluate((at) => void Object.assign(window.world.characters()[0].body, at), { x, y, vx: 0, vy: 0 }),
    async text(selector: string) {
      await frames();
      return page.textContent(selector);
    },
    async screenshot(file: string) {
      await frames();
      return page.screenshot({ path: inProject(`build/screenshots/${file}.png`) });
    },
    /** The share of a screenshot's pixels that are near this colour, where they show the demo. */
    shareOf: (picture: Buffer, color: number[], tolerance = 12) =>
      page.evaluate(
        async ([base64, color, tolerance]) => {
          const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
          const { x, y, width, height } = document.querySelector("main").getBoundingClientRect();
          const context = new OffscreenCanvas(width, height).getContext("2d");
          context.drawImage(image, -x, -y);
          const { data } = context.getImageData(0, 0, width, height);
          let count = 0;
          for (let i = 0; i < data.length; i += 4)
            count += color.every((part, j) => Math.abs(data[i + j] - part) <= tolerance);
          return count / (data.length / 4);
        },
        [picture.toString("base64"), color, tolerance],
      ),
  };
}
