/** What an object is, before any tile comes into it: its template's fields under its own, and the figure that it draws. */

import { finite, nonNegative, record, vector } from "../../input/check.js";
import type { Vec2 } from "../../types/common.js";
import { drawnLine, drawnPolygon } from "../drawn.js";
import { type Fields, records } from "../errors.js";
import type { LevelFile } from "../files.js";
import { merge } from "../physics.js";
import { chain, ORIGIN, roundedBox, scaling, shift, type Transform, transformShape, turning } from "../shapes.js";
import type { PlacedShape } from "../types.js";
import { classOf, propertiesOf } from "./properties.js";

const KINDS = ["ellipse", "capsule", "point", "text", "polygon", "polyline"];

export async function withTemplate(object: Fields, file: LevelFile): Promise<Fields> {
  if (!object.template) return object;
  return file.follow(object, "template", async ({ content }) => {
    const template = record(content.object, "the template's object");
    const hasOwnKind = KINDS.some((kind) => kind in object);
    const inherited = Object.entries(template).filter(([name]) => !(hasOwnKind && KINDS.includes(name)));
    return {
      ...Object.fromEntries(inherited),
      ...object,
      name: object.name || template.name,
      type: classOf(object) || classOf(template),
      properties: merge(propertiesOf(template), propertiesOf(object)),
    };
  });
}

export interface Figure {
  /** From the object's own x and y, before it is turned. */
  centre: Vec2;
  /** About that centre. */
  shapes: PlacedShape[];
}

export const angleOf = (object: Fields): number => (finite(object.rotation ?? 0, "rotation") / 180) * Math.PI;

/** An object turns about its own x and y, which is seldom its centre. */
export const placement = (object: Fields, centre: Vec2): Transform =>
  chain(
    shift(centre),
    turning(angleOf(object)),
    shift({ x: finite(object.x ?? 0, "x"), y: finite(object.y ?? 0, "y") }),
  );

export function figureOf(object: Fields): Figure {
  if (object.polygon) return { centre: ORIGIN, shapes: drawnPolygon(points(object, "polygon")) };
  if (object.polyline) return { centre: ORIGIN, shapes: drawnLine(points(object, "polyline")) };
  if (object.point) return { centre: ORIGIN, shapes: [] };
  const width = nonNegative(object.width ?? 0, "width");
  const height = nonNegative(object.height ?? 0, "height");
  return { centre: { x: width / 2, y: height / 2 }, shapes: object.text ? [] : shapesWithin(object, width, height) };
}

function shapesWithin(object: Fields, width: number, height: number): PlacedShape[] {
  if (width === 0 || height === 0)
    return drawnLine([-0.5, 0.5].map((half) => ({ x: half * width + 0, y: half * height + 0 })));
  if (object.ellipse) return [transformShape({ shape: { type: "circle", radius: 0.5 } }, scaling(width, height))];
  return [{ shape: roundedBox(width, height, object.capsule ? Math.min(width, height) / 2 : 0) }];
}

const points = (object: Fields, name: string): Vec2[] =>
  records(object[name], name).map((point, i) => {
    const { x, y } = vector(point, `${name}[${i}]`);
    return { x, y };
  });
