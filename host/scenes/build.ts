import type { CharacterHandle } from "../characters/character.js";
import { createCharacter, createPlatformer, createTopDown } from "../characters/create.js";
import { orDefault } from "../core/config.js";
import { list, oneOf } from "../input/check.js";
import { unknownOption } from "../input/error.js";
import { createJoint } from "../joints/joint.js";
import type { Platformer } from "../types/characters.js";
import { addTilemap } from "./build-tilemap.js";
import { type Builder, eachIn, inside } from "./builder.js";
import type { Given } from "./json.js";
import { addSoftBody } from "./soft-bodies.js";

function addCharacter(builder: Builder, { id, kind, input, body, collider, ...rest }: Given): void {
  const creators = { custom: createCharacter, platformer: createPlatformer, topDown: createTopDown };
  const character = creators[oneOf(kind, "kind", ["custom", "platformer", "topDown"])](builder.core, rest);
  const handle = character as CharacterHandle;
  builder.number(handle, id);
  builder.editBody(handle.body, body);
  builder.editCollider(handle.body.traits.colliders[0], collider, handle.body.traits.surface);
  if (input === undefined) return;
  if (kind === "custom") throw unknownOption("input", "a custom character");
  inside("input", input, (given) => (character as Platformer).setInput(given));
}

/** Takes from the three lists by their bodies' ids, so that bodies come back in the order in which they were made. */
export function addBodies(builder: Builder, scene: Given): void {
  const adders = {
    bodies: (_: Builder, given: Given) => builder.addBody(given),
    tilemaps: addTilemap,
    characters: addCharacter,
  };
  const queues = Object.entries(adders).map(([name, add]) => ({
    name,
    add,
    entries: list(orDefault(scene[name], []), name),
    next: 0,
  }));
  const idOfNext = ({ entries, next }: (typeof queues)[0]): number => {
    const entry = entries[next] as { id?: unknown; body?: { id?: unknown } } | null;
    const id = entry?.body?.id ?? entry?.id;
    return next === entries.length ? Infinity : typeof id === "number" ? id : -1;
  };
  for (let left = queues.reduce((sum, { entries }) => sum + entries.length, 0); left; left--) {
    const queue = queues.reduce((first, each) => (idOfNext(each) < idOfNext(first) ? each : first));
    inside(`${queue.name}[${queue.next}]`, queue.entries[queue.next++], (given) => queue.add(builder, given));
  }
}

export function addEverything(builder: Builder, scene: Given): void {
  addBodies(builder, scene);
  eachIn("joints", scene.joints, ({ id, a = null, b, ...rest }) =>
    builder.number(createJoint(builder.core, a === null ? null : builder.body(a, "a"), builder.body(b, "b"), rest), id),
  );
  eachIn("softBodies", scene.softBodies, (given) => addSoftBody(builder, given));
}
