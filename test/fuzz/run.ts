/** Plays seeded rounds of calls on one world. A round depends only on its seed and on the state that it starts from. */
import { PhysicsError } from "thud2d";
import { keepLedger } from "../support/ledger.js";
import { PAIR_EVENTS } from "../support/stage.js";
import { CHANGES, QUESTIONS, TARGETS } from "./calls.js";
import { Values } from "./values.js";

const KINDS = Object.keys(CHANGES).flatMap((kind) => CHANGES[kind].map((change) => ({ kind, change })));
const MOST_BODIES = 40;

function isFiniteThroughout(value) {
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object" || value === null || value.destroy) return true;
  return ArrayBuffer.isView(value) ? value.every(Number.isFinite) : Object.values(value).every(isFiniteThroughout);
}

function requireFinite(value, source) {
  if (!isFiniteThroughout(value)) throw new Error(`a number is not finite, from ${source}`);
}

/** The refusals that good arguments can meet: a change that this kind of object does not take. */
const isExpected = (error) =>
  error instanceof PhysicsError && (error.code === "unsupported" || /polyline/.test(error.message));

export class Run {
  calls = 0;
  graves = [];
  /** The world's contact filter, which a loaded world has to be given. */
  filter = null;
  #log = [];
  #asking;
  #editsLeft = 0;

  constructor(world, model, { isWild, hasFilters }) {
    Object.assign(this, { world, model, isWild, hasFilters, ledger: keepLedger(world) });
    for (const name of [...PAIR_EVENTS, "beforeStep", "afterStep", "sleep", "wake", "jointBreak", "tear"]) {
      world.on(name, (event) => this.#hear(name, event));
    }
  }

  #hear(name, event) {
    requireFinite(event, name);
    if (name === "jointBreak") this.model.remove(event.id);
    this.#log.push(`${name} ${event.id ?? [event.selfCollider?.id, event.otherCollider?.id, event.impulse, event.a]}`);
    if (this.#editsLeft-- > 0 && this.v.chance(0.3))
      this.#change(this.v.chance() && event.other?.alive ? event.other : undefined);
  }

  #change(body) {
    const { world, v } = this;
    const isFull = world.stats.bodies > MOST_BODIES;
    const { kind, change } = isFull ? { kind: "body", change: CHANGES.body[0] } : v.pick(KINDS);
    const target = (kind === "body" && body) || TARGETS[kind](world, v);
    if (!target) return;
    const before = world.hash();
    this.calls++;
    try {
      requireFinite(change(this, target), change);
    } catch (error) {
      if (!isExpected(error)) throw error;
      if (world.hash() !== before) throw new Error(`a refusal changed the world: ${error.message}`);
    }
    if (this.#asking.chance(0.3)) this.#ask();
  }

  #ask() {
    const before = this.world.hash();
    const question = this.#asking.pick(QUESTIONS);
    this.calls++;
    requireFinite(question(this.world, this.#asking), question);
    const grave = this.#asking.pick(this.graves);
    if (grave && !grave.alive) grave.destroy();
    if (this.world.hash() !== before) throw new Error(`asking changed the world: ${question}`);
  }

  /** Returns all that it saw. Which questions are asked along the way goes by `askingSeed`, and must not matter. */
  play(seed, askingSeed) {
    this.v = new Values(seed, this.isWild);
    this.#asking = new Values(askingSeed, this.isWild);
    this.#log = [];
    for (let count = this.v.pick([0, 3, 10, 30, 90]); count > 0; count--) this.#change();
    this.#editsLeft = this.v.pick([0, 0, 10, 40]);
    const steps = this.v.pick([0, 1, 1, 1, 2, 2, 5, 5, 20]);
    this.calls++;
    this.world.step(steps);
    requireFinite(
      [this.world.poses, this.world.velocities, this.world.softBodies().map(({ points }) => points)],
      "the state",
    );
    const faults = [...this.ledger.faults, ...this.model.faultsOf(this.world)];
    if (faults.length) throw new Error(faults.join("\n"));
    return [...this.#log, this.world.hash()].join("\n");
  }

  /** One more step, in which the listeners change nothing. */
  finish() {
    this.#editsLeft = 0;
    this.world.step();
  }

  setFilter(filter) {
    this.world.setContactFilter(filter);
    this.filter = filter;
  }

  mark() {
    const { world, model, ledger, filter } = this;
    return { snapshot: world.snapshot(), model: model.copy(), open: new Set(ledger.open), filter };
  }

  goBackTo({ snapshot, model, open, filter }) {
    this.filter = filter;
    this.world.restore(snapshot);
    this.model = model.copy();
    this.ledger.open = new Set(open);
  }
}
