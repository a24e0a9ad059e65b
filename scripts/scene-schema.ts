/** The JSON Schema of scenes, from the host's tables of options. */
import { isDeepStrictEqual } from "node:util";
import { FEATURES } from "../host/features.js";
import { arraySchema, type Schema } from "../host/input/schema.js";
import { SCENE_OPTIONS, VERSION } from "../host/scenes/options.js";

/** A copy with no `undefined`, in which each named schema has moved to `definitions` and left a reference. */
function hoist(value: unknown, definitions: Map<string, unknown>): unknown {
  if (Array.isArray(value)) return value.map((each) => hoist(each, definitions));
  if (typeof value !== "object" || value === null) return value;
  const { $name, ...rest } = value as Schema;
  const entries = Object.entries(rest).filter(([, each]) => each !== undefined);
  const copy = Object.fromEntries(entries.map(([key, each]) => [key, hoist(each, definitions)]));
  if (typeof $name !== "string") return copy;
  if (!isDeepStrictEqual(definitions.get($name) ?? copy, copy)) throw new Error(`Two schemas are named "${$name}".`);
  definitions.set($name, copy);
  return { $ref: `#/definitions/${$name}` };
}

export function sceneSchema(): Schema {
  const lists = FEATURES.list.map(({ scene }) => [scene.key, arraySchema(scene.schema())]);
  const definitions = new Map<string, unknown>();
  const root = hoist(SCENE_OPTIONS.schema(Object.fromEntries(lists)), definitions) as Schema;
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: `thud2d scene, version ${VERSION}`,
    description:
      "What World.save returns and World.load opens. Loading also checks what a schema cannot, such as ids and outlines.",
    ...root,
    definitions: Object.fromEntries(definitions),
  };
}
