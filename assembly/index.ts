export { wake } from "./collision/waking";
export { reserveVertices, shapeInputAddress } from "./geometry/shape-input";
export { arctangent, cosine, sine } from "./math/trig";
export * from "./queries/exports";
export { sleepIslandOf } from "./solver/sleep";
export { enterWorld, tableAt, tableCount } from "./state/world";
export {
  createBody,
  destroyBody,
  setAngle,
  setBodyFlags,
  setKnob,
  setMass,
  setPosition,
  settleBody,
  startAsleep,
  unsetMass,
} from "./world/bodies";
export * from "./world/characters";
export {
  addCollider,
  destroyCollider,
  findFlaw as splitShape,
  reshapeCollider,
  resurfaceCollider,
  surfaceInputAddress,
} from "./world/colliders";
export * from "./world/debug";
export { setGravity, wakeAll, wakeAroundCollider } from "./world/disturb";
export { hashWorld } from "./world/hash";
export { createJoint, destroyJoint, jointInputAddress, tuneJoint } from "./world/joints";
export { createWorld, disposeWorld, worldBytes } from "./world/lifetime";
export { phaseTimesAddress } from "./world/profile";
export {
  applyBulkForces,
  applyForce,
  applyImpulse,
  dropThrough,
  moveTo,
  reserveBulk,
  setBulkVelocities,
  setVelocity,
  torqueOf,
} from "./world/pushes";
export {
  beginRestore,
  endRestore,
  imageBytes,
  packRow,
  pageBufferAddress,
  reserveImage,
  restorePage,
  saveImage,
  savePage,
} from "./world/snapshot";
export * from "./world/soft-bodies";
export { shedWorkTables, step } from "./world/step";
export {
  addTileKind,
  addTileShape,
  addTileSurface,
  countPieces,
  createTilemap,
  finishTilemap,
  isSolidAt,
  mostTilePieces,
  setTile,
  widenTilemap,
} from "./world/tilemaps";
export { validateWorld } from "./world/validate";
export { measureBody, measureShape, viewPoses, viewRenderPoses, viewVelocities } from "./world/views";
export { massOfColliders } from "./world/weigh";
