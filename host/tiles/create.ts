import { ColliderHandle } from "../bodies/collider.js";
import { buildBody } from "../bodies/create.js";
import { defaultBody } from "../bodies/options.js";
import type { Core } from "../core/core.js";
import { list, orDefault, record, text } from "../input/check.js";
import { invalid, PhysicsError } from "../input/error.js";
import type { Given } from "../input/options.js";
import { NOTHING } from "../input/values.js";
import { ORIGIN } from "../input/vectors.js";
import { kernel, u8 } from "../kernel/instance.js";
import { DEFAULT_SURFACE, overlaySurface, SURFACE_OPTIONS, writeSurface } from "../shapes/surface.js";
import { writeShape } from "../shapes/write.js";
import type { Data } from "../types/common.js";
import { BUILT_IN_TILES, type LegendContext, Palette, readTile, type TileSpec } from "./legend.js";
import { TILEMAP_OPTIONS } from "./options.js";
import { TILEMAPS, TilemapHandle } from "./tilemap.js";

const MOST_CELLS = 8192 * 8192;
const LONGEST_SIDE = 2 ** 20;

/** The cells as the user gave them. */
interface Cells {
  readonly width: number;
  readonly height: number;
  readonly isText: boolean;
  at(column: number, row: number): unknown;
}

function readRows(given: Given): Cells {
  for (const key of ["width", "height", "tiles"])
    if (given[key] !== undefined) throw invalid(key, "left out where there are rows", given[key]);
  const rows = Array.from(list(given.rows, "rows"), (row, i) => {
    const line = text(row, `rows[${i}]`);
    // An emoji is one tile, though it is two code units.
    return /[\ud800-\udfff]/.test(line) ? Array.from(line) : line;
  });
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  if (!width) throw invalid("rows", "a list of strings with at least one tile", given.rows);
  return { width, height: rows.length, isText: true, at: (column, row) => rows[row][column] ?? "." };
}

function readNumbers(given: Given): Cells {
  const { rows } = TILEMAP_OPTIONS;
  const [width, height] = [rows.width.check(given.width, "width"), rows.height.check(given.height, "height")];
  const tiles = given.tiles as ArrayLike<unknown> | null;
  requireFits(width, height);
  if (typeof tiles !== "object" || tiles?.length !== width * height)
    throw invalid("tiles", `a list of ${width * height} numbers`, tiles);
  return { width, height, isText: false, at: (column, row) => tiles[row * width + column] };
}

function requireFits(width: number, height: number): void {
  if (width * height <= MOST_CELLS && Math.max(width, height) <= LONGEST_SIDE) return;
  const limit = `${MOST_CELLS} cells (8,192 by 8,192), and ${LONGEST_SIDE} on a side`;
  throw new PhysicsError("limit", `width and height are ${width} by ${height}, and a tilemap may have ${limit}`);
}

/** What each cell value means, and their names. */
function readLegend(legend: unknown, isText: boolean, context: LegendContext): [(TileSpec | null)[], Palette] {
  const palette = Palette.of(isText ? [".", "#"] : [0, 1]);
  const tiles = [null, readTile("solid", "legend", context)];
  const builtIn = isText ? Object.entries(BUILT_IN_TILES).filter(([name]) => name !== "." && name !== "#") : [];
  for (const [key, tile] of new Map<string, unknown>([
    ...builtIn,
    ...Object.entries(record(orDefault(legend, {}), "legend")),
  ])) {
    tiles.push(readTile(tile, `legend[${JSON.stringify(key)}]`, context));
    palette.add(!isText && /^\d+$/.test(key) ? Number(key) : key);
  }
  return [tiles, palette];
}

/** Visits each cell's value in order. Runs of one tile are looked up once. */
function forEachValue(cells: Cells, palette: Palette, visit: (cell: number, value: number) => void): void {
  let last: unknown = Number.NaN;
  let value = 0;
  for (let row = 0, cell = 0; row < cells.height; row++) {
    for (let column = 0; column < cells.width; column++, cell++) {
      const name = cells.at(column, row);
      if (name !== last)
        value =
          palette.valueOf(name) ?? palette.addNumber(name, cells.isText ? `rows[${row}][${column}]` : `tiles[${cell}]`);
      last = name;
      if (value) visit(cell, value);
    }
  }
}

/** Tiles that have the same surface and data are one collider. */
function addKinds(map: TilemapHandle, tiles: readonly (TileSpec | null)[], colliders: ColliderHandle[]): void {
  const { core, body } = map;
  const byData = new Map<unknown, Map<string, ColliderHandle>>();
  const surfaceOf = ({ surface, data }: TileSpec): ColliderHandle => {
    const rows = byData.get(data) ?? new Map<string, ColliderHandle>();
    const key = JSON.stringify(surface);
    if (!rows.has(key)) {
      writeSurface(surface, core.config);
      const traits = { body, shape: null, offset: ORIGIN, angle: 0, surface, listeners: NOTHING, filter: null };
      colliders.push(new ColliderHandle(core.colliders, kernel.addTileSurface(map.row), traits, data));
      byData.set(data, rows.set(key, colliders[colliders.length - 1]));
    }
    return rows.get(key) as ColliderHandle;
  };
  const surfaces: (ColliderHandle | null)[] = [];
  for (const tile of tiles) {
    surfaces.push(tile && surfaceOf(tile));
    kernel.addTileKind(map.row, surfaces.at(-1)?.row ?? -1);
    for (const { shape, offset, angle } of tile?.shapes ?? []) {
      writeShape(shape, offset, angle);
      kernel.addTileShape(map.row);
    }
  }
  map.changeTraits({ surfaces });
}

function writeCells(map: TilemapHandle, cells: Cells, palette: Palette): void {
  if (palette.names.length > 256) kernel.widenTilemap(map.row);
  const [low, high] = map.planes;
  forEachValue(cells, palette, (cell, value) => {
    u8[low + cell] = value;
    if (value > 255) u8[high + cell] = value >> 8;
  });
}

export function createTilemap(core: Core, options: unknown): TilemapHandle {
  const given = record(options, "a tilemap's options");
  const { config } = core;
  const surface = overlaySurface(DEFAULT_SURFACE, given, config, "a tilemap", SURFACE_OPTIONS, TILEMAP_OPTIONS);
  const [x, y] = [TILEMAP_OPTIONS.value("x", given.x), TILEMAP_OPTIONS.value("y", given.y)];
  const tileSize = TILEMAP_OPTIONS.value("tileSize", given.tileSize);
  const data = given.data as Data;
  const cells = given.rows === undefined ? readNumbers(given) : readRows(given);
  const { width, height, isText } = cells;
  requireFits(width, height);
  core.forQuery();
  const [tiles, palette] = readLegend(given.legend, isText, { config, tileSize, surface, data });
  forEachValue(cells, palette, () => {});

  const body = buildBody(core, { ...defaultBody(), type: "static", surface, data }, x, y);
  const colliders: ColliderHandle[] = [];
  try {
    const row = kernel.createTilemap(body.row, width, height, tileSize.x, tileSize.y);
    const map = new TilemapHandle(
      core.registryOf(TILEMAPS),
      row,
      { body, width, height, tileSize, isText, tiles, surfaces: NOTHING, palette },
      undefined,
    );
    body.changeTraits({ owner: map, colliders });
    addKinds(map, tiles, colliders);
    writeCells(map, cells, palette);
    kernel.finishTilemap(row);
    kernel.refreshBody(body.row, 0);
    return map;
  } catch (error) {
    body.destroy();
    throw error;
  }
}
