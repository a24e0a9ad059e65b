/** A collider's own convex pieces, and the seams between them, which no query may notice. */

import { hullOf, placePart } from "../broad-phase/placing";
import { setCircle } from "../geometry/compound";
import { Hull } from "../geometry/hull";
import { distanceBetween } from "../geometry/separation";
import { Kind } from "../geometry/shape";
import { Bounds, boundsAround, NO_BOUNDS, overlaps, union } from "../math/bounds";
import { List, NONE } from "../memory/table";
import { PartFlag } from "../state/parts";
import { TileGrid } from "../state/tiles";
import { world } from "../state/world";
import { boundsOfGrid, cellOfChild, gridOfSurface, kindAt } from "../tiles/cells";
import { addTarget, findTiles, SearchFlag, Target } from "../tiles/targets";
import { Query } from "./query";

/** A normal that leans less than this toward a neighbouring tile is the face's own. */
const LEAST_LEAN: f32 = 1e-3;

const siblings = new List<Target>();
const neighbour = new Hull();
const spot = new Hull();

/** @inline */
export function isTiles(part: i32): bool {
  return world.parts.filter[part].kind === Kind.Tiles;
}

/** Fills `out` with those of a collider that may touch a box. Returns the bounds of the whole collider. */
export function findPieces(collider: i32, bounds: Bounds, merged: bool, out: List<Target>): Bounds {
  out.count = 0;
  if (isTiles(collider)) {
    const search = SearchFlag.Solids | SearchFlag.Sensors | (merged ? SearchFlag.MergedTiles : 0);
    findTiles(gridOfSurface(collider), bounds, search, world.parts.filter[collider].layer, out);
    let kept = 0;
    for (let i = 0; i < out.count; i++) {
      if (out[i].part !== collider) continue;
      out[kept].part = collider;
      out[kept++].child = out[i].child;
    }
    out.count = kept;
    return boundsOfGrid(gridOfSurface(collider));
  }
  let whole = NO_BOUNDS;
  const chain = world.parts.links;
  for (let part = collider; part !== NONE && chain[part].leader === collider; part = chain[part].next) {
    if (world.parts.filter[part].has(PartFlag.Hollow)) continue;
    const own = placePart(part);
    whole = union(whole, own);
    if (overlaps(own, bounds)) addTarget(out, part, 0);
  }
  return whole;
}

/** Whether a point, measured from the query's origin, is in another piece of a target's collider. */
export function isInSibling(query: Query, part: i32, child: i32, x: f32, y: f32): bool {
  if (world.parts.filter[part].kind < Kind.Polygon) return false;
  const slack = query.slack;
  findPieces(
    world.parts.links[part].leader,
    boundsAround(query.x + x, query.y + y, slack * 2, slack * 2),
    false,
    siblings,
  );
  setCircle(spot, x, y, 0);
  for (let i = 0; i < siblings.count; i++) {
    if (siblings[i].part === part && siblings[i].child === child) continue;
    hullOf(siblings[i].part, siblings[i].child, query.x, query.y, neighbour);
    if (distanceBetween(neighbour, spot) <= slack) return true;
  }
  return false;
}

function covers(query: Query, grid: TileGrid, column: i32, row: i32, surface: i32, anySolid: bool): bool {
  const kind = kindAt(grid, column, row);
  if (kind.surface === NONE || kind.pieceCount) return false;
  if (kind.surface === surface) return true;
  return (
    anySolid &&
    query.filter.admits(kind.surface) &&
    !world.parts.filter[kind.surface].has(PartFlag.Sensor | PartFlag.OneWay)
  );
}

/** Whether `impact` is on an edge of a full tile that lies against another, of its own surface or of any solid one. */
export function isOnCoveredEdge(query: Query, part: i32, child: i32, anySolid: bool): bool {
  if (!isTiles(part)) return false;
  const grid = gridOfSurface(part);
  const row = cellOfChild(child) / grid.columns;
  const column = cellOfChild(child) - row * grid.columns;
  if (kindAt(grid, column, row).pieceCount) return false;
  const x = query.impact.normalX;
  const y = query.impact.normalY;
  if (abs(x) > LEAST_LEAN && covers(query, grid, column + (x > 0 ? 1 : -1), row, part, anySolid)) return true;
  return abs(y) > LEAST_LEAN && covers(query, grid, column, row + (y > 0 ? 1 : -1), part, anySolid);
}
