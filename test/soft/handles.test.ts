import fc from "fast-check";
import { type Body, PhysicsError, type SoftBody, World } from "thud2d";
import { describe, expect, test } from "vitest";
import { all, at, box, circle, floor, particle, ring } from "./rig.js";

const ROPE = { from: { x: 0, y: 0 }, to: { x: 100, y: 0 }, segments: 4 };
const CLOTH = { x: 5, y: 7, columns: 3, rows: 2, spacing: 10 };
const PAIR = { points: [ROPE.from, ROPE.to], links: [{ a: 0, b: 1 }] };

function refusal(call: () => unknown): PhysicsError {
  try {
    call();
  } catch (error) {
    if (error instanceof PhysicsError) return error;
    throw error;
  }
  throw new Error("it was not refused");
}

describe("a new soft body", () => {
  test("has its points and links in the stated order", () => {
    const world = new World({ layers: { rope: [] } });
    const [rope, cloth] = [world.createRope({ ...ROPE, layer: "rope", data: 7 }), world.createCloth(CLOTH)];
    expect([...rope.points]).toEqual([0, 0, 25, 0, 50, 0, 75, 0, 100, 0]);
    expect([...rope.links]).toEqual([0, 1, 1, 2, 2, 3, 3, 4]);
    expect([...cloth.points]).toEqual([5, 7, 15, 7, 25, 7, 5, 17, 15, 17, 25, 17]);
    expect([...cloth.links]).toEqual([0, 1, 1, 2, 3, 4, 4, 5, 0, 3, 1, 4, 2, 5]);
    expect([rope.kind, rope.layer, rope.data, cloth.kind, cloth.layer]).toEqual([
      "rope",
      "rope",
      7,
      "cloth",
      "default",
    ]);
    expect(world.softBodies()).toEqual([rope, cloth]);
  });

  test.each([
    ["top", [0, 1, 2]],
    ["corners", [0, 2]],
    ["none", []],
  ] as const)("of cloth with pin %s holds the points %o", (pin, pinned) => {
    const world = new World();
    const cloth = world.createCloth({ ...CLOTH, pin });
    world.step(10);
    expect(all(cloth).flatMap(({ y }, point) => (y === 7 ? [point] : []))).toEqual(pinned);
  });

  test("may have a hub with more links than there are colours", () => {
    const world = new World();
    const { points } = ring(100, 50);
    const links = points.map((_, b) => ({ a: 100, b }));
    const star = world.createSoftBody({ points: [...points, { x: 0, y: 0, pinned: true }], links });
    world.step(30);
    for (const { x, y } of all(star).slice(0, 100)) expect(Math.hypot(x, y)).toBeCloseTo(50, 2);
  });
});

describe("bad input", () => {
  const calls: [string, (world: World, rope: SoftBody, body: Body) => unknown][] = [
    ["segments", (world) => world.createRope({ ...ROPE, segments: 0 })],
    ["length", (world) => world.createRope({ ...ROPE, length: -1 })],
    ["from.x", (world) => world.createRope({ ...ROPE, from: { x: Number.NaN, y: 0 } })],
    ["loose", (world) => world.createRope({ ...ROPE, to: { x: 0, y: 0, loose: true } as never })],
    ["to.anchor", (world, _, body) => world.createRope({ ...ROPE, to: { body, anchor: 3 as never } })],
    ["another world", (world) => world.createRope({ ...ROPE, to: new World().createBody({}) })],
    ["stiffness", (world) => world.createRope({ ...ROPE, stiffness: 1.5 })],
    ["tearAt", (world) => world.createRope({ ...ROPE, tearAt: 0.5 })],
    ["iterations", (world) => world.createCloth({ ...CLOTH, iterations: 2.5 })],
    ["mass", (world) => world.createCloth({ ...CLOTH, mass: 0 })],
    ["pin", (world) => world.createCloth({ ...CLOTH, pin: "left" as never })],
    ["layer", (world) => world.createCloth({ ...CLOTH, layer: "flags" })],
    ["million points", (world) => world.createCloth({ ...CLOTH, columns: 1e5, rows: 1e5 })],
    ["points", (world) => world.createSoftBody({ points: [], links: [] })],
    ["points[1].mass", (world) => world.createSoftBody({ ...PAIR, points: [ROPE.to, { ...ROPE.to, mass: -1 }] })],
    ["links[0].b", (world) => world.createSoftBody({ ...PAIR, links: [{ a: 0, b: 2 }] })],
    ["links[0].b", (world) => world.createSoftBody({ ...PAIR, links: [{ a: 1, b: 1 }] })],
    ["pressure", (world) => world.createSoftBody({ ...PAIR, pressure: 1 })],
    ["point", (_, rope) => rope.pin(5)],
    ["at.y", (_, rope) => rope.pin(1, { x: 0, y: Infinity })],
    ["body", (_, rope) => rope.attach(1, {} as never)],
    ["point", (_, rope) => rope.release(-1)],
    ["force", (_, rope) => rope.applyForce(1, null as never)],
    ["to", (_, rope) => rope.cut(ROPE.to, undefined as never)],
    ["wind", (_, rope) => (rope.wind = 3 as never)],
    ["turbulence", (_, rope) => (rope.turbulence = -1)],
  ];
  test.each(calls)("is refused by name (%s), and changes nothing", (name, call) => {
    const world = new World();
    const [rope, body] = [world.createRope(ROPE), world.createBody({})];
    const hash = world.hash();
    expect(refusal(() => call(world, rope, body)).message).toContain(name);
    expect(world.hash()).toBe(hash);
  });
});

