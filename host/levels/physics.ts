/** The custom properties that mean something to the simulation. Names match in any letter case and word spacing. */

import { between, boolean, oneOf } from "../input/check.js";
import { invalid } from "../input/error.js";
import type { Entry, Option } from "../input/options.js";
import { BODY_OPTIONS, SURFACE_OPTIONS } from "../internal.js";
import type { BodyOptions, Surface } from "../types/bodies.js";
import type { Layer } from "../types/common.js";
import type { Properties } from "./types.js";

type Reader = (value: unknown, name: string) => unknown;

/** A new property in Tiled is a string, and is often left as one. */
export const toNumber = (value: unknown): unknown =>
  typeof value === "string" && /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(value.trim()) ? Number(value) : value;

export function toBoolean(value: unknown): unknown {
  if (typeof value !== "string" && typeof value !== "number") return value;
  const word = String(value).trim();
  return /^(true|yes|1)$/i.test(word) || (/^(false|no|0)$/i.test(word) ? false : value);
}

const toList = (value: unknown): unknown[] =>
  typeof value === "string" ? value.split(",").map((item) => item.trim()) : Array.isArray(value) ? value : [value];

const flag: Reader = (value, name) => boolean(toBoolean(value), name);

function layer(value: unknown, name: string): Layer {
  if (typeof value === "string" || typeof value === "number") return value;
  throw invalid(name, "a layer's name or number", value);
}

function slope(value: unknown, name: string): number[] {
  const heights = toList(value);
  if (heights.length !== 2) throw invalid(name, 'two heights, such as "0, 1"', value);
  return heights.map((height) => between(toNumber(height), name, 0, 1));
}

/** By an option's `level`. A layer's name is checked later, by the world that the level is added to. */
const READERS: Record<Required<Option>["level"], (check: Reader) => Reader> = {
  number: (check) => (value, name) => check(toNumber(value), name),
  boolean: () => flag,
  layer: () => layer,
  layers: () => (value, name) => toList(value).map((item) => layer(item, name)),
};

function readersOf(entries: readonly Entry[]): Record<string, Reader> {
  return Object.fromEntries(
    entries.flatMap(({ name, check, row: { level } }) => (level ? [[name, READERS[level](check as Reader)]] : [])),
  );
}

const SURFACE = readersOf(SURFACE_OPTIONS.entries);

const BODY: Record<string, Reader> = {
  bodyType: (value, name) => oneOf(typeof value === "string" ? plain(value) : value, name, BODY_TYPES),
  dynamic: flag,
  ...readersOf(BODY_OPTIONS.entries.filter(({ name }) => !SURFACE_OPTIONS.has(name))),
};

const BODY_TYPES = ["static", "kinematic", "dynamic"] as const;
const SOLID = { solid: flag, collides: flag, collidable: flag };
const SLOPE = { slope, ceiling: flag };

/** `One_Way` and `one way` both become `oneway`. */
export const plain = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");

const NAMES = new Map(Object.keys({ ...SURFACE, ...BODY, ...SOLID, ...SLOPE }).map((name) => [plain(name), name]));

/** Reads the properties that `readers` names. An unset LDtk field is null, and an unset Tiled one is empty. */
function pick<Result>(properties: Properties, readers: Record<string, Reader>): Result {
  const result: Properties = {};
  for (const [given, value] of Object.entries(properties)) {
    const name = NAMES.get(plain(given));
    if (name && name in readers && (value ?? "") !== "") result[name] = readers[name](value, `property "${given}"`);
  }
  return result as Result;
}

export const surfaceIn = (properties: Properties): Surface => pick(properties, SURFACE);

export const slopeIn = (properties: Properties): { slope?: [number, number]; ceiling?: boolean } =>
  pick(properties, SLOPE);

export function bodyOptionsIn(properties: Properties): BodyOptions {
  type Given = BodyOptions & { bodyType?: BodyOptions["type"]; dynamic?: boolean };
  const { bodyType, dynamic, ...options } = pick<Given>(properties, BODY);
  const type = bodyType ?? (dynamic === undefined ? undefined : dynamic ? "dynamic" : "static");
  return type ? { ...options, type } : options;
}

/** Whether the properties say outright that it collides, or that it does not. */
export const solidIn = (properties: Properties): boolean | undefined =>
  Object.values(pick<Record<string, boolean>>(properties, SOLID)).at(-1);

/** Whether they ask for something that only a thing that collides can have. */
export const impliesCollision = (properties: Properties): boolean =>
  Object.values({ ...surfaceIn(properties), ...bodyOptionsIn(properties) }).some((value) => value !== false);

/** The properties that this module knows, or with `physical` false, the game's own. */
export const only = (properties: Properties, { physical }: { physical: boolean }): Properties =>
  Object.fromEntries(Object.entries(properties).filter(([name]) => NAMES.has(plain(name)) === physical));

/** Later sets win, also where they spell a physical property another way. */
export function merge(...sets: Properties[]): Properties {
  const entries = sets.flatMap((set) => Object.entries(set));
  return Object.fromEntries(new Map(entries.map((entry) => [NAMES.get(plain(entry[0])) ?? entry[0], entry])).values());
}
