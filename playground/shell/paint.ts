import type { Bounds } from "thud2d";
import { type DebugOptions, drawWorld } from "thud2d/debug";
import type { Camera } from "./camera.js";
import type { Game } from "./demo.js";
import { paintBody } from "./paint-bodies.js";
import { paintSoftBody } from "./paint-soft.js";
import { paintTilemap } from "./paint-tiles.js";
import { HILLS, SKY } from "./theme.js";

function paintSky(context: CanvasRenderingContext2D, { minX, minY, maxX, maxY }: Bounds): void {
  const sky = context.createLinearGradient(0, minY, 0, maxY);
  sky.addColorStop(0, SKY[0]);
  sky.addColorStop(1, SKY[1]);
  context.fillStyle = sky;
  context.fillRect(minX, minY, maxX - minX, maxY - minY);
}

/** Two ranges of far hills, for a world that is seen from the side. */
function paintHills(context: CanvasRenderingContext2D, { minX, minY, maxX, maxY }: Bounds): void {
  context.fillStyle = HILLS;
  for (const range of [0, 1]) {
    context.beginPath();
    context.moveTo(minX, maxY);
    for (let i = 0; i <= 100; i++) {
      const height = 0.42 - 0.15 * range + 0.07 * Math.sin(i / 9 + 4 * range) + 0.025 * Math.sin(i / 3.7 + range);
      context.lineTo(minX + ((maxX - minX) * i) / 100, maxY - (maxY - minY) * height);
    }
    context.lineTo(maxX, maxY);
    context.fill();
  }
}

function paintGame(context: CanvasRenderingContext2D, game: Game, camera: Camera): void {
  const { world } = game;
  // A demo that chooses what is painted draws the rest itself, maybe behind this canvas.
  if (!game.painted) paintSky(context, game.area);
  if (!game.painted && world.gravity.y) paintHills(context, game.area);
  game.draw?.(context, camera);
  for (const soft of world.softBodies()) paintSoftBody(context, soft);
  for (const body of game.painted?.() ?? world.bodies()) {
    if (body.tilemap) paintTilemap(context, body.tilemap, world.gravity.y === 0);
    else paintBody(context, body);
  }
}

/** With `debug`, the picture is dimmed and the kernel's own view goes over it. */
export function paint(canvas: HTMLCanvasElement, game: Game, camera: Camera, debug: DebugOptions | null): void {
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const { view } = camera;
  const scale = camera.zoom * devicePixelRatio;
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  context.setTransform(scale, 0, 0, scale, -view.minX * scale, -view.minY * scale);
  context.lineCap = context.lineJoin = "round";
  paintGame(context, game, camera);
  if (!debug) return;
  context.fillStyle = "#10131dc0";
  context.fillRect(view.minX, view.minY, view.maxX - view.minX, view.maxY - view.minY);
  drawWorld(game.world, context, { ...debug, view });
}
