/** What a sweep looks for, and where. */

import { findTargets } from "../broad-phase/search";
import { skipsCollision } from "../collision/jointed";
import { Leg, Paths } from "../collision/paths";
import { isSolidPart, SweptIndex } from "../collision/swept-index";
import { Bounds, contains, EVERYWHERE, maxX, maxY, minX, minY, overlaps } from "../math/bounds";
import { sortList } from "../memory/sort";
import { List, NONE } from "../memory/table";
import { BodyFlag } from "../state/bodies";
import { Filter, PartFlag } from "../state/parts";
import { world } from "../state/world";
import { addTarget, SearchFlag, Target } from "../tiles/targets";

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

  collect(region: Bounds, paths: Paths): void {
    const bodies = world.bodies;
    this.regionMinX = minX(region);
    this.regionMinY = minY(region);
    this.regionMaxX = maxX(region);
    this.regionMaxY = maxY(region);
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
        if (isSolidPart(world.parts.filter[part])) this.moving.add(part);
      }
    }
    this.moving.build(paths);
  }

  noteDeflected(body: i32, paths: Paths): void {
    if (!world.bodies.has(body, BodyFlag.HasSweptObstacle) && !world.settings.bulletCount) return;
    for (let part = world.bodies.links[body].firstPart; part !== NONE; part = world.parts.links[part].next) {
      if (isSolidPart(world.parts.filter[part])) this.moving.update(part, paths);
    }
  }

  /** A bullet may be deflected out of the region. */
  cover(bounds: Bounds, paths: Paths): void {
    const region = f32x4(this.regionMinX, this.regionMinY, this.regionMaxX, this.regionMaxY);
    if (!contains(region, bounds)) this.collect(EVERYWHERE, paths);
  }

  /** Fills `targets` with what may pass over a box and is on one of these layers, in an order that depends on state alone. */
  find(bounds: Bounds, layers: u32, layer: u32, targets: List<Target>): void {
    findTargets(bounds, SearchFlag.StaticSolids | SearchFlag.MergedTiles, layers, targets, layer);
    if (!world.settings.sweptObstacleCount) return;
    hits.count = 0;
    world.index.sleepers.query(bounds, hits, layers, layer);
    this.moving.query(bounds, hits, layers, layer);
    sortList(hits);
    for (let i = 0; i < hits.count; i++) {
      if ((!i || hits[i] !== hits[i - 1]) && world.parts.filter[hits[i]].layer & layers) addTarget(targets, hits[i], 0);
    }
  }
}

/** Whether a part of a swept body is stopped by another. */
export function mayHit(own: Filter, other: Filter): bool {
  const isBullet = world.bodies.has(own.body, BodyFlag.Bullet);
  if (!isBullet && !other.has(PartFlag.Static | PartFlag.SweptObstacle)) return false;
  return own.meets(other) && !skipsCollision(own, other);
}
