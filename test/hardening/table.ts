/**
 * Every public call and setter, with good arguments from which the bad ones are made. A row is the arguments by name, or
 * a list of such. "=" marks a setter, and "new" a constructor.
 */
import { box, circle, points, polygon, polyline } from "../support/stage.js";
import { also, butNot, opaque, open, the } from "./spoil.js";

const ones = (names, value = 1) => Object.fromEntries(names.split(" ").map((name) => [name, value]));
const setters = (owner, values) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [`${owner}.${name}=`, { [name]: value }]));
const each = (owner, names, row) => Object.fromEntries(names.split(" ").map((name) => [`${owner}.${name}`, row]));
const choice = (value) => butNot(value, "nonsense");
const unsigned = (value) => butNot(value, -1);
const size = (value) => butNot(value, 0, -1);
const whole = (value) => butNot(value, 0.5, -1);
/** For a number that stays in JavaScript, and so need not fit an f32. */
const double = (value) => also(value, 1e39, -1e39);

const point = { x: 1, y: 2 };
const heading = butNot({ x: 1, y: 0 }, { x: 0, y: 0 });
const bounds = butNot(open({ minX: 0, minY: 0, maxX: 9, maxY: 9 }), { minX: 9, minY: 0, maxX: 0, maxY: 9 });
const reach = also(100, Infinity, 1e39);
const callback = () => true;
const data = opaque({});
const layer = butNot(1, 32, -1, 0.5, "nonsense");

const outlines = (...flawed) => butNot(points(0, 0, 9, 0, 0, 9), [], points(0, 0), points(1, 1, 1, 1, 1, 1), ...flawed);
const UPRIGHT = [
  { type: choice("circle"), radius: size(5) },
  { type: "box", width: size(9), height: size(9), borderRadius: butNot(1, -1, 5) },
  { type: "capsule", halfHeight: unsigned(4), radius: size(2), axis: choice("x") },
];
const SHAPES = [
  ...UPRIGHT,
  { type: "polygon", vertices: outlines(points(0, 0, 1, 1, 2, 2), points(0, 0, 9, 9, 9, 0, 0, 5)) },
  { type: "polyline", vertices: outlines(), loop: true },
];
const shape = circle(5);
const placed = open({ shape, ...ones("x y angle") });

const oneWay = also({ direction: heading, margin: unsigned(1), tolerance: unsigned(1) }, null, true);
const surface = {
  friction: unsigned(1),
  restitution: unsigned(1),
  surfaceSpeed: 1,
  sensor: false,
  layer,
  mask: [layer],
  oneWay,
};
const material = { ...surface, density: unsigned(1), contactSkin: unsigned(1), enabled: true };
const collider = { ...material, shape, offset: point, angle: 1, data };
const bodyState = {
  type: choice("dynamic"),
  ...ones("x y angle vx vy angularVelocity gravityScale scaleX scaleY"),
  ...ones("linearDamping angularDamping maxSpeed snapAngle", unsigned(1)),
  ...ones("fixedRotation lockX lockY bullet canSleep sleeping enabled", true),
  mass: size(1),
  tags: ["tag"],
};
const body = { ...bodyState, ...surface, shape, density: 1, colliders: [collider], data };
const listening = { name: choice("triggerEnter"), listener: callback };

const filter = {
  mask: [layer],
  oneWay: choice("facing"),
  sensors: choice("only"),
  exclude: the("Body", "destroyed"),
  tags: ["tag"],
  where: callback,
};
const cast = { origin: point, direction: heading, maxDistance: reach, filter: { ...filter, ignoreStart: true } };

