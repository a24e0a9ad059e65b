import { World } from "thud2d";
import { Random } from "thud2d/math";
import { expect, test } from "vitest";
import { box, circle, NO_GRAVITY, polygon, times } from "../support/stage.js";

const SEEDS = [1, 2, 3, 4, 5];
const SHAPES = [box(10), circle(4), polygon(-5, -5, 5, -5, 2, 0, 5, 5, -5, 5, -2, 0)];

/** Edits two bodies' colliders at random, and returns all that could be seen on the way. */
function play(seed, afterEdit) {
  const [random, world] = [new Random(seed), new World(NO_GRAVITY)];
  const any = (items) => items[Math.floor(random.next() * items.length)];
  const part = () => ({ shape: any(SHAPES), offset: { x: random.range(-90, 90), y: random.range(-90, 90) } });
  const bodies = times(2, (i) => world.createBody({ x: 1000 * i, colliders: times(60, part) }));
  const seen = [];
  let saved = world.snapshot();
  const edits = [
    (body) => body.addCollider(part()),
    (body) => any(body.colliders).destroy(),
    (body) => any(body.colliders).setShape(any(SHAPES), { recomputeMass: random.next() < 0.5 }),
    (body) => Object.assign(any(body.colliders), { density: random.range(0, 3) }),
    (body) => Object.assign(any(body.colliders), { contactSkin: random.range(0, 1) }),
  ];
  const uses = [
    (body) => body.applyImpulse({ x: 1, y: 2 }, { x: body.x + 5, y: body.y }),
    (body) => body.applyForce({ x: 3, y: 1 }, body),
    (body) => body.applyAngularImpulse(10),
    (body) => Object.assign(body, { mass: random.range(1, 5) }),
    (body) => Object.assign(body, { type: any(["dynamic", "dynamic", "kinematic", "static"]) }),
    (body) => Object.assign(body, { fixedRotation: random.next() < 0.2 }),
    (body) => seen.push(body.mass),
    () => seen.push(world.hash()),
    () => world.step(),
    () => world.restore(saved),
    () => {
      saved = world.snapshot();
    },
  ];
  for (let i = 0; i < 600; i++) {
    const body = any(bodies);
    any(random.next() < 0.7 ? edits : uses)(body);
    afterEdit(body);
  }
  return [...seen, world.hash()];
}

test.each(SEEDS)("reading a body's mass between edits to its colliders changes nothing, seed %i", (seed) => {
  expect(play(seed, () => {})).toEqual(play(seed, (body) => body.mass));
});

test.each(SEEDS)("a body's colliders and mass follow long runs of edits and restores, seed %i", (seed) => {
  const [random, world] = [new Random(seed), new World({ ...NO_GRAVITY, pixelsPerMeter: 1 })];
  const body = world.createBody({ shape: box(1) });
  let model = [...body.colliders];
  const saved = [];
  for (let round = 0; round < 30; round++) {
    const addsShare = round < 2 ? 1 : random.range(0.2, 0.8);
    for (let i = 0; i < 150; i++) {
      if (model.length < 2 || random.next() < addsShare) {
        model.push(body.addCollider({ shape: box(1), offset: { x: i, y: round }, density: random.range(1, 2) }));
      } else model.splice(Math.floor(random.next() * model.length), 1)[0].destroy();
    }
    if (round % 3 === 0) saved.push({ snapshot: world.snapshot(), model: [...model] });
    if (round % 4 === 3) {
      const past = saved[Math.floor(random.next() * saved.length)];
      world.restore(past.snapshot);
      model = [...past.model];
    }
    if (round % 2) continue;
    expect(body.colliders.map(({ id }) => id)).toEqual(model.map(({ id }) => id));
    expect(body.mass / model.reduce((sum, { density }) => sum + density, 0)).toBeCloseTo(1, 5);
    world.step();
  }
});

test.each([
  ["destroyed", (_, body) => body.destroy()],
  ["disposed", (world) => world.dispose()],
  ["undone by a restore", (world, _, empty) => world.restore(empty)],
])("a body that is %s just after it gains a collider keeps the mass of both", (_, end) => {
  const world = new World({ pixelsPerMeter: 1 });
  const empty = world.snapshot();
  const body = world.createBody({ shape: box(1) });
  body.addCollider({ shape: box(2) });
  end(world, body, empty);
  expect([body.alive, body.mass]).toEqual([false, 5]);
});
