import { overlap, Quadtree, raycast, SpatialHash, separation, sweep } from "thud2d/geometry";
import { atan2, cos, Random, sin } from "thud2d/math";
import { polyline } from "../support/stage.js";
import { Digest } from "./digest.js";
import { SHAPES } from "./scenes/parts.js";

/** The kernel's routines that need no world. */
export function digestStandalone() {
  const [digest, random] = [new Digest(), new Random(2)];
  const point = (reach) => ({ x: random.range(-reach, reach), y: random.range(-reach, reach) });
  const shapes = [...SHAPES, polyline(-20, 0, 0, 8, 20, -4)];
  for (const first of shapes) {
    for (const second of shapes) {
      const [a, b] = [first, second].map((shape) => ({ shape, ...point(14), angle: random.int(0, 3) }));
      const swept = sweep(a, point(40), b);
      digest.add(overlap(a, b), separation(a, b), swept, swept?.time, raycast(point(20), point(1), 60, b));
      digest.add(sin(a.x), cos(a.y), atan2(b.y, b.x));
    }
  }
  for (const index of [new SpatialHash(), new Quadtree()]) {
    for (let round = 0; round < 900; round++) {
      const [{ x, y }, size] = [point(400), round % 50 ? 20 : 300];
      const bounds = { minX: x, minY: y, maxX: x + size, maxY: y + size };
      if (round % 5) index.set(random.int(0, 300), bounds);
      else index.delete(random.int(0, 300));
      if (round % 100 === 0) digest.add(index.query(bounds), index.pairs());
    }
    index.clear();
    digest.add(index.pairs());
    index.dispose();
  }
  return digest.read();
}
