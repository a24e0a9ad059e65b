import fc from "fast-check";
import { World } from "thud2d";
import { Random } from "thud2d/math";
import { describe, test } from "vitest";
import { expectBetween, expectOver, expectUnder } from "../support/bounds.js";
import { addMovers, addRoom, ELASTIC, inWorld, speedOf } from "../support/measures.js";
import { box, circle, NO_GRAVITY, times, trace } from "../support/stage.js";

const SPACE = { ...NO_GRAVITY, pixelsPerMeter: 1 };

/** The energy of 20 elastic balls and some more bodies, after each step of a minute, as a share of the first. */
function energiesOfGas(seed, speed, radius, more = []) {
  const random = new Random(seed);
  const world = new World(SPACE);
  addRoom(world, 10, 10, ELASTIC);
  const balls = times(20, (i) => {
    const heading = 2 * Math.PI * random.next();
    const place = { x: 1.8 * (i % 5) - 3.6, y: [-4, -2.5, 2.5, 4][Math.floor(i / 5)] };
    return { ...place, vx: speed * Math.cos(heading), vy: speed * Math.sin(heading), shape: circle(radius) };
  });
  const { energy } = addMovers(
    world,
    [...balls, ...more].map((plan) => ({ ...plan, ...ELASTIC })),
  );
  const first = energy();
  return trace(world, 3600, () => energy() / first);
}

describe.each([
  [3, 5, 0.25],
  [2, 3, 0.5],
  [1, 12, 0.25],
])("with seed %d, 20 elastic balls at %d m/s, of radius %d, keep their energy for a minute", (seed, speed, radius) => {
  test("alone", () => {
    const energies = energiesOfGas(seed, speed, radius);
    expectOver(energies.at(-1), 0.97, "the last share of the energy");
    expectUnder(Math.max(...energies), 1.01, "the greatest share of the energy");
  });

  test("with a box that spins", () => {
    const energies = energiesOfGas(seed, speed, radius, [{ shape: box(2, 1), angularVelocity: 5 }]);
    expectUnder(Math.max(...energies), 1.01, "the greatest share of the energy");
    expectOver(energies.at(-1), 0.9, "the last share of the energy");
  });
});

test.each([20, 10, 3])("a lone elastic box that spins at %d rad/s keeps its energy in a room", (spin) => {
  const world = new World(SPACE);
  addRoom(world, 6, 6, ELASTIC);
  const { energy } = addMovers(world, [{ shape: box(2, 1), vx: 5, vy: 3, angularVelocity: spin, ...ELASTIC }]);
  const first = energy();
  const energies = trace(world, 3600, () => energy() / first);
  expectUnder(Math.max(...energies), 1.01, "the greatest share of the energy");
  expectOver(energies.at(-1), 0.9, "the last share of the energy");
});

test.each([
  [4, 5, "awake"],
  [4, -20, "asleep"],
  [2, 3, "awake"],
  [8, 5, "awake"],
])("a ball that hits a row of %d at %d m/s, which is %s, sends off only the last", (count, vx, state) => {
  const world = new World(SPACE);
  const ball = { shape: circle(0.5), ...ELASTIC };
  const row = times(count, (i) => world.createBody({ ...ball, x: Math.sign(vx) * i }));
  if (state === "asleep") world.step(60);
  const striker = world.createBody({ ...ball, x: -Math.sign(vx) * 1.9, vx });
  world.step(60);
  expectBetween(row.pop().vx / vx, 0.95, 1.005, "the last one's share of the speed");
  expectUnder(Math.max(...[striker, ...row].map(speedOf)) / Math.abs(vx), 0.05, "the greatest share among the rest");
});

describe.each([
  [3000, 0.1, true],
  [3000, 0.1, false],
  [1500, 0.3, true],
])("a cue ball at %d px/s breaks a rack with gaps of %d px (bullet: %s)", (vx, gap, bullet) => {
  function breakRack() {
    const world = new World(NO_GRAVITY);
    const ball = { shape: circle(10), restitution: 0.95, friction: 0 };
    const pitch = 20 + gap;
    const rack = times(5, (row) =>
      times(row + 1, (i) => ({ ...ball, x: (row * pitch * Math.sqrt(3)) / 2, y: (i - row / 2) * pitch })),
    );
    const { bodies, energy } = addMovers(world, [{ ...ball, x: -300, vx, bullet }, ...rack.flat()]);
    const first = energy();
    world.step(60);
    return { cue: bodies[0], left: energy() / first };
  }

  test("and hardly comes back", () => {
    expectUnder(-breakRack().cue.vx, vx / 6, "its speed backward");
  });

  test("and most of the energy is left", () => {
    expectBetween(breakRack().left, 0.8, 1, "the share of the energy");
  });
});

describe.each([1, 0.5])("at a restitution of %d", (restitution) => {
  const between = (min, max) => fc.integer({ min: 100 * min, max: 100 * max }).map((n) => n / 100);
  const mover = fc.record({
    shape: fc.oneof(
      between(0.2, 0.9).map(circle),
      fc.tuple(between(0.3, 1.4), between(0.3, 1.4)).map(([width, height]) => box(width, height)),
    ),
    angle: between(-3, 3),
    vx: between(-15, 15),
    vy: between(-15, 15),
    angularVelocity: between(-8, 8),
    density: between(0.5, 5),
    bullet: fc.boolean(),
  });
  const movers = fc.array(mover, { minLength: 1, maxLength: 16, size: "max" });

  test.each([0, 0.5])("bounces never add energy, with a friction of %d", (friction) => {
    const addsNone = (plans) =>
      inWorld(SPACE, (world) => {
        const surface = { restitution, friction };
        addRoom(world, 9, 9, surface);
        const cell = (i) => ({ x: 2.2 * (i % 4) - 3.3, y: 2.2 * Math.floor(i / 4) - 3.3 });
        const { energy } = addMovers(
          world,
          plans.map((plan, i) => ({ ...plan, ...cell(i), ...surface })),
        );
        const first = energy();
        fc.pre(first > 1);
        expectUnder(Math.max(...trace(world, 180, energy)) / first, 1.01, "the greatest share of the energy");
      });
    fc.assert(fc.property(movers, addsNone), { numRuns: 40, endOnFailure: true, includeErrorInReport: true });
  });
});
