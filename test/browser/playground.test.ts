import { describe, expect, test } from "vitest";
import { openDemo } from "./playground-page.js";

describe("the platformer", () => {
  test("runs over a hill, collects coins, pushes crates and changes preset", async () => {
    const { page, step, hold, hero, tagged, text } = await openDemo("platformer");
    await step(30);
    const [start, crates] = [await hero(), await tagged("crate")];
    expect(await text("#status")).toMatch(/^0 of/);
    await hold(["ArrowRight"], 48);
    expect(await hero()).toMatchObject({ grounded: true, y: expect.closeTo(start.y - 32, 0) });
    await hold(["KeyD"], 120);
    expect(await text("#status")).toMatch(/^2 of/);
    expect((await tagged("crate")).at(-1).x).toBeGreaterThan(crates.at(-1).x + 10);

    await page.getByLabel("Preset").selectOption("floaty");
    await step(1);
    expect([start.gravity, (await hero()).gravity]).toEqual([980, 600]);
  });

  test("jumps up through a ledge, drops back, rides a lift and swings on the rope", async () => {
    const { page, step, hold, hero, placeHero, screenshot } = await openDemo("platformer");
    await step(30);
    const floor = (await hero()).y;
    await hold(["Space"], 50);
    expect((await hero()).y).toBeCloseTo(floor - 48, 0);
    await step(1);
    await hold(["ArrowDown", "Space"], 3);
    await step(40);
    expect((await hero()).y).toBeCloseTo(floor, 0);

    await placeHero(704, 250);
    await step(115);
    expect(await hero()).toMatchObject({ on: "lift", y: expect.closeTo(150, -1) });

    const end = await page.evaluate(() => [...window.world.softBodies()[0].points.slice(-2)]);
    await placeHero(end[0], end[1]);
    await hold(["KeyE", "ArrowLeft"], 35);
    await screenshot("platformer");
    await hold(["KeyE"], 60);
    const { x, y, grounded } = await hero();
    expect([Math.hypot(x - 392, y - 32) < 155, grounded]).toEqual([true, false]);
    await step(90);
    expect((await hero()).grounded).toBe(true);
  });
});

test("in the arena, the hero dashes, and a shot crosses water and hits a guard that has seen it", async () => {
  const { page, step, hold, hero, placeHero, tagged, pointAt, text, screenshot } = await openDemo("arena");
  await step(1);
  const start = await hero();
  await hold(["KeyD", "Space"], 9);
  expect((await hero()).x - start.x).toBeCloseTo(90, -1);

  await step(30);
  await placeHero(380, 272);
  await hold(["KeyD"], 30);
  expect((await hero()).x).toBeCloseTo(13 * 32 - 11, 0);
  expect(await text("#status")).toMatch(/^7 guards, [1-9] in sight/);
  const guard = (await tagged("guard")).find(({ x, y }) => x > 500 && x < 700 && Math.abs(y - 272) < 20);
  await pointAt(guard.x, guard.y);
  await page.mouse.down();
  await step(20);
  expect(await tagged("guard")).toHaveLength(6);
  expect(await tagged("shard")).toHaveLength(12);
  await screenshot("arena");
});

test("PixiJS draws 20,000 bodies as they fall", async () => {
  const { page, step, screenshot, shareOf } = await openDemo("crowd");
  expect(await page.evaluate(() => window.world.stats.awakeBodies)).toBe(20_002);
  const before = await screenshot("crowd-start");
  await page.evaluate(() => window.world.step(260));
  await step(1);
  const after = await screenshot("crowd");
  const BACKGROUND = [0x1b, 0x21, 0x40];
  expect(await shareOf(before, BACKGROUND)).toBeLessThan(0.7);
  expect((await shareOf(after, BACKGROUND)) - (await shareOf(before, BACKGROUND))).toBeGreaterThan(0.02);
  expect(await page.evaluate(() => Math.max(...window.world.poses.y))).toBeLessThan(2700);

  await page.getByRole("link", { name: "Arena" }).click();
  await expect.poll(() => page.locator("#backdrop canvas").count()).toBe(0);
});

test("the cloth tears and is cut, a ragdoll is dragged, and the car crosses the bridge", async () => {
  const { page, step, hold, tagged, pointAt, screenshot } = await openDemo("toys");
  const links = () => page.evaluate(() => window.world.softBodies()[0].links.length);
  async function drag(from, to, options = {}) {
    await pointAt(from.x, from.y);
    await page.mouse.down(options);
    await step(1);
    for (const share of [0.25, 0.5, 0.75, 1]) {
      await pointAt(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share);
      await step(10);
    }
  }
  const whole = await links();
  await step(120);
  expect(await links()).toBe(whole);
  await drag({ x: 380, y: 200 }, { x: 520, y: 420 });
  await page.mouse.up();
  const torn = await links();
  expect(torn).toBeLessThan(whole);
  await drag({ x: 50, y: 150 }, { x: 220, y: 120 }, { button: "right" });
  await page.mouse.up({ button: "right" });
  expect(await links()).toBeLessThan(torn - 20);

  await drag((await tagged("head"))[0], { x: 520, y: 120 });
  await hold(["ArrowRight"], 95);
  const [head] = await tagged("head");
  expect(Math.hypot(head.x - 520, head.y - 120)).toBeLessThan(25);
  await screenshot("toys");
  await page.mouse.up();
  await hold(["ArrowRight"], 90);
  expect((await tagged("car"))[0].x).toBeGreaterThan(680);
  expect((await tagged("head"))[0].y).toBeGreaterThan(200);
});

