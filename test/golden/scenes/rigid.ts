import { World } from "thud2d";
import { sin } from "thud2d/math";
import { box, circle, polyline, times } from "../../support/stage.js";
import { addLevel, addWall, at, BUILDS, pick, ring } from "./parts.js";

const QUIRKS = [
  {},
  { restitution: 0.7 },
  { friction: 0 },
  { linearDamping: 0.8, angularDamping: 2 },
  { fixedRotation: true },
  { gravityScale: 0.4, maxSpeed: 150 },
  { lockX: true },
  { lockY: true, vx: 40 },
  { snapAngle: Math.PI / 4, vx: 90 },
  { scaleX: -1.3, scaleY: 0.8 },
  { layer: "ghost", mass: 4 },
  { oneWay: true },
];

/** Every shape, with every option, on every kind of ground. */
export function surfaces() {
  const world = new World({ layers: { ghost: [] } });
  const map = addLevel(world);
  // Over 256 kinds of tile take two bytes a cell.
  const patch = world.createTilemap({ x: 500, y: 180, tileSize: 4, width: 30, height: 10, tiles: Array(300).fill(1) });
  for (let i = 0; i < 300; i++) patch.set(i % 30, Math.floor(i / 30), i + 1);
  addWall(world, 150, 80, polyline(-50, 0, -20, 14, 10, 14, 50, -4), { surfaceSpeed: -30 });
  addWall(world, 480, 150, box(6, 90), { oneWay: { direction: at(1, 0), margin: 2, tolerance: 0.5 } });
  addWall(world, 620, 200, box(90, 40), { sensor: true });
  for (let i = 0; i < 4; i++) addWall(world, 40 + 20 * i, 190, box(20, 8));
  world.createBody({ type: "kinematic", x: 330, y: 150, angularVelocity: 2, shape: box(70, 6) });
  const lift = world.createBody({ type: "kinematic", x: 440, y: 180, shape: box(60, 6), oneWay: true });
  const tray = world.createBody({ type: "kinematic", x: 640, y: 100, shape: polyline(-30, -9, 0, 0, 30, -9) });
  addWall(world, 270, 100, box(80, 6), { angle: 0.2 }).colliders[0].setContactFilter((contact) => {
    Object.assign(contact, { friction: 0.05, restitution: 0.4 });
    return contact.other.id % 3 > 0;
  });
  const bodies = times(78, (i) =>
    world.createBody({
      x: 45 + 24 * (i % 26),
      y: 40 + 22 * Math.floor(i / 26),
      ...pick(BUILDS, i),
      ...pick(QUIRKS, i),
    }),
  );
  const favourLowerId = (contact) => {
    contact[contact.self.id < contact.other.id ? "selfInverseMassScale" : "otherInverseMassScale"] = 0.5;
    return contact.depth < 4;
  };
  function play(step) {
    lift.moveTo(at(440, 180 + 40 * sin(step / 25)));
    tray.moveTo(at(640 - step / 4, 100), 0.4 * sin(step / 30));
    const body = pick(bodies, step * 7);
    if (step % 9 === 0) body.applyImpulse(at(9, -30), at(body.x + 4, body.y));
    if (step % 9 === 3) body.applyForce(at(-300, 0), at(body.x, body.y + 5));
    if (step % 9 === 6) body.applyAngularImpulse(20);
    if (step % 4 === 0) body.dropThrough();
    if (step % 30 === 0) map.set(2 + step / 30, 10, ".");
    if (step === 100 || step === 140) world.setContactFilter(step === 100 ? favourLowerId : null);
    if (step === 200) world.setVelocities(bodies.slice(0, 2), [50, -300, -50, -300]);
    if (step === 220) bodies[10].colliders[0].setShape(box(9, 20), { recomputeMass: true });
    if (step === 230) patch.destroy();
    if (step === 210) world.applyForces(bodies.slice(2, 4), [500, 0, 0, -900]);
  }
  return { world, steps: 300, play };
}

/** Sweeps and bounces, against everything that can stop a fast body or notice it. */
export function fastBodies() {
  const world = new World({ gravity: at(0, 200), maxSpeed: 9000 });
  addLevel(world);
  addWall(world, 200, 110, { type: "polyline", vertices: ring(12, 25), loop: true }, { restitution: 1.1 });
  addWall(world, 300, 90, box(2, 120), { sensor: true });
  addWall(world, 600, 90, box(2, 100)).colliders[0].setContactFilter(({ other }) => other.id % 2 === 0);
  world.createBody({ type: "kinematic", x: 480, y: 100, angularVelocity: 9, shape: box(70, 5) });
  world.createBody({ type: "kinematic", x: 90, y: 190, vx: 30, shape: box(80, 3), oneWay: true });
  world.createBody({ type: "kinematic", x: 30, y: 80, vx: 150, shape: box(4, 80), sensor: true });
  world.createBodies({ shape: box(12, 30) }, [660, 225, 660, 195, 660, 165]);
  world.createBodies({ shape: circle(8), restitution: 1, gravityScale: 0 }, [380, 60, 396, 60, 412, 60]);
  world.createTopDown({ x: 400, y: 170, shape: circle(12) });
  function play(step) {
    if (step % 5) return;
    const n = step / 5;
    const velocity = { vx: 900 + 400 * (n % 9), vy: 350 * ((n % 7) - 3), angularVelocity: n % 4 ? 0 : 60 };
    const kind = { bullet: n % 2 === 0, sensor: n % 11 === 0, restitution: pick([0, 0.5, 1], n) };
    world.createBody({ x: 50, y: 60, ...velocity, ...kind, ...(n % 5 ? pick(BUILDS, n) : { shape: circle(2) }) });
  }
  return { world, steps: 180, play };
}

/** More contacts than one chunk of colours, many sizes, bodies made on one spot, and islands that sleep and wake. */
export function crowd() {
  const world = new World({ sleep: { speed: 6, time: 0.15 } });
  addWall(world, 0, 0, polyline(-300, -600, -300, 0, 300, 0, 300, -600));
  const floor = addWall(world, 1200, 10, box(1400, 20));
  const packed = times(580, (i) => [
    -285 + 20 * (i % 29) + (Math.floor(i / 29) % 2) * 10,
    -10 - 17.3 * Math.floor(i / 29),
  ]);
  world.createBodies({ shape: circle(10) }, packed.flat());
  for (let i = 0; i < 26; i++) world.createBody({ x: 700, y: -30, ...pick(BUILDS, i) });
  for (let row = 0; row < 8; row++) {
    for (let i = row; i < 8; i++) world.createBody({ x: 1000 + 20 * i - 10 * row, y: -10 - 20 * row, shape: box(20) });
  }
  // A plank with more contacts than there are colours.
  world.createBody({ x: 1500, y: -5, shape: box(500, 10) });
  const riders = world.createBodies({ shape: box(8) }, times(48, (i) => [1260 + 10 * i, -14]).flat());
  for (const size of [1, 3, 60, 200]) world.createBody({ x: 1500 + size, y: -400 - size * 3, shape: circle(size) });
  for (let i = 0; i < 150; i++) addWall(world, 2000 + 30 * (i % 15), -30 * Math.floor(i / 15), circle(4));
  function play(step) {
    if (step === 60) world.createBody({ x: 900, y: -50, vx: 700, mass: 3, shape: circle(12) });
    if (step === 100) world.createBodies({ shape: circle(5) }, times(20, (i) => [2003 + 20 * i, -300]).flat());
    if (step === 120) riders[0].sleeping = true;
    if (step === 150) floor.y += 4;
  }
  return { world, steps: 180, play };
}
