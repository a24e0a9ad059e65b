import fc from "fast-check";
import { type Body, type Collision, type Platformer, type Scene, World } from "thud2d";
import { Random } from "thud2d/math";
import { expect, test } from "vitest";
import { ARROW, at, ball, box, createEverything, roughly, schemaErrors, shuffled } from "./everything.js";

const PAIR_EVENTS = [
  "collisionEnter",
  "collisionStay",
  "collisionExit",
  "triggerEnter",
  "triggerStay",
  "triggerExit",
] as const;
const sideOf = (body: Body) => [
  body.id,
  body.index,
  body.alive,
  body.x,
  body.tags,
  body.data,
  body.character?.id,
  body.tilemap?.id,
];

function record(world: World): string[] {
  const log: string[] = [];
  const note = (...what: unknown[]) =>
    log.push(
      JSON.stringify(what, (_, value) => (value?.constructor === Object ? Object.entries(value).sort() : value)),
    );
  for (const name of PAIR_EVENTS) {
    world.on(name, ({ self, other, selfCollider, otherCollider, tile, ...rest }) => {
      const colliders = [selfCollider, otherCollider].map(({ id, alive, data, friction }) => [
        id,
        alive,
        data,
        friction,
      ]);
      note(name, sideOf(self), sideOf(other), colliders, tile, (rest as Collision).impulse);
      if (name === "triggerEnter" && self.tags.includes("coin")) self.destroy();
    });
  }
  for (const name of ["sleep", "wake", "jointBreak"] as const) world.on(name, ({ id }) => note(name, id));
  world.on("tear", ({ softBody, a, b }) => note("tear", softBody.id, a, b));
  world.on("afterStep", () =>
    note(
      world.hash(),
      world.characters().map((each) => each.groundBody?.id),
    ),
  );
  return log;
}

/** Its choices depend on the order of the world's lists, so those must come back too. */
function edit(world: World, random: Random): void {
  const pick = <T>(choices: readonly T[]): T | undefined => choices[random.int(0, Math.max(choices.length - 1, 0))];
  const place = at(random.range(30, 370), random.range(0, 55));
  const plain = world.bodies().filter((body) => !body.tilemap && !body.character);
  const [body, other, any] = [pick(plain), pick(plain), pick(world.bodies())];
  const collider = pick(body?.colliders ?? []);
  const [map, joint, soft] = [pick(world.tilemaps()), pick(world.joints()), pick(world.softBodies())];
  const runner = pick(world.characters().filter((each): each is Platformer => each.kind === "platformer"));
  const [surface, sign] = [pick(any?.colliders ?? []), pick([-1, -0, 1]) ?? 0];
  pick([
    () => world.createBody({ ...place, shape: pick([ball(6), box(12), ARROW]), data: { n: random.int(0, 9) } }),
    () => world.createBody({ ...place, type: "static", shape: ball(25), sensor: true, tags: ["coin"] }),
    () => world.createPlatformer({ ...place, shape: box(8, 14) }),
    () => world.createTilemap({ ...place, tileSize: 10, rows: ["#s", "/#"], legend: { s: { sensor: true } } }),
    () => world.createRope({ from: place, to: body ?? at(0, 0), segments: 3, tearAt: 1.5 }),
    () =>
      body &&
      other &&
      body !== other &&
      world.createJoint(body, other, { type: "revolute", anchorA: at(sign, 0), anchorB: at(0, sign) }),
    () => any?.destroy(),
    () => body?.destroy(),
    () => collider?.destroy(),
    () => collider?.setShape(ARROW),
    () => body?.addCollider({ shape: ball(9), sensor: sign > 0 }),
    () =>
      body &&
      Object.assign(
        body,
        pick([place, { sleeping: true }, { enabled: !body.enabled }, { scaleY: sign }, { type: "kinematic" }]),
      ),
    () => body?.applyForce(at(50 * sign, -80)),
    () => any?.dropThrough(),
    () => any?.setSurface(pick([{ surfaceSpeed: sign }, { layer: "enemy" }, { mask: ["default", "player"] }]) ?? {}),
    () =>
      surface &&
      Object.assign(surface, pick([{ friction: 0.25 }, { data: "mine" }, { data: undefined }, { enabled: false }])),
    () => any && Object.assign(any, { data: pick([undefined, { sign }]) }),
    () => map?.set(random.int(0, 1), 0, pick([0, 1, random.int(2, 400)]) ?? 0),
    () => joint?.type === "revolute" && Object.assign(joint, { motor: { velocity: sign } }),
    () => joint?.destroy(),
    () => runner && Object.assign(runner, { moveX: sign, jump: !runner.jump, jumpSpeed: 300 }),
    () => soft && pick([() => soft.destroy(), () => soft.release(0), () => soft.cut(at(0, -30), at(400, 40))])?.(),
    () => Object.assign(world, { gravity: at(sign, 900) }),
  ])?.();
}

