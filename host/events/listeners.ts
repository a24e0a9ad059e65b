import { callback, oneOf } from "../input/check.js";
import { Interest } from "../kernel/generated/layout.js";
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
export const WORLD_EVENTS: readonly (keyof WorldEvents)[] = [
  ...PAIR_EVENTS,
  "sleep",
  "wake",
  "jointBreak",
  "tear",
  "beforeStep",
  "afterStep",
];

/** An event's bit in `Interest` is its number. */
export function interestOf(listeners: Listeners): number {
  let interest = 0;
  for (const { name } of listeners) interest |= 1 << WORLD_EVENTS.indexOf(name);
  return interest & (Interest.Filter - 1);
}

/** A body or a collider. */
export interface Listened {
  readonly traits: { readonly listeners: Listeners };
  edit(): unknown;
  changeTraits(changes: { listeners: Listeners }): void;
  refreshInterest(): void;
}

export function listenToPairs(target: Listened, name: unknown, listener: Subscription["listener"]): () => void {
  const subscription = { name: oneOf(name, "name", PAIR_EVENTS), listener: callback(listener, "listener") };
  const keep = (listeners: Listeners): void => {
    target.changeTraits({ listeners });
    target.refreshInterest();
  };
  target.edit();
  keep([...target.traits.listeners, subscription]);
  return () => keep(target.traits.listeners.filter((each) => each !== subscription));
}
