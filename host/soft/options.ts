/** Checks the three creating calls' options, and turns each into the one kind of specification. */
import { BodyHandle } from "../bodies/body.js";
import { orDefault } from "../core/config.js";
import type { Core } from "../core/core.js";
import {
  between,
  boolean,
  finite,
  integer,
  keptVector,
  LARGEST,
  list,
  nonNegative,
  oneOf,
  options,
  positive,
  record,
  vector,
} from "../input/check.js";
import { invalid, PhysicsError, within } from "../input/error.js";
import type { Data, Vec2 } from "../types/common.js";

const MOST_POINTS = 1_000_000;
const MOST_LINKS = 4_000_000;
const MOST_ITERATIONS = 256;
const DEFAULT_RADIUS = 2;
const ORIGIN: Vec2 = Object.freeze({ x: 0, y: 0 });

const SHARED = ["mass", "stiffness", "iterations", "damping", "tearAt", "radius", "friction", "layer", "mask", "data"];
const ROPE = [...SHARED, "from", "to", "segments", "length"];
const CLOTH = [...SHARED, "x", "y", "columns", "rows", "spacing", "pin"];
const SOFT_BODY = [...SHARED, "points", "links", "pressure"];

type Given = Readonly<Record<string, unknown>>;

export interface SoftSettings {
  readonly kind: "rope" | "cloth" | "softBody";
  readonly iterations: number;
  readonly damping: number;
  readonly tearAt: number | undefined;
  readonly radius: number;
  readonly friction: number;
  readonly layer: number;
  /** Null where it follows the layer's row of the table. */
  readonly mask: number | null;
}

export interface PointSpec extends Vec2 {
  readonly mass: number;
  readonly pinned: boolean;
  readonly vx?: number;
  readonly vy?: number;
}

export interface LinkSpec {
  readonly a: number;
  readonly b: number;
  readonly length: number;
  readonly stiffness: number;
}

export interface Attachment {
  readonly point: number;
  readonly body: BodyHandle;
  readonly anchor: Vec2;
}

export interface SoftSpec {
  readonly settings: SoftSettings;
  readonly points: readonly PointSpec[];
  readonly links: readonly LinkSpec[];
  readonly attachments: readonly Attachment[];
  readonly pressure?: number;
  /** The area that pressure keeps, where it is not the one that the points enclose. */
  readonly area?: number;
  readonly data: Data | undefined;
}

export function readSettings(given: Given, kind: SoftSettings["kind"], core: Core): SoftSettings {
  const { layers, scale } = core.config;
  const { tearAt, mask } = given;
  if (tearAt === 1) throw invalid("tearAt", "more than 1", tearAt);
  return {
    kind,
    iterations: integer(orDefault(given.iterations, kind === "cloth" ? 4 : 8), "iterations", 1, MOST_ITERATIONS),
    damping: nonNegative(orDefault(given.damping, 0.6), "damping"),
    tearAt: tearAt === undefined || tearAt === Infinity ? undefined : between(tearAt, "tearAt", 1, LARGEST),
    radius: nonNegative(orDefault(given.radius, DEFAULT_RADIUS * scale), "radius"),
    friction: nonNegative(orDefault(given.friction, 0.5), "friction"),
    layer: layers.numberOf(orDefault(given.layer, 0), "layer"),
    mask: mask === undefined ? null : layers.maskOf(mask, "mask"),
  };
}

const readMass = (given: Given): number => positive(orDefault(given.mass, 1), "mass");
const readStiffness = (given: Given, fallback: number): number =>
  between(orDefault(given.stiffness, fallback), "stiffness", 0, 1);
const distance = (a: Vec2, b: Vec2): number => Math.sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));

function requireAtMost(count: number, most: number, noun: string): void {
  if (count > most) throw new PhysicsError("limit", `a soft body may have at most ${most / 1e6} million ${noun}`);
}

