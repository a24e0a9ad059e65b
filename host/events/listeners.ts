import type { Core } from "../core/core.js";
import { callback, oneOf } from "../input/check.js";
import { itemsOf, type PersistentList, withItem, withoutItem } from "../input/persistent-list.js";
import type { PairEvents, WorldEvents } from "../types/events.js";

export interface Subscription {
  readonly name: keyof WorldEvents;
  readonly listener: (event: never) => void;
  /** Whether it has ever been removed. A restore may have brought it back since. */
  wasRemoved: boolean;
}

export type Listeners = PersistentList<Subscription>;

/** In the order of the kernel's `EventKind`. */
export const PAIR_EVENTS: readonly (keyof PairEvents)[] = [
  "collisionEnter",
  "collisionStay",
  "collisionExit",
  "triggerEnter",
  "triggerStay",
  "triggerExit",
];
export const BODY_EVENTS: readonly (keyof WorldEvents)[] = [...PAIR_EVENTS, "sleep", "wake"];

/** An event's bit in `Interest` is its `EventKind`. The kernel raises the other events whether or not anyone listens. */
export function interestOf(listeners: Listeners): number {
  let interest = 0;
  for (const { name } of itemsOf(listeners)) {
    const kind = BODY_EVENTS.indexOf(name);
    if (kind >= 0) interest |= 1 << kind;
  }
  return interest;
}

/** A body, a collider, or one of the world's events. */
export interface Listened {
  readonly traits: { readonly listeners: Listeners };
  changeTraits(changes: { listeners: Listeners }): void;
  refreshInterest(): void;
}

/** Returns the function that unsubscribes. */
export function subscribe(target: Listened, name: keyof WorldEvents, listener: Subscription["listener"]): () => void {
  const subscription = { name, listener, wasRemoved: false };
  const keep = (listeners: Listeners): void => {
    target.changeTraits({ listeners });
    target.refreshInterest();
  };
  keep(withItem(target.traits.listeners, subscription));
  return () => {
    subscription.wasRemoved = true;
    keep(withoutItem(target.traits.listeners, subscription));
  };
}

export function listenToPairs(
  target: Listened & { readonly core: Core; forEdit(): unknown },
  name: unknown,
  listener: Subscription["listener"],
): () => void {
  const checked = oneOf(name, "name", PAIR_EVENTS);
  callback(listener, "listener");
  target.forEdit();
  // At once, since a body that is destroyed before the next step still hears of its exits.
  target.core.events.noteInterest(1 << PAIR_EVENTS.indexOf(checked));
  return subscribe(target, checked, listener);
}
