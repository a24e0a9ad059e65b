/** Checks a joint's options, and fills in what they leave to the bodies' present poses. */
import type { BodyHandle } from "../bodies/body.js";
import { ORIGIN } from "../bodies/shapes.js";
import { orDefault } from "../core/config.js";
import {
  between,
  boolean,
  direction,
  finite,
  keptVector,
  LARGEST_FORCE,
  nonNegative,
  oneOf,
  options,
  record,
} from "../input/check.js";
import { invalid, PhysicsError, within } from "../input/error.js";
import type { Vec2 } from "../types/common.js";
import type { JointOptions, Limits, Motor, Spring } from "../types/joints.js";

export type JointType = JointOptions["type"];

/** A spring given as a force per length and per speed. */
export interface AbsoluteSpring {
  readonly stiffness: number;
  readonly damping: number;
}

/** A joint's settings, complete. Null stands for what it does not have now, or its type never has. */
export interface JointSpec {
  readonly type: JointType;
  readonly anchorA: Vec2;
  readonly anchorB: Vec2;
  /** B's angle less A's, when the joint's own is zero. */
  readonly referenceAngle: number;
  readonly axis: Vec2 | null;
  readonly collide: boolean;
  readonly breakForce: number | null;
  readonly breakTorque: number | null;
  readonly limits: Readonly<Limits> | null;
  readonly motor: Readonly<Motor> | null;
  readonly spring: Readonly<Required<Spring>> | AbsoluteSpring | null;
  readonly length: number | null;
  readonly target: Vec2 | null;
  readonly maxForce: number | null;
}

const SHARED = [
  "type",
  "anchorA",
  "anchorB",
  "worldAnchorA",
  "worldAnchorB",
  "anchor",
  "data",
  "collide",
  "breakForce",
  "breakTorque",
  "referenceAngle",
];

export const OWN_OPTIONS: Readonly<Record<JointType, readonly string[]>> = {
  revolute: ["limits", "motor"],
  prismatic: ["axis", "limits", "motor"],
  wheel: ["axis", "spring", "limits", "motor"],
  fixed: ["spring"],
  distance: ["length"],
  rope: ["length"],
  spring: ["length", "hertz", "dampingRatio", "stiffness", "damping"],
  mouse: ["target", "maxForce", "spring"],
};
const TYPES = Object.keys(OWN_OPTIONS) as JointType[];

/** Settles quickly, with hardly any overshoot. */
const DEFAULT_DAMPING_RATIO = 0.7;
const MOUSE_SPRING: Spring = { hertz: 5 };
/** In m/s². Strong enough to feel direct, and too weak to pull a body through a wall. */
const MOUSE_ACCELERATION = 1000;

type Given = Readonly<Record<string, unknown>>;

const readForce = (value: unknown, name: string): number => between(value, name, 0, LARGEST_FORCE);
const optional = <Value>(value: unknown, name: string, read: (value: unknown, name: string) => Value): Value | null =>
  value === undefined ? null : read(value, name);

function springOf(given: Given, dampingRatio: number): Required<Spring> {
  return {
    hertz: between(given.hertz, "hertz", 0, 1e6),
    dampingRatio: between(orDefault(given.dampingRatio, dampingRatio), "dampingRatio", 0, 1e6),
  };
}

/** Checks an object that is an option's value, and puts the option's name in front of any error. */
function nested<Value>(
  value: unknown,
  name: string,
  known: readonly string[],
  read: (given: Given) => Value,
): Readonly<Value> {
  const given = options(value, name, known);
  try {
    return Object.freeze(read(given));
  } catch (error) {
    throw within(name, error);
  }
}

/** A spring joint is undamped unless told, as one given by its stiffness is. */
export function readSpring(value: unknown, type: JointType): Readonly<Required<Spring>> {
  return nested(value, "spring", ["hertz", "dampingRatio"], (given) =>
    springOf(given, type === "spring" ? 0 : DEFAULT_DAMPING_RATIO),
  );
}

export function readLimits(value: unknown): Readonly<Limits> {
  return nested(value, "limits", ["min", "max"], (given) => {
    const [min, max] = [finite(given.min, "min"), finite(given.max, "max")];
    if (min > max) throw invalid("min", `at most max, which is ${max}`, min);
    return { min, max };
  });
}

