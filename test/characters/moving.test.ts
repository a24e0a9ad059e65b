import { World } from "thud2d";
import { describe, expect, test } from "vitest";
import { BOX, box, countEvents, flatWorld, jumpHeight, ramp, SHAPES, slab, stepUntil, trace } from "./stage.js";

const FLOORS = {
  tiles: (world: World) => world.createTilemap({ tileSize: 16, rows: ["#".repeat(50)] }),
  boxes: (world: World) => Array.from({ length: 50 }, (_, i) => slab(world, 16 * i, 0, 16, 16)),
  polyline: (world: World) => {
    const vertices = Array.from({ length: 51 }, (_, i) => ({ x: 16 * i, y: 0 }));
    return world.createBody({ type: "static", shape: { type: "polyline", vertices } });
  },
};

describe.each(SHAPES)("a $name", ({ shape, half }) => {
  test.each(["tiles", "polyline"] as const)("walks over 40 %s and jumps: one enter, one exit, no wall", (floor) => {
    const world = new World();
    FLOORS[floor](world);
    const hero = world.createPlatformer({ x: 10, y: -half, shape });
    const counts = countEvents(hero.body);
    hero.moveX = 1;
    expect(trace(world, 200, () => hero.grounded && !hero.onWall && !hero.onCeiling)).not.toContain(false);
    expect(hero.body.x).toBeGreaterThan(640);
    hero.jump = true;
    world.step(3);
    expect(counts).toMatchObject({ collisionEnter: 1, collisionExit: 1 });
  });

  test.each([0, 1, 10, 777])("is grounded on every step at %d px/s, over separate boxes", (moveSpeed) => {
    const world = new World();
    FLOORS.boxes(world);
    const hero = world.createPlatformer({ x: 9.5, y: -half, shape, moveSpeed, groundAcceleration: 1e6, stepHeight: 0 });
    hero.moveX = 1;
    expect(trace(world, 60, () => hero.grounded && !hero.onWall)).not.toContain(false);
    expect(hero.body.x).toBeCloseTo(9.5 + moveSpeed, 2);
    expect(hero.body.y).toBeCloseTo(-half, 3);
  });

  test.each([1, -1])("falls and rises along a tile wall on side %d as if it were not there", (side) => {
    const world = new World();
    world.createTilemap({ x: side > 0 ? 6 : -22, y: -400, tileSize: 16, rows: Array(80).fill("#") });
    const [pressing, free] = [0, 500].map((x) => world.createPlatformer({ x, y: 0, shape, airAcceleration: 1e5 }));
    pressing.moveX = side;
    pressing.body.vy = free.body.vy = -400;
    expect(trace(world, 90, () => pressing.onWall && !pressing.grounded)).not.toContain(false);
    expect(pressing.body.y).toBeCloseTo(free.body.y, 2);
    expect(pressing.wallNormal).toEqual({ x: -side, y: 0 });
  });

  test("moves away from a wall that it touches at full speed", () => {
    const world = flatWorld();
    slab(world, 6, -100, 20, 100);
    const hero = world.createPlatformer({ x: 0, y: -half, shape, groundAcceleration: 1e6 });
    hero.moveX = 1;
    world.step(5);
    expect([hero.onWall, hero.body.vx]).toEqual([true, 0]);
    hero.moveX = -1;
    world.step();
    expect(hero.body.x).toBeCloseTo(-200 / 60, 3);
    expect(hero.onWall).toBe(false);
  });

  test.each([15, 30, 45, -45])("stands still on %d°", (degrees) => {
    const world = new World();
    ramp(world, degrees);
    const hero = world.createPlatformer({ y: -30, shape });
    stepUntil(world, () => hero.grounded);
    const { x, y } = hero.body;
    expect(trace(world, 600, () => hero.grounded)).not.toContain(false);
    expect(Math.hypot(hero.body.x - x, hero.body.y - y)).toBeLessThan(0.05);
    expect(hero.groundNormal?.x).toBeCloseTo(-Math.sin((degrees * Math.PI) / 180), 4);
  });

  test.each([0, 1])("slides down 60° with moveX %d, and cannot jump", (moveX) => {
    const world = new World();
    ramp(world, 60);
    const hero = world.createPlatformer({ y: -30, shape });
    hero.moveX = moveX;
    world.step(20);
    hero.jump = true;
    expect(trace(world, 40, () => hero.grounded || hero.jumped)).not.toContain(true);
    expect(hero.body.y).toBeGreaterThan(200);
  });

  test("is stopped by the foot of a steep slope, and can jump out of a V of them", () => {
    const world = flatWorld();
    ramp(world, 60);
    const hero = world.createPlatformer({ x: -40, y: -half, shape });
    hero.moveX = 1;
    expect(trace(world, 90, () => hero.grounded)).not.toContain(false);
    expect(hero.body.y).toBeCloseTo(-half, 1);

    const valley = new World();
    ramp(valley, 60);
    ramp(valley, -70);
    const trapped = valley.createPlatformer({ x: 5, y: -60, shape });
    valley.step(60);
    expect(jumpHeight(valley, trapped)).toBeGreaterThan(60);
  });

  test.each([60, 200, 900, 3000])("keeps to a hill at %d px/s, both ways, at full pace", (moveSpeed) => {
    const world = new World();
    const legend = { a: { slope: [1, 0.5] }, b: { slope: [0.5, 0] } } as const;
    const rows = ["........./\\..........", "......../##\\./ab.....", "#####################"];
    world.createTilemap({ tileSize: 16, rows, legend });
    const hero = world.createPlatformer({ x: 10, y: 32 - half, shape, moveSpeed, groundAcceleration: 1e9 });
    const steps = Math.floor((300 / moveSpeed) * 60);
    for (const moveX of [1, -1]) {
      const from = hero.body.x;
      hero.moveX = moveX;
      expect(trace(world, steps, () => hero.grounded && !hero.onWall)).not.toContain(false);
      expect(hero.body.x - from).toBeCloseTo((moveX * moveSpeed * steps) / 60, 1);
    }
  });

  test.each([1, -1])("jumps to full height while running on a slope with moveX %d", (moveX) => {
    const flat = flatWorld();
    const full = jumpHeight(flat, flat.createPlatformer({ y: -half, shape }));
    const world = new World();
    ramp(world, 20);
    const hero = world.createPlatformer({ y: -20, shape, moveSpeed: 150 });
    hero.moveX = moveX;
    world.step(40);
    expect(jumpHeight(world, hero)).toBeCloseTo(full, 1);
  });

  test.each([5, 200])("climbs a step of stepHeight at %d px/s, and no higher one", (moveSpeed) => {
    for (const height of [1, 4, 4.5, 8]) {
      const world = flatWorld();
      slab(world, 8, -height, 5000, height);
      const hero = world.createPlatformer({ y: -half, shape, moveSpeed });
      hero.moveX = 1;
      expect(trace(world, 180, () => hero.grounded)).not.toContain(false);
      expect(hero.body.y).toBeCloseTo(height <= 4 ? -half - height : -half, 1);
      expect(hero.onWall).toBe(height > 4);
    }
  });

  test("snaps down a step, and falls from a ledge", () => {
    const airborne = (height: number) => {
      const world = flatWorld();
      slab(world, -20, -height, 40, height);
      const hero = world.createPlatformer({ y: -half - height, shape });
      hero.moveX = 1;
      return trace(world, 60, () => hero.grounded).includes(false);
    };
    expect([airborne(6), airborne(20)]).toEqual([false, true]);
  });

  test("fits a corridor of its own height, and is stopped by a sloping ceiling", () => {
    const world = flatWorld();
    world.createTilemap({ x: 20, y: -2 * half - 16, tileSize: 16, rows: ["#####"] });
    world.createBody({ type: "static", x: 250, y: -20, angle: 0.3, shape: box(200, 4) });
    const hero = world.createPlatformer({ y: -half, shape });
    hero.moveX = 1;
    expect(trace(world, 120, () => hero.grounded && !hero.crushed)).not.toContain(false);
    expect(hero.body.x).toBeGreaterThan(240);
    expect(hero.body.x).toBeLessThan(275);
    expect(hero.body.vx).toBe(0);
  });

  test("does not pass a thin wall at any speed", () => {
    for (const x of [500, 1e4, 1e9]) {
      const world = new World();
      const vertices = [-1e3, 1e3].map((y) => ({ x: 300, y }));
      world.createBody({ type: "static", shape: { type: "polyline", vertices } });
      const hero = world.createCharacter({ shape });
      expect(hero.moveAndSlide({ x, y: 0 })).toHaveLength(1);
      expect(hero.body.x).toBeCloseTo(294, 2);
    }
  });

  test("is freed from the floor and from a corner, and is crushed where it is buried", () => {
    const world = new World();
    world.createTilemap({ tileSize: 16, rows: ["#.........", ...Array(9).fill("##########")] });
    const [sunk, cornered, buried] = [
      { x: 64, y: 21 },
      { x: 20, y: 12 },
      { x: 80, y: 90 },
    ].map((at) => world.createPlatformer({ ...at, shape }));
    world.step();
    expect([sunk.body.x, sunk.body.y]).toEqual([expect.closeTo(64, 1), expect.closeTo(16 - half, 1)]);
    expect([cornered.body.x, cornered.body.y]).toEqual([expect.closeTo(22, 1), expect.closeTo(16 - half, 1)]);
    expect([sunk.crushed, cornered.crushed, buried.crushed]).toEqual([false, false, true]);
  });

  test.each([1e4, 1e5])("runs over seams and slopes %d px from the origin", (far) => {
    const world = new World();
    world.createTilemap({ x: far + 0.3, y: far + 0.7, tileSize: 16, rows: ["...../#\\......", "##############"] });
    const hero = world.createPlatformer({ x: far + 10, y: far, shape, stepHeight: 0 });
    world.step(20);
    hero.moveX = 1;
    expect(trace(world, 60, () => hero.grounded && !hero.onWall)).not.toContain(false);
    expect(hero.body.x - far).toBeGreaterThan(189);
  });
});