/** A sprite or a library's vector may have any other field. A plain object may have only the known ones. */
function readPlace(value: unknown, name: string, known: readonly string[]): Given & Vec2 {
  if (Object.getPrototypeOf(vector(value, name)) === Object.prototype) options(value, name, known);
  return value as Given & Vec2;
}

export const readAnchor = (anchor: unknown, name: string): Vec2 => keptVector(orDefault(anchor, ORIGIN), name);

interface End {
  readonly place: Vec2;
  readonly pinned: boolean;
  readonly tie?: Omit<Attachment, "point">;
}

function readEnd(value: unknown, name: string, core: Core): End {
  const given = value instanceof BodyHandle ? { body: value } : record(value, name);
  if (given.body === undefined) {
    const { x, y, free } = readPlace(value, name, ["x", "y", "free"]);
    return { place: { x, y }, pinned: !boolean(orDefault(free, false), `${name}.free`) };
  }
  const body = core.bodies.check(given.body, given === value ? `${name}.body` : name, BodyHandle);
  const { anchor: local, point } = "collider" in given ? given : options(given, name, ["body", "anchor", "point"]);
  if (local !== undefined && point !== undefined) throw invalid(`${name}.point`, "left out, with an anchor", point);
  const anchor =
    point === undefined ? readAnchor(local, `${name}.anchor`) : body.toLocal(vector(point, `${name}.point`));
  return { place: body.toWorld(anchor), pinned: false, tie: { body, anchor } };
}

/**
 * The places of a rope's points. One with length to spare is laid in a zigzag, on the upper side of the line between its
 * ends, since squeezed links would fling what it holds. With an odd number of links, the last is straight.
 */
function layRope(from: Vec2, to: Vec2, segments: number, length: number, gravity: Vec2): Vec2[] {
  const span = distance(from, to);
  const folded = length > span / segments ? segments - (segments % 2) : 0;
  const pitch = folded ? (span - (segments - folded) * length) / folded : span / segments;
  const [alongX, alongY] = span ? [(to.x - from.x) / span, (to.y - from.y) / span] : [1, 0];
  const side = alongX * gravity.y - alongY * gravity.x > 0 ? -1 : 1;
  const height = folded ? side * Math.sqrt(Math.max(length * length - pitch * pitch, 0)) : 0;
  return Array.from({ length: segments + 1 }, (_, i) => {
    const [ahead, aside] = [i * pitch, (i % 2) * height];
    if (i === segments) return to;
    return { x: from.x + alongX * ahead - alongY * aside, y: from.y + alongY * ahead + alongX * aside };
  });
}

export function readRope(value: unknown, core: Core): SoftSpec {
  const given = options(value, "a rope", ROPE);
  const settings = readSettings(given, "rope", core);
  const [from, to] = [readEnd(given.from, "from", core), readEnd(given.to, "to", core)];
  const segments = integer(given.segments, "segments", 1, MOST_POINTS - 1);
  const whole = given.length === undefined ? distance(from.place, to.place) : positive(given.length, "length");
  const [mass, stiffness, length] = [readMass(given) / (segments + 1), readStiffness(given, 1), whole / segments];
  const points = layRope(from.place, to.place, segments, length, core.gravity).map(({ x, y }, i) => ({
    x,
    y,
    mass,
    pinned: (i === 0 && from.pinned) || (i === segments && to.pinned),
  }));
  const links = Array.from({ length: segments }, (_, a) => ({ a, b: a + 1, length, stiffness }));
  const attachments = [from, to].flatMap(({ tie }, i) => (tie ? [{ ...tie, point: i * segments }] : []));
  return { settings, points, links, attachments, data: given.data as Data };
}

