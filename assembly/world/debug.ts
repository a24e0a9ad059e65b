/** What `thud2d/debug` draws. These are queries, which change no state. Every export here is an export of the kernel. */

import { hullOf } from "../broad-phase/placing";
import { findTargets } from "../broad-phase/search";
import { Hull } from "../geometry/hull";
import { Kind } from "../geometry/shape";
import { List, NONE } from "../memory/table";
import { BodyFlag } from "../state/bodies";
import { TOUCH_DISTANCE } from "../state/constants";
import { Contact, ContactFlag } from "../state/contacts";
import { PartFlag } from "../state/parts";
import { findSolidSide, solidSide } from "../state/solid-side";
import { metres, world } from "../state/world";
import { cellNear, cellOfChild, gridOfSurface, kindAt } from "../tiles/cells";
import { SearchFlag, Target } from "../tiles/targets";

/** One convex shape, in the world's coordinates. */
@unmanaged
class DebugShape {
  hull: Hull = new Hull();
  body: i32;
  bodyFlags: BodyFlag;
  partFlags: PartFlag;
  asleep: i32;
  /** How many full tiles it stands for, in a row. Zero for any other shape. */
  cells: i32;
  facingX: f32;
  facingY: f32;
}

const debugShape = new DebugShape();
const shapes = new List<Target>();
const manifolds = new List<usize>();

export function listShapes(minX: f32, minY: f32, maxX: f32, maxY: f32, layers: u32): i32 {
  findTargets(
    f32x4(minX, minY, maxX, maxY),
    SearchFlag.Solids | SearchFlag.Sensors | SearchFlag.MergedTiles,
    layers,
    shapes,
  );
  return shapes.count;
}

/** Whether the cell this far from a listed tile's first is full, and of the same surface. */
export function runContinues(index: i32, across: i32, down: i32): bool {
  const grid = gridOfSurface(shapes[index].part);
  const cell = cellOfChild(shapes[index].child);
  const kind = kindAt(grid, (cell % grid.columns) + across, cell / grid.columns + down);
  return kind.surface === shapes[index].part && !kind.pieceCount;
}

/** The address of a listed shape's `DebugShape`. */
export function describeShape(index: i32): usize {
  const part = shapes[index].part;
  const child = shapes[index].child;
  const filter = world.parts.filter[part];
  hullOf(part, child, 0, 0, debugShape.hull);
  findSolidSide(part);
  debugShape.body = filter.body;
  debugShape.bodyFlags = world.bodies.links[filter.body].flags;
  debugShape.partFlags = filter.flags;
  debugShape.asleep = <i32>world.bodies.isAsleep(filter.body);
  debugShape.facingX = solidSide.x;
  debugShape.facingY = solidSide.y;
  const isRun = filter.kind === Kind.Tiles && runContinues(index, 0, 0);
  debugShape.cells = isRun ? cellNear(gridOfSurface(part), child, Infinity) - cellOfChild(child) + 1 : 0;
  return changetype<usize>(debugShape);
}

function isShown(part: i32, layers: u32): bool {
  return world.parts.filter[part].has(PartFlag.Active) && (world.parts.filter[part].layer & layers) !== 0;
}

function noteManifold(contact: Contact, layers: u32): void {
  if (contact.has(ContactFlag.Ignored) || !isShown(contact.partA, layers) || !isShown(contact.partB, layers)) return;
  if (contact.totalImpulse > 0 || contact.manifold.gap <= metres(TOUCH_DISTANCE)) {
    manifolds.push(changetype<usize>(contact.manifold));
  }
}

/** Lists the contacts that touched in the last step, and those of sleeping bodies. */
export function listManifolds(layers: u32): i32 {
  manifolds.count = 0;
  for (let row = 0; row < world.contacts.count; row++) noteManifold(world.contacts[row], layers);
  for (let body = 0; body < world.bodies.count; body++) {
    if (!world.bodies.has(body, BodyFlag.Alive)) continue;
    for (let row = world.bodies.links[body].firstResting; row !== NONE; row = world.resting.next[row]) {
      noteManifold(world.resting.contact[row], layers);
    }
  }
  return manifolds.count;
}

export function listedManifold(index: i32): usize {
  return manifolds[index];
}
