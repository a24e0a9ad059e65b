/** The part of a query's filter that the kernel can judge. Tags and callbacks are the host's. */
import { List, NONE } from "../memory/table";
import { Filter, PartFlag } from "../state/parts";
import { world } from "../state/world";
import { isOnSolidSide } from "./solid-side";

export enum Sift {
  Solids = 1 << 0,
  Sensors = 1 << 1,
  OneWays = 1 << 2,
  /** One-way colliders count only from their solid side. */
  Facing = 1 << 3,
  IgnoreStart = 1 << 4,
  /** `layers` was given, and stands in for both sides' masks. */
  Layers = 1 << 5,
}

@unmanaged
class Sieve {
  /** Counts the queries, so that one's exclusions need no clearing. */
  serial: u64;
  layers: u32;
  flags: Sift;
  /** The collider whose overlaps are sought, or `NONE`. */
  asker: i32;

  @inline has(flags: Sift): bool {
    return (this.flags & flags) !== 0;
  }
}

export const sieve = changetype<Sieve>(memory.data(offsetof<Sieve>(), 8));
/** By body: the last query that left it out. */
const exclusions = new List<u64>();

/** Begins a query. */
export function setSieve(layers: u32, flags: Sift): void {
  sieve.serial++;
  sieve.layers = layers;
  sieve.flags = flags;
  sieve.asker = NONE;
}

export function excludeBody(body: i32): void {
  if (body >= exclusions.count) exclusions.extend(body + 1 - exclusions.count);
  exclusions[body] = sieve.serial;
}

/** The pairs that raise trigger events. */
function couldTrigger(a: Filter, b: Filter): bool {
  if (!((a.flags | b.flags) & PartFlag.Sensor) || a.flags & b.flags & PartFlag.Static) return false;
  return sieve.has(Sift.Layers) ? a.body !== b.body : a.meets(b);
}

/** @inline */
export function admits(part: i32): bool {
  const filter = world.parts.filter[part];
  return (
    (filter.layer & sieve.layers) !== 0 &&
    filter.has(PartFlag.Active) &&
    sieve.has(filter.has(PartFlag.Sensor) ? Sift.Sensors : Sift.Solids) &&
    (!filter.has(PartFlag.OneWay) || sieve.has(Sift.OneWays)) &&
    (filter.body >= exclusions.count || exclusions[filter.body] !== sieve.serial) &&
    (sieve.asker === NONE || couldTrigger(world.parts.filter[sieve.asker], filter))
  );
}

/** Whether only a part's solid face may be hit. @inline */
export function mustFace(part: i32): bool {
  return sieve.has(Sift.Facing) && world.parts.filter[part].has(PartFlag.OneWay);
}

/** Whether a hit with this normal counts. */
export function admitsNormal(part: i32, normalX: f32, normalY: f32): bool {
  return !mustFace(part) || isOnSolidSide(part, normalX, normalY);
}
