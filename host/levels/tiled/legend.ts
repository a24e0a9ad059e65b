/** Turns what tilesets say of a tile into a tilemap's legend. */
import type { Vec2 } from "../../types/common.js";
import type { Tile } from "../../types/tiles.js";
import { inside } from "../errors.js";
import { impliesCollision, only, slopeIn, solidIn, surfaceIn } from "../physics.js";
import { chain, shift, transformShape } from "../shapes.js";
import { distinctIds, flipTile, simplestForm, withoutFlags } from "../tiles.js";
import { drawTile, type FoundTile, findTile, type Tilesets } from "./tilesets.js";

export function legendOf(tiles: Uint32Array, tilesets: Tilesets, cell: Vec2): Record<number, Tile> {
  const legend: Record<number, Tile> = {};
  // Tiles that share one `data` are one collider, so equal data must be the same object.
  const shared = new Map<string, unknown>();
  for (const gid of distinctIds(tiles)) {
    const found = findTile(tilesets, gid);
    const tile = found ? inside(`tile ${withoutFlags(gid)}`, () => describe(found, cell, shared)) : "solid";
    if (tile !== "solid") legend[gid] = tile;
  }
  return legend;
}

function describe(found: FoundTile, cell: Vec2, shared: Map<string, unknown>): Tile {
  const { type, properties, shapes, tileset, gid } = found;
  const { slope, ceiling = false } = slopeIn(properties);
  const isPhysical = shapes.length > 0 || slope !== undefined || impliesCollision(properties);
  if (!(solidIn(properties) ?? (isPhysical || !tileset.marksSolids))) return "empty";

  const tile: Exclude<Tile, string> = surfaceIn(properties);
  const data = { type, properties: only(properties, { physical: false }) };
  if (type || Object.keys(data.properties).length > 0) {
    const key = JSON.stringify(data);
    if (!shared.has(key)) shared.set(key, data);
    tile.data = shared.get(key);
  }
  if (slope) return flipTile({ ...tile, slope, ...(ceiling && { ceiling }) }, gid, cell);
  if (shapes.length > 0) {
    const { centre, aboutCentre } = drawTile(found, tileset.fillsCell ? cell : found.size);
    const toCell = chain(aboutCentre, shift({ x: centre.x - cell.x / 2, y: centre.y + cell.y / 2 }));
    const placed = shapes.map((shape) => transformShape(shape, toCell));
    Object.assign(tile, simplestForm(placed, cell));
  }
  return Object.keys(tile).length > 0 ? tile : "solid";
}
