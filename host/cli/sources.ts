/** The files that a world can come from: scenes, levels and modules. */
import { messageOf } from "../batch/failure.js";
import { World } from "../internal.js";
import { addLevel, type Level, readLevels } from "../levels/index.js";
import type { Scene } from "../types/scene.js";
import type { Arguments } from "./arguments.js";
import { parseJson, readText, requireFile } from "./files.js";

export const isModule = (path: string): boolean => /\.[cm]?[jt]s$/i.test(path);

/** Puts the file's name in front of an error that lacks it. */
export async function blaming<Value>(path: string, call: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await call();
  } catch (cause) {
    throw new Error(`${path}: ${messageOf(cause)}`, { cause });
  }
}

/** Both scenes and levels can end in .json, so the content decides. Returns nothing for a level. */
export function readScene(path: string): Scene | undefined {
  requireFile(path);
  if (/\.(tmx|tmj|ldtkl?|xml)$/i.test(path)) return undefined;
  const text = readText(path);
  if (/^\s*</.test(text)) return undefined;
  const content = Object(parseJson(text, path));
  if ("format" in content) return content;
  if (["layers", "levels", "worlds", "layerInstances", "type"].some((key) => key in content)) return undefined;
  throw new Error(`${path}: the file is not a thud2d scene, a Tiled map or an LDtk project`);
}

/** The levels that --level names, or all of them. There is at least one. */
export async function chosenLevels(path: string, given: Arguments): Promise<Level[]> {
  const levels = await readLevels(path);
  const wanted = given.text("level");
  const chosen = levels.filter(({ name }) => wanted === undefined || name === wanted);
  if (chosen.length > 0) return chosen;
  if (levels.length === 0) throw new Error(`${path}: the file has no level`);
  throw new Error(`${path}: no level is named ${wanted}; there are ${levels.map(({ name }) => name).join(", ")}`);
}

export function worldOfLevel(level: Level, given: Arguments): World {
  const world = new World();
  addLevel(world, level, given.has("layer") ? { layers: given.list("layer") } : {});
  return world;
}
