/** What collides when the caller does not say. A file holds art and markers too, and only its names and properties tell them apart. */
import { inside, label } from "./errors.js";
import { impliesCollision, solidIn } from "./physics.js";
import type { LevelObject, Properties, TileLayer } from "./types.js";

const COLLISION = /collision|collider/i;
const SCENERY = /background|foreground|backdrop|decor|overlay|parallax|shadow|(^|[^a-z])(bg|fg|deco|sky)($|[^a-z])/i;
const SPAWN = /spawn/i;

/**
 * A layer's own properties decide, where it has them. Of the other layers, none collides if some layer is marked as the
 * solid one, and otherwise all do but those named like scenery.
 */
export function collidingLayers(layers: readonly TileLayer[]): TileLayer[] {
  const marks = layers.map(({ name, properties }) =>
    inside(label("layer", name), () => ({
      solid: solidIn(properties) ?? (COLLISION.test(name) || undefined),
      physical: impliesCollision(properties),
    })),
  );
  const hasMarked = marks.some(({ solid }) => solid);
  const isAllScenery = layers.every(({ name }) => SCENERY.test(name));
  return layers.filter(
    ({ name }, i) => marks[i].solid ?? (marks[i].physical || (!hasMarked && (isAllScenery || !SCENERY.test(name)))),
  );
}

const says = (properties: Properties): boolean | undefined =>
  solidIn(properties) ?? (impliesCollision(properties) || undefined);

/** `isChosen` says that the caller named the object's layer. */
export function becomesBody(object: LevelObject, isChosen: boolean): boolean {
  const { name, type, layer, shapes, properties, layerProperties = {} } = object;
  if (shapes.length === 0) return false;
  const own = says(properties);
  if (own !== undefined) return own;
  if (SPAWN.test(name) || SPAWN.test(type)) return false;
  return isChosen || (says(layerProperties) ?? !(object.entity || SPAWN.test(layer) || SCENERY.test(layer)));
}
