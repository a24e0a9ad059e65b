import { type Body, type Shape, World } from "thud2d";

export const box = (width: number, height: number): Shape => ({ type: "box", width, height });

/** Each is 12 wide and 14 tall, or as near as it can be. `half` is half of its height. */
export const SHAPES = [
  { name: "box", shape: box(12, 14), half: 7 },
  { name: "rounded box", shape: { type: "box", width: 12, height: 14, borderRadius: 2 } as Shape, half: 7 },
  { name: "capsule", shape: { type: "capsule", halfHeight: 1, radius: 6 } as Shape, half: 7 },
  { name: "circle", shape: { type: "circle", radius: 6 } as Shape, half: 6 },
];
export const BOX = SHAPES[0].shape;

export function slab(world: World, left: number, top: number, width: number, height: number, more = {}): Body {
  return world.createBody({
    type: "static",
    x: left + width / 2,
    y: top + height / 2,
    shape: box(width, height),
    ...more,
  });
}

/** A world whose floor is at y = 0. */
export function flatWorld(options = {}, surface = {}): World {
  const world = new World(options);
  slab(world, -5000, 0, 10_000, 50, surface);
  return world;
}

/** A long slope through the origin, which rises to the right. */
export function ramp(world: World, degrees: number): Body {
  const angle = (-degrees * Math.PI) / 180;
  return world.createBody({
    type: "static",
    x: -20 * Math.sin(angle),
    y: 20 * Math.cos(angle),
    angle,
    shape: box(8000, 40),
  });
}

/** What `read` gives after each step. */
export function trace<Value>(world: World, steps: number, read: (step: number) => Value): Value[] {
  return Array.from({ length: steps }, (_, step) => {
    world.step();
    return read(step);
  });
}

export function stepUntil(world: World, done: () => boolean, most = 600): number {
  for (let steps = 1; steps <= most; steps++) {
    world.step();
    if (done()) return steps;
  }
  throw new Error(`it did not happen in ${most} steps`);
}

/** Holds jump until the top, and returns the height. */
export function jumpHeight(world: World, hero: { jump: boolean; body: Body }): number {
  const start = hero.body.y;
  hero.jump = true;
  const top = Math.min(...trace(world, 40, () => hero.body.y));
  hero.jump = false;
  return start - top;
}

export function countEvents(body: Body) {
  const counts = { collisionEnter: 0, collisionExit: 0, triggerEnter: 0, triggerExit: 0 };
  for (const name of Object.keys(counts) as (keyof typeof counts)[]) body.on(name, () => counts[name]++);
  return counts;
}
