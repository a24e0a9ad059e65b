import { BODIES } from "./bodies/body.js";
import { COLLIDERS } from "./bodies/collider.js";
import { characterFeature } from "./characters/feature.js";
import { Features } from "./core/feature.js";
import { jointFeature } from "./joints/feature.js";
import { softBodyFeature } from "./soft/feature.js";
import { tilemapFeature } from "./tiles/feature.js";

/** In the order of a scene's lists. */
export const FEATURES = new Features(BODIES, COLLIDERS, [
  tilemapFeature,
  characterFeature,
  jointFeature,
  softBodyFeature,
]);
