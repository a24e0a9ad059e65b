// What the scenes share, in pixels. None of them may use `Math.sin` or its kind, which differ between machines.
import { cos, sin } from "thud2d/math";
import { box, capsule, circle, polygon, shapesOfSize, times } from "../../support/stage.js";

export const at = (x, y) => ({ x, y });
export const pick = (list, n) => list[n % list.length];

export const ring = (count, radius, x = 0, y = 0) =>
  times(count, (i) => at(x + radius * cos((2 * Math.PI * i) / count), y + radius * sin((2 * Math.PI * i) / count)));

export const SHAPES = [
  ...Object.values(shapesOfSize(18)),
  capsule(6, 5),
  capsule(8, 3, "x"),
  box(26, 5),
  polygon(-9, 6, 9, 6, 0, -10),
  { type: "polygon", vertices: ring(14, 10) },
];

/** Each shape alone, and two bodies of several colliders. */
export const BUILDS = [
  ...SHAPES.map((shape) => ({ shape })),
  { colliders: [{ shape: circle(6), offset: at(5, 0), contactSkin: 1 }] },
  {
    colliders: [
      { shape: box(22, 4), angle: 0.3 },
      { shape: circle(5), offset: at(10, 0), density: 6 },
      { shape: circle(14), sensor: true, density: 0.1 },
    ],
  },
];

export const addWall = (world, x, y, shape, more = {}) => world.createBody({ type: "static", x, y, shape, ...more });

/** 720 by 288, with every kind of tile. */
export function addLevel(world) {
  return world.createTilemap({
    tileSize: 24,
    rows: [
      "##############################",
      "#.......vw...................#",
      ...times(3, () => "#............................#"),
      "#...---.........##....---....#",
      "#.........!!.................#",
      "#............................#",
      "#..........##..........#.....#",
      "#....../#\\....o...ab#..#..h..#",
      "###ii########>>#########tt####",
      "##############################",
    ],
    legend: {
      "!": { sensor: true },
      ">": { surfaceSpeed: 60 },
      i: { friction: 0 },
      t: { restitution: 0.8 },
      a: { slope: [0, 0.5] },
      b: { slope: [0.5, 1] },
      v: { slope: [0, 1], ceiling: true },
      w: { slope: [1, 0.3], ceiling: true },
      h: { slope: [0.15, 0.15] },
      o: { shapes: [{ shape: circle(9) }, { shape: box(30, 4), offset: at(0, 8), angle: 0.1 }] },
    },
  });
}
