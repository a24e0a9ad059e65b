import { callback, options as knownOptions } from "../input/check.js";
import { invalid, PhysicsError } from "../input/error.js";
import { badFile, locate } from "./errors.js";
import { LevelFile } from "./files.js";
import { readLdtkLevel, readLdtkProject } from "./ldtk.js";
import { defaultLocation, defaultRead } from "./locations.js";
import { readTiledMap } from "./tiled/map.js";
import type { Level } from "./types.js";

/** Options of `readLevels`. */
export interface ReadOptions {
  /** Supplies the file and those that it names. Default: the file system in Node, and `fetch` for a URL or in a page. */
  read?(location: string): Promise<string | Uint8Array>;
}

/** Reads a Tiled map, which gives one level, or an LDtk project, from a path or URL. */
export async function readLevels(
  location: string | { readonly href: string },
  options: ReadOptions = {},
): Promise<Level[]> {
  const given = typeof location === "object" ? location?.href : location;
  if (typeof given !== "string" || given === "") throw invalid("location", "a path or a URL", location);
  knownOptions(options, "readLevels' options", ["read"]);
  const read = options.read === undefined ? undefined : callback(options.read, "read").bind(options);
  try {
    return await levelsIn(await LevelFile.open(read ? given : defaultLocation(given), read ?? defaultRead));
  } catch (error) {
    throw locate(given, blameFile(error));
  }
}

async function levelsIn(file: LevelFile): Promise<Level[]> {
  const { content } = file;
  if (content.type === "map" || (content.type === undefined && "layers" in content)) return [await readTiledMap(file)];
  if ("levels" in content || "worlds" in content) return readLdtkProject(file);
  if ("layerInstances" in content) return [readLdtkLevel(content)];
  const part = content.type === "tileset" || content.type === "template" ? `, but a Tiled ${content.type}` : "";
  throw badFile(`the file is neither a Tiled map nor an LDtk project${part}`);
}

/** The input checks speak of arguments, but here every value comes from a file. */
function blameFile(error: unknown): PhysicsError {
  // Such as the engine's own error for nesting that overflows the stack.
  if (!(error instanceof PhysicsError)) return badFile("the file cannot be understood", error);
  return error.code === "invalid-argument" ? badFile(error.message) : error;
}
