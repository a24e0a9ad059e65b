import type { Demo } from "../shell/demo.js";
import arena from "./arena.ts?raw";
import crowd from "./crowd.ts?raw";
import levels from "./levels.ts?raw";
import platformer from "./platformer.ts?raw";
import toys from "./toys.ts?raw";

interface Entry {
  name: string;
  title: string;
  source: string;
  /** On demand, so that only the demo that needs PixiJS waits for it. */
  load(): Promise<{ default: Demo }>;
}

export const DEMOS: readonly Entry[] = [
  { name: "platformer", title: "Platformer", source: platformer, load: () => import("./platformer.js") },
  { name: "arena", title: "Arena", source: arena, load: () => import("./arena.js") },
  { name: "crowd", title: "20,000 bodies", source: crowd, load: () => import("./crowd.js") },
  { name: "toys", title: "Cloth, ragdolls and a car", source: toys, load: () => import("./toys.js") },
  { name: "levels", title: "Your levels", source: levels, load: () => import("./levels.js") },
];
