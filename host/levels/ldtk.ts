/** LDtk projects. Collision comes from the IntGrid layers, not from the tiles drawn over them. */

import { finite, list, nonNegative, positive, record, text } from "../input/check.js";
import type { Vec2 } from "../types/common.js";
import type { Tile } from "../types/tiles.js";
import { badFile, type Fields, inside, insideAsync, label, records } from "./errors.js";
import type { LevelFile } from "./files.js";
import { cellCount, cellsFromList, side } from "./grid.js";
import { plain } from "./physics.js";
import type { Level, LevelObject, Properties, TileLayer } from "./types.js";

/** What a level needs to know of its project. */
interface Setting {
  /** By layer's `uid`. */
  legends: Map<unknown, Record<number, Tile>>;
  layout: unknown;
}

export async function readLdtkProject(file: LevelFile): Promise<Level[]> {
  const project = file.content;
  const definitions = records(record(project.defs ?? {}, "defs").layers, "defs.layers");
  const legends = new Map(definitions.map((layer) => [layer.uid, legendOf(layer)]));
  const levels: Level[] = [];
  for (const world of [project, ...records(project.worlds, "worlds")]) {
    const setting = { legends, layout: world.worldLayout };
    for (const level of records(world.levels, "levels")) {
      const read = async (): Promise<Level> =>
        level.externalRelPath && !level.layerInstances
          ? file.follow(level, "externalRelPath", async ({ content }) => readLdtkLevel(content, setting))
          : readLdtkLevel(level, setting);
      levels.push(await insideAsync(label("level", level.identifier), read));
    }
  }
  return levels;
}

/** An IntGrid value has no properties, so its name is all that tells a ladder from a wall. */
function legendOf(layer: Fields): Record<number, Tile> {
  const legend: Record<number, Tile> = {};
  records(layer.intGridValues, "intGridValues").forEach(({ value, identifier }, i) => {
    const id = side(value ?? i + 1, "an IntGrid value");
    const type = text(identifier ?? "", "an IntGrid identifier");
    if (/oneway|jumpthr|semisolid/.test(plain(type))) legend[id] = "oneWay";
    else if (/^(ladder|water)s?$|sensor|trigger/.test(plain(type))) legend[id] = { sensor: true, data: { type } };
  });
  return legend;
}

export function readLdtkLevel(fields: Fields, setting?: Setting): Level {
  if (!fields.layerInstances) throw badFile("the level has no layerInstances");
  const corner = cornerOf(fields, setting?.layout);
  const level: Required<Level> = {
    name: text(fields.identifier ?? "", "identifier"),
    tileLayers: [],
    objects: [],
    objectLayers: [],
    properties: propertiesOf(fields),
    bounds: {
      minX: corner.x,
      minY: corner.y,
      maxX: corner.x + nonNegative(fields.pxWid ?? 0, "pxWid"),
      maxY: corner.y + nonNegative(fields.pxHei ?? 0, "pxHei"),
    },
  };
  for (const layer of records(fields.layerInstances, "layerInstances")) {
    inside(label("layer", layer.__identifier), () => {
      const name = text(layer.__identifier, "__identifier");
      const origin = {
        x: corner.x + finite(layer.__pxTotalOffsetX ?? 0, "__pxTotalOffsetX"),
        y: corner.y + finite(layer.__pxTotalOffsetY ?? 0, "__pxTotalOffsetY"),
      };
      const legend = setting?.legends.get(layer.layerDefUid);
      if (layer.__type === "IntGrid")
        level.tileLayers.push({ name, ...origin, ...gridOf(layer), legend: { ...legend } });
      if (layer.__type === "Entities") level.objectLayers.push(name);
      for (const entity of records(layer.entityInstances, "entityInstances")) {
        level.objects.push(inside(label("entity", entity.__identifier), () => readEntity(entity, name, origin)));
      }
    });
  }
  return level;
}

/** A level of a linear layout has no place in the world, which its file writes as (−1, −1). */
function cornerOf(level: Fields, layout: unknown): Vec2 {
  const x = finite(level.worldX ?? 0, "worldX");
  const y = finite(level.worldY ?? 0, "worldY");
  const isLinear = typeof layout === "string" ? layout.startsWith("Linear") : x === -1 && y === -1;
  return isLinear ? { x: 0, y: 0 } : { x, y };
}

function gridOf(layer: Fields): Omit<TileLayer, "name" | "x" | "y" | "legend"> {
  const width = side(layer.__cWid, "__cWid");
  const height = side(layer.__cHei, "__cHei");
  const size = positive(layer.__gridSize, "__gridSize");
  const tiles = cellsFromList(layer.intGridCsv, "intGridCsv", cellCount(width, height));
  return { width, height, tileSize: { x: size, y: size }, tiles, properties: {} };
}

function readEntity(entity: Fields, layer: string, origin: Vec2): LevelObject {
  const type = text(entity.__identifier, "__identifier");
  const width = nonNegative(entity.width ?? 0, "width");
  const height = nonNegative(entity.height ?? 0, "height");
  const at = pair(entity.px, "px");
  const pivot = pair(entity.__pivot ?? [0, 0], "__pivot");
  return {
    name: type,
    type,
    layer,
    x: origin.x + at.x + (0.5 - pivot.x) * width,
    y: origin.y + at.y + (0.5 - pivot.y) * height,
    angle: 0,
    shapes: width > 0 && height > 0 ? [{ shape: { type: "box", width, height } }] : [],
    properties: propertiesOf(entity),
    ...(typeof entity.iid === "string" && { id: entity.iid }),
    entity: true,
  };
}

function pair(value: unknown, name: string): Vec2 {
  const [x, y] = list(value, name);
  return { x: finite(x, `${name}[0]`), y: finite(y, `${name}[1]`) };
}

const propertiesOf = (owner: Fields): Properties =>
  Object.fromEntries(
    records(owner.fieldInstances, "fieldInstances").map((field) => [
      text(field.__identifier, "a field's __identifier"),
      field.__value ?? null,
    ]),
  );
