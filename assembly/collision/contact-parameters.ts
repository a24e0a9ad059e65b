import { larger } from "../math/vector";
import { List } from "../memory/table";
import { Material } from "../state/parts";

/** Which sides of a contact the solver can move. */
export enum Sides {
  /** It is left out of the solver. */
  Neither = 0,
  A = 1,
  B = 2,
  Both = 3,
}

/** What the solver needs to know of a contact, beyond its manifold. It is worked out afresh in each step. */
@unmanaged
export class ContactParameters {
  slotA: i32;
  slotB: i32;
  friction: f32;
  restitution: f32;
  surfaceSpeed: f32;
  inverseMassScaleA: f32;
  inverseMassScaleB: f32;
  sides: Sides;

  @inline setFromMaterials(a: Material, b: Material): void {
    const friction = mixFriction(a, b);
    this.restitution = mixRestitution(a, b);
    this.friction = friction;
    this.inverseMassScaleA = 1;
    this.inverseMassScaleB = 1;
  }
}

/** What a step knows of the world's contacts, by their rows. */
@unmanaged
export class ContactNotes {
  parameters: List<ContactParameters> = new List<ContactParameters>();
  /** The contacts of a dynamic part with one that is not, which is where seams are. */
  oneSided: List<i32> = new List<i32>();
  /** Those that are `Buried`. */
  buried: List<i32> = new List<i32>();
}

/** The geometric mean. @inline */
export function mixFriction(a: Material, b: Material): f32 {
  return sqrt<f32>(a.friction * b.friction);
}

/** @inline */
export function mixRestitution(a: Material, b: Material): f32 {
  return larger(a.restitution, b.restitution);
}
