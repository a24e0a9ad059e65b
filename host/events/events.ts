import type { Core } from "../core/core.js";
import { callback, oneOf } from "../input/check.js";
import { itemsOf } from "../input/persistent-list.js";
import { endFiltering, startFiltering } from "../kernel/access.js";
import {
  EventKind,
  Interest,
  type KernelExports,
  StepEvent,
  Subscriptions,
  Table,
  WorldState,
} from "../kernel/generated/layout.js";
import { hooks, i32 } from "../kernel/instance.js";
import { deref } from "../kernel/rows.js";
import type { ContactFilter } from "../types/bodies.js";
import type { WorldEvents } from "../types/events.js";
import { Filters, WORLD_ID } from "./filters.js";
import { BODY_EVENTS, type Listened, type Subscription, subscribe } from "./listeners.js";
import { mirrored, type PairEvent, readPairEvent } from "./pairs.js";

/** The world whose kernel call may ask a contact filter. */
let filteredWorld: Events | null = null;

/** Only sensor tiles are told apart by cell: a collision's exit names no tile. */
function keyOf({ selfCollider: { id: a }, otherCollider: { id: b }, tile }: PairEvent, enter: EventKind): string {
  const cell = enter === EventKind.TriggerEnter ? `${tile?.x} ${tile?.y}` : "solid";
  return `${Math.min(a, b)} ${Math.max(a, b)} ${cell}`;
}

/** A body, or the world. */
interface Interested {
  writeInterest(): void;
}

/** Delivers a world's events, and holds what users' callbacks throw until the step is complete. */
export class Events {
  /** The pairs whose enter was dropped, and whose exit will be. */
  #dropped = new Set<string>();
  /** The same as a list that snapshots can share, or null where it is out of date. */
  #droppedList: readonly string[] | null = [];
  readonly #core: Core;
  readonly filters: Filters;
  readonly #stepEvent: { readonly dt: number };
  /** The world's own listeners, apart by name, so that an event passes over none that are for another. */
  readonly #byName = new Map<keyof WorldEvents, Listened>();
  /** Whose interest the kernel has yet to be told. It is a sum over many lists, so it waits until the kernel needs it. */
  readonly #staleInterests = new Set<Interested>();
  readonly #warned = new Set<string>();
  readonly #listenerErrors: unknown[] = [];
  readonly #filterErrors: unknown[] = [];

  constructor(core: Core) {
    this.#core = core;
    this.filters = new Filters(core);
    this.#stepEvent = Object.freeze({ dt: 1 / core.config.stepRate });
    hooks.filterContact = Events.#askFilters;
  }

  get droppedPairs(): readonly string[] {
    this.#droppedList ??= [...this.#dropped];
    return this.#droppedList;
  }

  set droppedPairs(keys: readonly string[]) {
    if (keys !== this.#droppedList) this.#dropped = new Set(keys);
    this.#droppedList = keys;
  }

  static #askFilters(address: number): boolean {
    const events = filteredWorld as Events;
    const interrupted = startFiltering();
    try {
      return events.filters.allow(address >> 2);
    } catch (error) {
      events.#filterErrors[0] ??= error;
      return true;
    } finally {
      endFiltering(interrupted);
    }
  }

