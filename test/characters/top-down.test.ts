import { World } from "thud2d";
import { describe, expect, test } from "vitest";
import { BOX, ramp, SHAPES, slab, stepUntil, trace } from "./stage.js";

function walker(options = {}, world = new World()) {
  return { world, hero: world.createTopDown({ shape: BOX, ...options }) };
}

test.each([
  ["fast", 250, 300, 2000, 1500, 800, 0.1, 0.5],
  ["standard", 180, 220, 1200, 800, 600, 0.15, 0.8],
  ["slow", 100, 120, 600, 500, 400, 0.2, 1.5],
])("the %s preset", (preset, moveSpeed, maxSpeed, acceleration, friction, dashSpeed, dashDuration, dashCooldown) => {
  const { world, hero } = walker({ preset });
  expect(hero).toMatchObject({ moveSpeed, maxSpeed, acceleration, friction, dashSpeed, dashDuration, dashCooldown });
  hero.setInput({ moveX: 1, moveY: -1 });
  world.step(3);
  expect(hero.body.speed).toBeCloseTo(acceleration / 20, 2);
  world.step(30);
  expect(hero.body.speed).toBeCloseTo(moveSpeed, 2);
  hero.setInput({});
  world.step(3);
  expect(hero.body.speed).toBeCloseTo(moveSpeed - friction / 20, 2);
  expect(hero.facing).toEqual({ x: expect.closeTo(Math.SQRT1_2), y: expect.closeTo(-Math.SQRT1_2) });
});

test("half a tilt is half the speed, and snapAngle turns it", () => {
  const { world, hero } = walker({ snapAngle: Math.PI / 2 });
  hero.setInput({ moveX: 0.3, moveY: 0.4 });
  world.step(30);
  expect([hero.body.x, hero.body.vy]).toEqual([0, expect.closeTo(90)]);
});

test("maxSpeed caps knockback", () => {
  const { world, hero } = walker();
  hero.body.vx = 5000;
  world.step();
  expect(hero.body.x).toBeCloseTo(220 / 60, 3);
});

describe("a dash", () => {
  test.each([
    [60, 220],
    [60, 50],
    [50, 1e4],
    [144, 220],
  ])("is 90 px at %d steps a second with maxSpeed %d", (stepRate, maxSpeed) => {
    const { world, hero } = walker({ maxSpeed }, new World({ stepRate }));
    hero.setInput({ moveY: -1, dash: true });
    world.step();
    hero.setInput({ moveX: 1 });
    stepUntil(world, () => !hero.dashing);
    expect([hero.body.x, hero.body.y]).toEqual([0, expect.closeTo(-90, 2)]);
    expect(hero.body.speed).toBeCloseTo(180, 2);
  });

  test("goes the way it faces, once for each press, and waits for its cooldown", () => {
    const { world, hero } = walker();
    hero.setInput({ moveX: -1 });
    world.step();
    hero.setInput({ dash: true });
    expect(trace(world, 120, () => hero.body.vx === -600).filter(Boolean)).toHaveLength(8);
    world.on("beforeStep", () => Object.assign(hero, { dash: false }, { dash: true }));
    const dashing = trace(world, 100, () => hero.dashing);
    expect(dashing.flatMap((now, step) => (now && !dashing[step - 1] ? [step] : []))).toEqual([0, 48, 96]);
  });
});

describe.each(SHAPES)("a $name", ({ shape, half }) => {
  test.each([
    [1, 1],
    [-1, -1],
  ])("slides along tiles toward (%d, %d), and has no ground", (moveX, moveY) => {
    const { world, hero } = walker({ shape, acceleration: 1e6 });
    world.createTilemap({ x: -400, y: moveY > 0 ? half : -half - 16, tileSize: 16, rows: ["#".repeat(50)] });
    hero.setInput({ moveX, moveY });
    expect(trace(world, 60, () => hero.onWall && !hero.grounded)).not.toContain(false);
    expect(hero.body.x).toBeCloseTo(moveX * 180 * Math.SQRT1_2, 1);
    expect(hero.wallNormal).toEqual({ x: 0, y: -moveY });
  });

  test("slides along a slant, and comes to rest in a corner", () => {
    const { world, hero } = walker({ shape, y: -30 });
    ramp(world, 30);
    slab(world, -110, -100, 10, 300);
    hero.moveY = 1;
    world.step(200);
    const { x, y } = hero.body;
    world.step(10);
    expect(x).toBeCloseTo(-94, 1);
    expect(Math.hypot(hero.body.x - x, hero.body.y - y)).toBeLessThan(0.001);
  });
});
