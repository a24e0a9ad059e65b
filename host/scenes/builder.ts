/** Fills a world from a scene's lists, through the same checks as the creating calls. */
import type { BodyHandle } from "../bodies/body.js";
import type { ColliderHandle } from "../bodies/collider.js";
import { createBody } from "../bodies/create.js";
import { readColliderOption, type SurfaceSpec } from "../bodies/surface.js";
import { orDefault } from "../core/config.js";
import type { Core } from "../core/core.js";
import type { Entity } from "../core/entity.js";
import { boolean, integer, list, options, record } from "../input/check.js";
import { invalid, unknownOption, within } from "../input/error.js";
import type { ColliderOptions } from "../types/bodies.js";
import type { Data } from "../types/common.js";
import type { Given } from "./json.js";

/** Half of the whole numbers that a double holds, which leaves the rest for a loaded world to hand out. */
export const LARGEST_ID = 2 ** 52;

const SURFACE_KEYS = ["friction", "restitution", "surfaceSpeed", "sensor", "layer", "mask", "oneWay"];
const OWNED_BODY_KEYS = [
  ...["id", "colliders", "tags", "data", "vx", "vy", "mass", "gravityScale", "linearDamping", "angularDamping"],
  ...["fixedRotation", "lockX", "lockY", "maxSpeed", "snapAngle", "bullet", "canSleep", "enabled", ...SURFACE_KEYS],
];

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

/** What the objects of one scene share while they are made: their ids, and who is to be put to sleep. */
export class Builder {
  readonly core: Core;
  /** By the ids that the scene gave. */
  readonly handles = new Map<number, Entity<object>>();
  readonly #bodies = new Map<unknown, BodyHandle>();
  readonly #sleepers: BodyHandle[] = [];
  #highestId = 0;

  constructor(core: Core) {
    this.core = core;
    // Until `finish`, what the scene has not numbered has an id that it could not have given.
    core.nextId = LARGEST_ID + 1;
  }

  number(handle: Entity<object>, value: unknown): void {
    if (value === undefined || (value === handle.id && handle.id <= LARGEST_ID)) return;
    const id = integer(value, "id", 0, LARGEST_ID);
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
    eachIn("colliders", colliders, (given, i) => this.number(body.traits.colliders[first + i], given.id));
    if (boolean(orDefault(sleeping, false), "sleeping")) this.#sleepers.push(body);
  }

  /** For the body of a tilemap or a character. */
  editBody(body: BodyHandle, value: unknown): void {
    inside("body", orDefault(value, {}), (given) => {
      const { id, colliders, ...rest } = options(given, "this body", OWNED_BODY_KEYS);
      this.#numberBody(body, id);
      for (const [key, each] of Object.entries(rest)) {
        if (SURFACE_KEYS.includes(key)) body.setSurface({ [key]: each });
        else Object.assign(body, { [key]: each });
      }
      eachIn("colliders", colliders, ({ id: own, ...more }) =>
        this.number(body.addCollider(more as unknown as ColliderOptions) as ColliderHandle, own),
      );
    });
  }

  /** For a collider that a tilemap or a character made. */
  editCollider(collider: ColliderHandle, value: unknown, base: SurfaceSpec = collider.traits.surface): void {
    inside("collider", orDefault(value, {}), ({ id, data, ...rest }) => {
      const surface = { ...base };
      for (const key in rest) {
        if (!readColliderOption(surface, key, rest[key], this.core.config)) throw unknownOption(key, "this collider");
      }
      collider.resurface(surface);
      // `resurface` sees no change in the sign of a zero, and an exact load must keep it.
      collider.changeTraits({ surface });
      this.number(collider, id);
      if (data !== undefined) collider.data = data as Data;
    });
  }

  /** Sleep comes last, since making one thing wakes its neighbours. */
  finish(leastNextId: number): void {
    const { core } = this;
    const jointed = new Set(core.joints.living().flatMap((joint) => [joint.a, joint.b]));
    for (const body of this.#sleepers) {
      if (jointed.has(body)) body.sleeping = true;
      else core.edit().startAsleep(body.row);
    }
    core.nextId = Math.max(leastNextId, this.#highestId + 1);
    const handles = core.registries.flatMap((registry) => registry.living()) as Entity<object>[];
    for (const handle of handles.filter(({ id }) => id > LARGEST_ID).sort((a, b) => a.id - b.id))
      handle.renumber(core.takeId());
  }
}
