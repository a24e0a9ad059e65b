/** A pinball table, and a judge of its balls that uses only plane geometry. */
import { World } from "thud2d";
import { capsule, circle, points, times } from "../support/stage.js";

const SPINE = 68;
const REST = 0.5;
export const PLUNGER = { x: 185, y: 680 };

const arc = (radius, from, to, segments) =>
  times(segments + 1, (i) => {
    const angle = from + ((to - from) * i) / segments;
    return { x: radius * Math.cos(angle), y: 200 - radius * Math.sin(angle) };
  });

/** The rim, the inner wall of the lane, and the two guides that lead to the flippers. */
const WALLS = [
  [...points(170, 700, 200, 700), ...arc(200, 0, Math.PI, 48), ...points(-200, 800)],
  [...points(170, 800), ...arc(170, 0, Math.PI / 3, 16)],
  points(-200, 520, -100, 594),
  points(170, 520, 70, 594),
];
const BUMPERS = points(-85, 210, 55, 210, -15, 320).map((centre) => ({ ...centre, radius: 24 }));
const PIVOTS = [
  { x: -103, y: 600, side: 1 },
  { x: 73, y: 600, side: -1 },
];

export function buildTable(ballCount) {
  const world = new World();
  for (const vertices of WALLS) {
    world.createBody({ type: "static", shape: { type: "polyline", vertices }, friction: 0.05, restitution: 0.3 });
  }
  const bumpers = BUMPERS.map(({ x, y, radius }) =>
    world.createBody({ type: "static", x, y, shape: circle(radius), restitution: 1.4 }),
  );
  const flippers = PIVOTS.map(({ x, y, side }) => {
    const blade = { shape: capsule(SPINE / 2, 7, "x"), offset: { x: (side * SPINE) / 2, y: 0 }, density: 10 };
    const body = world.createBody({ x, y, angle: side * REST, colliders: [blade], layer: 1, mask: [2] });
    const limits = { min: Math.min(0, -side), max: Math.max(0, -side) };
    const hinge = world.createJoint(null, body, { type: "revolute", anchor: { x, y }, limits });
    const hold = (up) => {
      hinge.motor = { velocity: side * (up ? -30 : 15) };
    };
    hold(false);
    return { x, y, side, body, hold };
  });
  const balls = times(ballCount, () =>
    world.createBody({ ...PLUNGER, shape: circle(9), bullet: true, maxSpeed: 3000, layer: 2, enabled: false }),
  );
  return { world, bumpers, flippers, balls };
}

const turn = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
const cross = (a, b, c, d) => turn(a, b, c) > 0 !== turn(a, b, d) > 0 && turn(c, d, a) > 0 !== turn(c, d, b) > 0;
const mix = (a, b, share) => a + (b - a) * share;

function distanceToSegment(point, a, b) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const along = ((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.max(0, Math.min(1, along));
  return Math.hypot(mix(a.x, b.x, share) - point.x, mix(a.y, b.y, share) - point.y);
}

/** Whether the path, seen from a flipper that turns meanwhile, crosses its spine or ends within its blade. */
function crossesFlipper({ x, y, side }, from, to, angleBefore, angleAfter) {
  if (distanceToSegment({ x, y }, from, to) > SPINE + 7) return false;
  const path = times(9, (i) => {
    const [dx, dy] = [mix(from.x, to.x, i / 8) - x, mix(from.y, to.y, i / 8) - y];
    const angle = mix(angleBefore, angleAfter, i / 8);
    return { x: dx * Math.cos(angle) + dy * Math.sin(angle), y: dy * Math.cos(angle) - dx * Math.sin(angle) };
  });
  const [root, tip] = points(0, 0, side * SPINE, 0);
  return distanceToSegment(path[8], root, tip) < 7 || path.some((at, i) => i > 0 && cross(path[i - 1], at, root, tip));
}

/** What a ball's centre went into between two poses, if anything. The angles are the flippers' at those poses. */
export function passedThrough(from, to, anglesBefore, anglesAfter) {
  if (WALLS.some((wall) => wall.some((at, i) => i > 0 && cross(from, to, wall[i - 1], at)))) return "wall";
  if (BUMPERS.some((bumper) => distanceToSegment(bumper, from, to) < bumper.radius - 6)) return "bumper";
  if (PIVOTS.some((pivot, i) => crossesFlipper(pivot, from, to, anglesBefore[i], anglesAfter[i]))) return "flipper";
  return undefined;
}
