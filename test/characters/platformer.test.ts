import { World } from "thud2d";
import { describe, expect, test } from "vitest";
import { BOX, flatWorld, jumpHeight, ramp, SHAPES, slab, stepUntil, trace } from "./stage.js";

function standing(options = {}, world = flatWorld()) {
  const hero = world.createPlatformer({ y: -7, shape: BOX, ...options });
  world.step();
  return { world, hero };
}

/** In the first step after it has run off a ledge. */
function offLedge(options = {}, worldOptions = {}) {
  const world = new World(worldOptions);
  slab(world, -50, 0, 70, 20);
  const { hero } = standing(options, world);
  hero.moveX = 1;
  stepUntil(world, () => !hero.grounded);
  return { world, hero };
}

const PRESETS = {
  gravity: [1400, 980, 600],
  jumpSpeed: [420, 350, 280],
  moveSpeed: [250, 200, 150],
  maxFallSpeed: [400, 600, 300],
  coyoteTime: [0.08, 0.1, 0.15],
  jumpBuffer: [0.1, 0.08, 0.06],
  jumpCut: [0.4, 0.5, 0.6],
  groundAcceleration: [1500, 1000, 600],
  airAcceleration: [1200, 800, 500],
  groundFriction: [1200, 800, 400],
  airFriction: [200, 100, 50],
};

describe.each(["tight", "standard", "floaty"] as const)("the %s preset", (preset) => {
  test("has its table's values", () => {
    const { hero } = standing({ preset });
    const column = ["tight", "standard", "floaty"].indexOf(preset);
    for (const [name, values] of Object.entries(PRESETS))
      expect(hero[name as keyof typeof PRESETS]).toBe(values[column]);
  });

  test("speeds up and slows down at its rates, on the ground and in the air", () => {
    for (const y of [-7, -5000]) {
      const { world, hero } = standing({ preset, y });
      hero.moveX = 1;
      world.step(6);
      expect(hero.body.vx).toBeCloseTo((hero.grounded ? hero.groundAcceleration : hero.airAcceleration) / 10, 2);
      world.step(60);
      hero.moveX = 0;
      world.step(6);
      expect(hero.body.vx).toBeCloseTo(
        hero.moveSpeed - (hero.grounded ? hero.groundFriction : hero.airFriction) / 10,
        2,
      );
      expect(hero.body.vy).toBe(hero.grounded ? 0 : hero.maxFallSpeed);
    }
  });

  test("jumps v² / 2g, to within one step's travel, at any scale and whatever the world's gravity", () => {
    for (const pixelsPerMeter of [50, 1]) {
      const scale = pixelsPerMeter / 50;
      const world = new World({ pixelsPerMeter, gravity: { x: 3, y: 0 } });
      slab(world, -10, 0, 20, 1);
      const { hero } = standing({ preset, y: -7 * scale, shape: { type: "circle", radius: 7 * scale } }, world);
      const extra = jumpHeight(world, hero) - hero.jumpSpeed ** 2 / (2 * hero.gravity);
      expect(extra / scale).toBeGreaterThan(0);
      expect(extra).toBeLessThan(hero.jumpSpeed / 60);
    }
  });
});

describe("jumping", () => {
  test("holding jumps once, and `jumped` and `landed` each last a step", () => {
    const { world, hero } = standing();
    hero.jump = true;
    const story = trace(world, 120, () => (hero.jumped ? "j" : hero.landed ? "l" : ""));
    expect([story[0], story.join("")]).toEqual(["j", "jl"]);
  });

  test("letting go cuts the rise once, and a tap between steps is a short hop", () => {
    const { world, hero } = standing();
    hero.jump = true;
    hero.jump = false;
    const gain = 980 / 60;
    const cut = (gain - 350) / 2;
    expect(trace(world, 3, () => hero.body.vy)).toEqual([-350, expect.closeTo(cut), expect.closeTo(cut + gain)]);
  });

  test.each([30, 60, 240])("coyote time lasts 0.1 s at %d steps a second", (stepRate) => {
    const jumpsAfter = (steps: number) => {
      const { world, hero } = offLedge({}, { stepRate });
      world.step(steps - 1);
      hero.jump = true;
      world.step();
      return hero.jumped;
    };
    expect([jumpsAfter(stepRate / 10), jumpsAfter(stepRate / 10 + 1)]).toEqual([true, false]);
  });

  test("pressing again inside the coyote window, on a 240 Hz display, is no second jump", () => {
    for (const { world, hero } of [standing(), offLedge()]) {
      let jumps = 0;
      world.on("afterStep", () => (jumps += Number(hero.jumped)));
      for (let frame = 0; frame < 40; frame++) {
        hero.jump = frame % 2 === 0;
        world.advance(1 / 240);
      }
      expect(jumps).toBe(1);
    }
  });

  test("a press shortly before landing is kept, and an earlier one is not", () => {
    const fall = standing({ y: -100 });
    const steps = stepUntil(fall.world, () => fall.hero.grounded);
    const jumpsIfEarlyBy = (early: number) => {
      const { world, hero } = standing({ y: -100, jumpBuffer: 0.1 });
      world.step(steps - early);
      hero.jump = true;
      return trace(world, 20, () => hero.jumped).includes(true);
    };
    expect([jumpsIfEarlyBy(6), jumpsIfEarlyBy(7)]).toEqual([true, false]);
  });

  test("with no coyote time and no buffer it still jumps, on its first step too", () => {
    const world = flatWorld();
    const hero = world.createPlatformer({ y: -7, shape: BOX, coyoteTime: 0, jumpBuffer: 0 });
    expect(jumpHeight(world, hero)).toBeGreaterThan(60);
  });

  test("setInput replaces everything, and forgets a waiting press", () => {
    const { world, hero } = standing();
    Object.assign(hero, { moveX: 1, jump: true, down: true });
    hero.setInput({});
    world.step();
    expect([hero.moveX, hero.jump, hero.down, hero.jumped]).toEqual([0, false, false, false]);
    world.on("beforeStep", () => hero.setInput({ jump: true }));
    expect(trace(world, 120, () => hero.jumped).filter(Boolean)).toHaveLength(1);
  });

  test.each([1, -1])("is nudged round a ceiling's corner on side %d, by no more than cornerCorrection", (side) => {
    const jumpUnder = (overlap: number, cornerCorrection: number) => {
      const world = flatWorld();
      world.createTilemap({ x: side > 0 ? 6 - overlap : overlap - 38, y: -50, tileSize: 16, rows: ["##"] });
      const { hero } = standing({ cornerCorrection }, world);
      return [Math.round(jumpHeight(world, hero)), hero.body.x];
    };
    expect(jumpUnder(3, 4)).toEqual([65, -3 * side]);
    expect(jumpUnder(5, 4)).toEqual([20, 0]);
    expect(jumpUnder(3, 0)).toEqual([20, 0]);
  });

  test("a ceiling ends the rise", () => {
    const { world, hero } = standing();
    slab(world, -50, -40, 100, 10);
    hero.jump = true;
    stepUntil(world, () => hero.onCeiling);
    expect([hero.body.y, hero.body.vy, hero.onWall]).toEqual([-23, 0, false]);
  });
});

