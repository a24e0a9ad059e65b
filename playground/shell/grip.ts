/** Dragging: a body by a mouse joint, and a soft body by pinning the points that are near. */
import type { Vec2, World } from "thud2d";

export interface Grip {
  moveTo(target: Vec2): void;
  release(): void;
}

/** In metres. */
const REACH = 0.4;

function gripBody(world: World, at: Vec2): Grip | null {
  const hit = world.nearest(at, REACH * world.pixelsPerMeter, { where: ({ body }) => body.type === "dynamic" });
  if (!hit) return null;
  const anchor = hit.inside ? at : hit.point;
  const joint = world.createJoint(null, hit.body, { type: "mouse", target: at, worldAnchorB: anchor });
  return {
    moveTo(target) {
      if (joint.alive) joint.target = target;
    },
    release: () => joint.destroy(),
  };
}

function gripSoftBody(world: World, at: Vec2): Grip | null {
  for (const soft of world.softBodies()) {
    const { points } = soft;
    const held = Array.from({ length: soft.pointCount }, (_, point) => ({
      point,
      x: points[2 * point] - at.x,
      y: points[2 * point + 1] - at.y,
    })).filter(({ x, y }) => Math.hypot(x, y) < REACH * world.pixelsPerMeter);
    if (!held.length) continue;
    return {
      moveTo(target) {
        for (const { point, x, y } of held) soft.pin(point, { x: target.x + x, y: target.y + y });
      },
      release() {
        for (const { point } of held) soft.release(point);
      },
    };
  }
  return null;
}

export const gripAt = (world: World, at: Vec2): Grip | null => gripBody(world, at) ?? gripSoftBody(world, at);
