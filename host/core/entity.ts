import { PhysicsError } from "../input/error.js";
import { floatOfBits } from "../kernel/float.js";
import type { KernelExports } from "../kernel/generated/layout.js";
import type { Tombstone } from "../kernel/rows.js";
import type { Data, Handle } from "../types/common.js";
import type { Core } from "./core.js";
import type { Registry } from "./registry.js";

/** What a snapshot keeps of a destroyed handle. */
export interface SavedTombstone {
  tombstone: Tombstone | null;
  traits: object;
}

/**
 * What every handle is: a row in one of the kernel's tables, and traits. Traits are what only the host knows, such as
 * tags and listeners. They are never changed in place, so that a snapshot can keep them by reference.
 *
 * The members that `Handle` does not name are for the host's own use, and are in no public type.
 */
export abstract class Entity<Traits extends object> implements Handle {
  readonly #registry: Registry<Entity<Traits>>;
  #id: number;
  #row: number;
  #traits: Traits;
  /** Null until it is destroyed. */
  #tombstone: Tombstone | null = null;
  #data: Data | undefined;

  /** Takes the next id, and enters itself in the registry. */
  constructor(registry: Registry<Entity<Traits>>, row: number, traits: Traits, data: Data | undefined) {
    this.#registry = registry;
    this.#id = registry.core.takeId();
    this.#row = row;
    this.#traits = traits;
    this.#data = data;
    registry.set(row, this, traits);
  }

  get id(): number {
    return this.#id;
  }

  /** For a scene that is being loaded, before anything has looked it up by id. */
  renumber(id: number, row: number = this.#row): void {
    this.#id = id;
    this.#row = row;
  }

  get alive(): boolean {
    return this.#tombstone === null && !this.#registry.core.disposed;
  }

  get data(): Data | undefined {
    return this.#data;
  }

  set data(data: Data | undefined) {
    this.#data = data;
  }

  /** Destroying twice does nothing. */
  destroy(): void {
    if (this.alive) this.remove(this.forEdit());
  }

  /** Takes it out of the kernel, calling `unregister` while its row is still whole. */
  protected abstract remove(kernel: KernelExports): void;

  get core(): Core {
    return this.#registry.core;
  }

  /** The word where its row of a column starts. It moves when the table grows. */
  protected word(column: number): number {
    return this.#registry.rows.word(column, this.#row);
  }

  get row(): number {
    return this.#row;
  }

  get traits(): Traits {
    return this.#traits;
  }

  changeTraits(changes: Partial<Traits>): void {
    this.#traits = { ...this.#traits, ...changes };
    if (this.alive) this.#registry.set(this.#row, this, this.#traits);
  }

  /** The kernel, ready to change this. Check the arguments first: reading them can run the user's getters. */
  forEdit(): KernelExports {
    if (this.#tombstone) throw new PhysicsError("destroyed", `this ${this.#registry.table.noun} has been destroyed`);
    return this.core.forEdit();
  }

  float(column: number, field: number): number {
    return this.#tombstone ? floatOfBits(this.int(column, field)) : this.#registry.rows.float(column, this.#row, field);
  }

  int(column: number, field: number): number {
    const { rows } = this.#registry;
    return this.#tombstone
      ? this.#tombstone.words[this.#tombstone.start + rows.offsetOf(column) + field]
      : rows.int(column, this.#row, field);
  }

  /** Marks it destroyed, and takes it out of the registry. */
  unregister(): void {
    this.markDestroyed();
    this.#registry.set(this.#row, this, undefined);
  }

  /** Leaves a tombstone. A restore calls this for a handle that is newer than the snapshot. */
  markDestroyed(): void {
    this.#tombstone = this.createTombstone();
  }

  saveTombstone(into: SavedTombstone): void {
    into.tombstone = this.#tombstone;
    into.traits = this.#traits;
  }

  restoreTombstone(saved: SavedTombstone): void {
    this.#tombstone = saved.tombstone;
    this.#traits = saved.traits as Traits;
  }

  /** A subclass that never reads its row can return `EMPTY_TOMBSTONE`. */
  protected createTombstone(): Tombstone {
    return this.#registry.rows.copy(this.#row);
  }

  /** Copies the values that are not in its row. Called before its world is disposed, or a restore destroys it. */
  keepLastValues?(): void;

  /** A restore calls this, once the kernel is back, for a handle that it has brought back, or whose traits it has changed. */
  revive(traits: Traits): void {
    this.#tombstone = null;
    this.#traits = traits;
  }
}