describe("outside pushes", () => {
  test("a springboard is not cut short, and is not replaced by a jump", () => {
    const { world, hero } = standing();
    hero.body.vy = -700;
    hero.jump = true;
    hero.jump = false;
    expect(-7 - Math.min(...trace(world, 60, () => hero.body.y))).toBeGreaterThan(240);
  });

  test("knockback wears off by friction, even while it holds that way", () => {
    const { world, hero } = standing();
    hero.body.vx = 600;
    hero.moveX = 1;
    world.step(15);
    expect(hero.body.vx).toBeCloseTo(400, 2);
  });

  test("it feels forces, and its body's gravityScale", () => {
    const { world, hero } = standing({ mass: 2, y: -500, airFriction: 0 });
    Object.assign(hero.body, { gravityScale: 0, vy: 0 });
    hero.body.applyForce({ x: 1200, y: -2400 });
    world.step(2);
    expect([hero.body.vx, hero.body.vy]).toEqual([expect.closeTo(10), expect.closeTo(-20)]);
  });
});

describe("surfaces", () => {
  test("ice is slow to stop on, and can still be run on", () => {
    const skid = (friction: number) => {
      const { world, hero } = standing({}, flatWorld({}, { friction }));
      hero.moveX = 1;
      world.step(60);
      expect(hero.body.vx).toBe(200);
      hero.moveX = 0;
      return stepUntil(world, () => hero.body.vx === 0);
    };
    expect(skid(0.02)).toBeGreaterThan(4 * skid(0.5));
    expect(skid(1)).toBe(skid(0.5));
  });

  test("a conveyor carries it", () => {
    const { world, hero } = standing({}, flatWorld({}, { surfaceSpeed: -30 }));
    world.step(59);
    expect(hero.body.x).toBeCloseTo(-30, 2);
  });

  test.each([1, -1])("slopeSpeedFactor changes its pace with moveX %d", (moveX) => {
    const world = new World();
    ramp(world, 30);
    const { hero } = standing({ y: -12, slopeSpeedFactor: 0.6 }, world);
    hero.moveX = moveX;
    world.step(60);
    expect(hero.body.vx).toBeCloseTo(moveX * 200 * (1 - (moveX * 0.6 * Math.PI) / 6), 1);
  });
});

describe.each(SHAPES)("a $name and one-way ledges", ({ shape, half }) => {
  function under(top: number, options = {}) {
    const world = flatWorld();
    world.createTilemap({ x: -32, y: top, tileSize: 16, rows: ["----"] });
    return standing({ y: -half, shape, ...options }, world);
  }

  test("jumps through and lands on top, but is never lifted from short of it", () => {
    for (const top of [-40, -64, -66, -68]) {
      const { world, hero } = under(top);
      hero.jump = true;
      expect(trace(world, 90, () => hero.onCeiling || hero.onWall)).not.toContain(true);
      expect(hero.body.y + half).toBeCloseTo(top > -65 ? top : 0, 2);
    }
  });

  test.each([300, 3000, 19_000])("lands at %d px/s", (speed) => {
    const { world, hero } = under(-100, { y: -777, maxFallSpeed: speed });
    hero.body.vy = speed;
    stepUntil(world, () => hero.grounded);
    expect(hero.body.y + half).toBeCloseTo(-100, 2);
  });

  test("drops through one ledge at a time, and jumps from solid ground", () => {
    const { world, hero } = under(-32, { y: -48 - half });
    world.createTilemap({ x: -32, y: -48, tileSize: 16, rows: ["----"] });
    world.step(2);
    for (const top of [-32, 0]) {
      hero.setInput({ jump: true, down: true });
      expect(trace(world, 40, () => hero.jumped)).not.toContain(true);
      expect(hero.body.y + half).toBeCloseTo(top, 2);
      hero.jump = false;
      world.step();
    }
    hero.jump = true;
    world.step();
    expect(hero.jumped).toBe(true);
  });

  test("walks through the side of one, and onto one that is within its margin", () => {
    for (const top of [-10, -3]) {
      const { world, hero } = under(top, { x: -60 });
      hero.moveX = 1;
      stepUntil(world, () => hero.body.x > 0);
      expect(hero.body.y + half).toBeCloseTo(top === -3 ? -3 : 0, 1);
    }
  });
});
