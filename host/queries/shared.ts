// What other entry points need from this folder.
export { BoxIndex } from "./box-index.js";
export { raycastShape, separateShapes, sweepShape } from "./shape-queries.js";
