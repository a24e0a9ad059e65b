import fc from "fast-check";
import { PhysicsError, World } from "thud2d";
import { Random } from "thud2d/math";
import { Rollback } from "thud2d/rollback";
import { expect, test } from "vitest";

const IDLE = { push: 0, fire: false };

/** Players shove balls and fire shots. Where a shot starts depends on the game's own state, so that must rewind too. */
function createGame(players) {
  const world = new World();
  world.createBody({ type: "static", y: 60, shape: { type: "box", width: 4000, height: 40 } });
  const balls = Array.from({ length: players }, (_, i) =>
    world.createBody({ x: 25 * i, y: 25, shape: { type: "circle", radius: 10 } }),
  );
  const random = new Random(1);
  const game = { world, state: { hits: 0, shots: [] }, apply, save, load };
  world.on("collisionEnter", () => game.state.hits++);
  function apply(inputs) {
    inputs.forEach(({ push, fire }, i) => {
      if (push) balls[i].vx += 20 * push;
      if (!fire) return;
      const x = random.range(-30, 60) + game.state.hits;
      game.state.shots.push(world.createBody({ x, vy: 300, shape: { type: "box", width: 6, height: 6 } }).id);
      if (game.state.shots.length > 4) world.body(game.state.shots.shift()).destroy();
    });
  }
  function save() {
    return { state: structuredClone(game.state), random: random.state };
  }
  function load(saved) {
    game.state = saved.state;
    random.state = saved.random;
  }
  return game;
}

function createPeer(players, options = {}) {
  const game = createGame(players);
  const { apply, save, load } = game;
  return { game, rollback: new Rollback(game.world, { players, idle: IDLE, apply, save, load, ...options }) };
}

/** A rollback over an empty world that notes each call of `apply`. */
function recorder(options = {}, world = new World()) {
  const calls = [];
  const apply = (inputs, step) => calls.push(`${step}:${inputs.join("")}${world.resimulating ? " again" : ""}`);
  return { world, calls, rollback: new Rollback(world, { players: 2, idle: "-", apply, ...options }) };
}

const run = (rollback, count) => Array.from({ length: count }, () => rollback.step());

function codeOf(call) {
  try {
    call();
  } catch (error) {
    return error instanceof PhysicsError ? `${error.code}: ${error.message}` : error;
  }
}

test("peers with delayed and reordered inputs match a game with no network, at every step", () => {
  const STEPS = 90;
  let repeats = 0;
  const network = fc.record({
    seed: fc.nat(),
    players: fc.integer({ min: 2, max: 3 }),
    window: fc.nat(10),
    lag: fc.nat(14),
  });
  const converges = ({ seed, players, window, lag }) => {
    const random = new Random(seed);
    const script = Array.from({ length: STEPS }, () =>
      Array.from({ length: players }, () => ({ push: random.int(-1, 1), fire: random.next() < 0.1 })),
    );
    const truth = createGame(players);
    const hashes = script.map((inputs) => {
      truth.apply(inputs);
      truth.world.step();
      return truth.world.hash();
    });

    const peers = Array.from({ length: players }, () => ({ ...createPeer(players, { window }), sent: 0 }));
    for (const { game } of peers) game.world.on("afterStep", () => (repeats += Number(game.world.resimulating)));
    const mail = Array.from({ length: STEPS * (lag + 2) + 20 }, () => []);
    mail.forEach((due, now) => {
      for (const deliver of due) deliver();
      peers.forEach((peer, me) => {
        const step = peer.game.world.stepCount;
        if (peer.sent === step && step < STEPS) {
          peer.sent++;
          for (const { rollback } of peers) {
            const deliver = () => rollback.addInput(me, step, { ...script[step][me] });
            if (rollback === peer.rollback) deliver();
            else mail[now + 1 + random.int(0, lag)].push(deliver);
          }
        }
        if (step < STEPS) peer.rollback.step();
        else peer.rollback.catchUp();
        const newest = Math.min(peer.rollback.confirmedStep, peer.game.world.stepCount - 1);
        expect(peer.rollback.hashAt(newest)).toBe(hashes[newest]);
      });
    });

    for (const { game, rollback } of peers) {
      expect(rollback.hashes()).toEqual({ firstStep: 0, hashes });
      expect([game.world.hash(), game.state]).toEqual([truth.world.hash(), truth.state]);
    }
  };
  fc.assert(fc.property(network, converges), { numRuns: 20 });
  expect(repeats).toBeGreaterThan(1000);
});

test("it predicts the last known input, and repeats once, from the earliest wrong step", () => {
  const { rollback, calls, world } = recorder();
  rollback.addInput(0, 1, "a");
  rollback.addInput(0, 9, "z");
  run(rollback, 4);
  expect(calls.splice(0)).toEqual(["0:--", "1:a-", "2:a-", "3:a-"]);
  rollback.addInput(1, 0, "-");
  rollback.addInput(0, 3, "a");
  rollback.step();
  expect(calls.splice(0)).toEqual(["4:a-"]);
  rollback.addInput(1, 4, "c");
  rollback.addInput(1, 2, "b");
  rollback.step();
  expect(calls).toEqual(["2:ab again", "3:ab again", "4:ac again", "5:ac"]);
  expect([world.resimulating, world.stepCount]).toEqual([false, 6]);
});

