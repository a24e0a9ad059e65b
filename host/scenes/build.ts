import { list, orDefault } from "../input/check.js";
import type { Given } from "../input/options.js";
import { eachIn, inside, type SceneBuilder } from "./builder.js";

/** Takes from the lists that make bodies by those bodies' ids, so that they come back in the order in which they were made. */
export function addBodies(builder: SceneBuilder, scene: Given): void {
  const bodies = { key: "bodies", add: (_: SceneBuilder, given: Given) => builder.addBody(given) };
  const owners = builder.core.features.list.map((feature) => feature.scene).filter(({ ownsBody }) => ownsBody);
  const queues = [bodies, ...owners].map(({ key: name, add }) => ({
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

export function addEverything(builder: SceneBuilder, scene: Given): void {
  addBodies(builder, scene);
  for (const { key, ownsBody, add } of builder.core.features.list.map((feature) => feature.scene)) {
    if (!ownsBody) eachIn(key, scene[key], (given) => add(builder, given));
  }
}
