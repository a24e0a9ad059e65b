// Walk around in a Tiled map or an LDtk project.
import { type Bounds, type Shape, type Vec2, World } from "thud2d";
import { drawWorld } from "thud2d/debug";
import { addLevel, type Level, readLevels } from "thud2d/levels";
import type { Game, Stage } from "../shell/demo.js";
import sample from "./sample.tmx?raw";

const AS_THE_FILE_SAYS = "as the file says";

export default async function levels({ input, choose, files }: Stage): Promise<Game> {
  const all = await readAll(files.size ? files : new Map([["sample.tmx", new Blob([sample])]]));
  const names = all.map(({ name }, i) => `${i + 1}. ${name}`);
  const level = all[names.indexOf(choose("Level", names, true)())];
  const solid = choose("Solid", [AS_THE_FILE_SAYS, ...new Set(level.tileLayers.map(({ name }) => name))], true)();
  const fromAbove = choose("Seen from", ["the side", "above"], true)() === "above";

  // The presets suit 16 px tiles at 50 px/m, and scale with it.
  const tile = level.tileLayers[0]?.tileSize.y ?? 16;
  const world = new World({ pixelsPerMeter: (50 * tile) / 16, ...(fromAbove && { gravity: { x: 0, y: 0 } }) });
  const { objects } = addLevel(world, level, solid === AS_THE_FILE_SAYS ? {} : { layers: [solid] });
  const area = areaOf(world, level);

  const shape = { type: "box", width: 0.7 * tile, height: 0.9 * tile, borderRadius: 0.15 * tile } as const;
  const marker = objects.find(({ name, type }) => /player|spawn|start/i.test(name + type));
  const spawn = roomNear(world, shape, marker ?? groundIn(world, area));
  const options = { ...spawn, shape, tags: ["hero"] };
  const hero = fromAbove ? world.createTopDown(options) : world.createPlatformer(options);
  const place = ({ x, y }: Vec2): unknown => Object.assign(hero.body, { x, y, vx: 0, vy: 0 });

  world.on("beforeStep", () => {
    hero.moveX = input.moveX;
    if (hero.kind === "topDown") Object.assign(hero, { moveY: input.moveY, dash: input.held("Space") });
    else Object.assign(hero, { jump: input.held("Space") || input.moveY < 0, down: input.moveY > 0 });
    if (input.pressed("Pointer")) place(roomNear(world, shape, input.pressedAt));
    if (hero.body.y > area.maxY + 10 * tile) place(spawn);
  });

  return {
    world,
    area,
    help: {
      Drop: "a Tiled or LDtk file with its tilesets, or a folder",
      Arrows: "move",
      Space: "jump or dash",
      Click: "go there",
    },
    focus: () => ({ x: hero.body.renderX, y: hero.body.renderY }),
    status: () => level.name,
    painted: () => [hero.body],
    draw: (context, { view }) => drawWorld(world, context, { view }),
  };
}

/** The levels of every map and project among the files. */
async function readAll(files: ReadonlyMap<string, Blob>): Promise<Level[]> {
  const nameOf = (path: string): string | undefined => path.split("/").at(-1);
  async function read(path: string): Promise<Uint8Array> {
    // Files that were picked one by one have lost their folders.
    const file = files.get(path) ?? [...files].find(([other]) => nameOf(other) === nameOf(path))?.[1];
    if (!file) throw new Error("drop it in together with the level");
    return new Uint8Array(await file.arrayBuffer());
  }
  const paths = [...files.keys()].sort();
  const maps = paths.filter((path) => /\.(tmx|tmj|ldtk)$/i.test(path));
  const tried = maps.length ? maps : paths.filter((path) => /\.(json|xml|ldtkl)$/i.test(path));
  const results = await Promise.allSettled(tried.map((path) => readLevels(path, { read })));
  const found = results.flatMap((result) => (result.status === "fulfilled" ? result.value : []));
  if (found.length) return found;
  const failure = results.find((result) => result.status === "rejected");
  throw failure?.reason ?? new Error("There is no level in these files. Drop a .tmx, .tmj, .json or .ldtk file.");
}

function areaOf(world: World, { objects }: Level): Bounds {
  const points = objects.map(({ x, y }) => ({ minX: x, minY: y, maxX: x + 1, maxY: y + 1 }));
  const [first = { minX: 0, minY: 0, maxX: 320, maxY: 200 }, ...rest] = [
    ...world.bodies().map(({ bounds }) => bounds),
    ...points,
  ];
  return rest.reduce(
    (a, b) => ({
      minX: Math.min(a.minX, b.minX),
      minY: Math.min(a.minY, b.minY),
      maxX: Math.max(a.maxX, b.maxX),
      maxY: Math.max(a.maxY, b.maxY),
    }),
    first,
  );
}

/** Somewhere to stand, looking from the middle outward. */
function groundIn(world: World, { minX, minY, maxX, maxY }: Bounds): Vec2 {
  const shares = Array.from({ length: 41 }, (_, i) => 0.5 + (i % 2 ? i + 1 : -i) / 80);
  const points = shares.flatMap((x) =>
    shares.map((y) => ({ x: minX + x * (maxX - minX), y: minY + y * (maxY - minY) })),
  );
  for (const point of points) {
    const hit = world.raycast(point, { x: 0, y: 1 }, maxY - minY);
    if (hit && !hit.inside) return hit.point;
  }
  return points[0];
}

/** Looks in growing squares for a place where the shape overlaps nothing. */
function roomNear(world: World, shape: Shape, { x, y }: Vec2): Vec2 {
  const stride = world.pixelsPerMeter / 6;
  for (let ring = 0; ring < 60; ring++) {
    for (let down = -ring; down <= ring; down++) {
      for (let across = -ring; across <= ring; across += Math.abs(down) === ring ? 1 : 2 * ring) {
        const at = { x: x + across * stride, y: y + down * stride };
        if (!world.queryShape(shape, at).some((body) => !body.character)) return at;
      }
    }
  }
  return { x, y };
}