test("it waits when the window is full, and a prediction outlives the window", () => {
  const { rollback, calls } = recorder({ players: 1, window: 2 });
  expect([rollback.confirmedStep, ...run(rollback, 3)]).toEqual([-1, true, true, false]);
  rollback.addInput(0, 1, "b");
  expect([rollback.confirmedStep, rollback.step(), calls.at(-1)]).toEqual([-1, false, "1:b again"]);
  rollback.addInput(0, 0, "a");
  expect([rollback.confirmedStep, ...run(rollback, 3)]).toEqual([1, true, true, false]);
  rollback.addInput(0, 3, "c");
  rollback.addInput(0, 2, "b");
  rollback.step();
  expect(calls.slice(-2)).toEqual(["3:c again", "4:c"]);
  expect(codeOf(() => rollback.addInput(0, 2, "b"))).toMatch(/^limit: step 2/);
  expect(run(recorder().rollback, 9).indexOf(false)).toBe(8);
});

test("steps are numbered as the world numbers them", () => {
  const world = new World();
  world.step(100);
  const { rollback, calls } = recorder({ players: 1 }, world);
  expect(codeOf(() => rollback.addInput(0, 99, "a"))).toMatch(/^limit/);
  rollback.addInput(0, 100, "a");
  rollback.step();
  expect([calls, rollback.confirmedStep, rollback.hashAt(100), rollback.hashAt(99)]).toEqual([
    ["100:a"],
    100,
    world.hash(),
    undefined,
  ]);
});

test.each([
  [{ keys: [1, 2] }, { keys: [1, 2] }, undefined, false],
  [{ keys: [1, 2] }, { keys: [1, 3] }, undefined, true],
  [{ left: undefined }, { right: undefined }, undefined, true],
  [new Set(["up"]), new Set(["down"]), undefined, true],
  [Uint8Array.of(1).buffer, Uint8Array.of(2).buffer, undefined, true],
  [{ x: 1, sent: 5 }, { x: 1, sent: 6 }, (a, b) => a.x === b.x, false],
])("whether %o was a wrong guess for %o", (idle, input, equals, isWrong) => {
  const { rollback, calls } = recorder({ idle, equals });
  rollback.step();
  rollback.addInput(0, 0, input);
  rollback.catchUp();
  expect(calls).toHaveLength(isWrong ? 2 : 1);
});

test("a hash is given only for a recent step that ran with its true inputs", () => {
  const { rollback, game } = createPeer(1, { window: 2, history: 3 });
  rollback.step();
  const guessed = game.world.hash();
  expect(rollback.hashAt(0)).toBeUndefined();
  for (let step = 0; step < 20; step++) rollback.addInput(0, step, { push: 1 });
  expect([rollback.hashAt(0), rollback.hashAt(1)]).toEqual([undefined, undefined]);
  rollback.catchUp();
  expect(rollback.hashAt(0)).toBe(game.world.hash());
  expect(rollback.hashAt(0)).not.toBe(guessed);
  run(rollback, 9);
  expect([rollback.hashAt(4), rollback.hashes().firstStep, rollback.hashes(8).hashes.length]).toEqual([
    undefined,
    5,
    2,
  ]);
});

test("peers find the first step at which they differ", () => {
  const [here, there, twin] = [40, 30, 35].map((steps, i) => {
    const { rollback } = createPeer(1);
    for (let step = 0; step < steps; step++) rollback.addInput(0, step, { push: i === 1 && step === 17 ? 1 : 0 });
    run(rollback, steps);
    return rollback;
  });
  expect(here.firstDifference(JSON.parse(JSON.stringify(there.hashes(10))))).toBe(17);
  expect(there.firstDifference(here.hashes())).toBe(17);
  expect(twin.firstDifference(here.hashes())).toBeUndefined();
});

test("a listener's exception arrives after the work is whole", () => {
  const { rollback, world, calls } = recorder();
  run(rollback, 2);
  const unsubscribe = world.on("afterStep", () => {
    unsubscribe();
    throw new Error("no sound card");
  });
  rollback.addInput(0, 0, "a");
  expect(() => rollback.step()).toThrow("no sound card");
  expect([world.resimulating, rollback.step()]).toEqual([false, true]);
  expect(calls.slice(2)).toEqual(["0:a- again", "1:a- again", "2:a-", "3:a-"]);
});

test("misuse is refused by name", () => {
  const { rollback, world } = recorder();
  rollback.addInput(0, 0, "a");
  rollback.addInput(0, 0, "a");
  const nested = recorder({ apply: () => nested.rollback.step() });
  const gone = recorder();
  gone.world.dispose();
  const refusals = [
    [() => rollback.addInput(0, 0, "b"), /^invalid-argument: player 0 already has/],
    [() => rollback.addInput(2, 0, "a"), /^invalid-argument: player/],
    [() => rollback.addInput(0, 0.5, "a"), /^invalid-argument: step/],
    [() => rollback.addInput(0, 2 ** 40, "a"), /^limit/],
    [() => rollback.firstDifference({ firstStep: 0, hashes: [1] }), /^invalid-argument: hashes\[0\]/],
    [() => recorder({ players: 0 }), /^invalid-argument: players/],
    [() => recorder({ widow: 3 }), /^invalid-argument: widow/],
    [() => recorder({ save() {} }), /^invalid-argument: load/],
    [() => recorder({}, {}), /^invalid-argument: world/],
    [() => nested.rollback.step(), /^busy/],
    [() => gone.rollback.step(), /^destroyed/],
  ];
  for (const [call, refusal] of refusals) expect(codeOf(call)).toMatch(refusal);
  world.step();
  expect(codeOf(() => rollback.step())).toMatch(/only the rollback may step/);
});
