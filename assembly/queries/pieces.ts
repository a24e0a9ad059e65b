/** A collider's own convex pieces, and the seams between them, which no query may notice. */
import { impact } from "../geometry/cast";
import { setCircle } from "../geometry/compound";
import { Hull } from "../geometry/hull";
import { separate } from "../geometry/separation";
import { Kind } from "../geometry/shape";
import { Bounds, boundsAround, NO_BOUNDS, overlaps, union } from "../math/bounds";
import { List, NONE } from "../memory/table";
import { PartFlag } from "../state/parts";
import { TileGrid } from "../state/tiles";
import { world } from "../state/world";
import { boundsOfGrid, cellOfChild, gridOfSurface, kindAt } from "../tiles/cells";
import { addTarget, findTiles, Seek, Target } from "../tiles/targets";
import { inquiry } from "./findings";
import { hullOf, placePart } from "./placing";
import { admits } from "./sieve";

/** A normal that leans less than this toward a neighbouring tile is the face's own. */
const LEAST_LEAN: f32 = 1e-3;

/** What the last `findPieces` gave. */
export const ownPieces = new List<Target>();
const neighbour = new Hull();
const spot = new Hull();

/** @inline */
export function isTiles(part: i32): bool {
  return world.parts.filter[part].kind === Kind.Tiles;
}

/** Fills `ownPieces` with those of a collider that may touch a box. Returns the bounds of the whole collider. */
export function findPieces(collider: i32, bounds: Bounds, merged: bool): Bounds {
  ownPieces.count = 0;
  if (isTiles(collider)) {
    const seek = Seek.Solids | Seek.Sensors | (merged ? Seek.MergedTiles : 0);
    findTiles(gridOfSurface(collider), bounds, seek, world.parts.filter[collider].layer, ownPieces);
    let kept = 0;
    for (let i = 0; i < ownPieces.count; i++) {
      if (ownPieces[i].part !== collider) continue;
      ownPieces[kept].part = collider;
      ownPieces[kept++].child = ownPieces[i].child;
    }
    ownPieces.count = kept;
    return boundsOfGrid(gridOfSurface(collider));
  }
  let whole = NO_BOUNDS;
  const chain = world.parts.chain;
  for (let part = collider; part !== NONE && chain[part].leader === collider; part = chain[part].next) {
    if (world.parts.filter[part].has(PartFlag.Hollow)) continue;
    const own = placePart(part);
    whole = union(whole, own);
    if (overlaps(own, bounds)) addTarget(ownPieces, part, 0);
  }
  return whole;
}

/** Whether a point, measured from the query's origin, is in another piece of a target's collider. */
export function isInSibling(part: i32, child: i32, x: f32, y: f32): bool {
  if (world.parts.filter[part].kind < Kind.Polygon) return false;
  const slack = inquiry.slack;
  findPieces(world.parts.chain[part].leader, boundsAround(inquiry.x + x, inquiry.y + y, slack * 2, slack * 2), false);
  setCircle(spot, x, y, 0);
  for (let i = 0; i < ownPieces.count; i++) {
    if (ownPieces[i].part === part && ownPieces[i].child === child) continue;
    hullOf(ownPieces[i].part, ownPieces[i].child, inquiry.x, inquiry.y, neighbour);
    if (separate(neighbour, spot) <= slack) return true;
  }
  return false;
}

function covers(grid: TileGrid, column: i32, row: i32, surface: i32, anySolid: bool): bool {
  const kind = kindAt(grid, column, row);
  if (kind.surface === NONE || kind.pieceCount) return false;
  if (kind.surface === surface) return true;
  return anySolid && admits(kind.surface) && !world.parts.filter[kind.surface].has(PartFlag.Sensor | PartFlag.OneWay);
}

/** Whether `impact` is on an edge of a full tile that lies against another, of its own surface or of any solid one. */
export function isOnCoveredEdge(part: i32, child: i32, anySolid: bool): bool {
  if (!isTiles(part)) return false;
  const grid = gridOfSurface(part);
  const row = cellOfChild(child) / grid.columns;
  const column = cellOfChild(child) - row * grid.columns;
  if (kindAt(grid, column, row).pieceCount) return false;
  const x = impact.normalX;
  const y = impact.normalY;
  if (abs(x) > LEAST_LEAN && covers(grid, column + (x > 0 ? 1 : -1), row, part, anySolid)) return true;
  return abs(y) > LEAST_LEAN && covers(grid, column, row + (y > 0 ? 1 : -1), part, anySolid);
}