describe("views", () => {
  test("blend the last two steps by alpha", () => {
    const world = new World();
    const point = particle(world, 0, 0);
    world.step(10);
    const before = at(point, 0).y;
    world.step();
    world.alpha = 0.25;
    expect(point.renderPoints[1]).toBeCloseTo(0.75 * before + 0.25 * at(point, 0).y, 4);
  });

  test("can be written to with no effect, and do not disturb each other", () => {
    const [world, twin] = [new World(), new World()];
    const [cloth] = [world, twin].map((each) => each.createCloth(CLOTH));
    const { points, renderPoints, links } = cloth;
    for (const view of [renderPoints, links]) view.fill(1e6);
    expect(points[0]).toBe(5);
    points.fill(Number.NaN);
    for (const each of [world, twin]) each.step(5);
    expect(world.hash()).toBe(twin.hash());
    expect([cloth.points[0], cloth.links[1]]).toEqual([5, 1]);
  });

  test("are fresh after a step in which a contact filter read them", () => {
    const world = new World();
    const point = particle(world, 500, -500);
    floor(world, 5);
    world.createBody({ shape: box(10) });
    const seen: number[] = [];
    world.setContactFilter(() => seen.push(point.points[1]) > 0);
    world.step();
    expect(seen[0]).toBe(-500);
    expect(point.points[1]).toBeGreaterThan(-500);
  });

  test.each(["destroy", "dispose", "restore"])("keep their last values after %s", (how) => {
    const world = new World();
    const empty = world.snapshot();
    const rope = world.createRope(ROPE);
    world.step(5);
    const before = [all(rope), [...rope.links]];
    if (how === "destroy") rope.destroy();
    else if (how === "dispose") world.dispose();
    else world.restore(empty);
    if (how !== "dispose") world.createCloth(CLOTH);
    expect([all(rope), [...rope.links]]).toEqual(before);
    expect(rope.alive).toBe(false);
    expect(refusal(() => rope.pin(0)).code).toBe("destroyed");
  });
});

test("making and destroying soft bodies for ever takes no more memory, and harms none that stay", () => {
  const [world, twin] = [new World(), new World()];
  const doomed = world.createCloth({ ...CLOTH, rows: 90 });
  const [kept, same] = [world, twin].map((each) => each.createRope({ ...ROPE, length: 150 }));
  doomed.destroy();
  const churn = () => {
    for (let i = 0; i < 300; i++) {
      world.createCloth({ ...CLOTH, rows: 10 }).destroy();
      if (i < 20) for (const each of [world, twin]) each.step();
    }
    return world.snapshot().byteLength;
  };
  const early = churn();
  for (let i = 0; i < 4; i++) expect(churn()).toBeLessThan(early + 100_000);
  expect(all(kept)).toEqual(all(same));
});

