import fc from "fast-check";
import { World } from "thud2d";
import { expect, test, vi } from "vitest";
import { anyScript, createCrowd, play } from "../support/edits.js";
import { box, circle, listen, NO_GRAVITY, namesOf, PAIR_EVENTS, refusal, times } from "../support/stage.js";

/** Plays some rounds, and gives all that can be seen of each. */
function record(world, rounds) {
  const seen = [];
  const offs = PAIR_EVENTS.map((name) =>
    world.on(name, (event) => seen.push(`${name} ${event.selfCollider.id} ${event.otherCollider.id} ${event.impulse}`)),
  );
  offs.push(...["sleep", "wake"].map((name) => world.on(name, (body) => seen.push(`${name} ${body.id}`))));
  for (const round of rounds) {
    play(world, round);
    seen.push(
      world.hash(),
      world
        .bodies()
        .map(({ id, x, colliders }) => [id, x, colliders.map((each) => each.sensor)])
        .join(),
    );
  }
  for (const off of offs) off();
  return seen.join("\n");
}

test("restoring at any point, in any order, repeats every later hash and event", () => {
  const property = fc.property(
    anyScript,
    anyScript,
    fc.array(fc.nat(), { minLength: 1, maxLength: 3 }),
    (script, detour, points) => {
      const world = createCrowd();
      const taken = script.map((round) => ({
        snapshot: world.snapshot(),
        hash: world.hash(),
        seen: record(world, [round]),
      }));
      for (const point of points.map((n) => n % script.length)) {
        for (const round of detour.slice(0, 3)) play(world, round);
        world.restore(taken[point].snapshot);
        expect(world.hash()).toBe(taken[point].hash);
        expect(record(world, script.slice(point))).toBe(
          taken
            .slice(point)
            .map(({ seen }) => seen)
            .join("\n"),
        );
      }
      world.dispose();
    },
  );
  fc.assert(property, { numRuns: 40 });
});

test("a world that is rolled back in every round, through one reused snapshot, matches one that never is", () => {
  const property = fc.property(anyScript, (script) => {
    const [rolled, straight] = [createCrowd(), createCrowd()];
    const snapshot = rolled.snapshot();
    for (const [i, round] of script.entries()) {
      expect(rolled.snapshot(snapshot)).toBe(snapshot);
      play(rolled, script.at(-1 - i));
      rolled.restore(snapshot);
      expect(record(rolled, [round])).toBe(record(straight, [round]));
    }
  });
  fc.assert(property, { numRuns: 30 });
});

test("a restore revives what was destroyed, with its tags, listeners and filter, and ends what is newer", () => {
  const world = new World(NO_GRAVITY);
  const old = world.createBody({ shape: box(10), tags: ["old"], data: { hits: 0 } });
  world.createBody({ x: 9, shape: box(10) });
  const [filter, late] = [vi.fn(() => true), vi.fn()];
  old.colliders[0].setContactFilter(filter);
  const heard = listen(old);
  const snapshot = world.snapshot();

  old.tags = ["changed"];
  old.data.hits++;
  old.on("collisionEnter", late);
  old.colliders[0].setContactFilter(null);
  old.destroy();
  const newer = world.createBody({ x: 77, shape: circle(1) });
  const worlds = listen(world);
  world.restore(snapshot);
  world.step();

  expect([old.alive, old.colliders[0].alive, old.tags, old.data]).toEqual([true, true, ["old"], { hits: 1 }]);
  expect(world.body(old.id)).toBe(old);
  expect([namesOf(heard), namesOf(worlds)]).toEqual([["collisionEnter"], ["collisionEnter"]]);
  expect([filter.mock.calls.length, late.mock.calls.length]).toEqual([1, 0]);
  expect(world.createBody({ shape: circle(1) }).id).toBe(newer.id);
  expect([newer.alive, newer.x]).toEqual([false, 77]);
  expect(() => (newer.x = 0)).toThrow(refusal("destroyed"));
});

