// What the entry points share. It is bundled once, so that they use one kernel and one `PhysicsError`. Not public.

export { atan2, cos, sin } from "./core/trig.js";
export * from "./input/check.js";
export * from "./input/error.js";
export { f32, i32, kernel, startKernel } from "./kernel/instance.js";
export { loadKernel } from "./kernel/load.js";
export * from "./queries/shared.js";
export * from "./scenes/shared.js";
export { coreOf, setResimulating, World } from "./world.js";
