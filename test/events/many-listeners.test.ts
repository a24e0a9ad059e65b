import { World } from "thud2d";
import { Random } from "thud2d/math";
import { expect, test } from "vitest";
import { box, times } from "../support/stage.js";

function restingCrate() {
  const world = new World({ sleep: false });
  world.createBody({ type: "static", y: 20, shape: box(200, 20) });
  const body = world.createBody({ shape: box(20) });
  world.step();
  return { world, body, collider: body.colliders[0] };
}

test.each(["world", "body", "collider"])(
  "hundreds of listeners on a %s are called in order, until removed",
  (owner) => {
    const [random, scene] = [new Random(1), restingCrate()];
    const living = new Map();
    let [heard, made] = [[], 0];
    for (let round = 0; round < 40; round++) {
      const addsShare = round < 3 ? 1 : random.range(0.1, 0.8);
      for (let i = 0; i < 100; i++) {
        const number = random.next() < addsShare ? made++ : [...living.keys()][Math.floor(random.next() * living.size)];
        if (living.has(number)) {
          const off = living.get(number);
          times(2, off);
          living.delete(number);
        } else if (number !== undefined) {
          const off = scene[owner].on("collisionStay", () => heard.push(number));
          living.set(number, off);
        }
      }
      if (round % 3) continue;
      heard = [];
      scene.world.step();
      expect(heard).toEqual([...living.keys()]);
    }
  },
);

test.each(["world", "body"])(
  "of many listeners on a %s, none is called once an earlier one has removed it",
  (owner) => {
    const scene = restingCrate();
    const heard = [];
    const offs = times(200, (i) =>
      scene[owner].on("collisionStay", () => {
        heard.push(i);
        offs[i]();
        offs[i + 1]();
      }),
    );
    scene.world.step(2);
    expect(heard).toEqual(times(100, (i) => 2 * i));
  },
);

test("a restore brings back a body's listeners, however many were removed", () => {
  const { world, body } = restingCrate();
  const heard = [];
  const offs = times(200, (i) => body.on("collisionStay", () => heard.push(i)));
  const saved = world.snapshot();
  for (const off of offs) off();
  world.step();
  world.restore(saved);
  world.step();
  expect(heard).toEqual(times(200, (i) => i));
});
