import fc from "fast-check";
import { World } from "thud2d";
import { expect, test } from "vitest";
import { box, slab } from "./stage.js";

const size = fc.constantFrom(1e-9, 0.01, 12, 300);
const amount = fc.constantFrom(0, 1e-9, 1, 500, 1e9);
const signed = fc.constantFrom(0, 1e-30, 1, -1, 30, -700, 1e9, -1e9);
const shape = fc.oneof(
  fc.tuple(size, size).map(([width, height]) => box(width, height)),
  size.map((radius) => ({ type: "circle" as const, radius })),
);
const common = {
  shape,
  x: signed,
  y: signed,
  mass: fc.constantFrom(1e-12, 1, 1e15),
  maxSlope: fc.constantFrom(0, 0.8, Math.PI / 2),
  stepHeight: amount,
  snapDistance: amount,
  pushForce: amount,
  moveSpeed: amount,
};

test("the most extreme values that are allowed leave every number finite", () => {
  fc.assert(
    fc.property(
      fc.record({ ...common, gravity: amount, jumpSpeed: amount, groundAcceleration: amount, maxFallSpeed: amount }),
      fc.record({ ...common, acceleration: amount, dashSpeed: amount, dashDuration: amount }),
      fc.array(fc.record({ x: signed, y: signed, shape }), { minLength: 5, maxLength: 5 }),
      fc.constantFrom("rope", "distance", null),
      (running, walking, moves, type) => {
        const world = new World();
        world.createTilemap({ x: -32, y: 8, tileSize: 16, rows: ["/#-\\", "####"] });
        slab(world, -50, 60, 100, 5, { type: "kinematic", vy: -200, angularVelocity: 3 });
        const crate = world.createBody({ x: 14, shape: box(10, 10) });
        const [runner, walker] = [world.createPlatformer(running), world.createTopDown(walking)];
        if (type) world.createJoint(crate, runner.body, { type, length: 20 });
        for (const { x, y, shape } of moves) {
          runner.setInput({ moveX: x, jump: y > 0 });
          walker.setInput({ moveX: x, moveY: y, dash: y > 0 });
          runner.body.applyImpulse({ x: y, y: x });
          walker.moveAndSlide({ x, y });
          walker.resize(shape);
          world.step(3);
          for (const body of world.bodies()) expect(body.x + body.y + body.vx + body.vy).toSatisfy(Number.isFinite);
        }
        world.dispose();
      },
    ),
    { numRuns: Number(process.env.RUNS ?? 150), endOnFailure: true },
  );
}, 100_000);
