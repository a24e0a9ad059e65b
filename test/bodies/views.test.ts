import { World } from "thud2d";
import { Random } from "thud2d/math";
import { expect, test } from "vitest";
import { box, times } from "../support/stage.js";

test.each([1, 2, 3])("the views agree with the bodies between any edits, seed %i", (seed) => {
  const [random, world] = [new Random(seed), new World()];
  const any = (items) => items[Math.floor(random.next() * items.length)];
  const amount = () => random.range(-30, 30);
  world.createBody({ type: "static", y: 20, shape: box(20_000, 20) });
  // Stacks of two, so that putting one to sleep stops another, with a walker up against some.
  const crates = times(400, (i) => world.createBody({ x: 40 * (i >> 1), y: -20 * (i & 1), vx: 20, shape: box(20) }));
  const walkers = times(10, (i) => world.createCharacter({ x: 40 * i - 18, shape: box(10) }));
  const crate = () => any(crates.filter(({ alive }) => alive));
  let saved = world.snapshot();
  const edits = [
    ...["x", "y", "angle", "vx", "vy", "angularVelocity"].map((name) => () => {
      crate()[name] += amount();
    }),
    () => Object.assign(crate(), { sleeping: true }),
    () => Object.assign(crate(), { type: any(["dynamic", "kinematic", "static"]) }),
    () => Object.assign(crate(), { enabled: random.next() < 0.5 }),
    () => crate().applyImpulse({ x: amount(), y: 0 }),
    () => world.setVelocities([crate(), crate()], times(4, amount)),
    () => crate().destroy(),
    () => crates.push(world.createBody({ x: amount(), y: -500, vx: amount(), shape: box(5) })),
    () => any(walkers).moveAndSlide({ x: amount(), y: 1 }),
    () => any(walkers).resize(box(10, random.range(8, 16))),
  ];
  const rareEdits = [
    () => world.step(),
    () => world.advance(0.025),
    () => world.restore(saved),
    () => {
      saved = world.snapshot();
    },
  ];
  const views = [
    ["poses", { x: "x", y: "y", angle: "angle" }],
    ["renderPoses", { x: "renderX", y: "renderY", angle: "renderAngle" }],
    ["velocities", { vx: "vx", vy: "vy", angularVelocity: "angularVelocity" }],
  ] as const;
  for (let i = 0; i < 1000; i++) {
    any(random.next() < 0.9 ? edits : rareEdits)();
    const [name, properties] = any(views);
    const bodies = world.bodies();
    for (const [column, property] of Object.entries(properties)) {
      const numbers = world[name][column];
      const expected = new Float32Array(numbers.length);
      for (const body of bodies) expected[body.index] = body[property];
      const wrong = numbers.findIndex((value, index) => !(Math.abs(value - expected[index]) < 1e-3));
      expect(wrong, `${name}.${column} after edit ${i}`).toBe(-1);
    }
  }
});