function play(world: World, random: Random, rounds: number): void {
  for (let round = 0; round < rounds; round++) {
    world.step(random.int(0, 8));
    for (let edits = random.int(0, 5); edits > 0; edits--) edit(world, random);
  }
}

test("after any edits, an exact save repeats every later hash and event, and a plain one describes the same world", () => {
  const property = fc.property(fc.noShrink(fc.noBias(fc.nat())), (seed) => {
    const world = createEverything();
    const log = record(world);
    play(world, new Random(seed), seed % 25);
    const hash = world.hash();
    const { exact, ...plain } = world.save({ exact: true });
    expect(world.hash()).toBe(hash);
    expect(world.save()).toEqual(plain);
    expect(schemaErrors({ ...plain, exact })).toEqual([]);

    const loaded = World.load(shuffled({ ...plain, exact }));
    expect(loaded.hash()).toBe(hash);
    expect(loaded.save()).toEqual(plain);
    const reloaded = World.load(loaded.save({ exact: true }));
    const logs = [record(loaded), record(reloaded)];
    log.length = 0;
    for (const each of [world, loaded, reloaded]) {
      each.step(seed % 2);
      play(each, new Random(seed + 1), 6);
    }
    for (const each of logs) expect(each).toEqual(log);

    const described = World.load(JSON.stringify(plain));
    expect(withoutStillBelts(described.save())).toEqual(roughly(withoutStillBelts(plain)));
    described.step(3);
    for (const each of [world, loaded, reloaded, described]) each.dispose();
  });
  fc.assert(property, { numRuns: 40 * Number(process.env.RUNS ?? 1) });
});

/** A speed of −0 is not the default, so it is written; but as 0, which is. */
function withoutStillBelts(scene: Scene): Scene {
  return JSON.parse(JSON.stringify(scene), (key, value) => (key === "surfaceSpeed" && value === 0 ? undefined : value));
}

function saved(): { world: World; scene: Required<Scene> } {
  const world = createEverything();
  world.step(30);
  return { world, scene: world.save({ exact: true }) as Required<Scene> };
}

test("a loaded world can be rolled back", () => {
  const { world, scene } = saved();
  const loaded = World.load(scene);
  const snapshot = loaded.snapshot();
  play(loaded, new Random(1), 10);
  loaded.restore(snapshot);
  for (const each of [world, loaded]) each.step(30);
  expect(loaded.hash()).toBe(world.hash());
});

test("an exit names a body and a collider that were destroyed just before the save", () => {
  const world = new World({ gravity: at(0, 0) });
  world.createBody({ type: "static", shape: box(100), sensor: true });
  const [gone, kept] = world.createBodies({ shape: ball(3), tags: ["guest"] }, [-20, 0, 20, 0]);
  world.step();
  gone.destroy();
  kept.colliders[0].destroy();
  world.createBody({ x: 500 });
  const loaded = World.load(world.save({ exact: true }));
  const exits: unknown[] = [];
  loaded.on("triggerExit", ({ other, otherCollider }) =>
    exits.push([other.id, other.alive, other.x, other.tags, otherCollider.alive]),
  );
  loaded.step();
  expect(exits).toEqual([
    [gone.id, false, -20, ["guest"], false],
    [kept.id, true, 20, ["guest"], false],
  ]);
});

test("damage anywhere in the exact part is refused", () => {
  const { scene } = saved();
  for (const [field, text] of Object.entries(scene.exact).filter(([key]) => key !== "release")) {
    const flipped = [0, text.length >> 1, text.length - 1].map(
      (i) => text.slice(0, i) + (text[i] === "A" ? "B" : "A") + text.slice(i + 1),
    );
    for (const damaged of [...flipped, text.slice(0, -4), "", 7, undefined]) {
      expect(() => World.load({ ...scene, exact: { ...scene.exact, [field]: damaged as string } })).toThrow(
        expect.objectContaining({ code: "bad-file", message: expect.stringMatching(/^exact is damaged/) }),
      );
    }
  }
  expect(() => World.load({ ...scene, exact: "yes" as never })).toThrow(/^exact must be an object/);
});

test("another release, or an edited description, opens the description", () => {
  const { world, scene } = saved();
  const { exact, ...plain } = scene;
  const described = World.load(plain).hash();
  expect(described).not.toBe(world.hash());
  expect(World.load({ ...plain, exact: { release: "9.0.0", anything: "else" } }).hash()).toBe(described);
  scene.bodies[1].x = 77;
  expect(World.load(scene).body(scene.bodies[1].id ?? 0)?.x).toBe(77);
});
