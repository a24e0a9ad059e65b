/**
 * The fast path, for what most characters do in most steps: cross empty cells, or walk on whole tiles, perhaps up to a
 * wall of them. It reads the cells themselves, one axis at a time, and gives up before changing anything at the first
 * sight of a slope, a ledge or another collider.
 */
import { hasFilter } from "../collision/filters";
import { Bounds, maxX, maxY, minX, minY, swept, widened } from "../math/bounds";
import { larger, smaller } from "../math/vector";
import { List, NONE } from "../memory/table";
import { tidyTrees } from "../queries/filing";
import { CharacterFlag } from "../state/characters";
import { PartFlag } from "../state/parts";
import { TileGrid } from "../state/tiles";
import { world } from "../state/world";
import { kindOfValue, runChild, valueAt } from "../tiles/cells";
import { actor } from "./actor";
import { isCollidable, isNearColliders } from "./obstacles";
import { report } from "./touching";

/** In place of a surface: a cell that needs the general routines. */
const INTRICATE: i32 = -2;
/** Along either axis. A longer path is better swept than looked over. */
const MOST_CELLS = 16;

const maps = new List<i32>();

/** The cells that the actor's path touches, both ends included. @registers */
namespace span {
  export let left: i32;
  export let top: i32;
  export let right: i32;
  export let bottom: i32;
}

/** The surface of a cell that is wholly solid to the actor, or `NONE` where it is open. @inline */
function surfaceAt(grid: TileGrid, cell: i32): i32 {
  const value = valueAt(grid, cell);
  if (!value) return NONE;
  const kind = kindOfValue(grid, value);
  if (kind.surface === NONE) return NONE;
  const filter = world.parts.filter[kind.surface];
  const flags = filter.flags & (PartFlag.Active | PartFlag.Sensor | PartFlag.OneWay);
  if (flags & PartFlag.Sensor || !filter.meets(world.parts.filter[actor.part])) return NONE;
  return flags === PartFlag.Active && !kind.pieceCount ? kind.surface : INTRICATE;
}

/** @inline */
function isOpen(grid: TileGrid, left: i32, top: i32, right: i32, bottom: i32): bool {
  let open = true;
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++)
      if (surfaceAt(grid, row * grid.columns + column) !== NONE) open = false;
  }
  return open;
}

/** @inline */
function isPlain(surface: i32): bool {
  return surface >= 0 && world.parts.size[surface].skin === 0 && !hasFilter(surface, actor.part);
}

/** Whether the cells of a column above its lowest add nothing to the wall that the lowest is. */
function isOneWall(grid: TileGrid, column: i32, top: i32, lowest: i32, surface: i32): bool {
  for (let row = top; row < lowest; row++) {
    const other = surfaceAt(grid, row * grid.columns + column);
    if (other !== NONE && other !== surface) return false;
  }
  return actor.radius === 0 && grid.cellHeight > actor.feel.stepHeight + actor.touch && isPlain(surface);
}

/** `side` is the way that the wall lies from the actor. */
function stopAtWall(surface: i32, cell: i32, side: f32, height: f32): void {
  const speed = larger(actor.velocity.x * side, 0);
  actor.velocity.x -= speed * side;
  actor.state.flags |= CharacterFlag.OnWall;
  actor.state.wallX = -side;
  actor.state.wallY = 0;
  const x = actor.x + side * actor.halfWidth;
  report(surface, runChild(cell, 1), f32x4(-side, 0, x, actor.feet - smaller(height * 0.5, actor.halfHeight)), speed);
}

