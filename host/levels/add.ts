import { finite, options as knownOptions, list, pairs, record, text, vector } from "../input/check.js";
import { invalid } from "../input/error.js";
import { SURFACE_OPTIONS, World } from "../internal.js";
import type { Body, BodyOptions, Surface } from "../types/bodies.js";
import type { Tile, Tilemap } from "../types/tiles.js";
import type { Snapshot } from "../types/world.js";
import { becomesBody, collidingLayers } from "./choose.js";
import { inside, label, records } from "./errors.js";
import { bodyOptionsIn, surfaceIn } from "./physics.js";
import { distinctIds, flipTile, withoutFlags } from "./tiles.js";
import type { Level, LevelObject, TileLayer } from "./types.js";

/** Options of `addLevel`. */
export interface AddLevelOptions {
  /** The tile and object layers that collide, by name. A surface given here goes over the layer's own properties. */
  layers?: readonly string[] | Record<string, Surface>;
  /** Replaces what the file says of these tile ids or IntGrid values. Where an id is flipped, so is its tile. */
  legend?: Record<number, Tile>;
}

/** What `addLevel` made, in the level's order. */
export interface AddedLevel {
  /** One for each tile layer that collides. Its `data` has that layer's `name` and `properties`. */
  tilemaps: Tilemap[];
  /** One for each object that collides. Its `data` is that object, and its tag is the object's `type`. */
  bodies: Body[];
  /** The objects that got no body, such as spawn points. */
  objects: LevelObject[];
}

/** Creates a level's tilemaps and bodies: all of them or, if it throws, none. */
export function addLevel(world: World, level: Level, options: AddLevelOptions = {}): AddedLevel {
  if (!(world instanceof World)) throw invalid("world", "a World", world);
  checkLevel(level);
  knownOptions(options, "addLevel's options", ["layers", "legend"]);
  const chosen = options.layers === undefined ? undefined : chosenLayers(options.layers, level);
  const legend = record(options.legend === undefined ? {} : options.legend, "legend") as Record<number, Tile>;
  const layers = chosen ? level.tileLayers.filter(({ name }) => chosen.has(name)) : collidingLayers(level.tileLayers);

  const added: AddedLevel = { tilemaps: [], bodies: [], objects: [] };
  const before = world.snapshot();
  try {
    for (const layer of layers.filter(({ tiles }) => tiles.length > 0)) {
      inside(label("layer", layer.name), () =>
        added.tilemaps.push(addTiles(world, layer, chosen?.get(layer.name), legend)),
      );
    }
    for (const object of level.objects) {
      inside(label("object", object.name, object.id), () => {
        const surface = chosen?.get(object.layer);
        const collides = (!chosen || surface) && becomesBody(object, surface !== undefined);
        if (collides) added.bodies.push(addObject(world, object, surface));
        else added.objects.push(object);
      });
    }
  } catch (error) {
    undo(world, before, added);
    throw error;
  }
  return added;
}

function undo(world: World, before: Snapshot, { tilemaps, bodies }: AddedLevel): void {
  for (const made of [...tilemaps, ...bodies]) made.destroy();
  try {
    world.restore(before);
  } catch {
    // In a listener the world cannot be restored. The ids that were handed out then stay used.
  }
}

/** A level may be written by hand. The world checks the numbers; this checks what is read on the way there. */
function checkLevel(level: Level): void {
  const { tileLayers, objects, objectLayers = [] } = record(level, "level");
  list(objectLayers, "level.objectLayers");
  records(list(tileLayers, "level.tileLayers"), "level.tileLayers").forEach((layer, i) => {
    for (const name of ["tileSize", "legend", "properties"]) record(layer[name], `level.tileLayers[${i}].${name}`);
    if (!Array.isArray(layer.tiles)) record(layer.tiles, `level.tileLayers[${i}].tiles`);
  });
  records(list(objects, "level.objects"), "level.objects").forEach((object, i) => {
    for (const { shape } of records(list(object.shapes, `level.objects[${i}].shapes`), `level.objects[${i}].shapes`)) {
      record(shape, `a shape of level.objects[${i}]`);
    }
    record(object.properties, `level.objects[${i}].properties`);
  });
}

function chosenLayers(layers: NonNullable<AddLevelOptions["layers"]>, level: Level): Map<string, Surface> {
  const chosen = new Map<string, Surface>(
    Array.isArray(layers)
      ? layers.map((name, i) => [text(name, `layers[${i}]`), {}])
      : Object.entries(record(layers, "layers")).map(([name, surface]) => [
          name,
          SURFACE_OPTIONS.only(surface, `layers.${name}`),
        ]),
  );
  const known = new Set([
    ...level.tileLayers.map(({ name }) => name),
    ...(level.objectLayers ?? []),
    ...level.objects.map(({ layer }) => layer),
  ]);
  for (const name of chosen.keys()) {
    if (!known.has(name))
      throw invalid("each of layers", `a tile or object layer of the level (${[...known].join(", ")})`, name);
  }
  return chosen;
}

function addTiles(world: World, layer: TileLayer, surface: Surface | undefined, given: Record<number, Tile>): Tilemap {
  const { name, x, y, width, height, tileSize, tiles, properties } = layer;
  const legend = { ...layer.legend, ...given };
  for (const id of distinctIds(tiles)) {
    const unflipped = withoutFlags(id);
    if (id in given || given[unflipped] === undefined) continue;
    legend[id] = flipTile(flippable(given[unflipped], `legend[${unflipped}]`), id, tileSize);
  }
  const data = { name, properties };
  return world.createTilemap({
    ...surfaceIn(properties),
    ...surface,
    x,
    y,
    width,
    height,
    tileSize,
    tiles,
    legend,
    data,
  });
}

/** The world checks a tile in full, but only after it has been flipped. */
function flippable(tile: Tile, name: string): Tile {
  if (typeof tile === "string") return tile;
  const { slope, shapes } = record(tile, name);
  if (slope !== undefined) pairs(slope, `${name}.slope`);
  records(shapes, `${name}.shapes`).forEach(({ shape, offset, angle }, i) => {
    const path = `${name}.shapes[${i}]`;
    const { vertices } = record(shape, `${path}.shape`);
    records(vertices, `${path}.shape.vertices`);
    if (offset !== undefined) vector(offset, `${path}.offset`);
    if (angle !== undefined) finite(angle, `${path}.angle`);
  });
  return tile;
}

function addObject(world: World, object: LevelObject, surface: Surface | undefined): Body {
  const { x, y, angle, type, shapes, properties, layerProperties = {} } = object;
  const options: BodyOptions = {
    type: "static",
    ...bodyOptionsIn(layerProperties),
    ...bodyOptionsIn(properties),
    ...surfaceIn(layerProperties),
    ...surface,
    ...surfaceIn(properties),
  };
  return world.createBody({ ...options, x, y, angle, colliders: shapes, tags: type ? [type] : [], data: object });
}
