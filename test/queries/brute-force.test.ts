import fc from "fast-check";
import { type Body, type CastFilter, type Collider, type Hit, type Snapshot, World } from "thud2d";
import { Random } from "thud2d/math";
import { expect, test } from "vitest";
import {
  along,
  at,
  crossings,
  type Figure,
  figureOf,
  gap,
  heading,
  placed,
  pointFigure,
  randomShape,
  spread,
  travel,
} from "../geometry/truth.js";

const TILE = at(24, 16);
const LEGEND = {
  s: { sensor: true },
  o: { shapes: [{ shape: { type: "circle", radius: 20 }, offset: at(10, -12) }] },
} as const;
const pick = <T>(random: Random, choices: readonly T[]): T => choices[random.int(0, choices.length - 1)];
const anyPoint = (random: Random) => at(Math.fround(random.range(-250, 250)), Math.fround(random.range(-250, 250)));

function addBody(world: World, random: Random): void {
  const colliders = Array.from({ length: random.int(1, 2) }, () => ({
    shape: randomShape(random, pick(random, [5, 20, 20, 70])),
    offset: at(random.range(-20, 20), random.range(-20, 20)),
    angle: pick(random, [0, random.range(-3, 3)]),
    sensor: random.next() < 0.25,
    oneWay: random.next() < 0.15,
    layer: random.int(0, 2),
    contactSkin: pick(random, [0, 0, 3]),
  }));
  const hasMass = colliders.every(({ shape }) => shape.type !== "polyline");
  const type = pick(random, [
    "static",
    "kinematic",
    hasMass ? "dynamic" : "static",
    hasMass ? "dynamic" : "static",
  ] as const);
  const tags = ["red", "big"].filter(() => random.next() < 0.5);
  world.createBody({ ...anyPoint(random), type, colliders, tags, angle: pick(random, [0, random.range(-3, 3)]) });
}

function createWorld(random: Random): World {
  const world = new World({ gravity: at(0, 0) });
  const rows = Array.from({ length: 7 }, () =>
    Array.from({ length: 8 }, () => pick(random, [..."......###/\\so-"])).join(""),
  );
  world.createTilemap({ ...anyPoint(random), tileSize: TILE, rows, legend: LEGEND });
  for (let i = 0; i < 25; i++) addBody(world, random);
  return world;
}

function edit(world: World, random: Random, snapshots: Snapshot[]): void {
  const body = pick(
    random,
    world.bodies().filter((each) => !each.tilemap),
  );
  const collider: Collider | undefined = body.colliders[0];
  pick(random, [
    () => addBody(world, random),
    () => body.destroy(),
    () => Object.assign(body, anyPoint(random)),
    () => Object.assign(body, { angle: random.range(-3, 3) }),
    () => Object.assign(body, { enabled: !body.enabled }),
    () => Object.assign(body, { scaleX: pick(random, [-1.5, 1.5]), scaleY: 1.5 }),
    () => Object.assign(body, { type: pick(random, ["static", "kinematic"]) }),
    () => body.type === "dynamic" && Object.assign(body, { sleeping: true }),
    () => body.type !== "static" && Object.assign(body, { vx: random.range(-200, 200) }),
    () => collider?.setShape({ type: "circle", radius: random.range(2, 40) }),
    () =>
      collider && Object.assign(collider, pick(random, [{ sensor: !collider.sensor }, { enabled: !collider.enabled }])),
    () => collider?.destroy(),
    () => world.tilemaps()[0].set(random.int(0, 7), random.int(0, 6), pick(random, [...".#/s"])),
    () => world.step(random.int(1, 4)),
    () => world.step(),
    () => snapshots.push(world.snapshot()),
    () => snapshots.length && world.restore(snapshots.pop() as Snapshot),
  ])();
}

function tileFigures({ body, sensor, oneWay }: Collider): Figure[] {
  const [x, y] = [TILE.x / 2, TILE.y / 2];
  const figures: Figure[] = [];
  for (let cell = 0; cell < 56; cell++) {
    const [column, row] = [cell % 8, Math.floor(cell / 8)];
    const value = body.tilemap?.get(column, row);
    const centre = at(body.x + column * TILE.x + x, body.y + row * TILE.y + y);
    if (value === "." || (value === "s") !== sensor || (value === "-") !== Boolean(oneWay)) continue;
    const top = [...(value === "/" ? [] : [at(-x, -y)]), ...(value === "\\" ? [] : [at(x, -y)])];
    if (value === "o") figures.push(figureOf({ type: "circle", radius: 20 }, at(centre.x + 10, centre.y - 12)));
    else figures.push(figureOf({ type: "polygon", vertices: [...top, at(x, y), at(-x, y)] }, centre));
  }
  return figures;
}

function figuresOf(collider: Collider): Figure[] {
  const { body, shape, offset, angle } = collider;
  if (!shape) return tileFigures(collider);
  const local = figureOf(shape, offset, angle);
  const points = local.points.map(({ x, y }) => at(x * body.scaleX, y * body.scaleY));
  return [placed({ ...local, points, radius: local.radius * body.scaleY }, body, body.angle)];
}

