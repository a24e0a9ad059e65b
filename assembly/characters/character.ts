/**
 * The working copy of a character while it is moved: `loadCharacter` fills it from the world, the routines of this
 * folder take it as their first argument, and `storeCharacter` writes its position back. Throughout, y points down.
 */

import { hasProxy } from "../broad-phase/proxies";
import { Bounds, boundsAround, NO_BOUNDS } from "../math/bounds";
import { clamp, larger } from "../math/vector";
import { List, NONE } from "../memory/table";
import { Mark, Velocity } from "../state/bodies";
import { CharacterFlag, CharacterState, CharacterTuning } from "../state/characters";
import { FARTHEST, TOUCH_DISTANCE } from "../state/constants";
import { PartFlag } from "../state/parts";
import { metres, world } from "../state/world";
import { Obstacle } from "./obstacle";
import { CharacterPass } from "./pass";

/** In metres. Characters rest exactly on surfaces, and an overlap under this is taken for rounding. */
const OVERLAP_TOLERANCE: f32 = 0.0002;
/** Far from the origin, the tolerance is this share of the coordinates. */
const RELATIVE_TOLERANCE: f32 = 5e-7;

@unmanaged
export class Character {
  /** The region that `obstacles` covers. */
  queriedBounds: Bounds = NO_BOUNDS;
  /** What is near it. `queryObstacles` fills this. */
  obstacles: List<Obstacle> = new List<Obstacle>();
  /** What it stands on, once `snapToGround` has returned true. */
  ground: Obstacle = new Obstacle();
  /** Where its contacts and joint forces go. */
  pass!: CharacterPass;

  // Its rows in the world, which are read and written in place.
  state!: CharacterState;
  tuning!: CharacterTuning;
  velocity!: Velocity;
  body: i32;
  part: i32;

  /** The centre of its shape. */
  x: f32;
  y: f32;
  /** Where that was when it was loaded. */
  startX: f32;
  startY: f32;
  /** Its outer size, with its skin width. */
  halfWidth: f32;
  halfHeight: f32;
  /** Of its corners. It is 0 for a box. */
  radius: f32;
  /** An overlap shallower than this is rounding, and blocks nothing. */
  overlapTolerance: f32;
  /** What is nearer than this is in contact with it. */
  contactDistance: f32;
  /** The velocity that it asked for in this move, before any hit clipped it. It pushes dynamic bodies up to this. */
  desiredVelocityX: f32;
  desiredVelocityY: f32;

  @inline get bounds(): Bounds {
    return boundsAround(this.x, this.y, this.halfWidth, this.halfHeight);
  }

  @inline get feetY(): f32 {
    return this.y + this.halfHeight;
  }

  @inline get mass(): f32 {
    return world.bodies.inverseMass[this.body].mass;
  }

  /** Whether it tells floors and ceilings from walls. To a top-down character, everything is a wall. */
  @inline get usesGround(): bool {
    return !this.state.has(CharacterFlag.TopDown);
  }

  /** Whether anything can block it. */
  @inline get isCollidable(): bool {
    const filter = world.parts.filter[this.part];
    return hasProxy(filter) && !filter.has(PartFlag.Sensor);
  }

  /** Whether its mask includes the layer of any body that can move. */
  @inline get collidesWithMovables(): bool {
    return (world.parts.filter[this.part].mask & this.pass.movableLayers) !== 0;
  }

  @inline get hasJoints(): bool {
    return world.bodies.links[this.body].firstJoint !== NONE;
  }

  /** Whether a surface with this normal is within its slope limit. */
  @inline isWalkable(normalY: f32): bool {
    return -normalY >= this.tuning.minSlopeCosine;
  }

  @inline moveTo(x: f32, y: f32): void {
    this.x = x;
    this.y = y;
  }

  /** Makes the next `queryObstacles` search afresh. */
  @inline invalidateObstacles(): void {
    this.queriedBounds = NO_BOUNDS;
  }
}

/** @inline */
export function loadCharacter(character: Character, state: CharacterState, pass: CharacterPass): void {
  const frame = world.bodies.frame[state.body];
  const local = world.parts.local[state.part];
  const size = world.parts.size[state.part];
  character.pass = pass;
  character.state = state;
  character.tuning = world.characterTunings.tuning[state.tuning];
  character.velocity = world.bodies.velocity[state.body];
  character.body = state.body;
  character.part = state.part;
  const x = frame.x + local.x;
  const y = frame.y + local.y;
  character.x = character.startX = x;
  character.y = character.startY = y;
  character.radius = size.radius > 0 ? size.radius + size.skin : 0;
  character.halfWidth = size.halfWidth + size.radius + size.skin;
  character.halfHeight = size.halfHeight + size.radius + size.skin;
  const tolerance = larger(metres(OVERLAP_TOLERANCE), (abs(x) + abs(y)) * RELATIVE_TOLERANCE);
  character.overlapTolerance = tolerance;
  character.contactDistance = larger(metres(TOUCH_DISTANCE), tolerance * 4);
  character.invalidateObstacles();
}

/**
 * Writes its position back to its body, and keeps it findable in the spatial hash. Returns whether it moved.
 * @inline
 */
export function storeCharacter(character: Character): bool {
  const frame = world.bodies.frame[character.body];
  const local = world.parts.local[character.part];
  const travel = larger(abs(character.x - character.startX), abs(character.y - character.startY));
  if (character.x !== character.startX) frame.x = clamp(character.x - local.x, -FARTHEST, FARTHEST);
  if (character.y !== character.startY) frame.y = clamp(character.y - local.y, -FARTHEST, FARTHEST);
  if (travel > 0) world.bodies.motion[character.body].marks |= Mark.Disturbed;
  character.state.lastX = frame.x;
  character.state.lastY = frame.y;
  character.pass.noteTravel(character.body, travel);
  return travel > 0;
}

/** For a body with the flag `Character`. @inline */
export function characterStateOf(body: i32): CharacterState {
  return world.characters.state[world.bodies.links[body].owner];
}
