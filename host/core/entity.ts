import { PhysicsError } from "../input/error.js";
import type { KernelExports } from "../kernel/generated/layout.js";
import { floatOfBits, type Remains } from "../kernel/rows.js";
import type { Data, Handle } from "../types/common.js";
import type { Core } from "./core.js";
import type { Registry } from "./registry.js";

/** The last values of a dead handle. */
export interface Grave {
  remains: Remains | null;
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
  /** Its row's last values, once it is dead. */
  #remains: Remains | null = null;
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
    return this.#remains === null && !this.#registry.core.disposed;
  }

  get data(): Data | undefined {
    return this.#data;
  }

  set data(data: Data | undefined) {
    this.#data = data;
  }

  /** Destroying twice does nothing. */
  destroy(): void {
    if (this.alive) this.remove(this.edit());
  }

  /** Takes it out of the kernel, calling `retire` while its row is still whole. */
  protected abstract remove(kernel: KernelExports): void;

  get core(): Core {
    return this.#registry.core;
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
  edit(): KernelExports {
    if (this.#remains) throw new PhysicsError("destroyed", `this ${this.#registry.noun} has been destroyed`);
    return this.core.edit();
  }

  float(column: number, field: number): number {
    return this.#remains ? floatOfBits(this.int(column, field)) : this.#registry.rows.float(column, this.#row, field);
  }

  int(column: number, field: number): number {
    const { rows } = this.#registry;
    return this.#remains
      ? this.#remains.words[this.#remains.start + rows.offsetOf(column) + field]
      : rows.int(column, this.#row, field);
  }

  /** Ends its life in the host. */
  retire(): void {
    this.bury();
    this.#registry.set(this.#row, this, undefined);
  }

  /** Keeps its last values. A restore calls this for a handle that is newer than the snapshot. */
  bury(): void {
    this.#remains = this.lastWords();
  }

  describeGrave(into: Grave): void {
    into.remains = this.#remains;
    into.traits = this.#traits;
  }

  returnToGrave(grave: Grave): void {
    this.#remains = grave.remains;
    this.#traits = grave.traits as Traits;
  }

  /** A subclass that reads nothing from its row can keep nothing. */
  protected lastWords(): Remains {
    return this.#registry.rows.copy(this.#row);
  }

  /** Called before its world is disposed, or its row rewound, for what `float` and `int` cannot reach. */
  keepLastValues?(): void;

  /** A restore calls this, once the kernel is back, for a handle whose life or traits it has changed. */
  revive(traits: Traits): void {
    this.#remains = null;
    this.#traits = traits;
  }
}
