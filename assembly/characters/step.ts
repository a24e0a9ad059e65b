/**
 * Characters move by sweeping, outside the solver. Each moves first through the world as it stands. Once the solver has
 * moved the other bodies, those that are near any are carried, pushed and set down again.
 */
import { fastBodies } from "../collision/paths";
import { List, NONE } from "../memory/table";
import { BodyFlag } from "../state/bodies";
import { CharacterFlag, CharacterState } from "../state/characters";
import { FAST_SHARE } from "../state/constants";
import { world } from "../state/world";
import { characterOf } from "./actor";
import { findMovableLayers, movables } from "./obstacles";
import { farthestShift } from "./platforms";
import { publishTensions, tensions } from "./tethers";
import { publishReports, reports } from "./touching";
import { move, settle } from "./turn";

/** @inline */
function isActive(state: CharacterState): bool {
  return state.has(CharacterFlag.Alive) && world.bodies.slot[state.body] !== 0;
}

/** @inline */
function endPass(): void {
  if (movables.drift > 0) world.index.fresh = 0;
  movables.drift = 0;
}

/** Before pairs are found. */
export function moveCharacters(): void {
  reports.count = tensions.count = 0;
  findMovableLayers();
  for (let row = 0; row < world.characters.count; row++) {
    const state = world.characters.state[row];
    if (isActive(state)) move(state);
  }
  endPass();
}

const riders = new List<i32>();

/** One that stands on another goes after it. */
function settleFromBelow(top: CharacterState, reach: f32): void {
  riders.count = 0;
  for (let state = top; state.has(CharacterFlag.Unsettled); state = characterOf(state.carrier)) {
    riders.push(state.body);
    if (state.carrier === NONE || !world.bodies.has(state.carrier, BodyFlag.Character)) break;
    if (riders.count > world.characters.count) break;
  }
  while (riders.count) {
    const state = characterOf(riders.pop());
    if (!state.has(CharacterFlag.Unsettled)) continue;
    state.flags &= ~CharacterFlag.Unsettled;
    settle(state, reach);
  }
}

/** One that has gone far may have passed clean through a sensor. */
function noteIfFast(body: i32): void {
  const frame = world.bodies.frame[body];
  const previous = world.bodies.previous[body];
  const travel = abs(frame.x - previous.x) + abs(frame.y - previous.y);
  if (travel > world.bodies.bulk[body].thickness * FAST_SHARE) fastBodies.push(body);
}

/** After the rigid bodies and soft bodies have moved, and before the events. */
export function settleCharacters(): void {
  let reach: f32 = -1;
  for (let row = 0; row < world.characters.count; row++) {
    const state = world.characters.state[row];
    if (state.has(CharacterFlag.Unsettled)) {
      if (reach < 0) reach = farthestShift();
      settleFromBelow(state, reach);
    }
    if (world.settings.sensorCount && isActive(state)) noteIfFast(state.body);
  }
  endPass();
  publishReports();
  publishTensions();
}
