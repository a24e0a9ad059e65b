/**
 * Rollback for games over a network: play on with a guess at the inputs that have not come, and repeat the steps that
 * were guessed wrong. It sends nothing itself, so it suits any transport.
 *
 * @module thud2d/rollback
 */
export { type HashLog, Rollback, type RollbackOptions } from "./rollback.js";
