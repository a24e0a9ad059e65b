/** From a world to its draw list. */
import { type Core, coreOf, f32, kernel, type Pen, type World } from "../internal.js";
import { Manifold } from "../kernel/generated/layout.js";
import { addColliders } from "./colliders.js";
import { cornersOf, DrawList } from "./draw-list.js";
import { type DrawSettings, EVERY_LAYER, isInView } from "./options.js";

const MARKER_METRES = 0.16;

function addContacts(drawList: DrawList, { view, layers }: DrawSettings): void {
  const count = kernel.listManifolds(layers);
  for (let index = 0; index < count; index++) {
    const manifold = kernel.listedManifold(index) >>> 2;
    const [normalX, normalY] = [f32[manifold + Manifold.normalX], f32[manifold + Manifold.normalY]];
    const span = f32[manifold + Manifold.span];
    for (const along of span ? [0, span] : [0]) {
      const [x, y] = [f32[manifold + Manifold.x] - normalY * along, f32[manifold + Manifold.y] + normalX * along];
      if (!isInView(view, [x, y])) continue;
      const { circles, lines } = drawList.in("contact");
      circles.push(x, y, drawList.markerSize / 5);
      lines.push(x, y, x + normalX * drawList.markerSize, y + normalY * drawList.markerSize);
    }
  }
}

function penFor(drawList: DrawList, style: string, core: Core, { view, layers }: DrawSettings): Pen {
  return {
    markerSize: drawList.markerSize,
    showsEveryLayer: layers === EVERY_LAYER,
    showsLayer: (layer) => (layers & (1 << core.config.layers.numberOf(layer, "layer"))) !== 0,
    isInView: (points) => isInView(view, points),
    line: (x1, y1, x2, y2) => drawList.in(style).lines.push(x1, y1, x2, y2),
    circle: (x, y, radius) => drawList.in(style).circles.push(x, y, radius),
  };
}

function addFeatures(drawList: DrawList, core: Core, settings: DrawSettings): void {
  for (const { table, drawing } of core.features.list) {
    if (!drawing || (drawing.option && !settings[drawing.option as keyof DrawSettings])) continue;
    const pen = penFor(drawList, drawing.style, core, settings);
    for (const handle of core.registryOf(table).living()) drawing.draw(handle, pen);
  }
}

function addBounds(drawList: DrawList, core: Core, bodies: ReadonlySet<number>): void {
  for (const index of bodies) {
    const corners = cornersOf(core.bodies.at(index).bounds);
    for (let i = 0; i < 8; i += 2) {
      drawList.in("bounds").lines.push(corners[i], corners[i + 1], corners[(i + 2) % 8], corners[(i + 3) % 8]);
    }
  }
}

export function collectDrawList(world: World, settings: DrawSettings): DrawList {
  const core = coreOf(world);
  core.forQuery();
  // A feature that is listed earlier is drawn on top.
  const drawings = core.features.list.flatMap(({ drawing }) => drawing ?? []).reverse();
  const colors = Object.fromEntries(drawings.map(({ style, color }) => [style, color]));
  const drawList = new DrawList(MARKER_METRES * world.pixelsPerMeter, colors);
  const bodies = addColliders(drawList, settings);
  if (settings.contacts) addContacts(drawList, settings);
  if (settings.bounds) addBounds(drawList, core, bodies);
  addFeatures(drawList, core, settings);
  return drawList;
}
