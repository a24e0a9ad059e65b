import { Random } from "thud2d/math";
import { expect, test } from "vitest";
import { expectOver } from "../support/bounds.js";
import { DT } from "../support/measures.js";
import { buildTable, PLUNGER, passedThrough } from "./table.js";

const FLIPS = 1000;
const MOST_STEPS = 300_000;
const placeOf = ({ x, y }) => ({ x, y });

/** Presses when a ball is about to be over the blade, holds for a while, and lets go. Gives whether it pressed. */
function playerOf(flipper, balls, random) {
  let [wait, lead] = [0, 1];
  const inReach = ({ x, y, vx, vy, enabled }) => {
    const along = flipper.side * (x + lead * vx * DT - flipper.x);
    return enabled && along > 20 && along < 85 && Math.abs(y + lead * vy * DT - flipper.y) < 35;
  };
  return () => {
    if (--wait === 6) flipper.hold(false);
    if (wait > 0 || !balls.some(inReach) || random.next() < 0.5) return false;
    flipper.hold(true);
    [wait, lead] = [10 + Math.floor(10 * random.next()), 2 * random.next()];
    return true;
  };
}

function play(seed, ballCount) {
  const random = new Random(seed);
  const { world, bumpers, flippers, balls } = buildTable(ballCount);
  const players = flippers.map((flipper) => playerOf(flipper, balls, random));
  const angles = () => flippers.map(({ body }) => body.angle);
  const game = { flips: 0, bumps: 0, touches: 0, faults: [] };
  for (const bumper of bumpers) bumper.on("collisionEnter", () => game.bumps++);
  for (const { body } of flippers) body.on("collisionEnter", () => game.touches++);

  for (let step = 0; step < MOST_STEPS && game.flips < FLIPS; step++) {
    const spare = step % 30 === 0 && balls.find(({ enabled }) => !enabled);
    if (spare) {
      const launch = { vx: 0, vy: -1300 - 1700 * random.next(), angularVelocity: 0 };
      Object.assign(spare, { enabled: true, ...PLUNGER, ...launch });
    }
    for (const press of players) if (press()) game.flips++;
    const [places, anglesBefore] = [balls.map(placeOf), angles()];
    world.step();
    for (const [i, ball] of balls.entries()) {
      if (!ball.enabled) continue;
      const [from, to] = [places[i], placeOf(ball)];
      const what = passedThrough(from, to, anglesBefore, angles());
      if (what) game.faults.push({ what, step, from, to });
      const drained = to.y > 650 && ball.vy >= 0;
      if (what || drained || ball.sleeping) ball.enabled = false;
    }
  }
  return game;
}

test.each([
  [1, 1],
  [2, 3],
])("with seed %d and %d in play, no ball passes through anything in 1,000 flips", (seed, ballCount) => {
  const { flips, bumps, touches, faults } = play(seed, ballCount);
  expectOver(flips, FLIPS - 1, "the number of flips");
  const kinds = ["flipper", "wall", "bumper"].map(
    (kind) => `${faults.filter(({ what }) => what === kind).length} ${kind}`,
  );
  expect(faults.length, `passes: ${kinds.join(", ")}; the first is ${JSON.stringify(faults[0])}`).toBe(0);
  expectOver(touches, FLIPS / 2, "the number of touches of a flipper");
  expectOver(bumps, FLIPS / 10, "the number of bumps");
});

test("the judge sees each kind of pass, and none in open play", () => {
  const [down, up] = [
    [0.5, -0.5],
    [-0.5, 0.5],
  ];
  const still = { x: -50, y: 600 };
  expect(passedThrough({ x: -190, y: 300 }, { x: -210, y: 300 }, down, down)).toBe("wall");
  expect(passedThrough({ x: -50, y: 320 }, { x: 20, y: 320 }, down, down)).toBe("bumper");
  expect(passedThrough(still, still, down, up)).toBe("flipper");
  expect(passedThrough(still, { x: -50, y: 550 }, down, up)).toBeUndefined();
});
