/** What the actor runs into and rests against: its wall and ceiling flags, and the contacts that raise its events. */
import { separation } from "../geometry/separation";
import { Kind } from "../geometry/shape";
import { overlaps, widened } from "../math/bounds";
import { setRow } from "../math/rows";
import { larger, lengthOf } from "../math/vector";
import { Wide } from "../math/wide";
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

/** `place` is the normal, which points out of the part, and the point. `speed` is what the actor has lost there. @inline */
export function report(part: i32, child: i32, place: Wide, speed: f32): void {
  const contact = reports.next();
  setRow(contact, i32x4(part, actor.part, child, ContactFlag.Reported));
  setRow(contact.manifold, place);
  contact.span = contact.gap1 = contact.gap2 = contact.leeway = 0;
  contact.clearImpulses();
  contact.totalImpulse = larger(speed, 0) * actor.mass;
}

/** Takes the point from `separation`. */
function reportObstacle(obstacle: Obstacle, normalX: f32, normalY: f32, speed: f32): void {
  // No pair of the solver's has such a child, so none will take this contact for its own.
  const child = world.parts.filter[obstacle.part].kind === Kind.Tiles ? obstacle.child : NONE;
  report(obstacle.part, child, f32x4(normalX, normalY, separation.x, separation.y), speed);
  reports[reports.count - 1].leeway = lengthOf(actor.x - actor.startX, actor.y - actor.startY);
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
  reportObstacle(obstacle, normalX, normalY, speed);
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
    if (reportsContacts && isNew) reportObstacle(obstacle, normalX, normalY, 0);
  }
  if (!touchesMore) return;
  if (!isUpright()) feelToward(0, 1);
  feelToward(0, -1);
  feelToward(-1, 0);
  feelToward(1, 0);
}

export function publishReports(): void {
  if (!reports.count) return;
  const contacts = world.contacts;
  contacts.reserve(contacts.count + reports.count);
  memory.copy(
    contacts.items.addressOf(contacts.count),
    reports.items.addressOf(0),
    reports.count * offsetof<Contact>(),
  );
  contacts.count += reports.count;
}
