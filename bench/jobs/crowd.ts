/** 2,000 characters pace 40 corridors of 16 px tiles, and ignore each other. */
import { loadRapier } from "../engines/rapier.js";
import type { Package, Vec2, World } from "../package.js";
import { noWorse, within } from "../scenes/quality.js";
import { mean } from "../statistics.js";
import type { Contender, Workload } from "../workload.js";

const TILE = 16;
const isSolid = (column: number, row: number): boolean =>
  row % 4 === 3 || column === 0 || column === 399 || (row % 4 === 2 && column % 20 === 0);
const LEVEL = Array.from({ length: 160 }, (_, row) =>
  Array.from({ length: 400 }, (_, column) => (isSolid(column, row) ? "#" : ".")).join(""),
);
const STARTS = Array.from({ length: 2000 }, (_, i) => ({ x: 60 + 126 * (i % 50), y: 64 * Math.floor(i / 50) + 16 }));

const heading = (walker: number, tick: number): number => (Math.floor((tick + 7 * walker) / 90) % 2 ? 1 : -1);

function figuresOf(ends: Vec2[]): number[] {
  return [
    ends.filter(({ x, y }) => LEVEL[Math.floor(y / TILE)]?.[Math.floor(x / TILE)] !== ".").length,
    mean(ends.map(({ x }, i) => Math.abs(x - STARTS[i].x))),
    mean(ends.map(({ y }, i) => y - STARTS[i].y)),
  ];
}

export function buildCrowd({ World }: Package): Contender & { world: World } {
  const world = new World({ layers: { level: ["walker"], walker: ["level"] } });
  world.createTilemap({ tileSize: TILE, rows: LEVEL, layer: "level" });
  const walker = {
    shape: { type: "box", width: 12, height: 14 },
    layer: "walker",
    groundAcceleration: 1e5,
    airAcceleration: 1e5,
  } as const;
  const crowd = STARTS.map((start) => world.createPlatformer({ ...start, ...walker }));
  const step = (): void => {
    const tick = world.stepCount;
    for (let i = 0; i < crowd.length; i++) crowd[i].moveX = heading(i, tick);
    world.step();
  };
  return { world, step, figures: () => figuresOf(crowd.map(({ body }) => body)), dispose: () => world.dispose() };
}

/** In units of one tile, which suit Rapier's tolerances. */
async function inRapier(): Promise<Contender> {
  const { World, ColliderDesc } = await loadRapier();
  const [levelGroups, walkerGroups] = [0x0001_0002, 0x0002_0001];
  const world = new World({ x: 0, y: 0 });
  LEVEL.forEach((row, y) => {
    for (const { 0: run, index } of row.matchAll(/#+/g)) {
      const slab = ColliderDesc.cuboid(run.length / 2, 0.5).setTranslation(index + run.length / 2, y + 0.5);
      world.createCollider(slab.setCollisionGroups(levelGroups));
    }
  });
  const crowd = STARTS.map(({ x, y }) => {
    const walker = ColliderDesc.cuboid(6 / TILE, 7 / TILE).setTranslation(x / TILE, y / TILE);
    return { fall: 0, collider: world.createCollider(walker.setCollisionGroups(walkerGroups)) };
  });
  const controller = world.createCharacterController(0.01);
  controller.setUp({ x: 0, y: -1 });
  world.step();

  let tick = 0;
  const step = (): void => {
    crowd.forEach((walker, i) => {
      walker.fall += 980 / TILE / 60;
      const wish = { x: (heading(i, tick) * 200) / TILE / 60, y: walker.fall / 60 };
      controller.computeColliderMovement(walker.collider, wish, undefined, walkerGroups);
      const [at, by] = [walker.collider.translation(), controller.computedMovement()];
      walker.collider.setTranslation({ x: at.x + by.x, y: at.y + by.y });
      if (controller.computedGrounded()) walker.fall = 0;
    });
    world.step();
    tick++;
  };
  const inPixels = ({ x, y }: Vec2): Vec2 => ({ x: TILE * x, y: TILE * y });
  return {
    step,
    figures: () => figuresOf(crowd.map(({ collider }) => inPixels(collider.translation()))),
    dispose: () => world.free(),
  };
}

export function tileCrowd(): Workload {
  const quality = [
    { label: "in a wall", ok: noWorse(0) },
    { label: "mean travel px", ok: within(0.2) },
    { label: "mean fall px", ok: within(0.1) },
  ];
  return { steps: 120, quality, ours: buildCrowd, peers: { Rapier: inRapier } };
}
