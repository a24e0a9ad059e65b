/** What the actor runs into and rests against: its wall and ceiling flags, and the contacts that raise its events. */
import { separation } from "../geometry/separation";
import { Kind } from "../geometry/shape";
import { overlaps, widened } from "../math/bounds";
import { copyRecord, setRow } from "../math/rows";
import { List, NONE } from "../memory/table";
import { CharacterFlag } from "../state/characters";
import { Contact, ContactFlag } from "../state/contacts";
import { world } from "../state/world";
import { actor } from "./actor";
import { isPerched, isUpright } from "./ground";
import { lookOver, Obstacle, obstacles, Trait } from "./obstacles";
import { measure } from "./probes";
import { blocks, cast, hit } from "./sweep";

/** A surface whose normal points down by more than this is a ceiling, and not a wall. */
const CEILING: f32 = 0.7;

/** They join the world's contacts once the solver has finished with those. `leeway` is how far it had moved by then. */
export const reports = new List<Contact>();

/** Takes the point from `separation`. The part is A, so the normal points out of it. */
function report(obstacle: Obstacle, normalX: f32, normalY: f32, impulse: f32): void {
  const contact = reports.next();
  contact.partA = obstacle.part;
  contact.partB = actor.part;
  // No pair of the solver's has such a child, so none will take this contact for its own.
  contact.child = world.parts.filter[obstacle.part].kind === Kind.Tiles ? obstacle.child : NONE;
  contact.flags = ContactFlag.Reported;
  setRow(contact.manifold, f32x4(normalX, normalY, separation.x, separation.y));
  contact.span = contact.gap1 = contact.gap2 = 0;
  contact.leeway = abs(actor.x - actor.startX) + abs(actor.y - actor.startY);
  contact.clearImpulses();
  contact.totalImpulse = impulse;
}

function noteSide(normalX: f32, normalY: f32): void {
  const state = actor.state;
  if (isUpright() && actor.isWalkable(normalY)) return;
  if (isUpright() && normalY > CEILING) {
    state.flags |= CharacterFlag.OnCeiling;
  } else {
    state.flags |= CharacterFlag.OnWall;
    state.wallX = normalX;
    state.wallY = normalY;
  }
}

/** Notes that the actor has run into something, and lost this much speed. */
export function noteHit(obstacle: Obstacle, normalX: f32, normalY: f32, speed: f32): void {
  measure(obstacle, actor.x, actor.y);
  report(obstacle, normalX, normalY, speed > 0 ? speed * actor.mass : 0);
  noteSide(normalX, normalY);
}

/** Casts see no seams, where the nearest points of two shapes may be at a hidden corner. */
function feelToward(x: f32, y: f32): void {
  if (!cast(x, y, actor.touch)) return;
  if (isUpright() && isPerched(0, actor.feet - actor.feel.stepHeight)) return;
  noteSide(hit.normalX, hit.normalY);
}

/** Notes all that the actor touches where it has come to rest. */
export function feelAround(reportsContacts: bool): void {
  const near = widened(actor.bounds, actor.touch);
  let touchesMore = false;
  lookOver(actor.bounds);
  for (let i = 0; i < obstacles.count; i++) {
    const obstacle = obstacles[i];
    if (!overlaps(obstacle.bounds, near)) continue;
    const gap = measure(obstacle, actor.x, actor.y);
    const normalX = separation.normalX;
    const normalY = separation.normalY;
    if (
      gap > actor.touch ||
      (obstacle.traits & ~(Trait.Static | Trait.Square) && !blocks(obstacle, normalX, normalY, gap))
    )
      continue;
    if (!isUpright() || !actor.isWalkable(normalY)) touchesMore = true;
    const last = reports.items[reports.count - 1];
    const isNew = !reports.count || last.partA !== obstacle.part || last.partB !== actor.part;
    if (reportsContacts && isNew) report(obstacle, normalX, normalY, 0);
  }
  if (!touchesMore) return;
  if (!isUpright()) feelToward(0, 1);
  feelToward(0, -1);
  feelToward(-1, 0);
  feelToward(1, 0);
}

export function publishReports(): void {
  if (reports.count) world.contacts.reserve(world.contacts.count + reports.count);
  for (let i = 0; i < reports.count; i++) copyRecord(world.contacts.next(), reports[i]);
}
