/** What a part is to the solver, and so which pairs can push each other. */

import { both, either, Mask, ZERO } from "../math/wide";
import { PartFlag } from "../state/parts";

/** Of an awake part. */
export enum Role {
  Kinematic = 1 << 0,
  Dynamic = 1 << 1,
  Character = 1 << 2,
  Sensor = 1 << 3,
  Solid = 7,
}

/** @inline */
export function roleOf(flags: PartFlag): Role {
  if (flags & PartFlag.Sensor) return Role.Sensor;
  if (flags & PartFlag.Dynamic) return Role.Dynamic;
  return flags & PartFlag.Character ? Role.Character : Role.Kinematic;
}

/** Whether some part with one of the first roles and some part with one of the second could push each other. @inline */
export function rolesCollide(a: Role, b: Role): bool {
  return (a & Role.Solid) !== 0 && (b & Role.Solid) !== 0 && ((a | b) & Role.Dynamic) !== 0;
}

/** Of four pairs, from the union of each one's flags: those in which a part is dynamic and neither is a sensor. @inline */
export function flagsCollide(eitherHas: v128): Mask {
  return i32x4.eq(both(eitherHas, i32x4.splat(PartFlag.Sensor | PartFlag.Dynamic)), i32x4.splat(PartFlag.Dynamic));
}

/** Of four pairs: those in which either mask lacks the other's layer. @inline */
export function layersPass(layerA: v128, maskA: v128, layerB: v128, maskB: v128): Mask {
  return either(i32x4.eq(both(layerA, maskB), ZERO), i32x4.eq(both(maskA, layerB), ZERO));
}
