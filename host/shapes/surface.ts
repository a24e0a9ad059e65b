/** The properties of a collider, but for its shape. A new one is a row here and a member in types/bodies.ts. */

import { boolean, finite, nonNegative, range } from "../input/check.js";
import { unknownOption } from "../input/error.js";
import { type AnyOptions, type Entry, type Given, type Option, Options, type Values } from "../input/options.js";
import { layerMask, layerNumber, type Units } from "../input/values.js";
import { PartFlag, SurfaceInput } from "../kernel/generated/layout.js";
import { f32, i32, kernel } from "../kernel/instance.js";
import type { ColliderOptions, Surface } from "../types/bodies.js";
import { oneWaySide, writeOneWay } from "./one-way.js";
import type { PlacedShape } from "./options.js";

export interface SurfaceOption extends Option {
  /** Where the kernel takes it, as a float. */
  readonly field?: SurfaceInput;
  /** The flag that is set while it is not at its default. */
  readonly flag?: PartFlag;
  /** Hands it to the kernel, where a field or a flag is not enough. `input` is the word of the `SurfaceInput`. */
  readonly write?: (input: number, value: never, surface: SurfaceSpec, units: Units) => void;
  /** What the collider's property reads as, where that is not the checked value. */
  readonly get?: (value: never, surface: SurfaceSpec, units: Units) => unknown;
  /** What a scene has, where that is not what the property reads as. */
  readonly save?: (value: never) => unknown;
}

/**
 * Every property's checked value, in the order of `COLLIDER_PROPERTIES`. Once a collider holds one, it is not changed.
 * An object was rejected: code that is shared by all the rows reads one by name three times as slowly.
 */
export type SurfaceSpec = readonly unknown[];

/** A mask of null follows the layer's row of the table. */
function maskOf(mask: number | null, surface: SurfaceSpec, { layers }: Units): number {
  return mask ?? layers.rowOf(surface[LAYER_INDEX] as number);
}

/** What bodies, colliders, tilemaps and tiles all take. */
export const SURFACE_OPTIONS = new Options({
  friction: { check: nonNegative, default: 0.5, field: SurfaceInput.friction, level: "number" },
  restitution: { check: range(0, 1000), default: 0, field: SurfaceInput.restitution, level: "number" },
  surfaceSpeed: { check: finite, default: 0, field: SurfaceInput.surfaceSpeed, level: "number" },
  sensor: { check: boolean, default: false, flag: PartFlag.Sensor, level: "boolean" },
  layer: {
    check: layerNumber,
    default: 0,
    level: "layer",
    write: (input, layer: number) => {
      i32[input + SurfaceInput.layer] = 1 << layer;
    },
    get: (layer: number, _, { layers }) => layers.nameOf(layer),
  },
  mask: {
    check: layerMask,
    default: null,
    level: "layers",
    write: (input, mask: number | null, surface, units) => {
      i32[input + SurfaceInput.mask] = maskOf(mask, surface, units);
    },
    get: (mask: number | null, surface, units) => units.layers.listOf(maskOf(mask, surface, units)),
  },
  oneWay: {
    check: oneWaySide,
    default: null,
    flag: PartFlag.OneWay,
    level: "boolean",
    write: writeOneWay,
    save: (oneWay: unknown) => oneWay ?? false,
  },
} satisfies Record<keyof Surface, SurfaceOption>);

/** What only a collider takes. */
export const COLLIDER_ONLY_OPTIONS = new Options({
  density: { check: nonNegative, default: 1, field: SurfaceInput.density, level: "number" },
  contactSkin: { check: nonNegative, default: 0, field: SurfaceInput.skin },
  enabled: { check: boolean, default: true, flag: PartFlag.Disabled },
} satisfies Record<Exclude<keyof ColliderOptions, keyof Surface | keyof PlacedShape | "data">, SurfaceOption>);

/** The surface's rows come first, so that each has the same index in both tables. */
export const COLLIDER_PROPERTIES = new Options({ ...SURFACE_OPTIONS.rows, ...COLLIDER_ONLY_OPTIONS.rows });

export type SurfaceValues = Values<typeof COLLIDER_PROPERTIES.rows>;

export const SURFACE_ENTRIES: readonly Entry<SurfaceOption>[] = COLLIDER_PROPERTIES.entries;
export const DEFAULT_SURFACE: SurfaceSpec = SURFACE_ENTRIES.map(({ fallback }) => fallback);

const LAYER_INDEX: number = COLLIDER_PROPERTIES.names.indexOf("layer");

export function surfaceValue<Name extends keyof SurfaceValues>(surface: SurfaceSpec, name: Name): SurfaceValues[Name] {
  return surface[COLLIDER_PROPERTIES.names.indexOf(name)] as SurfaceValues[Name];
}

/**
 * `base` with the options that are given laid over it, as a copy if there are any. `properties` is `SURFACE_OPTIONS` or
 * `COLLIDER_PROPERTIES`. A key that is neither one of those nor of `others` is refused, as no option of `noun`.
 */
export function overlaySurface(
  base: SurfaceSpec,
  given: Given,
  units: Units,
  noun: string,
  properties: typeof SURFACE_OPTIONS | typeof COLLIDER_PROPERTIES,
  others?: AnyOptions,
): SurfaceSpec {
  let copy: unknown[] | undefined;
  for (const key in given) {
    const entry = properties.find(key);
    const value = given[key];
    if (!entry && !others?.has(key)) throw unknownOption(key, noun);
    if (!entry || value === undefined) continue;
    copy ??= base.slice();
    copy[entry.index] = entry.check(value, key, units);
  }
  return copy ?? base;
}

/** The options that turn `base` into `surface`. */
export function describeSurface(surface: SurfaceSpec, base: SurfaceSpec, units: Units): Given {
  const options: Record<string, unknown> = {};
  for (const { name, index, row } of SURFACE_ENTRIES) {
    const [value, usual] = [surface[index], base[index]];
    if (Object.is(value, usual) || (typeof value === "object" && JSON.stringify(value) === JSON.stringify(usual)))
      continue;
    options[name] = row.save?.(value as never) ?? row.get?.(value as never, surface, units) ?? value;
  }
  return options;
}

const FIELDS = SURFACE_ENTRIES.flatMap(({ index, row: { field } }) => (field === undefined ? [] : { index, field }));
const FLAGS = SURFACE_ENTRIES.flatMap(({ index, row: { flag } }) => (flag ? { index, flag } : []));
const WRITERS = SURFACE_ENTRIES.flatMap(({ index, row: { write } }) => (write ? { index, write } : []));

/** What the kernel's `SurfaceInput` holds. Only `writeSurface` writes there, and most bodies share their surface. */
const written: { surface?: SurfaceSpec; units?: Units } = {};

/** Hands a surface to the kernel, for its next call that takes one. */
export function writeSurface(surface: SurfaceSpec, units: Units): void {
  if (surface === written.surface && units === written.units) return;
  const input = kernel.surfaceInputAddress() >> 2;
  let flags = 0;
  for (const { index, field } of FIELDS) f32[input + field] = surface[index] as number;
  for (const { index, flag } of FLAGS) if (surface[index] !== DEFAULT_SURFACE[index]) flags |= flag;
  for (const { index, write } of WRITERS) write(input, surface[index] as never, surface, units);
  i32[input + SurfaceInput.flags] = flags;
  written.surface = surface;
  written.units = units;
}
