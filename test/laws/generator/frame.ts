// Scenes are written in metres. A frame shifts them, sets them moving, mirrors, scales and turns them, in that order.
import { scaled } from "../../support/stage.js";

export const at = (x, y) => ({ x, y });
export const ZERO = at(0, 0);
export const add = (a, b, share = 1) => at(a.x + share * b.x, a.y + share * b.y);
export const cross = (a, b) => a.x * b.y - a.y * b.x;
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
export const turned = ({ x, y }, angle) =>
  at(x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle));

export function createFrame({ shift = ZERO, boost = ZERO, mirror = false, scale = 1, turn = 0 }) {
  const hand = mirror ? -1 : 1;
  const local = ({ x, y }) => at(hand * scale * x, scale * y);
  const vector = (v) => turned(local(v), turn);
  return {
    hand,
    scale,
    turn,
    local,
    vector,
    point: (p, time = 0) => vector(add(add(p, shift), boost, time)),
    velocity: (v) => vector(add(v, boost)),
    angle: (angle) => hand * angle + turn,
    shape: (shape) => (shape.vertices ? { ...shape, vertices: shape.vertices.map(local) } : scaled(shape, scale)),
    /** The inverse of `point`. */
    back(p, time) {
      const { x, y } = turned(p, -turn);
      return add(add(at((hand * x) / scale, y / scale), shift, -1), boost, -time);
    },
  };
}
