import fc from "fast-check";
import { expect, test } from "vitest";
import { anyScript, applyEdit, createCrowd, play } from "../support/edits.js";
import { keepLedger } from "../support/ledger.js";
import { EDGES, listen, PAIR_EVENTS } from "../support/stage.js";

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
