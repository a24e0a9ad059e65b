import { times } from "../support/stage.js";
import { pick, SHAPES } from "./scenes/parts.js";

const FILTERS = [
  {},
  { sensors: "include" },
  { sensors: "only" },
  { oneWay: "facing" },
  { oneWay: "ignore" },
  { mask: [0] },
  { where: ({ id }) => id % 3 > 0 },
];

/** Every kind of query under every filter, from points near the bodies. */
export function addQueries(digest, world, random) {
  const bodies = world.bodies();
  const anyBody = () => bodies[random.int(0, bodies.length - 1)];
  const near = ({ x, y }, reach) => ({ x: x + random.range(-reach, reach), y: y + random.range(-reach, reach) });
  for (const filter of [...FILTERS, { exclude: anyBody() }]) {
    const [body, n] = [anyBody(), random.int(0, 999)];
    const [at, toward] = [near(body, n % 3 ? 60 : 4), near({ x: 0, y: 0.3 }, 1)];
    const [cast, angle] = [{ ...filter, ignoreStart: n % 2 === 0 }, n % 4];
    const rays = Float32Array.from(times(6, (i) => [at.x, at.y, i - 2, toward.y, 500]).flat());
    const distances = new Float32Array(6);
    world.raycastMany(rays, distances, cast);
    digest.add(
      distances,
      world.raycast(at, toward, Number.POSITIVE_INFINITY, cast),
      world.raycastAll(at, toward, 400, cast),
      world.castShape(pick(SHAPES, n), at, toward, 300, { ...cast, angle }),
      world.nearest(at, 200, filter),
      world.queryPoint(at, filter),
      world.queryRadius(at, 40, filter),
      world.queryBounds({ minX: at.x - 50, minY: at.y - 20, maxX: at.x + 50, maxY: at.y + 20 }, filter),
      world.queryShape(pick(SHAPES, n), at, { ...filter, angle }),
      body.overlapping(),
      Object.values(body.bounds),
      body.colliders[0]?.overlapping(filter),
      world.tilemaps().map((map) => map.isSolidAt(at)),
    );
    const [collider, other] = [body.colliders[0], anyBody().colliders[0]];
    if (collider && other && body !== other.body) digest.add(collider.contactWith(other, 500));
  }
}