describe("levels", () => {
  const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  const TILESET = '<tileset name="t" tilewidth="32" tileheight="32" tilecount="1" columns="1"/>';
  const MAP = `<map orientation="orthogonal" width="6" height="3" tilewidth="32" tileheight="32">
    <tileset firstgid="1" source="../art/t.tsx"/>
    <layer name="ground" width="6" height="3"><data encoding="csv">0,0,0,0,0,1,0,0,0,0,0,1,1,1,1,1,1,1</data></layer>
    <objectgroup name="things"><object id="1" name="spawn" x="20" y="20"><point/></object></objectgroup></map>`;
  const grid = {
    __identifier: "Walls",
    __type: "IntGrid",
    __cWid: 4,
    __cHei: 2,
    __gridSize: 8,
    intGridCsv: [0, 0, 0, 0, 1, 1, 1, 1],
  };
  const level = (identifier) => ({ identifier, worldX: 0, worldY: 0, layerInstances: [grid] });

  test("the sample is walked in, then a Tiled map whose tileset is missing, and then supplied", async () => {
    const { page, hold, hero, text, screenshot } = await openDemo("levels");
    await hold(["ArrowRight"], 40);
    expect((await hero()).y).toBeLessThan(240);
    await screenshot("levels");

    await page.setInputFiles("#files", [file("cave.tmx", MAP)]);
    await expect.poll(() => text("#error")).toMatch(/t\.tsx.*drop it in/);
    await page.setInputFiles("#files", [file("cave.tmx", MAP), file("t.tsx", TILESET)]);
    await expect.poll(() => text("#status")).toBe("cave");
    await hold(["ArrowRight"], 90);
    expect(await hero()).toMatchObject({
      grounded: true,
      x: expect.closeTo(160 - 11.2, 0),
      y: expect.closeTo(64 - 14.4, 0),
    });
  });

  test("an LDtk project can be dropped on any demo, and its names stay text", async () => {
    const { page, step, hero, text } = await openDemo("arena");
    const dataTransfer = await page.evaluateHandle(
      (project) => {
        const drop = new DataTransfer();
        drop.items.add(new File([project], "game.ldtk"));
        return drop;
      },
      JSON.stringify({ levels: [level("First"), level("<b>Second</b>")] }),
    );
    await page.dispatchEvent("main", "drop", { dataTransfer });
    await expect.poll(() => text("#status")).toBe("First");
    await page.getByLabel("Level").selectOption({ index: 1 });
    await expect.poll(() => text("#status")).toBe("<b>Second</b>");
    await step(30);
    expect(await hero()).toMatchObject({ grounded: true, y: expect.closeTo(8 - 3.6, 0) });
  });
});

describe("the controls", () => {
  test("play, pause and step; the slider goes back and forth to the same hashes", async () => {
    const { page, step, hold, text } = await openDemo("platformer");
    const state = () => page.evaluate(() => [window.world.stepCount, window.world.hash()]);
    await step(20);
    const early = await state();
    await hold(["ArrowRight"], 80);
    const late = await state();
    expect(await text("#status")).toMatch(/^2 of/);

    await page.fill("#rewind", "20");
    expect([await state(), await text("#status")]).toEqual([early, expect.stringMatching(/^0 of/)]);
    await page.fill("#rewind", "100");
    expect(await state()).toEqual(late);
    await page.fill("#rewind", "20");
    await page.click("#step");
    expect([await text("#clock"), await page.getAttribute("#rewind", "max")]).toEqual(["step 21", "21"]);

    await page.click("#pause");
    await page.waitForFunction(() => window.world.stepCount > 80);
    await page.keyboard.press("KeyP");
    const stopped = await state();
    expect([await text("#pause"), await state()]).toEqual(["Play", stopped]);
    expect(await text("#phases")).toMatch(/broad phase\d.*solve\d/);
    await page.keyboard.press("KeyR");
    await expect.poll(() => text("#clock")).toBe("step 0");
  });

  test("each debug layer adds its colour, and Source shows the demo", async () => {
    const { page, step, screenshot, shareOf } = await openDemo("toys");
    await step(90);
    const layers = {
      Colliders: [0xff, 0xa9, 0x4d],
      Joints: [0xff, 0xff, 0xff],
      Contacts: [0xff, 0x52, 0x52],
      Bounds: [0xc4, 0x6b, 0xff],
    };
    let before = await screenshot("debug");
    for (const [name, color] of Object.entries(layers)) {
      await page.getByLabel(name).check();
      const after = await screenshot("debug");
      expect(await shareOf(after, color), name).toBeGreaterThan(await shareOf(before, color));
      before = after;
    }
    await page.click("#show-source");
    expect(await page.innerText("#source")).toContain("world.createCloth(");
    await screenshot("source");
  });

  test("a phone gets buttons for the keys, and no sideways scroll", async () => {
    const phone = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
    const { page, step, hero, screenshot } = await openDemo("platformer", phone);
    await step(30);
    await page.getByRole("button", { name: "Space" }).tap();
    await step(3);
    expect((await hero()).grounded).toBe(false);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await screenshot("phone");
  });
});