const spring = { hertz: unsigned(2), dampingRatio: unsigned(1) };
const limits = butNot({ min: -1, max: 1 }, { min: 1, max: -1 });
const motor = { position: 1, velocity: 1, ...spring, maxForce: unsigned(1) };
const JOINTS = [
  {
    type: choice("revolute"),
    anchor: point,
    limits,
    motor,
    collide: true,
    breakForce: unsigned(9),
    breakTorque: unsigned(9),
    data,
  },
  { type: "prismatic", axis: heading, anchorA: point, anchorB: point, motor: { velocity: 1 } },
  { type: "wheel", axis: heading, spring, worldAnchorA: point, worldAnchorB: point },
  { type: "fixed", spring },
  { type: "rope", length: unsigned(1) },
  { type: "spring", ...spring },
  { type: "spring", stiffness: unsigned(1), damping: unsigned(1) },
  { type: "mouse", target: point, maxForce: unsigned(1), spring },
];

const legend = open({
  1: opaque("solid"),
  4: butNot({}, "nonsense"),
  2: { ...surface, slope: [butNot(0, 2), 1], ceiling: true },
  3: { shapes: [{ shape, offset: point, angle: 1 }] },
});
const TILEMAPS = [
  { ...surface, x: 1, y: 1, tileSize: size(16), rows: butNot(["#."], ["?"]), legend, data },
  { tileSize: also(point, 7), width: size(2), height: whole(1), tiles: butNot([whole(1), 0], [1]) },
];

const walking = ones("maxSlope stepHeight snapDistance pushForce", unsigned(1));
const character = {
  ...walking,
  x: 1,
  y: 1,
  shape: butNot(shape, polygon(0, 0, 9, 0, 0, 9), polyline(0, 0, 9, 0)),
  offset: point,
  layer,
  mask: [layer],
  tags: ["tag"],
  mass: size(1),
  data,
};
const running = {
  ...ones("gravity jumpSpeed moveSpeed maxFallSpeed coyoteTime jumpBuffer jumpCut cornerCorrection", unsigned(1)),
  ...ones("groundAcceleration airAcceleration groundFriction airFriction", unsigned(1)),
  slopeSpeedFactor: 1,
};
const dashing = ones(
  "moveSpeed acceleration friction maxSpeed dashSpeed dashDuration dashCooldown dashExit snapAngle",
  unsigned(1),
);
const runnerInput = { moveX: 1, jump: true, down: true };
const dasherInput = { moveX: 1, moveY: 1, dash: true };
const characterRows = (owner) => ({
  [`${owner}.moveAndSlide`]: { motion: point },
  [`${owner}.resize`]: UPRIGHT.map((shape) => ({ shape })),
});

const soft = {
  mass: size(1),
  stiffness: butNot(1, 2),
  iterations: whole(2),
  tearAt: also(2, Infinity),
  ...ones("damping radius friction", unsigned(1)),
  layer,
  mask: [layer],
  data,
};
const softPoint = butNot(1, 99, -1, 0.5);
const drawing = { bounds: true, contacts: true, joints: true, mask: [layer], view: bounds };
const world = the("World", "foreign");

const fixedOne = butNot(65_536, 0.5);
const fixedVector = { x: fixedOne, y: fixedOne };
const indexRows = (owner) => ({
  [`${owner}.set`]: { id: whole(1), bounds },
  [`${owner}.delete`]: { id: whole(1) },
  [`${owner}.query`]: { bounds },
  ...each(owner, "clear pairs dispose", {}),
});

