import { type Config, orDefault } from "../core/config.js";
import { between, boolean, direction, finite, keptVector, nonNegative, options, record } from "../input/check.js";
import { unknownOption, within } from "../input/error.js";
import { PartFlag, SurfaceInput } from "../kernel/generated/layout.js";
import { f32, i32, kernel } from "../kernel/instance.js";
import type { OneWay } from "../types/bodies.js";

/** All that a collider has but its shape, checked and with its defaults. Once a collider holds one, it is not changed. */
export interface SurfaceSpec {
  friction: number;
  restitution: number;
  surfaceSpeed: number;
  sensor: boolean;
  layer: number;
  /** Null where it follows the layer's row of the table. */
  mask: number | null;
  oneWay: Readonly<Required<OneWay>> | null;
  density: number;
  contactSkin: number;
  enabled: boolean;
}

export function defaultSurface(): SurfaceSpec {
  return {
    friction: 0.5,
    restitution: 0,
    surfaceSpeed: 0,
    sensor: false,
    layer: 0,
    mask: null,
    oneWay: null,
    density: 1,
    contactSkin: 0,
    enabled: true,
  };
}

const UP = { x: 0, y: -1 };
const DEFAULT_MARGIN = 4;
/** Wide enough for a steep ramp, and well short of a ledge's end. */
const DEFAULT_TOLERANCE = Math.PI / 3;

function readOneWay(value: unknown, config: Config): SurfaceSpec["oneWay"] {
  if (value === false || value === null) return null;
  const given = value === true ? {} : options(value, "oneWay", ["direction", "margin", "tolerance"]);
  try {
    const facing = keptVector(orDefault(given.direction, UP), "direction");
    direction(facing, "direction");
    return Object.freeze({
      direction: facing,
      margin: nonNegative(orDefault(given.margin, DEFAULT_MARGIN * config.scale), "margin"),
      tolerance: between(orDefault(given.tolerance, DEFAULT_TOLERANCE), "tolerance", 0, Math.PI),
    });
  } catch (error) {
    throw within("oneWay", error);
  }
}

export const readFriction = (value: unknown): number => nonNegative(value, "friction");
export const readRestitution = (value: unknown): number => between(value, "restitution", 0, 1000);

/** Checks one of the options of `Surface` and sets it. Returns false where the key is not one of them. */
export function readSurfaceOption(surface: SurfaceSpec, key: string, value: unknown, config: Config): boolean {
  const isGiven = value !== undefined;
  switch (key) {
    case "friction":
      if (isGiven) surface.friction = readFriction(value);
      return true;
    case "restitution":
      if (isGiven) surface.restitution = readRestitution(value);
      return true;
    case "surfaceSpeed":
      if (isGiven) surface.surfaceSpeed = finite(value, key);
      return true;
    case "sensor":
      if (isGiven) surface.sensor = boolean(value, key);
      return true;
    case "layer":
      if (isGiven) surface.layer = config.layers.numberOf(value, key);
      return true;
    case "mask":
      if (isGiven) surface.mask = config.layers.maskOf(value, key);
      return true;
    case "oneWay":
      if (isGiven) surface.oneWay = readOneWay(value, config);
      return true;
    default:
      return false;
  }
}

/** As `readSurfaceOption`, with the options that only a collider has. */
export function readColliderOption(surface: SurfaceSpec, key: string, value: unknown, config: Config): boolean {
  if (key !== "density" && key !== "contactSkin" && key !== "enabled")
    return readSurfaceOption(surface, key, value, config);
  if (value === undefined) return true;
  if (key === "enabled") surface.enabled = boolean(value, key);
  else surface[key] = nonNegative(value, key);
  return true;
}

/** A copy of `base`, with a user's `Surface` laid over it. */
export function readSurface(value: unknown, name: string, base: SurfaceSpec, config: Config): SurfaceSpec {
  const given = record(value, name);
  const surface = { ...base };
  for (const key in given)
    if (!readSurfaceOption(surface, key, given[key], config)) throw unknownOption(key, "a surface");
  return surface;
}

export const maskOf = (surface: SurfaceSpec, config: Config): number =>
  surface.mask ?? config.layers.rowOf(surface.layer);

/** A normal that is exactly at the tolerance still blocks. */
const COSINE_ROUNDING = 1e-5;

/** Hands a surface to the kernel, for its next call that takes one. */
export function writeSurface(surface: SurfaceSpec, config: Config): void {
  const input = kernel.surfaceInputAddress() >> 2;
  const { oneWay } = surface;
  f32[input + SurfaceInput.friction] = surface.friction;
  f32[input + SurfaceInput.restitution] = surface.restitution;
  f32[input + SurfaceInput.surfaceSpeed] = surface.surfaceSpeed;
  f32[input + SurfaceInput.density] = surface.density;
  f32[input + SurfaceInput.skin] = surface.contactSkin;
  i32[input + SurfaceInput.layer] = 1 << surface.layer;
  i32[input + SurfaceInput.mask] = maskOf(surface, config);
  i32[input + SurfaceInput.flags] =
    (surface.sensor ? PartFlag.Sensor : 0) | (oneWay ? PartFlag.OneWay : 0) | (surface.enabled ? 0 : PartFlag.Disabled);

  const facing = oneWay ? direction(oneWay.direction, "direction") : UP;
  f32[input + SurfaceInput.facingX] = facing.x;
  f32[input + SurfaceInput.facingY] = facing.y;
  f32[input + SurfaceInput.margin] = oneWay ? oneWay.margin : 0;
  f32[input + SurfaceInput.leastCosine] = oneWay ? kernel.cosine(oneWay.tolerance) - COSINE_ROUNDING : 0;
}
