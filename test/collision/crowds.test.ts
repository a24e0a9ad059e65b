/** Worlds large enough for the broad phase to group its parts and to rebuild its trees in stages. */
import fc from "fast-check";
import { Random } from "thud2d/math";
import { describe, expect, test } from "vitest";
import { box, circle, listen, NO_GRAVITY, stage, times } from "../support/stage.js";

const PINNED = { lockX: true, lockY: true, fixedRotation: true };
const seeds = fc.noShrink(fc.noBias(fc.nat()));
const pick = (random, items) => items[random.int(0, items.length - 1)];
const sorted = (numbers) => [...numbers].sort((a, b) => a - b);

describe("layers and masks", () => {
  /** Circles on a lattice, so that no gap is near zero: they overlap up to two cells apart, and clear each other at √5. */
  const [CELL, RADIUS] = [0.5, 0.52];
  const overlap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) < 2 * RADIUS;
  const meet = (a, b) => a.body !== b.body && a.mask.includes(b.layer) && b.mask.includes(a.layer) && overlap(a, b);

  function kindOfPair(a, b) {
    if (!meet(a, b)) return "none";
    if (a.sensor || b.sensor) return a.type === "static" && b.type === "static" ? "none" : "trigger";
    return a.type === "dynamic" || b.type === "dynamic" ? "collision" : "none";
  }

  function populate(random, add) {
    const layers = times(pick(random, [1, 2, 4, 32]), (i) => 31 - i);
    const surfaces = times(pick(random, [1, 3, 8, 60]), () => ({
      layer: pick(random, layers),
      mask: layers.filter(() => random.next() < 0.7),
      sensor: random.next() < 0.2,
    }));
    const reach = pick(random, [3, 12, 30]);
    const parts = times(160, (body) => {
      const [x, y] = times(2, () => CELL * random.int(-reach, reach));
      const type = pick(random, ["dynamic", "dynamic", "dynamic", "kinematic", "static"]);
      const surface = pick(random, surfaces);
      const offsets = times(body % 32 ? 1 : 20, (i) => ({ x: CELL * (i % 5), y: CELL * Math.floor(i / 5) }));
      const colliders = offsets.map((offset) => ({ shape: circle(RADIUS), offset, ...surface }));
      const made = add({ x, y, type, colliders, ...PINNED });
      return offsets.map((at, i) => ({
        x: x + at.x,
        y: y + at.y,
        body,
        type,
        ...surface,
        collider: made.colliders[i],
      }));
    });
    return { parts: parts.flat(), layers, surfaces };
  }

  test("pairs and queries are those of brute force, through changes of filter, sleep and a restore", () => {
    const property = fc.property(seeds, (seed) => {
      const random = new Random(seed);
      const { world, add } = stage(1, NO_GRAVITY);
      const { parts: first, layers, surfaces } = populate(random, add);
      const numbers = new Map(first.map(({ collider }, i) => [collider, i]));
      const keyOf = (pair) => sorted([numbers.get(pair.selfCollider), numbers.get(pair.otherCollider)]).join();
      const found = new Map();
      // Refusing every contact keeps the bodies apart in islands, so that some can sleep beside others.
      world.setContactFilter((pair) => {
        found.set(keyOf(pair), "collision");
        return false;
      });
      world.on("triggerEnter", (pair) => found.set(keyOf(pair), "trigger"));
      world.on("triggerStay", (pair) => found.set(keyOf(pair), "trigger"));

      const checkQueries = (parts) => {
        for (const { x, y } of times(10, () => pick(random, parts))) {
          const mask = layers.filter(() => random.next() < 0.5);
          const hits = world.queryPoint({ x, y }, { mask }).map(({ index }) => index);
          const holds = (part) =>
            !part.sensor && mask.includes(part.layer) && Math.hypot(part.x - x, part.y - y) < RADIUS;
          expect(sorted(hits)).toEqual(sorted(new Set(parts.filter(holds).map(({ collider }) => collider.body.index))));
        }
      };
      const check = (parts) => {
        checkQueries(parts);
        const isAwake = parts.map(({ type, collider }) => type !== "static" && !collider.body.sleeping);
        found.clear();
        world.step();
        const wrong = [];
        for (let j = 0; j < parts.length; j++) {
          for (let i = 0; i < j; i++) {
            const [kind, expected] = [found.get(`${i},${j}`) ?? "none", kindOfPair(parts[i], parts[j])];
            if ((isAwake[i] || isAwake[j]) && kind !== expected) wrong.push({ i, j, kind, expected });
          }
        }
        expect(wrong).toEqual([]);
        checkQueries(parts);
      };

      check(first);
      for (const { collider, type } of first)
        if (type === "dynamic" && random.next() < 0.3) collider.body.sleeping = true;
      check(first);
      const moment = world.snapshot();
      const changed = first.map((part) => {
        if (random.next() < 0.8) return part;
        const surface = pick(random, surfaces);
        Object.assign(part.collider, surface);
        return { ...part, ...surface };
      });
      check(changed);
      world.restore(moment);
      check(first);
      world.dispose();
    });
    fc.assert(property, { numRuns: 25 });
  });

  test.each([
    ["meet nothing", () => ({ layer: 1, mask: [] })],
    ["are sensors that meet only another layer", () => ({ layer: 1, mask: [2], sensor: true })],
    ["are kinematic", () => ({ type: "kinematic", vx: 0.1 })],
    ["share a layer with a few that they do not meet", (i) => ({ layer: 1, mask: i ? [2] : [1] })],
  ])("3,600 bodies on one spot that %s are under the limit on pairs", (_, optionsOf) => {
    const { world, add } = stage(1, NO_GRAVITY);
    add({ x: 50, shape: circle(1) });
    for (let i = 0; i < 3600; i++) add({ shape: circle(0.1), ...optionsOf(i) });
    world.step();
    expect(world.stats.contacts).toBe(0);
    world.dispose();
  });

  test("so are 3,600 colliders of one body, inside the bounds of another compound", () => {
    const { world, add } = stage(1, NO_GRAVITY);
    const colliders = times(3600, () => ({ shape: circle(0.1), layer: 1, mask: [1] }));
    add({ colliders });
    add({ colliders: times(20, (i) => ({ shape: circle(0.1), offset: { x: i % 2 ? 5 : -5, y: 0 } })) });
    world.step();
    expect(world.stats.contacts).toBe(0);
    world.dispose();
  });

  test("a tilemap is found on a layer that it moves to, and not after a restore", () => {
    const { world } = stage(1, NO_GRAVITY);
    const map = world.createTilemap({ tileSize: 1, width: 1, height: 1, tiles: [1], layer: 1 });
    const isOn = (layer) => world.raycast({ x: -1, y: 0.5 }, { x: 1, y: 0 }, 5, { mask: [layer] }) !== null;
    const before = world.snapshot();
    map.body.setSurface({ layer: 2 });
    const after = world.snapshot();
    expect([isOn(1), isOn(2)]).toEqual([false, true]);
    world.restore(before);
    expect([isOn(1), isOn(2)]).toEqual([true, false]);
    world.restore(after);
    expect([isOn(1), isOn(2)]).toEqual([false, true]);
  });
});

