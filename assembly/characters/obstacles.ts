/** What is around the actor. It is gathered once for a region, and again only when a move leaves that region. */
import { filtersAllow, hasFilter } from "../collision/filters";
import { jointForbids } from "../collision/jointed";
import { Hull } from "../geometry/hull";
import { Kind } from "../geometry/shape";
import { Bounds, overlaps, widened } from "../math/bounds";
import { sortList } from "../memory/sort";
import { List, NONE } from "../memory/table";
import { isFiled, refreshAwake, tidyTrees } from "../queries/filing";
import { hullOf, placePart } from "../queries/placing";
import { cellOfTarget, findTilesOfMaps } from "../queries/search";
import { BodyFlag } from "../state/bodies";
import { PartFlag } from "../state/parts";
import { world } from "../state/world";
import { cellOfChild, runChild } from "../tiles/cells";
import { Seek, Target } from "../tiles/targets";
import { actor } from "./actor";

export enum Trait {
  Static = 1 << 0,
  Kinematic = 1 << 1,
  Dynamic = 1 << 2,
  Character = 1 << 3,
  OneWay = 1 << 4,
  /** It and the actor are both upright boxes with sharp corners, so its bounds are all that matters. */
  Square = 1 << 5,
  /** Has contact filters, which have not been asked. */
  Unasked = 1 << 6,
  /** One of them has let the actor pass. */
  Vetoed = 1 << 7,
}

@unmanaged
export class Obstacle {
  /** With its skin. */
  bounds: Bounds;
  part: i32;
  child: i32;
  body: i32;
  traits: Trait;

  @inline has(traits: Trait): bool {
    return (this.traits & traits) !== 0;
  }
}

export const obstacles = new List<Obstacle>();
const nearby = new List<i32>();
const tiles = new List<Target>();
const outline = new Hull();

/** What is known of the bodies that can move. */
@unmanaged
export class Movables {
  /** The layers that they are on. A character that meets none of these never needs the spatial hash. */
  layers: u32;
  /** Characters are not filed again one by one, so each may be this far from where the hash has it. */
  drift: f32;
}

export const movables = changetype<Movables>(memory.data(offsetof<Movables>(), 16));

/** @inline */
export function meetsMovables(): bool {
  return (world.parts.filter[actor.part].mask & movables.layers) !== 0;
}

export function findMovableLayers(): void {
  let layers: u32 = world.index.sleepers.count ? <u32>-1 : 0;
  for (let i = 0; i < world.awake.count && layers !== <u32>-1; i++) {
    for (let part = world.bodies.links[world.awake[i]].firstPart; part !== NONE; part = world.parts.chain[part].next) {
      if (!world.parts.filter[part].has(PartFlag.Sensor)) layers |= world.parts.filter[part].layer;
    }
  }
  movables.layers = layers;
}

/** Returns the traits that a part has whatever its shape, or none where the actor passes through it. */
function traitsOf(part: i32): i32 {
  const own = world.parts.filter[actor.part];
  const other = world.parts.filter[part];
  if (!own.meets(other) || (own.flags & other.flags & PartFlag.Jointed && jointForbids(own.body, other.body))) return 0;
  let traits = other.has(PartFlag.Static) ? Trait.Static : Trait.Dynamic;
  if (!other.has(PartFlag.Static | PartFlag.Dynamic))
    traits = world.bodies.has(other.body, BodyFlag.Character) ? Trait.Character : Trait.Kinematic;
  if (other.has(PartFlag.OneWay)) traits |= Trait.OneWay;
  return hasFilter(part, actor.part) ? traits | Trait.Unasked : traits;
}

function addObstacle(part: i32, child: i32, bounds: Bounds, isSquare: bool, region: Bounds): void {
  const padded = widened(bounds, world.parts.size[part].skin);
  const traits = overlaps(padded, region) ? traitsOf(part) : 0;
  if (!traits) return;
  const obstacle = obstacles.next();
  obstacle.bounds = padded;
  obstacle.part = part;
  obstacle.child = child;
  obstacle.body = world.parts.filter[part].body;
  obstacle.traits = isSquare && actor.radius === 0 ? traits | Trait.Square : traits;
}

/** @inline */
function addCollider(part: i32, region: Bounds): void {
  const filter = world.parts.filter[part];
  if (part === actor.part || filter.has(PartFlag.Sensor)) return;
  const bounds = placePart(part);
  const placed = world.parts.placed[part];
  addObstacle(part, 0, bounds, filter.kind === Kind.Box && placed.cos * placed.sin === 0, region);
}

/** @inline */
function addTile(surface: i32, child: i32, region: Bounds): void {
  hullOf(surface, child, 0, 0, outline);
  addObstacle(surface, child, outline.bounds, child === runChild(cellOfChild(child), 1), region);
}

/** Whether anything can block it. @inline */
export function isCollidable(): bool {
  const own = world.parts.filter[actor.part];
  return isFiled(own) && !own.has(PartFlag.Sensor);
}

/** Starts the list with the colliders that are not tiles. */
function gatherColliders(region: Bounds): void {
  const index = world.index;
  obstacles.count = nearby.count = 0;
  tidyTrees();
  if (index.statics.count) index.statics.query(region, nearby);
  if (meetsMovables()) {
    refreshAwake();
    index.sleepers.query(region, nearby);
    index.awake.query(widened(region, movables.drift), nearby);
  }
  sortList(nearby);
  for (let i = 0; i < nearby.count; i++) addCollider(nearby[i], region);
}

/** Whether any collider but a tile may touch a box. @inline */
export function isNearColliders(bounds: Bounds): bool {
  if (!world.index.statics.count && !meetsMovables()) return false;
  gatherColliders(bounds);
  actor.forgetRegion();
  return obstacles.count > 0;
}

function gather(region: Bounds): void {
  actor.setRegion(region);
  obstacles.count = tiles.count = 0;
  if (!isCollidable()) return;
  gatherColliders(region);
  if (world.index.maps.count) findTilesOfMaps(region, Seek.StaticSolids, world.parts.filter[actor.part].mask, tiles);
  for (let i = 0; i < tiles.count; i++) addTile(tiles[i].part, tiles[i].child, region);
}

/** Makes `obstacles` hold all that may touch a box. That moves its rows, so call it before a loop over them. @inline */
export function lookOver(bounds: Bounds): void {
  const region = actor.region;
  const wanted = widened(bounds, actor.touch);
  const inside = f32x4.le(v128.shuffle<f64>(region, wanted, 0, 3), v128.shuffle<f64>(wanted, region, 0, 3));
  if (!i32x4.all_true(inside)) gather(widened(wanted, actor.touch));
}

/** Whether the contact filters let an obstacle block. They are asked once. The normal points out of the obstacle. */
export function isSolid(obstacle: Obstacle, normalX: f32, normalY: f32, gap: f32): bool {
  if (obstacle.has(Trait.Unasked)) {
    const cell = cellOfTarget(obstacle.part, obstacle.child, actor.x);
    obstacle.traits ^= Trait.Unasked;
    if (!filtersAllow(obstacle.part, actor.part, cell, normalX, normalY, gap)) obstacle.traits |= Trait.Vetoed;
  }
  return !obstacle.has(Trait.Vetoed);
}
