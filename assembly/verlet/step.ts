import { Bounds } from "../math/bounds";

/** Before pairs are found. */
export function prepareSoftBodies(): void {}

/** After the rigid bodies have moved. */
export function stepSoftBodies(): void {}

/** Something static or asleep was edited in this box. */
export function wakeSoftBodiesWithin(_bounds: Bounds): void {}

/** The body is about to be destroyed. */
export function releaseSoftAnchors(_body: i32): void {}
