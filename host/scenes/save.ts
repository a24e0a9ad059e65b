import type { Core } from "../core/core.js";
import { boolean, callback, options, orDefault } from "../input/check.js";
import { PhysicsError } from "../input/error.js";
import type { SaveOptions, Scene } from "../types/scene.js";
import { describeWorld } from "./describe.js";
import type { DataOf } from "./describe-bodies.js";
import { saveExact } from "./exact.js";
import { copyAsJson, digestOf } from "./json.js";

export function saveScene(core: Core, value: unknown): Scene {
  const given = options(orDefault(value, {}), "save's options", ["exact", "data"]);
  const exact = boolean(orDefault(given.exact, false), "exact");
  const convert = given.data === undefined ? null : callback(given.data as Required<SaveOptions>["data"], "data");
  const dataOf: DataOf = (owner) => (convert && owner.data !== undefined ? convert(owner.data, owner) : owner.data);

  core.forQuery();
  const { edits } = core;
  const scene = copyAsJson(describeWorld(core, dataOf));
  if (core.edits !== edits) throw new PhysicsError("busy", "the world was changed while it was being saved");
  if (exact) scene.exact = saveExact(core, scene, dataOf);
  else digestOf(scene, () => 0);
  return scene as unknown as Scene;
}
