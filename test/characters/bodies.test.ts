import { type Body, World } from "thud2d";
import { describe, expect, test } from "vitest";
import { BOX, box, countEvents, flatWorld, jumpHeight, SHAPES, slab, stepUntil, trace } from "./stage.js";

const CENTIMETRE = 0.5;

const lift = (world: World, more = {}): Body => slab(world, -60, 0, 120, 10, { type: "kinematic", ...more });

describe.each(SHAPES)("a $name", ({ shape, half }) => {
  const rides = ["velocity", "moveTo"].flatMap((drive) =>
    ["y", "x"].flatMap((axis) => [false, true].map((oneWay) => ({ drive, axis, oneWay }))),
  );
  test.each(rides)("rides a lift by $drive along $axis, one-way $oneWay", ({ drive, axis, oneWay }) => {
    const world = new World();
    const platform = lift(world, { oneWay });
    const hero = world.createPlatformer({ x: 10, y: -half, shape });
    const counts = countEvents(hero.body);
    world.on("beforeStep", () => {
      const time = (world.stepCount + 1) / 60;
      if (drive === "moveTo") platform.moveTo({ x: 0, y: 5, [axis]: 100 * Math.sin(2 * time) });
      else Object.assign(platform, { [`v${axis}`]: 200 * Math.cos(2 * time) });
    });
    const errors = trace(world, 400, () =>
      hero.groundBody === platform
        ? Math.hypot(hero.body.x - platform.x - 10, hero.body.y + half + 5 - platform.y)
        : Infinity,
    );
    expect(Math.max(...errors)).toBeLessThan(CENTIMETRE / 10);
    expect(counts).toMatchObject({ collisionEnter: 1, collisionExit: 0 });
  });

  test.each([false, true])("keeps its place on a platform that rocks, one-way %s", (oneWay) => {
    const world = new World();
    const platform = lift(world, { oneWay });
    const hero = world.createPlatformer({ x: 40, y: -half, shape });
    world.on("beforeStep", () => platform.moveTo({ x: 0, y: 5 }, 0.6 * Math.sin((world.stepCount * Math.PI) / 60)));
    expect(trace(world, 600, () => hero.grounded && !hero.crushed)).not.toContain(false);
    expect(Math.abs(hero.body.x - 40)).toBeLessThan(1);
  });

  test.each([false, true])("is caught by a lift of any speed, one-way %s", (oneWay) => {
    const world = new World();
    const platform = lift(world, { oneWay, vy: -6000 });
    const hero = world.createPlatformer({ y: -250, shape });
    world.step(10);
    expect(hero.body.y + half).toBeCloseTo(platform.y - 5, 1);
    expect(hero.grounded).toBe(true);
  });

  test.each([30, 900])("is crushed by a lift at %d px/s, outside the tiles, and let go", (speed) => {
    const world = new World();
    world.createTilemap({ x: -64, y: -56, tileSize: 16, rows: ["########"] });
    const platform = lift(world, { vy: -speed });
    const hero = world.createPlatformer({ x: 3, y: -half, shape });
    stepUntil(world, () => hero.crushed);
    expect(platform.y - 5).toBeLessThan(-40 + 2 * half);
    while (platform.y > -36) {
      expect([hero.crushed, hero.body.x, hero.body.y - half]).toEqual([true, 3, expect.closeTo(-40, 1)]);
      world.step();
    }
    platform.vy = 60;
    world.step(30);
    expect([hero.crushed, hero.groundBody]).toEqual([false, platform]);
  });

  test("is pushed by a moving wall, up a slope, and crushed against a still one", () => {
    const world = new World();
    world.createTilemap({ y: -32, tileSize: 16, rows: [".......#", ".../####", "########"] });
    const wall = slab(world, -10, -40, 10, 40, { type: "kinematic", vx: 120 });
    const hero = world.createPlatformer({ x: 20, y: -half, shape });
    stepUntil(world, () => {
      if (!hero.crushed) expect(hero.body.x - 6).toBeGreaterThan(wall.x + 5 - CENTIMETRE);
      return hero.crushed;
    });
    expect([hero.body.x, hero.body.y + half]).toEqual([expect.closeTo(106, 1), expect.closeTo(-16, 1)]);
  });

  test.each([16, 25, 40])("pushes five %d px crates into a wall, and none gives way", (size) => {
    const world = flatWorld();
    slab(world, 6 * size + 40, -100, 50, 100);
    const crates = [0, 1, 2, 3, 4].map((i) =>
      world.createBody({ x: 20 + (i + 0.5) * (size + 2), y: -size / 2, shape: box(size, size) }),
    );
    const hero = world.createPlatformer({ y: -half, shape });
    hero.moveX = 1;
    world.step(400);
    const edges = [hero.body.x + 6, ...crates.flatMap(({ x }) => [x - size / 2, x + size / 2]), 6 * size + 40];
    for (let i = 0; i < edges.length; i += 2) expect(Math.abs(edges[i + 1] - edges[i])).toBeLessThan(2 * CENTIMETRE);
    expect(Math.abs(hero.body.vx)).toBeLessThan(5);
  });
});

