import type { ColliderHandle } from "../bodies/collider.js";
import { orDefault } from "../core/config.js";
import { options, record } from "../input/check.js";
import { createTilemap } from "../tiles/create.js";
import type { TilemapHandle } from "../tiles/tilemap.js";
import type { Data } from "../types/common.js";
import { type Builder, eachIn, inside } from "./builder.js";
import type { Given } from "./json.js";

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

const idOf = (collider: unknown): unknown => (collider as Given | null | undefined)?.id;
const pathOf = (key: string): string => `legend[${JSON.stringify(key)}]`;
const isObject = (value: unknown): value is Given =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function colliderOf({ traits }: TilemapHandle, key: string): ColliderHandle | null {
  return traits.surfaces[traits.palette.valueOf(!traits.isText && /^\d+$/.test(key) ? Number(key) : key) as number];
}

export function addTilemap(builder: Builder, { id, body, collider, cells, legend, ...rest }: Given): void {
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
  for (const each of map.body.traits.colliders) if (each.data instanceof Group) each.data = each.data.data as Data;
  builder.number(map, id);
  builder.editBody(map.body, body);
  builder.editCollider(map.traits.surfaces[1] as ColliderHandle, collider);
  for (const [key, value] of entries) {
    const made = colliderOf(map, key);
    if (made && isObject(value)) inside(pathOf(key), value, (tile) => builder.editCollider(made, tile.collider));
  }
  // The order in which they were first made, whatever has become of the order of the legend's keys.
  map.body.changeTraits({ colliders: [...map.body.traits.colliders].sort((a, b) => a.id - b.id) });
  eachIn("cells", cells, (cell) => {
    const { column, row, tile } = options(cell, "a cell", ["column", "row", "tile"]);
    map.set(column as number, row as number, tile as string);
  });
}
