import type { ColliderHandle } from "../bodies/collider.js";
import type { AnyOptions, Given } from "../input/options.js";
import {
  type DataOf,
  describeDefaults,
  describeOwnCollider,
  describePlacing,
  describeState,
  omitEmpty,
} from "../scenes/describe-bodies.js";
import { COLLIDER_ONLY_OPTIONS, SURFACE_OPTIONS } from "../shapes/surface.js";
import { PLAIN_NAMES, type TileName } from "./legend.js";
import type { TilemapHandle } from "./tilemap.js";

/** A name that gives each cell value back. A legend may have taken over the usual one of empty or of plain solid. */
function namesOf({ traits: { palette } }: TilemapHandle): TileName[] {
  return palette.names.map(
    (name, value) => [name, ...(PLAIN_NAMES[value] ?? [])].find((each) => palette.valueOf(each) === value) ?? name,
  );
}

function describeCells(map: TilemapHandle): Given {
  const { width, height, isText } = map.traits;
  const names = namesOf(map);
  const fits = names.map((name) => (typeof name === "string" ? isText && Array.from(name).length === 1 : !isText));
  const cells: Given[] = [];
  const nameAt = (cell: number): TileName => {
    const value = map.valueAt(cell);
    if (fits[value]) return names[value];
    cells.push({ column: cell % width, row: Math.floor(cell / width), tile: names[value] });
    return isText ? "." : 0;
  };
  const run = (first: number, length: number): TileName[] => Array.from({ length }, (_, i) => nameAt(first + i));
  const grid = isText
    ? { rows: Array.from({ length: height }, (_, row) => run(row * width, width).join("")) }
    : { width, height, tiles: run(0, width * height) };
  return { ...grid, cells: omitEmpty(cells) };
}

/** `inherited` is the `data` that a tile has by default. */
function describeLegend(map: TilemapHandle, inherited: unknown, dataOf: DataOf): Given {
  const { tiles, surfaces, palette } = map.traits;
  const entries = tiles.map((tile, value): [TileName, unknown] => {
    const collider = surfaces[value];
    if (!tile || !collider) return [palette.names[value], "empty"];
    const form = tile.slope ?? { shapes: tile.shapes?.map(describePlacing) };
    if (collider === surfaces[1]) return [palette.names[value], { ...form, collider: { id: collider.id } }];
    const { id, data, ...properties } = describeOwnCollider(collider, dataOf);
    const part = (table: AnyOptions): Given => Object.fromEntries(table.names.map((name) => [name, properties[name]]));
    const own = collider.data === inherited ? undefined : data;
    // Naming `enabled` first fixes its place among the keys, so that saved files do not change.
    const rest = { id, enabled: undefined, ...part(COLLIDER_ONLY_OPTIONS) };
    return [palette.names[value], { ...form, ...part(SURFACE_OPTIONS), data: own, collider: rest }];
  });
  return Object.fromEntries(entries.slice(2));
}

export function describeTilemap(map: TilemapHandle, dataOf: DataOf): Given {
  const { body, tileSize } = map;
  const plain = map.traits.surfaces[1] as ColliderHandle;
  // The map's `data` is its tiles' default, so where one of them has none it goes on the body.
  const isShared = body.colliderHandles.every((collider) => dataOf(collider) !== undefined);
  const inherited = isShared ? map.data : undefined;
  return {
    id: map.id,
    x: body.x,
    y: body.y,
    tileSize: tileSize.x === tileSize.y ? tileSize.x : tileSize,
    ...describeDefaults(body),
    data: isShared ? dataOf(map) : undefined,
    body: { ...describeState(body), data: isShared ? undefined : dataOf(map) },
    collider: { ...describeOwnCollider(plain, dataOf), ...(plain.data === inherited && { data: undefined }) },
    legend: describeLegend(map, inherited, dataOf),
    ...describeCells(map),
  };
}
