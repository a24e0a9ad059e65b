import { between, integer, keptVector, nonNegative, options, positive } from "../input/check.js";
import { within } from "../input/error.js";
import type { Vec2 } from "../types/common.js";
import { Layers } from "./layers.js";

/** The scale that every default and preset is given for. */
const DEFAULT_PIXELS_PER_METER = 50;

/** A world's options, checked and with their defaults. */
export interface Config {
  readonly gravity: Vec2;
  readonly pixelsPerMeter: number;
  /** What to multiply a default length by. */
  readonly scale: number;
  readonly stepRate: number;
  readonly substeps: number;
  readonly sleep: { readonly speed: number; readonly time: number } | false;
  readonly maxSpeed: number;
  readonly layers: Layers;
}

/** Only `undefined` means "leave it as it is": null is a mistake like any other. */
export const orDefault = (value: unknown, fallback: unknown): unknown => (value === undefined ? fallback : value);

function readSleep(value: unknown, scale: number): Config["sleep"] {
  if (value === false) return false;
  const given = value === true ? {} : options(value, "sleep", ["speed", "time"]);
  try {
    return {
      speed: nonNegative(orDefault(given.speed, 2.5 * scale), "speed"),
      time: nonNegative(orDefault(given.time, 0.5), "time"),
    };
  } catch (error) {
    throw within("sleep", error);
  }
}

const WORLD_OPTIONS = ["gravity", "pixelsPerMeter", "stepRate", "substeps", "sleep", "maxSpeed", "layers"];

export function readConfig(value: unknown): Config {
  const given = options(value, "a world's options", WORLD_OPTIONS);
  const pixelsPerMeter = between(
    orDefault(given.pixelsPerMeter, DEFAULT_PIXELS_PER_METER),
    "pixelsPerMeter",
    1e-3,
    1e6,
  );
  const scale = pixelsPerMeter / DEFAULT_PIXELS_PER_METER;
  return {
    gravity: keptVector(orDefault(given.gravity, { x: 0, y: 980 * scale }), "gravity"),
    pixelsPerMeter,
    scale,
    stepRate: between(orDefault(given.stepRate, 60), "stepRate", 1, 10_000),
    substeps: integer(orDefault(given.substeps, 4), "substeps", 1, 256),
    sleep: readSleep(orDefault(given.sleep, true), scale),
    maxSpeed: positive(orDefault(given.maxSpeed, 20_000 * scale), "maxSpeed"),
    layers: new Layers(given.layers),
  };
}