export function readMotor(value: unknown): Readonly<Motor> {
  return nested(value, "motor", ["velocity", "position", "hertz", "dampingRatio", "maxForce"], (given): Motor => {
    const cap = given.maxForce === undefined ? {} : { maxForce: readForce(given.maxForce, "maxForce") };
    if (given.position === undefined && given.hertz === undefined && given.dampingRatio === undefined) {
      return { velocity: finite(given.velocity, "velocity"), ...cap };
    }
    const velocity = given.velocity === undefined ? {} : { velocity: finite(given.velocity, "velocity") };
    return {
      position: finite(given.position, "position"),
      ...velocity,
      ...springOf(given, DEFAULT_DAMPING_RATIO),
      ...cap,
    };
  });
}

function readOwnSpring(given: Given): JointSpec["spring"] {
  if (given.stiffness === undefined && given.damping === undefined) return Object.freeze(springOf(given, 0));
  for (const key of ["hertz", "dampingRatio"])
    if (given[key] !== undefined) throw invalid(key, "left out where there is a stiffness", given[key]);
  return {
    stiffness: readForce(given.stiffness, "stiffness"),
    damping: readForce(orDefault(given.damping, 0), "damping"),
  };
}

function readAnchor(given: Given, side: "A" | "B", body: BodyHandle | null): Vec2 | null {
  const names = [`anchor${side}`, `worldAnchor${side}`, "anchor"].filter((name) => given[name] !== undefined);
  if (names.length > 1) throw invalid(names[1], `left out where there is an ${names[0]}`, given[names[1]]);
  if (!names.length) return null;
  const point = keptVector(given[names[0]], names[0]);
  return body && names[0] !== `anchor${side}` ? Object.freeze(body.toLocal(point)) : point;
}

export const placeAnchor = (body: BodyHandle | null, anchor: Vec2): Vec2 =>
  body ? body.toWorld(anchor) : { ...anchor };

export function distanceBetween(a: Vec2, b: Vec2): number {
  return Math.sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

function readAxis(value: unknown): Vec2 {
  direction(value, "axis");
  return keptVector(value, "axis");
}

export function readJoint(value: unknown, a: BodyHandle | null, b: BodyHandle): JointSpec {
  const type = oneOf(record(value, "a joint's options").type, "type", TYPES);
  const given = options(value, `a ${type} joint`, [...SHARED, ...OWN_OPTIONS[type]]);
  const hasLength = OWN_OPTIONS[type].includes("length");
  if (hasLength && given.anchor !== undefined) {
    throw new PhysicsError(
      "invalid-argument",
      `anchor is one point, and a ${type} joint needs two: use worldAnchorA and worldAnchorB`,
    );
  }
  const anchorA = readAnchor(given, "A", a) ?? ORIGIN;
  const anchorB = readAnchor(given, "B", b) ?? ORIGIN;
  const spring = orDefault(given.spring, type === "mouse" ? MOUSE_SPRING : undefined);
  const apart = distanceBetween(placeAnchor(a, anchorA), placeAnchor(b, anchorB));
  const mouseForce = Math.min(MOUSE_ACCELERATION * b.mass * b.core.config.pixelsPerMeter, LARGEST_FORCE);
  return {
    type,
    anchorA,
    anchorB,
    referenceAngle: optional(given.referenceAngle, "referenceAngle", finite) ?? b.angle - (a?.angle ?? 0),
    axis: OWN_OPTIONS[type].includes("axis") ? readAxis(given.axis) : null,
    collide: boolean(orDefault(given.collide, hasLength), "collide"),
    breakForce: optional(given.breakForce, "breakForce", readForce),
    breakTorque: optional(given.breakTorque, "breakTorque", readForce),
    limits: optional(given.limits, "limits", readLimits),
    motor: optional(given.motor, "motor", readMotor),
    spring:
      type === "spring"
        ? readOwnSpring(given)
        : spring !== undefined || type === "wheel"
          ? readSpring(spring, type)
          : null,
    length: hasLength ? (optional(given.length, "length", nonNegative) ?? apart) : null,
    target: type === "mouse" ? keptVector(given.target, "target") : null,
    maxForce: type === "mouse" ? readForce(orDefault(given.maxForce, mouseForce), "maxForce") : null,
  };
}
