/** Checks shapes, and where they are placed. */
import {
  between,
  boolean,
  type Check,
  finite,
  list,
  nonNegative,
  oneOf,
  positive,
  record,
  withSchema,
} from "../input/check.js";
import { invalid, PhysicsError, unknownOption, within } from "../input/error.js";
import { type AnyOptions, type Given, type Option, Options, type Values } from "../input/options.js";
import { arraySchema, named, type Schema } from "../input/schema.js";
import { choice, frozenVector } from "../input/values.js";
import { ORIGIN } from "../input/vectors.js";
import { Flaw } from "../kernel/generated/layout.js";
import { kernel } from "../kernel/instance.js";
import type { Shape } from "../types/bodies.js";
import type { Vec2 } from "../types/common.js";
import { writeShape } from "./write.js";

/** Splitting an outline takes time that grows with the square of its vertices. */
const MOST_POLYGON_VERTICES = 4096;
const MOST_POLYLINE_VERTICES = 65_536;

const vertexList = (fewest: number, most: number): Check<readonly Vec2[]> =>
  withSchema(
    (value, name) => {
      const given = list(value, name);
      if (given.length < fewest) throw invalid(name, `a list of ${fewest} or more points`, value);
      if (given.length > most)
        throw new PhysicsError("limit", `${name} has ${given.length} points, and the limit is ${most}`);
      return Object.freeze(Array.from(given, (vertex, i) => frozenVector(vertex, `${name}[${i}]`)));
    },
    arraySchema(frozenVector.schema, { minItems: fewest, maxItems: most }),
  );

const cornerRadius = withSchema(
  (value: unknown, name: string, shorterSide: number): number => between(value, name, 0, shorterSide / 2),
  nonNegative.schema,
);

const size = { check: positive, required: true };

const SHAPE_ROWS = {
  circle: { radius: size },
  box: { width: size, height: size, borderRadius: { check: cornerRadius } },
  capsule: { halfHeight: { check: nonNegative, required: true }, radius: size, axis: { check: choice(["x", "y"]) } },
  polygon: { vertices: { check: vertexList(3, MOST_POLYGON_VERTICES), required: true } },
  polyline: { vertices: { check: vertexList(2, MOST_POLYLINE_VERTICES), required: true }, loop: { check: boolean } },
} satisfies { [Each in Shape as Each["type"]]: Record<Exclude<keyof Each, "type">, Option> };

const TYPES = Object.keys(SHAPE_ROWS) as Shape["type"][];
const SHAPE_OPTIONS: readonly AnyOptions[] = TYPES.map((type) => new Options(SHAPE_ROWS[type]));

function checkOutline(shape: Shape): Shape {
  writeShape(shape, ORIGIN, 0);
  const flaw = kernel.findFlaw(1, 1);
  if (flaw === Flaw.None) return shape;
  const empty = shape.type === "polygon" ? "enclose no area" : "are all on one spot";
  throw new PhysicsError(
    "invalid-argument",
    `vertices ${flaw === Flaw.NoArea ? empty : "make an outline that crosses itself"}`,
  );
}

const { circle, box, capsule, polygon, polyline } = SHAPE_ROWS;

/**
 * Written out for each type, since a loop over the rows makes creating a body a tenth slower. What was left out stays
 * out, so that a shape reads back as it was given.
 */
function readFields(given: Given): Shape {
  const type = oneOf(given.type, "type", TYPES);
  const { names } = SHAPE_OPTIONS[TYPES.indexOf(type)];
  for (const key in given) if (key !== "type" && !names.includes(key)) throw unknownOption(key, `a ${type}`);
  switch (type) {
    case "circle":
      return { type, radius: circle.radius.check(given.radius, "radius") };
    case "box": {
      const [width, height] = [box.width.check(given.width, "width"), box.height.check(given.height, "height")];
      if (given.borderRadius === undefined) return { type, width, height };
      const borderRadius = box.borderRadius.check(given.borderRadius, "borderRadius", Math.min(width, height));
      return { type, width, height, borderRadius };
    }
    case "capsule": {
      const halfHeight = capsule.halfHeight.check(given.halfHeight, "halfHeight");
      const radius = capsule.radius.check(given.radius, "radius");
      if (given.axis === undefined) return { type, halfHeight, radius };
      return { type, halfHeight, radius, axis: capsule.axis.check(given.axis, "axis") };
    }
    case "polygon":
      return checkOutline({ type, vertices: polygon.vertices.check(given.vertices, "vertices") });
    case "polyline": {
      const vertices = polyline.vertices.check(given.vertices, "vertices");
      if (given.loop === undefined) return checkOutline({ type, vertices });
      return checkOutline({ type, vertices, loop: polyline.loop.check(given.loop, "loop") });
    }
  }
}

function readShape(value: unknown, name: string): Shape {
  const given = record(value, name);
  try {
    return readFields(given);
  } catch (error) {
    throw within(name, error);
  }
}

const schemaOf = (type: Shape["type"]): Schema =>
  SHAPE_OPTIONS[TYPES.indexOf(type)].schema({ type: { const: type } }, ["type"]);
const UPRIGHT: readonly Shape["type"][] = ["circle", "box", "capsule"];

export const uprightShape: Check<Shape> = withSchema(
  (value, name) => {
    const shape = readShape(value, name);
    if (UPRIGHT.includes(shape.type)) return shape;
    throw new PhysicsError(
      "invalid-argument",
      `${name} is a ${shape.type}, and a character is a box, capsule or circle`,
    );
  },
  named("uprightShape", { oneOf: UPRIGHT.map(schemaOf) }),
);

/** Gives a checked copy. */
export const anyShape: Check<Shape> = withSchema(
  readShape,
  named("shape", { oneOf: [uprightShape.schema, ...TYPES.filter((type) => !UPRIGHT.includes(type)).map(schemaOf)] }),
);

export const PLACEMENT_OPTIONS = new Options({
  shape: { check: anyShape, required: true },
  offset: { check: frozenVector, default: ORIGIN },
  angle: { check: finite, default: 0 },
});

export type PlacedShape = Readonly<Values<typeof PLACEMENT_OPTIONS.rows>>;

/** As `PLACEMENT_OPTIONS.read`, by name, which is faster: every collider comes through here. */
export function readPlacement(given: Given): PlacedShape {
  const { shape, offset, angle } = PLACEMENT_OPTIONS.rows;
  return {
    shape: shape.check(given.shape, "shape"),
    offset: given.offset === undefined ? offset.default : offset.check(given.offset, "offset"),
    angle: given.angle === undefined ? angle.default : angle.check(given.angle, "angle"),
  };
}
