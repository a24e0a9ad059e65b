import { World } from "thud2d";
import { describe, expect, test } from "vitest";
import { expectNone } from "../support/bounds.js";
import { DT, inWorld } from "../support/measures.js";
import { box, circle, expectNear, listen, NO_GRAVITY, namesOf, times } from "../support/stage.js";

test.each([
  [1200, 200, "kinematic"],
  [1200, 200, "dynamic"],
  [3000, 1500, "kinematic"],
  [0, 2400, "kinematic"],
])("a ball at %d px/s enters, once, a 4 px sensor that comes at %d px/s and is %s", (speed, closing, type) => {
  const heard = times(100, (i) =>
    inWorld(NO_GRAVITY, (world) => {
      const x = 60 + ((speed + closing) * DT * i) / 100;
      world.createBody({ type, x, vx: -closing, shape: box(4, 100), sensor: true });
      const events = listen(world.createBody({ vx: speed, shape: circle(2) }));
      world.step(10);
      return namesOf(events).join();
    }),
  );
  expectNone(heard, (names) => names !== "triggerEnter,triggerExit", "do not give one enter and one exit");
});

test.each([
  [900, "kinematic", "trails"],
  [900, "dynamic", "trails"],
  [4000, "kinematic", "trails"],
  [900, "kinematic", "leads"],
])("at %d px/s, a %s sensor that %s a body by 2 px raises nothing", (vx, type, place) => {
  const world = new World(NO_GRAVITY);
  world.createBody({ vx, shape: circle(2) });
  world.createBody({ type, x: place === "trails" ? -7 : 7, vx, shape: box(6), sensor: true });
  const heard = listen(world);
  world.step(30);
  expect(namesOf(heard), `heard ${namesOf(heard)}`).toEqual([]);
});

describe.each([1, -1])("heading %d", (heading) => {
  test.each([
    ["wall", "enemy"],
    ["enemy", "wall"],
  ])("a sensor shot enters a wall before the enemy behind it, with the %s made before the %s", (...order) => {
    const world = new World(NO_GRAVITY);
    const plans = {
      wall: { type: "static", x: heading * 30, shape: box(6, 100) },
      enemy: { x: heading * 70, shape: circle(10) },
    };
    for (const data of order) world.createBody({ ...plans[data], data });
    const heard = listen(world.createBody({ vx: heading * 6000, shape: circle(2), sensor: true }), ["triggerEnter"]);
    world.step();
    const met = heard.map(({ other }) => other.data);
    expect(met, `it met ${met}`).toEqual(["wall", "enemy"]);
  });

  test.each([
    ["a body", "sensors", false],
    ["a sensor", "bodies", true],
  ])("%s that crosses many %s in a step enters them in order of time", (_, __, sensor) => {
    const world = new World(NO_GRAVITY);
    const places = [90, 30, 170, 10, 130, 50, 150, 110, 70];
    for (const [i, x] of places.entries()) {
      const type = ["static", "kinematic", "dynamic"][i % 3];
      world.createBody({ type, x: heading * x, shape: box(4, 40), sensor: !sensor, data: x });
    }
    const heard = listen(world.createBody({ vx: heading * 12_000, shape: circle(2), sensor }), ["triggerEnter"]);
    world.step();
    const met = heard.map(({ other }) => other.data);
    expect(met, `it met ${met}`).toEqual([...places].sort((a, b) => a - b));
    for (const { other, time } of heard) expectNear(time, (other.data - 4) / 200, 0.005, "the time");
  });
});

test("enters are in order of time, and not of distance", () => {
  const world = new World(NO_GRAVITY);
  world.createBody({ type: "static", x: 64, shape: box(4, 40), sensor: true, data: "near" });
  world.createBody({ type: "kinematic", x: 94, vx: -12_000, shape: box(4, 40), sensor: true, data: "far" });
  const heard = listen(world.createBody({ vx: 6000, shape: circle(2) }), ["triggerEnter"]);
  world.step();
  const met = heard.map(({ other }) => other.data);
  expect(met, `it met ${met}`).toEqual(["far", "near"]);
  expectNear(heard[0].time, 0.3, 0.01, "the first time");
  expectNear(heard[1].time, 0.6, 0.01, "the second time");
});

test.each([
  [6000, 0],
  [1200, 200],
  [0, 3000],
  [6000, -3000],
])("the time of an enter is the gap over the step's travel, at %d px/s against %d", (speed, closing) => {
  const travel = (speed + closing) * DT;
  for (const share of [0.1, 0.35, 0.6, 0.9]) {
    const world = new World(NO_GRAVITY);
    world.createBody({ type: "kinematic", x: 7 + share * travel, vx: -closing, shape: box(4, 100), sensor: true });
    world.createBody({ vx: speed, shape: circle(5) });
    const heard = listen(world, ["triggerEnter"]);
    world.step();
    expect(heard.length, `there are ${heard.length} enters`).toBe(1);
    expectNear(heard[0].time, share, 1 / travel, "the time");
  }
});

test("a pair that overlaps from the start enters at time 0", () => {
  const world = new World(NO_GRAVITY);
  world.createBody({ type: "static", shape: box(40), sensor: true });
  const heard = listen(world.createBody({ vx: 3000, shape: circle(5) }), ["triggerEnter"]);
  world.step();
  const when = heard.map(({ time }) => time);
  expect(when, `the times are ${when}`).toEqual([0]);
});

test.each([5, 60, 200])("a slow enter, at %d px/s, has a time from 0 to 1", (vx) => {
  const world = new World({ ...NO_GRAVITY, sleep: false });
  world.createBody({ type: "static", x: 33.3, shape: box(20), sensor: true });
  const heard = listen(world.createBody({ vx, shape: circle(20) }), ["triggerEnter"]);
  world.step(60);
  expect(heard.length, `there are ${heard.length} enters`).toBe(1);
  expectNear(heard[0].time, 0.5, 0.5, "the time");
});