test("queries among thousands of static bodies agree with brute force while they are moved, made and destroyed", () => {
  const property = fc.property(seeds, (seed) => {
    const random = new Random(seed);
    const { world, add } = stage(1, NO_GRAVITY);
    const reach = pick(random, [0, 10, 60]);
    const anyPlace = () => ({ x: random.int(-reach, reach), y: random.int(-reach, reach) });
    const make = (wall) => ({ ...wall, body: add({ type: "static", shape: box(2.5), ...wall }) });
    const anyWall = () => make({ ...anyPlace(), layer: random.int(0, 3) });
    const walls = times(1500, anyWall);
    for (let round = 0; round < 400; round++) {
      for (let edits = random.int(1, 12); edits; edits--) {
        const [choice, at] = [random.next(), random.int(0, walls.length - 1)];
        if (choice < 0.15) walls.push(anyWall());
        else if (choice < 0.3) walls.splice(at, 1)[0].body.destroy();
        else walls[at].body.x = walls[at].x = anyPlace().x;
      }
      const [{ x, y }, layer] = [anyPlace(), random.int(0, 3)];
      const expected = walls.filter(
        (wall) => wall.layer === layer && Math.abs(wall.x - x) < 2 && Math.abs(wall.y - y) < 2,
      );
      const hits = world.queryPoint({ x, y }, { mask: [layer] });
      expect(sorted(hits.map(({ index }) => index))).toEqual(sorted(expected.map(({ body }) => body.index)));
      if (round % 20 === 0) world.step();
    }
    world.dispose();
  });
  fc.assert(property, { numRuns: 6 });
});

