import fc from "fast-check";
import { World } from "thud2d";
import { expect, test } from "vitest";
import { ball, box, lengthOf, linesOf, STYLE } from "./lines.js";

test("full tiles are outlined exactly where they meet an empty cell", () => {
  const row = fc.array(fc.constantFrom("#", "#", "#", "."), { minLength: 40, maxLength: 40 });
  fc.assert(
    fc.property(fc.array(row, { minLength: 1, maxLength: 4 }), (cells) => {
      const world = new World();
      world.createTilemap({ x: -50, y: 7, tileSize: { x: 10, y: 4 }, rows: cells.map((each) => each.join("")) });
      const isOpen = (x, y) => Number(cells[y]?.[x] !== "#");
      const edgeOf = (x, y) => 4 * (isOpen(x - 1, y) + isOpen(x + 1, y)) + 10 * (isOpen(x, y - 1) + isOpen(x, y + 1));
      const edges = cells.flatMap((each, y) => each.map((cell, x) => (cell === "#" ? edgeOf(x, y) : 0)));
      expect(lengthOf(linesOf(world, STYLE.tile))).toBe(edges.reduce((a, b) => a + b));
      world.dispose();
    }),
  );
});

test("slopes, one-way tiles and sensor tiles each show as what they are", () => {
  const world = new World();
  const map = world.createTilemap({ tileSize: 16, rows: ["/.!"], legend: { "!": { sensor: true } } });
  expect(lengthOf(linesOf(world, STYLE.tile))).toBeCloseTo(32 + 16 * Math.SQRT2, 3);
  expect(lengthOf(linesOf(world, STYLE.sensor))).toBe(64);
  map.set(1, 0, "-");
  expect(linesOf(world, STYLE.oneWay)[0]).toEqual([16, 0, 32, 0]);
});

test("a character has a colour of its own", () => {
  const world = new World();
  world.createPlatformer({ shape: box(10, 20) });
  expect(lengthOf(linesOf(world, STYLE.character))).toBe(60);
});

test("a joint runs between its anchors, unless it is turned off, masked or out of view", () => {
  const world = new World();
  const [a, b] = world.createBodies({ shape: ball(5), layer: 3 }, [0, 0, 100, 0]);
  world.createJoint(a, b, { type: "distance", anchorA: { x: 0, y: 5 } });
  expect(linesOf(world, STYLE.joint, { mask: [3] })).toContainEqual([0, 5, 100, 0]);
  for (const options of [{ joints: false }, { mask: [2] }, { view: { minX: 0, minY: 50, maxX: 99, maxY: 99 } }]) {
    expect(linesOf(world, STYLE.joint, options)).toEqual([]);
  }
});

test("a soft body shows its whole links, on its own layer", () => {
  const world = new World();
  const rope = world.createRope({ from: { x: 0, y: 0 }, to: { x: 100, y: 0 }, segments: 4, layer: 3 });
  expect(lengthOf(linesOf(world, STYLE.soft))).toBe(100);
  rope.cut({ x: 30, y: -5 }, { x: 30, y: 5 });
  expect(lengthOf(linesOf(world, STYLE.soft, { mask: [3] }))).toBe(75);
  expect(linesOf(world, STYLE.soft, { mask: [2] })).toEqual([]);
});
