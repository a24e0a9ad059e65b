import { World } from "thud2d";
import { Random } from "thud2d/math";
import { describe, expect, test } from "vitest";
import { expectNone, expectOver, expectUnder } from "../support/bounds.js";
import { addRoom, awakeAfter, DEGREE, DT } from "../support/measures.js";
import { box, capsule, circle, expectNear, NO_GRAVITY, SCALES, stage, times, trace } from "../support/stage.js";

describe.each(SCALES)("at %d units to the metre", (m) => {
  /** A disc on a slope, which rolls down it at `speed`. Gives a reader of how far down it is, in metres. */
  function discOnSlope(angle, speed, more = {}) {
    const { world, add } = stage(m);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    add({ type: "static", x: -0.5 * sin, y: 0.5 * cos, angle, shape: box(100, 1), friction: 1 });
    const rolling = { vx: speed * cos, vy: speed * sin, angularVelocity: speed / 0.5 };
    const disc = add({ x: 0.5 * sin, y: -0.5 * cos, shape: circle(0.5), friction: 1, ...rolling, ...more });
    return { world, travel: () => (disc.x * cos + disc.y * sin) / m, acceleration: (2 / 3) * 10 * sin };
  }

  test.each([
    [0.7, 0.5],
    [0.4, 0.3],
    [1.2, 1],
  ])("a ball that rolls up a slope of %d° at %d m/s comes back", (degrees, speed) => {
    const { world, travel, acceleration } = discOnSlope(degrees * DEGREE, -speed);
    world.step(Math.round((2 * speed) / acceleration / DT));
    const climb = speed ** 2 / (2 * acceleration);
    expectNear(travel() / climb, 0, 0.1, "the share of its climb that it is from the start");
  });

  test.each([
    [0.7, 0],
    [5, 0],
    [30, 0],
    [20, 0.8],
  ])("a disc on a slope of %d°, with a restitution of %d, rolls at ⅔ g sin θ", (degrees, restitution) => {
    const { world, travel, acceleration } = discOnSlope(degrees * DEGREE, 0, { restitution });
    world.step(180);
    expectNear(travel() / ((acceleration * 3 ** 2) / 2), 1, 0.02, "the share of the formula's distance");
  });

  test.each([
    ["balls", 0.5, [circle(0.3)]],
    ["balls", 0.9, [circle(0.3)]],
    ["boxes", 0.6, [box(0.6)]],
    ["mixed things", 0.8, [circle(0.3), box(0.6, 0.4), capsule(0.15, 0.2)]],
  ])("a pile of %s with a restitution of %d settles", (_, restitution, shapes) => {
    const { world, add } = stage(m);
    const random = new Random(1);
    addRoom(world, 6 * m, 30 * m);
    for (let i = 0; i < 72; i++) {
      const place = { x: 0.9 * (i % 6) - 2.35 + 0.2 * random.next(), y: 14 - 0.9 * Math.floor(i / 6) };
      add({ ...place, shape: shapes[i % shapes.length], restitution });
    }
    const awake = awakeAfter(world, 30);
    expect(awake, `${awake} are awake after 30 s`).toBe(0);
  });
});

test.each([
  [300, 4.6, 0.1],
  [300, -3, 0.1],
  [600, 2, 0.2],
])("a pendulum of %d px that swings %d° at %d of gravity comes back", (length, degrees, share) => {
  const world = new World();
  const start = { x: length * Math.sin(degrees * DEGREE), y: length * Math.cos(degrees * DEGREE) };
  const bob = world.createBody({ ...start, shape: circle(10), gravityScale: share });
  world.createJoint(null, bob, { type: "revolute", anchor: { x: 0, y: 0 } });
  const period = Math.round((2 * Math.PI * Math.sqrt(length / (share * world.gravity.y))) / DT);
  const swing = trace(world, period, () => bob.x / start.x);
  expectUnder(Math.min(...swing), -0.9, "the far end of its swing");
  expectOver(swing.at(-1), 0.9, "its place after a period");
});

test.each([
  [25, 0.72, 20],
  [15, 0.8, 13],
])("%d² balls of 1 m, %d m apart, squeezed into a room of %d m, are asleep in 3 s", (side, pitch, size) => {
  const { world, add } = stage(1, NO_GRAVITY);
  addRoom(world, size, size);
  const at = (i) => pitch * (i - (side - 1) / 2);
  times(side * side, (i) => add({ x: at(i % side), y: at(Math.floor(i / side)), shape: circle(0.5) }));
  const awake = awakeAfter(world, 3);
  expect(awake, `${awake} are awake after 3 s`).toBe(0);
});

test.each([
  [5, 2, 1],
  [5, 2, 50],
  [3, 2, 1],
  [5, 6, 1],
])("a house of %d storeys of cards %d mm thick stands, at %d units to the metre", (storeys, thickness, m) => {
  const { world, add, addFloor } = stage(m);
  addFloor({ friction: 0.7 });
  const card = (x, height, angle) => add({ x, y: -height, angle, shape: box(thickness / 1000, 0.4), friction: 0.7 });
  const cards = times(storeys, (storey) =>
    times(storeys - storey, (i) => {
      const [x, height] = [0.175 * storey + 0.35 * i, 0.18 + 0.37 * storey];
      const roof = i < storeys - storey - 1 ? [card(x + 0.25, height + 0.185, -Math.PI / 2)] : [];
      return [...roof, card(x, height, 25 * DEGREE), card(x + 0.175, height, -25 * DEGREE)];
    }),
  ).flat(2);
  const before = cards.map(({ y }) => y);
  world.step(600);
  const drops = cards.map(({ y }, i) => (y - before[i]) / m);
  expectNone(drops, (drop) => drop > 0.05, `cards fell, one by ${Math.max(...drops)} m`);
});

test.each([
  [15, 4, 20],
  [25, 16, 20],
  [18, 8, 20],
  [15, 4, 40],
])(
  "a column of %d boxes, every other one 1 px aside, stands at %d substeps, when they are %d px",
  (count, substeps, size) => {
    const world = new World({ sleep: false, substeps });
    world.createBody({ type: "static", y: 20, shape: box(4000, 40) });
    const top = times(count, (i) => world.createBody({ x: i % 2, y: -size * (i + 0.5), shape: box(size) })).at(-1);
    const lean = Math.max(...trace(world, 1200, () => Math.abs(top.x)));
    expectUnder(lean, size / 2, "the top's greatest lean");
    expectOver(-top.y / size, count - 1, "the top's height in boxes");
  },
);
