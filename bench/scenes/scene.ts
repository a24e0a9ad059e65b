/** A scene is plain data that any engine can build: metres, y pointing down, 60 steps a second. */
import type { Limits, Shape, Spring, Vec2 } from "../package.js";
import type { PoseFigure } from "./quality.js";

export interface Part {
  shape: Exclude<Shape, { type: "polyline" }>;
  offset: Vec2;
}

export interface BodyPlan {
  type: "static" | "kinematic" | "dynamic";
  x: number;
  y: number;
  colliders: Part[];
  vx: number;
  vy: number;
  angularVelocity: number;
  friction: number;
  restitution: number;
  density: number;
  fixedRotation: boolean;
}

/** `a` and `b` are places in the list of bodies. */
export type JointPlan = {
  a: number;
  b: number;
  anchorA: Vec2;
  anchorB: Vec2;
  limits?: Limits;
  motor?: { velocity: number; maxForce: number };
} & ({ type: "revolute" } | { type: "wheel"; axis: Vec2; spring: Required<Spring> });

export interface Plan {
  bodies: BodyPlan[];
  joints: JointPlan[];
}

export interface Scene {
  gravity: number;
  sleep: boolean;
  bodies: BodyPlan[];
  joints?: JointPlan[];
  /** Rows of 1 m tiles from the origin, where "#" is solid. */
  tiles?: string[];
  /** How many steps are timed, after `warmUp` that are not. */
  steps: number;
  warmUp?: number;
  quality: PoseFigure[];
}

const ORIGIN: Vec2 = { x: 0, y: 0 };

/** A linear congruential generator, so that a scene does not change with the package that it measures. */
export function random(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

export function box(width: number, height: number, offset: Vec2 = ORIGIN): Part {
  return { shape: { type: "box", width, height }, offset };
}

export function circle(radius: number): Part {
  return { shape: { type: "circle", radius }, offset: ORIGIN };
}

export function capsule(halfHeight: number, radius: number): Part {
  return { shape: { type: "capsule", halfHeight, radius }, offset: ORIGIN };
}

export function regularPolygon(sides: number, radius: number): Part {
  const corner = (angle: number): Vec2 => ({ x: radius * Math.cos(angle), y: radius * Math.sin(angle) });
  const vertices = Array.from({ length: sides }, (_, i) => corner((2 * Math.PI * i) / sides));
  return { shape: { type: "polygon", vertices }, offset: ORIGIN };
}

export function body(type: BodyPlan["type"], x: number, y: number, parts: Part[], more?: Partial<BodyPlan>): BodyPlan {
  const atRest = { vx: 0, vy: 0, angularVelocity: 0, fixedRotation: false };
  return { type, x, y, colliders: parts, friction: 0.6, restitution: 0, density: 1, ...atRest, ...more };
}

/** Four walls around the rectangle from (-width / 2, -height) to (width / 2, 0). */
export function room(width: number, height: number, more?: Partial<BodyPlan>): BodyPlan[] {
  return [
    body("static", 0, 1, [box(width + 4, 2)], more),
    body("static", 0, -height - 1, [box(width + 4, 2)], more),
    body("static", -width / 2 - 1, -height / 2, [box(2, height)], more),
    body("static", width / 2 + 1, -height / 2, [box(2, height)], more),
  ];
}

export function inRoom(width: number, height: number): (at: Vec2) => boolean {
  return ({ x, y }) => Math.abs(x) <= width / 2 && y <= 0 && y >= -height;
}

/** The ends of a joint that pins two bodies together at a point of the world. */
export function pinnedAt(
  { bodies }: Plan,
  a: number,
  b: number,
  at: Vec2,
): Pick<JointPlan, "a" | "b" | "anchorA" | "anchorB"> {
  const local = ({ x, y }: BodyPlan): Vec2 => ({ x: at.x - x, y: at.y - y });
  return { a, b, anchorA: local(bodies[a]), anchorB: local(bodies[b]) };
}

export function shuffled<Item>(items: readonly Item[], seed: number): Item[] {
  const next = random(seed);
  const keyed = items.map((item) => ({ item, key: next() }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}

/** One static box for each run of solid tiles in a row: how a level is given to an engine with no tilemaps. */
export function mergedRows(rows: readonly string[] = []): BodyPlan[] {
  return rows.flatMap((row, y) =>
    Array.from(row.matchAll(/#+/g), ({ 0: run, index }) =>
      body("static", index + run.length / 2, y + 0.5, [box(run.length, 1)]),
    ),
  );
}
