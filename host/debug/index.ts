/**
 * Draws what the kernel sees: on a canvas, as SVG, or as lines for any renderer. Drawing never changes a simulation.
 *
 * @module thud2d/debug
 */
export { type DebugContext, drawWorld } from "./canvas.js";
export { type DebugLines, debugLines } from "./lines.js";
export type { DebugOptions } from "./options.js";
export { toSvg } from "./svg.js";
