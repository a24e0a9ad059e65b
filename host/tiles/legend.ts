/** What the characters of `rows` and the numbers of `tiles` mean. */
import { ORIGIN, readShape, writeShape } from "../bodies/shapes.js";
import { readSurfaceOption, type SurfaceSpec } from "../bodies/surface.js";
import { type Config, orDefault } from "../core/config.js";
import { between, boolean, finite, keptVector, list, oneOf, options, record } from "../input/check.js";
import { invalid, PhysicsError, unknownOption, within } from "../input/error.js";
import { kernel } from "../kernel/instance.js";
import type { Shape } from "../types/bodies.js";
import type { Data, Vec2 } from "../types/common.js";
import type { Tile } from "../types/tiles.js";

export type TileName = string | number;

/** Measured from the centre of the cell. */
export interface TileShape {
  readonly shape: Shape;
  readonly offset: Vec2;
  readonly angle: number;
}

export interface TileSpec {
  readonly surface: SurfaceSpec;
  readonly data: Data | undefined;
  /** Null for a tile that fills its cell. */
  readonly shapes: readonly TileShape[] | null;
  /** What a slope was given as, for saving. */
  readonly slope?: { readonly slope: readonly [number, number]; readonly ceiling?: true };
}

export interface LegendContext {
  readonly config: Config;
  readonly tileSize: Vec2;
  /** The map's own, which are its tiles' defaults. */
  readonly surface: SurfaceSpec;
  readonly data: Data | undefined;
}

export const BUILT_IN_TILES: Readonly<Record<string, Tile>> = {
  ".": "empty",
  " ": "empty",
  "#": "solid",
  "-": "oneWay",
  "/": { slope: [0, 1] },
  "\\": { slope: [1, 0] },
};

function readSlope(value: unknown, ceiling: boolean, { x: width, y: height }: Vec2): readonly TileShape[] | null {
  const given = list(value, "slope");
  if (given.length !== 2) throw invalid("slope", "a list of two heights", value);
  const [left, right] = [between(given[0], "slope[0]", 0, 1), between(given[1], "slope[1]", 0, 1)];
  if (left + right === 2) return null;
  if (left + right < 1e-5) return [];
  const corner = (x: number, rise: number): Vec2 => ({ x: x * width, y: (ceiling ? rise - 0.5 : 0.5 - rise) * height });
  const vertices = [corner(-0.5, 0), corner(-0.5, left), corner(0.5, right), corner(0.5, 0)];
  return [{ shape: { type: "polygon", vertices }, offset: ORIGIN, angle: 0 }];
}

function readTileShape(value: unknown, name: string): TileShape | null {
  // A tile's shapes all belong to its surface, so the options of a collider that are not geometry have no effect.
  const given = options(value, name, ["shape", "offset", "angle", "enabled", "density", "contactSkin", "data"]);
  try {
    const shape = readShape(given.shape, "shape");
    const [offset, angle] = [
      keptVector(orDefault(given.offset, ORIGIN), "offset"),
      finite(orDefault(given.angle, 0), "angle"),
    ];
    return boolean(orDefault(given.enabled, true), "enabled") ? { shape, offset, angle } : null;
  } catch (error) {
    throw within(name, error);
  }
}

function readShapes(value: unknown): readonly TileShape[] {
  const shapes = Array.from(list(value, "shapes"), (each, i) => readTileShape(each, `shapes[${i}]`) ?? []).flat();
  let pieces = 0;
  for (const { shape, offset, angle } of shapes) {
    writeShape(shape, offset, angle);
    pieces += kernel.countPieces();
  }
  const most = kernel.mostTilePieces();
  if (pieces > most)
    throw new PhysicsError("limit", `shapes make ${pieces} convex pieces, and a tile may have ${most}`);
  return pieces ? shapes : [];
}

function readFields(given: Readonly<Record<string, unknown>>, context: LegendContext): TileSpec {
  const surface = { ...context.surface };
  for (const key in given) {
    const isOwn = key === "data" || key === "slope" || key === "ceiling" || key === "shapes";
    if (!isOwn && !readSurfaceOption(surface, key, given[key], context.config)) throw unknownOption(key, "a tile");
  }
  const ceiling = boolean(orDefault(given.ceiling, false), "ceiling");
  if (given.slope !== undefined && given.shapes !== undefined)
    throw invalid("shapes", "left out of a slope", given.shapes);
  const slope = given.slope === undefined ? null : readSlope(given.slope, ceiling, context.tileSize);
  const shapes = given.shapes === undefined ? slope : readShapes(given.shapes);
  const tile = { surface, data: orDefault(given.data, context.data) as Data, shapes };
  if (!slope) return tile;
  const [left, right] = given.slope as number[];
  return { ...tile, slope: { slope: [left, right], ...(ceiling && { ceiling }) } };
}

/** Null for an empty tile. */
export function readTile(value: unknown, name: string, context: LegendContext): TileSpec | null {
  if (typeof value === "string") {
    const kind = oneOf(value, name, ["empty", "solid", "oneWay"]);
    return kind === "empty"
      ? null
      : readFields(kind === "oneWay" && !context.surface.oneWay ? { oneWay: true } : {}, context);
  }
  const given = record(value, name);
  try {
    const tile = readFields(given, context);
    return tile.shapes?.length === 0 ? null : tile;
  } catch (error) {
    throw within(name, error);
  }
}

/** Of empty and of plain solid. */
export const PLAIN_NAMES: readonly (readonly TileName[])[] = [
  [".", 0],
  ["#", 1],
];

const MOST_VALUES = 65_536;
const LARGEST_TILE_NUMBER = 2 ** 32 - 1;

/** The names of a map's cell values. Value 0 is empty, value 1 plain solid, and so is every value past the legend's. */
export class Palette {
  readonly names: TileName[];
  readonly #values: Map<TileName, number>;

  /** Empty and solid each have a name in `rows` and one in `tiles`, and either can be used in any map. */
  static of(names: readonly TileName[]): Palette {
    const palette = new Palette(
      names.slice(0, 2),
      PLAIN_NAMES.flatMap((pair, value) => pair.map((name): [TileName, number] => [name, value])),
    );
    for (const name of names.slice(2)) palette.add(name);
    return palette;
  }

  private constructor(names: readonly TileName[], values: Iterable<[TileName, number]>) {
    this.names = names.slice();
    this.#values = new Map(values);
  }

  copy(): Palette {
    return new Palette(this.names, this.#values);
  }

  valueOf(name: unknown): number | undefined {
    return this.#values.get(name as TileName);
  }

  /** Gives a name the next value, in place of any that it had. */
  add(name: TileName): number {
    if (this.names.length === MOST_VALUES)
      throw new PhysicsError("limit", `a tilemap may have at most ${MOST_VALUES} different tiles`);
    this.#values.set(name, this.names.length);
    return this.names.push(name) - 1;
  }

  /** As `add`, for a name that no legend has: it must be a tile's number. */
  addNumber(name: unknown, path: string): number {
    if (typeof name === "number" && Number.isInteger(name) && name > 0 && name <= LARGEST_TILE_NUMBER)
      return this.add(name);
    throw invalid(path, `in the legend, or a whole number from 0 to ${LARGEST_TILE_NUMBER}`, name);
  }
}
