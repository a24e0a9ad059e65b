/** Features that must not disturb each other. */

import { World } from "thud2d";
import { describe, expect, test } from "vitest";
import { box, circle, expectNear, listen, NO_GRAVITY, namesOf, times } from "../support/stage.js";

describe.each([3000, 9000])("a ball at %d px/s", (vx) => {
  test.each(["none", "distant", "destroyed", "attached"])(
    "enters a thin sensor once, with a rope that is %s",
    (rope) => {
      const world = new World(NO_GRAVITY);
      world.createBody({ type: "static", x: 333, shape: box(2, 100), sensor: true });
      const ball = world.createBody({ shape: circle(1), vx });
      if (rope !== "none") {
        const made = world.createRope({ from: { x: 50_000, y: 0 }, to: { x: 50_100, y: 0 }, segments: 5 });
        if (rope === "attached") made.attach(5, world.createBody({ x: 50_100, shape: circle(5), vy: 400 }));
        if (rope === "destroyed") made.destroy();
      }
      const heard = listen(ball);
      world.step(20);
      expect(namesOf(heard)).toEqual(["triggerEnter", "triggerExit"]);
    },
  );
});

describe("an edit to one collider of a static body", () => {
  const EDITS = {
    destroy: (collider) => collider.destroy(),
    reshape: (collider) => collider.setShape(box(100, 10)),
    disable: (collider) => {
      collider.enabled = false;
    },
    friction: (collider) => {
      collider.friction = 0.1;
    },
    filter: (collider) => collider.setContactFilter(() => true),
    add: (collider) => collider.body.addCollider({ shape: box(10), offset: { x: 2015, y: -15 } }),
  };

  test.each(Object.keys(EDITS))("wakes only what is near it: %s", (edit) => {
    const world = new World();
    const ledges = times(3, (i) => ({ shape: box(100, 20), offset: { x: i * 1000, y: 0 } }));
    const level = world.createBody({ type: "static", colliders: ledges });
    const crates = times(3, (i) => world.createBody({ x: i * 1000, y: -20, shape: box(20) }));
    const lamp = world.createBody({ x: 500, y: 50, shape: circle(5) });
    world.createJoint(level, lamp, { type: "rope", anchorA: { x: 500, y: 0 } });
    world.step(120);
    EDITS[edit](level.colliders[2]);
    expect([...crates, lamp].map((body) => body.sleeping)).toEqual([true, true, false, true]);
  });
});

describe.each([0.5, 3])("a character with a linear damping of %d", (linearDamping) => {
  test("falls at the speed where that balances gravity", () => {
    const world = new World();
    const hero = world.createPlatformer({ shape: box(16), gravity: 200, maxFallSpeed: 5000 });
    hero.body.linearDamping = linearDamping;
    world.step(1200);
    expectNear(hero.body.vy, 200 / linearDamping, (200 / linearDamping) * 0.03);
  });

  test("coasts as a dynamic body does", () => {
    const world = new World(NO_GRAVITY);
    const bodies = [world.createCharacter({ shape: box(16) }).body, world.createBody({ y: 100, shape: box(16) })];
    for (const body of bodies) Object.assign(body, { linearDamping, vx: 300 });
    world.step(60);
    expectNear(bodies[0].vx, bodies[1].vx, 0.01);
  });
});

test("a stack falls asleep on the same step, whatever is awake elsewhere", () => {
  for (let delay = 0; delay < 8; delay++) {
    const steps = [false, true].map((isBusy) => {
      const world = new World();
      world.step(delay);
      world.createBody({ type: "static", y: 20, shape: box(100, 20) });
      const [top] = [-22, 0].map((y) => world.createBody({ y, shape: box(20) }));
      if (isBusy) world.createBody({ x: 5000, shape: circle(5) });
      while (!top.sleeping && world.stepCount < 200) world.step();
      return world.stepCount;
    });
    expect(steps[0]).toBeLessThan(60);
    expect(steps[1]).toBe(steps[0]);
  }
});

test.each([0, 500, 1500])("bodies made on one spot keep their common speed of %d px/s as they part", (vx) => {
  const world = new World(NO_GRAVITY);
  const heap = times(12, (i) =>
    world.createBody({ x: 7 * Math.cos(i), y: 7 * Math.sin(i), angle: i, vx, shape: box(30) }),
  );
  world.step(30);
  const mean = (read) => heap.reduce((sum, body) => sum + read(body), 0) / heap.length;
  expectNear(
    mean((body) => body.vx),
    vx,
    0.1,
  );
  expectNear(
    mean((body) => body.x),
    vx / 2,
    1,
  );
});
