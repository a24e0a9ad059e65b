/** From a world to its sketch. */
import { coreOf, f32, kernel, type World } from "../internal.js";
import { Manifold } from "../kernel/generated/layout.js";
import type { Layer } from "../types/common.js";
import type { Joint } from "../types/joints.js";
import { addColliders } from "./colliders.js";
import { EVERY_LAYER, isInView, type Wanted } from "./options.js";
import { cornersOf, Sketch } from "./sketch.js";

const MARK_METRES = 0.16;

function addContacts(sketch: Sketch, { view, layers }: Wanted): void {
  const count = kernel.listManifolds(layers);
  for (let index = 0; index < count; index++) {
    const manifold = kernel.listedManifold(index) >>> 2;
    const [normalX, normalY] = [f32[manifold + Manifold.normalX], f32[manifold + Manifold.normalY]];
    const span = f32[manifold + Manifold.span];
    for (const along of span ? [0, span] : [0]) {
      const [x, y] = [f32[manifold + Manifold.x] - normalY * along, f32[manifold + Manifold.y] + normalX * along];
      if (!isInView(view, [x, y])) continue;
      const { circles, lines } = sketch.in("contact");
      circles.push(x, y, sketch.mark / 5);
      lines.push(x, y, x + normalX * sketch.mark, y + normalY * sketch.mark);
    }
  }
}

/** A line from each body to its anchor, and one between the anchors. */
function addJoint(sketch: Sketch, joint: Joint, { view }: Wanted): void {
  const anchors = [joint.type === "mouse" ? joint.target : joint.worldAnchorA, joint.worldAnchorB];
  const path = [joint.a ?? anchors[0], ...anchors, joint.b].flatMap(({ x, y }) => [x, y]);
  if (!isInView(view, path)) return;
  const { circles, lines } = sketch.in("joint");
  for (let i = 0; i < 6; i += 2) lines.push(...path.slice(i, i + 4));
  for (const { x, y } of anchors) circles.push(x, y, sketch.mark / 4);
}

const isInMask = (world: World, { layers }: Wanted, layer: Layer): boolean =>
  (layers & (1 << coreOf(world).config.layers.numberOf(layer, "layer"))) !== 0;

function addJoints(sketch: Sketch, world: World, wanted: Wanted): void {
  const isShown = (body: Joint["a"]): boolean =>
    body?.colliders.some(({ layer }) => isInMask(world, wanted, layer)) ?? false;
  for (const joint of world.joints()) {
    if (!joint.b.enabled || joint.a?.enabled === false) continue;
    if (wanted.layers === EVERY_LAYER || isShown(joint.a) || isShown(joint.b)) addJoint(sketch, joint, wanted);
  }
}

function addSoftBodies(sketch: Sketch, world: World, wanted: Wanted): void {
  const { view } = wanted;
  for (const soft of world.softBodies()) {
    if (!isInMask(world, wanted, soft.layer)) continue;
    const points = soft.points.slice();
    const links = soft.links;
    const linked = new Uint8Array(soft.pointCount);
    for (let i = 0; i < links.length; i += 2) {
      const [a, b] = [links[i], links[i + 1]];
      const line = [points[2 * a], points[2 * a + 1], points[2 * b], points[2 * b + 1]];
      if (isInView(view, line)) sketch.in("soft").lines.push(...line);
      linked[a] = linked[b] = 1;
    }
    linked.forEach((isLinked, point) => {
      const [x, y] = [points[2 * point], points[2 * point + 1]];
      if (!isLinked && isInView(view, [x, y])) sketch.in("soft").circles.push(x, y, sketch.mark / 5);
    });
  }
}

function addBounds(sketch: Sketch, world: World, bodies: ReadonlySet<number>): void {
  for (const index of bodies) {
    const corners = cornersOf(coreOf(world).bodies.at(index).bounds);
    for (let i = 0; i < 8; i += 2) {
      sketch.in("bounds").lines.push(corners[i], corners[i + 1], corners[(i + 2) % 8], corners[(i + 3) % 8]);
    }
  }
}

export function sketchOf(world: World, wanted: Wanted): Sketch {
  coreOf(world).ask();
  const sketch = new Sketch(MARK_METRES * world.pixelsPerMeter);
  const bodies = addColliders(sketch, wanted);
  if (wanted.contacts) addContacts(sketch, wanted);
  if (wanted.bounds) addBounds(sketch, world, bodies);
  if (wanted.joints) addJoints(sketch, world, wanted);
  addSoftBodies(sketch, world, wanted);
  return sketch;
}
