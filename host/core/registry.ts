import { invalid, PhysicsError } from "../input/error.js";
import type { WorldState } from "../kernel/generated/layout.js";
import { deref, Rows } from "../kernel/rows.js";
import type { Core } from "./core.js";

/** What a registry needs of its handles. */
export interface Registered {
  readonly id: number;
  readonly alive: boolean;
  readonly core: Core;
  markDestroyed(): void;
  revive(traits: object): void;
  keepLastValues?(): void;
}

/** A table of the kernel's whose rows have handles. */
export interface HandleTable<Handle> {
  readonly field: WorldState;
  /** What errors call one of its handles. */
  readonly noun: string;
  readonly type: abstract new (...args: never[]) => Handle;
}

const PAGE_SHIFT = 7;
const PAGE_ROWS = 1 << PAGE_SHIFT;

/** A destroyed handle stays until its row is reused, with no traits, so that its last exit events can name it. */
export interface RegistryPage {
  readonly handles: (Registered | undefined)[];
  readonly traits: (object | undefined)[];
  /** A snapshot holds it, so the next edit makes a copy. */
  shared: boolean;
}

const EMPTY: RegistryPage = { handles: [], traits: [], shared: true };

/** The handles of one table, by row. Its pages are copied on write, so a snapshot or a restore costs only what has changed. */
export class Registry<Handle extends Registered> {
  readonly core: Core;
  readonly rows: Rows;
  readonly table: HandleTable<Handle>;
  readonly #pages: RegistryPage[] = [];
  /** Made on the first look-up by id. */
  #byId: Map<number, Handle> | null = null;
  /** Whether its handles hold values outside their rows. */
  #keepsLastValues = false;

  constructor(core: Core, table: HandleTable<Handle>) {
    this.core = core;
    this.rows = new Rows(deref(core.world + table.field));
    this.table = table;
  }

  /** The handle that has this row, or had it last. */
  at(row: number): Handle {
    return this.#pages[row >> PAGE_SHIFT]?.handles[row & (PAGE_ROWS - 1)] as Handle;
  }

  set(row: number, handle: Handle, traits: object | undefined): void {
    const index = row >> PAGE_SHIFT;
    while (this.#pages.length <= index) this.#pages.push(EMPTY);
    let page = this.#pages[index];
    if (page.shared) {
      page = { handles: page.handles.slice(), traits: page.traits.slice(), shared: false };
      this.#pages[index] = page;
    }
    page.handles[row & (PAGE_ROWS - 1)] = handle;
    page.traits[row & (PAGE_ROWS - 1)] = traits;
    if (handle.keepLastValues) this.#keepsLastValues = true;
    if (traits) this.#byId?.set(handle.id, handle);
    else this.#byId?.delete(handle.id);
  }

  /** In order of row. */
  living(): Handle[] {
    const living: Handle[] = [];
    for (const { handles, traits } of this.#pages) {
      for (let i = 0; i < traits.length; i++) if (traits[i]) living.push(handles[i] as Handle);
    }
    return living;
  }

  withId(id: number): Handle | undefined {
    this.#byId ??= new Map(this.living().map((handle) => [handle.id, handle]));
    return this.#byId.get(id);
  }

  /** Checks that a user's value is a living handle of this class, and of this world. */
  check(value: unknown, name: string): Handle {
    if (!(value instanceof this.table.type)) throw invalid(name, `a ${this.table.noun}`, value);
    if (value.core !== this.core) throw new PhysicsError("invalid-argument", `${name} belongs to another world`);
    if (!value.alive) throw new PhysicsError("destroyed", `${name} has been destroyed`);
    return value;
  }

  save(into: RegistryPage[]): void {
    into.length = this.#pages.length;
    for (let index = 0; index < into.length; index++) {
      into[index] = this.#pages[index];
      into[index].shared = true;
    }
  }

  /** The first half of a restore, before the kernel's rows are overwritten. */
  markNewerDestroyed(saved: readonly RegistryPage[]): void {
    for (let index = 0; index < this.#pages.length; index++) {
      const now = this.#pages[index];
      const then = saved[index] ?? EMPTY;
      for (let i = 0; now !== then && i < now.traits.length; i++) {
        const handle = now.handles[i] as Handle;
        if (!now.traits[i] || (then.traits[i] && then.handles[i] === handle)) continue;
        handle.keepLastValues?.();
        handle.markDestroyed();
        this.#byId?.delete(handle.id);
      }
    }
  }

  /** The second half, once the kernel is back. */
  restore(saved: readonly RegistryPage[]): void {
    for (let index = 0; index < saved.length; index++) {
      const now = this.#pages[index] ?? EMPTY;
      const then = saved[index];
      this.#pages[index] = then;
      for (let i = 0; now !== then && i < then.traits.length; i++) {
        const [handle, traits] = [then.handles[i] as Handle, then.traits[i]];
        if (!traits || (now.traits[i] === traits && now.handles[i] === handle)) continue;
        handle.revive(traits);
        this.#byId?.set(handle.id, handle);
      }
    }
    this.#pages.length = saved.length;
  }

  /** Keeps what the handles read, before the world goes. */
  freeze(): void {
    if (this.#keepsLastValues) for (const handle of this.living()) handle.keepLastValues?.();
    this.rows.freeze();
  }
}