describe("moveAndSlide", () => {
  test("(0,32,16,16) moves (−4,−4) past a solid (16,0,32,32) with no hit", () => {
    const world = new World();
    world.createTilemap({ x: 16, tileSize: 16, rows: ["##", "##"] });
    const hero = world.createCharacter({ x: 8, y: 40, shape: box(16, 16) });
    expect(hero.moveAndSlide({ x: -4, y: -4 })).toEqual([]);
    expect([hero.body.x, hero.body.y]).toEqual([4, 36]);
  });

  test.each([1, -1])("a floor wins the tie on a corner, going along x by %d", (side) => {
    const square = [0, 1, 2, 3].map((i) => ({ x: i % 3 ? 8 : -8, y: i < 2 ? -8 : 8 }));
    const solids = [
      (world: World) => world.createTilemap({ x: 40 * side - 8, y: 32, tileSize: 16, rows: ["#"] }),
      (world: World) =>
        world.createBody({ type: "static", x: 40 * side, y: 40, shape: { type: "polygon", vertices: square } }),
    ];
    for (const addSolid of solids) {
      const world = new World();
      addSolid(world);
      const hero = world.createCharacter({ x: 26 * side, y: 26, shape: box(8, 8) });
      expect(hero.moveAndSlide({ x: 5 * side, y: 5 }).map((hit) => hit.normal)).toEqual([{ x: 0, y: -1 }]);
      expect([hero.body.x, hero.body.y, hero.grounded]).toEqual([expect.closeTo(31 * side), expect.closeTo(28), true]);
    }
  });

  test("returns what it hit, in order", () => {
    const world = new World();
    const map = world.createTilemap({ tileSize: 16, rows: ["....#", "....#", "#####"] });
    const hero = world.createCharacter({ x: 10, y: 19, shape: BOX });
    const [floor, wall, ...rest] = hero.moveAndSlide({ x: 80, y: 60 });
    expect(floor).toMatchObject({ body: map.body, normal: { x: 0, y: -1 }, point: { y: 32 }, inside: false });
    expect(floor.distance).toBeCloseTo(10, 3);
    expect(wall).toMatchObject({ normal: { x: -1, y: 0 }, point: { x: 64 }, tile: { x: 4, y: 1 } });
    expect(rest).toEqual([]);
    expect([hero.grounded, hero.onWall, hero.groundBody]).toEqual([true, true, map.body]);
  });

  test("holds a slope under a controller's own gravity, unless maxSlope is 0", () => {
    const world = new World();
    ramp(world, 30);
    const [holding, gliding] = [0.8, 0].map((maxSlope, i) =>
      world.createCharacter({ x: 0 - 50 * i, y: -12, shape: BOX, maxSlope }),
    );
    for (let i = 0; i < 100; i++) for (const each of [holding, gliding]) each.moveAndSlide({ x: 0, y: 2 });
    expect(holding.body.x).toBe(0);
    expect(gliding.body.x).toBeLessThan(-100);
  });

  test("is blended for drawing, and a teleport is not", () => {
    const world = new World();
    const hero = world.createCharacter({ shape: BOX });
    world.on("beforeStep", () => hero.moveAndSlide({ x: 10, y: 0 }));
    world.step(2);
    world.alpha = 0.5;
    expect(hero.body.renderX).toBe(15);
    hero.body.x = 100;
    world.step();
    world.alpha = 0.5;
    expect(hero.body.renderX).toBe(105);
  });

  test("a custom character also moves by its body's velocity, with no gravity", () => {
    const world = new World();
    slab(world, 50, -50, 10, 100);
    const hero = world.createCharacter({ shape: BOX, mass: 2 });
    hero.body.applyImpulse({ x: 120, y: 0 });
    world.step(30);
    expect([hero.body.x, hero.body.y]).toEqual([30, 0]);
    world.step(30);
    expect([hero.body.x, hero.body.vx]).toEqual([44, 0]);
  });
});

