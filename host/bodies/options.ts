/** Checks the options of bodies and colliders. Each is one pass over the keys that were given, since games make many. */
import type { Config } from "../core/config.js";
import { between, boolean, finite, keptVector, list, nonNegative, oneOf, record, text } from "../input/check.js";
import { PhysicsError, unknownOption, within } from "../input/error.js";
import { BodyFlag, Knob } from "../kernel/generated/layout.js";
import type { BodyState, Shape } from "../types/bodies.js";
import type { Data, Vec2 } from "../types/common.js";
import { ORIGIN, readShape } from "./shapes.js";
import { defaultSurface, readColliderOption, readSurfaceOption, type SurfaceSpec } from "./surface.js";

export interface ColliderSpec {
  readonly shape: Shape;
  readonly offset: Vec2;
  readonly angle: number;
  readonly surface: SurfaceSpec;
  readonly data: Data | undefined;
}

export interface BodySpec {
  flags: number;
  x: number;
  y: number;
  angle: number;
  vx: number;
  vy: number;
  angularVelocity: number;
  mass: number | undefined;
  sleeping: boolean;
  knobs: readonly (readonly [Knob, number])[];
  /** The defaults of its colliders, those that are added later too. */
  surface: SurfaceSpec;
  colliders: readonly ColliderSpec[];
  tags: readonly string[];
  data: Data | undefined;
}

export const NOTHING: readonly never[] = Object.freeze([]);

export const TYPE_FLAGS: Readonly<Record<BodyState["type"], number>> = {
  dynamic: BodyFlag.Dynamic,
  kinematic: BodyFlag.Kinematic,
  static: 0,
};
export const ANY_TYPE = BodyFlag.Dynamic | BodyFlag.Kinematic;
const TYPES = Object.keys(TYPE_FLAGS) as BodyState["type"][];

/** The true-or-false properties: the flag behind each, and the value that sets it. */
export const SWITCHES = {
  fixedRotation: [BodyFlag.FixedRotation, true],
  lockX: [BodyFlag.LockX, true],
  lockY: [BodyFlag.LockY, true],
  bullet: [BodyFlag.Bullet, true],
  canSleep: [BodyFlag.NeverSleeps, false],
  enabled: [BodyFlag.Disabled, false],
} as const;

const readScale = (value: unknown, name: string): number => between(value, name, -1e6, 1e6);
const readSnapAngle = (value: unknown, name: string): number =>
  value === 0 ? 0 : between(value, name, 1e-6, 2 * Math.PI);

/** The numbers that the kernel only stores: which each is, and its check. */
export const KNOBS = {
  gravityScale: [Knob.GravityScale, finite],
  linearDamping: [Knob.LinearDamping, nonNegative],
  angularDamping: [Knob.AngularDamping, nonNegative],
  maxSpeed: [Knob.MaxSpeed, nonNegative],
  snapAngle: [Knob.SnapAngle, readSnapAngle],
  scaleX: [Knob.ScaleX, readScale],
  scaleY: [Knob.ScaleY, readScale],
} as const;

export const readType = (value: unknown): number => TYPE_FLAGS[oneOf(value, "type", TYPES)];
export const readMass = (value: unknown): number => between(value, "mass", 1e-12, 1e15);

export function readTags(value: unknown, name: string): readonly string[] {
  return Object.freeze(Array.from(list(value, name), (tag, i) => text(tag, `${name}[${i}]`)));
}

/** A polyline has no inside, and so no mass. */
export function requireSolidShape(shape: Shape | null, flags: number): void {
  if (shape?.type === "polyline" && flags & BodyFlag.Dynamic) {
    throw new PhysicsError(
      "invalid-argument",
      'shape is a polyline, which needs a body of type "static" or "kinematic"',
    );
  }
}

