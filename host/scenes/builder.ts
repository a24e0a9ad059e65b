/** Fills a world from a scene's lists, through the same checks as the creating calls. */
import type { BodyHandle } from "../bodies/body.js";
import type { ColliderHandle } from "../bodies/collider.js";
import { createBody } from "../bodies/create.js";
import { BODY_STATE_OPTIONS } from "../bodies/state-options.js";
import type { Core } from "../core/core.js";
import type { Entity } from "../core/entity.js";
import { list, orDefault, record } from "../input/check.js";
import { invalid, within } from "../input/error.js";
import type { Given } from "../input/options.js";
import { COLLIDER_PROPERTIES, overlaySurface, SURFACE_OPTIONS, type SurfaceSpec } from "../shapes/surface.js";
import type { ColliderOptions } from "../types/bodies.js";
import type { Data } from "../types/common.js";
import { LARGEST_ID, OWNED_BODY_OPTIONS, sceneId } from "./options.js";

/** Reads an object, and puts its path in front of any error. */
export function inside<Result>(path: string, value: unknown, read: (given: Given) => Result): Result {
  const given = record(value, path);
  try {
    return read(given);
  } catch (error) {
    throw within(path, error);
  }
}

/** The same for each object of a list that may be left out. */
export function eachIn<Result>(path: string, value: unknown, read: (given: Given, index: number) => Result): Result[] {
  return list(orDefault(value, []), path).map((entry, i) => inside(`${path}[${i}]`, entry, (given) => read(given, i)));
}

/** What the objects of one scene share while they are made: their ids, and the bodies to put to sleep. */
export class SceneBuilder {
  readonly core: Core;
  /** By the ids that the scene gave. */
  readonly handles = new Map<number, Entity<object>>();
  readonly #bodies = new Map<unknown, BodyHandle>();
  readonly #sleepers: BodyHandle[] = [];
  #highestId = 0;

  constructor(core: Core) {
    this.core = core;
    // Objects with no id in the scene get one above LARGEST_ID, which cannot clash. `finish` renumbers them.
    core.nextId = LARGEST_ID + 1;
  }

  number(handle: Entity<object>, value: unknown): void {
    if (value === undefined || (value === handle.id && handle.id <= LARGEST_ID)) return;
    const id = sceneId(value, "id");
    if (this.handles.has(id)) throw invalid("id", "one that nothing else in the scene has", id);
    this.handles.set(id, handle);
    this.#highestId = Math.max(this.#highestId, id);
    handle.renumber(id);
  }

  #numberBody(body: BodyHandle, id: unknown): void {
    this.number(body, id);
    if (id !== undefined) this.#bodies.set(id, body);
  }

  body(id: unknown, name: string): BodyHandle {
    const body = this.#bodies.get(id);
    if (!body) throw invalid(name, "the id of a body in the scene", id);
    return body;
  }

  addBody({ id, colliders, sleeping, ...rest }: Given): void {
    const body = createBody(this.core, {
      ...rest,
      colliders: eachIn("colliders", colliders, ({ id: _, ...own }) => own),
    });
    const first = rest.shape === undefined ? 0 : 1;
    this.#numberBody(body, id);
    eachIn("colliders", colliders, (given, i) => this.number(body.colliderHandles[first + i], given.id));
    if (BODY_STATE_OPTIONS.value("sleeping", sleeping)) this.#sleepers.push(body);
  }

  /** For the body that a feature made for itself. */
  editBody(body: BodyHandle, value: unknown): void {
    inside("body", orDefault(value, {}), (given) => {
      const { id, colliders, ...rest } = OWNED_BODY_OPTIONS.only(given, "this body");
      this.#numberBody(body, id);
      for (const [key, each] of Object.entries(rest)) {
        if (SURFACE_OPTIONS.has(key)) body.setSurface({ [key]: each });
        else Object.assign(body, { [key]: each });
      }
      eachIn("colliders", colliders, ({ id: own, ...more }) =>
        this.number(body.addCollider(more as unknown as ColliderOptions) as ColliderHandle, own),
      );
    });
  }

  /** The same for a collider. */
  editCollider(collider: ColliderHandle, value: unknown, base: SurfaceSpec = collider.traits.surface): void {
    inside("collider", orDefault(value, {}), ({ id, data, ...rest }) => {
      const surface = overlaySurface(base, rest, this.core.config, "this collider", COLLIDER_PROPERTIES);
      collider.replaceSurface(surface);
      // `replaceSurface` sees no change in the sign of a zero, and an exact load must keep it.
      collider.changeTraits({ surface });
      this.number(collider, id);
      if (data !== undefined) collider.data = data as Data;
    });
  }

  /** Sleep comes last, since making one thing wakes its neighbours. */
  finish(leastNextId: number): void {
    const { core } = this;
    for (const body of this.#sleepers) {
      if (body.firstJointEnd >= 0) body.sleeping = true;
      else core.forEdit().startAsleep(body.row);
    }
    core.nextId = Math.max(leastNextId, this.#highestId + 1);
    const handles = core.registries.flatMap((registry) => registry.living()) as Entity<object>[];
    for (const handle of handles.filter(({ id }) => id > LARGEST_ID).sort((a, b) => a.id - b.id))
      handle.renumber(core.takeId());
  }
}
