/**
 * Keeps bodies from catching on the seams between boxes, tiles and segments. A contact holds its body on one side of a
 * plane, so a shape that lies wholly behind that plane cannot be in the way: a contact with it that points elsewhere is
 * a ghost, and is ignored. Ghost vertices were rejected, since they serve only shapes that know their neighbours.
 */
import { Hull } from "../geometry/hull";
import { dot } from "../math/vector";
import { List, NONE } from "../memory/table";
import { hullOf } from "../queries/placing";
import { SLOP } from "../state/constants";
import { metres, world } from "../state/world";
import { ignoreContact, oneSided } from "./admit";
import { Sides, terms } from "./terms";

/** Normals within about half a degree are one surface. */
const SAME_DIRECTION: f32 = 0.99996;
/** A part is seldom held by more planes than this, and the bound keeps the work linear. */
const MOST_PLANES = 4;

/** By part: one more than its latest entry in `oneSided`. All zero between steps. */
const latest = new List<i32>();
const earlier = new List<i32>();
const open = new List<i32>();
const keepers = new List<i32>();
const hull = new Hull();

/** @inline */
function dynamicPartOf(row: i32): i32 {
  return terms[row].sides === Sides.A ? world.contacts[row].partA : world.contacts[row].partB;
}

/** Turns a contact's normal to point at its dynamic side. @inline */
function outwardSign(row: i32): f32 {
  return terms[row].sides === Sides.A ? -1 : 1;
}

function takeDeepest(): i32 {
  let deepest = 0;
  for (let i = 1; i < open.count; i++) {
    if (world.contacts[open[i]].manifold.gap < world.contacts[open[deepest]].manifold.gap) deepest = i;
  }
  const row = open[deepest];
  open[deepest] = open.pop();
  return row;
}

/** Ignores the contacts that this one's plane shows to be ghosts, and leaves listed only those that it says nothing about. */
function settleAgainst(keeper: i32, rows: List<i32>): void {
  const plane = world.contacts[keeper];
  const upX = plane.normalX * outwardSign(keeper);
  const upY = plane.normalY * outwardSign(keeper);
  const surface = metres(SLOP) - (plane.gap1 + plane.gap2) * 0.25;
  let kept = 0;
  for (let i = 0; i < rows.count; i++) {
    const row = rows[i];
    const contact = world.contacts[row];
    if (dot(upX, upY, contact.normalX, contact.normalY) * outwardSign(row) > SAME_DIRECTION) continue;
    hullOf(contact.partA ^ contact.partB ^ dynamicPartOf(row), contact.child, plane.x, plane.y, hull);
    // A kinematic body may be about to cross the plane.
    const together = terms[row].slotA + terms[row].slotB === terms[keeper].slotA + terms[keeper].slotB;
    if (together && hull.support(upX, upY) <= surface) ignoreContact(contact, terms[row]);
    else rows[kept++] = row;
  }
  rows.count = kept;
}

/** A ghost can be as deep as the surface that it is part of, so a later plane judges the earlier keepers too. */
function settleOpenContacts(): void {
  keepers.count = 0;
  for (let planes = 0; planes < MOST_PLANES && open.count; planes++) {
    const keeper = takeDeepest();
    settleAgainst(keeper, open);
    settleAgainst(keeper, keepers);
    keepers.push(keeper);
  }
}

export function ignoreGhosts(): void {
  if (oneSided.count < 2) return;
  if (latest.count < world.parts.count) latest.extend(world.parts.count - latest.count);
  earlier.reset(oneSided.count);
  open.reserve(oneSided.count);
  for (let i = 0; i < oneSided.count; i++) {
    const part = dynamicPartOf(oneSided[i]);
    earlier[i] = latest[part] - 1;
    latest[part] = i + 1;
  }

  for (let i = 0; i < oneSided.count; i++) {
    if (earlier[i] !== NONE) continue;
    const part = dynamicPartOf(oneSided[i]);
    open.count = 0;
    for (let entry = latest[part] - 1; entry !== NONE; entry = earlier[entry]) open.push(oneSided[entry]);
    latest[part] = 0;
    if (open.count > 1) settleOpenContacts();
  }
}
