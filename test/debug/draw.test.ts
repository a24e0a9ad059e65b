import { parseXml } from "@rgrove/parse-xml";
import fc from "fast-check";
import { World } from "thud2d";
import { debugLines, drawWorld, toSvg } from "thud2d/debug";
import { describe, expect, test } from "vitest";
import { ball, box, lengthOf, linesOf, STYLE } from "./lines.js";

function boxOnFloor() {
  const world = new World();
  world.createBody({ type: "static", y: 110, shape: box(400, 20) });
  return { world, crate: world.createBody({ x: 30, y: 90, shape: box(20, 20) }) };
}

const corner = (x, y) => ({ x, y });
const triangle = [corner(0, 0), corner(30, 0), corner(0, 40)];
const PERIMETERS = [
  [box(30, 10), 80],
  [ball(10), 20 * Math.PI + 10],
  [{ type: "capsule", halfHeight: 15, radius: 5 }, 60 + 10 * Math.PI],
  [{ ...box(40, 20), borderRadius: 5 }, 80 + 10 * Math.PI],
  [{ type: "polygon", vertices: triangle }, 120],
  [{ type: "polyline", vertices: triangle }, 80],
] as const;

describe("debugLines", () => {
  test("any shape, in any pose, is outlined with its own perimeter and within its bounds", () => {
    const place = fc.integer({ min: -500, max: 500 });
    fc.assert(
      fc.property(fc.constantFrom(...PERIMETERS), place, place, place, ([shape, perimeter], x, y, angle) => {
        const world = new World();
        const body = world.createBody({ type: "static", x, y, angle, colliders: [{ shape, offset: corner(7, -3) }] });
        const lines = linesOf(world);
        expect(lengthOf(lines) / perimeter).toBeCloseTo(1, 2);
        const [xs, ys] = [0, 1].map((axis) => lines.flatMap((line) => [line[axis], line[axis + 2]]));
        const { minX, minY, maxX, maxY } = body.bounds;
        const errors = [Math.min(...xs) - minX, Math.min(...ys) - minY, Math.max(...xs) - maxX, Math.max(...ys) - maxY];
        expect(Math.max(...errors.map(Math.abs))).toBeLessThan(0.1);
        world.dispose();
      }),
    );
  });

  test("a collider's colour follows its state, and what is disabled or destroyed is left out", () => {
    const world = new World();
    const body = world.createBody({ shape: box(10, 10) });
    const colors = () => [...new Set(debugLines(world).colors)];
    expect(colors()).toEqual([STYLE.dynamic]);
    body.sleeping = true;
    expect(colors()).toEqual([STYLE.sleeping]);
    body.type = "kinematic";
    expect(colors()).toEqual([STYLE.kinematic]);
    body.type = "static";
    expect(colors()).toEqual([STYLE.static]);
    body.setSurface({ sensor: true });
    expect(colors()).toEqual([STYLE.sensor]);
    body.enabled = false;
    expect(colors()).toEqual([]);
    body.enabled = true;
    body.destroy();
    expect(colors()).toEqual([]);
  });

  test("a one-way face is marked on its solid side, and turns with the body", () => {
    const world = new World();
    const ledge = world.createBody({ type: "static", shape: box(100, 10), oneWay: true });
    expect(linesOf(world, STYLE.oneWay)).toEqual([
      [-50, -5, 50, -5],
      [0, -5, 0, -9],
    ]);
    ledge.angle = Math.PI / 2;
    expect(linesOf(world, STYLE.oneWay)[1][2]).toBeCloseTo(9, 3);
  });

  test("contacts show where a box rests, awake or asleep, and only when asked for", () => {
    const { world, crate } = boxOnFloor();
    for (const asleep of [false, true]) {
      world.step(asleep ? 120 : 3);
      expect(crate.sleeping).toBe(asleep);
      const normals = linesOf(world, STYLE.contact, { contacts: true }).filter((line) => lengthOf([line]) > 4);
      expect(normals.map(([x]) => Math.round(x)).sort()).toEqual([20, 40]);
      for (const [x1, y1, x2] of normals) expect([Math.round(y1), Math.round(x2)]).toEqual([100, Math.round(x1)]);
      expect(linesOf(world, STYLE.contact)).toEqual([]);
    }
    crate.destroy();
    expect(linesOf(world, STYLE.contact, { contacts: true })).toEqual([]);
  });

  test("bounds are the box round a turned body", () => {
    const world = new World();
    world.createBody({ angle: Math.PI / 4, shape: box(10, 10) });
    expect(lengthOf(linesOf(world, STYLE.bounds, { bounds: true }))).toBeCloseTo(40 * Math.SQRT2, 3);
    expect(linesOf(world, STYLE.bounds)).toEqual([]);
  });

  test("mask and view choose what is drawn", () => {
    const world = new World({ layers: { red: ["blue"] } });
    world.createBody({ shape: box(10, 10), layer: "red" });
    world.createBody({ x: 500, shape: box(20, 20), layer: "blue" });
    const drawn = (options) => lengthOf(linesOf(world, null, options));
    expect([{}, { mask: ["red"] }, { mask: ["blue"] }, { mask: [] }].map(drawn)).toEqual([120, 40, 80, 0]);
    expect(drawn({ view: { minX: 505, minY: 0, maxX: 600, maxY: 50 } })).toBe(80);
  });

  test("drawing changes no later hash, and the arrays are the caller's", () => {
    const [drawn, plain] = [boxOnFloor().world, boxOnFloor().world];
    for (const world of [drawn, plain]) world.createBodies({ shape: ball(6) }, [28, 0, 33, 20, 29, 40]);
    const first = debugLines(drawn);
    const copy = first.vertices.slice();
    for (let step = 0; step < 90; step++) {
      debugLines(drawn, { contacts: true, bounds: true });
      drawn.step();
    }
    plain.step(90);
    expect(drawn.hash()).toBe(plain.hash());
    expect(first.vertices).toEqual(copy);
  });
});