describe("moving platforms", () => {
  test.each(SHAPES)("a $name walks onto a ferry, along it and off, and against a wall on it", ({ shape, half }) => {
    const world = flatWorld();
    const colliders = [-20, 20].map((x) => ({ shape: box(40, 10), offset: { x, y: 0 } }));
    const ferry = world.createBody({ type: "kinematic", x: 100, y: 3, vx: -30, colliders });
    const cabin = [{ shape: box(80, 10) }, { shape: box(4, 30), offset: { x: 38, y: -20 } }];
    const tram = world.createBody({ type: "kinematic", x: -1000, y: -100, vx: 90, vy: -40, colliders: cabin });
    const [walker, rider] = [{ y: -half }, { x: -1000, y: -105 - half }].map((at) =>
      world.createPlatformer({ ...at, shape }),
    );
    walker.moveX = rider.moveX = 1;
    const grounds = trace(world, 90, () => {
      expect([walker.grounded, walker.crushed, rider.groundBody, rider.crushed]).toEqual([true, false, tram, false]);
      return walker.groundBody;
    });
    expect(grounds).toContain(ferry);
    expect(walker.body.x).toBeGreaterThan(250);
    expect([rider.body.x - tram.x, rider.onWall, rider.body.vx]).toEqual([expect.closeTo(30, 1), true, 0]);
    rider.moveX = -1;
    world.step(12);
    expect(rider.body.vx).toBeCloseTo(-200, 1);
  });

  test.each(SHAPES)("a $name is crushed by a falling block, and between two walls", ({ shape, half }) => {
    const world = flatWorld();
    slab(world, -20, -100, 40, 40, { type: "kinematic", vy: 300 });
    for (const side of [-1, 1]) slab(world, 490 + 60 * side, -40, 20, 40, { type: "kinematic", vx: -240 * side });
    const victims = [0, 500].map((x) => world.createPlatformer({ x, y: -half, shape }));
    world.step(12);
    expect(victims.map(({ crushed, body }) => [crushed, body.y])).toEqual(
      Array(2).fill([true, expect.closeTo(-half, 1)]),
    );
  });

  test("a jump from one keeps its velocity, and lands on it again", () => {
    const world = new World();
    const platform = lift(world, { vx: 150, vy: -100 });
    const hero = world.createPlatformer({ y: -7, shape: BOX, airFriction: 0 });
    world.step(5);
    hero.jump = true;
    expect(stepUntil(world, () => hero.landed)).toBeGreaterThan(40);
    world.step(20);
    expect(Math.abs(hero.body.x - platform.x)).toBeLessThan(3);
  });

  test("a descending one leaves its rider on a ledge, and a one-way one crushes nobody", () => {
    const world = new World();
    const ledge = slab(world, 0, 20, 100, 10);
    slab(world, -300, -40, 100, 10);
    lift(world, { vy: 60 });
    lift(world, { vy: -60, x: -250, oneWay: true });
    const [left, passed] = [0, -250].map((x) => world.createPlatformer({ x, y: -7, shape: BOX }));
    expect(trace(world, 60, () => left.crushed || passed.crushed)).not.toContain(true);
    expect([left.groundBody, left.body.y]).toEqual([ledge, 13]);
    expect(passed.body.y).toBeGreaterThan(0);
  });

  test("a tower of characters and a crate ride together, in any order of creation", () => {
    const world = new World();
    const platform = lift(world);
    const crate = world.createBody({ y: -10, shape: box(40, 20) });
    const tower = [1, 2, 0].map((level) => world.createPlatformer({ y: -27 - 14 * level, shape: BOX }));
    world.step(10);
    world.on("beforeStep", () =>
      Object.assign(platform, { vx: 50 * Math.sin(world.stepCount / 30), vy: -100 * Math.sin(world.stepCount / 30) }),
    );
    expect(trace(world, 300, () => tower.every((each) => each.grounded && !each.crushed))).not.toContain(false);
    expect(tower.map(({ body }) => Math.round(crate.y - body.y))).toEqual([31, 45, 17]);
    for (const { body } of tower) expect(Math.abs(body.x - crate.x)).toBeLessThan(CENTIMETRE);
    expect(platform.y - crate.y).toBeCloseTo(15, 0);
  });

  test("its weight tips a seesaw, and a motor can lift it", () => {
    const world = new World();
    const seesaw = world.createBody({ y: 5, shape: box(200, 10) });
    world.createJoint(null, seesaw, { type: "revolute", anchor: seesaw, limits: { min: -0.3, max: 0.3 } });
    const hoist = world.createBody({ x: 500, y: 5, shape: box(60, 10) });
    world.createJoint(null, hoist, {
      type: "prismatic",
      anchor: hoist,
      axis: { x: 0, y: -1 },
      motor: { velocity: 50, maxForce: 5000 },
    });
    const [tipper, lifted] = [60, 500].map((x) => world.createPlatformer({ x, y: -7, shape: BOX }));
    world.step(120);
    expect([seesaw.angle, tipper.groundBody]).toEqual([expect.closeTo(0.3, 1), seesaw]);
    expect(lifted.body.y).toBeCloseTo(-107, -0.5);
  });
});

