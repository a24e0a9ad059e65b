/** Bodies and colliders as the options that would make them again, with the defaults left out. */
import type { BodyHandle } from "../bodies/body.js";
import type { ColliderHandle } from "../bodies/collider.js";
import { SWITCHES } from "../bodies/options.js";
import { defaultSurface, type SurfaceSpec } from "../bodies/surface.js";
import type { Config } from "../core/config.js";
import { BodyFlag } from "../kernel/generated/layout.js";
import type { TileShape } from "../tiles/legend.js";
import type { Handle } from "../types/common.js";
import type { Given } from "./json.js";

/** What to save as a handle's `data`. */
export type DataOf = (owner: Handle) => unknown;

export const unless = <Value>(value: Value, usual: unknown): Value | undefined => (value === usual ? undefined : value);
export const unlessEmpty = <Item>(items: readonly Item[]): readonly Item[] | undefined =>
  items.length ? items : undefined;

/** The shortest decimal that the kernel reads as this float: 0.1, and not 0.10000000149011612. */
export function shortest(float: number): number {
  if (Number.isInteger(float) && Math.abs(float) < 1e7) return float;
  for (let digits = 1; digits < 9; digits++) {
    const decimal = Number(float.toPrecision(digits));
    if (Math.fround(decimal) === float) return decimal;
  }
  return float;
}

/** The options that turn `base` into `surface`. */
export function describeSurface(surface: SurfaceSpec, base: SurfaceSpec, { layers }: Config): Given {
  if (surface === base) return {};
  const { layer, mask, oneWay } = surface;
  const written: Given = {
    ...surface,
    layer: layers.nameOf(layer),
    mask: layers.listOf(mask ?? layers.rowOf(layer)),
    oneWay: oneWay ?? false,
  };
  const differs = (key: keyof SurfaceSpec): boolean =>
    key === "oneWay" ? JSON.stringify(oneWay) !== JSON.stringify(base.oneWay) : !Object.is(surface[key], base[key]);
  return Object.fromEntries(Object.entries(written).filter(([key]) => differs(key as keyof SurfaceSpec)));
}

/** What a body's colliders start from. */
export const describeDefaults = (body: BodyHandle): Given =>
  describeSurface(body.traits.surface, defaultSurface(), body.core.config);

export function describePlacing({ shape, offset, angle }: TileShape | ColliderHandle["traits"]): Given {
  const isCentred = Object.is(offset.x, 0) && Object.is(offset.y, 0);
  return { shape, offset: isCentred ? undefined : offset, angle: unless(angle, 0) };
}

/** All but its shape. */
export function describeOwnCollider(collider: ColliderHandle, dataOf: DataOf): Given {
  const { id, traits, body, core } = collider;
  return { id, ...describeSurface(traits.surface, body.traits.surface, core.config), data: dataOf(collider) };
}

export function describeCollider(collider: ColliderHandle, dataOf: DataOf): Given {
  return { id: collider.id, ...describePlacing(collider.traits), ...describeOwnCollider(collider, dataOf) };
}

/** A mass that its colliders give is left out, so that it still follows them. */
function massOf(body: BodyHandle): number | undefined {
  const { mass } = body;
  const isOwn =
    body.has(BodyFlag.MassIsSet) ||
    (body.alive && Math.abs(body.core.ask().massOfColliders(body.row) / mass - 1) > 1e-5);
  return isOwn ? shortest(mass) : undefined;
}

/** What can be written to any body, a character's or a tilemap's too. */
export function describeState(body: BodyHandle): Given {
  const { vx, vy, gravityScale, linearDamping, angularDamping, maxSpeed, snapAngle } = body;
  const switches = Object.entries(SWITCHES).filter(([, [flag]]) => body.has(flag));
  return {
    id: body.id,
    vx: unless(vx, 0),
    vy: unless(vy, 0),
    gravityScale: unless(shortest(gravityScale), 1),
    linearDamping: unless(shortest(linearDamping), 0),
    angularDamping: unless(shortest(angularDamping), 0),
    maxSpeed: maxSpeed === Math.fround(body.core.config.maxSpeed) ? undefined : shortest(maxSpeed),
    snapAngle: unless(Math.min(shortest(snapAngle), 2 * Math.PI), 0),
    ...Object.fromEntries(switches.map(([name, [, value]]) => [name, value])),
    mass: massOf(body),
    tags: unlessEmpty(body.tags),
  };
}

export function describeBody(body: BodyHandle, dataOf: DataOf): Given {
  return {
    id: body.id,
    type: unless(body.type, "dynamic"),
    x: body.x,
    y: body.y,
    angle: unless(body.angle, 0),
    angularVelocity: unless(body.angularVelocity, 0),
    ...describeState(body),
    scaleX: unless(shortest(body.scaleX), 1),
    scaleY: unless(shortest(body.scaleY), 1),
    sleeping: unless(body.sleeping, false),
    ...describeDefaults(body),
    data: dataOf(body),
    colliders: unlessEmpty(body.traits.colliders.map((collider) => describeCollider(collider, dataOf))),
  };
}