describe("under random pins, cuts and yanks", () => {
  const scale = fc.constantFrom(1, 100, 1e4, 1e9);
  const unit = fc.integer({ min: -100, max: 100 }).map((value) => value / 100);
  const action = fc.record({ kind: fc.nat(9), which: fc.nat(1000), x: unit, y: unit, scale });
  const settings = fc.record({
    mass: fc.constantFrom(1e-9, 1, 1, 1e9),
    stiffness: fc.constantFrom(0, 1e-30, 0.5, 1, 1),
    iterations: fc.constantFrom(1, 3, 8),
    damping: fc.constantFrom(0, 0.6, 1e9),
    radius: fc.constantFrom(0, 2, 2, 1e9),
    friction: fc.constantFrom(0, 0.5, 1e9),
    tearAt: fc.constantFrom(undefined, 1.5, 1e9),
  });
  const scene = fc.record({
    settings,
    loadMass: fc.constantFrom(1e-6, 1, 1e9),
    pressure: fc.constantFrom(1e-30, 1, 1e9),
  });
  type Scene = typeof scene extends fc.Arbitrary<infer Value> ? Value : never;
  type Action = typeof action extends fc.Arbitrary<infer Value> ? Value : never;

  function build({ settings, loadMass, pressure }: Scene) {
    const world = new World();
    world.createTilemap({ tileSize: 16, x: -80, y: 80, rows: ["#../--\\..#", "##########"] });
    const load = world.createBody({ x: 60, y: 0, mass: loadMass, shape: box(14) });
    world.createBody({ x: 20, y: -30, shape: circle(12) });
    world.createRope({ from: { x: -40, y: 0 }, to: { body: load, anchor: { x: 5, y: 5 } }, segments: 9, ...settings });
    world.createCloth({ x: -20, y: 10, columns: 5, rows: 4, spacing: 8, ...settings });
    world.createSoftBody({ ...ring(9, 15), pressure, ...settings });
    return world;
  }

  function act(world: World, { kind, which, x, y, scale }: Action) {
    const softs = world.softBodies();
    const soft = softs[which % softs.length];
    const bodies = world.bodies();
    const [point, body, place] = [
      which % soft.pointCount,
      bodies[which % bodies.length],
      { x: x * scale, y: y * scale },
    ];
    if (kind === 0) soft.pin(point, place);
    else if (kind === 1) soft.release(point);
    else if (kind === 2) soft.applyForce(point, { x: place.x * 1e11, y: place.y * 1e11 });
    else if (kind === 3) soft.cut(place, { x: -place.x, y: 20 });
    else if (kind === 4) soft.attach(point, body, place);
    else if (kind === 5) Object.assign(soft, { wind: place, turbulence: scale });
    else if (kind === 6) body.applyImpulse(place);
    else if (kind === 7 && !body.tilemap) body.x = place.x;
    else if (kind === 8 && bodies.length > 1) body.destroy();
    else if (kind === 9 && softs.length > 1) soft.destroy();
    world.step(3);
  }

  test("nothing goes non-finite, and a restore replays it bit for bit", () => {
    fc.assert(
      fc.property(scene, fc.array(action, { minLength: 6, maxLength: 24 }), (options, actions) => {
        const [world, twin] = [build(options), build(options)];
        for (const each of actions.slice(0, 3)) act(world, each);
        const snapshot = world.snapshot();
        for (const each of actions.toReversed()) {
          act(world, each);
          const numbers = world.softBodies().flatMap((soft) => [...soft.points]);
          for (const body of world.bodies()) numbers.push(body.x, body.y, body.angle, body.speed, body.angularVelocity);
          expect(numbers.every(Number.isFinite)).toBe(true);
        }
        world.restore(snapshot);
        for (const each of actions.slice(3)) act(world, each);
        for (const each of actions) act(twin, each);
        expect(world.hash()).toBe(twin.hash());
        expect(world.softBodies().map(all)).toEqual(twin.softBodies().map(all));
        for (const each of [world, twin]) each.dispose();
      }),
      { numRuns: 100 },
    );
  });
});
