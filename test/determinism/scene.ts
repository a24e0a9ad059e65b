// A scene with every feature, and the rules that turn an input into calls. Nothing here uses an engine's own maths.
import { World } from "thud2d";
import { cos, sin } from "thud2d/math";

const box = (width, height) => ({ type: "box", width, height }) as const;
const ball = (radius) => ({ type: "circle", radius }) as const;
const path = (...xy) => xy.flatMap((x, i) => (i % 2 ? [] : [{ x, y: xy[i + 1] }]));
const ring = (count, radius, x = 0, y = 0) =>
  Array.from({ length: count }, (_, i) => ({
    x: x + radius * cos((2 * Math.PI * i) / count),
    y: y + radius * sin((2 * Math.PI * i) / count),
  }));

// A function, since `cos` starts the kernel, which must wait for `loadKernel`.
const shapes = () => [
  ball(7),
  box(14, 10),
  { ...box(16, 12), borderRadius: 3 },
  { type: "capsule", halfHeight: 6, radius: 4 },
  { type: "polygon", vertices: ring(6, 8) },
  { type: "polygon", vertices: path(0, 0, 18, 0, 18, 6, 6, 6, 6, 18, 0, 18) },
];

const ROWS = [
  "##############################",
  ...Array(9).fill("#............................#"),
  "#...----...............---...#",
  "#.........!!.................#",
  "#......./##\\.......s.........#",
  "############>>>>##############",
  "#............................#",
  "#.....#......................#",
  "##############################",
];

function addGround(world) {
  const legend = {
    "!": { sensor: true },
    ">": { surfaceSpeed: 60 },
    s: { shapes: [{ shape: ball(12) }], restitution: 1 },
  };
  const map = world.createTilemap({ tileSize: 32, rows: ROWS, legend });
  world.createBody({ type: "static", shape: { type: "polyline", vertices: path(400, 200, 460, 240, 520, 250) } });
  world.createBody({ type: "static", x: 700, y: 390, shape: box(120, 60), sensor: true });
  const sieve = world.createBody({ type: "static", x: 330, y: 180, angle: 0.2, shape: box(120, 8) });
  sieve.colliders[0].setContactFilter((contact) => {
    contact.friction = 0.05;
    return contact.other.id % 2 === 0;
  });
  world.createBody({ type: "kinematic", x: 560, y: 330, angularVelocity: 1.5, shape: box(90, 8) });
  return { map, lift: world.createBody({ type: "kinematic", x: 80, y: 380, shape: box(60, 8), oneWay: true }) };
}

function addJoints(world) {
  const spring = { hertz: 4, dampingRatio: 0.5 };
  const kinds = [
    { type: "revolute", limits: { min: -1, max: 1 }, motor: { velocity: 2, maxForce: 5000 } },
    { type: "prismatic", axis: { x: 1, y: 0 }, limits: { min: -20, max: 20 }, motor: { position: 10, ...spring } },
    { type: "wheel", axis: { x: 0, y: 1 }, spring, motor: { velocity: 5 } },
    { type: "fixed", spring },
    { type: "distance" },
    { type: "rope" },
    { type: "spring", ...spring },
    { type: "distance", breakForce: 150 },
  ];
  let last = null;
  const joints = kinds.map((options, i) => {
    const body = world.createBody({ x: 560 + 25 * i, y: 80, shape: box(18, 8), mass: 0.2 });
    const joint = world.createJoint(last, body, last ? options : { ...options, anchor: { x: 548, y: 80 } });
    last = body;
    return joint;
  });
  const puppet = world.createBody({ x: 300, y: 100, shape: ball(14) });
  return { hinge: joints[0], hand: world.createJoint(null, puppet, { type: "mouse", target: puppet }) };
}

function addSoftBodies(world) {
  const weight = world.createBody({ x: 260, y: 60, shape: box(16, 16), mass: 3 });
  world.createRope({ from: { x: 160, y: 40 }, to: weight, segments: 12 });
  const links = Array.from({ length: 12 }, (_, a) => ({ a, b: (a + 1) % 12 }));
  world.createSoftBody({ points: ring(12, 22, 460, 120), links, pressure: 1 });
  const cloth = world.createCloth({ x: 790, y: 50, columns: 10, rows: 10, spacing: 10, tearAt: 2 });
  cloth.turbulence = 0.5;
  return cloth;
}

export function createScene() {
  const world = new World({ layers: { debris: ["debris"] } });
  const { map, lift } = addGround(world);
  const { hinge, hand } = addJoints(world);
  const cloth = addSoftBodies(world);
  const runner = world.createPlatformer({ x: 150, y: 390, shape: box(14, 26) });
  const dasher = world.createTopDown({ x: 100, y: 480, shape: ball(10) });
  const crawler = world.createCharacter({ x: 700, y: 390, shape: { type: "capsule", halfHeight: 6, radius: 7 } });
  world.createBodies({ shape: box(20, 20) }, [880, 502, 880, 482]);

  const debris = [];
  const drop = (x, options) => debris.push(world.createBody({ x, y: 140, layer: "debris", ...options }));
  for (let i = 0; i < 48; i++)
    drop(60 + 18 * i, { shape: shapes()[i % 6], y: 280 + 20 * (i % 2), restitution: (i % 4) / 5 });

  const actions = [
    ({ x, pick }) => drop(x, { shape: shapes()[pick % 6], angle: pick, linearDamping: 0.1 }),
    ({ x }) => drop(x, { shape: ball(2), vx: 5000, vy: 3000, bullet: true }),
    () => debris.length > 40 && debris.shift().destroy(),
    () => debris.length > 40 && debris.shift().destroy(),
    ({ x }) => world.queryRadius({ x, y: 400 }, 60, { mask: ["debris"] })[0]?.applyImpulse({ x: 5, y: -40 }),
    ({ x }) => world.raycast({ x, y: 100 }, { x: 0.2, y: 1 }, 400, { mask: ["debris"] })?.body.applyTorque(3000),
    ({ pick }) => map.set(14 + (pick % 8), 9, pick % 3 ? "." : "#"),
    ({ pick }) => Object.assign(debris[pick % debris.length], { scaleX: pick % 2 ? -1 : 1.25 }),
    ({ pick }) => debris[pick % debris.length].dropThrough(),
    ({ x }) => Object.assign(hand, { target: { x, y: 120 } }),
    ({ pick }) => Object.assign(hinge, { motor: { velocity: (pick % 7) - 3, maxForce: 5000 } }),
    ({ pick }) => Object.assign(cloth, { wind: { x: (pick % 200) - 100, y: 0 } }),
    ({ pick }) => cloth.applyForce(10 + (pick % 90), { x: 0, y: 60_000 }),
    ({ pick }) => cloth.cut({ x: 785 + (pick % 90), y: 123 }, { x: 795 + (pick % 90), y: 126 }),
  ];

  function apply(input) {
    runner.setInput({ moveX: input.moveX, jump: input.jump, down: input.moveY > 0 });
    dasher.setInput({ moveX: input.moveX, moveY: input.moveY, dash: input.jump });
    crawler.moveAndSlide({ x: -input.moveX, y: 2 });
    lift.moveTo({ x: 80, y: 330 + 50 * cos(world.stepCount / 50) });
    actions[input.action]?.(input);
  }
  return { world, apply };
}
