import { createHash } from "node:crypto";

/** Only these fields are read, so that a result may gain one without changing a digest. */
const FIELDS = [
  ...["x", "y", "point", "points", "otherPoint", "normal", "distance", "depth", "impulse", "inside", "tile"],
  ...["body", "collider", "selfCollider", "otherCollider", "softBody", "a", "b"],
];

/** A handle stands as its id. */
function plain(value) {
  if (typeof value !== "object" || value === null) return value;
  if ("id" in value) return `#${value.id}`;
  if ("length" in value) return Array.from(value, plain);
  return FIELDS.filter((key) => key in value).map((key) => plain(value[key]));
}

export class Digest {
  #hash = createHash("sha256");

  add(...values) {
    this.#hash.update(JSON.stringify(plain(values)));
  }

  /** Of everything so far. */
  read() {
    return this.#hash.copy().digest("hex").slice(0, 16);
  }
}
