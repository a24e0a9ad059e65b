import type { ColliderHandle } from "../bodies/collider.js";
import { orDefault, record } from "../input/check.js";
import { type Given, Options } from "../input/options.js";
import { arraySchema, named, type Schema } from "../input/schema.js";
import { deferred } from "../input/values.js";
import { eachIn, inside, type SceneBuilder } from "../scenes/builder.js";
import { ownedSchemas, sceneId } from "../scenes/options.js";
import type { Data } from "../types/common.js";
import { createTilemap } from "./create.js";
import { Palette, type TileName } from "./legend.js";
import { TILE_OPTIONS, TILEMAP_OPTIONS, tileKind, tileNumber } from "./options.js";
import type { TilemapHandle } from "./tilemap.js";

/**
 * Stands in for a tile's `data` while its map is made. Tiles are one collider when their `data` is the same object,
 * which JSON cannot say, so a scene says it with ids: each id gets one of these.
 */
class Group {
  readonly data: unknown;

  constructor(data: unknown) {
    this.data = data;
  }
}

const place = { check: deferred({ type: "integer", minimum: 0 }), required: true };

/** The arguments of `set`, which checks them. */
const CELL_OPTIONS = new Options({
  column: place,
  row: place,
  tile: { check: deferred({ anyOf: [{ type: "string" }, tileNumber.schema] }), required: true },
});

const idOf = (collider: unknown): unknown => (collider as Given | null | undefined)?.id;
const pathOf = (key: string): string => `legend[${JSON.stringify(key)}]`;
const isObject = (value: unknown): value is Given =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function colliderOf({ traits }: TilemapHandle, key: string): ColliderHandle | null {
  return traits.surfaces[traits.palette.valueOf(!traits.isText && /^\d+$/.test(key) ? Number(key) : key) as number];
}

export function addTilemap(builder: SceneBuilder, { id, body, collider, cells, legend, ...rest }: Given): void {
  const groups = new Map<unknown, unknown>([[idOf(collider), rest.data]]);
  const entries = Object.entries(record(orDefault(legend, {}), "legend"));
  const tiles = entries.map(([key, value]) => {
    if (!isObject(value)) return [key, value];
    const { collider: own, ...tile } = value;
    const group = idOf(own);
    if (group === undefined) return [key, tile];
    if (!groups.has(group)) groups.set(group, new Group(orDefault(tile.data, rest.data)));
    return [key, { ...tile, data: groups.get(group) }];
  });

  const map = createTilemap(builder.core, { ...rest, legend: Object.fromEntries(tiles) });
  for (const each of map.body.colliderHandles) if (each.data instanceof Group) each.data = each.data.data as Data;
  builder.number(map, id);
  builder.editBody(map.body, body);
  builder.editCollider(map.traits.surfaces[1] as ColliderHandle, collider);
  for (const [key, value] of entries) {
    const made = colliderOf(map, key);
    if (made && isObject(value)) inside(pathOf(key), value, (tile) => builder.editCollider(made, tile.collider));
  }
  // The order in which they were first made, whatever has become of the order of the legend's keys.
  map.body.changeTraits({ colliders: [...map.body.colliderHandles].sort((a, b) => a.id - b.id) });
  eachIn("cells", cells, (cell) => {
    const { column, row, tile } = CELL_OPTIONS.only(cell, "a cell");
    map.set(column as number, row as number, tile as string);
  });
}

/** Gives a map's tiles the values that they have in the saved cells. */
export function reorderTiles(map: TilemapHandle, names: readonly TileName[]): void {
  const { tiles, surfaces, palette } = map.traits;
  const values = tiles.map((_, value) => (value < 2 ? value : (palette.valueOf(names[value]) ?? 1)));
  map.changeTraits({
    palette: Palette.of(names),
    tiles: values.map((value) => tiles[value]),
    surfaces: values.map((value) => surfaces[value]),
  });
}

export function tilemapSchema(): Schema {
  const owned = ownedSchemas();
  const tile = {
    description: "Tiles whose collider has the same id are one collider.",
    ...TILE_OPTIONS.schema({ collider: owned.collider }),
  };
  const legend = { type: "object", additionalProperties: named("tile", { anyOf: [tileKind.schema, tile] }) };
  const schema = TILEMAP_OPTIONS.schema({
    legend,
    id: sceneId.schema,
    cells: arraySchema(CELL_OPTIONS.schema()),
    ...owned,
  });
  const oneOf = [{ required: ["rows"] }, { required: ["width", "height", "tiles"] }];
  return named("tilemap", { ...schema, oneOf }, "The options of createTilemap.");
}
