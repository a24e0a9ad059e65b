/** Rooms, and what is measured in them. Lengths are the world's own. */
import { World } from "thud2d";
import { box } from "./stage.js";

export const DT = 1 / 60;
export const DEGREE = Math.PI / 180;
export const ELASTIC = { restitution: 1, friction: 0 };

export const speedOf = ({ vx, vy }) => Math.hypot(vx, vy);
export const sum = (values) => values.reduce((total, each) => total + each, 0);

/** What `run` gives in a world of its own. */
export function inWorld(options, run) {
  const world = new World(options);
  try {
    return run(world);
  } finally {
    world.dispose();
  }
}

/** Four walls about the origin, with this much space between them. */
export function addRoom(world, width, height, surface = {}) {
  const thick = width / 10;
  for (const side of [-1, 1]) {
    const wall = { type: "static", ...surface };
    world.createBody({ ...wall, x: (side * (width + thick)) / 2, shape: box(thick, height + 2 * thick) });
    world.createBody({ ...wall, y: (side * (height + thick)) / 2, shape: box(width + 2 * thick, thick) });
  }
}

/** Makes circles and boxes, and gives them with a reader of their kinetic energy. */
export function addMovers(world, plans) {
  const bodies = plans.map((plan) => world.createBody(plan));
  const inertiaPerKg = plans.map(({ shape: { radius, width, height } }) =>
    radius ? radius ** 2 / 2 : (width ** 2 + height ** 2) / 12,
  );
  const energyOf = (body, i) => (body.mass * (speedOf(body) ** 2 + inertiaPerKg[i] * body.angularVelocity ** 2)) / 2;
  return { bodies, energy: () => sum(bodies.map(energyOf)) };
}

/** Steps until every body sleeps or the time is up, and gives how many are awake. */
export function awakeAfter(world, seconds) {
  for (let halves = 0; halves < 2 * seconds; halves++) {
    world.step(30);
    if (world.stats.awakeBodies === 0) break;
  }
  return world.stats.awakeBodies;
}