describe("dynamic bodies", () => {
  function pushing(mass: number, options = {}, surface = {}) {
    const world = flatWorld();
    const crate = world.createBody({ x: 21, y: -15, shape: box(30, 30), mass, fixedRotation: true, ...surface });
    const hero = world.createPlatformer({ y: -7, shape: BOX, ...options });
    world.step(60);
    hero.moveX = 1;
    return { world, crate, hero };
  }

  test("a light crate goes along smoothly at the character's speed", () => {
    const { world, crate, hero } = pushing(0.5);
    const counts = countEvents(hero.body);
    world.step(30);
    for (const [gap, speed] of trace(world, 60, () => [crate.x - hero.body.x - 21, crate.vx])) {
      expect(Math.abs(gap)).toBeLessThan(CENTIMETRE);
      expect(speed).toBeCloseTo(200, -1);
    }
    expect(counts.collisionExit).toBe(0);
  });

  test.each([120, -120])("it pushes a crate along a platform that moves at %d px/s", (vx) => {
    const world = new World();
    const deck = slab(world, -500, 0, 1000, 10, { type: "kinematic", vx });
    const crate = world.createBody({ x: 21, y: -15, vx, shape: box(30, 30) });
    const hero = world.createPlatformer({ y: -7, shape: BOX, moveSpeed: 60 });
    hero.moveX = 1;
    world.step(90);
    expect([crate.vx - deck.vx, hero.body.vx]).toEqual([expect.closeTo(60, -1), expect.closeTo(60, -1)]);
  });

  test("the force is at most pushForce", () => {
    const { world, crate } = pushing(50, { pushForce: 1000 }, { friction: 0 });
    world.step(60);
    expect(crate.vx).toBeCloseTo(1000 / 50, 0);
    const stuck = pushing(50);
    stuck.world.step(60);
    expect(stuck.crate.x).toBeCloseTo(21, 0);
  });

  test("moveAndSlide pushes too", () => {
    const world = new World({ gravity: { x: 0, y: 0 } });
    const crate = world.createBody({ x: 30, shape: box(20, 20), linearDamping: 5 });
    const hero = world.createCharacter({ shape: BOX });
    world.on("beforeStep", () => hero.moveAndSlide({ x: 1, y: 0 }));
    world.step(120);
    expect(hero.body.x).toBeGreaterThan(110);
    expect(crate.x - hero.body.x).toBeGreaterThan(16 - CENTIMETRE);
  });

  test("a crate rests on its head, and falls when it walks off", () => {
    const world = flatWorld();
    const hero = world.createPlatformer({ y: -7, shape: BOX });
    const crate = world.createBody({ y: -40, shape: box(10, 10) });
    world.step(90);
    expect([hero.body.y, crate.y, hero.crushed]).toEqual([-7, expect.closeTo(-19, 0), false]);
    hero.moveX = 1;
    world.step(90);
    expect(crate.y).toBeCloseTo(-5, 0);
  });
});

