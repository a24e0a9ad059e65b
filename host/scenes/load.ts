import { orDefault } from "../core/config.js";
import { integer, oneOf, options, record } from "../input/check.js";
import { PhysicsError } from "../input/error.js";
import { Settings } from "../kernel/generated/layout.js";
import { f64 } from "../kernel/instance.js";
import { coreOf, World } from "../world.js";
import { addEverything } from "./build.js";
import { Builder, inside, LARGEST_ID } from "./builder.js";
import { FORMAT, VERSION } from "./describe.js";
import { openExact, resumeExactly } from "./exact.js";
import { copyAsJson, type Given } from "./json.js";

const LISTS = ["bodies", "tilemaps", "characters", "joints", "softBodies"];
const KEYS = ["format", "version", "$schema", "world", "stepCount", "nextId", "exact", ...LISTS];

function parse(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\ufeff/, ""));
  } catch (cause) {
    throw new PhysicsError("bad-file", `scene is not JSON: ${(cause as Error).message}`, { cause });
  }
}

/** Comes before any other check, since a newer version may have any fields. */
function readHeading(value: unknown): Given {
  const scene = record(typeof value === "string" ? parse(value) : value, "scene");
  oneOf(scene.format, "format", [FORMAT]);
  if (Number.isInteger(scene.version) && (scene.version as number) > VERSION) {
    const advice = `this release of thud2d reads up to version ${VERSION}, so it needs a newer one`;
    throw new PhysicsError("bad-file", `version is ${scene.version}: ${advice}`);
  }
  integer(scene.version, "version", 1, VERSION);
  return options(scene, "a scene", KEYS);
}

function openScene(value: unknown): World {
  // A copy, so that two worlds loaded from one scene share no `data`.
  const { exact: part, $schema: _, ...scene } = copyAsJson(readHeading(value));
  const stepCount = integer(orDefault(scene.stepCount, 0), "stepCount", 0, LARGEST_ID);
  const nextId = integer(orDefault(scene.nextId, 1), "nextId", 0, LARGEST_ID);
  const exact = part === undefined ? null : openExact(part, scene);
  const world = inside("world", orDefault(scene.world, {}), (given) => new World(given));
  try {
    const builder = new Builder(coreOf(world));
    addEverything(builder, scene);
    builder.finish(nextId);
    f64[(builder.core.settings + Settings.stepCount) >> 1] = stepCount;
    if (exact) resumeExactly(builder, exact);
    return world;
  } catch (error) {
    world.dispose();
    throw error;
  }
}

/** What a creating call would refuse as an argument is here a fault of the file. */
export function loadScene(value: unknown): World {
  try {
    return openScene(value);
  } catch (error) {
    const isOfFile =
      error instanceof PhysicsError && /^(invalid-argument|unsupported)$/.test(error.code) && !error.cause;
    throw isOfFile ? new PhysicsError("bad-file", error.message) : error;
  }
}
