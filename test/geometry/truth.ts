/** Brute-force geometry in doubles, on whole outlines. It shares no method with the kernel, which splits them. */
import type { Shape, Vec2 } from "thud2d";

/** An outline, swollen by a radius. */
export interface Figure {
  points: Vec2[];
  radius: number;
  closed: boolean;
  solid: boolean;
}

export const at = (x: number, y: number): Vec2 => ({ x, y });
export const along = (from: Vec2, way: Vec2, distance: number) =>
  at(from.x + way.x * distance, from.y + way.y * distance);
export const heading = (angle: number) => at(Math.cos(angle), Math.sin(angle));
export const pointFigure = (point: Vec2): Figure => ({ points: [point], radius: 0, closed: true, solid: false });
const side = (a: Vec2, b: Vec2, p: Vec2) => (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);

export function placed(figure: Figure, { x, y }: Vec2, angle = 0): Figure {
  const { x: cos, y: sin } = heading(angle);
  return { ...figure, points: figure.points.map((p) => at(x + cos * p.x - sin * p.y, y + sin * p.x + cos * p.y)) };
}

export function figureOf(shape: Shape, position: Vec2, angle = 0): Figure {
  const figure: Figure = { points: [at(0, 0)], radius: 0, closed: true, solid: true };
  if (shape.type === "circle") figure.radius = shape.radius;
  else if (shape.type === "capsule") {
    const end = shape.axis === "x" ? at(shape.halfHeight, 0) : at(0, shape.halfHeight);
    Object.assign(figure, { points: [end, at(-end.x, -end.y)], radius: shape.radius });
  } else if (shape.type === "box") {
    figure.radius = shape.borderRadius ?? 0;
    const [x, y] = [shape.width / 2 - figure.radius, shape.height / 2 - figure.radius];
    figure.points = [at(-x, -y), at(x, -y), at(x, y), at(-x, y)];
  } else {
    figure.points = [...shape.vertices];
    if (shape.type === "polyline") Object.assign(figure, { solid: false, closed: Boolean(shape.loop) });
  }
  return placed(figure, position, angle);
}

function edgesOf({ points, closed }: Figure): [Vec2, Vec2][] {
  const edges = points.map((point, i): [Vec2, Vec2] => [point, points[(i + 1) % points.length]]);
  return closed ? edges : edges.slice(0, -1);
}

function distanceToEdge(p: Vec2, [a, b]: [Vec2, Vec2]): number {
  const [x, y] = [b.x - a.x, b.y - a.y];
  const share = Math.max(0, Math.min(1, ((p.x - a.x) * x + (p.y - a.y) * y) / (x * x + y * y) || 0));
  return Math.sqrt((p.x - a.x - x * share) ** 2 + (p.y - a.y - y * share) ** 2);
}

function holds(figure: Figure, p: Vec2): boolean {
  if (!figure.solid || figure.points.length < 3) return false;
  return (
    edgesOf(figure).filter(([a, b]) => a.y > p.y !== b.y > p.y && side(a, b, p) * (b.y - a.y) > 0).length % 2 === 1
  );
}

/** The distance between two figures. It is negative, by no particular amount, where they overlap. */
export function gap(a: Figure, b: Figure): number {
  if (holds(a, b.points[0]) || holds(b, a.points[0])) return -1;
  let least = Infinity;
  const others = edgesOf(b);
  for (const own of edgesOf(a)) {
    for (const other of others) {
      const [[p, q], [r, s]] = [own, other];
      if (side(p, q, r) * side(p, q, s) < 0 && side(r, s, p) * side(r, s, q) < 0) return -1;
      least = Math.min(
        least,
        distanceToEdge(p, other),
        distanceToEdge(q, other),
        distanceToEdge(r, own),
        distanceToEdge(s, own),
      );
    }
  }
  return least - a.radius - b.radius;
}

/** Each distance at which a moving point comes to be `radius` from an edge or a vertex. */
export function crossings(from: Vec2, way: Vec2, figure: Figure, radius: number): number[] {
  const found: number[] = [];
  for (const [a, b] of edgesOf(figure)) {
    const length = Math.hypot(b.x - a.x, b.y - a.y);
    const rate = ((b.x - a.x) * way.y - (b.y - a.y) * way.x) / length;
    const distance = (-Math.sign(rate) * radius - side(a, b, from) / length) / rate;
    if (distanceToEdge(along(from, way, distance), [a, b]) <= radius + 1e-9) found.push(distance);
  }
  for (const p of figure.points) {
    const ahead = (p.x - from.x) * way.x + (p.y - from.y) * way.y;
    found.push(ahead - Math.sqrt(radius ** 2 - ((p.x - from.x) * way.y - (p.y - from.y) * way.x) ** 2));
  }
  return found.filter((distance) => distance >= 0);
}

/** How far a figure can slide before it touches another. */
export function travel(mover: Figure, way: Vec2, target: Figure): number {
  if (gap(mover, target) < 0) return 0;
  const radius = mover.radius + target.radius;
  return Math.min(
    ...mover.points.flatMap((point) => crossings(point, way, target, radius)),
    ...target.points.flatMap((point) => crossings(point, at(-way.x, -way.y), mover, radius)),
  );
}

/** The least and greatest answer as the probe is nudged each way: what rounding may fairly make of a near thing. */
export function spread(probe: Figure, answer: (nudged: Figure) => number, nudge = 0.004): [number, number] {
  const answers = [at(0, 0), at(1, 0.3), at(-0.3, 1), at(-1, -0.3), at(0.3, -1)].map((way) =>
    answer(placed(probe, at(way.x * nudge, way.y * nudge))),
  );
  return [Math.min(...answers) - nudge, Math.max(...answers) + nudge];
}

/** Any kind of shape, up to about twice `size` across. */
export function randomShape(
  random: { range(min: number, max: number): number; int(min: number, max: number): number },
  size: number,
): Shape {
  const length = () => random.range(0.2, 1) * size;
  const star = (count: number) =>
    Array.from({ length: count }, (_, i) =>
      along(at(0, 0), heading(((i + random.range(0, 0.4)) / count) * 2 * Math.PI), length()),
    );
  const makers: (() => Shape)[] = [
    () => ({ type: "circle", radius: length() }),
    () => ({ type: "box", width: length() * 2, height: length() * 2 }),
    () => ({ type: "box", width: length() * 2, height: length() * 2, borderRadius: size * 0.15 }),
    () => ({ type: "capsule", halfHeight: length(), radius: length() / 2, axis: random.int(0, 1) ? "x" : "y" }),
    () => ({ type: "polygon", vertices: star(3) }),
    () => ({ type: "polygon", vertices: star(random.int(5, 12)) }),
    () => ({ type: "polyline", vertices: star(random.int(3, 7)), loop: random.int(0, 1) === 1 }),
  ];
  return makers[random.int(0, makers.length - 1)]();
}
