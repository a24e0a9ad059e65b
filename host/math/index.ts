/**
 * Maths for game logic that must give the same bits on every machine. JavaScript fixes the results of `+ - * /`, but
 * leaves `Math.sin` and its kin to each engine, and `Math.random` has no seed.
 *
 * @module thud2d/math
 */
export { atan2, cos, sin } from "../internal.js";
export { type Fixed, type FixedVec, fixed, fixedVec } from "./fixed.js";
export { Random } from "./random.js";
