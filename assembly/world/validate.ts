/** The debug build checks every structure after each step and each restore. The release build leaves all this out. */

import { hasProxy } from "../broad-phase/proxies";
import { PagedTable } from "../memory/paged";
import { NONE } from "../memory/table";
import { BodyFlag } from "../state/bodies";
import { Contact } from "../state/contacts";
import { PartFlag } from "../state/parts";
import { tableAt, tableCount, world } from "../state/world";
import { validatePages } from "./validate-pages";

function validateContact(contact: Contact): void {
  const sum =
    contact.normalX + contact.normalY + contact.x + contact.y + contact.gap1 + contact.gap2 + contact.impulse1;
  assert(isFinite(sum), "a contact is not finite");
  assert(contact.partA < world.parts.count && contact.partB < world.parts.count, "a contact has no part");
}

/** Returns how many of them are active sensors. */
function validatePartsOf(body: i32): i32 {
  const index = world.index;
  let sensors = 0;
  for (let part = world.bodies.links[body].firstPart; part !== NONE; part = world.parts.links[part].next) {
    const filter = world.parts.filter[part];
    assert(filter.body === body && filter.has(PartFlag.Alive), "a body has a part that is not its own");
    const next = world.parts.links[part].next;
    assert(next === NONE || world.parts.previous[next] === part, "a part has the wrong one before it");
    const trees = <i32>index.statics.has(part) + <i32>index.sleepers.has(part) + <i32>index.sensors.has(part);
    assert(trees === i32(hasProxy(filter) && !world.bodies.slot[body]), "a part's proxy is in the wrong place");
    if (filter.has(PartFlag.Active) && filter.has(PartFlag.Sensor)) sensors++;
  }
  return sensors;
}

function validateBody(body: i32): void {
  const bodies = world.bodies;
  const links = bodies.links[body];
  const frame = bodies.frame[body];
  const velocity = bodies.velocity[body];
  const slot = bodies.slot[body];
  assert(isFinite(frame.x + frame.y + frame.cos + velocity.x + velocity.y + velocity.spin), "a body is not finite");
  assert(!slot || world.awake[slot - 1] === body, "a body has the wrong slot");
  const movable = !bodies.isStatic(body) && !bodies.has(body, BodyFlag.Disabled);
  assert(i32(slot !== 0) + <i32>bodies.isAsleep(body) === i32(movable), "a body is neither awake nor asleep");
  assert(!bodies.isAsleep(body) || bodies.isAsleep(links.nextAsleep), "an island is broken");
  assert(bodies.isAsleep(body) || links.firstResting === NONE, "an awake body has resting contacts");
  for (let row = links.firstResting; row !== NONE; row = world.resting.next[row]) {
    const contact = world.resting.contact[row];
    const a = world.parts.filter[contact.partA];
    const b = world.parts.filter[contact.partB];
    validateContact(contact);
    assert(a.flags & b.flags & PartFlag.Active, "a resting contact has lost a part");
    assert(!bodies.slot[a.body] && !bodies.slot[b.body], "a resting contact has an awake body");
  }
}

export function validateWorld(): void {
  if (ASC_NO_ASSERT) return;
  let bodies = 0;
  let sensors = 0;
  for (let body = 0; body < world.bodies.count; body++) {
    if (!world.bodies.has(body, BodyFlag.Alive)) continue;
    validateBody(body);
    sensors += validatePartsOf(body);
    bodies++;
  }
  assert(bodies === world.settings.bodyCount && sensors === world.settings.sensorCount, "a count is wrong");
  for (let i = 0; i < world.awake.count; i++)
    assert(world.bodies.slot[world.awake[i]] === i + 1, "the awake list is wrong");
  for (let row = 0; row < world.contacts.count; row++) validateContact(world.contacts[row]);
  for (let index = 0; index < tableCount(); index++) {
    if (tableAt(index).pages) validatePages(changetype<PagedTable>(tableAt(index)));
  }
  world.index.statics.validate();
  world.index.sleepers.validate();
  world.index.sensors.validate();
  world.index.maps.validate();
}
