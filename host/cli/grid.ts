/** A module's parameters: every combination of some lists of values, made one at a time. */
import { type Arguments, UsageError } from "./arguments.js";
import { jsonLine, parseJson, readText } from "./files.js";

export type Params = Record<string, unknown>;
type Axis = [name: string, values: unknown[]];

const LONGEST_RANGE = 10_000_000;
const NUMBER = String.raw`(-?\d*\.?\d+(?:e-?\d+)?)`;
const RANGE = new RegExp(String.raw`^${NUMBER}\.\.${NUMBER}(?::${NUMBER})?$`);

function jsonOr(text: string, otherwise: unknown): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return otherwise;
  }
}

function range(text: string, from: number, to: number, step: number): number[] {
  const count = Math.floor((to - from) / step + 1e-9) + 1;
  if (!(count >= 1 && count <= LONGEST_RANGE)) {
    throw new UsageError(`the range ${text} must have from 1 to ${LONGEST_RANGE} values`);
  }
  // Rounded, so that three steps of 0.1 are 0.3.
  const places = (number: number): number => (number.toFixed(12).replace(/0+$/, "").split(".")[1] ?? "").length;
  const digits = Math.max(places(from), places(step));
  return Array.from({ length: count }, (_, i) => Number((from + i * step).toFixed(digits)));
}

/** Reads `1,2,5`, `wood,ice`, `0..1:0.25` or JSON values. */
function valuesOf(text: string): unknown[] {
  const asJson = jsonOr(`[${text}]`, undefined) as unknown[] | undefined;
  if (asJson) return asJson;
  return text.split(",").flatMap((part) => {
    const item = part.trim();
    const ends = RANGE.exec(item);
    if (ends) return range(item, Number(ends[1]), Number(ends[2]), Number(ends[3] ?? 1));
    return [/^-?\.\d+$/.test(item) ? Number(item) : jsonOr(item, item)];
  });
}

function paramAxis(text: string): Axis {
  const [, name, values] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!name) throw new UsageError(`--param must be NAME=VALUES, but got ${text}`);
  return [name, valuesOf(values)];
}

function seedAxis(text: string): Axis {
  const seeds = valuesOf(/^\d+$/.test(text) ? `1..${text}` : text);
  if (seeds.every(Number.isSafeInteger)) return ["seed", seeds];
  throw new UsageError(`--seeds must be a count, a range or a list of whole numbers, but got ${text}`);
}

function fileAxes(path: string): Axis[] {
  const grid = parseJson(readText(path), path);
  if (typeof grid !== "object" || grid === null || Array.isArray(grid)) {
    throw new Error(`${path}: a grid must be an object of lists, such as { "mass": [1, 2] }`);
  }
  return Object.entries(grid).map(([name, values]) => [name, Array.isArray(values) ? values : [values]]);
}

/** Sorted by name and free of repeats, so that a job's id is unique, and the same however the command is typed. */
export function readAxes(given: Arguments): Axis[] {
  const axes = [
    ...given.list("grid").flatMap(fileAxes),
    ...given.list("param").map(paramAxis),
    ...given.list("seeds").map(seedAxis),
  ].sort(([a], [b]) => (a < b ? -1 : 1));
  return axes.map(([name, values], i) => {
    if (axes[i + 1]?.[0] === name) throw new UsageError(`the parameter ${name} is given twice`);
    if (values.length === 0) throw new UsageError(`the parameter ${name} has no values`);
    return [name, [...new Map(values.map((value) => [jsonLine(value), value])).values()]];
  });
}

export function* combinations(axes: readonly Axis[], chosen: Params = {}): Generator<Params> {
  if (axes.length === 0) return yield chosen;
  const [[name, values], ...rest] = axes;
  for (const value of values) yield* combinations(rest, { ...chosen, [name]: value });
}

export function singleParams(given: Arguments): Params {
  const [params, second] = combinations(readAxes(given));
  if (second) throw new UsageError("run takes one value for each --param; thud2d batch takes several");
  return params;
}

/** As in `mass=2 seed=7 surface=ice`. Text is quoted only where it could be mistaken. */
export function describeParams(params: Params): string[] {
  const isWord = (value: unknown): boolean =>
    typeof value === "string" && /^[\w./-]+$/.test(value) && jsonOr(value, value) === value;
  return Object.entries(params).map(([name, value]) => `${name}=${isWord(value) ? value : JSON.stringify(value)}`);
}
