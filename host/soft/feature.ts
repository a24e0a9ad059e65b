import type { Core } from "../core/core.js";
import type { Feature } from "../core/feature.js";
import { EventKind, StepEvent } from "../kernel/generated/layout.js";
import { i32 } from "../kernel/instance.js";
import type { WorldEvents } from "../types/events.js";
import { drawSoftBody } from "./draw.js";
import { softBodiesInScene } from "./scene.js";
import { SOFT_BODIES, type SoftBodyHandle } from "./soft-body.js";

function readTear(core: Core, word: number): WorldEvents["tear"] {
  const softBody = core.registryOf(SOFT_BODIES).at(i32[word + StepEvent.first]);
  return { softBody, a: i32[word + StepEvent.second], b: i32[word + StepEvent.detail] };
}

export const softBodyFeature: Feature<SoftBodyHandle> = {
  table: SOFT_BODIES,
  scene: softBodiesInScene,
  events: [{ name: "tear", kind: EventKind.Tear, read: readTear }],
  drawing: { style: "soft", color: 0xff8fc7ff, draw: drawSoftBody },
};
