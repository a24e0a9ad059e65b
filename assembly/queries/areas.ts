/** What lies in a region, or near a point. */
import { impact } from "../geometry/cast";
import { boundsOfAll, intrudes, setCircle, takeShape } from "../geometry/compound";
import { Hull } from "../geometry/hull";
import { separate, separation } from "../geometry/separation";
import { Bounds, boundsAround, shifted, widened } from "../math/bounds";
import { clamp, Frame, larger, smaller } from "../math/vector";
import { List, NONE } from "../memory/table";
import { TileGrid } from "../state/tiles";
import { metres, world } from "../state/world";
import { cells, findCells, kindOfValue } from "../tiles/cells";
import { visitCell } from "../tiles/walk";
import { LONGEST_CAST } from "./casts";
import {
  findings,
  inquiry,
  isFound,
  noteImpact,
  openInquiry,
  placeTarget,
  slackAtOrigin,
  targetHull,
} from "./findings";
import { admits, admitsNormal, Sift, sieve } from "./sieve";

const UPRIGHT = changetype<Frame>(memory.data<f32>([0, 0, 1, 0], 16));

const hits = new List<i32>();
const probes = new List<Hull>();
let radius: f32 = 0;

function admitsAnyTile(grid: TileGrid): bool {
  for (let value = 0; value < grid.kindCount; value++) {
    const surface = kindOfValue(grid, value).surface;
    if (surface !== NONE && admits(surface)) return true;
  }
  return false;
}

function searchGrid(grid: TileGrid, bounds: Bounds, visit: (part: i32, child: i32) => void): void {
  findCells(grid, bounds);
  const isLarge = (cells.right - cells.left) * (cells.bottom - cells.top) > grid.kindCount;
  if (isLarge && !admitsAnyTile(grid)) return;
  for (let row = cells.top; row <= cells.bottom; row++) {
    for (let column = cells.left; column <= cells.right; column++) visitCell(grid, row * grid.columns + column, visit);
  }
}

/** Visits all that may touch a box. Tiles are never listed, since a box can hold millions. */
export function searchBounds(bounds: Bounds, visit: (part: i32, child: i32) => void): void {
  const index = world.index;
  hits.count = 0;
  index.awake.query(bounds, hits);
  index.statics.query(bounds, hits);
  index.sleepers.query(bounds, hits);
  if (sieve.has(Sift.Sensors)) index.sensors.query(bounds, hits);
  for (let i = 0; i < hits.count; i++) visit(hits[i], 0);
  hits.count = 0;
  index.maps.query(bounds, hits);
  for (let i = 0; i < hits.count; i++) searchGrid(world.tilemaps.grid[hits[i]], bounds, visit);
}

function testOverlap(part: i32, child: i32): void {
  if (!admits(part) || isFound(part)) return;
  placeTarget(part, child);
  for (let i = 0; i < probes.count; i++) {
    if (!intrudes(probes[i], targetHull, inquiry.slack)) continue;
    noteImpact(part, child);
    return;
  }
}

/** Returns how many colliders overlap the probes. Only the `collider` of each finding means anything. */
function findOverlaps(x: f32, y: f32): i32 {
  openInquiry(x, y, true);
  if (probes.count) searchBounds(widened(shifted(boundsOfAll(probes), x, y), slackAtOrigin()), testOverlap);
  return findings.count;
}

/** With no radius it is a point. */
export function overlapCircle(x: f32, y: f32, radius: f32): i32 {
  probes.reset(1);
  setCircle(probes[0], 0, 0, radius);
  return findOverlaps(x, y);
}

export function overlapBounds(left: f32, top: f32, right: f32, bottom: f32): i32 {
  // Corners are set one by one, since a centre and a size would lose the near side of a box that reaches very far.
  const x = clamp(0, left, right);
  const y = clamp(0, top, bottom);
  probes.reset(1);
  probes[0].setBox(UPRIGHT, (right - left) * 0.5, (bottom - top) * 0.5, 0);
  probes[0].group(0).x = f32x4(left - x, right - x, right - x, left - x);
  probes[0].group(0).y = f32x4(top - y, top - y, bottom - y, bottom - y);
  return findOverlaps(x, y);
}

/** For the input shape. */
export function overlapShape(x: f32, y: f32): i32 {
  takeShape(probes);
  return findOverlaps(x, y);
}

function measureTo(part: i32, child: i32): void {
  if (!admits(part)) return;
  placeTarget(part, child);
  const distance = separate(targetHull, probes[0]);
  if (distance > radius || !admitsNormal(part, separation.normalX, separation.normalY)) return;
  const inside = distance <= 0;
  impact.set(distance, separation.normalX, separation.normalY, inside ? 0 : separation.x, inside ? 0 : separation.y);
  impact.inside = i32(inside);
  noteImpact(part, child);
}

/** Looks in ever wider circles, so that the cost follows the distance to the answer and not `reach`. */
export function findNearest(x: f32, y: f32, reach: f32, everyCollider: bool): i32 {
  openInquiry(x, y, everyCollider);
  probes.reset(1);
  setCircle(probes[0], 0, 0, 0);
  const widest = smaller(reach, LONGEST_CAST);
  for (radius = everyCollider ? widest : larger(metres(0.5), slackAtOrigin()); ; radius *= 2) {
    radius = smaller(radius, widest);
    searchBounds(boundsAround(x, y, radius, radius), measureTo);
    if (findings.count || radius === widest) break;
  }
  return findings.count;
}