/** The actor's feet are on the top of the span's last row. @inline */
function walkAlong(grid: TileGrid, x: f32): bool {
  const corner = world.bodies.frame[grid.body];
  const floorY = corner.y + <f32>span.bottom * grid.cellHeight;
  const lowest = span.bottom - 1;
  if (abs(actor.feet - floorY) > actor.graze || lowest < span.top) return false;

  // Only the first or the last column may be a wall.
  const leftWall = surfaceAt(grid, lowest * grid.columns + span.left);
  const wall = leftWall !== NONE ? leftWall : surfaceAt(grid, lowest * grid.columns + span.right);
  const wallColumn = leftWall !== NONE ? span.left : span.right;
  const side: f32 = leftWall !== NONE ? -1 : 1;
  const left = span.left + i32(leftWall !== NONE);
  const right = span.right - i32(leftWall === NONE && wall !== NONE);
  if (left > right || !isOpen(grid, left, span.top, right, lowest)) return false;

  const floorStart = span.bottom * grid.columns;
  const floor = surfaceAt(grid, floorStart + left);
  if (!isPlain(floor) || world.parts.filter[floor].has(PartFlag.Conveyor)) return false;
  for (let column = left + 1; column <= right; column++)
    if (surfaceAt(grid, floorStart + column) !== floor) return false;

  let to = actor.x + x;
  let gap: f32 = Infinity;
  if (wall !== NONE) {
    const limit = corner.x + <f32>(side > 0 ? wallColumn : left) * grid.cellWidth - side * actor.halfWidth;
    if ((limit - actor.x) * side < -actor.graze || !isOneWall(grid, wallColumn, span.top, lowest, wall)) return false;
    gap = (limit - to) * side;
    if (gap < 0) to = limit;
  }
  actor.moveTo(to, floorY - actor.halfHeight);
  if (gap <= actor.touch) stopAtWall(wall, lowest * grid.columns + wallColumn, side, grid.cellHeight);

  const under = left + i32(left < right && to >= corner.x + <f32>(left + 1) * grid.cellWidth);
  report(floor, runChild(floorStart + under, 1), f32x4(0, -1, to, floorY), actor.velocity.y);
  actor.velocity.y = 0;
  actor.state.ground = floor;
  actor.state.groundX = 0;
  actor.state.groundY = -1;
  return true;
}

/** @inline */
function skimOver(grid: TileGrid, path: Bounds, x: f32, y: f32): bool {
  const corner = world.bodies.frame[grid.body];
  const size = f32x4(grid.cellWidth, grid.cellHeight, grid.cellWidth, grid.cellHeight);
  const at = f32x4.floor((path - f32x4(corner.x, corner.y, corner.x, corner.y)) / size);
  if (minX(at) < 0 || minY(at) < 0 || maxX(at) >= <f32>grid.columns || maxY(at) >= <f32>grid.rows) return false;
  const whole = i32x4.trunc_sat_f32x4_s(at);
  span.left = i32x4.extract_lane(whole, 0);
  span.top = i32x4.extract_lane(whole, 1);
  span.right = i32x4.extract_lane(whole, 2);
  span.bottom = i32x4.extract_lane(whole, 3);
  if (span.right - span.left > MOST_CELLS || span.bottom - span.top > MOST_CELLS) return false;
  if (actor.state.has(CharacterFlag.Grounded)) return walkAlong(grid, x);
  if (!isOpen(grid, span.left, span.top, span.right, span.bottom)) return false;
  actor.moveTo(actor.x + x, actor.y + y);
  return true;
}

/** The only map that may touch a box, or `NONE`. */
function findOnlyMap(bounds: Bounds): i32 {
  maps.count = 0;
  tidyTrees();
  world.index.maps.query(bounds, maps);
  return maps.count === 1 ? maps[0] : NONE;
}

/** Tries to move the actor by (x, y). Returns whether it has, with its ground, sides and contacts noted. */
export function skim(x: f32, y: f32): bool {
  if (!world.index.maps.count || actor.state.carrier !== NONE || !isCollidable()) return false;
  const path = widened(swept(actor.bounds, x, actor.state.has(CharacterFlag.Grounded) ? 0 : y), actor.touch);
  const map = world.tilemaps.count === 1 ? 0 : findOnlyMap(path);
  if (map === NONE || isNearColliders(path)) return false;
  const grid = world.tilemaps.grid[map];
  return grid.overhang === 0 && skimOver(grid, path, x, y);
}
