import { World } from "thud2d";
import { expect, test } from "vitest";
import { buildInThud2d } from "../../bench/engines/thud2d.js";
import { mixedPile } from "../../bench/scenes/piles.js";
import { awakeAfter } from "../support/measures.js";

test("the pile of `npm start` is asleep in 30 s", () => {
  const { world } = buildInThud2d({ World }, mixedPile(10_000, 400));
  const awake = awakeAfter(world, 30);
  expect(awake, `${awake} are awake after 30 s`).toBe(0);
});
