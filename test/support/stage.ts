/** Scenes that are written once, in metres, and run at any scale. */
import { World } from "thud2d";
import { expect } from "vitest";

/** Pixels per metre. */
export const SCALES = [1, 50];

export const circle = (radius) => ({ type: "circle", radius });
export const box = (width, height = width) => ({ type: "box", width, height });
export const capsule = (halfHeight, radius, axis = "y") => ({ type: "capsule", halfHeight, radius, axis });
export const points = (...xy) => xy.flatMap((x, i) => (i % 2 ? [] : [{ x, y: xy[i + 1] }]));
export const polygon = (...xy) => ({ type: "polygon", vertices: points(...xy) });
export const polyline = (...xy) => ({ type: "polyline", vertices: points(...xy) });
export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** One of each solid kind, all `size` wide and high. All but the circle have a flat top and bottom. */
export function shapesOfSize(size) {
  const h = size / 2;
  return {
    circle: circle(h),
    box: box(size),
    rounded: { ...box(size), borderRadius: size / 8 },
    square: polygon(-h, -h, h, -h, h, h, -h, h),
    hexagon: polygon(-h, 0, -h * 0.7, -h, h * 0.7, -h, h, 0, h * 0.7, h, -h * 0.7, h),
    concave: polygon(-h, -h, h, -h, h / 2, 0, h, h, -h, h, -h / 2, 0),
  };
}

const LENGTHS = new Set(
  "x y vx vy width height radius halfHeight borderRadius surfaceSpeed contactSkin maxSpeed margin speed".split(" "),
);

/** A copy of some options, with each length multiplied. */
export function scaled(value, m) {
  if (Array.isArray(value)) return value.map((each) => scaled(each, m));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [key, LENGTHS.has(key) ? each * m : scaled(each, m)]),
  );
}

export const NO_GRAVITY = { gravity: { x: 0, y: 0 } };

/** A world with g = 10 m/s², y down, and `m` units to the metre. Options are given in metres. */
export function stage(m = 1, options = {}) {
  const world = new World({ ...scaled({ gravity: { x: 0, y: 10 }, ...options }, m), pixelsPerMeter: m });
  const add = (body) => world.createBody(scaled(body, m));
  /** Its top is at y = 0. */
  const addFloor = (more = {}) => add({ type: "static", y: 0.5, shape: box(400, 1), ...more });
  return { world, add, addFloor };
}

export function expectNear(actual, expected, tolerance, what = "value") {
  expect(Math.abs(actual - expected), `${what} is ${actual}, and should be ${expected}`).toBeLessThanOrEqual(tolerance);
}

/** What `read` gives after each of so many steps. */
export function trace(world, steps, read) {
  return times(steps, () => {
    world.step();
    return read();
  });
}

export const PAIR_EVENTS = ["collision", "trigger"].flatMap((kind) => ["Enter", "Stay", "Exit"].map((to) => kind + to));
export const EDGES = PAIR_EVENTS.filter((name) => !name.endsWith("Stay"));

/** Collects the events of a world, a body or a collider, each with its name. */
export function listen(target, names = EDGES) {
  const heard = [];
  for (const name of names) target.on(name, (event) => heard.push({ name, ...event }));
  return heard;
}

export const namesOf = (heard) => heard.map(({ name }) => name);

/** Matches what a refusal throws. */
export const refusal = (code) => expect.objectContaining({ name: "PhysicsError", code });
