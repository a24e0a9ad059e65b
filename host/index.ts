/** @module thud2d */

export { PhysicsError } from "./input/error.js";
export { loadKernel, World } from "./internal.js";
export type * from "./types/bodies.js";
export type * from "./types/characters.js";
export type * from "./types/common.js";
export type * from "./types/events.js";
export type * from "./types/joints.js";
export type * from "./types/queries.js";
export type * from "./types/scene.js";
export type * from "./types/soft.js";
export type * from "./types/tiles.js";
export type * from "./types/world.js";
