/** What is around the actor. It is gathered once for a region, and again only when a move leaves that region. */
import { filtersAllow, hasFilter } from "../collision/filters";
import { jointForbids } from "../collision/jointed";
import { Hull } from "../geometry/hull";
import { Kind } from "../geometry/shape";
import { Bounds, overlaps, widened } from "../math/bounds";
import { List, NONE } from "../memory/table";
import { isFiled } from "../queries/filing";
import { hullOf, placePart } from "../queries/placing";
import { cellOfTarget, findTargets } from "../queries/search";
import { BodyFlag } from "../state/bodies";
import { PartFlag } from "../state/parts";
import { world } from "../state/world";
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
const targets = new List<Target>();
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

function addObstacle(part: i32, child: i32, region: Bounds): void {
  const traits = traitsOf(part);
  if (!traits) return;
  const parts = world.parts;
  const kind = parts.filter[part].kind;
  let bounds: Bounds;
  let isSquare: bool;
  if (kind === Kind.Tiles) {
    hullOf(part, child, 0, 0, outline);
    bounds = outline.bounds;
    isSquare = (child & 63) < 16;
  } else {
    bounds = placePart(part);
    isSquare = kind === Kind.Box && parts.placed[part].cos * parts.placed[part].sin === 0;
  }
  bounds = widened(bounds, parts.size[part].skin);
  if (!overlaps(bounds, region)) return;
  const obstacle = obstacles.next();
  obstacle.bounds = bounds;
  obstacle.part = part;
  obstacle.child = child;
  obstacle.body = parts.filter[part].body;
  obstacle.traits = isSquare && actor.radius === 0 ? traits | Trait.Square : traits;
}

function gather(region: Bounds): void {
  const own = world.parts.filter[actor.part];
  actor.setRegion(region);
  obstacles.count = 0;
  if (!isFiled(own) || own.has(PartFlag.Sensor)) return;
  if (meetsMovables()) {
    findTargets(widened(region, movables.drift), Seek.MovableSolids, own.mask, targets);
    for (let i = 0; i < targets.count; i++) addObstacle(targets[i].part, 0, region);
  }
  findTargets(region, Seek.StaticSolids, own.mask, targets);
  for (let i = 0; i < targets.count; i++) addObstacle(targets[i].part, targets[i].child, region);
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
