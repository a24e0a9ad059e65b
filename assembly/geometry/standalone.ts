/** The host's calls on shapes that are in no world. It keeps one shape here, and leaves the other as the input shape. */

import { Ray } from "../math/ray";
import { List } from "../memory/table";
import { Impact, rayHitsHull } from "./cast";
import { hullsOfShape, pieceHitsHull, roundingIn, setCircle } from "./compound";
import { Hull } from "./hull";
import { separateShapes } from "./minimum-translation";
import { distanceBetween, Separation } from "./separation";
import { inputShape } from "./shape-input";

const kept = new List<Hull>();
const given = new List<Hull>();
const ray = new Ray();
const spot = new Hull();
const separation = new Separation();
const impact = new Impact();
const earliest = new Impact();

/** Returns how many pieces it has. An outline that is tiny beside its distance from the origin has none. */
export function keepShape(): i32 {
  hullsOfShape(inputShape(), kept);
  return kept.count;
}

/** The address of the `Separation` of the input shape from the kept one, or 0 where it has no pieces. */
export function separateFromKept(): usize {
  hullsOfShape(inputShape(), given);
  if (!given.count) return 0;
  separateShapes(given, kept, separation);
  return changetype<usize>(separation);
}

function keepIfEarliest(): void {
  if (impact.distance > earliest.distance || (impact.distance === earliest.distance && !impact.inside)) return;
  memory.copy(changetype<usize>(earliest), changetype<usize>(impact), offsetof<Impact>());
}

/** Slides the input shape along a unit direction. Returns the address of its `Impact`, or 0. */
export function sweepAtKept(x: f32, y: f32, reach: f32): usize {
  hullsOfShape(inputShape(), given);
  earliest.distance = Infinity;
  for (let j = 0; j < kept.count; j++) {
    const slack = roundingIn(kept[j].bounds);
    for (let i = 0; i < given.count; i++)
      if (pieceHitsHull(kept[j], given[i], x, y, reach, slack, impact, separation)) keepIfEarliest();
  }
  if (earliest.distance === Infinity) return 0;
  if (earliest.inside) {
    separateShapes(given, kept, separation);
    separation.reverse();
    earliest.set(0, separation.normalX, separation.normalY, separation.x, separation.y);
  }
  return changetype<usize>(earliest);
}

/** Whether a ray that starts on a piece's face comes from within the shape. */
function startsOnSeam(piece: i32, slack: f32): bool {
  setCircle(spot, ray.directionX * slack * -16, ray.directionY * slack * -16, 0);
  for (let j = 0; j < kept.count; j++) if (j !== piece && distanceBetween(kept[j], spot) <= slack) return true;
  return false;
}

/** Casts a ray from the origin, along a unit direction. Returns the address of its `Impact`, or 0. */
export function castRayAtKept(x: f32, y: f32, reach: f32): usize {
  ray.aim(0, 0, x, y, reach);
  earliest.distance = Infinity;
  for (let j = 0; j < kept.count; j++) {
    const slack = roundingIn(kept[j].bounds) * 2;
    if (!rayHitsHull(ray, kept[j], slack, impact)) continue;
    if (impact.distance <= slack * 8 && startsOnSeam(j, slack)) impact.setInside(ray);
    keepIfEarliest();
  }
  return earliest.distance === Infinity ? 0 : changetype<usize>(earliest);
}
