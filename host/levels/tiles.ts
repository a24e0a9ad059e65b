/** Tiled's flip flags, and the tiles of a legend. A tile's shapes are measured from the centre of its cell. */
import type { Vec2 } from "../types/common.js";
import type { Tile } from "../types/tiles.js";
import {
  chain,
  ORIGIN,
  samePoint,
  scaling,
  shift,
  type Transform,
  transformShape,
  turning,
  withoutRepeats,
} from "./shapes.js";
import type { PlacedShape } from "./types.js";

const HORIZONTAL = 0x8000_0000;
const VERTICAL = 0x4000_0000;
export const DIAGONAL = 0x2000_0000;
/** A fourth flag turns hexagons. It means nothing here, but stays set when a map's orientation is changed. */
const HEXAGONAL = 0x1000_0000;

export const withoutFlags = (gid: number): number => gid & 0x0fff_ffff;
/** The id with its flips alone, or 0 for an empty cell. */
export const cleanId = (gid: number): number => (withoutFlags(gid) === 0 ? 0 : (gid & ~HEXAGONAL) >>> 0);

/** About the tile's centre. The diagonal flip, which swaps x and y, comes first. */
export function flips(gid: number): Transform {
  const mirror = scaling(gid & HORIZONTAL ? -1 : 1, gid & VERTICAL ? -1 : 1);
  return gid & DIAGONAL ? chain({ ...scaling(0, 0), xy: 1, yx: 1 }, mirror) : mirror;
}

/** Each value but 0, once. */
export function distinctIds(tiles: ArrayLike<number>): Set<number> {
  const ids = new Set<number>();
  for (let i = 0; i < tiles.length; i++) if (tiles[i] !== 0 && tiles[i] !== tiles[i - 1]) ids.add(tiles[i]);
  return ids;
}

type Form = Pick<Exclude<Tile, string>, "slope" | "ceiling" | "shapes">;

function slopeOutline([left, right]: readonly [number, number], ceiling: boolean | undefined, cell: Vec2): Vec2[] {
  const at = (side: number, height: number): Vec2 => ({
    x: (side * cell.x) / 2,
    y: (ceiling ? height - 0.5 : 0.5 - height) * cell.y,
  });
  return withoutRepeats([at(-1, 0), at(-1, left), at(1, right), at(1, 0)], { closed: true });
}

/** A shape that is really a whole cell or a slope is given as one, since a tilemap hides the seams of those. */
export function simplestForm(shapes: PlacedShape[], cell: Vec2): Form {
  if (shapes.length !== 1) return { shapes };
  const [{ shape, offset = ORIGIN }] = shapes;
  if (shape.type === "box" && !shape.borderRadius && samePoint(offset, ORIGIN)) {
    return shape.width === cell.x && shape.height === cell.y ? {} : { shapes };
  }
  if (shape.type !== "polygon" || !samePoint(offset, ORIGIN)) return { shapes };
  for (const ceiling of [false, true]) {
    const heightAt = (x: number): number =>
      shape.vertices.reduce((most, v) => (v.x === x ? Math.max(most, 0.5 + (ceiling ? v.y : -v.y) / cell.y) : most), 0);
    const slope = [heightAt(-cell.x / 2), heightAt(cell.x / 2)] as const;
    if (Math.max(...slope) > 1 || !sameCorners(slopeOutline(slope, ceiling, cell), shape.vertices)) continue;
    return Math.min(...slope) === 1 ? {} : ceiling ? { slope, ceiling } : { slope };
  }
  return { shapes };
}

const sameCorners = (a: readonly Vec2[], b: readonly Vec2[]): boolean =>
  a.length === b.length && a.every((p) => b.some((q) => Math.abs(p.x - q.x) + Math.abs(p.y - q.y) < 1e-6));

/** Flips a tile's slope or shapes within its cell. Its surface stays: a one-way tile is still solid from above. */
export function flipTile(tile: Tile, gid: number, cell: Vec2): Tile {
  if (typeof tile === "string" || gid === withoutFlags(gid)) return tile;
  const { slope, ceiling, shapes, ...surface } = tile;
  const inCell = gid & DIAGONAL ? chain(scaling(cell.y / cell.x, cell.x / cell.y), flips(gid)) : flips(gid);
  if (shapes) {
    const flipped = shapes.map(({ shape, offset = ORIGIN, angle = 0, ...rest }) => ({
      ...rest,
      ...transformShape({ shape }, chain(turning(angle), shift(offset), inCell)),
    }));
    return { ...tile, shapes: flipped };
  }
  if (!slope) return tile;
  const outline = transformShape({ shape: { type: "polygon", vertices: slopeOutline(slope, ceiling, cell) } }, inCell);
  return { ...surface, ...simplestForm([outline], cell) };
}
