import { Manifold } from "../geometry/manifold";
import { Column } from "../memory/column";
import { PagedTable } from "../memory/paged";

export enum ContactFlag {
  TwoPoints = 1 << 0,
  /** A one-way surface has let this pair through, and will until they part. */
  Passing = 1 << 1,
  /** A one-way surface has decided to hold this pair. */
  Landed = 1 << 2,
  /** The above carry over from step to step. */
  Lasting = 7,

  /** Left out of the solver and of events in this step. */
  Ignored = 1 << 3,
  /** Added by a character for its events alone. It is never solved, and joins no island. */
  Reported = 1 << 4,
  /** Needs more than the usual: it has a one-way side, a conveyor or a sleeping body. */
  Special = 1 << 5,
  /** Has been deep since it began, as when bodies are made on one spot. One that a load has pressed deep is not. */
  Buried = 1 << 6,
  /** Is new, or was `Buried` in the last step. */
  MayBeBuried = 1 << 7,
}

export const MANIFOLD_OFFSET: usize = 16;
export const GAPS_OFFSET: usize = 32;
export const IMPULSES_OFFSET: usize = 48;

/** Two parts that touch, or nearly. It fills one cache line, as four 16-byte rows. */
@unmanaged
export class Contact {
  partA: i32;
  partB: i32;
  /** Which tile, where A is a tile surface. */
  child: i32;
  flags: ContactFlag;

  // A `Manifold`, in place.
  normalX: f32;
  normalY: f32;
  x: f32;
  y: f32;
  span: f32;
  gap1: f32;
  gap2: f32;
  leeway: f32;

  // Those of the last substep, which start the next step off.
  impulse1: f32;
  impulse2: f32;
  frictionImpulse: f32;
  /** Along the normal, over the whole step. */
  totalImpulse: f32;

  @inline get manifold(): Manifold {
    return changetype<Manifold>(changetype<usize>(this) + MANIFOLD_OFFSET);
  }

  @inline has(flags: ContactFlag): bool {
    return (this.flags & flags) !== 0;
  }

  @inline copyRow(from: Contact, offset: usize): void {
    v128.store(changetype<usize>(this) + offset, v128.load(changetype<usize>(from) + offset));
  }

  @inline clearImpulses(): void {
    v128.store(changetype<usize>(this), f32x4.splat(0), IMPULSES_OFFSET);
  }
}

/** The contacts of sleeping islands, in lists that hang from their bodies. */
@unmanaged
export class RestingContacts extends PagedTable {
  contact: Column<Contact> = this.column<Contact>();
  next: Column<i32> = this.column<i32>();
}

/** Two colliders that touch or overlap, laid out so that it sorts as a 128-bit key: by first, second, cell and contact. */
@unmanaged
export class Touch {
  second: i32;
  first: i32;
  contact: i32;
  /** Of a sensor tile, and otherwise `NONE`. */
  cell: i32;
}
