import { World } from "thud2d";
import { Random } from "thud2d/math";
import { expect, test } from "vitest";
import { box, circle, listen, polygon, polyline, times } from "../support/stage.js";

const SHAPES = [box(20), circle(10), polygon(-15, -10, 15, -10, 5, 0, 15, 10, -15, 10, -5, 0)];
const NAMES = ["collisionEnter", "collisionExit"];

/** A heap that falls, sleeps and is kicked, on a floor of many segments. Returns each step's events. */
function play(seed, names, from = 0) {
  const [random, world] = [new Random(seed), new World()];
  world.createBody({ type: "static", shape: polyline(...times(120, (i) => [7 * i - 420, 0]).flat()) });
  const bodies = times(60, (i) =>
    world.createBody({ x: 34 * (i % 12) - 200, y: -15 - 24 * Math.floor(i / 12), shape: SHAPES[i % 3] }),
  );
  let heard = [];
  return times(300, (step) => {
    if (step === from) heard = listen(world, names);
    const body = bodies[Math.floor(random.next() * bodies.length)];
    if (step % 150 < 40 && body.alive) body.vy = -300;
    if (step % 90 === 89) body.destroy();
    world.step();
    return heard.splice(0).map(({ name, selfCollider: a, otherCollider: b }) => ({ name, pair: `${a.id} ${b.id}` }));
  });
}

test.each([1, 2])("enters and exits do not depend on whether stays are wanted, or since when, seed %i", (seed) => {
  const all = play(seed, [...NAMES, "collisionStay"]);
  const changes = all.map((events) => events.filter(({ name }) => name !== "collisionStay"));
  expect(changes.flat().length).toBeGreaterThan(200);
  expect(play(seed, NAMES)).toEqual(changes);
  expect(play(seed, NAMES, 40).slice(40)).toEqual(changes.slice(40));

  const touching = new Set();
  for (const { name, pair } of all.flat()) {
    expect(touching.has(pair), `${name} of ${pair}`).toBe(name !== "collisionEnter");
    if (name === "collisionExit") touching.delete(pair);
    else touching.add(pair);
  }
});
