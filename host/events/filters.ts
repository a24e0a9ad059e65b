import type { ColliderHandle } from "../bodies/collider.js";
import type { Core } from "../core/core.js";
import { between, boolean } from "../input/check.js";
import { PendingContact as Fields } from "../kernel/generated/layout.js";
import { f32, i32 } from "../kernel/instance.js";
import { SURFACE_OPTIONS } from "../shapes/surface.js";
import type { Body, ContactFilter, PendingContact } from "../types/bodies.js";
import type { Vec2 } from "../types/common.js";
import { comesFirst, tileOf } from "./pairs.js";

const readScale = (value: unknown, name: string): number => between(value, name, 0, 1e6);

/** The kernel's record of the pair that is being asked about, from one side. */
class PendingView implements PendingContact {
  #word = 0;
  #flipped = false;
  #first!: ColliderHandle;
  #second!: ColliderHandle;

  /** Whether the filter lets the pair collide. */
  ask(filter: ContactFilter, word: number, first: ColliderHandle, second: ColliderHandle, flipped: boolean): boolean {
    this.#word = word;
    this.#first = first;
    this.#second = second;
    this.#flipped = flipped;
    const verdict: unknown = filter(this);
    // A filter that only writes to the contact may return nothing.
    return verdict === undefined || boolean(verdict, "what a contact filter returns");
  }

  get selfCollider(): ColliderHandle {
    return this.#flipped ? this.#second : this.#first;
  }

  get otherCollider(): ColliderHandle {
    return this.#flipped ? this.#first : this.#second;
  }

  get self(): Body {
    return this.selfCollider.body;
  }

  get other(): Body {
    return this.otherCollider.body;
  }

  get tile(): Vec2 | undefined {
    return tileOf(this.#first, this.#second, i32[this.#word + Fields.cell]);
  }

  get normal(): Vec2 {
    const sign = this.#flipped ? -1 : 1;
    return { x: sign * f32[this.#word + Fields.normalX] + 0, y: sign * f32[this.#word + Fields.normalY] + 0 };
  }

  get depth(): number {
    return f32[this.#word + Fields.depth];
  }

  get friction(): number {
    return f32[this.#word + Fields.friction];
  }

  set friction(value: number) {
    f32[this.#word + Fields.friction] = SURFACE_OPTIONS.rows.friction.check(value, "friction");
  }

  get restitution(): number {
    return f32[this.#word + Fields.restitution];
  }

  set restitution(value: number) {
    f32[this.#word + Fields.restitution] = SURFACE_OPTIONS.rows.restitution.check(value, "restitution");
  }

  #scaleWord(ofSelf: boolean): number {
    return this.#word + (ofSelf === this.#flipped ? Fields.secondInverseMassScale : Fields.firstInverseMassScale);
  }

  get selfInverseMassScale(): number {
    return f32[this.#scaleWord(true)];
  }

  set selfInverseMassScale(value: number) {
    f32[this.#scaleWord(true)] = readScale(value, "selfInverseMassScale");
  }

  get otherInverseMassScale(): number {
    return f32[this.#scaleWord(false)];
  }

  set otherInverseMassScale(value: number) {
    f32[this.#scaleWord(false)] = readScale(value, "otherInverseMassScale");
  }
}

/** Stands for the world among the ids of colliders. */
export const WORLD_ID = -1;

/**
 * The owners that may be given a filter without waking anything, so that a new or loaded game can put its filters in
 * place and play on. After an exact load it is those that had one when saved. The next step ends it.
 */
export type AwaitedFilters = "all" | ReadonlySet<number>;

const NONE_AWAITED: AwaitedFilters = new Set();

/** Asks a world's filters about the pairs that the kernel finds. */
export class Filters {
  /** For every solid pair. */
  everywhere: ContactFilter | null = null;
  awaited: AwaitedFilters = "all";
  readonly #core: Core;
  readonly #view = new PendingView();

  constructor(core: Core) {
    this.#core = core;
  }

  /** Whether replacing this owner's filter must wake what it could affect. */
  changeWakes(id: number, current: ContactFilter | null): boolean {
    return this.awaited !== "all" && (current !== null || !this.awaited.has(id));
  }

  stopAwaiting(): void {
    this.awaited = NONE_AWAITED;
  }

  /** What a world that is loaded from this one awaits, as JSON. */
  get awaitedOnLoad(): "all" | number[] {
    if (this.awaited === "all") return "all";
    const owners = this.#core.colliders.living().filter(({ traits }) => traits.filter);
    return [...new Set([...this.awaited, ...(this.everywhere ? [WORLD_ID] : []), ...owners.map(({ id }) => id)])];
  }

  /** The world's filter goes first, so that a collider's own can overwrite what it sets. */
  allow(word: number): boolean {
    const first = this.#core.colliders.at(i32[word + Fields.first]);
    const second = this.#core.colliders.at(i32[word + Fields.second]);
    const view = this.#view;
    if (this.everywhere && !view.ask(this.everywhere, word, first, second, !comesFirst(first, second, false)))
      return false;
    if (first.traits.filter && !view.ask(first.traits.filter, word, first, second, false)) return false;
    return !second.traits.filter || view.ask(second.traits.filter, word, first, second, true);
  }
}
