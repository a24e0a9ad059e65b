import { pin } from "../memory/heap";
import { List } from "../memory/table";

/** Which sides of a contact the solver can move. */
export enum Sides {
  /** It is left out of the solver. */
  Neither = 0,
  A = 1,
  B = 2,
  Both = 3,
}

export const POLICY_OFFSET: usize = 16;

/** What the solver needs to know of a contact, beyond its manifold. It is worked out afresh in each step. */
@unmanaged
export class Terms {
  slotA: i32;
  slotB: i32;
  friction: f32;
  restitution: f32;

  surfaceSpeed: f32;
  inverseMassScaleA: f32;
  inverseMassScaleB: f32;
  sides: Sides;
}

/** By the contact's row. */
export const terms = changetype<List<Terms>>(memory.data(offsetof<List<Terms>>()));
pin(terms, new List<Terms>());
