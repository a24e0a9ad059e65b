// Every export here is an export of the kernel.
export { castRayAtKept, keepShape, separateFromKept, sweepAtKept } from "../geometry/standalone";
export { findNearest, overlapBounds, overlapCircle, overlapShape } from "./areas";
export { createBoxIndex, disposeBoxIndex, pairBoxes, queryBoxes, removeBox, setBox } from "./box-index";
export { castRay, castRays, castShape, reserveRays } from "./casts";
export { overlapCollider, separateColliders } from "./colliders";
export { findingsAddress } from "./findings";
export { excludeBody, setSieve } from "./sieve";
