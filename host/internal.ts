// What the entry points share. It is bundled once, so that they use one kernel and one `PhysicsError`. Not public.
export * from "./input/check.js";
export * from "./input/error.js";
