/**
 * Finds what a soft body's points may hit. Points that follow each other and lie close together form a patch, which asks
 * once for all that is in a box around it, and asks again only when a point leaves that box. One box for a whole soft
 * body was rejected: a long rope would look at every tile under its diagonal.
 */
import { Hull } from "../geometry/hull";
import { Bounds, longerSide, NO_BOUNDS, shifted, union, widened } from "../math/bounds";
import { larger, lengthOf, Point, smaller } from "../math/vector";
import { equal, laneBits, wide } from "../math/wide";
import { Column } from "../memory/column";
import { List, NONE } from "../memory/table";
import { hullOf } from "../queries/placing";
import { findTargets } from "../queries/search";
import { SPECULATIVE_DISTANCE } from "../state/constants";
import { PartFlag } from "../state/parts";
import { Hold } from "../state/soft";
import { metres, world } from "../state/world";
import { Seek, Target } from "../tiles/targets";
import { befores, knots, pairOf, positions, setPair, shifts, soft, softSubstep } from "./current";
import { noLongerThan } from "./points";
import { collidesWith } from "./surfaces";

const MOST_PATCH_POINTS = 16;
/** In metres. */
const WIDEST_PATCH: f32 = 3;
/** A body that goes farther than this many metres in a step may pass a point unseen. */
const FARTHEST_SEEN: f32 = 2;

/** A strand's point counts as lying by a surface within this many metres. It sags that far from where its span goes. */
const FOOTING_REACH: f32 = 0.1;

/** How far beyond its room a point takes note of a surface. */
export function footingReach(): f32 {
  return metres(soft.spanCount ? FOOTING_REACH : SPECULATIVE_DISTANCE);
}

/** Its places are measured from the position of its first point. */
@unmanaged
export class Patch {
  /** Its obstacles are all that a point in this box can touch. */
  safe: Bounds;
  first: i32;
  end: i32;
  firstObstacle: i32;
  /** Those that can move come first. */
  firstStatic: i32;
  endObstacle: i32;
}

@unmanaged
export class SoftObstacle extends Hull {
  /** Where the hull is at the end of the step, widened by `room` and the reach of a footing. */
  near: Bounds;
  /** The same, for all of the step. */
  swept: Bounds;
  part: i32;
  /** `NONE` for one that is static. */
  mover: i32;
  /** How far from the hull a point stays. */
  room: f32;
}

export const patches = new List<Patch>();
export const obstacles = new List<SoftObstacle>();
const targets = new List<Target>();
/** How far any awake body has moved in this step. */
export let moversTravel: f32 = 0;

export function measureMovers(): void {
  const bodies = world.bodies;
  moversTravel = 0;
  for (let i = 0; i < world.awake.count; i++) {
    const body = world.awake[i];
    const previous = bodies.previous[body];
    const slide = lengthOf(bodies.frame[body].x - previous.x, bodies.frame[body].y - previous.y);
    moversTravel = larger(moversTravel, slide + smaller(abs(previous.turned), 1) * bodies.bulk[body].reach);
  }
  moversTravel = smaller(moversTravel, metres(FARTHEST_SEEN));
}

/** A point as a box. @inline */
export function boxOf(point: Point): Bounds {
  return v128.load64_splat(changetype<usize>(point));
}

/** @inline */
export function isLoose(point: i32): bool {
  return knots[point].hold === Hold.Free || knots[point].hold === Hold.Waiting;
}

/** Appends the current soft body's patches. Points that are held are in none. */
export function addPatches(): void {
  const widest = metres(WIDEST_PATCH);
  for (let point = 0; point < soft.pointCount; ) {
    const first = point++;
    if (!isLoose(first)) continue;
    let box = boxOf(positions[first]);
    for (const end = min(first + MOST_PATCH_POINTS, soft.pointCount); point < end && isLoose(point); point++) {
      box = union(box, boxOf(positions[point]));
      if (longerSide(box) > widest) break;
    }
    const patch = patches.next();
    patch.safe = NO_BOUNDS;
    patch.first = first;
    patch.end = point;
  }
}

/** @inline */
function boundsOfPatch(patch: Patch, moves: Column<Point>): Bounds {
  const places = positions;
  const origin = boxOf(places[patch.first]);
  let box = NO_BOUNDS;
  for (let point = patch.first; point < patch.end; point++)
    box = union(box, boxOf(places[point]) - origin + boxOf(moves[point]));
  return box;
}

function addObstacles(patch: Patch, seek: Seek, margin: f32): void {
  const origin = positions[patch.first];
  findTargets(shifted(widened(patch.safe, margin), origin.x, origin.y), seek, soft.mask, targets);
  for (let i = 0; i < targets.count; i++) {
    const part = targets[i].part;
    if (!collidesWith(part)) continue;
    const filter = world.parts.filter[part];
    const obstacle = obstacles.next();
    hullOf(part, targets[i].child, origin.x, origin.y, obstacle);
    obstacle.part = part;
    obstacle.mover = filter.has(PartFlag.Static) ? NONE : filter.body;
    obstacle.room = soft.radius + world.parts.size[part].skin;
    obstacle.near = obstacle.swept = widened(obstacle.bounds, obstacle.room + footingReach());
  }
}

/** No point may pass the top speed here, or a yank could make the box as large as the level. */
function survey(patch: Patch, substepsLeft: i32): void {
  const fastest = wide(world.settings.maxSpeed * softSubstep());
  const origin = boxOf(positions[patch.first]);
  let box = NO_BOUNDS;
  for (let point = patch.first; point < patch.end; point++) {
    const wanted = boxOf(shifts[point]) - boxOf(befores[point]);
    const move = noLongerThan(wanted, fastest);
    if (laneBits(equal(move, wanted)) !== 15) setPair(shifts[point], pairOf(befores[point]) + move);
    const start = boxOf(positions[point]) - origin + boxOf(befores[point]);
    box = union(box, union(start, start + move * wide(<f32>substepsLeft)));
  }
  patch.safe = widened(box, metres(SPECULATIVE_DISTANCE) + soft.radius);

  patch.firstObstacle = obstacles.count;
  if (world.awake.count + world.index.sleepers.count)
    addObstacles(patch, Seek.MovableSolids, soft.radius + footingReach() + moversTravel);
  patch.firstStatic = obstacles.count;
  addObstacles(patch, Seek.StaticSolids | Seek.MergedTiles, soft.radius + footingReach());
  patch.endObstacle = obstacles.count;
}

/** Makes sure that a patch's obstacles are all that its points can have met in this substep. */
export function reviewPatch(patch: Patch, substepsLeft: i32): void {
  if (laneBits(equal(union(boundsOfPatch(patch, shifts), patch.safe), patch.safe)) !== 15) survey(patch, substepsLeft);
}