describe("toSvg", () => {
  test("is well-formed, frames the world, and holds none of the user's text", () => {
    const world = new World({ layers: { "<script>": [] } });
    world.createBody({ x: 100, y: 50, shape: ball(10), layer: "<script>", tags: ["<script>"], data: "<script>" });
    const svg = toSvg(world, { bounds: true });
    expect(parseXml(svg).root.attributes.viewBox).toBe("82 32 36 36");
    expect(svg).toContain('<circle cx="100" cy="50" r="10"/>');
    expect(svg).not.toContain("script");
  });

  test("takes its frame from the view, keeps small units, and copes with an empty world", () => {
    const world = new World({ pixelsPerMeter: 1 });
    expect(parseXml(toSvg(world)).root.attributes.width).toBe("1000");
    world.createBody({ shape: ball(0.0125) });
    const svg = toSvg(world, { view: { minX: -2, minY: -1, maxX: 2, maxY: 1 } });
    expect(parseXml(svg).root.attributes).toMatchObject({ viewBox: "-2 -1 4 2", width: "1000", height: "500" });
    expect(svg).toContain('r="0.0125"');
  });
});

test("drawWorld strokes every corner in hairlines, between a save and a restore", () => {
  const calls = [];
  const context = new Proxy(
    { getTransform: () => ({ a: 4, b: 0 }) },
    {
      get: (target, name) => target[name] ?? ((...values) => calls.push([name, ...values])),
    },
  );
  drawWorld(boxOnFloor().world, context);
  expect([calls[0], calls.at(-1)]).toEqual([["save"], ["restore"]]);
  expect(context.lineWidth).toBe(0.25);
  const corners = calls.filter(([name]) => name.endsWith("To")).map(([, x, y]) => `${x},${y}`);
  expect(corners).toEqual(["-200,100", "200,100", "200,120", "-200,120", "20,80", "40,80", "40,100", "20,100"]);
  expect(calls.filter(([name]) => name === "stroke")).toHaveLength(2);
});

test("bad arguments are refused by name", () => {
  const { world } = boxOnFloor();
  const refusals = [
    [() => toSvg({}), /world must be a World/],
    [() => toSvg(world, { contact: true }), /contact is not an option/],
    [() => debugLines(world, { bounds: 1 }), /bounds must be/],
    [() => debugLines(world, { mask: ["ghost"] }), /mask must be/],
    [() => debugLines(world, { view: { minX: 0, minY: Number.NaN, maxX: 1, maxY: 1 } }), /view.minY/],
    [() => debugLines(world, { view: { minX: 2, minY: 0, maxX: 1, maxY: 1 } }), /view.maxX/],
    [() => drawWorld(world, null), /context must be/],
    [() => drawWorld(world, {}), /context.save/],
  ];
  for (const [call, message] of refusals) expect(call).toThrow(message);
  world.dispose();
  expect(() => toSvg(world)).toThrow(/disposed/);
});