export function readCollider(
  value: unknown,
  name: string,
  defaults: SurfaceSpec,
  flags: number,
  config: Config,
): ColliderSpec {
  const given = record(value, name);
  const surface = { ...defaults };
  try {
    for (const key in given) {
      const isOwn = key === "shape" || key === "offset" || key === "angle" || key === "data";
      if (!isOwn && !readColliderOption(surface, key, given[key], config)) throw unknownOption(key, "a collider");
    }
    const shape = readShape(given.shape, "shape");
    requireSolidShape(shape, flags);
    const offset = given.offset === undefined ? ORIGIN : keptVector(given.offset, "offset");
    const angle = given.angle === undefined ? 0 : finite(given.angle, "angle");
    return { shape, offset, angle, surface, data: given.data as Data };
  } catch (error) {
    throw within(name, error);
  }
}

/** Shared by every body that changes none of it. */
const PLAIN_SURFACE = defaultSurface();

function ownSurface(spec: BodySpec): SurfaceSpec {
  if (spec.surface === PLAIN_SURFACE) spec.surface = defaultSurface();
  return spec.surface;
}

export function defaultBody(): BodySpec {
  return {
    flags: BodyFlag.Dynamic,
    x: 0,
    y: 0,
    angle: 0,
    vx: 0,
    vy: 0,
    angularVelocity: 0,
    mass: undefined,
    sleeping: false,
    knobs: NOTHING,
    surface: PLAIN_SURFACE,
    colliders: NOTHING,
    tags: NOTHING,
    data: undefined,
  };
}

function readTabledOption(spec: BodySpec, key: string, value: unknown): void {
  if (Object.hasOwn(SWITCHES, key)) {
    const [flag, setBy] = SWITCHES[key as keyof typeof SWITCHES];
    if (value !== undefined && boolean(value, key) === setBy) spec.flags |= flag;
  } else if (Object.hasOwn(KNOBS, key)) {
    const [knob, check] = KNOBS[key as keyof typeof KNOBS];
    if (value !== undefined) spec.knobs = [...spec.knobs, [knob, check(value, key)]];
  } else {
    throw unknownOption(key, "a body");
  }
}

function readBodyOption(spec: BodySpec, key: string, value: unknown, config: Config): void {
  const isGiven = value !== undefined;
  switch (key) {
    case "x":
    case "y":
    case "angle":
    case "vx":
    case "vy":
    case "angularVelocity":
      if (isGiven) spec[key] = finite(value, key);
      break;
    case "shape":
    case "colliders":
      break;
    case "type":
      if (isGiven) spec.flags = (spec.flags & ~ANY_TYPE) | readType(value);
      break;
    case "data":
      spec.data = value as Data;
      break;
    case "tags":
      if (isGiven) spec.tags = readTags(value, key);
      break;
    case "mass":
      if (isGiven) spec.mass = readMass(value);
      break;
    case "sleeping":
      if (isGiven) spec.sleeping = boolean(value, key);
      break;
    case "density":
      readColliderOption(ownSurface(spec), key, value, config);
      break;
    default:
      if (!readSurfaceOption(ownSurface(spec), key, value, config)) readTabledOption(spec, key, value);
  }
}

export function readBody(value: unknown, config: Config): BodySpec {
  const given = record(value, "a body's options");
  const spec = defaultBody();
  for (const key in given) readBodyOption(spec, key, given[key], config);

  let colliders: ColliderSpec[] = [];
  if (given.shape !== undefined) {
    const shape = readShape(given.shape, "shape");
    requireSolidShape(shape, spec.flags);
    colliders = [{ shape, offset: ORIGIN, angle: 0, surface: spec.surface, data: undefined }];
  }
  const more = given.colliders === undefined ? NOTHING : list(given.colliders, "colliders");
  for (let i = 0; i < more.length; i++)
    colliders.push(readCollider(more[i], `colliders[${i}]`, spec.surface, spec.flags, config));
  spec.colliders = colliders;
  return spec;
}
