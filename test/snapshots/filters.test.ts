import { type Body, type ContactFilter, World } from "thud2d";
import { Rollback } from "thud2d/rollback";
import { describe, expect, test, vi } from "vitest";
import { box, capsule, circle } from "../support/stage.js";

const pass: ContactFilter = () => false;
const block: ContactFilter = () => true;

/** One body that rests on a floor, or is about to. */
function resting(shape: object, sleeping: boolean): World {
  const world = new World();
  world.createBody({ type: "static", y: 20, shape: box(400, 20) });
  world.createBody({ shape, sleeping });
  return world;
}

const riderOf = (world: World): Body => world.bodies()[1];
const OWNERS = {
  world: (world: World) => world,
  collider: (world: World) => riderOf(world).colliders[0],
  floor: (world: World) => world.bodies()[0].colliders[0],
};

describe("the world's filter", () => {
  test.each([
    [null, pass],
    [pass, null],
    [block, pass],
  ])("goes back on a restore, and forward again: %#", (first, second) => {
    const [world, twin] = [resting(box(20), false), resting(box(20), false)];
    for (const each of [world, twin]) each.setContactFilter(first);
    const before = world.snapshot();
    world.setContactFilter(second);
    const after = world.snapshot();

    world.restore(before);
    for (const each of [world, twin]) each.step(40);
    expect([world.hash(), riderOf(world).y > 50]).toEqual([twin.hash(), first === pass]);
    world.restore(after);
    world.step(40);
    expect(riderOf(world).y > 50).toBe(second === pass);
  });

  test("that is set inside a preview holds only there", () => {
    const world = resting(circle(10), false);
    const filter = vi.fn(pass);
    let lowest = 0;
    world.preview(40, (step) => {
      if (step === 1) world.setContactFilter(filter);
      lowest = riderOf(world).y;
    });
    filter.mockClear();
    world.step(40);
    expect([lowest > 50, riderOf(world).y < 1, filter.mock.calls.length]).toEqual([true, true, 0]);
  });
});

describe.each(Object.entries(OWNERS))("a filter on the %s of a sleeper", (_, ownerOf) => {
  function asleep(shape: object): World {
    const world = resting(shape, false);
    world.step(120);
    expect(riderOf(world).sleeping).toBe(true);
    return world;
  }

  /** Sets the filter at its first step. With lag, it guesses that step's input wrong and repeats it. */
  function play(world: World, lag: number): string {
    const first = world.stepCount;
    const apply = (_inputs: unknown, step: number): void => {
      if (step === first) ownerOf(world).setContactFilter(pass);
    };
    const rollback = new Rollback(world, { players: 1, idle: 0, apply });
    for (let i = 0; i < 20 + lag; i++) {
      if (i >= lag) rollback.addInput(0, first + i - lag, 1);
      if (i < 20) rollback.step();
    }
    rollback.catchUp();
    return world.hash();
  }

  test.each([box(20), circle(10), capsule(6, 10, "x")])("gives equal hashes, rolled back or not: $type", (shape) => {
    expect(play(resting(shape, true), 3)).toBe(play(resting(shape, true), 0));
    const original = asleep(shape);
    const [plain, exact] = [original.save(), original.save({ exact: true })];
    expect(play(World.load(plain), 5)).toBe(play(World.load(plain), 0));
    const expected = play(original, 0);
    expect([play(World.load(exact), 2), play(World.load(exact), 0)]).toEqual([expected, expected]);
  });

  test("is put back after an exact load without waking it, and wakes it when changed", () => {
    const original = asleep(box(20));
    ownerOf(original).setContactFilter(block);
    original.step(120);
    const loaded = World.load(World.load(original.save({ exact: true })).save({ exact: true }));
    ownerOf(loaded).setContactFilter(block);
    expect([loaded.hash(), riderOf(loaded).sleeping]).toEqual([original.hash(), true]);
    for (const each of [original, loaded]) ownerOf(each).setContactFilter(pass);
    expect([loaded.hash(), riderOf(loaded).sleeping]).toEqual([original.hash(), false]);
  });

  test("wakes it inside a first preview as after a first step, and not once the preview is over", () => {
    const world = resting(box(20), true);
    const seen: boolean[] = [];
    world.preview(1, () => {
      ownerOf(world).setContactFilter(block);
      seen.push(riderOf(world).sleeping);
    });
    ownerOf(world).setContactFilter(block);
    expect([...seen, riderOf(world).sleeping]).toEqual([false, true]);
  });
});