function randomFilter(world: World, random: Random): CastFilter {
  const options: CastFilter[] = [
    { mask: [random.int(0, 2), 0] },
    { sensors: pick(random, ["include", "only"] as const) },
    { oneWay: "ignore" },
    { exclude: world.bodies().filter(() => random.next() < 0.3) },
    { tags: pick(random, [["red"], ["red", "big"]]) },
    { where: (collider) => collider.id % 3 > 0 },
  ];
  return Object.assign({}, ...options.filter(() => random.next() < 0.25));
}

function admitted(world: World, { mask, sensors, oneWay, exclude, tags, where }: CastFilter) {
  const bodies = world.bodies().filter((body) => body.enabled && !(exclude as Body[] | undefined)?.includes(body));
  return bodies
    .filter((body) => (tags ?? []).every((tag) => body.tags.includes(tag)))
    .flatMap((body) => body.colliders)
    .filter((each) => each.enabled && (!mask || mask.includes(each.layer === "default" ? 0 : each.layer)))
    .filter((each) => sensors === "include" || each.sensor === (sensors === "only"))
    .filter((each) => !(oneWay && each.oneWay) && (!where || where(each)))
    .map((collider) => ({ collider, figures: figuresOf(collider) }));
}

type Targets = ReturnType<typeof admitted>;
type Measure = (probe: Figure, figures: Figure[]) => number;
const gapTo: Measure = (probe, figures) => Math.min(...figures.map((figure) => gap(probe, figure)));

function expectHit(
  hit: Hit | null | undefined,
  reach: number,
  probe: Figure,
  targets: Targets,
  measure: Measure,
): void {
  const distance = hit?.distance ?? reach;
  const rough = targets.filter(
    ({ figures, collider }) => collider === hit?.collider || measure(probe, figures) < distance,
  );
  for (const { collider, figures } of rough) {
    const [least, most] = spread(probe, (nudged) => Math.max(0, measure(nudged, figures)));
    expect(distance).toBeLessThanOrEqual(most);
    if (collider !== hit?.collider) continue;
    expect(distance).toBeGreaterThanOrEqual(least);
    expect(gapTo(pointFigure(hit.point), figures)).toBeLessThan(0.02);
    expect(hit.tile !== undefined).toBe(collider.shape === null);
  }
  if (hit) expect(targets.some(({ collider }) => collider === hit.collider && collider.body === hit.body)).toBe(true);
}

function expectBodies(found: Body[], probes: Figure[], targets: Targets): void {
  expect(found.map((body) => body.index)).toEqual([...new Set(found.map((body) => body.index))].sort((a, b) => a - b));
  const touched = new Set(
    targets
      .filter(({ figures }) => probes.some((probe) => gapTo(probe, figures) < 0))
      .map(({ collider }) => collider.body),
  );
  for (const body of [
    ...found.filter((each) => !touched.has(each)),
    ...[...touched].filter((each) => !found.includes(each)),
  ]) {
    const figures = targets.flatMap((target) => (target.collider.body === body ? target.figures : []));
    const spreads = probes.map((probe) => spread(probe, (nudged) => gapTo(nudged, figures)));
    expect(
      spreads.some(([least, most]) => least < 0 && most > 0),
      `body ${body.id} is a near thing`,
    ).toBe(true);
  }
}

function askCasts(world: World, random: Random, filter: CastFilter, targets: Targets): void {
  const [from, reach] = [anyPoint(random), random.range(10, 600)];
  const way = pick(random, [at(1, 0), at(0, -1), ...[0, 1, 2].map(() => heading(random.range(0, 7)))]);
  const slide: Measure = (probe, figures) => Math.min(...figures.map((figure) => travel(probe, way, figure)));
  const leave: Measure = ({ points: [point] }, figures) =>
    Math.min(
      ...figures
        .flatMap((figure) => crossings(point, way, figure, figure.radius))
        .filter((distance) => gapTo(pointFigure(along(point, way, distance - 1e-6)), figures) > 0),
    );
  const ignoreStart = random.next() < 0.3;
  const [rayFilter, measure] = [{ ...filter, ignoreStart }, ignoreStart ? leave : slide];

  const first = world.raycast(from, way, reach, rayFilter);
  expectHit(first, reach, pointFigure(from), targets, measure);
  const all = world.raycastAll(from, way, reach, rayFilter);
  expect(all[0]?.collider.id).toBe(first?.collider.id);
  expect(all.map((hit) => hit.distance)).toEqual(all.map((hit) => hit.distance).sort((a, b) => a - b));
  expect(all.length).toBe(targets.filter(({ collider }) => all.some((hit) => hit.collider === collider)).length);
  for (const target of targets) {
    expectHit(
      all.find((hit) => hit.collider === target.collider),
      reach,
      pointFigure(from),
      [target],
      measure,
    );
  }
  const distances = new Float32Array(1);
  world.raycastMany(Float32Array.of(from.x, from.y, way.x, way.y, reach), distances, rayFilter);
  expect(distances[0]).toBeCloseTo(first?.distance ?? Infinity, 1);

  const [shape, angle] = [randomShape(random, 15), random.range(-3, 3)];
  expectHit(
    world.castShape(shape, from, way, reach, { ...filter, angle }),
    reach,
    figureOf(shape, from, angle),
    targets,
    slide,
  );
}