export const TABLE = {
  "new World": {
    options: {
      gravity: point,
      ...ones("pixelsPerMeter stepRate maxSpeed", size(60)),
      substeps: whole(4),
      sleep: also({ speed: unsigned(1), time: unsigned(1) }, true),
      layers: open({ player: ["enemy"] }),
    },
  },
  "static World.load": {
    scene: butNot(
      open({
        format: choice("thud2d-scene"),
        version: whole(1),
        world: { gravity: point },
        bodies: [{ id: whole(1), x: 1, shape }],
      }),
      "{",
    ),
  },
  ...setters("World", { gravity: point, timeScale: unsigned(1), profile: true, alpha: butNot(1, 2) }),
  ...each("World", "dispose bodies joints tilemaps characters softBodies hash", {}),
  "World.step": { count: whole(1) },
  "World.advance": { seconds: unsigned(0.1) },
  "World.setVelocities": { bodies: [the("Body")], velocities: butNot([1, 2], [1], [1, 2, 3, 4]) },
  "World.applyForces": { bodies: [the("Body")], forces: butNot([1, 2], []) },
  "World.createBody": [{ options: body }, ...SHAPES.map((shape) => ({ options: { type: "static", shape } }))],
  "World.createBodies": {
    options: { shape: butNot(shape, polyline(0, 0, 9, 0)) },
    positions: butNot([1, 2, 3, 4], [1]),
  },
  "World.createJoint": JOINTS.map((options) => ({ a: the("Body", null), b: the("otherBody"), options })),
  "World.createTilemap": TILEMAPS.map((options) => ({ options })),
  "World.createCharacter": { options: character },
  "World.createPlatformer": { options: { ...character, ...running, preset: choice("tight") } },
  "World.createTopDown": { options: { ...character, ...dashing, preset: choice("fast") } },
  "World.createRope": [
    {
      options: {
        ...soft,
        from: { ...point, free: true },
        to: { body: the("Body"), anchor: point },
        segments: size(4),
        length: size(9),
      },
    },
    { options: { from: { body: the("Body"), point }, to: the("otherBody"), segments: whole(4) } },
  ],
  "World.createCloth": {
    options: { ...soft, x: 1, y: 1, columns: size(3), rows: whole(3), spacing: size(5), pin: choice("top") },
  },
  "World.createSoftBody": {
    options: {
      ...soft,
      points: butNot([{ x: 0, y: 0, mass: size(1), pinned: true }, ...points(9, 0, 0, 9)], []),
      links: [{ a: softPoint, b: butNot(2, 1), length: unsigned(9), stiffness: 1 }],
      pressure: unsigned(1),
    },
  },
  "World.body": { id: butNot(1, 0.5) },
  "World.setContactFilter": { filter: also(callback, null) },
  "World.on": listening,
  ...each("World", "raycast raycastAll", cast),
  "World.raycastMany": {
    rays: butNot(
      Float32Array.of(0, 0, 1, 0, 9),
      new Float32Array(5),
      new Float32Array(4),
      Float32Array.of(NaN, 0, 1, 0, 9),
    ),
    distances: butNot(new Float32Array(1), new Float32Array(0)),
    filter: cast.filter,
  },
  "World.castShape": { shape, ...cast, filter: { ...cast.filter, angle: 1 } },
  "World.queryPoint": { point, filter },
  "World.queryBounds": { bounds, filter },
  "World.queryRadius": { center: point, radius: unsigned(9), filter },
  "World.queryShape": SHAPES.map((shape) => ({ shape, position: point, filter: { angle: 1 } })),
  "World.nearest": { point, maxDistance: reach, filter },
  "World.snapshot": { reuse: the("Snapshot") },
  "World.restore": { snapshot: the("Snapshot") },
  "World.preview": { steps: whole(1), observe: callback },
  "World.save": { options: { exact: true } },

  ...setters("Body", bodyState),
  ...each("Body", "toLocal toWorld", { point }),
  "Body.setSurface": { surface },
  "Body.overlapping": { filter },
  "Body.applyForce": { force: point, point },
  "Body.applyTorque": { torque: 1 },
  "Body.applyImpulse": { impulse: point, point },
  "Body.applyAngularImpulse": { impulse: 1 },
  "Body.moveTo": { target: point, angle: 1 },
  "Body.dropThrough": { seconds: unsigned(1) },
  "Body.addCollider": { collider },
  "Body.on": listening,

  ...setters("Collider", material),
  "Collider.setShape": SHAPES.map((shape) => ({ shape, options: { offset: point, angle: 1, recomputeMass: true } })),
  "Collider.overlapping": { filter },
  "Collider.contactWith": { other: the("Collider"), within: reach },
  "Collider.setContactFilter": { filter: also(callback, null) },
  "Collider.on": listening,
  ...setters("PendingContact", ones("friction restitution selfInverseMassScale otherInverseMassScale", unsigned(1))),

  ...setters("Joint", {
    motor: also(motor, null),
    limits: also({ min: 0, max: 1 }, null),
    spring,
    length: unsigned(1),
    target: point,
  }),

  ...each("Tilemap", "cellAt isSolidAt", { point }),
  "Tilemap.get": ones("column row", butNot(0, 0.5)),
  "Tilemap.set": { ...ones("column row", butNot(0, 0.5, -1, 99)), tile: butNot("#", "?", -1) },

  ...characterRows("Character"),
  ...characterRows("Platformer"),
  ...setters("Platformer", { ...running, ...runnerInput }),
  "Platformer.setInput": { input: runnerInput },
  ...characterRows("TopDown"),
  ...setters("TopDown", { ...dashing, ...dasherInput }),
  "TopDown.setInput": { input: dasherInput },

  ...setters("SoftBody", { wind: point, turbulence: unsigned(1) }),
  "SoftBody.pin": { point: softPoint, at: point },
  "SoftBody.attach": { point: softPoint, body: the("Body"), anchor: point },
  "SoftBody.release": { point: softPoint },
  "SoftBody.applyForce": { point: softPoint, force: point },
  "SoftBody.cut": { from: point, to: point },

  "thud2d.loadKernel": { source: the("kernelBytes", "plain") },
  /** It only holds what it is given. */
  "new PhysicsError": { code: opaque("limit"), message: opaque("") },

  ...each("geometry", "overlap separation", { a: placed, b: open({ shape: box(4), x: 0, y: 0 }) }),
  "geometry.sweep": { a: placed, motion: point, b: placed },
  "geometry.raycast": { origin: point, direction: heading, maxDistance: reach, b: placed },
  "new SpatialHash": { options: { cellSize: size(9) } },
  "new Quadtree": {},
  ...indexRows("SpatialHash"),
  ...indexRows("Quadtree"),

  ...each("math", "sin cos", { angle: 1 }),
  "math.atan2": { y: 1, x: 1 },
  "new Random": { seed: double(1) },
  "Random.state=": { state: butNot([whole(1), 2, 3, 4], [0, 0, 0, 0], [1]) },
  "Random.next": {},
  "Random.int": { min: butNot(1, 0.5), max: butNot(6, 0) },
  "Random.range": { min: double(1), max: double(6) },
  "fixed.from": { value: double(1) },
  "fixed.toNumber": { value: fixedOne },
  ...each("fixed", "add sub mul div min max atan2", { a: fixedOne, b: fixedOne }),
  ...each("fixed", "abs neg sqrt sin cos", { a: fixedOne }),
  ...each("fixedVec", "add sub dot", { a: fixedVector, b: fixedVector }),
  ...each("fixedVec", "length normalize", { v: fixedVector }),
  "fixedVec.scale": { v: fixedVector, by: fixedOne },

  "new Rollback": {
    world,
    options: {
      players: size(2),
      window: whole(8),
      history: whole(9),
      idle: data,
      ...ones("apply equals save load", callback),
    },
  },
  "Rollback.addInput": { player: butNot(0, 2, 0.5), step: whole(1), input: data },
  ...each("Rollback", "step catchUp", {}),
  "Rollback.hashAt": { step: butNot(0, 0.5) },
  "Rollback.hashes": { firstStep: whole(0) },
  "Rollback.firstDifference": { log: open({ firstStep: whole(0), hashes: ["0"] }) },

  "levels.readLevels": {
    location: "a.tmj",
    options: {
      read: async () =>
        '{"type":"map","orientation":"orthogonal","width":1,"height":1,"tilewidth":8,"tileheight":8,"layers":[],"tilesets":[]}',
    },
  },
  "levels.addLevel": {
    world,
    level: open({ name: opaque(""), tileLayers: [], objects: [], properties: opaque({}) }),
    options: { layers: [], legend: open({}) },
  },

  "debug.drawWorld": { world, context: the("context"), options: drawing },
  ...each("debug", "toSvg debugLines", { world, options: drawing }),

  "batch.runBatch": {
    jobs: [],
    options: { workers: size(1), timeout: unsigned(1), scenes: true, onProgress: callback },
  },
};
