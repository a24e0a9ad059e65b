/** A Tiled map: its tree of groups becomes flat lists of tile layers and objects. */

import { finite, nonNegative, positive, text } from "../../input/check.js";
import { PhysicsError } from "../../input/error.js";
import type { Vec2 } from "../../types/common.js";
import { badFile, type Fields, insideAsync, label, records } from "../errors.js";
import type { LevelFile } from "../files.js";
import { stem } from "../locations.js";
import { merge, only, toBoolean } from "../physics.js";
import type { Level, Properties } from "../types.js";
import { CellReader } from "./cells.js";
import { legendOf } from "./legend.js";
import { readObject } from "./objects.js";
import { propertiesOf } from "./properties.js";
import { readTilesets, type Tilesets } from "./tilesets.js";

const MAX_GROUP_DEPTH = 100;

interface Reading {
  file: LevelFile;
  tilesets: Tilesets;
  tileSize: Vec2;
  infinite: boolean;
  cells: CellReader;
  level: Level & { objectLayers: string[] };
}

/** A layer or group, with what the groups around it add. */
interface Place extends Vec2 {
  name: string;
  depth: number;
  properties: Properties;
}

export async function readTiledMap(file: LevelFile): Promise<Level> {
  const map = file.content;
  const orientation = text(map.orientation ?? "orthogonal", "orientation");
  if (orientation !== "orthogonal") {
    throw new PhysicsError(
      "unsupported",
      `the map's orientation is ${orientation}, and only orthogonal maps can be read`,
    );
  }
  const tileSize = { x: positive(map.tilewidth, "tilewidth"), y: positive(map.tileheight, "tileheight") };
  const infinite = toBoolean(map.infinite) === true;
  const name = stem(file.location);
  const level: Reading["level"] = {
    name,
    tileLayers: [],
    objects: [],
    objectLayers: [],
    properties: propertiesOf(map),
  };
  if (!infinite) {
    const maxX = nonNegative(map.width ?? 0, "width") * tileSize.x;
    level.bounds = { minX: 0, minY: 0, maxX, maxY: nonNegative(map.height ?? 0, "height") * tileSize.y };
  }
  const tilesets = await readTilesets(records(map.tilesets, "tilesets"), file);
  const reading = { file, tilesets, tileSize, infinite, cells: new CellReader(), level };
  await readGroup(map, { name, x: 0, y: 0, depth: 0, properties: {} }, reading);
  return level;
}

async function readGroup(group: Fields, outer: Place, reading: Reading): Promise<void> {
  if (outer.depth > MAX_GROUP_DEPTH) throw badFile(`groups are nested more than ${MAX_GROUP_DEPTH} deep`);
  for (const layer of records(group.layers, "layers")) {
    await insideAsync(label("layer", layer.name, layer.id), async () => {
      const type = text(layer.type, "type");
      const place = {
        name: text(layer.name ?? "", "name"),
        x: outer.x + finite(layer.offsetx ?? 0, "offsetx"),
        y: outer.y + finite(layer.offsety ?? 0, "offsety"),
        depth: outer.depth + 1,
        properties: merge(only(outer.properties, { physical: true }), propertiesOf(layer)),
      };
      if (type === "group") await readGroup(layer, place, reading);
      else if (type === "objectgroup") await readObjectLayer(layer, place, reading);
      else if (type === "tilelayer") readTileLayer(layer, place, reading);
    });
  }
}

function readTileLayer(
  layer: Fields,
  place: Place,
  { file, tilesets, tileSize, infinite, cells, level }: Reading,
): void {
  const sized = { width: file.content.width, height: file.content.height, ...layer };
  for (const { x, y, width, height, tiles } of cells.grids(sized, { infinite })) {
    level.tileLayers.push({
      name: place.name,
      x: place.x + x * tileSize.x,
      y: place.y + y * tileSize.y,
      width,
      height,
      tileSize,
      tiles,
      legend: legendOf(tiles, tilesets, tileSize),
      properties: place.properties,
    });
  }
}

async function readObjectLayer(layer: Fields, place: Place, { file, tilesets, level }: Reading): Promise<void> {
  level.objectLayers.push(place.name);
  const fromLayer = {
    layer: place.name,
    ...(Object.keys(place.properties).length > 0 && { layerProperties: place.properties }),
  };
  for (const fields of records(layer.objects, "objects")) {
    const object = await insideAsync(label("object", fields.name, fields.id), () =>
      readObject(fields, place, file, tilesets),
    );
    level.objects.push({ ...object, ...fromLayer });
  }
}
