/** What a sweep looks for, and where. */

import { isConcavePiece } from "../broad-phase/placing";
import { findTargets } from "../broad-phase/search";
import { skipsCollision } from "../collision/jointed";
import { Leg, Paths } from "../collision/paths";
import { isSolidPart, SweptIndex } from "../collision/swept-index";
import { Bounds, contains, EVERYWHERE, maxX, maxY, minX, minY, overlaps } from "../math/bounds";
import { larger, smaller } from "../math/vector";
import { sortList } from "../memory/sort";
import { List, NONE } from "../memory/table";
import { ALL_LAYERS, NO_LAYER } from "../spatial/layers";
import { BodyFlag } from "../state/bodies";
import { FAST_SHARE } from "../state/constants";
import { Filter, PartFlag } from "../state/parts";
import { world } from "../state/world";
import { addTarget, SearchFlag, Target } from "../tiles/targets";

/** An obstacle's thickness counts for up to this many times the swept body's own. */
const MAX_ALLOWANCE: f32 = 3;

const leg = new Leg();
const hits = new List<i32>();

/** The awake parts that sweeps can hit: the kinematic, one-way and concave ones, bullets, and all that are near a bullet. */
@unmanaged
export class Obstacles {
  private moving: SweptIndex = new SweptIndex();
  /** Within this, `moving` has every solid part. */
  private regionMinX: f32;
  private regionMinY: f32;
  private regionMaxX: f32;
  private regionMaxY: f32;

  /** Of those that stop every fast body: the farthest that any goes, and the least `thicknessOfObstacle`. */
  private mostTravel: f32;
  private leastThickness: f32;

  collect(region: Bounds, paths: Paths): void {
    const bodies = world.bodies;
    this.regionMinX = minX(region);
    this.regionMinY = minY(region);
    this.regionMaxX = maxX(region);
    this.regionMaxY = maxY(region);
    this.mostTravel = 0;
    this.leastThickness = Infinity;
    this.moving.clear();
    if (!world.settings.sweptObstacleCount) return;
    const hasRegion = minX(region) <= maxX(region);
    for (let i = 0; i < world.awake.count; i++) {
      const body = world.awake[i];
      const isObstacle = bodies.has(body, BodyFlag.HasSweptObstacle);
      if (!isObstacle && !hasRegion) continue;
      paths.findLastLeg(body, leg);
      if (!isObstacle && !overlaps(leg.bounds, region)) continue;
      for (let part = bodies.links[body].firstPart; part !== NONE; part = world.parts.links[part].next) {
        if (!isSolidPart(world.parts.filter[part])) continue;
        this.moving.add(part);
        if (isObstacle) this.leastThickness = smaller(this.leastThickness, thicknessOfObstacle(part));
      }
      if (isObstacle) this.mostTravel = larger(this.mostTravel, leg.travel);
    }
    this.moving.build(paths);
  }

  noteDeflected(body: i32, paths: Paths): void {
    if (!world.bodies.has(body, BodyFlag.HasSweptObstacle) && !world.settings.bulletCount) return;
    this.mostTravel = Infinity;
    for (let part = world.bodies.links[body].firstPart; part !== NONE; part = world.parts.links[part].next) {
      if (isSolidPart(world.parts.filter[part])) this.moving.update(part, paths);
    }
  }

  /** False where the body is too slow to be swept against any of the awake ones. */
  @inline mayHitMoving(leg: Leg): bool {
    if (!world.settings.sweptObstacleCount) return false;
    return (
      leg.index > 0 ||
      leg.travel + this.mostTravel > slowTravel(leg.body, this.leastThickness) ||
      world.settings.bulletCount > 0
    );
  }

  /** A bullet may be deflected out of the region. */
  cover(bounds: Bounds, paths: Paths): void {
    const region = f32x4(this.regionMinX, this.regionMinY, this.regionMaxX, this.regionMaxY);
    if (!contains(region, bounds)) this.collect(EVERYWHERE, paths);
  }

  /** Fills `targets` with what may pass over a box and is on one of these layers, in an order that depends on state alone. */
  find(bounds: Bounds, layers: u32, layer: u32, seesMoving: bool, targets: List<Target>): void {
    findTargets(bounds, SearchFlag.StaticSolids | SearchFlag.MergedTiles, layers, targets, layer);
    if (!world.settings.sweptObstacleCount) return;
    hits.count = 0;
    world.index.sleepers.query(bounds, hits, layers, layer);
    if (seesMoving) this.moving.query(bounds, hits, layers, layer);
    sortList(hits);
    for (let i = 0; i < hits.count; i++) {
      if ((!i || hits[i] !== hits[i - 1]) && world.parts.filter[hits[i]].layer & layers) addTarget(targets, hits[i], 0);
    }
  }
}

/** Whether a body passes near anything that is not awake and may stop it. @inline */
export function isNearStill(leg: Leg): bool {
  const index = world.index;
  const seesSleepers = world.settings.sweptObstacleCount > 0 && index.sleepers.count > 0;
  if (!index.statics.count && !index.maps.count && !seesSleepers) return false;
  const bounds = leg.bounds;
  hits.count = 0;
  index.statics.query(bounds, hits, ALL_LAYERS, NO_LAYER, 1);
  index.maps.query(bounds, hits, ALL_LAYERS, NO_LAYER, 1);
  if (seesSleepers) index.sleepers.query(bounds, hits, ALL_LAYERS, NO_LAYER, 1);
  return hits.count > 0;
}

/** Half the thickness of a plain kinematic part, which pushes back out whatever gets some way in. Zero for any other. */
export function thicknessOfObstacle(part: i32): f32 {
  const filter = world.parts.filter[part];
  const isPlain = !filter.has(PartFlag.Static | PartFlag.Dynamic | PartFlag.OneWay) && !isConcavePiece(part);
  return isPlain ? world.bodies.extent[filter.body].halfThickness : 0;
}

/** Up to this travel on an obstacle, contacts alone are trusted. A bullet makes no allowance for a thick one. @inline */
export function slowTravel(body: i32, obstacleThickness: f32): f32 {
  const own = world.bodies.extent[body].halfThickness;
  const allowance: f32 = world.bodies.has(body, BodyFlag.Bullet) ? 0 : smaller(obstacleThickness, own * MAX_ALLOWANCE);
  return own * FAST_SHARE + allowance;
}

/** Whether a part of a swept body is stopped by another. */
export function mayHit(own: Filter, other: Filter): bool {
  const isBullet = world.bodies.has(own.body, BodyFlag.Bullet);
  if (!isBullet && !other.has(PartFlag.Static | PartFlag.SweptObstacle)) return false;
  return own.meets(other) && !skipsCollision(own, other);
}
