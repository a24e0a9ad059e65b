import fc from "fast-check";
import { World } from "thud2d";
import { describe, expect, test } from "vitest";
import { box, circle, expectNear, listen, NO_GRAVITY, refusal, SCALES, stage } from "../support/stage.js";

/** Whether two overlapping bodies with these surfaces raise an event. */
function meet(layers, a, b) {
  const world = new World({ layers });
  const heard = listen(world);
  for (const [i, surface] of [a, b].entries()) world.createBody({ x: i * 9, shape: box(10), ...surface });
  world.step();
  world.dispose();
  return heard.length > 0;
}

describe("layers", () => {
  test("two layers meet when either one's row names the other, or one is a default that has no row", () => {
    const name = fc.constantFrom("default", "player", "enemy", "coin", "constructor");
    const table = fc.dictionary(name, fc.array(name, { maxLength: 3 }));
    const property = fc.property(table, name, name, fc.boolean(), (layers, a, b, sensor) => {
      const rows = new Map(Object.entries(layers));
      const known = ["default", ...[...rows].flat(2)];
      fc.pre(known.includes(a) && known.includes(b));
      const named = (from, to) => (rows.has(from) ? rows.get(from).includes(to) : from === "default");
      expect(meet(layers, { layer: a, sensor }, { layer: b })).toBe(named(a, b) || named(b, a));
    });
    fc.assert(property, { numRuns: 200 });
  });

  test.each([
    [{ layer: 31 }, { layer: 30 }, true],
    [{ layer: 31, mask: [30] }, { layer: 30, mask: [31] }, true],
    [{ layer: 31, mask: [30] }, { layer: 30, mask: [30] }, false],
    [{ mask: [] }, {}, false],
  ])("%j and %j meet: %s", (a, b, expected) => {
    expect(meet(undefined, a, b)).toBe(expected);
  });

  test("names are numbered as they first appear, and read back as names", () => {
    const world = new World({ layers: { player: ["coin", "enemy"], enemy: ["wall"] } });
    const [collider] = world.createBody({ shape: box(1), layer: 3 }).colliders;
    expect([collider.layer, collider.mask]).toEqual(["enemy", ["default", "player", "wall"]]);
    collider.layer = "coin";
    expect(collider.mask).toEqual(["default", "player"]);
    expect(() => (collider.layer = "playr")).toThrow(/"playr"/);
  });
});

describe.each(SCALES)("contact filters at %d px/m", (m) => {
  function headOn() {
    const { world, add } = stage(m, NO_GRAVITY);
    return { world, left: add({ vx: 2, shape: box(1) }), right: add({ x: 2, vx: -2, shape: circle(0.5), mass: 1 }) };
  }

  test.each([
    [true, true, true],
    [false, true, true],
    [true, false, true],
    [true, true, false],
  ])("must all agree: world %s, one collider %s, the other %s", (...verdicts) => {
    const { world, left, right } = headOn();
    for (const [i, owner] of [world, left.colliders[0], right.colliders[0]].entries())
      owner.setContactFilter(() => verdicts[i]);
    const heard = listen(world, ["collisionEnter"]);
    world.step(60);
    const solid = verdicts.every(Boolean);
    expect([left.x < right.x, heard.length]).toEqual([solid, Number(solid)]);
  });

  test("see the pair from their own side, with its combined terms", () => {
    const { world, left, right } = headOn();
    right.setSurface({ friction: 0.125, restitution: 0.5 });
    const seen = new Map();
    for (const body of [left, right]) {
      body.colliders[0].setContactFilter(({ self, other, selfCollider, normal, friction, restitution }) => {
        seen.set(body, [self.id, other.id, selfCollider.id, normal.x, friction, restitution]);
        return true;
      });
    }
    world.step(30);
    expect(seen.get(left)).toEqual([left.id, right.id, left.colliders[0].id, 1, 0.25, 0.5]);
    expect(seen.get(right)).toEqual([right.id, left.id, right.colliders[0].id, -1, 0.25, 0.5]);
  });

  test.each([
    [{ restitution: 1 }, -2, 2],
    [{ selfInverseMassScale: 0 }, 2, 2],
    [{ otherInverseMassScale: 0 }, -2, -2],
    [{ selfInverseMassScale: 1 / 3 }, 1, 1],
    [{ selfInverseMassScale: 0, otherInverseMassScale: 0 }, 2, -2],
  ])("that write %j leave the two at %d and %d m/s", (policy, leftSpeed, rightSpeed) => {
    const { world, left, right } = headOn();
    left.colliders[0].setContactFilter((contact) => Boolean(Object.assign(contact, policy)));
    world.step(60);
    expectNear(left.vx / m, leftSpeed, 0.03);
    expectNear(right.vx / m, rightSpeed, 0.03);
  });

  test("set a pair's friction until they are removed", () => {
    const { world, add, addFloor } = stage(m);
    addFloor();
    const puck = add({ y: -0.25, vx: 3, shape: box(1, 0.5) });
    world.setContactFilter((contact) => Boolean(Object.assign(contact, { friction: 0 })));
    world.step(60);
    expectNear(puck.vx / m, 3, 1e-3);
    world.setContactFilter(null);
    world.step(60);
    expectNear(puck.vx / m, 0, 1e-3);
  });

  test("may read, and nothing else", () => {
    const { world, left } = headOn();
    const other = new World();
    const calls = [
      () => (left.x = 0),
      () => left.destroy(),
      () => world.step(),
      () => world.createBody({}),
      () => world.snapshot(),
      () => world.dispose(),
      () => other.step(),
      () => new World(),
    ];
    let asked = 0;
    world.setContactFilter(({ self }) => {
      asked++;
      expect(self.bounds.maxX + world.poses.x[self.index] + other.stats.bodies).toBeGreaterThan(0);
      for (const call of calls) expect(call).toThrow(refusal("busy"));
      return true;
    });
    world.step(20);
    expect(asked).toBeGreaterThan(0);
  });

  test("that throw leave the pair solid, and the exception comes once the step is whole", () => {
    const [broken, sound] = [headOn(), headOn()];
    broken.world.setContactFilter(() => {
      throw new RangeError("mine");
    });
    expect(() => broken.world.step(60)).toThrow(RangeError);
    sound.world.step(broken.world.stepCount);
    expect(broken.world.hash()).toBe(sound.world.hash());
  });
});