describe.each(SHAPES)("two of $name", ({ shape, half }) => {
  test("block each other without shoving", () => {
    const world = flatWorld();
    const [runner, idler] = [0, 100].map((x) => world.createPlatformer({ x, y: -half, shape }));
    const counts = countEvents(idler.body);
    runner.moveX = 1;
    world.step(90);
    expect([runner.body.x, idler.body.x]).toEqual([expect.closeTo(88, 1), 100]);
    expect(counts).toMatchObject({ collisionEnter: 2, collisionExit: 0 });
    expect(jumpHeight(world, idler)).toBeGreaterThan(60);
  });

  test("cannot dash through each other, and can walk off one spot", () => {
    const world = new World();
    const [a, b, c, d] = [0, 100, 500, 500].map((x) => world.createTopDown({ x, shape, dashSpeed: 9000 }));
    a.setInput({ moveX: 1, dash: true });
    b.setInput({ moveX: -1, dash: true });
    c.moveY = 1;
    world.step(20);
    expect(b.body.x - a.body.x).toBeCloseTo(12, 1);
    expect(c.body.y - d.body.y).toBeGreaterThan(40);
  });
});

describe("ropes", () => {
  test("a platformer jumps off a ledge, swings, and keeps its speed when the joint goes", () => {
    const world = new World();
    slab(world, -250, 0, 105, 5);
    const hero = world.createPlatformer({ x: -150, y: -7, shape: BOX });
    const rope = world.createJoint(null, hero.body, { type: "rope", anchorA: { x: 0, y: -140 } });
    hero.setInput({ moveX: 1, jump: true });
    world.step(15);
    hero.setInput({});
    stepUntil(world, () => {
      expect(rope.position).toBeLessThan(rope.length + CENTIMETRE);
      return hero.body.x > 0;
    });
    const { vx } = hero.body;
    expect(vx).toBeGreaterThan(hero.moveSpeed);
    rope.destroy();
    world.step();
    expect(hero.body.vx).toBeCloseTo(vx, 3);
  });

  test.each(["rope", "distance"] as const)("a swing on a %s joint keeps its height and a pendulum's period", (type) => {
    const world = new World();
    const hero = world.createPlatformer({ x: -60, y: 190.8, shape: BOX });
    world.createJoint(null, hero.body, { type });
    const xs = trace(world, 600, () => hero.body.x);
    expect(Math.max(...xs.slice(420))).toBeCloseTo(60, 0);
    expect(xs.findIndex((x) => x > 0) / 60).toBeCloseTo((Math.PI / 2) * Math.sqrt(200 / 980), 1);
  });

  test("a rope bears its weight, reels it in, follows its anchor and breaks", () => {
    const world = new World();
    const crane = world.createBody({ type: "kinematic" });
    const hero = world.createPlatformer({ y: 100, shape: BOX, mass: 2 });
    const rope = world.createJoint(crane, hero.body, { type: "rope", breakForce: 20_000 });
    world.step(10);
    expect(rope.reaction.y).toBeCloseTo(-1960, -1);
    rope.length = 60;
    crane.vy = -30;
    world.step(60);
    expect(hero.body.y).toBeCloseTo(30, 1);
    hero.body.vy = 500;
    world.step();
    expect(rope.alive).toBe(false);
  });

  test("it tows a crate, and hangs from a hinged body", () => {
    const world = flatWorld();
    const crate = world.createBody({ x: -60, y: -8, shape: box(16, 16), fixedRotation: true });
    const beam = world.createBody({ x: -1000, y: -400, shape: box(10, 60) });
    world.createJoint(null, beam, { type: "revolute", anchor: { x: -1000, y: -430 } });
    const [tower, hanger] = [{ y: -7 }, { x: -1000, y: -300 }].map((at) =>
      world.createPlatformer({ ...at, shape: BOX }),
    );
    world.createJoint(crate, tower.body, { type: "rope" });
    world.createJoint(beam, hanger.body, { type: "rope", anchorA: { x: 0, y: 30 } });
    tower.moveX = 1;
    world.step(180);
    expect(tower.body.x).toBeGreaterThan(400);
    expect(tower.body.x - crate.x).toBeCloseTo(60, -0.5);
    expect(hanger.body.y).toBeCloseTo(-300, -0.5);
    expect(hanger.body.speed).toBeLessThan(20);
  });
});
