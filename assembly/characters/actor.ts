/** The one character that is being moved. Every routine in this folder acts on it. */
import { Bounds, boundsAround } from "../math/bounds";
import { clamp, larger } from "../math/vector";
import { NONE } from "../memory/table";
import { BodyFlag, Mark, Velocity } from "../state/bodies";
import { CharacterState, Feel } from "../state/characters";
import { FARTHEST, TOUCH_DISTANCE } from "../state/constants";
import { metres, world } from "../state/world";

/** In metres. Characters rest exactly on surfaces, and an overlap under this is taken for rounding. */
const GRAZE: f32 = 0.0002;
/** Far from the origin, rounding is this share of the coordinates. */
const ROUNDING: f32 = 5e-7;

@unmanaged
export class Actor {
  state: CharacterState;
  feel: Feel;
  velocity: Velocity;
  body: i32;
  part: i32;
  /** The centre of its shape. */
  x: f32;
  y: f32;
  startX: f32;
  startY: f32;
  /** Its outer size, with its skin. */
  halfWidth: f32;
  halfHeight: f32;
  radius: f32;
  graze: f32;
  /** What is nearer than this touches it. */
  touch: f32;
  /** What its obstacles were last gathered for. */
  regionMinX: f32;
  regionMinY: f32;
  regionMaxX: f32;
  regionMaxY: f32;

  @inline get bounds(): Bounds {
    return boundsAround(this.x, this.y, this.halfWidth, this.halfHeight);
  }

  @inline get region(): Bounds {
    return v128.load(changetype<usize>(this), offsetof<Actor>("regionMinX"));
  }

  @inline setRegion(bounds: Bounds): void {
    v128.store(changetype<usize>(this), bounds, offsetof<Actor>("regionMinX"));
  }

  @inline forgetRegion(): void {
    this.regionMinX = Infinity;
  }

  @inline get feet(): f32 {
    return this.y + this.halfHeight;
  }

  @inline get mass(): f32 {
    return world.bodies.inverseMass[this.body].mass;
  }

  @inline moveTo(x: f32, y: f32): void {
    this.x = x;
    this.y = y;
  }

  @inline isWalkable(normalY: f32): bool {
    return -normalY >= this.feel.leastUp;
  }
}

export const actor = changetype<Actor>(memory.data(offsetof<Actor>(), 16));

/** @inline */
export function takeUp(state: CharacterState): void {
  const frame = world.bodies.frame[state.body];
  const local = world.parts.local[state.part];
  const size = world.parts.size[state.part];
  actor.state = state;
  actor.feel = world.characterFeels.feel[state.feel];
  actor.velocity = world.bodies.velocity[state.body];
  actor.body = state.body;
  actor.part = state.part;
  actor.x = actor.startX = frame.x + local.x;
  actor.y = actor.startY = frame.y + local.y;
  actor.radius = size.radius > 0 ? size.radius + size.skin : 0;
  actor.halfWidth = size.halfWidth + size.radius + size.skin;
  actor.halfHeight = size.halfHeight + size.radius + size.skin;
  actor.graze = larger(metres(GRAZE), (abs(actor.x) + abs(actor.y)) * ROUNDING);
  actor.touch = larger(metres(TOUCH_DISTANCE), actor.graze * 4);
  actor.forgetRegion();
}

/** Writes its position back to its body. Returns how far it has gone, along the axis where that is more. @inline */
export function putDown(): f32 {
  const frame = world.bodies.frame[actor.body];
  const local = world.parts.local[actor.part];
  const travel = larger(abs(actor.x - actor.startX), abs(actor.y - actor.startY));
  if (actor.x !== actor.startX) frame.x = clamp(actor.x - local.x, -FARTHEST, FARTHEST);
  if (actor.y !== actor.startY) frame.y = clamp(actor.y - local.y, -FARTHEST, FARTHEST);
  if (travel > 0) world.bodies.motion[actor.body].marks |= Mark.Disturbed;
  actor.state.lastX = frame.x;
  actor.state.lastY = frame.y;
  return travel;
}

/** The body of a part, or `NONE` where that is static. @inline */
export function movableBodyOf(part: i32): i32 {
  const body = world.parts.filter[part].body;
  return world.bodies.isStatic(body) ? NONE : body;
}

/** @inline */
export function characterOf(body: i32): CharacterState {
  return world.characters.state[world.bodies.links[body].owner];
}

/** How fast a body's material at a point moves along a direction. */
export function speedAlong(body: i32, x: f32, y: f32, directionX: f32, directionY: f32): f32 {
  const bodies = world.bodies;
  const velocity = bodies.velocity[body];
  const pointX = velocity.x - velocity.spin * (y - bodies.centerY(body));
  const pointY = velocity.y + velocity.spin * (x - bodies.centerX(body));
  return pointX * directionX + pointY * directionY;
}

/** As `speedAlong`, relative to the actor's ground, as its own velocity is. Another character's is taken to be so already. */
export function speedOverGround(body: i32, x: f32, y: f32, directionX: f32, directionY: f32): f32 {
  const carrier = actor.state.carrier;
  const speed = speedAlong(body, x, y, directionX, directionY);
  if (carrier === NONE || world.bodies.has(body, BodyFlag.Character)) return speed;
  return speed - speedAlong(carrier, x, y, directionX, directionY);
}