describe("resize", () => {
  test("keeps the feet, and refuses where there is no room", () => {
    const world = flatWorld();
    slab(world, 20, -40, 40, 24);
    const hero = world.createPlatformer({ y: -14, shape: box(12, 28) });
    expect(hero.resize(BOX)).toBe(true);
    expect(hero.body.bounds).toEqual({ minX: -6, minY: -14, maxX: 6, maxY: 0 });
    hero.moveX = 1;
    stepUntil(world, () => hero.body.x > 40);
    const hash = world.hash();
    expect(hero.resize(box(12, 28))).toBe(false);
    expect(world.hash()).toBe(hash);
    stepUntil(world, () => hero.body.x > 70);
    expect(hero.resize({ type: "capsule", halfHeight: 8, radius: 6 })).toBe(true);
    expect([hero.body.bounds.maxY, hero.body.mass, hero.grounded]).toEqual([0, 1, true]);
  });

  test("stands up on a slope, and through a one-way ledge", () => {
    const world = new World();
    ramp(world, 45);
    slab(world, -50, -30, 100, 4, { oneWay: true });
    const hero = world.createPlatformer({ y: -12, shape: { type: "circle", radius: 6 } });
    world.step(20);
    expect(hero.resize(box(12, 28))).toBe(true);
    world.step();
    expect([hero.body.x, hero.body.bounds.maxY]).toEqual([expect.closeTo(0, 1), expect.closeTo(-6, 1)]);
  });
});
