import fc from "fast-check";
import { World } from "thud2d";
import { expect, test, vi } from "vitest";
import { anyScript, applyEdit, createCrowd, play } from "../support/edits.js";
import { keepLedger } from "../support/ledger.js";
import { box, EDGES, listen, namesOf, PAIR_EVENTS } from "../support/stage.js";

// The ledgers listen for everything on every body, sensors too, which draws a warning each.
vi.spyOn(console, "warn").mockImplementation(() => {});

test.each(["between steps", "inside listeners"])("every enter gets one exit, whatever is edited %s", (when) => {
  const property = fc.property(anyScript, (script) => {
    const world = createCrowd();
    const ledgers = [world, ...world.bodies()].map(keepLedger);
    const waiting = when === "inside listeners" ? script.flatMap(({ edits }) => edits) : [];
    for (const name of [...EDGES, "sleep", "wake"])
      world.on(name, () => waiting.length && applyEdit(world, waiting.pop()));
    world.step();
    for (const round of script) play(world, round);
    waiting.length = 0;
    for (const body of world.bodies()) body.destroy();
    world.step();
    expect(ledgers[0].count).toBeGreaterThan(0);
    expect(ledgers.flatMap(({ faults, open }) => [...faults, ...open])).toEqual([]);
    world.dispose();
  });
  fc.assert(property, { numRuns: 120 });
});

test("listening changes no result", () => {
  const property = fc.property(anyScript, (script) => {
    const [heard, unheard] = [createCrowd(), createCrowd()];
    listen(heard, [...PAIR_EVENTS, "sleep", "wake"]);
    for (const round of script) {
      play(heard, round);
      play(unheard, round);
      expect(heard.hash()).toBe(unheard.hash());
    }
  });
  fc.assert(property, { numRuns: 30 });
});

test("an enter with a tilemap that is dropped takes its exit with it", () => {
  const world = new World();
  const map = world.createTilemap({ tileSize: 16, rows: ["####"] });
  world.createBodies({ shape: box(10) }, [8, -5, 40, -5]);
  world.on("collisionEnter", () => map.destroy());
  const heard = listen(world);
  world.step(3);
  expect(namesOf(heard)).toEqual(["collisionEnter", "collisionExit"]);
});

test("a sleeping body that a character pushes does not enter its floor again", () => {
  const world = new World();
  const floor = world.createBody({ type: "static", y: 10, shape: box(900, 20) });
  const crate = world.createBody({ y: -10, shape: box(20) });
  const runner = world.createPlatformer({ x: -40, y: -10, shape: box(20) });
  const ledger = keepLedger(floor);
  world.step(60);
  expect(crate.sleeping).toBe(true);
  runner.moveX = 1;
  world.step(40);
  expect([crate.x > 5, ledger.faults]).toEqual([true, []]);
});
