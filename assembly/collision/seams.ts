/**
 * Keeps bodies from catching on the seams between boxes, tiles and segments. A contact holds its body on one side of a
 * plane, so a shape that lies wholly behind that plane cannot be in the way: a contact with it that points elsewhere is
 * a ghost, and is ignored. Ghost vertices were rejected, since they serve only shapes that know their neighbours.
 */

import { hullOf } from "../broad-phase/placing";
import { Hull } from "../geometry/hull";
import { dot } from "../math/vector";
import { Column } from "../memory/column";
import { List, NONE } from "../memory/table";
import { SLOP } from "../state/constants";
import { Contact } from "../state/contacts";
import { metres, world } from "../state/world";
import { ignoreContact } from "./admit";
import { ContactNotes, ContactParameters, Sides } from "./contact-parameters";

/** Normals within about half a degree are one surface. */
const SAME_DIRECTION: f32 = 0.99996;
/** A part is seldom held by more planes than this, and the bound keeps the work linear. */
const MOST_PLANES = 4;

/** By part: one more than its latest entry in `oneSided`. All zero between steps. */
const latest = new List<i32>();
/** By entry in `oneSided`: the one before it for the same part. */
const earlier = new List<i32>();
/** The contacts of the one part that is being looked at: those not yet judged, and those whose planes hold it. */
const undecided = new List<i32>();
const holders = new List<i32>();
const hull = new Hull();

/** @inline */
function dynamicPartOf(parameters: Column<ContactParameters>, row: i32): i32 {
  return parameters[row].sides === Sides.A ? world.contacts[row].partA : world.contacts[row].partB;
}

/** Turns a contact's normal to point at its dynamic side. @inline */
function outwardSign(parameters: Column<ContactParameters>, row: i32): f32 {
  return parameters[row].sides === Sides.A ? -1 : 1;
}

function takeDeepest(): i32 {
  let deepest = 0;
  for (let i = 1; i < undecided.count; i++) {
    if (world.contacts[undecided[i]].manifold.gap < world.contacts[undecided[deepest]].manifold.gap) deepest = i;
  }
  const row = undecided[deepest];
  undecided[deepest] = undecided.pop();
  return row;
}

/**
 * Where a curve bends up, a round body is near the next piece's corner before it reaches that piece's face. The corner
 * lies in the plane, so the body would never strike it.
 */
function isOnHiddenCorner(contact: Contact, sign: f32, upX: f32, upY: f32, surface: f32): bool {
  const x = contact.normalX * sign;
  const y = contact.normalY * sign;
  if (contact.span > 0 || hull.radius > 0) return false;
  let corner = hull.edge(0);
  for (let i = 0; i < hull.count; i++) {
    const edge = hull.edge(i);
    if (edge.length > 0 && dot(edge.normalX, edge.normalY, x, y) > SAME_DIRECTION) return false;
    if (dot(edge.x - corner.x, edge.y - corner.y, x, y) > 0) corner = edge;
  }
  return dot(corner.x, corner.y, upX, upY) <= surface;
}

/** Ignores the contacts that this one's plane shows to be ghosts, and leaves listed only those that it says nothing about. */
function ignoreBehind(parameters: Column<ContactParameters>, holder: i32, rows: List<i32>): void {
  const plane = world.contacts[holder];
  const upX = plane.normalX * outwardSign(parameters, holder);
  const upY = plane.normalY * outwardSign(parameters, holder);
  const surface = metres(SLOP) - (plane.gap1 + plane.gap2) * 0.25;
  let kept = 0;
  for (let i = 0; i < rows.count; i++) {
    const row = rows[i];
    const contact = world.contacts[row];
    if (dot(upX, upY, contact.normalX, contact.normalY) * outwardSign(parameters, row) > SAME_DIRECTION) continue;
    hullOf(contact.partA ^ contact.partB ^ dynamicPartOf(parameters, row), contact.child, plane.x, plane.y, hull);
    // A kinematic body may be about to cross the plane.
    const together =
      parameters[row].slotA + parameters[row].slotB === parameters[holder].slotA + parameters[holder].slotB;
    const isHidden =
      hull.support(upX, upY) <= surface || isOnHiddenCorner(contact, outwardSign(parameters, row), upX, upY, surface);
    if (together && isHidden) ignoreContact(contact, parameters[row]);
    else rows[kept++] = row;
  }
  rows.count = kept;
}

/** A ghost can be as deep as the surface that it is part of, so a later plane judges the earlier holders too. */
function ignoreGhostsOfPart(parameters: Column<ContactParameters>): void {
  holders.count = 0;
  for (let planes = 0; planes < MOST_PLANES && undecided.count; planes++) {
    const holder = takeDeepest();
    ignoreBehind(parameters, holder, undecided);
    ignoreBehind(parameters, holder, holders);
    holders.push(holder);
  }
}

export function ignoreGhosts(notes: ContactNotes): void {
  const oneSided = notes.oneSided;
  const parameters = notes.parameters.items;
  if (oneSided.count < 2) return;
  if (latest.count < world.parts.count) latest.extend(world.parts.count - latest.count);
  earlier.reset(oneSided.count);
  undecided.reserve(oneSided.count);
  for (let i = 0; i < oneSided.count; i++) {
    const part = dynamicPartOf(parameters, oneSided[i]);
    earlier[i] = latest[part] - 1;
    latest[part] = i + 1;
  }

  for (let i = 0; i < oneSided.count; i++) {
    if (earlier[i] !== NONE) continue;
    const part = dynamicPartOf(parameters, oneSided[i]);
    undecided.count = 0;
    for (let entry = latest[part] - 1; entry !== NONE; entry = earlier[entry]) undecided.push(oneSided[entry]);
    latest[part] = 0;
    if (undecided.count > 1) ignoreGhostsOfPart(parameters);
  }
}
