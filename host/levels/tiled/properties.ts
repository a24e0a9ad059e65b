import { record, text } from "../../input/check.js";
import { type Fields, records } from "../errors.js";
import type { Properties } from "../types.js";

export function propertiesOf({ properties }: Fields): Properties {
  // Before Tiled 1.2, JSON had an object in place of the list.
  if (!Array.isArray(properties)) return { ...record(properties ?? {}, "properties") };
  return Object.fromEntries(
    records(properties, "properties").map((property) => [
      text(property.name, "a property's name"),
      plainValue(property),
    ]),
  );
}

/** In JSON, each item of a list is wrapped with its type. */
const plainValue = ({ type, value }: Fields): unknown =>
  type === "list" ? records(value, "a list property").map(plainValue) : (value ?? null);

/** Tiled 1.9 alone calls it `class`. */
export const classOf = (fields: Fields): string => text(fields.type || fields.class || "", "type");
