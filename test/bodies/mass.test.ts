import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  box,
  capsule,
  circle,
  expectNear,
  NO_GRAVITY,
  polygon,
  SCALES,
  scaled,
  stage,
  times,
} from "../support/stage.js";

/** The mass, and the centre of mass and inertia that impulses show, in metres. The body must be at rest at the origin. */
function weigh(body, m) {
  const response = (push) => {
    Object.assign(body, { vx: 0, vy: 0, angularVelocity: 0 });
    push();
    return body.angularVelocity;
  };
  const inertia = 1 / response(() => body.applyAngularImpulse(1));
  const x = -response(() => body.applyImpulse({ x: 0, y: 1 }, body)) * inertia;
  const y = response(() => body.applyImpulse({ x: 1, y: 0 }, body)) * inertia;
  return { mass: body.mass, inertia: inertia / m ** 2, x: x / m, y: y / m };
}

function expectWeight(body, m, { mass, inertia, x = 0, y = 0 }) {
  const found = weigh(body, m);
  expectNear(found.mass / mass, 1, 1e-4, "mass ratio");
  expectNear(found.inertia / inertia, 1, 1e-3, "inertia ratio");
  expectNear(found.x, x, 1e-3, "centre x");
  expectNear(found.y, y, 1e-3, "centre y");
}

/** By Green's theorem, at density 1. */
function weighOutline(vertices) {
  let [area, x, y, second] = [0, 0, 0, 0];
  for (const [i, a] of vertices.entries()) {
    const b = vertices[(i + 1) % vertices.length];
    const cross = a.x * b.y - a.y * b.x;
    area += cross / 2;
    x += ((a.x + b.x) * cross) / 6;
    y += ((a.y + b.y) * cross) / 6;
    second += ((a.x * a.x + a.x * b.x + b.x * b.x + a.y * a.y + a.y * b.y + b.y * b.y) * cross) / 12;
  }
  return { mass: Math.abs(area), x: x / area, y: y / area, inertia: Math.abs(second - (x * x + y * y) / area) };
}

/** A fine outline of a rectangle that is swollen by a radius. */
const swollen = (halfWidth, halfHeight, radius) =>
  times(4000, (i) => {
    const [cos, sin] = [Math.cos, Math.sin].map((of) => of(((i + 0.5) * Math.PI) / 2000));
    return { x: Math.sign(cos) * halfWidth + radius * cos, y: Math.sign(sin) * halfHeight + radius * sin };
  });

const between = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((n) => n / 100);