describe("an edit to what is static", () => {
  test("reaches a crate that lies on it, when its manifold is being recycled", () => {
    const { world, add, addFloor } = stage(1, { sleep: false });
    const [floor, crate] = [addFloor(), add({ y: -0.5, shape: box(1) })];
    world.step(30);
    floor.y -= 0.1;
    world.step(60);
    expect(crate.y).toBeCloseTo(-0.6, 1);
  });

  test("wakes the soft bodies that sleep on it, also after a restore, and no others", () => {
    const { world, add } = stage(50);
    const shelves = times(40, (i) => add({ type: "static", x: 4 * i, y: 0.5, shape: box(3, 1) }));
    const beads = times(40, (i) => world.createSoftBody({ points: [{ x: 200 * i, y: -5 }], links: [] }));
    const awake = () => beads.flatMap((bead, i) => (bead.sleeping ? [] : [i]));
    world.step(120);
    const moment = world.snapshot();
    expect(awake()).toEqual([]);
    shelves[7].y += 2000;
    expect(awake()).toEqual([7]);
    world.step(20);
    shelves[20].y += 2000;
    expect(awake()).toEqual([7, 20]);
    world.restore(moment);
    shelves[7].destroy();
    expect(awake()).toEqual([7]);
  });

  test("changes no bit of a distant stack", () => {
    const [plain, edited] = [false, true].map((edits) => {
      const { world, add, addFloor } = stage(1, { sleep: false });
      addFloor();
      const crates = times(5, (i) => add({ x: 0.1 * i, y: -0.5 - i, shape: box(1) }));
      const wall = add({ type: "static", y: -100, shape: box(1) });
      const map = world.createTilemap({ y: 100, tileSize: 1, width: 1, height: 1, tiles: [1] });
      for (let step = 0; step < 60; step++) {
        if (edits) wall.x = step;
        if (edits) map.set(0, 0, step % 2);
        world.step();
      }
      return crates.map(({ x, y, angle }) => [x, y, angle]);
    });
    expect(edited).toEqual(plain);
  });
});

describe("characters", () => {
  test("a platform that jumps 16 m in a step takes the one in its way, and no other", () => {
    const { world, add, addFloor } = stage(50);
    addFloor();
    const [hit, spared] = [0, -2000].map((x) => world.createPlatformer({ x, y: -25, shape: box(30, 50) }));
    const platform = add({ type: "kinematic", x: -8, y: -0.6, shape: box(1) });
    world.step(5);
    platform.moveTo({ x: 400, y: -30 });
    world.step();
    expect(hit.body.x).toBeCloseTo(440, 0);
    expect(spared.body.x).toBe(-2000);
  });

  test.each([1, 80])("each of %d that cross 4 m in a step blocks the next where it arrives", (count) => {
    const { world } = stage(50, NO_GRAVITY);
    const make = (x, row) => world.createCharacter({ x, y: 100 * row, shape: box(20) });
    const [early, late] = [times(count, (row) => make(0, row)), times(count, (row) => make(240, row))];
    for (const each of early) each.body.vx = 200 * 60;
    for (const each of late) each.body.vx = -40 * 60;
    world.step();
    for (const each of late) expect(each.body.x).toBeCloseTo(220, 1);
  });

  test("200 that start on one spot stay on the floor and walk out of each other", () => {
    const { world, addFloor } = stage(50);
    addFloor();
    const heard = listen(world, ["collisionExit"]);
    const heap = times(200, () => world.createPlatformer({ y: -25, shape: box(30, 50) }));
    heap[77].moveX = 1;
    world.step(60);
    expect(heap.filter(({ body }) => body.x !== 0)).toEqual([heap[77]]);
    expect(heap[77].body.x).toBeGreaterThan(60);
    expect(heap.every(({ body }) => Math.abs(body.y + 25) < 0.1)).toBe(true);
    expect(heard.filter(({ self, other }) => self.type === "static" || other.type === "static")).toEqual([]);
  });
});
