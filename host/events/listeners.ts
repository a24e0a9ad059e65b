import { callback, oneOf } from "../input/check.js";
import type { PairEvents, WorldEvents } from "../types/events.js";

export interface Subscription {
  readonly name: keyof WorldEvents;
  readonly listener: (event: never) => void;
}

/** In the order that they were added. A list is replaced, never changed, so that it can be walked while listeners run. */
export type Listeners = readonly Subscription[];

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
  for (const { name } of listeners) {
    const kind = BODY_EVENTS.indexOf(name);
    if (kind >= 0) interest |= 1 << kind;
  }
  return interest;
}

/** A body or a collider. */
export interface Listened {
  readonly traits: { readonly listeners: Listeners };
  forEdit(): unknown;
  changeTraits(changes: { listeners: Listeners }): void;
  refreshInterest(): void;
}

export function listenToPairs(target: Listened, name: unknown, listener: Subscription["listener"]): () => void {
  const subscription = { name: oneOf(name, "name", PAIR_EVENTS), listener: callback(listener, "listener") };
  const keep = (listeners: Listeners): void => {
    target.changeTraits({ listeners });
    target.refreshInterest();
  };
  target.forEdit();
  keep([...target.traits.listeners, subscription]);
  return () => keep(target.traits.listeners.filter((each) => each !== subscription));
}
