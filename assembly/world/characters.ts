/** The host's calls on characters. Every export here is an export of the kernel. */
import { actor, putDown, takeUp } from "../characters/actor";
import { lookOver, movables, Trait } from "../characters/obstacles";
import { setWish } from "../characters/pushing";
import { moveAndSlide } from "../characters/slide";
import { feelAround, reports } from "../characters/touching";
import { beginMove, lookAhead } from "../characters/turn";
import { findDeepest } from "../characters/untangle";
import { separation } from "../geometry/separation";
import { shapeInput } from "../geometry/shape";
import { rotation, rotationOf } from "../math/trig";
import { larger, smaller } from "../math/vector";
import { NONE } from "../memory/table";
import { refileBody } from "../queries/filing";
import { cellOfTarget } from "../queries/search";
import { CharacterFlag } from "../state/characters";
import { world } from "../state/world";

/** A surface that is at the limit, but for rounding, is walkable. */
const COSINE_ROUNDING: f32 = 1e-5;
/** Nothing steeper is ground, whatever the limit, since following it would take a leap for each step across. */
const LEAST_UP: f32 = 0.05;

/** For a body with the flag `Character`, and its collider. Follow it with `setFeel` for each of its options. */
export function createCharacter(body: i32, part: i32, kind: CharacterFlag): i32 {
  const characters = world.characters;
  characters.reserve(characters.count + 1);
  const feel = world.characterFeels.takeRow();
  const row = characters.take();
  const state = characters.state[row];
  state.body = body;
  state.flags = kind | CharacterFlag.Alive;
  state.part = part;
  state.feel = feel;
  state.ground = state.carrier = state.crusher = state.pushed = NONE;
  state.sincePress = state.sinceGround = Infinity;
  state.facingX = 1;
  world.bodies.links[body].owner = row;
  world.bodies.touch(body);
  return row;
}

/** Its body goes separately. */
export function destroyCharacter(row: i32): void {
  world.characterFeels.freeRow(world.characters.state[row].feel);
  world.characters.free(row);
}

/** `field` is a word of `Feel`. */
export function setFeel(row: i32, field: i32, value: f32): void {
  const feels = world.characterFeels;
  const feel = feels.feel[world.characters.state[row].feel];
  feels.touch(world.characters.state[row].feel);
  store<f32>(changetype<usize>(feel) + (field << 2), value);
  rotationOf(feel.maxSlope);
  feel.leastUp = larger(rotation.cos - COSINE_ROUNDING, LEAST_UP);
  feel.steepest = rotation.sin / feel.leastUp;
}

/** Between steps the index is kept up to date, and it is not known what can move. */
function actAlone(): void {
  movables.layers = <u32>-1;
  movables.drift = 0;
  reports.count = 0;
}

/** Returns how many things it hit. `slideHit` gives each. */
export function slideCharacter(row: i32, x: f32, y: f32): i32 {
  const state = world.characters.state[row];
  if (!world.bodies.slot[state.body]) return 0;
  actAlone();
  beginMove(state);
  lookAhead(x, y);
  setWish(x / world.settings.dt, y / world.settings.dt);
  moveAndSlide(x, y);
  feelAround(false);
  state.slidX += actor.x - actor.startX;
  state.slidY += actor.y - actor.startY;
  state.lastVelocityY = actor.velocity.y;
  if (putDown() > 0) refileBody(actor.body);
  return reports.count;
}

/** The address of a `Contact` whose `partA` is the collider, `child` the cell, and `leeway` the distance. Ask once for each. */
export function slideHit(index: i32): usize {
  const contact = reports[index];
  contact.child = cellOfTarget(contact.partA, contact.child, contact.x);
  contact.partA = world.parts.chain[contact.partA].leader;
  return changetype<usize>(contact);
}

/** How deep the actor is in anything solid. */
function depthInSolids(): f32 {
  lookOver(actor.bounds);
  const solids = Trait.Static | Trait.Kinematic | Trait.Dynamic | Trait.Character;
  return findDeepest(solids, actor.x, actor.y) < 0 ? 0 : -separation.distance;
}

/**
 * Where there is room for the input shape with its feet where the character's are, moves the body so that they will be,
 * and returns true. The host then reshapes the collider.
 */
export function makeRoomToResize(row: i32): bool {
  actAlone();
  takeUp(world.characters.state[row]);
  const skin = world.parts.size[actor.part].skin;
  const feet = actor.feet;
  const allowed = depthInSolids() + actor.touch;
  actor.radius = shapeInput.radius > 0 ? shapeInput.radius + skin : 0;
  actor.halfWidth = shapeInput.halfWidth + shapeInput.radius + skin;
  actor.halfHeight = shapeInput.halfHeight + shapeInput.radius + skin;
  actor.y = feet - actor.halfHeight;
  actor.forgetRegion();
  // On a slope, wider or squarer feet rest higher up.
  const state = actor.state;
  const mostLift: f32 = state.has(CharacterFlag.Grounded) ? actor.halfWidth * abs(state.groundX / state.groundY) : 0;
  const depth = depthInSolids();
  if (depth > allowed && actor.isWalkable(separation.normalY))
    actor.y -= smaller(depth / -separation.normalY, mostLift);
  if (depth > allowed && depthInSolids() > allowed) return false;

  const frame = world.bodies.frame[actor.body];
  const wasPlaced = frame.x === state.lastX && frame.y === state.lastY;
  world.bodies.previous[actor.body].y += actor.y - actor.startY;
  putDown();
  if (!wasPlaced) state.flags &= ~CharacterFlag.Placed;
  return true;
}
