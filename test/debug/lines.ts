import { debugLines } from "thud2d/debug";

export const STYLE = {
  tile: 0x7f8ea8ff,
  static: 0x9aa7bdff,
  kinematic: 0x5aa9ffff,
  sleeping: 0x8f7fb8ff,
  dynamic: 0xffa94dff,
  character: 0x4fe3c1ff,
  sensor: 0xf7e463ff,
  oneWay: 0x7be06bff,
  soft: 0xff8fc7ff,
  joint: 0xffffffff,
  bounds: 0xc46bffff,
  contact: 0xff5252ff,
};

/** Each as [x1, y1, x2, y2], of one colour or of all. */
export function linesOf(world, color?, options = {}) {
  const { vertices, colors } = debugLines(world, options);
  return [...colors].flatMap((each, i) => (!color || each === color ? [[...vertices.subarray(4 * i, 4 * i + 4)]] : []));
}

export const lengthOf = (lines) => lines.reduce((sum, [a, b, c, d]) => sum + Math.hypot(c - a, d - b), 0);
export const box = (width, height) => ({ type: "box", width, height }) as const;
export const ball = (radius) => ({ type: "circle", radius }) as const;