function askAreas(world: World, random: Random, filter: CastFilter, targets: Targets): void {
  const [point, size, shape, angle] = [
    anyPoint(random),
    random.range(1, 120),
    randomShape(random, 60),
    random.range(-3, 3),
  ];
  const bounds = { minX: point.x - size, minY: point.y - 20, maxX: point.x + size, maxY: point.y + 20 };
  expectBodies(world.queryPoint(point, filter), [pointFigure(point)], targets);
  expectBodies(world.queryRadius(point, size, filter), [{ ...pointFigure(point), radius: size }], targets);
  expectBodies(
    world.queryBounds(bounds, filter),
    [figureOf({ type: "box", width: size * 2, height: 40 }, point)],
    targets,
  );
  expectBodies(world.queryShape(shape, point, { ...filter, angle }), [figureOf(shape, point, angle)], targets);
  expectHit(world.nearest(point, size * 3, filter), size * 3, pointFigure(point), targets, gapTo);
}

function askColliders(world: World, random: Random): void {
  const everything = admitted(world, { sensors: "include" }).filter(({ figures }) => figures.length);
  const [own, other] = [pick(random, everything), pick(random, everything)];
  const triggers = ({ collider: { body, sensor } }: Targets[0]) =>
    body !== own.collider.body &&
    (sensor || own.collider.sensor) &&
    (body.type !== "static" || own.collider.body.type !== "static");
  expectBodies(own.collider.overlapping(), own.figures, everything.filter(triggers));
  const apart = Math.min(...own.figures.map((figure) => gapTo(figure, other.figures)));
  expect(Math.max(0, own.collider.contactWith(other.collider)?.distance ?? NaN)).toBeCloseTo(Math.max(0, apart), 2);
}

test("every query agrees with brute force after any edits, and asking changes nothing", () => {
  const property = fc.property(fc.noShrink(fc.noBias(fc.nat())), (seed) => {
    const [asked, quiet] = [0, 1].map(() => {
      const random = new Random(seed);
      return { world: createWorld(random), random, snapshots: [] };
    });
    const questions = new Random(seed + 1);
    for (let round = 0; round < 25; round++) {
      for (const { world, random, snapshots } of [asked, quiet])
        for (let i = 0; i < 2; i++) edit(world, random, snapshots);
      const filter = randomFilter(asked.world, questions);
      const targets = admitted(asked.world, filter);
      askCasts(asked.world, questions, filter, targets);
      askAreas(asked.world, questions, filter, targets);
      askColliders(asked.world, questions);
      expect(asked.world.hash()).toBe(quiet.world.hash());
    }
    for (const { world } of [asked, quiet]) world.dispose();
  });
  fc.assert(property, { numRuns: 12 * Number(process.env.RUNS ?? 1) });
});

test.each([0, 40_000])("rays through a crowd of awake circles at %d stop at the first", (offset) => {
  const [world, random] = [new World({ gravity: at(0, 0) }), new Random(7)];
  const anywhere = () => Math.fround(offset + random.range(-2000, 2000));
  const circles = Array.from({ length: 2000 }, (_, i) => ({
    x: anywhere(),
    y: anywhere(),
    radius: i % 100 ? random.range(3, 6) : 60,
  }));
  for (const { x, y, radius } of circles) world.createBody({ x, y, shape: { type: "circle", radius } });
  const ways = [
    at(1, 0),
    at(-1, 0),
    at(0, 1),
    at(0, -1),
    ...Array.from({ length: 1100 }, () => heading(random.range(0, 7))),
  ];
  const rays = Float32Array.from(
    ways.flatMap((way, i) => [anywhere(), anywhere(), way.x * 3, way.y * 3, i % 2 ? 500 : Infinity]),
  );
  const distances = new Float32Array(ways.length);
  world.raycastMany(rays, distances);
  for (const [i, way] of ways.entries()) {
    let first = Infinity;
    for (const { x, y, radius } of circles) {
      const [toX, toY] = [x - rays[i * 5], y - rays[i * 5 + 1]];
      const [ahead, halfChord] = [toX * way.x + toY * way.y, Math.sqrt(radius ** 2 - (toX * way.y - toY * way.x) ** 2)];
      if (ahead + halfChord > 0 && ahead - halfChord <= rays[i * 5 + 4])
        first = Math.min(first, Math.max(0, ahead - halfChord));
    }
    expect(distances[i]).toBeCloseTo(first, 1);
  }
});
