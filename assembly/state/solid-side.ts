import { dot, turnedX, turnedY } from "../math/vector";
import { world } from "../state/world";

/** The direction that the last `findSolidSide` gave. @registers */
export namespace solidSide {
  export let x: f32;
  export let y: f32;
}

/** The direction that a one-way part's solid face looks in, in the world. Mirroring the body mirrors it. @inline */
export function findSolidSide(part: i32): void {
  const body = world.parts.filter[part].body;
  const frame = world.bodies.frame[body];
  const links = world.bodies.links[body];
  const x = world.parts.facing[part].x * copysign<f32>(1, links.scaleX);
  const y = world.parts.facing[part].y * copysign<f32>(1, links.scaleY);
  solidSide.x = turnedX(frame.cos, frame.sin, x, y);
  solidSide.y = turnedY(frame.cos, frame.sin, x, y);
}

/** Whether a normal that points out of a one-way part is on its solid side. */
export function isOnSolidSide(part: i32, normalX: f32, normalY: f32): bool {
  findSolidSide(part);
  return dot(solidSide.x, solidSide.y, normalX, normalY) >= world.parts.facing[part].leastCosine;
}
