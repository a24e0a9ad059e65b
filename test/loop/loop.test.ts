import { World } from "thud2d";
import { expect, test } from "vitest";
import { createCrowd } from "../support/edits.js";
import { box, expectNear, NO_GRAVITY, times } from "../support/stage.js";

function hashesByStep(frames) {
  const world = createCrowd();
  const hashes = [];
  world.on("afterStep", () => hashes.push(world.hash()));
  const counted = frames.reduce((sum, seconds) => sum + world.advance(seconds), 0);
  expect([counted, world.stepCount]).toEqual([hashes.length, hashes.length]);
  return hashes;
}

test.each([
  ...[30, 60, 144, 240, 59.9].map((rate) => [`${rate} Hz`, times(Math.round(10 * rate), () => 1 / rate)]),
  ["uneven lengths", times(400, (i) => [0.001, 0.07, 0, 0.029][i % 4])],
])("10 s of frames at %s make 600 steps, with the same hash at each", (_, frames) => {
  const hashes = hashesByStep(frames);
  expectNear(hashes.length, 600, 1);
  const world = createCrowd();
  for (const hash of hashes) {
    world.step();
    expect(world.hash()).toBe(hash);
  }
});

test("frames at the step rate make exactly one step each", () => {
  for (const stepRate of [30, 60, 144]) {
    const world = new World({ stepRate });
    expect(new Set(times(5000, () => world.advance(1 / stepRate)))).toEqual(new Set([1]));
  }
});

test.each([240, 144, 75])("10 px a step, drawn at %d Hz, moves evenly, by handle and in bulk", (rate) => {
  const world = new World(NO_GRAVITY);
  const body = world.createBody({ vx: 600, vy: -600, angularVelocity: 30, shape: box(10) });
  world.advance(1 / 60);
  for (let frame = 1; frame <= 200; frame++) {
    world.advance(1 / rate);
    expectNear(body.renderX, (frame * 600) / rate, 0.01);
    expectNear(body.renderAngle, (frame * 30) / rate, 0.001);
    const { x, y, angle } = world.renderPoses;
    expect([x[body.index], y[body.index]]).toEqual([body.renderX, body.renderY]);
    expectNear(angle[body.index], body.renderAngle, 1e-4);
  }
});

test("step sets alpha to 1, and a loop of your own may write it", () => {
  const world = new World(NO_GRAVITY);
  const body = world.createBody({ vx: 600 });
  world.advance(1.25 / 60);
  expectNear(world.alpha, 0.25, 1e-9);
  world.step();
  expect([world.alpha, body.renderX]).toEqual([1, body.x]);
  world.alpha = 0.5;
  expectNear(world.renderPoses.x[0], 15, 1e-3);
  expectNear(world.poses.x[0], 20, 1e-3);
});

test("a teleport is not blended, and neither is a body that is new, disabled or asleep", () => {
  const world = new World();
  const bodies = times(3, () => world.createBody({ vx: 600, angularVelocity: 6 }));
  world.advance(1.5 / 60);
  Object.assign(bodies[0], { x: 500, y: 7, angle: 3 });
  bodies[1].enabled = false;
  bodies[2].sleeping = true;
  bodies.push(world.createBody({ x: 40, vx: 600 }));
  for (const body of bodies)
    expect([body.renderX, body.renderY, body.renderAngle]).toEqual([body.x, body.y, body.angle]);
});

test("timeScale scales the time, 0 pauses, and a long frame counts as a quarter of a second", () => {
  const world = new World();
  const stepsAt = (timeScale, seconds) => {
    world.timeScale = timeScale;
    return world.advance(seconds);
  };
  expect([stepsAt(0.5, 0.2), stepsAt(0, 0.2), stepsAt(3, 0.1), stepsAt(1, 60), stepsAt(1, 0)]).toEqual([
    6, 0, 18, 15, 0,
  ]);
});

test("a time given to step is refused, with a pointer to advance", () => {
  expect(() => new World().step(1 / 60)).toThrow(/advance/);
});

test("what beforeStep does counts in that step, once a step", () => {
  const world = new World(NO_GRAVITY);
  const body = world.createBody({});
  world.on("beforeStep", () => body.applyForce({ x: 60, y: 0 }));
  for (let frame = 0; frame < 240; frame++) world.advance(1 / 240);
  expectNear(body.vx, 60, 1e-3);
});

test("the views follow writes and growth, and writing to one changes nothing", () => {
  const world = new World();
  const body = world.createBody({ x: 1, vy: 2, angle: 0.5 });
  expect([world.poses.x[0], world.poses.angle[0], world.velocities.vy[0]]).toEqual([1, 0.5, 2]);
  body.x = 3;
  const last = world.createBodies({ vx: 4 }, new Float32Array(100_000).fill(5)).at(-1);
  expect([world.poses.x[0], world.poses.y[last.index], world.velocities.vx[last.index]]).toEqual([3, 5, 4]);
  const hash = world.hash();
  for (const view of [world.poses, world.renderPoses, world.velocities])
    for (const column of Object.values(view)) column.fill(NaN);
  expect([world.hash(), body.x]).toEqual([hash, 3]);
  world.step();
  expect(world.poses.x[0]).toBe(3);
});

test("stats count what is there, and time the phases once asked to", () => {
  const world = new World();
  world.createBody({ type: "static", y: 10, shape: box(100, 10) });
  world.createBodies({ shape: box(10) }, [0, 0, 30, 0]);
  world.step();
  expect(world.stats).toMatchObject({ bodies: 3, awakeBodies: 2, contacts: 2, joints: 0 });
  expect(world.stats.phaseMs).toEqual({});
  world.profile = true;
  world.step(60);
  expect(world.stats).toMatchObject({ awakeBodies: 0, contacts: 2, phaseMs: { solve: expect.any(Number) } });
});
