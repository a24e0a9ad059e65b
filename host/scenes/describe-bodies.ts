/** Bodies and colliders as the options that would make them again, with the defaults left out. */
import type { BodyHandle } from "../bodies/body.js";
import type { ColliderHandle } from "../bodies/collider.js";
import { BODY_STATE_ENTRIES, type BodyOption, OWNED_STATE_ENTRIES } from "../bodies/state-options.js";
import { defaultOf, type Entry, type Given } from "../input/options.js";
import { shortestDecimal } from "../kernel/float.js";
import type { PlacedShape } from "../shapes/options.js";
import { DEFAULT_SURFACE, describeSurface } from "../shapes/surface.js";
import type { BodyState } from "../types/bodies.js";
import type { Handle } from "../types/common.js";

/** What to save as a handle's `data`. */
export type DataOf = (owner: Handle) => unknown;

export const omitDefault = <Value>(value: Value, usual: unknown): Value | undefined =>
  value === usual ? undefined : value;
export const omitEmpty = <Item>(items: readonly Item[]): readonly Item[] | undefined =>
  items.length ? items : undefined;

/** What a body's colliders start from. */
export const describeDefaults = (body: BodyHandle): Given =>
  describeSurface(body.traits.surface, DEFAULT_SURFACE, body.core.config);

export function describePlacing({ shape, offset, angle }: PlacedShape | ColliderHandle["traits"]): Given {
  const isCentred = Object.is(offset.x, 0) && Object.is(offset.y, 0);
  return { shape, offset: isCentred ? undefined : offset, angle: omitDefault(angle, 0) };
}

/** All but its shape. */
export function describeOwnCollider(collider: ColliderHandle, dataOf: DataOf): Given {
  const { id, traits, body, core } = collider;
  return { id, ...describeSurface(traits.surface, body.traits.surface, core.config), data: dataOf(collider) };
}

export function describeCollider(collider: ColliderHandle, dataOf: DataOf): Given {
  return { id: collider.id, ...describePlacing(collider.traits), ...describeOwnCollider(collider, dataOf) };
}

function describeOption(body: BodyHandle, entry: Entry<BodyOption>): unknown {
  const { save, stored } = entry.row;
  if (save) return save(body);
  const [value, usual] = [body[entry.name as keyof BodyState], defaultOf(entry, body.core.config)];
  if (!stored) return omitDefault(value, usual);
  return value === Math.fround(usual as number) ? undefined : shortestDecimal(value as number);
}

function describeOptions(body: BodyHandle, entries: readonly Entry<BodyOption>[]): Given {
  const options: Record<string, unknown> = { id: body.id };
  for (const entry of entries) {
    const value = describeOption(body, entry);
    if (value !== undefined) options[entry.name] = value;
  }
  return options;
}

/** What can be written to any body, a character's or a tilemap's too. */
export const describeState = (body: BodyHandle): Given => describeOptions(body, OWNED_STATE_ENTRIES);

export function describeBody(body: BodyHandle, dataOf: DataOf): Given {
  return {
    ...describeOptions(body, BODY_STATE_ENTRIES),
    ...describeDefaults(body),
    data: dataOf(body),
    colliders: omitEmpty(body.colliderHandles.map((collider) => describeCollider(collider, dataOf))),
  };
}