  /** The kernel, for a call that may ask contact filters. Follow it with `endFilteredCall`, and then a `rethrow`. */
  beginFilteredCall(): KernelExports {
    const kernel = this.#core.forEdit();
    kernel.refreshMasses();
    if (this.#staleInterests.size) this.#writeInterests();
    filteredWorld = this;
    return kernel;
  }

  endFilteredCall(): void {
    filteredWorld = null;
    // A filter may have filled a view in the middle of the call.
    this.#core.edits++;
  }

  rethrowFromFilters(): void {
    if (this.#filterErrors.length) throw this.#filterErrors.pop();
  }

  /** Throws the first thing that a filter or a listener threw. */
  rethrow(): void {
    if (!this.#listenerErrors.length && !this.#filterErrors.length) return;
    throw [...this.#filterErrors.splice(0), ...this.#listenerErrors.splice(0)][0];
  }

  warnOnce(message: string): void {
    if (!this.#warned.has(message)) console.warn(`thud2d: ${message}`);
    this.#warned.add(message);
  }

  noteInterest(interest: number): void {
    i32[deref(this.#core.world + WorldState.subscriptions) + Subscriptions.anywhere] |= interest;
  }

  markInterestStale(owner: Interested): void {
    this.#staleInterests.add(owner);
  }

  #writeInterests(): void {
    for (const owner of this.#staleInterests) owner.writeInterest();
    this.#staleInterests.clear();
  }

  /** Tells the kernel what the world itself listens for. */
  writeInterest(): void {
    let interest = this.filters.everywhere ? Interest.Filter : 0;
    for (const [kind, name] of BODY_EVENTS.entries()) {
      const target = this.#byName.get(name);
      if (target && itemsOf(target.traits.listeners).length) interest |= 1 << kind;
    }
    i32[deref(this.#core.world + WorldState.subscriptions) + Subscriptions.everywhere] = interest;
    this.noteInterest(interest);
  }

  setFilter(filter: ContactFilter | null): void {
    if (filter !== null) callback(filter, "filter");
    const kernel = this.#core.forEdit();
    const { everywhere } = this.filters;
    if (filter !== everywhere && this.filters.changeWakes(WORLD_ID, everywhere)) kernel.wakeAll();
    this.restoreFilter(filter);
  }

  /** As `setFilter`, waking nothing. */
  restoreFilter(filter: ContactFilter | null): void {
    if (filter === this.filters.everywhere) return;
    this.filters.everywhere = filter;
    this.markInterestStale(this);
  }

  on(name: unknown, listener: Subscription["listener"]): () => void {
    const checked = oneOf(name, "name", this.#core.features.eventNames);
    callback(listener, "listener");
    this.#core.forQuery();
    const target: Listened = this.#byName.get(checked) ?? {
      traits: { listeners: [] },
      changeTraits: (changes) => Object.assign(target.traits, changes),
      refreshInterest: () => this.markInterestStale(this),
    };
    this.#byName.set(checked, target);
    return subscribe(target, checked, listener);
  }

  #emitOnWorld(name: keyof WorldEvents, event: unknown): void {
    const target = this.#byName.get(name);
    if (target) this.#emit(target, name, event);
  }

  /** A listener that an earlier one has removed is not called. */
  #emit(target: Listened, name: keyof WorldEvents, event: unknown): void {
    const listeners = itemsOf(target.traits.listeners);
    for (let i = 0; i < listeners.length; i++) {
      const subscription = listeners[i];
      const { listener } = subscription;
      if (subscription.name !== name) continue;
      const current = subscription.wasRemoved ? itemsOf(target.traits.listeners) : listeners;
      if (current !== listeners && !current.includes(subscription)) continue;
      try {
        listener(event as never);
      } catch (error) {
        this.#listenerErrors.push(error);
      }
    }
  }

  /** Whether a pair's event is to be left out, because a side was destroyed before its enter could be delivered. */
  #drops(kind: EventKind, event: PairEvent): boolean {
    const enter = kind < EventKind.TriggerEnter ? EventKind.CollisionEnter : EventKind.TriggerEnter;
    if (kind - enter === EventKind.CollisionExit) {
      if (!this.#dropped.size || !this.#dropped.delete(keyOf(event, enter))) return false;
    } else {
      if (event.selfCollider.alive && event.otherCollider.alive) return false;
      if (kind === enter) this.#dropped.add(keyOf(event, enter));
    }
    this.#droppedList = null;
    return true;
  }

  #emitPair(kind: EventKind, event: PairEvent): void {
    if (this.#drops(kind, event)) return;
    const name = BODY_EVENTS[kind];
    const { selfCollider, otherCollider } = event;
    this.#emit(selfCollider, name, event);
    this.#emit(selfCollider.body, name, event);
    if (itemsOf(otherCollider.traits.listeners).length || itemsOf(otherCollider.body.traits.listeners).length) {
      const mirror = mirrored(event);
      this.#emit(otherCollider, name, mirror);
      this.#emit(otherCollider.body, name, mirror);
    }
    this.#emitOnWorld(name, event);
  }

  #read(kind: EventKind, word: number): unknown {
    const core = this.#core;
    if (kind <= EventKind.TriggerExit) return readPairEvent(core, word);
    return core.features.events[kind]?.read(core, word) ?? core.bodies.at(i32[word + StepEvent.first]);
  }

  get #firstEvent(): number {
    return deref(deref(this.#core.world + WorldState.events) + Table.WORDS);
  }

  applyFeatureEvents(count: number): void {
    const { events } = this.#core.features;
    for (let i = 0; i < count; i++) {
      const word = this.#firstEvent + i * StepEvent.WORDS;
      events[i32[word + StepEvent.kind]]?.apply?.(this.#core, word);
    }
  }

  /** All are read before any listener runs, since a listener may reuse the rows that they name. */
  #deliver(count: number): void {
    const kinds: EventKind[] = [];
    const events: unknown[] = [];
    for (let i = 0, word = this.#firstEvent; i < count; i++, word += StepEvent.WORDS) {
      kinds.push(i32[word + StepEvent.kind]);
      events.push(this.#read(kinds[i], word));
    }
    for (let i = 0; i < count; i++) {
      if (kinds[i] <= EventKind.TriggerExit) this.#emitPair(kinds[i], events[i] as PairEvent);
      else this.#emitOnWorld(this.#core.features.events[kinds[i]]?.name ?? BODY_EVENTS[kinds[i]], events[i]);
    }
  }

  beforeStep(): void {
    this.#emitOnWorld("beforeStep", this.#stepEvent);
  }

  afterStep(eventCount: number): void {
    if (eventCount) this.#deliver(eventCount);
    this.#emitOnWorld("afterStep", this.#stepEvent);
  }
}
