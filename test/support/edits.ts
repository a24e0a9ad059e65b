/** Random edits to a small, crowded world of rigid bodies, in pixels. */
import fc from "fast-check";
import { World } from "thud2d";
import { box, polyline, shapesOfSize } from "./stage.js";

const SHAPES = [...Object.values(shapesOfSize(30)), box(120, 12)];
const TYPES = ["dynamic", "dynamic", "dynamic", "kinematic", "static"];
const pick = (list, n) => list[n % list.length];
const spot = (n) => ({ x: (n % 23) * 8 - 90, y: -((n % 17) * 8) });

export function createCrowd() {
  const world = new World();
  world.createBody({ type: "static", shape: polyline(-150, -300, -150, 20, 0, 20, 150, 20, 150, -300) });
  for (let n = 0; n < 12; n++) EDITS.create(world, null, n * 7919);
  return world;
}

const EDITS = {
  create: (world, _, n) =>
    world.createBody({
      ...spot(n),
      type: pick(TYPES, n),
      shape: pick(SHAPES, n),
      sensor: n % 4 === 0,
      oneWay: n % 9 === 0,
    }),
  destroy: (_, body) => body.destroy(),
  teleport: (_, body, n) => Object.assign(body, spot(n)),
  turn: (_, body, n) => (body.angle = n % 7),
  throw: (_, body, n) => Object.assign(body, { vx: spot(n).x * 20, vy: spot(n).y * 5 }),
  type: (_, body, n) => (body.type = pick(TYPES, n)),
  enable: (_, body) => (body.enabled = !body.enabled),
  sleep: (_, body) => (body.sleeping = !body.sleeping),
  scale: (_, body, n) => (body.scaleX = pick([-1, 0, 1, 2], n)),
  sensor: (_, body, n) => body.setSurface({ sensor: n % 2 === 0 }),
  mask: (_, body, n) => body.setSurface({ layer: n % 2, mask: pick([[0], [1], [0, 1]], n) }),
  reshape: (_, body, n) => body.colliders[0]?.setShape(pick(SHAPES, n)),
  addCollider: (_, body, n) => body.addCollider({ shape: pick(SHAPES, n), offset: { x: 20, y: 0 } }),
  destroyCollider: (_, body, n) => pick(body.colliders, n)?.destroy(),
  gravity: (world, _, n) => (world.gravity = { x: spot(n).x, y: 980 }),
};

export const EDIT_NAMES = Object.keys(EDITS);

const anyNumber = fc.noBias(fc.nat(100_000));
const anyEdit = fc.tuple(fc.noBias(fc.constantFrom(...EDIT_NAMES)), anyNumber, anyNumber);

/** Rounds of edits, each followed by some steps. Long waits let things fall asleep. */
export const anyScript = fc.array(
  fc.record({ edits: fc.array(anyEdit, { maxLength: 4 }), steps: fc.constantFrom(0, 1, 1, 2, 5, 50) }),
  { minLength: 1, maxLength: 25, size: "max" },
);

/** The first body is the bowl, which is left alone. */
export function applyEdit(world, [name, which, n]) {
  const body = pick(world.bodies().slice(1), which);
  if (body || name === "create") EDITS[name](world, body, n);
}

export function play(world, { edits, steps }) {
  for (const edit of edits) applyEdit(world, edit);
  world.step(steps);
}
