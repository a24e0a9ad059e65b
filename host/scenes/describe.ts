import type { BodyHandle } from "../bodies/body.js";
import { describeConfig } from "../core/config.js";
import type { Core } from "../core/core.js";
import type { Given } from "../input/options.js";
import { type DataOf, describeBody } from "./describe-bodies.js";
import { FORMAT, VERSION } from "./options.js";

/** Sorts bodies into the lists of a scene: their own, or that of the feature that owns them. They may be destroyed. */
export function describeBodies(core: Core, bodies: readonly BodyHandle[], dataOf: DataOf): Given {
  const owners: unknown[] = bodies.flatMap((body) => body.traits.owner ?? []);
  const lists: Record<string, Given[]> = {
    bodies: bodies.filter((body) => !body.traits.owner).map((body) => describeBody(body, dataOf)),
  };
  for (const { table, scene } of core.features.list.filter(({ scene }) => scene.ownsBody)) {
    const handles = owners.filter((owner) => owner instanceof table.type).sort((a, b) => a.row - b.row);
    lists[scene.key] = handles.map((handle) => scene.describe(handle, dataOf));
  }
  return lists;
}

export function describeWorld(core: Core, dataOf: DataOf): Given {
  const lists: Record<string, unknown> = {
    format: FORMAT,
    version: VERSION,
    world: describeConfig(core.config, core.gravity),
    stepCount: core.stepCount,
    nextId: core.nextId,
    ...describeBodies(core, core.bodies.living(), dataOf),
  };
  for (const { table, scene } of core.features.list.filter(({ scene }) => !scene.ownsBody)) {
    lists[scene.key] = core
      .registryOf(table)
      .living()
      .map((handle) => scene.describe(handle, dataOf));
  }
  return lists;
}