describe.each(SCALES)("at %d px/m", (m) => {
  test.each([
    ["circle", circle(0.7), { mass: Math.PI * 0.49, inertia: (Math.PI * 0.7 ** 4) / 2 }],
    ["box", box(3, 0.5), { mass: 1.5, inertia: (1.5 * 9.25) / 12 }],
    ["triangle", polygon(0, 0, 3, 0, 0, 6), { mass: 9, inertia: (9 * 45) / 18, x: 1, y: 2 }],
    ["capsule", capsule(0.8, 0.3), weighOutline(swollen(0, 0.8, 0.3))],
    ["lying capsule", capsule(0.2, 0.5, "x"), weighOutline(swollen(0.2, 0, 0.5))],
    ["rounded box", { ...box(2, 1), borderRadius: 0.3 }, weighOutline(swollen(0.7, 0.2, 0.3))],
  ])("a %s has the mass, centre and inertia of its formula", (_, shape, truth) => {
    const { add } = stage(m);
    expectWeight(add({ shape }), m, truth);
    expectWeight(add({ shape, density: 7 }), m, { ...truth, mass: truth.mass * 7, inertia: truth.inertia * 7 });
    expectWeight(add({ shape, mass: 4 }), m, { ...truth, mass: 4, inertia: (truth.inertia * 4) / truth.mass });
  });

  test("any star-shaped outline, however it is placed and scaled, weighs what Green's theorem gives", () => {
    const { add } = stage(m);
    const scale = fc.constantFrom(1, -1, 2, -0.5);
    const radii = fc.array(between(0.5, 3), { minLength: 3, maxLength: 40, size: "max" });
    fc.assert(
      fc.property(radii, between(-3, 3), between(-2, 2), scale, scale, (lengths, angle, x, scaleX, scaleY) => {
        const outline = (turn) =>
          lengths.map((radius, i) => {
            const at = (2 * Math.PI * i) / lengths.length + turn;
            return { x: radius * Math.cos(at), y: radius * Math.sin(at) };
          });
        const colliders = [{ shape: { type: "polygon", vertices: outline(0) }, angle, offset: { x, y: 1 } }];
        const placed = outline(angle).map((at) => ({ x: (at.x + x) * scaleX, y: (at.y + 1) * scaleY }));
        expectWeight(add({ colliders, scaleX, scaleY }), m, weighOutline(placed));
      }),
    );
  });

  const L = polygon(0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2, 0, 0).vertices;
  test.each([
    ["clockwise", L],
    ["anticlockwise", L.toReversed()],
  ])("an L drawn %s, its last point repeated, has 3 m², an empty notch and its vertices where drawn", (_, vertices) => {
    const { world, add } = stage(m, NO_GRAVITY);
    const body = add({ shape: { type: "polygon", vertices } });
    expectWeight(body, m, weighOutline(L));
    expectNear(body.mass, 3, 1e-5);
    expect(body.colliders).toHaveLength(1);
    expect(body.colliders[0].shape.vertices).toEqual(scaled(vertices, m));
    for (const [side, at] of Object.entries({ minX: 0, minY: 0, maxX: 2, maxY: 2 }))
      expectNear(body.bounds[side] / m, at, 1e-5);

    body.type = "static";
    const probes = [1.5, 0.5].flatMap((x) => [1.5, 0.5].map((y) => add({ x, y, sensor: true, shape: circle(0.4) })));
    const touched = new Set();
    body.on("triggerEnter", ({ other }) => touched.add(other));
    world.step();
    expect(probes.map((probe) => touched.has(probe))).toEqual([false, true, true, true]);
  });

  test("colliders add up by the parallel axis theorem, as they come, change and go", () => {
    const { add } = stage(m);
    const body = add({ shape: box(1) });
    const extra = body.addCollider(scaled({ shape: box(1), offset: { x: 4, y: 0 }, density: 3 }, m));
    expectWeight(body, m, { mass: 4, x: 3, inertia: 4 / 6 + 9 + 3 });
    extra.density = 1;
    expectWeight(body, m, { mass: 2, x: 2, inertia: 2 / 6 + 8 });
    extra.destroy();
    expectWeight(body, m, { mass: 1, inertia: 1 / 6 });
  });

  test("a mass that was set, or that a new shape keeps, stays until it is asked for again", () => {
    const { add } = stage(m);
    const body = add({ shape: box(1) });
    body.colliders[0].setShape(box(2 * m));
    expectWeight(body, m, { mass: 1, inertia: 4 / 6 });
    body.mass = 9;
    body.colliders[0].density = 5;
    expectWeight(body, m, { mass: 9, inertia: 6 });
    body.colliders[0].setShape(box(m), { recomputeMass: true });
    expectWeight(body, m, { mass: 5, inertia: 5 / 6 });
  });

  test("a body with no colliders, or none with any density, has 1 kg and falls", () => {
    const { world, add } = stage(m);
    const bodies = [add({}), add({ x: 5, shape: box(1), density: 0 })];
    world.step(60);
    for (const body of bodies) {
      expect(body.mass).toBe(1);
      expectNear(body.vy / m, 10, 1e-3);
    }
  });

  test("a free body spins about its centre of mass, and not its origin", () => {
    const { world, add } = stage(m, NO_GRAVITY);
    const body = add({ angularVelocity: 3, colliders: [{ shape: box(1), offset: { x: 2, y: 0 } }] });
    world.step(50);
    const centre = body.toWorld({ x: 2 * m, y: 0 });
    expectNear(centre.x / m, 2, 1e-4);
    expectNear(centre.y / m, 0, 1e-4);
    expectNear(body.x / m, 2 - 2 * Math.cos(2.5), 1e-3);
  });
});
