import type { BodyHandle } from "../bodies/body.js";
import { invalid } from "../input/error.js";
import type { Given } from "../input/options.js";
import { frozenVector } from "../input/values.js";
import { ORIGIN } from "../input/vectors.js";
import type { Vec2 } from "../types/common.js";

const point = { check: frozenVector };

/** Each side's anchor may be given in one of three ways. */
export const ANCHOR_OPTIONS = {
  anchorA: point,
  anchorB: point,
  worldAnchorA: point,
  worldAnchorB: point,
  anchor: point,
};

/** In the body's frame. */
export function readAnchor(given: Given, side: "A" | "B", body: BodyHandle | null): Vec2 {
  const names = [`anchor${side}`, `worldAnchor${side}`, "anchor"].filter((name) => given[name] !== undefined);
  if (names.length > 1) throw invalid(names[1], `left out where there is an ${names[0]}`, given[names[1]]);
  if (!names.length) return ORIGIN;
  const anchor = point.check(given[names[0]], names[0]);
  return body && names[0] !== `anchor${side}` ? Object.freeze(body.toLocal(anchor)) : anchor;
}

export const placeAnchor = (body: BodyHandle | null, anchor: Vec2): Vec2 =>
  body ? body.toWorld(anchor) : { ...anchor };
