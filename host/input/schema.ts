/** Pieces of JSON Schema (draft 7). scripts/scene-schema.ts puts them together into schema/scene.schema.json. */

export type Schema = Readonly<Record<string, unknown>>;

/** A schema that the file has once, under `definitions`, and refers to wherever it is used. */
export const named = (name: string, schema: Schema, description?: string): Schema => ({
  $name: name,
  description,
  ...schema,
});

export const arraySchema = (items: Schema, limits?: { minItems?: number; maxItems?: number }): Schema => ({
  type: "array",
  items,
  ...limits,
});

/** An object with no other keys. A property that is `undefined` is left out. */
export const objectSchema = (
  properties: Readonly<Record<string, Schema | undefined>>,
  required: readonly string[] = [],
): Schema => ({
  type: "object",
  required: required.length ? required : undefined,
  properties,
  additionalProperties: false,
});
