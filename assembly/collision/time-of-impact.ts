/** The path that a part took in this step, and when along it the part first came to a given depth in a hull. */

import { hullAt } from "../broad-phase/placing";
import { Hull } from "../geometry/hull";
import { radiusAbout } from "../geometry/mass";
import { Separation, separate } from "../geometry/separation";
import { Bounds, boundsAround, swept } from "../math/bounds";
import { rotation, rotationOf } from "../math/trig";
import { dot, Frame, turnedX, turnedY } from "../math/vector";
import { List } from "../memory/table";
import { SLOP } from "../state/constants";
import { metres, world } from "../state/world";

/** A time after the end of the step. */
export const NEVER: f32 = 2;
/** Enough for a long, thin body that spins along a surface. Past this it is stopped where it has got to. */
const MOST_ADVANCES = 64;

/** Call at each place in a list of bodies. @inline */
export function readPathsAhead(fast: List<i32>, place: i32): void {
  const bodies = world.bodies;
  bodies.links.readAhead(fast.items, place, fast.count);
  bodies.frame.readAhead(fast.items, place, fast.count);
  bodies.previous.readAhead(fast.items, place, fast.count);
  bodies.extent.readAhead(fast.items, place, fast.count);
}

const bodyFrame = new Frame();
const partFrame = new Frame();
const mover = new Hull();

/** A body's centre moves in a straight line, while it turns evenly. Hulls are measured from where that line ends. */
@unmanaged
export class Path {
  body: i32;
  endX: f32;
  endY: f32;
  moveX: f32;
  moveY: f32;
  turned: f32;

  follow(body: i32): void {
    const bodies = world.bodies;
    const previous = bodies.previous[body];
    const extent = bodies.extent[body];
    this.body = body;
    this.endX = bodies.centerX(body);
    this.endY = bodies.centerY(body);
    this.turned = previous.turned;
    this.moveX = this.endX - previous.x;
    this.moveY = this.endY - previous.y;
    if (extent.centerX === 0 && extent.centerY === 0) return;
    rotationOf(bodies.motion[body].angle - previous.turned);
    this.moveX -= turnedX(rotation.cos, rotation.sin, extent.centerX, extent.centerY);
    this.moveY -= turnedY(rotation.cos, rotation.sin, extent.centerX, extent.centerY);
  }

  get bounds(): Bounds {
    const reach = world.bodies.extent[this.body].radius;
    return swept(boundsAround(this.endX, this.endY, reach, reach), -this.moveX, -this.moveY);
  }

  /** The body's frame at a time from 0 to 1. It holds until the next call. */
  frameAt(time: f32): Frame {
    const extent = world.bodies.extent[this.body];
    const early = time - 1;
    rotationOf(world.bodies.motion[this.body].angle + this.turned * early);
    const x = this.moveX * early - turnedX(rotation.cos, rotation.sin, extent.centerX, extent.centerY);
    const y = this.moveY * early - turnedY(rotation.cos, rotation.sin, extent.centerX, extent.centerY);
    bodyFrame.set(x, y, rotation.cos, rotation.sin);
    return bodyFrame;
  }

  /** Fills `separation`, whose normal points out of the target. */
  distanceAt(time: f32, part: i32, target: Hull, separation: Separation): f32 {
    partFrame.compose(this.frameAt(time), world.parts.local[part]);
    hullAt(part, partFrame, mover);
    return separate(target, mover, separation);
  }

  /** Conservative advancement: no point of the part closes faster than its centre does plus the swing of its corners. */
  timeOfImpact(distance: f32, part: i32, target: Hull, separation: Separation): f32 {
    const tolerance = metres(SLOP / 8);
    let time: f32 = 0;
    let swing: f32 = 0;
    for (let round = 0; round < MOST_ADVANCES; round++) {
      const room = this.distanceAt(time, part, target, separation) - distance;
      if (room <= tolerance) break;
      if (!round) swing = abs(this.turned) * (radiusAbout(mover, -this.moveX, -this.moveY) - mover.radius);
      const closing = swing - dot(separation.normalX, separation.normalY, this.moveX, this.moveY);
      if (room >= closing * (1 - time)) return NEVER;
      time += room / closing;
    }
    return time;
  }
}
