import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { circle, expectNear, listen, NO_GRAVITY, SCALES, scaled, stage } from "../support/stage.js";
import { anyAngle, anyShape, between, distance, gapAlong, place } from "./brute-force.js";

/** A dynamic body that meets everything, and that nothing moves. */
const PINNED = { lockX: true, lockY: true, fixedRotation: true };

describe.each(SCALES)("at %d px/m", (m) => {
  test("any two shapes, moved to a known gap, collide with the depth, normal and points of brute force", () => {
    const { world, add } = stage(m, NO_GRAVITY);
    const heard = listen(world, ["collisionEnter"]);
    const placed = fc.record({ shape: anyShape, angle: anyAngle });
    const gaps = fc.oneof(between(-0.12, -0.008), between(0.004, 0.05));
    const types = fc.constantFrom("static", "kinematic", "dynamic");
    const property = fc.property(placed, placed, between(0, 7), gaps, types, (first, second, heading, gap, type) => {
      const a = { ...first, x: 3, y: -2 };
      const at = (far) => ({ ...second, x: 3 + far * Math.cos(heading), y: -2 + far * Math.sin(heading) });
      let [near, far] = [0, 3];
      while (far - near > 1e-5) {
        if (distance(place(a), place(at((near + far) / 2))) < gap) near = (near + far) / 2;
        else far = (near + far) / 2;
      }
      fc.pre(near > 0);
      const [hullA, hullB] = [place(a), place(at(far))];
      const bodies = [add({ ...a, type, ...PINNED }), add({ ...at(far), ...PINNED })];
      heard.length = 0;
      world.step();
      for (const body of bodies) body.destroy();

      expect(heard).toHaveLength(gap < 0 ? 1 : 0);
      for (const { self, normal, depth, points } of heard) {
        expectNear(Math.hypot(normal.x, normal.y), 1, 1e-4, "the normal's length");
        const along = self === bodies[0] ? gapAlong(hullA, hullB, normal) : gapAlong(hullB, hullA, normal);
        expectNear(along, gap, 0.001, "the gap along the normal");
        // A face is clipped to the other, which can cut off the deepest vertex.
        expect(depth / m).toBeLessThan(0.001 - gap);
        expect(depth / m).toBeGreaterThan(-gap / 4);
        for (const point of points) {
          const dot = place({ shape: circle(0), angle: 0, ...scaled(point, 1 / m) });
          expect(Math.max(distance(hullA, dot), distance(hullB, dot))).toBeLessThan(0.02 - gap);
        }
      }
    });
    fc.assert(property, { numRuns: 500 });
  });

  const anyBody = fc.record({
    shape: anyShape,
    size: fc.noBias(fc.constantFrom(0.1, 0.3, 1, 1, 1, 1, 3, 12, 200)),
    x: between(-7, 7),
    y: between(-7, 7),
    angle: anyAngle,
    type: fc.noBias(fc.constantFrom("dynamic", "dynamic", "dynamic", "kinematic", "static")),
    sensor: fc.noBias(fc.constantFrom(false, false, false, true)),
    layer: fc.constantFrom(0, 5, 31),
    mask: fc.constantFrom([0, 5, 31], [0, 5, 31], [0, 31], [5]),
  });

  function kindOfPair(a, b) {
    if (!a.mask.includes(b.layer) || !b.mask.includes(a.layer)) return "none";
    if (a.sensor || b.sensor) return a.type === "static" && b.type === "static" ? "none" : "trigger";
    return a.type === "dynamic" || b.type === "dynamic" ? "collision" : "none";
  }

  test("among bodies of very mixed sizes, awake or asleep, the pairs that are found are those of brute force", () => {
    const crowd = fc.array(anyBody, { minLength: 20, maxLength: 90, size: "max" });
    const moves = fc.array(fc.tuple(fc.nat(19), between(-7, 7)), { maxLength: 6 });
    const property = fc.property(crowd, moves, fc.constantFrom(1, 40), (specs, edits, wait) => {
      const { world, add } = stage(m, NO_GRAVITY);
      const options = specs.map(({ size, shape, ...rest }) => ({ ...rest, shape: scaled(shape, size) }));
      const bodies = options.map((each) => add({ ...each, ...PINNED }));
      const asked = new Set();
      const sensed = new Set();
      const keyOf = ({ self, other }) => `${Math.min(self.index, other.index)} ${Math.max(self.index, other.index)}`;
      // A filter is asked about every solid pair, even one whose contact a seam hides.
      world.setContactFilter((pair) => {
        asked.add(keyOf(pair));
        return true;
      });
      world.on("triggerEnter", (pair) => sensed.add(keyOf(pair)));
      world.on("triggerExit", (pair) => sensed.delete(keyOf(pair)));
      world.step(wait);
      for (const [index, x] of edits) {
        options[index].x = x;
        bodies[index].x = x * m;
      }
      for (const key of asked) if (edits.some(([index]) => key.split(" ").includes(`${index}`))) asked.delete(key);
      world.step();

      const hulls = options.map(place);
      const wrong = [];
      for (let j = 0; j < hulls.length; j++) {
        for (let i = 0; i < j; i++) {
          const gap = distance(hulls[i], hulls[j]);
          const found = asked.has(`${i} ${j}`) ? "collision" : sensed.has(`${i} ${j}`) ? "trigger" : "none";
          const expected = gap < 0 ? kindOfPair(options[i], options[j]) : "none";
          if ((gap < -0.008 || gap > 0.04) && found !== expected) wrong.push({ i, j, gap, found, expected });
        }
      }
      world.dispose();
      expect(wrong).toEqual([]);
    });
    fc.assert(property, { numRuns: 15, endOnFailure: true });
  });
});