export function readCloth(value: unknown, core: Core): SoftSpec {
  const given = options(value, "a cloth", CLOTH);
  const settings = readSettings(given, "cloth", core);
  const [x, y, length] = [finite(given.x, "x"), finite(given.y, "y"), positive(given.spacing, "spacing")];
  const columns = integer(given.columns, "columns", 1, MOST_POINTS);
  const count = columns * integer(given.rows, "rows", 1, MOST_POINTS);
  requireAtMost(count, MOST_POINTS, "points");
  finite(Math.max(x + (columns - 1) * length, y + (count / columns - 1) * length), "spacing, with the cloth's size,");
  const pin = oneOf(orDefault(given.pin, "top"), "pin", ["top", "corners", "none"]);
  const [mass, stiffness] = [readMass(given) / count, readStiffness(given, 0.8)];
  const points = Array.from({ length: count }, (_, i) => ({
    x: x + (i % columns) * length,
    y: y + Math.floor(i / columns) * length,
    mass,
    pinned: pin === "top" ? i < columns : pin === "corners" && (i === 0 || i === columns - 1),
  }));
  const links: LinkSpec[] = [];
  for (let b = 0; b < count; b++) if (b % columns) links.push({ a: b - 1, b, length, stiffness });
  for (let b = columns; b < count; b++) links.push({ a: b - columns, b, length, stiffness });
  return { settings, points, links, attachments: [], data: given.data as Data };
}

/** Reads each entry of a list, and names the entry in any error. */
function readEach<Entry>(value: unknown, name: string, read: (entry: Given) => Entry): Entry[] {
  return Array.from(list(value, name), (entry, i) => {
    const given = record(entry, `${name}[${i}]`);
    try {
      return read(given);
    } catch (error) {
      throw within(`${name}[${i}]`, error);
    }
  });
}

/** `extra` names the other fields that a point may have. */
export function readPoints(given: Given, extra: readonly string[] = []): PointSpec[] {
  const { length } = list(given.points, "points");
  if (!length) throw invalid("points", "a list of at least one", given.points);
  requireAtMost(length, MOST_POINTS, "points");
  const whole = readMass(given);
  const known = ["x", "y", "mass", "pinned", ...extra];
  const points = readEach(given.points, "points", (point) => {
    if (Object.getPrototypeOf(point) === Object.prototype) options(point, "a point", known);
    return {
      x: finite(point.x, "x"),
      y: finite(point.y, "y"),
      mass: point.mass === undefined ? whole / length : between(point.mass, "mass", 1e-15, LARGEST),
      pinned: boolean(orDefault(point.pinned, false), "pinned"),
      vx: extra.length ? finite(orDefault(point.vx, 0), "vx") : 0,
      vy: extra.length ? finite(orDefault(point.vy, 0), "vy") : 0,
    };
  });
  if (given.mass === undefined) return points;
  const scale = whole / points.reduce((sum, { mass }) => sum + mass, 0);
  return points.map((point) => ({ ...point, mass: point.mass * scale }));
}

export function readLinks(given: Given, points: readonly Vec2[]): LinkSpec[] {
  const stiffness = readStiffness(given, 1);
  requireAtMost(list(given.links, "links").length, MOST_LINKS, "links");
  return readEach(given.links, "links", (link) => {
    options(link, "a link", ["a", "b", "length", "stiffness"]);
    const [a, b] = [integer(link.a, "a", 0, points.length - 1), integer(link.b, "b", 0, points.length - 1)];
    if (a === b) throw invalid("b", "another point than a", b);
    const length = link.length === undefined ? distance(points[a], points[b]) : nonNegative(link.length, "length");
    return { a, b, length, stiffness: readStiffness(link, stiffness) };
  });
}

export function readPressure(given: Given, points: readonly Vec2[]): number {
  const pressure = nonNegative(orDefault(given.pressure, 0), "pressure");
  if (pressure && points.length < 3) throw invalid("points", "a list of at least 3, with pressure", given.points);
  return pressure;
}

export function readSoftBody(value: unknown, core: Core): SoftSpec {
  const given = options(value, "a soft body", SOFT_BODY);
  const settings = readSettings(given, "softBody", core);
  const points = readPoints(given);
  const [links, pressure] = [readLinks(given, points), readPressure(given, points)];
  return { settings, points, links, pressure, attachments: [], data: given.data as Data };
}