test.each([
  ["x", 1e-3],
  ["vy", 1e-3],
  ["angle", 1e-3],
  ["mass", 2],
  ["linearDamping", 1],
  ["bullet", true],
  ["enabled", false],
  ["scaleX", -1],
  ["friction", 0.4],
  ["sensor", true],
  ["layer", 1],
])("the hash sees a change of %s, on a body that moves and on one that sleeps", (key, value) => {
  for (const sleeping of [false, true]) {
    const world = new World();
    const body = world.createBody({ shape: box(10), sleeping });
    const [snapshot, hash] = [world.snapshot(), world.hash()];
    expect(hash).toMatch(/^[0-9a-f]{16}$/);
    (key in body ? body : body.colliders[0])[key] = value;
    expect(world.hash()).not.toBe(hash);
    world.restore(snapshot);
    expect(world.hash()).toBe(hash);
  }
});

test("a preview shows what the steps will do, calls no listener, and leaves no trace", () => {
  const world = createCrowd();
  world.advance(0.11);
  const heard = listen(world, [...PAIR_EVENTS, "beforeStep", "afterStep", "sleep"]);
  const before = [world.hash(), world.alpha, world.stepCount];
  const foreseen = [];
  world.preview(40, (step) => foreseen.push([step, world.hash()]));
  expect(() =>
    world.preview(5, () => {
      world.bodies()[1].destroy();
      throw new RangeError("mine");
    }),
  ).toThrow(RangeError);
  expect([world.hash(), world.alpha, world.stepCount, heard.length]).toEqual([...before, 0]);
  for (const [i, seen] of foreseen.entries()) {
    world.step();
    expect([i + 1, world.hash()]).toEqual(seen);
  }
});

function pile(shape, columns, rows, options = { sleep: false }) {
  const world = new World(options);
  const walls = [
    [0, 50, columns * 20 + 400, 100],
    [-columns * 10 - 55, 0, 100, 4000],
    [columns * 10 + 55, 0, 100, 4000],
  ];
  for (const [x, y, width, height] of walls) world.createBody({ type: "static", x, y, shape: box(width, height) });
  const places = times(columns * rows, (i) => {
    const row = Math.floor(i / columns);
    return [((i % columns) - columns / 2) * 20 + 5 + (row % 2) * 10, -10 - row * 20];
  });
  world.createBodies({ shape }, places.flat());
  world.step(90);
  return world;
}

test.each([
  ["circles", circle(10)],
  ["boxes", box(20)],
])("a snapshot of a dense pile of %s takes at most 400 bytes a body", (_, shape) => {
  const world = pile(shape, 40, 20);
  expect(world.stats.contacts).toBeGreaterThan(1.9 * 800);
  expect(world.snapshot().byteLength / 800).toBeLessThanOrEqual(400);
});

test("snapshots do not grow with static geometry, by their own count or by the memory that they hold", () => {
  const sizes = [0, 20_000].map((count) => {
    const world = pile(circle(10), 10, 10);
    world.createBodies({ type: "static", shape: box(10) }, times(count, (i) => [i * 20, 500]).flat());
    world.step();
    const kept = [world.snapshot()];
    const before = process.memoryUsage().arrayBuffers;
    for (let i = 0; i < 50; i++) {
      world.step();
      kept.push(world.snapshot());
    }
    expect((process.memoryUsage().arrayBuffers - before) / 50).toBeLessThan(100 * 400);
    return kept.at(-1).byteLength;
  });
  expect(sizes[1]).toBeLessThan(sizes[0] * 1.05);
});

test("after a restore back and one forward, an exit names a destroyed body as it was when it went", () => {
  const world = new World(NO_GRAVITY);
  world.createBody({ shape: circle(10), sensor: true });
  const visitor = world.createBody({ shape: circle(10), tags: ["early"] });
  world.step();
  const earlier = world.snapshot();
  visitor.tags = ["late"];
  visitor.x = 3;
  visitor.destroy();
  const later = world.snapshot();

  world.restore(earlier);
  visitor.setSurface({ sensor: true });
  world.restore(later);
  const heard = listen(world, ["triggerExit"]);
  world.step();
  expect(heard.map(({ other, otherCollider }) => [other.tags, other.x, otherCollider.sensor])).toEqual([
    [["late"], 3, false],
  ]);
});
